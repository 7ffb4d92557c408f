"""One seat's cell in one round."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import flet as ft

from scorekeeper.game.model import Field
from scorekeeper.i18n import digits
from scorekeeper.present.cells import Cell
from scorekeeper.ui.kit.controls import CENTER, STRETCH, apart, column, named, outline, text_style
from scorekeeper.ui.sheet.ruling import GROWTH, Ruling
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.actions import Handler

_LINE = 1.12
_SHAPE = ft.RoundedRectangleBorder(radius=10)


class Face(NamedTuple):
    """What a cell shows."""

    figure: str
    under: str
    name: str  # For a screen reader.
    missed: bool = False
    loses: bool = False  # Where a miss costs nothing most cells have one, so they stay quiet.

    @property
    def color(self) -> str:
        return theme.MISS if self.loses else theme.MUTED if self.missed else theme.INK


def scored_face(cell: Cell) -> Face:
    """Its figure is the side's."""
    assert cell.points
    under = f"{cell.numbers} {cell.short_marks}".rstrip()
    return Face(cell.points.shown, under, cell.label, cell.missed, cell.points.tenths < 0)


def open_face(cell: Cell, asked: Field | None) -> Face:
    """A cell that is being filled in: the call, then the call and the tricks."""
    if asked == "tricks" and cell.tricks is None:
        figure = "_" if cell.call is None else f"{digits(cell.call)}/_"
    else:
        figure = "/".join(digits(value) for value in cell.values if value is not None)
    return Face(figure or ("_" if asked else "·"), cell.short_marks, cell.label)


@cache
def _style(ring: str | None) -> ft.ButtonStyle:
    return ft.ButtonStyle(
        bgcolor=theme.CARD if ring else ft.Colors.TRANSPARENT,
        side=outline(theme.INK, 2.5, ring),
        shape=_SHAPE,
        padding=0,
        animation_duration=0,
    )


@cache
def _under_style(size: float, color: str = theme.MUTED) -> ft.TextStyle:
    return ft.TextStyle(
        size=size, color=color, font_family=theme.REGULAR, weight=ft.FontWeight.W_400, height=_LINE
    )


def _circled(content: ft.Control, across: float, cell: Face) -> ft.Control:
    """A miss, as on paper."""
    return ft.Container(
        content,
        border=ft.Border.all(1.2, theme.MISS if cell.loses else theme.EDGE),
        border_radius=40 if across > 4 and len(cell.under) <= len("10/10") else 12,
        clip_behavior=theme.UNCLIPPED,
        padding=ft.Padding.symmetric(horizontal=across),
    )


def _figure(cell: Face, ruling: Ruling, width: float, color: str) -> ft.Text:
    size = ruling.viewport.capped(ruling.figure if cell.under else ruling.figure + 3, GROWTH)
    return ft.Text(
        cell.figure,
        size=ruling.viewport.fit(size, cell.figure, width),
        color=color,
        style=text_style(True, _LINE),
        text_align=CENTER,
        no_wrap=True,
    )


def _under_size(cell: Face, ruling: Ruling, width: float) -> float:
    small = ruling.viewport.capped(ruling.figure * 0.66, GROWTH)
    return ruling.viewport.fit(small, cell.under, width * 1.15)


def draw_cell(
    cell: Face, ruling: Ruling, on_click: Handler | None, ring: str | None = None
) -> ft.Control:
    """`ring` is the colour of the player whose number is being asked for."""
    across = min(11, max(2, (ruling.seat - 44) / 3)) / ruling.viewport.text_scale * cell.missed
    width = ruling.seat - 2 * across - 8
    words = _figure(cell, ruling, width, cell.color)
    words.semantics_label = cell.name
    if cell.under:
        under = _under_style(_under_size(cell, ruling, width))
        words.spans = [ft.TextSpan(f"\n{cell.under}", under)]
    content = _circled(words, across, cell) if cell.missed else words
    if on_click is None:
        read = apart(content)
        return ft.Container(read, alignment=ft.Alignment.CENTER, expand=True)
    return ft.TextButton(content, on_click=on_click, style=_style(ring), expand=True)


def tap_areas(named_taps: Sequence[tuple[str, Handler]]) -> ft.Control:
    """Clear buttons side by side, to lie over a drawing in a stack."""
    buttons: list[ft.Control] = [
        ft.TextButton(
            ft.Text("", semantics_label=name), on_click=tap, style=_style(None), expand=True
        )
        for name, tap in named_taps
    ]
    return ft.Row(buttons, spacing=0, vertical_alignment=STRETCH, left=0, top=0, right=0, bottom=0)


def draw_pair(
    cells: Sequence[Face], ruling: Ruling, taps: Sequence[Handler], edge: ft.Border | None
) -> ft.Control:
    """Partners' points, over each one's call and tricks."""

    def under(cell: Face) -> ft.Control:
        size = _under_size(cell, ruling._replace(figure=ruling.figure + 2), ruling.seat - 16)
        style = _under_style(size, theme.MISS if cell.missed and cell.loses else theme.MUTED)
        words = ft.Text(cell.under, style=style, no_wrap=True)
        shown = _circled(words, 5, cell) if cell.missed else words
        return ft.Container(shown, alignment=ft.Alignment.CENTER, expand=True)

    color = theme.MISS if cells[0].loses else theme.INK
    points = _figure(cells[0], ruling, 2 * ruling.seat - 8, color)
    numbers = ft.Row([under(cell) for cell in cells], spacing=0)
    drawing = column(points, numbers, alignment=ft.MainAxisAlignment.CENTER)
    shown, told = ft.Container(drawing, border=edge), [cell.name for cell in cells]
    if not taps:
        return named(". ".join(told), shown, container=True, expand=True)
    layers = [named("", shown), tap_areas(list(zip(told, taps, strict=True)))]
    return ft.Stack(layers, fit=ft.StackFit.EXPAND, expand=True)
