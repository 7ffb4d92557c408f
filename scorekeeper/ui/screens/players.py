"""The known players, each one's record, and renaming or merging them."""

from functools import partial

import flet as ft

from scorekeeper.errors import Refused
from scorekeeper.game.library import Person
from scorekeeper.game.names import name_key
from scorekeeper.game.statistics import Career, career
from scorekeeper.game.words import date_text
from scorekeeper.i18n import _
from scorekeeper.ui.screen import Screen
from scorekeeper.ui.screens.history import History
from scorekeeper.ui.tab import Tab
from scorekeeper.ui.widgets.career import career_cards
from scorekeeper.ui.widgets.forms import field
from scorekeeper.ui.widgets.frame import frame
from scorekeeper.ui.widgets.kit import button, empty_state, list_card, list_row, note, progress

_SHOWN = 20


class Players(Screen):
    slug = "players"

    def __init__(self, tab: Tab) -> None:
        super().__init__(tab)
        self._search = ""

    def draw(self) -> ft.Control:
        none = _("Everyone who plays a game will be listed here, with their record.")
        return frame(self.tab, _("Players"), self.listed(self.tab.session.roster.known(), none))

    async def choose(self, person: Person) -> None:
        self.tab.nav.open(Player(self.tab, person.id), self)

    def listed(self, people: list[Person], none: str) -> list[ft.Control]:
        tab, body = self.tab, []
        if not people:
            return [empty_state(ft.Icons.PEOPLE_OUTLINE, none)]
        if len(people) > _SHOWN:
            search = field(
                tab, self._search, partial(setattr, self, "_search"), label=_("Search by player")
            )
            body.append(ft.Container(search, padding=ft.Padding.only(top=6)))
        found = [person for person in people if name_key(self._search) in name_key(person.name)]
        rows = [
            list_row(
                p.name,
                tab.do(self.choose, p),
                _("Last played {date}", date=date_text(p.last_played)),
            )
            for p in found[:_SHOWN]
        ]
        return [*body, *([list_card(rows)] if rows else [])]


class Player(Screen):
    slug = "player"

    def __init__(self, tab: Tab, player_id: str) -> None:
        super().__init__(tab)
        self._id, self._read = player_id, 0.0
        self._career: Career | None = None

    async def load(self) -> None:
        session = self.tab.session
        results = await session.history.results(self._progress)
        person = session.roster.person(self._id)
        self._career = career(person.id if person else self._id, results)

    def _progress(self, share: float) -> None:
        if self._career is None and share >= self._read + 0.1:
            self._read = share
            self.tab.redraw()

    def draw(self) -> ft.Control:
        tab, person, icons = self.tab, self.tab.session.roster.person(self._id), ft.Icons
        if person is None:
            return frame(tab, _("Players"), [note(_("This player is no longer here."))])
        if self._career is None:
            return frame(tab, person.name, [progress(_("Reading the games"), self._read)])
        none = _("Wins, places and calls will appear here after a finished game.")
        body = (
            career_cards(tab, self._career)
            if self._career.games
            else [empty_state(icons.INSIGHTS, none)]
        )
        rows = [
            list_row(_("Past games"), tab.go(History, person.name), icon=icons.HISTORY),
            list_row(_("Rename"), tab.go(_Rename, person), icon=icons.EDIT_OUTLINED),
            list_row(_("Merge with another player"), tab.go(_Merge, person), icon=icons.MERGE),
        ]
        return frame(tab, person.name, [*body, list_card(rows)])


class _Rename(Screen):
    slug = "rename"

    def __init__(self, tab: Tab, person: Person) -> None:
        super().__init__(tab)
        self._id, self._name = person.id, person.name
        self._problem: str | None = None

    def draw(self) -> ft.Control:
        tab, save = self.tab, self.tab.do(self._save)
        name = field(
            tab,
            self._name,
            partial(setattr, self, "_name"),
            label=_("Name"),
            error=self._problem,
            on_submit=save,
        )
        body = [note(_("The new name shows in every game, past ones too.")), name]
        return frame(tab, _("Rename"), body, foot=[button(_("Save"), save, "filled")])

    async def _save(self) -> None:
        try:
            await self.tab.session.roster.rename(self._id, self._name)
        except Refused as error:
            self._problem = str(error)
        else:
            self.tab.nav.leave(self)


class _Merge(Players):
    slug = "merge"

    def __init__(self, tab: Tab, person: Person) -> None:
        super().__init__(tab)
        self._person = person

    def draw(self) -> ft.Control:
        others = [
            person for person in self.tab.session.roster.known() if person.id != self._person.id
        ]
        ask = _(
            "Who is the same person as {name}? All the games will go under the name that you pick.",
            name=self._person.name,
        )
        body = [note(ask), *self.listed(others, _("There is nobody else yet."))]
        return frame(self.tab, _("Merge with another player"), body)

    async def choose(self, person: Person) -> None:
        undo = await self.tab.session.roster.merge(self._person.id, person.id)
        self.tab.nav.leave(self)
        self.tab.say(_("{old} is now {name}.", old=self._person.name, name=person.name), undo)
