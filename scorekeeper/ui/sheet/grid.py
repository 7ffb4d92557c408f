"""The scoresheet on screen: all of a short game at once, and a page of a long one."""

from collections.abc import Callable, Sequence
from contextlib import suppress

import flet as ft

from scorekeeper.game.model import Game, Hand, Round
from scorekeeper.game.next_round import due_out
from scorekeeper.game.outlook import Outlook
from scorekeeper.game.turn import Turn
from scorekeeper.i18n import _
from scorekeeper.present.cells import Line
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.ui.kit.controls import button, column
from scorekeeper.ui.sheet import lines
from scorekeeper.ui.sheet.heads import heads_height, heads_line, side_notes
from scorekeeper.ui.sheet.lines import Draft
from scorekeeper.ui.sheet.ruling import GROWTH, LEAST_SEAT, OnCell, Ruling, ruling_of
from scorekeeper.ui.sheet.slide import Slide, widened
from scorekeeper.ui.sheet.table_changes import arrivals, by_round, departures, takeovers
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.actions import Handler
from scorekeeper.ui.shell.part import Part
from scorekeeper.ui.shell.screen import Screen

PAGE = 12  # Rounds drawn at a time, so that a tap costs the same however long the game.
_LEAST_LINE, _USUAL_LINE, _TALL_LINE = 39, 48, 60
_NO_BAR = ft.ScrollMode.HIDDEN
_AROUND = ft.Margin.symmetric(horizontal=4)


def _hands_to_come(game: Game, indexes: range, planned: int) -> dict[int, Hand | None]:
    plan, round = game.plan, Round.empty(game.seats, out=due_out(game))
    return {at: plan.hand(at, round) if at < planned else None for at in indexes}


class Grid:
    def __init__(
        self,
        screen: Screen,
        on_cell: OnCell | None = None,
        on_name: Callable[[int], Handler] | None = None,
        on_hand: Callable[[int], Handler] | None = None,
    ) -> None:
        self._screen, self._on_cell, self._on_name = screen, on_cell, on_name
        self._on_hand = on_hand
        self._page_end: int | None = None  # None: the latest rounds.
        self._list = ft.Ref[ft.ListView]()
        self._margin = ft.Ref[ft.ListView]()  # Of a sheet that slides. It goes where the list does.
        self._scrolled = False
        self.slide = Slide(screen.actions)

    def show_round(self, index: int, rounds: int) -> None:
        """Turn to the page that holds a round, and scroll to it."""
        first, end = self._page(rounds)
        if not first <= index < end:
            self.end_page_at(index + 1, rounds)
        if index < rounds or self._scrolled:
            self._screen.actions.redraw()  # The page must be there first.
            self._screen.actions.spawn(self._scroll_up, max(0, self._page(rounds)[1] - index - 1))

    def end_page_at(self, end: int, rounds: int) -> None:
        """A page opens on its last round."""
        self._page_end = end if end < rounds else None

    async def _scroll_up(self, rounds: int) -> None:
        if (shown := self._list.current) and shown.parent:
            with suppress(RuntimeError):
                await shown.scroll_to(rounds * shown.data)

    async def _note_scroll(self, event: ft.OnScrollEvent) -> None:
        self._scrolled = event.pixels > 0
        if (margin := self._margin.current) and margin.parent:
            with suppress(RuntimeError):
                await margin.scroll_to(event.pixels)

    def _page(self, rounds: int) -> tuple[int, int]:
        end = min(self._page_end or rounds, rounds)
        return max(0, end - PAGE), end

    def _on_turn(self, end: int, rounds: int) -> Handler:
        return self._screen.do(self.end_page_at, max(end, PAGE), rounds)

    def draw(
        self,
        sheet: Scoresheet,
        turn: Turn | None,
        outlook: Outlook | None,
        width: float,
        height: float,
    ) -> ft.Control:
        game, viewport, played = sheet.game, self._screen.viewport, len(sheet.tally.rows)
        ruling = ruling_of(viewport, sheet, width - 8)
        slides = ruling.seat < LEAST_SEAT
        if slides:
            ruling = widened(ruling)
        free = height - heads_height(ruling)
        figure = 22 if ruling.seat > 100 and free > 380 else 18
        scale = min(viewport.text_scale, GROWTH) * figure / 18
        changes = by_round([*takeovers(sheet), *arrivals(sheet), *departures(sheet)])
        # The lines that tell of these take their room from the scored rounds.
        least = _LEAST_LINE * scale + len(changes) * lines.change_height(viewport) / max(1, played)
        most = min(int(free / least), PAGE)
        fits = played + (not sheet.tally.finished) <= most
        ruled, planned = int(free / (_TALL_LINE * scale) + 0.5), game.planned_rounds
        if 0 < planned <= most and free / planned < 1.6 * _TALL_LINE:
            ruled = planned
        ruling = ruling._replace(
            figure=figure,
            height=None if fits else _USUAL_LINE * scale,
            on_cell=self._on_cell,
            on_hand=self._on_hand,
        )

        seats = ruling._replace(gutter=0) if slides else ruling
        dealer, gaps = turn.dealer if turn else None, outlook.gaps if outlook else None
        heads = heads_line(sheet.sides, side_notes(sheet), seats, dealer, gaps, self._on_name)
        rounds = self._rounds(sheet, turn, changes, seats, ruled)
        if not slides:
            return column(heads, rounds, expand=True, margin=_AROUND, key="grid")
        margin = self._rounds(sheet, turn, changes, ruling._replace(sides=()), ruled)
        whole = self.slide.around(heads, rounds, margin, ruling, width - 9 - ruling.gutter)
        return ft.Container(whole, expand=True, margin=_AROUND, key="sliding grid")

    def _rounds(
        self,
        sheet: Scoresheet,
        turn: Turn | None,
        changes: dict[int, str],
        ruling: Ruling,
        ruled: int,
    ) -> ft.Control:
        """A short game has at least `ruled` lines, and a long one scrolls."""
        body, in_use = self._lines(sheet, turn, changes, ruling)
        if not ruling.height:
            if blank := range(in_use, ruled):
                numbered = 0 if sheet.tally.finished else sheet.game.planned_rounds
                body.append(lines.blank_lines(_hands_to_come(sheet.game, blank, numbered), ruling))
            return column(*body, expand=True, key="whole")
        # Reversed, the list holds on to its end, where the round in hand is.
        key = f"page {self._page_end}"
        if not ruling.sides:
            margin = ft.ListView(body[::-1], reverse=True, scroll=_NO_BAR, ref=self._margin)
            return ft.Container(margin, ignore_interactions=True, expand=True, key=key)
        return ft.ListView(
            body[::-1],
            reverse=True,
            expand=True,
            key=key,
            on_scroll=self._note_scroll,
            scroll_interval=100 if ruling.gutter else 15,
            data=ruling.height,
            ref=self._list,
        )

    def _lines(
        self, sheet: Scoresheet, turn: Turn | None, changes: dict[int, str], ruling: Ruling
    ) -> tuple[list[ft.Control], int]:
        """With the number of rounds that they come to."""
        played, body = len(sheet.tally.rows), []
        fixing = Draft.of(sheet, turn.index, turn.round, turn.spot) if turn and turn.past else None
        if fixing and turn and turn.inserts:  # The rounds after it come back once it is in.
            if shown := sheet.lines(max(0, turn.index + 1 - PAGE), turn.index):
                body.append(_past.keyed("past", shown, turn.index, ruling, None, {}, None))
            return [*body, lines.open_line(fixing, ruling, key="hand")], turn.index + 1
        first, end = self._page(played) if ruling.height else (0, played)
        if shown := sheet.lines(first, end):
            body.append(_past.keyed("past", shown, played, ruling, fixing, changes, self._on_turn))
        if not sheet.tally.finished and end == played:
            if played in changes:
                body.append(lines.change_line.keyed("new", changes[played], ruling))
            spot = turn.spot if turn and not fixing else None
            in_hand = Draft.of(sheet, played, sheet.game.hand, spot)
            body.append(lines.open_line(in_hand, ruling, key="hand"))
        return body, played + (not sheet.tally.finished)


def _page_button(label: str, on_click: Handler, ruling: Ruling, key: str) -> ft.Control:
    """The margin alone has a gap of its height."""
    shown = button(label, on_click, "plain") if ruling.sides else None
    return ft.Container(shown, height=theme.TARGET * max(1, ruling.viewport.text_scale), key=key)


@Part
def _past(
    rows: Sequence[Line],
    played: int,
    ruling: Ruling,
    fixing: Draft | None,
    changes: dict[int, str],
    on_turn: Callable[[int, int], Handler] | None,
) -> ft.Control:
    drawn = []
    for row in rows:
        index = row.number - 1
        if index in changes:
            drawn.append(lines.change_line.keyed(f"new {index}", changes[index], ruling))
        if fixing and fixing.number == row.number:
            drawn.append(lines.open_line(fixing, ruling, key="open"))
        else:
            drawn.append(lines.scored_line.keyed(str(row.number), row, ruling))
    if on_turn and rows[0].number > 1:
        earlier = on_turn(rows[0].number - 1, played)
        drawn.insert(0, _page_button(_("Earlier rounds"), earlier, ruling, "earlier"))
    if on_turn and rows[-1].number < played:
        later = on_turn(rows[-1].number + PAGE, played)
        drawn.append(_page_button(_("Later rounds"), later, ruling, "later"))
    share = None if ruling.height else len(rows)
    return column(*drawn, expand=share)
