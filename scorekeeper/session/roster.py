"""The known players: one identity across games, under one name."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from scorekeeper.errors import Refused
from scorekeeper.game.library import Person
from scorekeeper.game.model import LAST_STAMP, Game, Player, new_id, now
from scorekeeper.game.names import name_key, name_problems, tidy
from scorekeeper.i18n import _
from scorekeeper.rules import MAX_SEATS
from scorekeeper.session.pacing import read_all
from scorekeeper.session.saving import Saver, Undo
from scorekeeper.storage import Store


def seated(games: Iterable[Game]) -> Iterator[Person]:
    """Each player of these games, as they are in the first game that has them."""
    seen = set()
    for game in games:
        for player in game.players:
            if player.id not in seen:
                seen.add(player.id)
                yield Person(player.id, player.name, game.started)


class Roster:
    def __init__(self, store: Store, saver: Saver) -> None:
        self._store, self._saver = store, saver
        self._seen: Mapping[str, Person] | None = None
        self._as_stored: set[Player] = set()  # Those who still have the id and name of a game.
        self._tables: dict[tuple[Player, ...], tuple[Player, ...]] = {}

    def known(self) -> list[Person]:
        """Most recent players first."""
        people = [p for p in self._store.people.all().values() if p.merged_into is None]
        return sorted(people, key=lambda person: (-person.last_played, person.id))

    def person(self, player_id: str) -> Person | None:
        people = self._store.people.all()
        found = people.get(player_id)
        for _hop in people:  # Bounded, so that a loop of merges cannot hang the app.
            if found is None or found.merged_into is None:
                return found
            found = people.get(found.merged_into)
        return None

    def resolve(self, game: Game) -> Game:
        """The game with its players as they are now called."""
        people = self._store.people.all()
        if people is not self._seen:
            self._seen, self._tables = people, {}
            self._as_stored = {Player(p.id, p.name) for p in people.values() if not p.merged_into}
        if self._as_stored.issuperset(game.players):
            return game
        if game.players not in self._tables:
            found = [self.person(player.id) or player for player in game.players]
            clash = name_problems([person.name for person in found])
            now_called = tuple(Player(person.id, person.name) for person in found)
            self._tables[game.players] = game.players if clash else now_called
        players = self._tables[game.players]
        return game if players == game.players else replace(game, players=players)

    def seat(self, names: Sequence[str]) -> tuple[Player, ...]:
        """Players for these names: those that are known, and new ones for the rest."""
        known = {name_key(person.name): person for person in self.known()}
        found = [known.get(name_key(name)) or Person(new_id(), tidy(name)) for name in names]
        return tuple(Player(person.id, person.name) for person in found)

    def enrol(self, players: Iterable[Player]) -> None:
        """Note who is playing. Runs inside a change."""
        latest = max(now(), *(p.last_played + MAX_SEATS for p in self.known()[:1]), 0)
        latest = min(latest, LAST_STAMP)
        # Stamps fall by seat, so that the next set-up offers the table in its own order.
        self._store.people.change(
            {p.id: Person(p.id, p.name, max(0, latest - seat)) for seat, p in enumerate(players)}
        )

    def recover(self) -> None:
        """Bring the players back from the games, if their own file was lost."""
        if self._store.people_lost:
            self.adopt(seated(self._store.games()))

    def adopt(self, people: Iterable[Person]) -> int:
        """Take in people from elsewhere, as the same person where the name is the same.

        Runs inside a change. Returns how many are new.
        """
        ours = self._store.people.all()
        ids = {name_key(person.name): person.id for person in self.known()}
        known, added = len(ids), {}
        for person in people:
            if person.id in ours or person.id in added:
                continue
            same = person.merged_into or ids.setdefault(name_key(person.name), person.id)
            added[person.id] = replace(person, merged_into=None if same == person.id else same)
        self._store.people.change(added)
        return len(ids) - known

    def _find(self, player_id: str) -> Person:
        if person := self.person(player_id):
            return person
        raise Refused(_("This player is no longer here."))

    async def rename(self, player_id: str, name: str) -> None:
        def change() -> None:
            person, tidied = self._find(player_id), tidy(name)
            for problem in name_problems([tidied]).values():
                raise Refused(problem)
            if any(name_key(p.name) == name_key(name) and p != person for p in self.known()):
                raise Refused(
                    _("There is a {name} already. Merge them if they are one person.", name=tidied)
                )
            self._store.people.change({person.id: replace(person, name=tidied)})

        await self._saver.run(change)

    async def merge(self, player_id: str, into_id: str) -> Undo:
        """Count one player's games as another's."""

        def change() -> Person:
            person, into = self._find(player_id), self._find(into_id)
            if person == into:  # A second tap.
                return person
            if self._have_met(person.id, into.id):
                raise Refused(
                    _(
                        "{one} and {other} have played each other, so they are two people.",
                        one=person.name,
                        other=into.name,
                    )
                )
            self._store.people.change({person.id: replace(person, merged_into=into.id)})
            return person

        await read_all(self._store)
        before = await self._saver.run(change)
        return lambda: self._saver.run(lambda: self._store.people.change({before.id: before}))

    def _have_met(self, one: str, other: str) -> bool:
        ids: dict[str, set[str]] = {one: set(), other: set()}
        for stored in self._store.people.all():
            if (person := self.person(stored)) and person.id in ids:
                ids[person.id].add(stored)
        tables = ([player.id for player in game.players] for game in self._store.games())
        return any(not (ids[one].isdisjoint(t) or ids[other].isdisjoint(t)) for t in tables)
