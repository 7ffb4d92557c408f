"""Taking in another phone's players, payments and rule sets, so that exchanges settle down."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec import json
from msgspec.structs import replace

from scorekeeper.club.library import Edited, Payment, Person, RuleSet, Season
from scorekeeper.club.people import LISTING, MERGE, NAME, People, Player, merged
from scorekeeper.game.edits import CellKey, joined, unseen
from scorekeeper.game.model import id_from, now
from scorekeeper.rules import Rules
from scorekeeper.text.names import name_key


def later(cell: CellKey, ours: Edited, theirs: Edited) -> Edited | None:
    """The copy that changed a cell after seeing all that the other did to it."""
    we, they = cell in unseen(ours.edits, theirs.edits), cell in unseen(theirs.edits, ours.edits)
    return None if we == they else ours if we else theirs


def name_in_doubt(ours: Person, theirs: Person) -> bool:
    return ours.name != theirs.name and later(NAME, ours, theirs) is None


def combine_person(ours: Person, theirs: Person) -> Person:
    """A name in doubt stays as we have it, and counts as unseen until the table has chosen."""
    link = later(MERGE, ours, theirs) or max(
        ours, theirs, key=lambda person: (person.merged_into or "", person.matched_as)
    )
    if not (link.merged_into or ours.merged_into):
        link = ours  # Each phone keeps the plain name for its own one of two namesakes.
    listing = later(LISTING, ours, theirs) or max(ours, theirs, key=lambda one: one.listing)
    return replace(
        link,
        name=(later(NAME, ours, theirs) or ours).name,
        listing=listing.listing,
        last_played=max(ours.last_played, theirs.last_played),
        edits=ours.edits if name_in_doubt(ours, theirs) else joined(ours.edits, theirs.edits),
    )


def match_namesakes(
    stored: Mapping[str, Person],
    ours: Collection[str],
    listed: Collection[str],
    author: str,
    apart: Collection[str] = (),
) -> dict[str, Person]:
    """Merge each newcomer with the player of that name, unless the file lists them as two,
    or the table has said that she is `apart`."""
    people, found = People(stored), dict(stored)

    def among(head: str, ids: Collection[str]) -> bool:
        return any(person.id in ids for person in people.records_of(head))

    by_name: dict[str, str] = {}
    in_file = {head for head in people.names if among(head, listed)}
    for head in sorted(people.names, key=lambda head: not among(head, ours)):
        name = people.names[head]
        other = by_name.setdefault(name_key(name), head)
        if other == head or among(head, ours) or {head, other} <= in_file:
            continue
        if among(head, apart):
            found[head] = replace(found[head], matched_as=name)
            continue
        # Always into the lower id, so that both phones make the same merge.
        low, high = sorted((head, other))
        found[high], by_name[name_key(name)] = merged(found[high], low, author, name), low
        if high in in_file:
            in_file.add(low)
    return found


def part_opponents(
    stored: Mapping[str, Person], tables: Collection[Sequence[str]], author: str
) -> dict[str, Person]:
    """Take apart each merge of two who have played each other."""
    found = dict(stored)
    while True:
        people, parted = People(found), set[str]()
        for table in tables:
            heads = {key: person.id for key in table if (person := people.person(key))}
            seated = list(heads.values())
            twins = [
                key for key in heads if seated.count(heads[key]) > 1 and found[key].merged_into
            ]
            if twins and parted.isdisjoint(twins):
                parted.add(max(twins, key=lambda key: (found[key].merged_into != heads[key], key)))
        if not parted:
            return found
        found = found | {key: merged(found[key], None, author) for key in parted}


class TickedTwice(NamedTuple):
    """What each phone ticked off between two people, without knowing of the other's."""

    ours: tuple[Payment, ...]
    theirs: tuple[Payment, ...]

    def counted_once(self) -> list[Payment]:
        """The larger sum stands. Both phones pick alike, or each could untick the other's."""

        def weight(side: tuple[Payment, ...]) -> tuple[int, int, str]:
            cash = sum(one.money for one in side if not one.forgiven)
            return sum(one.money for one in side), cash, min(one.id for one in side)

        dropped, kept = sorted(self, key=weight)
        return [*kept, *(replace(one, unticked=True, updated=now()) for one in dropped)]


def ticked_twice(
    ours: Iterable[Payment], theirs: Iterable[Payment], player: Callable[[str], Player]
) -> list[TickedTwice]:
    """Given the payments that only we have, and those that only they have."""
    pairs: dict[object, tuple[list[Payment], list[Payment]]] = defaultdict(lambda: ([], []))
    for side, payments in enumerate((ours, theirs)):
        for one in payments:
            if not one.unticked:
                pairs[player(one.payer), player(one.payee)][side].append(one)
    return [TickedTwice(tuple(we), tuple(they)) for we, they in pairs.values() if we and they]


def combine_season(ours: Season, theirs: Season) -> Season:
    we, they = bool(unseen(ours.edits, theirs.edits)), bool(unseen(theirs.edits, ours.edits))
    in_doubt = max(ours, theirs, key=lambda one: (not one.deleted, one.last, one.first, one.name))
    kept = in_doubt if we == they else theirs if they else ours
    return replace(kept, edits=joined(ours.edits, theirs.edits))


def combine_rule_sets(
    ours: Sequence[RuleSet], theirs: Iterable[RuleSet], is_deleted: Callable[[RuleSet], bool]
) -> list[RuleSet]:
    """A set that both phones have edited becomes two."""
    sets = {one.id: one for one in ours}

    def add(new: RuleSet) -> None:
        if not is_deleted(new):
            sets.setdefault(new.id, new)

    for their in theirs:
        if (our := sets.get(their.id)) is None:
            add(their)
            continue
        we, they = bool(unseen(our.edits, their.edits)), bool(unseen(their.edits, our.edits))
        kept = their if they else our
        if we == they and our.rules != their.rules:
            # Any order will do, if both phones follow it.
            other, kept = sorted((our, their), key=lambda one: json.encode(one.rules))
            add(replace(other, id=id_from(other.id, other.rules)))
        sets[our.id] = replace(kept, edits=joined(our.edits, their.edits))

    once: dict[Rules, RuleSet] = {}
    for key in sorted(sets):
        once.setdefault(sets[key].rules, sets[key])
    # Of two with one name, the first keeps it plain. That should be the one that we had.
    had = {one.rules for one in ours}
    kept_sets = [one for one in sets.values() if once[one.rules] is one]
    return sorted(kept_sets, key=lambda one: one.rules not in had)
