"""A player's initial on their colour."""

from functools import cache

import flet as ft

from scorekeeper.club.colours import Badge
from scorekeeper.ui.kit.controls import text, text_style
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.viewport import Viewport

_MIDDLE, _ring = ft.Alignment.CENTER, cache(ft.Border.all)


def badge(
    viewport: Viewport,
    of: Badge,
    size: float = 28,
    ring: str | None = None,
    margin: ft.Margin | None = None,
) -> ft.Control:
    """It always stands beside the name, so it is not read out, and does not grow with the text."""
    letters = viewport.capped(size * (0.54 if len(of.initial) == 1 else 0.44), 1)
    initial = ft.Text(
        of.initial,
        size=letters,
        color=theme.ON_FELT,
        style=text_style(True, 1.15),
        no_wrap=True,
        semantics_label="",
    )
    return ft.Container(
        initial,
        width=size,
        height=size,
        bgcolor=of.colour,
        shape=ft.BoxShape.CIRCLE,
        border=_ring(max(1.5, size / 24), ring) if ring else None,
        margin=margin,
        alignment=_MIDDLE,
    )


def badged(viewport: Viewport, of: Badge, name: str, size: float = 16) -> ft.Row:
    """A whole name beside its badge."""
    words = text(name, size, strong=True, expand=True, expand_loose=True)
    return ft.Row([badge(viewport, of, size * 1.7), words], spacing=8, tight=True)
