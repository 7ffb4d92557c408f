"""The rounds of a sheet, a line each."""

from typing import NamedTuple

import flet as ft

from scorekeeper.game.model import Field, Hand, Round
from scorekeeper.game.turn import Spot
from scorekeeper.i18n import digits
from scorekeeper.present.cells import Cell, Line
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.rules.hands import trumps_in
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

_MIDDLE, _ACROSS = ft.MainAxisAlignment.CENTER, ft.CrossAxisAlignment.CENTER
_RULED = ft.Border.only(bottom=ft.BorderSide(1, theme.RULE))
_BETWEEN_SIDES = ft.Border.only(left=ft.BorderSide(1, theme.RULE))


def margin(hand: Hand | None, ruling: Ruling) -> ft.Control:
    """A round's number or, as on paper, its cards and trumps. It is not read out.

    Where hands follow no pattern, one of an unusual size has its cards under its number.
    """
    if hand is None or not ruling.gutter:
        return ft.Container(width=ruling.gutter)
    rules, viewport, deal = ruling.rules, ruling.viewport, ruling.rules.deal
    is_noted = hand.trumps != trumps_in(rules, hand.index)
    suit = hand.trumps if deal.trumps_change or is_noted else None
    label = digits(hand.tricks if deal.changes else hand.index + 1)
    size = viewport.fit(12, label, ruling.gutter - (14 if suit else 4))
    written: ft.Control = text(label, size, theme.MUTED, no_wrap=True)
    if suit:
        written = ft.Row([written, suit_mark(suit, 11, theme.MUTED)], spacing=1, alignment=_MIDDLE)
    if is_unusual := not deal.changes and hand.tricks != ruling.usual_cards:
        cards = text(digits(hand.tricks), viewport.capped(10, 1), theme.ACCENT, no_wrap=True)
        icon = ft.Icon(ft.Icons.STYLE_OUTLINED, size=10, color=theme.ACCENT)
        under = ft.Row([icon, cards], spacing=1, alignment=_MIDDLE)
        written = ft.Column([written, under], spacing=0, tight=True, horizontal_alignment=_ACROSS)
    shown = ft.Container(written, alignment=ft.Alignment.CENTER, width=ruling.gutter)
    if ruling.on_hand and (deal.changes or suit or is_unusual):
        shown.bgcolor, shown.on_click = ft.Colors.TRANSPARENT, ruling.on_hand(hand.index)
    return named("", shown)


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
    by_seat = scored.cells if ruling.sides else []
    for side in ruling.sides:
        cells = [scored_face(by_seat[seat]) for seat in side]
        taps = [on_cell(index, seat) for seat in side] if on_cell and not cells[0].is_out else []
        if len(side) == 1:
            drawn.append(draw_cell(cells[0], ruling, taps[0] if taps else None))
        else:
            edge = None if side == ruling.sides[0] else _BETWEEN_SIDES
            drawn.append(draw_pair(cells, ruling, taps, edge))
    return round_line(margin(scored.hand, ruling), *drawn, height=ruling.height)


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
    hand: Hand
    spot: Spot | None  # Where the pad is asking, if it is here,
    colour: str  # and the colour of whoever it asks.

    @classmethod
    def of(cls, sheet: Scoresheet, index: int, round: Round, spot: Spot | None) -> "Draft":
        cells = sheet.draft(index, round)
        colour = sheet.badge(cells[spot.seat].player).colour if spot else ""
        return cls(cells, sheet.game.dealt(index, round), spot, colour)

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
    number = _margin(draft.hand, ruling)
    return round_line(number, *cells, height=ruling.height, lit=bool(asked), key=key)


@Part
def blank_lines(hands: dict[int, Hand | None], ruling: Ruling) -> ft.Control:
    """By index. A line past the planned rounds has no hand."""
    ruling = ruling._replace(on_hand=None)
    ruled = [_blank.keyed(str(at), hand, ruling) for at, hand in hands.items()]
    return ft.Column(ruled, spacing=0, expand=len(ruled))


@Part
def _blank(hand: Hand | None, ruling: Ruling) -> ft.Control:
    return round_line(margin(hand, ruling), height=None)


def carried_line(scored: Line, ruling: Ruling) -> ft.Control:
    """The totals after a round, in place of the rounds up to it."""
    cells = [Face(scored.totals[side[0]].shown) for side in ruling.sides]
    drawn = [draw_cell(cell, ruling, None) for cell in cells]
    return round_line(margin(None, ruling), *drawn, height=ruling.height, lit=True)


def change_height(viewport: Viewport) -> float:
    return round(1.3 * viewport.capped(11, 1.3) * viewport.text_scale) + 4


@Part
def change_line(words: str, ruling: Ruling) -> ft.Control:
    """Between two rounds: who came, went or took a seat over. The margin alone has a gap."""
    viewport = ruling.viewport
    told = line(words, viewport.capped(11, 1.3), theme.ACCENT, strong=True, text_align=CENTER)
    shown = apart(told) if ruling.sides else None
    return ft.Container(shown, border=_RULED, padding=1, height=change_height(viewport))
