"""The known players, each one's record, and renaming or merging them."""

from collections.abc import Callable
from functools import partial
from itertools import groupby
from operator import itemgetter

import flet as ft

from scorekeeper.club.colours import Badge, badges
from scorekeeper.club.groups import Club, Group
from scorekeeper.club.library import Person
from scorekeeper.club.people import Player
from scorekeeper.club.standings import TableRow, standings
from scorekeeper.club.statistics import Career, Result, careers, last_played
from scorekeeper.errors import Refused
from scorekeeper.i18n import _, join
from scorekeeper.present.words import games_text, wins_text
from scorekeeper.rules.presets import CARD_GAMES, CardGame
from scorekeeper.text.dates import date_text
from scorekeeper.text.names import name_key
from scorekeeper.ui.club.career import career_cards
from scorekeeper.ui.club.history import History, group_in_bar
from scorekeeper.ui.club.rename import Rename
from scorekeeper.ui.kit.badge import badge
from scorekeeper.ui.kit.controls import (
    button,
    card,
    empty_state,
    heading,
    line,
    list_card,
    list_row,
    note,
    progress,
    stack,
    tappable,
    text,
)
from scorekeeper.ui.kit.forms import Typed, at_top, labelled, problem_text
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.kit.pager import PAGE
from scorekeeper.ui.kit.scroll_place import ScrollPlace
from scorekeeper.ui.kit.section import section
from scorekeeper.ui.rules.game_choice import game_choice
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.screen import Context, Screen

_BESIDE_NAME = 72  # The margins and the badge.


def _last_played(when: int | None) -> str:
    return _("No games yet") if when is None else _("Last played {date}", date=date_text(when))


def _as_player(person: Person) -> Player:
    return Player(person.id, person.name)


class Players(Screen):
    """The current group's players, under the day on which they last played."""

    slug = "players"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._search, self._shown = Typed(self), PAGE
        self._place = ScrollPlace(self)
        self._club: Club | None = None
        self._dates: dict[str, int] = {}
        self._records: dict[str, TableRow] = {}

    async def load(self) -> None:
        self._club = club = await self.session.groups.read()
        results = [result for group in self.groups(club) for result in group.results()]
        oldest_first = sorted(last_played(results).items(), key=itemgetter(1))
        self._dates = {club.people.player(key).id: when for key, when in oldest_first}
        self._records = {row.player.id: row for row in standings(club.people, results).rows}

    def groups(self, club: Club) -> list[Group]:
        """Those whose games the list covers."""
        return [club.current] if club.current else []

    def draw(self) -> ft.Control:
        none = _("Everyone who plays a game will be listed here, with their record.")
        body = self.listed(self._members(), none)
        switch = group_in_bar(self, self._club)
        return frame(self, _("Players"), body, actions=switch, place=self._place)

    def _members(self) -> list[Person]:
        """With those who are in no group, as they would otherwise be in no list."""
        people, club = self.session.roster.known(), self._club
        if club is None:
            return people
        ours = {player.id for group in self.groups(club) for player in group.members}
        elsewhere = {player.id for group in club.groups for player in group.members} - ours
        return [person for person in people if person.id not in elsewhere]

    def choose(self, person: Person) -> None:
        self.open(PlayerPage, person.id)

    def listed(self, people: list[Person], none: str) -> list[ft.Control]:
        if not people:
            return [empty_state(ft.Icons.PEOPLE_OUTLINE, none)]
        if self._club is None:
            return [progress(_("Reading the games"))]
        has_search = len(people) > PAGE or self._search.value
        search = [at_top(self._search.draw(_("Search by player")))] if has_search else []
        found = [one for one in people if name_key(self._search.value) in name_key(one.name)]
        if not found:
            return [*search, note(_("No player has that name."))]
        found.sort(key=lambda one: (one.listing == "hidden", -self._dates.get(one.id, -1)))
        shown = found[: self._shown]
        discs = dict(zip((one.id for one in shown), badges(map(_as_player, shown)), strict=True))
        days = [
            section(title, "", [self._row(person, discs[person.id]) for person in under])
            for title, under in groupby(shown, self._heading)
        ]
        more = button(_("Show more"), self.do(setattr, self, "_shown", self._shown + PAGE))
        return [*search, *days, *([more] if len(found) > len(shown) else [])]

    def _heading(self, person: Person) -> str:
        is_hidden = person.listing == "hidden"
        return _("Hidden") if is_hidden else _last_played(self._dates.get(person.id))

    def _row(self, person: Person, disc: Badge) -> ft.Control:
        """The games played give way to a long name."""
        viewport, record = self.viewport, self._records.get(person.id)
        size, room = viewport.capped(14, 1.2), viewport.column - _BESIDE_NAME
        figures: list[ft.Control] = []
        if record:
            games, wins = games_text(record.games), wins_text(record.wins)
            width = max(viewport.width_of(words, size) for words in (wins, wins_text(10)))
            room -= width + 10
            if viewport.width_of(person.name, 16) + viewport.width_of(games, size) + 10 < room:
                figures.append(text(games, size, theme.MUTED))
            figures.append(text(wins, size, width=width, text_align=ft.TextAlign.END, no_wrap=True))
        name = line(
            person.name, viewport.shrunk(16, person.name, room, 12), strong=True, expand=True
        )
        parts = [badge(viewport, disc, 30), name, *figures]
        row = ft.Row(parts, spacing=10, expand=True)
        # Unmerged, a button that holds a badge is two buttons to a screen reader.
        return ft.MergeSemantics(content=tappable(row, self.do(self.choose, person), "row", 12))


class PlayerPage(Screen):
    slug = "player"

    def __init__(self, context: Context, player_id: str) -> None:
        super().__init__(context)
        self._id, self._read = player_id, 0.0
        self._careers: dict[CardGame, Career] | None = None
        self._game: CardGame | None = None
        self._dates: dict[str, int] = {}

    async def load(self) -> None:
        session = self.session
        results = await session.history.results([self._id], self._progress)
        self._dates = last_played(results)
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
        if not self._dates:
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
            played = _last_played(self._dates.get(other.id))
            return ft.Row([labelled(other.name, played, expand=True), part])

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

    def groups(self, club: Club) -> list[Group]:
        return club.groups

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


def _merge_card(screen: Screen, person: Person, results: list[Result]) -> ft.Control:
    name, latest = text(person.name, 18, strong=True), results[-1].game if results else None
    about = [f"{games_text(len(results))} · {_last_played(latest.when if latest else None)}"]
    if latest:
        about.append(join(screen.session.scoresheet(latest).names))
    return card(ft.MergeSemantics(content=stack(name, *map(note, about), spacing=2)))


class _MergeCheck(Screen):
    """Shows whom a merge joins, before it is made."""

    slug = "check"

    def __init__(
        self, context: Context, person: Person, into: Person, done: Callable[[], None]
    ) -> None:
        super().__init__(context)
        self._pair, self._done = (person, into), done
        self._results: list[list[Result]] | None = None
        self._problem: str | None = None

    async def load(self) -> None:
        self._results = [await self.session.history.results([one.id]) for one in self._pair]
        try:
            self.session.roster.check_strangers(*self._pair)
        except Refused as error:
            self._problem = str(error)

    def draw(self) -> ft.Control:
        title, (person, into) = _("Are they one person?"), self._pair
        if self._results is None:
            return frame(self, title, [progress(_("Reading the games"))])
        both = list(map(partial(_merge_card, self), self._pair, self._results))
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
