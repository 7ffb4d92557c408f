"""Groups: people who play together, each with its evenings and one account."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations

from msgspec.structs import replace

from scorekeeper.club.account import Account
from scorekeeper.club.evening import Evening
from scorekeeper.club.library import Deletion, GroupRecord, Payment, Placing
from scorekeeper.club.old_debts import forgiven_in_format_2
from scorekeeper.club.people import People, Player, merge_heads
from scorekeeper.club.statistics import Result
from scorekeeper.game.model import Game
from scorekeeper.text.names import name_key

_SHARED = 2  # Players in common that make two tables one group.


@dataclass(eq=False)
class Group:
    people: People
    records: list[GroupRecord]  # Its own, then those that were merged into it.
    evenings: list[Evening] = field(default_factory=list)  # Oldest first.
    payments: list[Payment] = field(default_factory=list)  # Unticked ones too.
    number: int = 1  # Among the groups that would otherwise be called the same.

    @property
    def id(self) -> str:
        return self.records[0].id

    @property
    def name(self) -> str:
        """Empty until the table gives it one."""
        return next((record.name for record in self.records if record.name), "")

    @property
    def first_table(self) -> list[Player]:
        """Those whom it is called after, until it has a name."""
        ids = self.evenings[0].results[0].game.players if self.evenings else ()
        return list(map(self.people.player, ids))

    @property
    def is_complete(self) -> bool:
        """Whether the account has all that the other phones are known to have."""
        return not any(record.lacking for record in self.records)

    def results(self, span: range | None = None) -> list[Result]:
        """Oldest first: all of them, or those of the evenings that began within `span`."""
        evenings = (one for one in self.evenings if span is None or one.began in span)
        return [result for evening in evenings for result in evening.results]

    @cached_property
    def members(self) -> list[Player]:
        """Those who played last come first."""
        tables = dict.fromkeys(result.game.everyone for result in reversed(self.results()))
        paid = [(one.payer, one.payee) for one in self.payments if not one.unticked]
        return list(
            dict.fromkeys(self.people.player(key) for ids in (*tables, *paid) for key in ids)
        )

    @cached_property
    def account(self) -> Account:
        return Account(self.people, self.results(), self.payments)

    def under_way(self, now: int) -> Evening | None:
        """The evening that a new game would join."""
        return next((one for one in reversed(self.evenings) if one.is_under_way(now)), None)


def best_group(groups: Iterable[Group], players: Collection[Player]) -> Group | None:
    """The first that has most of these players, if that is two or more."""
    shared = {group: len(set(players).intersection(group.members)) for group in groups}
    best = max(shared, key=shared.__getitem__, default=None)
    return best if best and shared[best] >= _SHARED else None


class Club:
    """All the groups on a device. An evening that came without one is sorted by its players."""

    def __init__(
        self,
        people: People,
        oldest_first: Sequence[Result],
        payments: Iterable[Payment],
        records: Mapping[str, GroupRecord],
        placings: Mapping[str, Placing],
        deletions: Iterable[Deletion] = (),
        chosen: str | None = None,
    ) -> None:
        self.people, self.records, self.placings = people, dict(records), dict(placings)
        self.payments = {payment.id: payment for payment in payments}
        by_evening = defaultdict(list)
        for result in oldest_first:
            by_evening[result.game.evening].append(result)
        self.evenings = {key: Evening(key, results) for key, results in by_evening.items()}
        here = {result.game.id for result in oldest_first}  # Putting back keeps the deletion.
        self.deletions = [deletion for deletion in deletions if deletion.id not in here]
        self._gather()
        if unplaced := self._unplaced():
            self._settle_forgiving(oldest_first, unplaced)
            self._sort(unplaced)
            self._gather()
        # Home and the lists follow the group that was chosen, or else the one that played last.
        self.current = self._by_id.get(self.head(chosen)) or next(iter(self.groups), None)

    def group(self, group_id: str | None) -> Group | None:
        """Follows merges. None for a group that has nothing to hand over."""
        head = self.head(group_id)
        return self._by_id.get(head) or self.emptied.get(head)

    def head(self, group_id: str | None) -> str:
        """The id that a group goes by after its merges. Empty for one that is unknown."""
        return self._heads.get(group_id or "", "")

    def head_of(self, evening: str | None) -> str:
        placing = self.placings.get(evening or "")
        return self.head(placing.group) if placing else ""

    def group_of(self, evening: str) -> Group | None:
        return self._by_id.get(self.head_of(evening))

    def group_for(self, players: Collection[Player], after: Game | None) -> Group | None:
        """The group of a new game: that of the game before it, or the one that has its players."""
        return (self.group_of(after.evening) if after else None) or best_group(self.groups, players)

    def _gather(self) -> None:
        for key in sorted({one.group for one in self.placings.values()} - self.records.keys()):
            self.records[key] = GroupRecord(key)
        self._heads = heads = merge_heads(self.records)
        found = {head: Group(self.people, [self.records[head]]) for head in heads.values()}
        for key in sorted(heads.keys() - found.keys()):
            found[heads[key]].records.append(self.records[key])
        for evening in self.evenings.values():
            if placing := self.placings.get(evening.id):
                found[heads[placing.group]].evenings.append(evening)
        for payment in self.payments.values():
            if placing := self.placings.get(payment.evening):
                found[heads[placing.group]].payments.append(payment)
        self._by_id = {
            key: group
            for key, group in found.items()
            if group.evenings or not all(payment.unticked for payment in group.payments)
        }
        # A group that a deletion has emptied is in no list, but its other phones must be told.
        lost_a_game = {self.head_of(one.evening) for one in self.deletions if one.on_account}
        self.emptied = {key: found[key] for key in lost_a_game - self._by_id.keys() if key}
        alike: Counter[object] = Counter()
        for _key, group in sorted(self._by_id.items()):
            called = name_key(group.name) or frozenset(group.first_table)
            alike[called] += 1
            group.number = alike[called]
        # The one that played last comes first.
        self.groups = sorted(
            self._by_id.values(),
            key=lambda group: (group.evenings[-1].began if group.evenings else 0, group.id),
            reverse=True,
        )

    def _unplaced(self) -> dict[str, set[Player]]:
        """The players of each evening that has no group."""
        ids: dict[str, set[str]] = defaultdict(set)
        for key in self.evenings.keys() - self.placings.keys():
            ids[key] = self.evenings[key].player_ids
        for payment in self.payments.values():
            if payment.evening not in self.placings:
                ids[payment.evening] |= {payment.payer, payment.payee}
        return {key: set(map(self.people.player, ids[key])) for key in sorted(ids)}

    def _sort(self, unplaced: Mapping[str, set[Player]]) -> None:
        """Evenings that share two players go together: to a group that has them, or a new one."""
        first_with: dict[tuple[Player, ...], str] = {}
        links: dict[str, str] = {}  # From an evening to an earlier one of the same group.

        def earliest(evening: str) -> str:
            while links[evening] != evening:
                evening = links[evening]
            return evening

        for evening, players in unplaced.items():
            links[evening] = evening
            pairs = combinations(sorted(players), _SHARED)
            firsts = {earliest(first_with.setdefault(pair, evening)) for pair in pairs} | {evening}
            links |= dict.fromkeys(firsts, min(firsts))

        together = defaultdict(list)
        for evening in unplaced:
            together[earliest(evening)].append(evening)
        for first, evenings in together.items():
            group = best_group(self.groups, {one for key in evenings for one in unplaced[key]})
            for evening in evenings:
                self.placings[evening] = Placing(
                    evening, group.id if group else first, guessed=True
                )

    def _settle_forgiving(self, results: Sequence[Result], evenings: Collection[str]) -> None:
        """Cut what was forgiven in format 2, in these evenings, to what it counted for there."""
        old = [one for one in self.payments.values() if one.in_full and one.evening in evenings]
        counted = forgiven_in_format_2(self.people, results, self.payments.values()) if old else {}
        for payment in old:
            money = counted.get(payment.id, 0)
            cut = replace(payment, money=money) if money else replace(payment, unticked=True)
            self.payments[payment.id] = cut
