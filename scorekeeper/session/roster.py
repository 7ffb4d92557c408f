"""The known players: one identity across games, under one name."""

from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from scorekeeper.club.colours import newcomer_id
from scorekeeper.club.library import Listing, Person, edited
from scorekeeper.club.people import NAME, People, Player, listed_as, merged
from scorekeeper.errors import Refused
from scorekeeper.game.edits import joined
from scorekeeper.game.legality import check_names
from scorekeeper.game.model import LAST_STAMP, Game, now
from scorekeeper.i18n import _
from scorekeeper.rules import MAX_SEATS
from scorekeeper.session.pacing import read_all
from scorekeeper.session.saving import Saver, saved
from scorekeeper.storage import Store
from scorekeeper.storage.store import played_by
from scorekeeper.sync import exchange
from scorekeeper.text.names import name_key, tidy


class Roster:
    def __init__(self, store: Store, saver: Saver) -> None:
        self._store, self._saver = store, saver
        self._people = People({})

    @property
    def people(self) -> People:
        if self._people.stored is not self._store.people:
            self._people = People(self._store.people, self._store.last_names)
        return self._people

    def known(self) -> list[Person]:
        """Most recent players first."""
        return self.people.known()

    def person(self, player_id: str) -> Person | None:
        return self.people.person(player_id)

    def matching(self, text: str) -> list[Person]:
        wanted = name_key(text)
        return [person for person in self.known() if wanted in name_key(person.name)]

    def ids_of(self, people: Iterable[str]) -> set[str]:
        """Every id that these people have played under."""
        return {record.id for person in people for record in self.people.records_of(person)}

    def seat(self, names: Sequence[str]) -> tuple[Player, ...]:
        """Players for these names: those that are known, and new ones for the rest."""
        known = self.people.named()
        ids = [person.id for name in names if (person := known.get(name_key(name)))]
        seated = []
        for name in names:
            if (person := known.get(name_key(name))) is None:
                person = Person(newcomer_id(ids, self._store.people), tidy(name))
                ids.append(person.id)
            seated.append(Player(person.id, person.name))
        return tuple(seated)

    def enrol(self, players: Iterable[Player]) -> None:
        """Note who is playing. Runs inside a change."""
        latest = max(now(), *(p.last_played + MAX_SEATS for p in self.known()[:1]), 0)
        latest, stored = min(latest, LAST_STAMP), self._store.people
        # Stamps fall by seat, so that the next set-up offers the table in its own order.
        people = (stored.get(player.id) or Person(player.id, player.name) for player in players)
        self._store.save_people(
            replace(
                listed_as(person, "shown", self._saver.author), last_played=max(0, latest - seat)
            )
            for seat, person in enumerate(people)
        )

    def recover(self) -> None:
        """Bring the players back from the games, if their own file was lost."""
        if not self._store.people:
            self.adopt((), ())

    def adopt(
        self, listed: Sequence[Person], games: Sequence[Game], apart: Collection[str] = ()
    ) -> None:
        """Take in the people of a file, and of its games, newest first. Runs inside a change."""
        self._store.save_people(self.with_people(listed, games, apart).values())

    def with_people(
        self, listed: Sequence[Person], games: Sequence[Game], apart: Collection[str] = ()
    ) -> dict[str, Person]:
        """The stored people as `adopt` would leave them. Those `apart` are matched with nobody."""
        ours, author = self._store.people, self._saver.author
        if not ours:  # The list may have been lost, which nothing shows once somebody is on it.
            games = [*games, *self._store.games()]
        found = dict(ours)
        for person in listed:
            found[person.id] = exchange.combine_person(ours.get(person.id, person), person)
        for game in games:
            for key in set(game.everyone) - found.keys():
                found[key] = Person(key, self.people.player(key).name, game.when)
        found = exchange.match_namesakes(
            found, ours, {person.id for person in listed}, author, apart
        )
        if linked := [person.id for person in found.values() if person.merged_into]:
            played = [*games, *self._store.games(played_by(linked))]
            tables = {tuple(sorted(game.everyone)) for game in played}
            found = exchange.part_opponents(found, sorted(tables), author)
        if any(person.listing == "removed" for person in found.values()):
            found = self._with_players_back(found, games)
        return found

    def _with_players_back(
        self, stored: dict[str, Person], games: Sequence[Game]
    ) -> dict[str, Person]:
        """Only a player with no games stays removed."""
        people, author = People(stored), self._saver.author
        removed = {
            key for key in stored if (one := people.person(key)) and one.listing == "removed"
        }
        played = [*games, *self._store.games(played_by(removed))]
        seated = {key for game in played for key in game.everyone}
        heads = (people.records_of(key)[0] for key in removed & seated)
        return stored | {head.id: listed_as(head, "shown", author) for head in heads}

    def _find(self, player_id: str) -> Person:
        if person := self.person(player_id):
            return person
        raise Refused(_("This player is no longer here."))

    @saved
    def rename(self, player_id: str, name: str) -> None:
        person, tidied = self._find(player_id), tidy(name)
        check_names([tidied])
        for other in self.known():
            if name_key(other.name) == name_key(name) and other != person:
                raise Refused(
                    _(
                        "{name} is here already. Merge the two if they are one person.",
                        name=other.name,
                    )
                )
        head, *others = self.people.records_of(person.id)
        if tidied != person.name:
            namesakes = [head, *(other for other in others if other.matched_as)]
            self._store.save_people(
                edited(p, self._saver.author, NAME, name=tidied) for p in namesakes
            )

    async def list_as(self, player_id: str, listing: Listing) -> None:
        """Hide a player from set-up, show them again, or remove one who has no games."""

        def change() -> None:
            person = self._find(player_id)
            ids = self.ids_of([person.id])
            paid = (p for p in self._store.payments.values() if ids & {p.payer, p.payee})
            in_use = any(self._store.games(played_by(ids))) or any(not p.unticked for p in paid)
            if listing == "removed" and in_use:
                raise Refused(
                    _("{name} has games or payments, and can only be hidden.", name=person.name)
                )
            stored = self._store.people[person.id]
            self._store.save_people([listed_as(stored, listing, self._saver.author)])

        await read_all(self._store)
        await self._saver.run(change)

    @saved
    def settle_name(self, theirs: Sequence[Person], name: str) -> None:
        """The table's choice between our name for these stored players and another phone's."""
        pairs = ((self._store.people[one.id], one) for one in theirs)
        seen = (replace(ours, edits=joined(ours.edits, one.edits)) for ours, one in pairs)
        self._store.save_people(edited(one, self._saver.author, NAME, name=name) for one in seen)

    async def merge(self, player_id: str, into_id: str) -> None:
        """Count one player's games as another's, until `take_apart`."""

        def change() -> None:
            person, into = self._find(player_id), self._find(into_id)
            if person != into:
                self.check_strangers(person, into)
                stored = self._store.people[person.id]
                self._store.save_people([merged(stored, into.id, self._saver.author)])

        await read_all(self._store)
        await self._saver.run(change)

    def check_strangers(self, one: Person, other: Person) -> None:
        both = played_by(self.ids_of([one.id])) & played_by(self.ids_of([other.id]))
        if any(self._store.games(both)):
            raise Refused(
                _(
                    "{one} and {other} have played each other, so they are two people.",
                    one=one.name,
                    other=other.name,
                )
            )

    @saved
    def take_apart(self, player_id: str) -> None:
        """Make a player who was merged into another a person of their own again."""
        head, *others = self.people.records_of(self._find(player_id).id)
        # The head has a merge of its own only where two phones' merges form a circle.
        parted = [p for p in (head, *others) if p.merged_into and p.id in (head.id, player_id)]
        self._store.save_people(merged(p, None, self._saver.author) for p in parted)
