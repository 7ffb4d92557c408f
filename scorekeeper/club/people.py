"""Who is who: the stored players, with each merge followed and each name made distinct."""

from collections import defaultdict
from collections.abc import Mapping

from msgspec.structs import replace

from scorekeeper.club.library import Listing, Person
from scorekeeper.game.edits import Cell, noted
from scorekeeper.game.model import Game, Player
from scorekeeper.text.names import distinct, name_key

NAME: Cell = (0, "n")
MERGE: Cell = (0, "m")
LISTING: Cell = (0, "h")


def renamed(person: Person, name: str, author: str) -> Person:
    return replace(person, name=name, edits=noted(person.edits, author, [NAME]))


def merged(person: Person, into: str | None, author: str, matched_as: str = "") -> Person:
    edits = noted(person.edits, author, [MERGE])
    return replace(person, merged_into=into, matched_as=matched_as, edits=edits)


def listed_as(person: Person, listing: Listing, author: str) -> Person:
    if listing == person.listing:
        return person
    return replace(person, listing=listing, edits=noted(person.edits, author, [LISTING]))


def _heads(stored: Mapping[str, Person]) -> dict[str, str]:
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
    def __init__(self, stored: Mapping[str, Person]) -> None:
        self.stored, self._heads = stored, _heads(stored)
        self._merged: dict[str, list[Person]] = defaultdict(list)
        for player_id, head in sorted(self._heads.items()):
            if player_id != head:
                self._merged[head].append(stored[player_id])
        heads = sorted(set(self._heads.values()))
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
        self._unchanged = {Player(person.id, person.name) for person in self._people.values()}
        self._tables: dict[tuple[Player, ...], dict[Player, Player]] = {}

    def known(self) -> list[Person]:
        """Each person once, the most recent players first."""
        listed = (person for person in self._people.values() if person.listing != "removed")
        return sorted(listed, key=lambda person: (-person.last_played, person.id))

    def named(self) -> dict[str, Person]:
        """By the key of each name, those who were removed included."""
        return {name_key(person.name): person for person in self._people.values()}

    def person(self, player_id: str) -> Person | None:
        return self._people.get(self._heads.get(player_id, ""))

    def merged_into(self, head: str) -> list[Person]:
        return self._merged.get(head, [])

    def records_of(self, player_id: str) -> list[Person]:
        """Every stored player that counts as this person, the one whose id stays first."""
        head = self._heads.get(player_id)
        return [self.stored[head], *self.merged_into(head)] if head else []

    def resolve(self, game: Game) -> Game:
        """The game with its players as they are now called."""
        everyone = game.everyone if game.takeovers else game.players
        if self._unchanged.issuperset(everyone):
            return game
        if everyone not in self._tables:
            found = {player: self.player(player) for player in everyone}
            clash = len({name_key(player.name) for player in found.values()}) < len(found)
            self._tables[everyone] = {player: player for player in found} if clash else found
        return game.with_players(self._tables[everyone].__getitem__)

    def player(self, stored: Player) -> Player:
        person = self.person(stored.id)
        return Player(person.id, person.name) if person else stored
