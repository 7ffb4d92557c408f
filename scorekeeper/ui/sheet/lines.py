"""The rounds of a sheet, a line each."""

import flet as ft

from scorekeeper.game.model import Round
from scorekeeper.game.tally import Row
from scorekeeper.game.turn import Spot
from scorekeeper.i18n import digits
from scorekeeper.rules.hands import tricks_in, trumps_in
from scorekeeper.ui.kit.controls import CENTER, STRETCH, line, named, text
from scorekeeper.ui.kit.suit import suit_mark
from scorekeeper.ui.sheet.cells import (
    Cell,
    Entry,
    draw_cell,
    draw_pair,
    figure_of,
    open_cell,
    scored_cell,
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
def scored_line(row: Row, ruling: Ruling) -> ft.Control:
    index, on_cell, drawn = row.number - 1, ruling.on_cell, []
    for side in ruling.sides:
        cells = [scored_cell(row, seat, ruling) for seat in side]
        taps = [on_cell(index, seat) for seat in side] if on_cell else []
        if len(side) == 1:
            drawn.append(draw_cell(cells[0], ruling, taps[0] if taps else None))
        else:
            drawn.append(draw_pair(cells, ruling, taps, _BETWEEN_SIDES if side[0] else None))
    return round_line(margin(index, ruling), *drawn, height=ruling.height)


@Part
def _open_cell(
    index: int, seat: int, entry: Entry, asked: Spot | None, ruling: Ruling
) -> ft.Control:
    cell = open_cell(index + 1, ruling.names[seat], entry, asked.field if asked else None)
    ring = ruling.badges[seat].colour if asked else None
    return draw_cell(cell, ruling, ruling.on_cell(index, seat) if ruling.on_cell else None, ring)


_margin = Part(margin)


def open_line(index: int, round: Round, spot: Spot | None, ruling: Ruling, key: str) -> ft.Control:
    cells = [
        _open_cell(
            index, seat, round.entry(seat), spot if spot and spot.seat == seat else None, ruling
        )
        for side in ruling.sides
        for seat in side
    ]
    return round_line(
        _margin(index, ruling), *cells, height=ruling.height, lit=spot is not None, key=key
    )


@Part
def blank_lines(indexes: range, planned: int, ruling: Ruling) -> ft.Control:
    ruled = [_blank.keyed(str(at), at if at < planned else None, ruling) for at in indexes]
    return ft.Column(ruled, spacing=0, expand=len(ruled))


@Part
def _blank(index: int | None, ruling: Ruling) -> ft.Control:
    return round_line(margin(index, ruling), height=None)


def carried_line(row: Row, ruling: Ruling) -> ft.Control:
    """The totals after a round, in place of the rounds up to it."""
    cells = [Cell(figure_of(row.totals[side[0]], ruling), "", "") for side in ruling.sides]
    drawn = [draw_cell(cell, ruling, None) for cell in cells]
    return round_line(margin(None, ruling), *drawn, height=ruling.height, lit=True)


@Part
def takeover_line(words: str, viewport: Viewport) -> ft.Control:
    told = line(words, viewport.capped(11, 1.3), theme.ACCENT, strong=True, text_align=CENTER)
    return ft.Container(ft.Semantics(content=told, container=True), border=_RULED, padding=1)
