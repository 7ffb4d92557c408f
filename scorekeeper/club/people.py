"""Who is who, and the one home of a name. A game holds only ids, and asks here who they are."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

from scorekeeper.club.library import GroupRecord, Listing, Person, edited
from scorekeeper.errors import Refused
from scorekeeper.game.edits import CellKey
from scorekeeper.game.legality import Illegal
from scorekeeper.game.model import Game
from scorekeeper.text.names import distinct, name_key

# The cells of a person. A group has the first two.
NAME: CellKey = (0, "n")
MERGE: CellKey = (0, "m")
LISTING: CellKey = (0, "h")
NO_NAME = "?"


class Player(NamedTuple):
    """A person as she is now called, under the id that all her merged records lead to."""

    id: str
    name: str


def merged(person: Person, into: str | None, author: str, matched_as: str = "") -> Person:
    return edited(person, author, MERGE, merged_into=into, matched_as=matched_as)


def listed_as(person: Person, listing: Listing, author: str) -> Person:
    return person if listing == person.listing else edited(person, author, LISTING, listing=listing)


def merge_heads(stored: Mapping[str, Person | GroupRecord]) -> dict[str, str]:
    """For each id, the id at the end of its merges."""
    heads: dict[str, str] = {}
    for start in stored:
        path: dict[str, int] = {}
        at = start
        while at not in heads and at not in path:
            path[at] = len(path)
            into = stored[at].merged_into
            at = into if into and into in stored else at
        # Two phones may each have merged the same two the other way round.
        heads |= dict.fromkeys(path, heads.get(at) or min(list(path)[path[at] :]))
    return heads


def _name_of(head: Person, others: list[Person]) -> str:
    """Two who were matched by name share it, so a new name for either one counts."""
    key = name_key(head.name)
    matched = (other for other in others if name_key(other.matched_as) == key)
    return next((other.name for other in matched if name_key(other.name) != key), head.name)


class People:
    """The stored people, with each merge followed and each name made distinct."""

    def __init__(
        self, stored: Mapping[str, Person], recall: Callable[[], Mapping[str, str]] = dict
    ) -> None:
        """`recall` gives names by id, and is asked only about somebody who is not stored."""
        self.stored, self._heads, self._recall = stored, merge_heads(stored), cache(recall)
        self._merged: dict[str, list[Person]] = defaultdict(list)
        for player_id, head in sorted(self._heads.items()):
            if player_id != head:
                self._merged[head].append(stored[player_id])
        # Of namesakes the first keeps the name plain, ahead of one who was removed or received.
        heads = sorted(
            set(self._heads.values()),
            key=lambda key: (stored[key].listing == "removed", bool(stored[key].matched_as), key),
        )
        # By id, each person's name before a number tells namesakes apart.
        self.names = {head: _name_of(stored[head], self.merged_into(head)) for head in heads}
        names = distinct(list(self.names.values()))
        self._people = {
            head: Person(
                head,
                name,
                max(one.last_played for one in self.records_of(head)),
                listing=stored[head].listing,
            )
            for head, name in zip(heads, names, strict=True)
        }
        self._players = {
            key: Player(head, self._people[head].name) for key, head in self._heads.items()
        }

    @classmethod
    def of(cls, people: Iterable[Person]) -> "People":
        return cls({person.id: person for person in people})

    def player(self, player_id: str) -> Player:
        """Who an id in a game or a payment now is."""
        found = self._players.get(player_id)
        return found or Player(player_id, self._recall().get(player_id, NO_NAME))

    @contextmanager
    def naming(self) -> Iterator[None]:
        """Put the player's name into a refusal that is about one."""
        try:
            yield
        except Illegal as error:
            raise Refused(error.problem.naming(self.player(error.player).name)) from None

    def known(self) -> list[Person]:
        """Each person once, the most recent players first."""
        listed = (person for person in self._people.values() if person.listing != "removed")
        return sorted(listed, key=lambda person: (-person.last_played, person.id))

    def named(self) -> dict[str, Person]:
        """By the key of each name, those who were removed included."""
        return {name_key(person.name): person for person in self._people.values()}

    def completions(self, typed: str, taken: Iterable[str], most: int) -> list[str]:
        """The names in which a word starts with what was typed. A hidden one is not offered."""
        wanted, seated = name_key(typed), {name_key(name) for name in taken}
        names = (person.name for person in self.known() if person.listing == "shown")
        free = [name for name in names if name_key(name) not in seated]
        return [name for name in free if f" {wanted}" in f" {name_key(name)}"][:most]

    def person(self, player_id: str) -> Person | None:
        return self._people.get(self._heads.get(player_id, ""))

    def merged_into(self, head: str) -> list[Person]:
        return self._merged.get(head, [])

    def records_of(self, player_id: str) -> list[Person]:
        """Every stored player that counts as this person, the one whose id stays first."""
        head = self._heads.get(player_id)
        return [self.stored[head], *self.merged_into(head)] if head else []

    def records_for(self, ids: Iterable[str]) -> tuple[Person, ...]:
        """All that another phone needs to know who these ids are."""
        found = {
            record.id: record
            for key in set(ids)
            for record in self.records_of(key) or [Person(*self.player(key))]
        }
        return tuple(found[key] for key in sorted(found))

    def id_in(self, game: Game, player_id: str) -> str:
        """The id under which a person has played in a game, if she has."""
        wanted = self.player(player_id).id
        if player_id in game.everyone:
            return player_id
        return next((key for key in game.everyone if self.player(key).id == wanted), player_id)
