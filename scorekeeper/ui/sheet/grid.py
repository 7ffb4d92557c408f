"""The scoresheet on screen: all of a short game at once, and a page of a long one."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress

import flet as ft

from scorekeeper.game.outlook import Outlook
from scorekeeper.game.turn import Turn
from scorekeeper.i18n import _
from scorekeeper.present.cells import Line
from scorekeeper.present.notes import seat_changes
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.ui.kit.controls import button, column
from scorekeeper.ui.sheet import lines
from scorekeeper.ui.sheet.heads import heads_height, heads_line
from scorekeeper.ui.sheet.lines import Draft
from scorekeeper.ui.sheet.ruling import GROWTH, OnCell, Ruling, ruling_of
from scorekeeper.ui.sheet.slide import Slide
from scorekeeper.ui.shell.actions import Handler
from scorekeeper.ui.shell.part import Part
from scorekeeper.ui.shell.screen import Screen

PAGE = 12  # Rounds drawn at a time, so that a tap costs the same however long the game.
_LEAST_LINE, _USUAL_LINE, _TALL_LINE = 39, 48, 60


def _takeovers(sheet: Scoresheet) -> dict[int, str]:
    """The changes of hands in words, by the index of the round from which they hold."""
    told = defaultdict(list)
    for change in seat_changes(sheet):
        words = _("{name} takes over from {old}", name=change.new.name, old=change.old.name)
        told[change.after].append(words)
    return {index: " · ".join(words) for index, words in told.items()}


class Grid:
    def __init__(
        self,
        screen: Screen,
        on_cell: OnCell | None = None,
        on_name: Callable[[int], Handler] | None = None,
    ) -> None:
        self._screen, self._on_cell, self._on_name = screen, on_cell, on_name
        self._page_end: int | None = None  # None: the latest rounds.
        self._list = ft.Ref[ft.ListView]()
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

    def _note_scroll(self, event: ft.OnScrollEvent) -> None:
        self._scrolled = event.pixels > 0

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
        ruling = self.slide.widened(ruling_of(viewport, sheet, width - 8))
        free = height - heads_height(ruling)
        figure = 22 if ruling.seat > 100 and free > 380 else 18
        scale = min(viewport.text_scale, GROWTH) * figure / 18
        in_use, planned = played + (not sheet.tally.finished), game.planned_rounds
        most = min(int(free / (_LEAST_LINE * scale)), PAGE)
        fits = in_use <= most
        line_height = None if fits else _USUAL_LINE * scale
        ruling = ruling._replace(figure=figure, height=line_height, on_cell=self._on_cell)
        first, end = (0, played) if fits else self._page(played)
        fixing = Draft.of(sheet, turn.index, turn.round, turn.spot) if turn and turn.past else None
        takeovers = _takeovers(sheet) if game.takeovers else {}

        body = []
        if fixing and turn and turn.inserts:  # The rounds after it come back once it is in.
            shown, in_use = sheet.lines(max(0, turn.index + 1 - PAGE), turn.index), turn.index + 1
            if shown:
                body.append(_past.keyed("past", shown, turn.index, ruling, None, {}, None))
            body.append(lines.open_line(fixing, ruling, key="hand"))
        else:
            if shown := sheet.lines(first, end):
                body.append(
                    _past.keyed("past", shown, played, ruling, fixing, takeovers, self._on_turn)
                )
            if not sheet.tally.finished and end == played:
                if played in takeovers:
                    body.append(lines.takeover_line.keyed("new", takeovers[played], viewport))
                spot = turn.spot if turn and not fixing else None
                in_hand = Draft.of(sheet, played, game.hand, spot)
                body.append(lines.open_line(in_hand, ruling, key="hand"))
        if fits:
            ruled = int(free / (_TALL_LINE * scale) + 0.5)
            if 0 < planned <= most and free / planned < 1.6 * _TALL_LINE:
                ruled = planned
            if blank := range(in_use, ruled):
                numbered = 0 if sheet.tally.finished else planned
                body.append(lines.blank_lines(blank, numbered, ruling))
            middle: ft.Control = column(*body, expand=True, key="whole")
        else:
            # Reversed, the list holds on to its end, where the round in hand is.
            middle = ft.ListView(
                body[::-1],
                reverse=True,
                expand=True,
                key=f"page {self._page_end}",
                on_scroll=self._note_scroll,
                scroll_interval=100,
                data=line_height,
                ref=self._list,
            )

        dealer = turn.hand.dealer if turn else None
        gaps = outlook.gaps if outlook else None
        heads = heads_line(sheet.sides, ruling, dealer, gaps, self._on_name)
        whole = column(heads, middle)
        return self.slide.around(whole, ruling, width - 8)


@Part
def _past(
    rows: Sequence[Line],
    played: int,
    ruling: Ruling,
    fixing: Draft | None,
    takeovers: dict[int, str],
    on_turn: Callable[[int, int], Handler] | None,
) -> ft.Control:
    drawn = []
    for row in rows:
        index = row.number - 1
        if index in takeovers:
            drawn.append(
                lines.takeover_line.keyed(f"new {index}", takeovers[index], ruling.viewport)
            )
        if fixing and fixing.number == row.number:
            drawn.append(lines.open_line(fixing, ruling, key="open"))
        else:
            drawn.append(lines.scored_line.keyed(str(row.number), row, ruling))
    if on_turn and rows[0].number > 1:
        earlier = on_turn(rows[0].number - 1, played)
        drawn.insert(0, button(_("Earlier rounds"), earlier, "plain", key="earlier"))
    if on_turn and rows[-1].number < played:
        later = on_turn(rows[-1].number + PAGE, played)
        drawn.append(button(_("Later rounds"), later, "plain", key="later"))
    share = None if ruling.height else len(rows)
    return column(*drawn, expand=share)
