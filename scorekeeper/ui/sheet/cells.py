"""One seat's cell in one round."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import flet as ft

from scorekeeper.game.model import Field
from scorekeeper.i18n import digits
from scorekeeper.present.cells import NO_NUMBER, Cell
from scorekeeper.ui.kit.controls import (
    CENTER,
    STRETCH,
    add_spans,
    apart,
    column,
    named,
    outline,
    text_style,
)
from scorekeeper.ui.sheet.ruling import GROWTH, Ruling
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.actions import Handler

_LINE, _TIGHT_LINE = 1.12, 1.0
_LEGIBLE = 9.5  # The least size of the words under a figure.


class Face(NamedTuple):
    """What a cell shows."""

    figure: str
    numbers: str = ""  # These stand under it, with the marks.
    marks: str = ""
    signs: str = ""  # For the marks, where there is no room for words.
    name: str = ""  # For a screen reader.
    missed: bool = False
    loses: bool = False  # Where a miss costs nothing most cells have one, so they stay quiet.
    is_out: bool = False
    is_feat: bool = False  # A nil that was made.

    @property
    def color(self) -> str:
        return (
            theme.MISS if self.loses else theme.MUTED if self.missed or self.is_out else theme.INK
        )


def _out_face(cell: Cell) -> Face:
    """A dash, unless the seat was given points: a starting score, as a rule."""
    if cell.shown_points:
        return Face(cell.shown_points.shown, cell.numbers, name=cell.label, is_out=True)
    return Face(NO_NUMBER, "", cell.short_marks, cell.signs, cell.label, is_out=True)


def scored_face(cell: Cell) -> Face:
    """Its figure is the side's."""
    assert cell.points
    if cell.is_out:
        return _out_face(cell)
    return Face(
        cell.points.shown,
        "" if cell.is_made_nil else cell.numbers,
        cell.short_marks,
        cell.signs,
        cell.label,
        cell.missed,
        cell.points.tenths < 0,
        is_feat=cell.is_made_nil,
    )


def open_face(cell: Cell, asked: Field | None) -> Face:
    """A cell that is being filled in: the call, then the call and the tricks."""
    if cell.is_out:
        return _out_face(cell)
    if asked == "tricks" and cell.tricks is None:
        figure = "_" if cell.call is None else f"{digits(cell.call)}/_"
    else:
        figure = "/".join(digits(value) for value in cell.values if value is not None)
    figure = figure or ("_" if asked else "·")
    return Face(figure, "", cell.short_marks, cell.signs, cell.label)


@cache
def _ringed(ring: str) -> ft.ButtonStyle:
    return replace(theme.CELL, bgcolor=theme.CARD, side=outline(theme.INK, 2.5, ring))


class _Under(NamedTuple):
    """What stands under a figure, on one line or two."""

    words: str
    size: float

    @property
    def is_crowded(self) -> bool:
        return "\n" in self.words


def _under(cell: Face, ruling: Ruling, width: float) -> _Under:
    """The first way to write it that can be read: one line, two, or signs for the marks."""
    viewport = ruling.viewport
    usual = viewport.capped(ruling.figure * 0.66, GROWTH)
    if not cell.marks:
        return _Under(cell.numbers, viewport.fit(usual, cell.numbers, width * 1.15))

    def sized(*lines: str) -> _Under:
        most = usual if len(lines) == 1 else usual * 0.86
        size = min(viewport.shrunk(most, line, width, 1) for line in lines)
        return _Under("\n".join(lines), size)

    words = f"{cell.numbers} {cell.marks}".split()
    halves = (sized(" ".join(words[:at]), " ".join(words[at:])) for at in range(1, len(words)))
    ways = [sized(" ".join(words)), *sorted(halves, key=lambda way: -way.size)]
    legible = (way for way in ways if way.size * viewport.text_scale >= _LEGIBLE)
    return next(legible, None) or sized(f"{cell.numbers} {cell.signs}".strip())


@cache
def _under_style(size: float, color: str, is_feat: bool, is_crowded: bool) -> ft.TextStyle:
    return ft.TextStyle(
        size=size,
        color=theme.ACCENT if is_feat else color,
        font_family=theme.STRONG if is_feat else theme.REGULAR,
        font_family_fallback=list(theme.FALLBACKS),
        weight=ft.FontWeight.W_600 if is_feat else ft.FontWeight.W_400,
        height=_TIGHT_LINE if is_crowded else _LINE,
    )


def _circled(content: ft.Control, across: float, cell: Face) -> ft.Control:
    """A miss, as on paper."""
    return ft.Container(
        content,
        border=ft.Border.all(1.2, theme.MISS if cell.loses else theme.EDGE),
        border_radius=40 if across > 4 else 8 if cell.marks else 12,
        clip_behavior=theme.UNCLIPPED,
        padding=ft.Padding.symmetric(horizontal=across),
    )


def _figure(cell: Face, ruling: Ruling, width: float, color: str, is_crowded: bool) -> ft.Text:
    is_alone = not (cell.numbers or cell.marks)
    usual = ruling.figure * 0.82 if is_crowded else ruling.figure + 3 * is_alone
    return ft.Text(
        cell.figure,
        size=ruling.viewport.fit(ruling.viewport.capped(usual, GROWTH), cell.figure, width),
        color=color,
        style=text_style(True, _TIGHT_LINE if is_crowded else _LINE),
        text_align=CENTER,
        no_wrap=True,
    )


def draw_cell(
    cell: Face, ruling: Ruling, on_click: Handler | None, ring: str | None = None
) -> ft.Control:
    """`ring` is the colour of the player whose number is being asked for."""
    roomy = 3 if cell.marks else min(11, max(2, (ruling.seat - 44) / 3))
    across = roomy / ruling.viewport.text_scale * cell.missed
    width = ruling.seat - 2 * across - 8
    under = _under(cell, ruling, width + 4 * bool(cell.marks))
    words = _figure(cell, ruling, width, cell.color, under.is_crowded)
    words.semantics_label = cell.name
    if under.words:
        style = _under_style(under.size, theme.MUTED, cell.is_feat, under.is_crowded)
        add_spans(words, ft.TextSpan(f"\n{under.words}", style))
    content = _circled(words, across, cell) if cell.missed else words
    if on_click is None:
        read = apart(content)
        return ft.Container(read, alignment=ft.Alignment.CENTER, expand=True)
    ringed = _ringed(ring) if ring else None
    return ft.TextButton(content, on_click=on_click, style=ringed, expand=True)


def tap_areas(named_taps: Sequence[tuple[str, Handler]]) -> ft.Control:
    """Clear buttons side by side, to lie over a drawing in a stack."""
    buttons: list[ft.Control] = [
        ft.TextButton(ft.Text("", semantics_label=name), on_click=tap, expand=True)
        for name, tap in named_taps
    ]
    return ft.Row(buttons, spacing=0, vertical_alignment=STRETCH, left=0, top=0, right=0, bottom=0)


def draw_pair(
    cells: Sequence[Face], ruling: Ruling, taps: Sequence[Handler], edge: ft.Border | None
) -> ft.Control:
    """Partners' points, over each one's call and tricks."""
    larger = ruling._replace(figure=ruling.figure + 2)
    unders = [_under(cell, larger, ruling.seat - (10 if cell.marks else 16)) for cell in cells]

    def entered(cell: Face, under: _Under) -> ft.Control:
        color = theme.MISS if cell.missed and cell.loses else theme.MUTED
        style = _under_style(under.size, color, cell.is_feat, under.is_crowded)
        words = ft.Text(under.words, style=style, text_align=CENTER, no_wrap=True)
        shown = _circled(words, 3 if cell.marks else 5, cell) if cell.missed else words
        return ft.Container(shown, alignment=ft.Alignment.CENTER, expand=True)

    color = theme.MISS if cells[0].loses else theme.INK
    is_crowded = any(under.is_crowded for under in unders)
    points = _figure(cells[0], ruling, 2 * ruling.seat - 8, color, is_crowded)
    numbers = ft.Row(list(map(entered, cells, unders)), spacing=0)
    drawing = column(points, numbers, alignment=ft.MainAxisAlignment.CENTER)
    shown, told = ft.Container(drawing, border=edge), [cell.name for cell in cells]
    if not taps:
        return named(". ".join(told), shown, container=True, expand=True)
    layers = [named("", shown), tap_areas(list(zip(told, taps, strict=True)))]
    return ft.Stack(layers, fit=ft.StackFit.EXPAND, expand=True)
