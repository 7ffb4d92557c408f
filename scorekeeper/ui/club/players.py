"""The known players, each one's record, and renaming or merging them."""

from collections.abc import Callable
from functools import partial

import flet as ft

from scorekeeper.club.colours import badges
from scorekeeper.club.library import Person
from scorekeeper.club.people import Player
from scorekeeper.club.statistics import Career, careers
from scorekeeper.errors import Refused
from scorekeeper.i18n import _, join
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.present.words import games_text
from scorekeeper.rules.presets import CARD_GAMES, CardGame
from scorekeeper.text.dates import date_text
from scorekeeper.text.names import name_key
from scorekeeper.ui.club.career import career_cards
from scorekeeper.ui.club.history import History
from scorekeeper.ui.club.rename import Rename
from scorekeeper.ui.kit.badge import badge
from scorekeeper.ui.kit.controls import (
    button,
    card,
    empty_state,
    heading,
    list_card,
    list_row,
    note,
    progress,
    stack,
    tappable_row,
    text,
)
from scorekeeper.ui.kit.forms import Typed, at_top, labelled, problem_text
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.kit.pager import PAGE, Pager
from scorekeeper.ui.kit.scroll_place import ScrollPlace
from scorekeeper.ui.rules.game_choice import game_choice
from scorekeeper.ui.shell.screen import Context, Screen


def _last_played(person: Person) -> str:
    played = _("Last played {date}", date=date_text(person.last_played))
    return f"{_('Hidden')} · {played}" if person.listing == "hidden" else played


def _as_player(person: Person) -> Player:
    return Player(person.id, person.name)


class Players(Screen):
    slug = "players"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._search, self._pager = Typed(self), Pager(self)
        self._place = ScrollPlace(self)

    def draw(self) -> ft.Control:
        none = _("Everyone who plays a game will be listed here, with their record.")
        people = sorted(self.session.roster.known(), key=lambda person: person.listing == "hidden")
        return frame(self, _("Players"), self.listed(people, none), place=self._place)

    def choose(self, person: Person) -> None:
        self.open(PlayerPage, person.id)

    def _row(self, person: Person) -> ft.Control:
        disc = badge(self.viewport, badges([_as_player(person)])[0], 36)
        words = stack(text(person.name, 16), note(_last_played(person)), spacing=1, expand=True)
        # Unmerged, a button that holds a badge is two buttons to a screen reader.
        return ft.MergeSemantics(content=tappable_row([disc, words], self.do(self.choose, person)))

    def listed(self, people: list[Person], none: str) -> list[ft.Control]:
        if not people:
            return [empty_state(ft.Icons.PEOPLE_OUTLINE, none)]
        search = [at_top(self._search.draw(_("Search by player")))] if len(people) > PAGE else []
        found = [one for one in people if name_key(self._search.value) in name_key(one.name)]
        rows = (
            self._pager.draw(found, self._row) if found else [note(_("No player has that name."))]
        )
        return [*search, *rows]


class PlayerPage(Screen):
    slug = "player"

    def __init__(self, context: Context, player_id: str) -> None:
        super().__init__(context)
        self._id, self._read = player_id, 0.0
        self._careers: dict[CardGame, Career] | None = None
        self._game: CardGame | None = None
        self._has_games = True

    async def load(self) -> None:
        session = self.session
        results = await session.history.results([self._id], self._progress)
        self._has_games = bool(results)
        self._careers = careers(session.roster.people, self._id, results)

    def _progress(self, share: float) -> None:
        if self._careers is None and share >= self._read + 0.1:
            self._read = share
            self.actions.redraw()

    def draw(self) -> ft.Control:
        person, icons = self.session.roster.person(self._id), ft.Icons
        if person is None:
            return frame(self, _("Players"), [note(_("This player is no longer here."))])
        if self._careers is None:
            return frame(self, person.name, [progress(_("Reading the games"), self._read)])
        body = self._record(person, self._careers)
        rows = [
            list_row(_("Past games"), self.go(History, person.id), icon=icons.HISTORY),
            list_row(_("Rename"), self.go(Rename, person), icon=icons.EDIT_OUTLINED),
            list_row(_("Merge with another player"), self.go(_Merge, person), icon=icons.MERGE),
            self._listing(person),
        ]
        return frame(self, person.name, [*body, list_card(rows), *self._merged(person)])

    def _record(self, person: Person, records: dict[CardGame, Career]) -> list[ft.Control]:
        if not records:
            none = _("Wins, places and calls will appear here after a finished game.")
            return [empty_state(ft.Icons.INSIGHTS, none)]
        game = self._game if self._game and self._game in records else next(iter(records))
        cards = career_cards(self, _as_player(person), game, records[game])
        if len(records) == 1:
            return cards
        played = [one for one in CARD_GAMES if one in records]
        return [game_choice(self, game, partial(setattr, self, "_game"), played), *cards]

    def _listing(self, person: Person) -> ft.Control:
        roster, icons = self.session.roster, ft.Icons
        if not self._has_games:
            remove = self.do(self._remove, person)
            return list_row(_("Remove this player"), remove, icon=icons.DELETE_OUTLINE)
        if person.listing == "hidden":
            show = self.do(roster.list_as, person.id, "shown")
            return list_row(_("Show this player again"), show, icon=icons.VISIBILITY_OUTLINED)
        hide = self.do(roster.list_as, person.id, "hidden")
        detail = _("Not offered for new games. The record stays.")
        return list_row(_("Hide this player"), hide, detail, icons.VISIBILITY_OFF_OUTLINED)

    async def _remove(self, person: Person) -> None:
        roster = self.session.roster
        await roster.list_as(person.id, "removed")
        self.leave()
        undo = partial(roster.list_as, person.id, person.listing)
        self.notices.say(_("{name} was removed.", name=person.name), undo)

    def _merged(self, person: Person) -> list[ft.Control]:
        def row(other: Person) -> ft.Control:
            name = _("Take apart: {name}", name=other.name)
            part = button(_("Take apart"), self.do(self._take_apart, other), name=name, across=12)
            return ft.Row([labelled(other.name, _last_played(other), expand=True), part])

        rows = list(map(row, self.session.roster.people.merged_into(person.id)[:PAGE]))
        return [heading(_("Merged into {name}", name=person.name)), card(*rows)] if rows else []

    async def _take_apart(self, other: Person) -> None:
        roster = self.session.roster
        kept = roster.person(other.id) or other
        await roster.take_apart(other.id)
        self._id = kept.id
        one, two = (roster.person(person.id) or person for person in (kept, other))
        self.notices.say(_("{one} and {other} are two people again.", one=one.name, other=two.name))


class _Merge(Players):
    slug = "merge"

    def __init__(self, context: Context, person: Person) -> None:
        super().__init__(context)
        self._person = person

    def draw(self) -> ft.Control:
        others = [person for person in self.session.roster.known() if person.id != self._person.id]
        ask = _(
            "Who is the same person as {name}? All the games will go under the name that you pick.",
            name=self._person.name,
        )
        body = [note(ask), *self.listed(others, _("There is nobody else yet."))]
        return frame(self, _("Merge with another player"), body, place=self._place)

    def choose(self, person: Person) -> None:
        self.open(_MergeCheck, self._person, person, self.leave)


def _merge_card(person: Person, games: int, latest: list[Scoresheet]) -> ft.Control:
    name = text(person.name, 18, strong=True)
    about = [f"{games_text(games)} · {_last_played(person)}", *(join(one.names) for one in latest)]
    return card(ft.MergeSemantics(content=stack(name, *map(note, about), spacing=2)))


class _MergeCheck(Screen):
    """Shows whom a merge joins, before it is made."""

    slug = "check"

    def __init__(
        self, context: Context, person: Person, into: Person, done: Callable[[], None]
    ) -> None:
        super().__init__(context)
        self._pair, self._done = (person, into), done
        self._games: list[int] | None = None
        self._latest: list[list[Scoresheet]] = []
        self._problem: str | None = None

    async def load(self) -> None:
        history = self.session.history
        self._latest = [await history.games_of([person.id], 0, 1) for person in self._pair]
        self._games = [await history.count_games(person.id) for person in self._pair]
        try:
            self.session.roster.check_strangers(*self._pair)
        except Refused as error:
            self._problem = str(error)

    def draw(self) -> ft.Control:
        title, (person, into) = _("Are they one person?"), self._pair
        if self._games is None:
            return frame(self, title, [progress(_("Reading the games"))])
        both = list(map(_merge_card, self._pair, self._games, self._latest))
        if self._problem:
            return frame(self, title, [*both, problem_text(self._problem)])
        told = _(
            "The games of {old} will count as those of {name}. "
            "You can take the two apart again on that player's page.",
            old=person.name,
            name=into.name,
        )
        merge = button(_("Merge"), self.do(self._merge), "filled")
        return frame(self, title, [*both, text(told)], foot=[merge])

    async def _merge(self) -> None:
        (person, into), roster = self._pair, self.session.roster
        await roster.merge(person.id, into.id)
        self._done()
        told = _("{old} is now {name}.", old=person.name, name=into.name)
        self.notices.say(told, partial(roster.take_apart, person.id))
