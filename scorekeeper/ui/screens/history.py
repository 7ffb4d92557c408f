"""Past games by evening, a page at a time."""

import flet as ft

from scorekeeper.game.sheet import Sheet
from scorekeeper.game.words import date_text, time_text
from scorekeeper.i18n import _
from scorekeeper.ui.screen import Screen
from scorekeeper.ui.screens.evening import Evening
from scorekeeper.ui.tab import Tab
from scorekeeper.ui.widgets.forms import field
from scorekeeper.ui.widgets.frame import frame
from scorekeeper.ui.widgets.game_row import game_row
from scorekeeper.ui.widgets.kit import button, empty_state, list_card, list_row, progress, stack

PAGE = 10


class History(Screen):
    slug = "games"

    def __init__(self, tab: Tab, search: str = "") -> None:
        super().__init__(tab)
        self._search, self._page = search, 0
        self._found: list[Sheet] | None = None

    async def load(self) -> None:
        # One more than a page tells whether there is a next.
        self._found = await self.tab.session.history.search(
            self._search, self._page * PAGE, PAGE + 1
        )

    def draw(self) -> ft.Control:
        tab = self.tab
        search = field(
            tab,
            self._search,
            self._look_for,
            label=_("Search by player"),
            prefix_icon=ft.Icons.SEARCH,
        )
        body = [
            ft.Container(search, padding=ft.Padding.only(top=6)),
            self.part("games", self._games, self._found, self._page, bool(self._search)),
        ]
        return frame(tab, _("Past games"), body, page=self._page)

    def _games(self, found: list[Sheet] | None, page: int, searching: bool) -> ft.Control:
        tab = self.tab
        if found is None:
            return progress(_("Reading the games"))
        if not found and not page:
            none = (
                _("No game has a player of that name.")
                if searching
                else _("Every game that you play will be listed here, evening by evening.")
            )
            return empty_state(ft.Icons.HISTORY, none)
        evenings: dict[str, list[Sheet]] = {}
        for sheet in found[:PAGE]:
            evenings.setdefault(sheet.game.evening, []).append(sheet)
        cards = [self._evening(evening, sheets) for evening, sheets in evenings.items()]
        turns = [
            button(_("Newer"), tab.do(self._turn, page - 1) if page else None, expand=True),
            button(
                _("Older"), tab.do(self._turn, page + 1) if len(found) > PAGE else None, expand=True
            ),
        ]
        return stack(*cards, *([ft.Row([*turns])] if page or len(found) > PAGE else []), spacing=12)

    def _evening(self, evening: str, sheets: list[Sheet]) -> ft.Control:
        tab = self.tab
        title = _("Evening of {date}", date=date_text(sheets[-1].game.started))
        head = list_row(title, tab.go(Evening, evening), end=ft.Icon(ft.Icons.CHEVRON_RIGHT))
        rows = [
            game_row(
                sheet,
                time_text(sheet.game.started),
                tab.do(tab.show_game, sheet.game.id, above=True),
            )
            for sheet in sheets
        ]
        return list_card([head, *rows])

    def _look_for(self, name: str) -> None:
        self._search = name
        self._turn(0)

    def _turn(self, page: int) -> None:
        self._page = page
        self.tab.reload()
