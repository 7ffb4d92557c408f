"""Whether two phones have the same account of a group, told from a hand-over that has only part."""

from collections.abc import Iterable, Mapping
from hashlib import sha256
from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.club.account import is_on_account
from scorekeeper.club.groups import Club, Group
from scorekeeper.club.library import Backup, Deletion, GroupRecord, Payment, Placing, Remainder
from scorekeeper.game.edits import CellKey, all_seen, joined, lengths, unseen
from scorekeeper.game.model import LAST_STAMP, Game
from scorekeeper.sync.exchange import later

Entry = Game | Payment | Deletion

GROUP_NAME: CellKey = (0, "n")
GROUP_MERGE: CellKey = (0, "m")
PLACE: CellKey = (0, "g")


def changed_at(entry: Entry) -> int:
    if isinstance(entry, Game):
        return entry.updated
    return entry.at or LAST_STAMP  # A deletion from format 2 has no time, and so always goes.


def remainder_of(entries: Iterable[Entry], until: int) -> Remainder:
    """It is equal on two phones that have the same games for money, and the same payments."""
    states = sorted(filter(None, map(_state, entries)))
    return Remainder(until, len(states), sha256("".join(states).encode()).hexdigest()[:12])


def _state(entry: Entry) -> str | None:
    if isinstance(entry, Payment):
        return None if entry.unticked else f"{entry.id} {entry.money};"
    if isinstance(entry, Game) and is_on_account(entry):
        return f"{entry.id} {sorted(lengths(entry.edits).items())};"
    return None


def combine_payment(ours: Payment, theirs: Payment) -> Payment:
    """An untick on either phone stands. Only the upgrade changes an amount, and only downwards."""
    money, unticked = min(ours.money, theirs.money), ours.unticked or theirs.unticked
    return replace(ours, money=money, unticked=unticked)


def combine_group(ours: GroupRecord, theirs: GroupRecord) -> GroupRecord:
    """What they have all of is not taken: that waits until our account is known to match."""
    named = later(GROUP_NAME, ours, theirs) or max(ours, theirs, key=lambda one: one.name)
    linked = later(GROUP_MERGE, ours, theirs) or max(
        ours, theirs, key=lambda one: one.merged_into or ""
    )
    return replace(
        ours,
        name=named.name,
        merged_into=linked.merged_into,
        edits=joined(ours.edits, theirs.edits),
        heard=highest(ours.heard, theirs.heard),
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


def compare(
    club: Club, group: Group, sent: Backup, deletions: Mapping[str, Deletion]
) -> Comparison:
    """How a group's account here stands to the sender's, once `sent` has been taken in."""
    theirs = {record.id for record in sent.groups}
    games = {
        result.game.id: result.game for one in club.evenings.values() for result in one.results
    }
    has_all, has_more = not sent.unread, False

    def is_here(evening: str | None) -> bool:
        return club.group_of(evening or "") is group

    for game in sent.games:
        if ours := games.get(game.id):
            if is_here(ours.evening) or is_here(game.evening):
                has_all &= not unseen(game.edits, ours.edits)
                has_more |= bool(unseen(ours.edits, game.edits))
        elif is_here(game.evening):
            has_all &= game.id in deletions
            has_more = True
    for payment in (one for one in sent.payments if is_here(one.evening)):
        has_all &= payment.id in club.payments
        has_more |= club.payments.get(payment.id, payment) != payment
    for deletion in sent.deletions:
        if (ours := games.get(deletion.id)) and is_here(ours.evening):
            is_kept = not all_seen(ours.edits, deletion.seen)
            has_all, has_more = has_all and is_kept, has_more or is_kept

    carried = {entry.id for part in (sent.games, sent.payments, sent.deletions) for entry in part}
    entries: list[Game | Payment] = [result.game for result in group.results()]
    entries += [payment for payment in group.payments if not payment.unticked]
    others = [entry for entry in entries if entry.id not in carried]
    if sent.remainder is None:
        return Comparison(has_all, has_more or bool(others))
    until = sent.remainder.until
    older = [
        e for e in others if changed_at(e) <= until and club.placings[e.evening].group in theirs
    ]
    remainder = remainder_of(older, until)
    is_same = remainder == sent.remainder
    has_more |= len(older) < len(others) or (
        not is_same and remainder.count >= sent.remainder.count
    )
    return Comparison(has_all and is_same, has_more)
