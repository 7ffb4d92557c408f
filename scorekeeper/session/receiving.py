"""The groups in what another phone has sent: whom they match here, and whether accounts agree."""

from collections.abc import Collection, Iterator
from functools import reduce
from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.club.evening import Evening, is_beside
from scorekeeper.club.groups import Club, Group
from scorekeeper.club.library import Backup, GroupRecord
from scorekeeper.club.people import People, Player
from scorekeeper.club.statistics import Result
from scorekeeper.game import undo
from scorekeeper.game.rearranging import move_to_evening
from scorekeeper.game.undo import Record
from scorekeeper.session.groups import Groups
from scorekeeper.session.roster import Roster
from scorekeeper.session.saving import Saver
from scorekeeper.storage.store import Store
from scorekeeper.sync.accounts import combine_group, combine_placing, compare, highest


class Matches(NamedTuple):
    """What taking in a file would do unless told otherwise. Each pair is theirs, then ours."""

    players: list[tuple[Player, Player]]
    groups: list[tuple[Group, Group]]
    tonight: tuple[Evening, Evening] | None  # Another table's evening, and ours of the same night.
    joins: bool  # Whether those two become one, which they do if they are of one group.


class Choices(NamedTuple):
    """The table's answers to `Matches`."""

    apart: frozenset[str] = frozenset()  # The ids of their players and groups that are not ours.
    evenings: tuple[str, str] | None = None  # An evening of theirs, and ours that it joins.


class Agreement(NamedTuple):
    incomplete: tuple[str, ...] = ()  # The ids of the groups whose accounts lack something.
    ahead: tuple[str, ...] = ()  # And of those that have changes which the sender lacks.


class Receiver:
    def __init__(self, store: Store, saver: Saver, roster: Roster, groups: Groups) -> None:
        self._store, self._saver, self._roster, self._groups = store, saver, roster, groups

    async def matches(self, backup: Backup, apart: Collection[str] = ()) -> Matches:
        """Changes nothing. The groups are matched as they would be with those players `apart`."""
        club, theirs = await self._groups.read(), People.of(backup.people)
        merged, players = People(self._roster.with_people(backup.people, backup.games)), []
        for head in sorted(theirs.names, key=theirs.names.__getitem__):
            known = [one.id for one in merged.records_of(head) if one.id in self._store.people]
            if known and not any(one.id in self._store.people for one in theirs.records_of(head)):
                players.append((theirs.player(head), club.people.player(known[0])))
        people = People(self._roster.with_people(backup.people, backup.games, apart))
        sent = _club_in(backup, people)
        groups, tonight = _alike(club, sent, backup), _same_night(club, sent, backup)
        if tonight is None:
            return Matches(players, groups, None, joins=False)
        their_evening, our_evening = (evening.id for evening in tonight)
        placed = {one.group for one in backup.placings if one.id == their_evening}
        alike = (here for there, here in groups if there.id in placed.difference(apart))
        its_groups = [club.group_of(their_evening), *map(club.group, placed), *alike]
        return Matches(players, groups, tonight, club.group_of(our_evening) in its_groups)

    def take_groups(self, backup: Backup, choices: Choices, before: Club) -> None:
        """`before` is the club as it was. Runs inside a change, once the people are taken in."""
        store = self._store
        placings = [combine_placing(store.placings.get(p.id, p), p) for p in backup.placings]
        # Another group is known to lack something only when an evening has just come to it.
        grown = {one.group for one in placings if one != store.placings.get(one.id)}
        others = (one if one.id in grown else replace(one, heard={}) for one in backup.other_groups)
        records = {
            one.id: combine_group(store.groups.get(one.id) or replace(one, whole={}), one)
            for one in (*backup.groups, *others, *self._offshoots(backup))
        }
        known = {record.id for record in backup.groups} <= before.records.keys()
        pairs = [] if known else _alike(before, _club_in(backup, self._roster.people), backup)
        for theirs, ours in pairs:
            if theirs.id not in choices.apart:
                # Always into the lower id, so that two phones make the same merge.
                low, high = sorted((theirs.id, ours.id))
                records[high] = self._groups.merged(records.get(high) or store.groups[high], low)
        store.save_groups(records.values(), placings)

    def _offshoots(self, backup: Backup) -> Iterator[GroupRecord]:
        """Our groups that lack a hand-over only because an evening came to them from a group that
        did. The sender does not know of them, so what it says of the old group counts for them."""
        groups, sent = self._store.groups, {one.id: one for one in backup.groups}
        listed = sent.keys() | {one.id for one in backup.other_groups}
        moves = {(key, one.group) for one in self._store.placings.values() for key in one.left}
        for old, new in sorted(moves):
            if old in sent and new not in listed and {old, new} <= groups.keys():
                phones = dict(groups[new].lacking.items() & groups[old].heard.items())
                heard = {phone: n for phone, n in sent[old].heard.items() if phone in phones}
                whole = {phone: n for phone, n in sent[old].whole.items() if phone in phones}
                if phones:
                    yield replace(groups[new], heard=heard, whole=whole)

    def join_evenings(self, backup: Backup, theirs: str, ours: str) -> None:
        """Another table's games become part of our evening. Runs inside a change."""
        club, store = self._groups.settled(), self._store
        if theirs not in club.evenings or ours not in club.placings:
            return
        self._groups.follow_game(theirs, ours)
        # The evening that leads a hand-over comes whole, so it lacks only what its sender did.
        lacking = reduce(highest, (record.lacking for record in backup.groups), dict[str, int]())
        self._groups.place(theirs, club.placings[ours].group, lacking)  # For its payments.
        for result in club.evenings[theirs].results:
            record = store.record(result.game.id) or Record(result.game)
            moved = undo.advance(record, move_to_evening(record.game, ours), self._saver.author)
            store.save(Record(moved.game))

    async def agreement(self, backup: Backup) -> Agreement:
        """Compare the accounts, once `backup` is taken in, and again after its questions."""

        def change() -> Agreement:
            store, club = self._store, self._groups.now()
            heads = dict.fromkeys(club.head(record.id) for record in backup.groups)
            told = [*backup.groups, *self._offshoots(backup)]
            compared = {club.head(record.id) for record in told}
            found = {head: compare(club, head, backup) for head in compared}
            records, phone = [], store.settings.phone
            for theirs in told:
                ours = store.groups[theirs.id]
                has_all = found[club.head(theirs.id)].has_all
                # Nothing that this phone once sent is news to it.
                own = {phone: ours.heard[phone]} if phone in ours.heard else {}
                whole = highest(ours.whole, theirs.whole if has_all else {})
                records.append(replace(ours, whole=whole | own))
            store.save_groups(records)
            incomplete = {club.head(one.id) for one in store.groups.values() if one.lacking}
            if backup.remainder is None:  # With one, a mismatch may only mean an old link.
                incomplete |= {head for head in heads if not found[head].has_all}
            ahead = [head for head in heads if found[head].has_more]
            # A group whose evenings have all moved is sent back as the groups that they went to.
            ahead += [
                club.head(one.group)
                for one in club.placings.values()
                if any(club.head(key) in ahead and not club.group(key) for key in one.left)
            ]
            return Agreement(
                tuple(head for head in heads if head in incomplete and club.group(head)),
                tuple(filter(club.group, dict.fromkeys(ahead))),
            )

        return await self._saver.run(change) if backup.groups else Agreement()


def _club_in(backup: Backup, people: People) -> Club:
    """Its groups and their members. Nothing is scored."""
    games = sorted(backup.games, key=lambda game: game.order)
    results = [Result(game, False, (), False, ()) for game in games]
    records = {record.id: record for record in backup.groups}
    placings = {placing.id: placing for placing in backup.placings}
    return Club(people, results, (), records, placings)


def _same_night(ours: Club, sent: Club, backup: Backup) -> tuple[Evening, Evening] | None:
    """The evening that leads the file, if it is new here, and one of ours that it could join."""
    if not backup.games or backup.games[0].evening in ours.evenings:
        return None
    theirs = sent.evenings[backup.games[0].evening]
    games = {result.game.id for result in theirs.results}
    near = [one for one in ours.evenings.values() if is_beside(theirs.results[0].game, one.began)]
    for evening in near:
        if not games.isdisjoint(result.game.id for result in evening.results):
            # One of the phones has joined the two already. If it was this one, later games follow.
            return (theirs, evening) if theirs.id in ours.placings else None
    return (theirs, near[-1]) if near else None


def _alike(ours: Club, sent: Club, backup: Backup) -> list[tuple[Group, Group]]:
    """Each group that is new here, with one of ours that has most of its players."""
    listed, pairs = {record.id for record in backup.groups}, []
    unlisted = [g for g in ours.groups if listed.isdisjoint(record.id for record in g.records)]
    for theirs in sent.groups:
        if theirs.id in listed and not any(one.id in ours.records for one in theirs.records):
            members = set(theirs.members)
            shared = {
                group: len(
                    members.intersection(sent.people.player(one.id) for one in group.members)
                )
                for group in unlisted
            }
            best = max(shared, key=shared.__getitem__, default=None)
            if best and shared[best] > max(1, len(members) / 2):
                pairs.append((theirs, best))
                unlisted.remove(best)
    return pairs
