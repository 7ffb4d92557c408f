"""Past games by evening, a page at a time."""

from collections.abc import Iterator
from itertools import islice

import flet as ft

from scorekeeper.club.groups import Club
from scorekeeper.game.model import Game
from scorekeeper.i18n import _
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.text.dates import date_text, time_text
from scorekeeper.text.names import name_key
from scorekeeper.ui.club.evening import Evening
from scorekeeper.ui.groups.switch import group_button
from scorekeeper.ui.kit.controls import (
    button,
    empty_state,
    list_card,
    progress,
    stack,
    tappable,
    text,
)
from scorekeeper.ui.kit.forms import at_top, field
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.kit.scroll_place import ScrollPlace
from scorekeeper.ui.sheet.game_row import game_row
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.part import Part
from scorekeeper.ui.shell.screen import Context, Screen
from scorekeeper.ui.shell.viewport import Viewport

PAGE = 10
_GROUP_WIDTH = 120


def group_in_bar(screen: Screen, club: Club | None) -> list[ft.Control]:
    """The current group's name, for a title bar."""
    switch = group_button(screen, club)
    return [ft.Container(switch, width=_GROUP_WIDTH)] if switch else []


class History(Screen):
    slug = "games"

    def __init__(self, context: Context, person_id: str | None = None) -> None:
        """The current group's games, or one person's in any group."""
        super().__init__(context)
        self._person_id, self._search, self._page = person_id, "", 0
        self._found: list[Scoresheet] | None = None
        self._club: Club | None = None
        self._place = ScrollPlace(self)

    async def load(self) -> None:
        self._club = club = await self.session.groups.read()
        # One more than a page tells whether there is a next.
        games = islice(self._newest_first(club), self._page * PAGE, (self._page + 1) * PAGE + 1)
        self._found = list(map(self.session.scoresheet, games))
        if self._page and not self._found:  # Another group was chosen, or games were deleted.
            self._turn(0)

    def _newest_first(self, club: Club) -> Iterator[Game]:
        roster, wanted = self.session.roster, None
        if self._person_id:
            evenings, wanted = list(club.evenings.values()), roster.ids_of([self._person_id])
        else:
            evenings = club.current.evenings if club.current else []
        if name_key(self._search):
            wanted = roster.ids_of([person.id for person in roster.matching(self._search)])
            if all(wanted.isdisjoint(one.player_ids) for one in evenings):
                evenings = list(club.evenings.values())  # Or her games would seem to be lost.
        games = (result.game for one in reversed(evenings) for result in reversed(one.results))
        return (game for game in games if wanted is None or not wanted.isdisjoint(game.everyone))

    def draw(self) -> ft.Control:
        games = _games(self, self.viewport, self._found, self._page, bool(self._search))
        if person := self.session.roster.person(self._person_id or ""):
            title = _("Games with {name}", name=person.name)
            return frame(self, title, [games], page=self._page, place=self._place)
        label, icon = _("Search by player"), ft.Icons.SEARCH
        search = field(self.actions, self._search, self._look_for, label=label, prefix_icon=icon)
        body, switch = [at_top(search), games], group_in_bar(self, self._club)
        title = _("Past games")
        return frame(self, title, body, actions=switch, page=self._page, place=self._place)

    def games(
        self, viewport: Viewport, found: list[Scoresheet] | None, page: int, searching: bool
    ) -> ft.Control:
        if found is None:
            return progress(_("Reading the games"))
        if not found and not page:
            none = (
                _("No game has a player of that name.")
                if searching
                else _("Every game that you play will be listed here, evening by evening.")
            )
            return empty_state(ft.Icons.HISTORY, none)
        evenings: dict[str, list[Scoresheet]] = {}
        for sheet in found[:PAGE]:
            evenings.setdefault(sheet.game.evening, []).append(sheet)
        cards = [self._evening(evening, sheets) for evening, sheets in evenings.items()]
        newer = self.do(self._turn, page - 1) if page else None
        older = self.do(self._turn, page + 1) if len(found) > PAGE else None
        turns = [button(_("Newer"), newer, expand=True), button(_("Older"), older, expand=True)]
        return stack(*cards, *([ft.Row([*turns])] if newer or older else []))

    def _evening(self, evening: str, sheets: list[Scoresheet]) -> ft.Control:
        # Its first game may be on another page.
        began = self._club.evenings[evening].began if self._club else sheets[-1].game.when
        title = _("Evening of {date}", date=date_text(began))
        words = text(title, self.viewport.capped(15, 1.3), strong=True, expand=True)
        both = ft.Row([words, ft.Icon(ft.Icons.CHEVRON_RIGHT, color=theme.ACCENT)], expand=True)
        head = tappable(both, self.go(Evening, evening), "bare", 4)
        return stack(head, list_card(list(map(self._row, sheets))), spacing=0)

    def _row(self, sheet: Scoresheet) -> ft.Control:
        show = self.do(self.show_game, sheet.game.id, above=True)
        return game_row(self.viewport, sheet, time_text(sheet.game.when), show)

    def _look_for(self, name: str) -> None:
        self._search = name
        self._turn(0)

    def _turn(self, page: int) -> None:
        self._page = page
        self._place.forget()
        self.context.reload()


_games = Part(History.games)
