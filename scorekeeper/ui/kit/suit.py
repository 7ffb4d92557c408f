"""The four suits. Red is for misses, so hearts and diamonds are outlined, as in plain print."""

import flet as ft

from scorekeeper.ui.shell import theme

_OUTLINED = 'fill="none" stroke="#000" stroke-width="2.4" stroke-linejoin="round"'
_SHAPES = {
    "spades": '<path d="M12 1C9 6 2 9 2 14a4.8 4.8 0 0 0 8.7 2.7L9 23h6l-1.7-6.3'
    'A4.8 4.8 0 0 0 22 14c0-5-7-8-10-13z"/>',
    "hearts": f'<path {_OUTLINED} d="M12 21C8 17 2.5 13 2.5 8.2A4.9 4.9 0 0 1 12 6.5'
    'a4.9 4.9 0 0 1 9.5 1.7C21.5 13 16 17 12 21z"/>',
    "diamonds": f'<path {_OUTLINED} d="M12 2l8 10-8 10-8-10z"/>',
    "clubs": '<circle cx="12" cy="6.5" r="5"/><circle cx="6" cy="14" r="5"/>'
    '<circle cx="18" cy="14" r="5"/><path d="M12 8l3 15H9z"/>',
    "none": f'<path {_OUTLINED} d="M5 19L19 5M12 2.5a9.5 9.5 0 1 0 .1 0z"/>',
}


def suit_mark(suit: str, size: float, color: str = theme.INK) -> ft.Control:
    drawing = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">{_SHAPES[suit]}</svg>'
    return ft.Image(drawing, width=size, height=size, color=color, exclude_from_semantics=True)
