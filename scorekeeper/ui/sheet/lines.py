"""The rounds of a sheet, a line each."""

from typing import NamedTuple

import flet as ft

from scorekeeper.game.model import Field, Round
from scorekeeper.game.turn import Spot
from scorekeeper.i18n import digits
from scorekeeper.present.cells import Cell, Line
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.rules.hands import tricks_in, trumps_in
from scorekeeper.ui.kit.controls import CENTER, STRETCH, apart, line, named, text
from scorekeeper.ui.kit.suit import suit_mark
from scorekeeper.ui.sheet.cells import (
    Face,
    draw_cell,
    draw_pair,
    open_face,
    scored_face,
)
from scorekeeper.ui.sheet.ruling import Ruling
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.part import Part
from scorekeeper.ui.shell.viewport import Viewport

_RULED = ft.Border.only(bottom=ft.BorderSide(1, theme.RULE))
_BETWEEN_SIDES = ft.Border.only(left=ft.BorderSide(1, theme.RULE))


def margin(index: int | None, ruling: Ruling) -> ft.Control:
    """A round's number or, as on paper, its cards and trumps. It is not read out."""
    rules, parts = ruling.rules, list[ft.Control]()
    if index is not None:
        changes = rules.deal.changes
        label = digits(tricks_in(rules, len(ruling.names), index) if changes else index + 1)
        suit = trumps_in(rules, index) if rules.deal.trumps_change else None
        size = ruling.viewport.fit(12, label, ruling.gutter - (14 if suit else 4))
        parts = [text(label, size, theme.MUTED, no_wrap=True)]
        parts += [suit_mark(suit, 11, theme.MUTED)] if suit else []
    row = ft.Row(parts, spacing=1, alignment=ft.MainAxisAlignment.CENTER, width=ruling.gutter)
    return named("", row)


def round_line(
    *cells: ft.Control, height: float | None, lit: bool = False, key: str | None = None
) -> ft.Control:
    return ft.Container(
        ft.Row(list(cells), spacing=0, vertical_alignment=STRETCH),
        height=height,
        expand=None if height else 1,
        bgcolor=theme.TRAY if lit else None,
        border=_RULED,
        key=key,
    )


@Part
def scored_line(scored: Line, ruling: Ruling) -> ft.Control:
    index, on_cell, drawn = scored.number - 1, ruling.on_cell, []
    faces = list(map(scored_face, scored.cells))
    for side in ruling.sides:
        cells = [faces[seat] for seat in side]
        taps = [on_cell(index, seat) for seat in side] if on_cell else []
        if len(side) == 1:
            drawn.append(draw_cell(cells[0], ruling, taps[0] if taps else None))
        else:
            drawn.append(draw_pair(cells, ruling, taps, _BETWEEN_SIDES if side[0] else None))
    return round_line(margin(index, ruling), *drawn, height=ruling.height)


@Part
def _open_cell(
    cell: Cell, seat: int, asked: tuple[Field, str] | None, ruling: Ruling
) -> ft.Control:
    """`asked` has the field that the pad asks for, and the colour of whoever it asks."""
    field, ring = asked or (None, None)
    on_click = ruling.on_cell(cell.round - 1, seat) if ruling.on_cell else None
    return draw_cell(open_face(cell, field), ruling, on_click, ring)


_margin = Part(margin)


class Draft(NamedTuple):
    """A round that is being entered."""

    cells: list[Cell]
    spot: Spot | None  # Where the pad is asking, if it is here,
    colour: str  # and the colour of whoever it asks.

    @classmethod
    def of(cls, sheet: Scoresheet, index: int, round: Round, spot: Spot | None) -> "Draft":
        cells = sheet.draft(index, round)
        return cls(cells, spot, sheet.badge(cells[spot.seat].player).colour if spot else "")

    @property
    def number(self) -> int:
        return self.cells[0].round


def open_line(draft: Draft, ruling: Ruling, key: str) -> ft.Control:
    asked = {draft.spot.seat: (draft.spot.field, draft.colour)} if draft.spot else {}
    cells = [
        _open_cell(draft.cells[seat], seat, asked.get(seat), ruling)
        for side in ruling.sides
        for seat in side
    ]
    number = _margin(draft.number - 1, ruling)
    return round_line(number, *cells, height=ruling.height, lit=bool(asked), key=key)


@Part
def blank_lines(indexes: range, planned: int, ruling: Ruling) -> ft.Control:
    ruled = [_blank.keyed(str(at), at if at < planned else None, ruling) for at in indexes]
    return ft.Column(ruled, spacing=0, expand=len(ruled))


@Part
def _blank(index: int | None, ruling: Ruling) -> ft.Control:
    return round_line(margin(index, ruling), height=None)


def carried_line(scored: Line, ruling: Ruling) -> ft.Control:
    """The totals after a round, in place of the rounds up to it."""
    cells = [Face(scored.totals[side[0]].shown, "", "") for side in ruling.sides]
    drawn = [draw_cell(cell, ruling, None) for cell in cells]
    return round_line(margin(None, ruling), *drawn, height=ruling.height, lit=True)


@Part
def takeover_line(words: str, viewport: Viewport) -> ft.Control:
    told = line(words, viewport.capped(11, 1.3), theme.ACCENT, strong=True, text_align=CENTER)
    return ft.Container(apart(told), border=_RULED, padding=1)
