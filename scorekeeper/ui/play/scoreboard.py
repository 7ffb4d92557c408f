"""The table display: names, calls and totals, large enough to read from the other side."""

from math import ceil
from typing import NamedTuple

import flet as ft

from scorekeeper.game.model import Round
from scorekeeper.game.outlook import outlook_of
from scorekeeper.i18n import _, digits, in_line
from scorekeeper.present.cells import Cell, Mark
from scorekeeper.present.outlook_words import what_it_takes
from scorekeeper.present.scoresheet import Scoresheet, Standing
from scorekeeper.present.words import (
    behind_text,
    called_text,
    entered_text,
    side_name,
    side_note,
)
from scorekeeper.rules.wording import in_table_words
from scorekeeper.text.names import told_apart
from scorekeeper.text.numbers import with_minus
from scorekeeper.ui.kit.badge import badge
from scorekeeper.ui.kit.controls import (
    CENTER,
    ELLIPSIS,
    STRETCH,
    apart,
    column,
    line,
    named,
    stack,
    tag,
    text,
)
from scorekeeper.ui.kit.frame import BAR, title_bar
from scorekeeper.ui.play.prompt import STRIP, hand_strip
from scorekeeper.ui.sheet.game_screen import GameScreen
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.viewport import GUTTER, Viewport

_GAP = 8
_MIDDLE = ft.MainAxisAlignment.CENTER
_IN_SEAT_ORDER = 6  # A larger table cannot see its whole sheet, so it is shown by place.


class _Tile(NamedTuple):
    side: Standing
    name: str
    behind: int
    calls: str
    entered: str  # For a screen reader.
    is_out: bool
    note: str  # What it takes to win.
    state: str  # That it is out or has no place, or a pair's contract.
    marks: str  # Nil, blind and the like, in the round in hand.


class Scoreboard(GameScreen):
    slug = "board"

    @property
    def keeps_awake(self) -> bool:
        return self.is_being_played

    def draw_game(self, sheet: Scoresheet) -> ft.Control:
        viewport, game, index = self.viewport, sheet.game, len(sheet.tally.rows)
        sides = len(sheet.sides)
        if viewport.landscape:
            across = sides if sides <= 4 else -(-sides // 2)
        else:
            across = 1 if sides <= 3 else 2
        strips = [] if sheet.tally.finished else hand_strip(viewport, game, index)
        calling = not sheet.tally.finished and any(call is not None for call in game.hand.calls)
        if calling:
            called = called_text(game.rules, game.hand, game.dealt(index).tricks)
            told = text(
                called, viewport.capped(17, 1), strong=True, text_align=CENTER, height=STRIP
            )
            strips.append(apart(told))
        width = (viewport.width - _GAP) / across - _GAP
        height = (viewport.height - BAR - (STRIP + 2) * len(strips)) / -(-sides // across) - _GAP

        tiles = _tiles(
            sheet, viewport.letters(viewport.capped(_small(width, height), 1), width - 40)
        )
        if sides > _IN_SEAT_ORDER:
            tiles.sort(key=lambda tile: tile.side.place or sides + 1)
        drawn = [_draw(viewport, tile, tiles, width, height) for tile in tiles]
        drawn += [ft.Container(expand=True) for _gap in range(-sides % across)]
        rows = [
            ft.Row(drawn[at : at + across], spacing=_GAP, vertical_alignment=STRETCH, expand=True)
            for at in range(0, len(drawn), across)
        ]
        title = sheet.result if sheet.tally.finished else sheet.progress
        board = ft.Column([*rows], spacing=_GAP, expand=True, margin=ft.Margin(_GAP, 0, _GAP, _GAP))
        parts = [title_bar(self, title, [], GUTTER), *strips, board]
        return column(*parts)


def _small(width: float, height: float) -> float:
    return max(13, min(height * 0.1, width * 0.115))


def _call_text(cell: Cell) -> str:
    if cell.is_nil:
        return in_table_words(cell.rules, Mark("nil").short)
    return "·" if cell.call is None else digits(cell.call)


def _tiles(sheet: Scoresheet, letters: int) -> list[_Tile]:
    game, outlook = sheet.game, outlook_of(sheet.tally)
    hand = Round.empty(game.seats) if sheet.tally.finished else game.hand
    names = told_apart(sheet.names, letters // len(sheet.sides[0].seats))
    drafted, tiles = sheet.draft(len(game.rounds), hand), []
    for side in sheet.sides:
        cells = [drafted[seat] for seat in side.seats]
        has_called = any(cell.call is not None for cell in cells)
        entries = ((cell.call, cell.tricks) for cell in cells)
        figure = "+".join(map(_call_text, cells)) * has_called
        marks = {names[seat]: drafted[seat].short_marks for seat in side.seats}
        whose = [f"{in_line(name)}: {words}" for name, words in marks.items() if words]
        tiles.append(
            _Tile(
                side,
                side_name(names[seat] for seat in side.seats),
                outlook.gaps[side.seats[0]] if outlook else 0,
                figure,
                ", ".join(
                    entered_text(*entry, game.rules) for entry in entries if entry != (None, None)
                ),
                side.seats[0] in hand.out,
                what_it_takes(sheet.tally, outlook, side.seats[0], names) if outlook else "",
                side_note(sheet.tally, side.side),
                ", ".join(whose) if len(cells) > 1 else cells[0].short_marks,
            )
        )
    return tiles


def _details(tile: _Tile, calling: bool) -> str:
    is_said = calling and tile.marks == tile.calls  # A plain nil is the large figure.
    return " · ".join(filter(None, ["" if is_said else tile.marks, tile.state]))


def _draw(
    viewport: Viewport, tile: _Tile, every: list[_Tile], width: float, height: float
) -> ft.Control:
    """While the hand is played, the call is the large figure, unless these are the standings."""
    side, small = tile.side, _small(width, height)
    calling = len(every) <= _IN_SEAT_ORDER and any(one.calls for one in every)
    notes = height > 130 and any(one.note for one in every)
    note_size = max(10, small * 0.72)
    longest = max(viewport.width_of(one.note, viewport.capped(note_size, 1)) for one in every)
    note_lines = min(ceil(1.25 * longest / (width - 12)), max(2, int(height / 45))) * notes
    has_details = height > 130 and any(_details(one, calling) for one in every)
    room = height - 16 - small * (2.8 + 1.1 * has_details) - note_lines * note_size * 1.3
    is_alike = not calling  # Totals share one size, but the word for a nil must not shrink a call.
    calling = calling and not tile.is_out  # A seat that is out keeps its total, on paper.
    ink, muted = (theme.ON_FELT, theme.ON_FELT_MUTED) if calling else (theme.INK, theme.MUTED)
    large = viewport.capped(max(14, room / 1.3), 1)
    figure = (tile.calls or "·") if calling else side.total.shown
    figures = [one.side.total.shown for one in every] if is_alike else [figure]
    size = min(viewport.shrunk(large, one, width - 28, 1) for one in figures)

    beside = width - 18 - len(side.badges) * (small * 1.4 + 5)
    name_size = viewport.shrunk(viewport.capped(small, 1), tile.name, beside)
    name = line(tile.name, name_size, ink, strong=True, expand=True, expand_loose=True)
    discs = [badge(viewport, disc, small * 1.4) for disc in side.badges]
    color = theme.MARIGOLD if calling else theme.MISS if side.total.tenths < 0 else ink
    if tile.is_out:
        color, size = muted, viewport.fit(size * 0.7, figure, width - 20)
    head = stack(
        ft.Row([*discs, name], spacing=5, alignment=_MIDDLE),
        text(figure, size, color, strong=True, text_align=CENTER, no_wrap=True),
        spacing=0,
    )
    fine = viewport.capped(small * 0.8, 1)
    standing: list[ft.Control] = (
        [text(side.total.shown, viewport.capped(small, 1), ink, strong=True)] if calling else []
    )
    if side.place:
        words = _("leads") if side.leads else side.place_text
        standing.append(tag(words, fine, lit=side.leads or (side.place == 1 and not calling)))
    entered = "" if calling else tile.entered
    # A low tile has one line for all of it, and a nil says more than the 0 that was called.
    in_round = [entered] if has_details else [tile.state, tile.marks or entered]
    more = *in_round, with_minus(side.money), *side.notes
    standing += [
        line(words, fine, muted, expand=True, expand_loose=True) for words in more if words
    ]
    under: list[ft.Control] = [ft.Row(standing, spacing=6, alignment=_MIDDLE, height=small * 1.35)]
    if has_details:
        details = _details(tile, calling)
        fitted, tall = viewport.shrunk(fine, details, width - 16), small * 1.1
        under.insert(0, line(details, fitted, ink, strong=True, text_align=CENTER, height=tall))
    note = text(
        tile.note * notes,
        viewport.capped(note_size, 1),
        muted,
        text_align=CENTER,
        max_lines=note_lines or 1,
        overflow=ELLIPSIS,
        height=note_lines * note_size * 1.3 + 1,
    )
    told = side.told(behind_text(tile.behind), tile.entered, tile.marks, tile.state, tile.note)
    return ft.Container(
        stack(
            named(side.label, head, container=True),
            named(told or " ", stack(*under, note, spacing=0), container=True),
            spacing=0,
        ),
        alignment=ft.Alignment.CENTER,
        padding=ft.Padding.symmetric(horizontal=6),
        bgcolor=theme.FELT if calling else theme.CARD,
        border=ft.Border.all(3, theme.MARIGOLD) if side.leads else ft.Border.all(1, theme.RULE),
        border_radius=16,
        clip_behavior=theme.UNCLIPPED,
        expand=True,
    )
