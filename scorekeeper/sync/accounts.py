"""Whether two phones have the same account of a group, told from a hand-over that has only part."""

from collections.abc import Container, Iterable, Mapping
from hashlib import sha256
from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.club.account import is_on_account
from scorekeeper.club.groups import Club
from scorekeeper.club.library import (
    Backup,
    Deletion,
    Edited,
    GroupRecord,
    Payment,
    Placing,
    Remainder,
)
from scorekeeper.club.people import MERGE, NAME
from scorekeeper.game.edits import CellKey, all_seen, joined, lengths, unseen
from scorekeeper.game.model import Game
from scorekeeper.sync.exchange import later

Entry = Game | Payment | Deletion

PLACE: CellKey = (0, "g")


def changed_at(entry: Entry) -> int:
    if isinstance(entry, Game):
        return entry.updated
    return max(entry.at, entry.updated) if isinstance(entry, Payment) else entry.at


def state_of(entry: Entry) -> str:
    """It is equal on two phones that have the same of it, and empty if no money hangs on it."""
    if isinstance(entry, Payment):
        return f"{entry.id} {0 if entry.unticked else entry.money};"
    if isinstance(entry, Game):
        return f"{entry.id} {sorted(lengths(entry.edits).items())};" if is_on_account(entry) else ""
    return f"{entry.id} gone {sorted(entry.seen.items())};" if entry.on_account else ""


def remainder_of(states: Iterable[str], until: int) -> Remainder:
    counted = sorted(filter(None, states))
    return Remainder(until, len(counted), sha256("".join(counted).encode()).hexdigest()[:12])


def entries_of(club: Club, evenings: Container[str]) -> list[Entry]:
    """The games and payments of these evenings, and what stays of their deleted games."""
    games = [one.game for evening in club.evenings.values() for one in evening.results]
    entries: list[Entry] = [*games, *club.payments.values(), *club.deletions]
    return [entry for entry in entries if entry.evening in evenings]


def combine_payment(ours: Payment, theirs: Payment) -> Payment:
    """An untick on either phone stands. Only the upgrade changes an amount, and only downwards."""
    money, unticked = min(ours.money, theirs.money), ours.unticked or theirs.unticked
    return replace(ours, money=money, unticked=unticked, updated=max(ours.updated, theirs.updated))


def combine_group(ours: GroupRecord, theirs: GroupRecord) -> GroupRecord:
    """What they have all of is not taken: that waits until our account is known to match."""
    named = later(NAME, ours, theirs) or max(ours, theirs, key=lambda one: one.name)
    linked = later(MERGE, ours, theirs) or max(ours, theirs, key=lambda one: one.merged_into or "")
    return replace(
        ours,
        name=named.name,
        merged_into=linked.merged_into,
        edits=joined(ours.edits, theirs.edits),
        heard=highest(ours.heard, theirs.heard),
        left=tuple(sorted({*ours.left, *theirs.left})),
    )


def combine_placing(ours: Placing, theirs: Placing) -> Placing:
    kept = later(PLACE, ours, theirs) or min(ours, theirs, key=lambda one: (one.guessed, one.group))
    left = {*ours.left, *theirs.left, *(one.group for one in (ours, theirs) if not one.guessed)}
    edits = joined(ours.edits, theirs.edits)
    return replace(kept, left=tuple(sorted(left - {kept.group})), edits=edits)


def highest(one: Mapping[str, int], other: Mapping[str, int]) -> dict[str, int]:
    return {key: max(one.get(key, 0), other.get(key, 0)) for key in sorted({*one, *other})}


class Comparison(NamedTuple):
    has_all: bool  # We have all that the sender has.
    has_more: bool  # We have changes that the sender lacks.


def compare(club: Club, head: str, sent: Backup) -> Comparison:
    """How the account of the group `head` stands to the sender's, once `sent` is taken in."""
    evenings = {key for key in club.placings if club.head_of(key) == head}
    everything = {entry.id: entry for entry in entries_of(club, club.placings)}
    uncarried = {key: entry for key, entry in everything.items() if entry.evening in evenings}
    found = [Comparison(not sent.unread, _has_rearranged(club, head, sent))]
    carried: list[Entry] = [*sent.games, *sent.payments, *sent.deletions]
    for theirs in carried:
        if uncarried.pop(theirs.id, None) or theirs.evening in evenings:
            found.append(_compare_entry(everything.get(theirs.id), theirs))
    found.append(_compare_rest(club, list(uncarried.values()), sent))
    return Comparison(all(one.has_all for one in found), any(one.has_more for one in found))


def _compare_entry(ours: Entry | None, theirs: Entry) -> Comparison:
    if isinstance(ours, Game) and isinstance(theirs, Game):
        lacked, added = unseen(theirs.edits, ours.edits), unseen(ours.edits, theirs.edits)
        return Comparison(not lacked, bool(added))
    if isinstance(ours, Game) and isinstance(theirs, Deletion):
        is_kept = not all_seen(ours.edits, theirs.seen)  # If not, the table has yet to answer.
        return Comparison(is_kept, is_kept)
    if ours is None:
        return Comparison(isinstance(theirs, Deletion), False)
    return Comparison(True, type(ours) is not type(theirs) or state_of(ours) != state_of(theirs))


def _compare_rest(club: Club, ours: list[Entry], sent: Backup) -> Comparison:
    """Our entries that the hand-over did not carry, against what it says that it left out."""
    ours = [entry for entry in ours if isinstance(entry, Game) or state_of(entry)]
    if sent.remainder is None:
        return Comparison(True, bool(ours))
    until, groups = sent.remainder.until, {record.id for record in sent.groups}
    older = [
        entry
        for entry in ours
        if changed_at(entry) <= until and club.placings[entry.evening or ""].group in groups
    ]
    remainder = remainder_of(map(state_of, older), until)
    is_same = remainder == sent.remainder
    may_have_more = not is_same and remainder.count >= sent.remainder.count
    return Comparison(is_same, len(older) < len(ours) or may_have_more)


def _has_rearranged(club: Club, head: str, sent: Backup) -> bool:
    """Whether the sender lacks a move of an evening, or a rename, merge or parting."""
    group, groups = club.group(head), (*sent.groups, *sent.other_groups)
    members = club.people.records_for(one.id for one in group.members) if group else ()

    def touches(*ids: str) -> bool:
        return head in map(club.head, ids)

    moved = (one for one in club.placings.values() if one.edits and touches(one.group, *one.left))
    linked = (one for one in club.records.values() if touches(one.id, *one.left))
    unmatched = (one for one in members if not one.matched_as)  # Each phone matches for itself.
    return (
        _has_unseen(PLACE, moved, sent.placings)
        or _has_unseen(MERGE, linked, groups)
        or _has_unseen(NAME, group.records if group else (), groups)
        or _has_unseen(NAME, members, sent.people)
        or _has_unseen(MERGE, unmatched, sent.people)
    )


def _has_unseen(cell: CellKey, ours: Iterable[Edited], theirs: Iterable[Edited]) -> bool:
    seen = {one.id: one.edits for one in theirs}
    return any(cell in unseen(one.edits, seen.get(one.id, {})) for one in ours)
