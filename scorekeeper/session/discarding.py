"""Putting a game or a rule set in Recently deleted. All of this runs inside a change."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from scorekeeper.club.account import is_on_account
from scorekeeper.club.library import Deletion, Discarded, RuleSet
from scorekeeper.game import undo
from scorekeeper.game.cells import entered
from scorekeeper.game.edits import UNKNOWN, all_seen, lengths
from scorekeeper.game.model import Game, id_from, now
from scorekeeper.game.undo import Record
from scorekeeper.storage import Store
from scorekeeper.sync import copies
from scorekeeper.sync.accounts import highest

KEPT_DAYS = 30
DAY = 24 * 60 * 60 * 1000


def cut_off() -> int:
    """What was thrown away before this is no longer kept."""
    return now() - KEPT_DAYS * DAY


def discarded(item: Record | RuleSet, *, replaced: bool = False) -> Discarded:
    """Its id follows from what it holds, so the same copy is never there twice."""
    if isinstance(item, RuleSet):
        return Discarded(id_from(item.id, item.rules), now(), replaced, rule_set=item)
    # A clock that is far behind must not cut the days short.
    at = max(now(), item.game.updated)
    return Discarded(id_from(item.game.id, entered(item.game)), at, replaced, record=item)


def is_deleted(store: Store, copy: Game | RuleSet) -> bool:
    """Whether it was deleted with all the changes that this copy has."""
    deletion = store.deletions.get(copy.id)
    # A copy from format 1 cannot show that it is the later, so it does not undo a deletion.
    known = {author: log for author, log in copy.edits.items() if log != UNKNOWN}
    return deletion is not None and all_seen(known, deletion.seen)


def note_deletions(store: Store, deletions: Iterable[Deletion]) -> None:
    noted = {}
    for one in deletions:
        old = store.deletions.get(one.id, one)
        # A phone that only agrees to a deletion keeps the time of the one that made it.
        first = min(old, one, key=lambda it: (-sum(it.seen.values()), it.at))
        noted[one.id] = replace(first, seen=highest(old.seen, one.seen))
    store.save_deletions(noted.values())


def delete(store: Store, records: Sequence[Record] = (), sets: Sequence[RuleSet] = ()) -> None:
    """The copy to keep is written first, so that a kill half-way loses nothing."""
    store.discards.add([*map(discarded, records), *map(discarded, sets)])
    gone = [
        Deletion(
            game.id,
            lengths(game.edits),
            game.evening,
            max(now(), game.updated),
            is_on_account(game),
        )
        for game in (record.game for record in records)
    ]
    note_deletions(store, [*gone, *(Deletion(one.id, lengths(one.edits)) for one in sets)])
    store.delete(*(record.game.id for record in records))
    if sets:
        store.save_rule_sets(one for one in store.rule_sets.values() if one not in sets)


def replace_copy(store: Store, ours: Record, game: Game, author: str) -> None:
    """Use `game`, by the table's choice. Ours goes to Recently deleted."""
    if entered(ours.game) != entered(game):
        store.discards.add([discarded(ours, replaced=True)])
    store.save(undo.in_place_of(ours, copies.choose(game, ours.game, author)))
