"""The ways in which the round in hand can still finish, side by side."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from scorekeeper.game.model import Entry, Hand, Round
from scorekeeper.game.scoring import (
    RoundKind,
    Score,
    is_free,
    kind_for,
    pool,
    score_seat,
    total,
    with_bags,
)
from scorekeeper.game.tally import bonus_wins, out_of_bounds
from scorekeeper.rules import Rules

Rank = tuple[int, int]  # 1 with a bonus call that wins the game, -1 without a place; the total.


class Table(NamedTuple):
    """All that the round in hand is judged by. Totals and bags go by side."""

    rules: Rules
    dealt: Hand
    round: Round
    totals: tuple[int, ...]
    bags: tuple[int, ...]
    placed: tuple[int, ...]  # The sides that have a place once this round is played,
    bounded: tuple[int, ...]  # and those of them whose totals can end the game.

    def seats(self, side: int) -> range:
        return range(side, len(self.round.calls), len(self.totals))

    def called(self, side: int) -> int:
        return total([self.round.calls[seat] for seat in self.seats(side)])

    @property
    def to_call(self) -> list[int]:
        return [] if is_free(self.rules, self.dealt.index) else self.round.waits_for("call")


class Way(NamedTuple):
    """One way in which the round can go for a side."""

    call: int  # What it adds to the calls that are in: 0 once the side has called.
    tricks: int
    split: tuple[int, ...]  # By seat.
    points: int
    by_bonus: bool
    missed: bool  # By both partners.


def _ways_of(table: Table, side: int) -> Sequence[Way]:
    """Those that fit the side's own entries."""
    rules, round = table.rules, table.round
    if side in round.out:
        return [Way(0, 0, (0,), round.adjustment(side), False, False)]
    entries = [round.entry(seat) for seat in table.seats(side)]
    uncounted = tuple(entry._replace(tricks=None) for entry in entries)
    kind = kind_for(rules, table.dealt, None)
    ways = _every_way(rules, kind, table.dealt.tricks, uncounted, table.bags[side])
    for at, entry in enumerate(entries):
        if entry.tricks is not None:
            ways = [way for way in ways if way.split[at] == entry.tricks]
    return ways


@lru_cache(maxsize=64)
def _every_way(
    rules: Rules, kind: RoundKind, hand: int, entries: tuple[Entry, ...], bags: int
) -> Sequence[Way]:
    """The slow part. It knows no totals and no tricks, so one answer serves many taps and seats."""
    first = entries[0]
    if first.call is None and kind != "free":
        return [
            way._replace(call=call)
            for blind in {first.blind, True}
            for call in rules.legal_calls(hand, blind=blind)
            for way in _falls(rules, kind, hand, [first._replace(call=call, blind=blind)], bags)
        ]
    return list(_falls(rules, kind, hand, entries, bags))


def _falls(
    rules: Rules, kind: RoundKind, hand: int, entries: Sequence[Entry], bags: int
) -> Iterator[Way]:
    alone = [
        [score_seat(rules, kind, call, took, blind, foul, adjust) for took in range(hand + 1)]
        for call, _tricks, blind, foul, adjust in entries
    ]
    for split in product(range(hand + 1), repeat=len(entries)):
        if sum(split) <= hand:
            scores: Sequence[Score] = [alone[at][took] for at, took in enumerate(split)]
            if rules.pooled:
                scores = pool(rules, kind, scores)
            if rules.bags.on:
                scores, _left = with_bags(rules, scores, bags)
            points, by_bonus, missed = 0, False, True
            for score in scores:
                points += score.points
                by_bonus |= bonus_wins(rules, score)
                missed &= score.missed
            yield Way(0, sum(split), split, points, by_bonus, missed)


class Spread(NamedTuple):
    """Where a side can finish with one count of tricks."""

    worst: Rank
    best: Rank
    ends_game: bool  # For certain.


Counts = Mapping[int, Spread]


def spreads_of(table: Table, side: int, ways: Iterable[Way]) -> dict[int, Spread]:
    """By count of tricks."""
    start, placed = table.totals[side], side in table.placed
    found: dict[int, Spread] = {}
    for way in ways:
        points = start + way.points
        rank = way.by_bonus if placed else -1, points
        is_beyond = side in table.bounded and out_of_bounds(table.rules, points, points)
        ends = table.dealt.is_last or (placed and way.by_bonus) or is_beyond
        worst, best, others_end = found.get(way.tricks) or (rank, rank, True)
        found[way.tricks] = Spread(min(worst, rank), max(best, rank), ends and others_end)
    return found


def sums_of(choices: Iterable[Iterable[int]]) -> int:
    """What one number from each can add up to, as bit n for the sum n."""
    sums = 1
    for numbers in choices:
        before, sums = sums, 0
        for number in numbers:
            sums |= before << number
    return sums


class Finishes:
    """What every side can still call and take, and where that would leave it."""

    def __init__(self, table: Table) -> None:
        self.table, rules, hand = table, table.rules, table.dealt.tricks
        self.ways = [_ways_of(table, side) for side in range(len(table.totals))]
        self._calls = [frozenset(way.call for way in ways) for ways in self.ways]
        self._fewest = [min(way.tricks for way in ways) for ways in self.ways]
        self._most = [max(way.tricks for way in ways) for ways in self.ways]
        # As bits, the sums of the calls to come with which the round stands, or goes unplayed.
        self._standing = self._unplayed = 0
        so_far, limits = total(table.round.calls), rules.calls
        for more in range(len(table.to_call) * hand + 1):
            called = so_far + more
            kind = kind_for(rules, table.dealt, called)
            redealt = called < limits.min_total or 0 < limits.max_total < called
            if kind == "free" or not (redealt or rules.is_hooked(called, hand)):
                self._standing |= 1 << more
                self._unplayed |= (kind == "unplayed") << more
        self.calls, self.spreads = cache(self._open_calls), cache(self._spreads)
        self._rest_call, self.room = cache(self._calls_without), cache(self._room)
        self.best = [
            max(spread.best for spread in self.spreads(side, calls).values())
            for side, calls in enumerate(self._calls)
        ]

    def _calls_without(self, *sides: int) -> int:
        return sums_of(self._calls[seat] for seat in self.table.to_call if seat not in sides)

    def _open_calls(self, side: int, other: int, theirs: int = 0) -> frozenset[int]:
        """The side's calls that can stand beside another's. Give the side twice for all of them."""
        rest = self._rest_call(*sorted((side, other))) << theirs
        return frozenset(call for call in self._calls[side] if rest << call & self._standing)

    def may_go_unplayed(self, side: int, call: int) -> bool:
        return bool(self._rest_call(side, side) << call & self._unplayed)

    def _spreads(self, side: int, calls: frozenset[int]) -> dict[int, Spread]:
        return spreads_of(self.table, side, [way for way in self.ways[side] if way.call in calls])

    def beside(self, side: int, other: int, call: int, tricks: int) -> Counts:
        """What a side can take while another makes that call and takes so many tricks."""
        spreads = self.spreads(side, self.calls(side, other, call))
        fewest, most = self.room(side, other)
        return {took: one for took, one in spreads.items() if fewest <= took + tricks <= most}

    def _room(self, *sides: int) -> tuple[int, int]:
        """The fewest and the most tricks that the rest of the table leaves to these sides."""
        hand = self.table.dealt.tricks
        fewest = hand - sum(self._most) + sum(self._most[side] for side in sides)
        return fewest, hand - sum(self._fewest) + sum(self._fewest[side] for side in sides)


finishes_of = lru_cache(maxsize=2)(Finishes)  # The table display asks for one side after another.


def may_end(table: Table) -> bool:
    """Whether the calls are in, and some side's score could end the game."""
    if table.to_call:
        return False
    by_side = (spreads_of(table, side, _ways_of(table, side)).values() for side in table.bounded)
    return any(
        best[0] or out_of_bounds(table.rules, worst[1], best[1])
        for spreads in by_side
        for worst, best, _ends in spreads
    )
