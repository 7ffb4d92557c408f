"""One of a few, picked in one touch."""

from collections.abc import Sequence
from typing import NamedTuple

import flet as ft

from scorekeeper.ui.kit.controls import CENTER, Look, tappable, text, wrap
from scorekeeper.ui.shell.actions import Handler
from scorekeeper.ui.shell.viewport import Viewport

_ROW_WIDTH = 320  # That six need side by side.
_CROWDED = 6


class Key(NamedTuple):
    label: str
    chosen: bool
    on_click: Handler
    name: str | None = None  # For a screen reader, where the label is not enough.


def choice_row(viewport: Viewport, keys: Sequence[Key], key: str) -> ft.Control:
    """In one row where they fit, so that what follows stays in view."""
    in_a_row = viewport.column >= _ROW_WIDTH * viewport.text_scale
    size = (13 if len(keys) < _CROWDED else 12.5) if in_a_row else viewport.capped(13, 1.4)

    def option(one: Key) -> ft.Control:
        words = text(
            one.label,
            size,
            strong=one.chosen,
            text_align=CENTER,
            semantics_label=one.name,
            expand=True,
            expand_loose=True,
        )
        look: Look = "filled" if one.chosen else "key"
        shown = tappable(words, one.on_click, look, 2 if in_a_row else 10)
        share = max(6, *map(len, one.label.split())) + 2
        told = ft.Semantics(content=shown, selected=one.chosen)
        return ft.MergeSemantics(content=told, expand=share if in_a_row else None)

    options = list(map(option, keys))
    return ft.Row(options, spacing=3, key=key) if in_a_row else wrap(*options, key=key)
