"""Past games by evening, a page at a time."""

import flet as ft

from scorekeeper.i18n import _
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.text.dates import date_text, time_text
from scorekeeper.text.names import name_key
from scorekeeper.ui.club.evening import Evening
from scorekeeper.ui.kit.controls import button, empty_state, list_card, list_row, progress, stack
from scorekeeper.ui.kit.forms import at_top, field
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.kit.scroll_place import ScrollPlace
from scorekeeper.ui.sheet.game_row import game_row
from scorekeeper.ui.shell.part import Part
from scorekeeper.ui.shell.screen import Context, Screen
from scorekeeper.ui.shell.viewport import Viewport

PAGE = 10


class History(Screen):
    slug = "games"

    def __init__(self, context: Context, person_id: str | None = None) -> None:
        """Everybody's games, or one person's."""
        super().__init__(context)
        self._person_id, self._search, self._page = person_id, "", 0
        self._found: list[Scoresheet] | None = None
        # When each listed evening began. Its first game may be on another page.
        self._began: dict[str, int] = {}
        self._place = ScrollPlace(self)

    async def load(self) -> None:
        people = [self._person_id] if self._person_id else None
        if name_key(self._search):
            people = [person.id for person in self.session.roster.matching(self._search)]
        # One more than a page tells whether there is a next.
        history = self.session.history
        found = await history.games_of(people, self._page * PAGE, PAGE + 1)
        self._began = await history.beginnings(sheet.game for sheet in found)
        self._found = found

    def draw(self) -> ft.Control:
        games = _games(self, self.viewport, self._found, self._page, bool(self._search))
        if person := self.session.roster.person(self._person_id or ""):
            title, body = _("Games with {name}", name=person.name), [games]
        else:
            label, icon = _("Search by player"), ft.Icons.SEARCH
            search = field(
                self.actions, self._search, self._look_for, label=label, prefix_icon=icon
            )
            title, body = _("Past games"), [at_top(search), games]
        return frame(self, title, body, page=self._page, place=self._place)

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
        return stack(*cards, *([ft.Row([*turns])] if newer or older else []), spacing=12)

    def _evening(self, evening: str, sheets: list[Scoresheet]) -> ft.Control:
        began = self._began.get(evening, sheets[-1].game.when)
        title = _("Evening of {date}", date=date_text(began))
        head = list_row(title, self.go(Evening, evening), end=ft.Icon(ft.Icons.CHEVRON_RIGHT))
        return list_card([head, *map(self._row, sheets)])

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
