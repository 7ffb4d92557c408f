"""What it takes to win, once the end is in sight.

A side wins unless some rival passes it, so each rival is looked at alone: the rest of the table
only has to make the calls stand and the tricks add up. Fouls and adjustments count once entered.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec.structs import replace

from scorekeeper.game.finishes import (
    Counts,
    Rank,
    Table,
    Way,
    finishes_of,
    may_end,
    spreads_of,
    sums_of,
)
from scorekeeper.game.scoring import score_seat
from scorekeeper.game.tally import Tally, can_end_it, tally_of
from scorekeeper.rules import Rules

_MOST_NAMED = 2  # People in one condition. A longer one is no help at the table.
# How much a condition counts against a line, in tricks that the side would sooner take itself.
_LONG_SHOT, _LIKELY = 0.5, 2.5


class Outlook(NamedTuple):
    gaps: tuple[int, ...]  # By seat, points behind the leader. 0 for a seat without a place.
    table: Table


class Run(NamedTuple):
    """Calls or trick counts that follow one another."""

    first: int
    last: int
    or_more: bool = False  # No higher one is possible.


class Need(NamedTuple):
    """What a side needs. With a condition it is enough, though there may be other ways."""

    result: Literal["win", "play-off", "none"]
    by: Literal["anything", "tricks", "call", "any call"] = "anything"
    numbers: Run = Run(0, 0)  # The tricks to take, or the calls to make.
    missing: tuple[int, ...] = ()  # Rivals who must miss.
    unless: tuple[int, Run] | None = None  # A rival, and the tricks that it must not take.
    may_tie: bool = False


def outlook_of(tally: Tally) -> Outlook | None:
    """None while this round cannot be the last."""
    game, rules = tally.game, tally.game.rules
    dealt, end = game.dealt(len(tally.rows)), rules.end
    if tally.finished or not (dealt.is_last or end.target or end.floor or rules.bonus.wins_game):
        return None
    placed = tally_of(replace(game, rounds=(*game.rounds, game.hand)), tally).rows[-1].placed
    bounded = tuple(can_end_it(game, dealt.index, placed))
    totals, bags = zip(*[(side.total, side.bags) for side in tally.sides], strict=True)
    table = Table(rules, dealt, game.hand, totals, bags, placed, bounded)
    best = max(side.total for side in tally.leaders)
    nearest = max((totals[side] for side in bounded), default=0)
    in_reach = 0 < end.target <= nearest + _best_round(rules, dealt.tricks)
    if not (dealt.is_last or in_reach or may_end(table)):
        return None
    return Outlook(tuple(best - side.total if side.place else 0 for side in tally.by_seat), table)


@lru_cache(maxsize=64)
def need_of(table: Table, side: int) -> Need | None:
    """None where nothing short is true. Partners have too many ways to call to tell before."""
    if side not in table.placed or (table.rules.teams.on and table.to_call):
        return None
    return _Race(table, side).need()


@lru_cache(maxsize=32)
def _best_round(rules: Rules, hand: int) -> int:
    """About the most that a side can score: it only decides when the gaps are first shown."""
    return max(
        score_seat(rules, "played", call, tricks, blind).points
        for blind in (False, True)
        for call in rules.legal_calls(hand, blind=blind)
        for tricks in range(call, hand + 1)
    )


def _run_around(number: int, numbers: Collection[int], highest: int) -> Run:
    first = last = number
    while first - 1 in numbers:
        first -= 1
    while last + 1 in numbers:
        last += 1
    return Run(first, last, last == highest)


class _Case(NamedTuple):
    """A call and a count of tricks for the side that asks, and the least that they bring."""

    call: int
    tricks: int
    rank: Rank
    ends_game: bool


class _Race:
    """One side against the rest."""

    def __init__(self, table: Table, side: int) -> None:
        self.table, self.side, self.finishes = table, side, finishes_of(table)
        self.shares, self.to_call = table.rules.end.ties == "share", side in table.to_call
        others = (rival for rival in range(len(table.totals)) if rival != side)
        self.rivals = sorted(others, key=lambda rival: self.finishes.best[rival], reverse=True)

    def need(self) -> Need | None:
        calls = self.finishes.calls(self.side, self.side)
        played = {call for call in calls if not self.finishes.may_go_unplayed(self.side, call)}
        ways = [way for way in self.finishes.ways[self.side] if way.call in played]
        if not (every := self._cases(ways)):
            return None
        if played == calls and self._is_sure(every):
            return self._with_ties(Need("win"), every)
        goals: dict[int, list[_Case]] = {}
        made = {(way.call, way.tricks) for way in ways if not way.missed}
        for case in every:
            if not self.to_call:
                goals[case.tricks] = [case]
            elif (case.call, case.tricks) in made:
                goals.setdefault(case.call, []).append(case)
        highest = max(
            [way.call for way in self.finishes.ways[self.side]] if self.to_call else goals
        )
        if need := self._easiest(goals, highest):
            return need
        return self._no_win(calls) if played == calls and self.table.dealt.is_last else None

    def _cases(self, ways: Iterable[Way]) -> list[_Case]:
        by_call: dict[int, list[Way]] = {}
        for way in ways:
            by_call.setdefault(way.call, []).append(way)
        fewest, most = self.finishes.room(self.side)
        return [
            _Case(call, took, spread.worst, spread.ends_game)
            for call, some in by_call.items()
            for took, spread in sorted(spreads_of(self.table, self.side, some).items())
            if fewest <= took <= most
        ]

    def _rivals(self, case: _Case) -> Iterator[tuple[int, Counts]]:
        """What each of the others can take beside this case."""
        for rival in self.rivals:
            yield rival, self.finishes.beside(rival, self.side, case.call, case.tricks)

    def _passing(self, counts: Counts, rank: Rank) -> list[int]:
        """The counts with which a rival can keep that rank from winning."""
        if self.shares:
            return [took for took, spread in counts.items() if spread.best > rank]
        return [took for took, spread in counts.items() if spread.best >= rank]

    def _ends_game(self, case: _Case) -> bool:
        """By the side's own score, or by one that a rival cannot avoid."""
        return case.ends_game or any(
            all(spread.ends_game for spread in counts.values())
            for _rival, counts in self._rivals(case)
        )

    def _threats(self, cases: Iterable[_Case], most: int) -> dict[int, set[int]] | None:
        """By rival, the counts that can pass one of these cases. None where more than `most`
        rivals can, or the game may not end anyway."""
        threats: dict[int, set[int]] = {}
        for case in cases:
            if not self._ends_game(case):
                return None
            for rival in self.rivals:
                if self.finishes.best[rival] < case.rank:
                    break
                counts = self.finishes.beside(rival, self.side, case.call, case.tricks)
                if passing := self._passing(counts, case.rank):
                    threats.setdefault(rival, set()).update(passing)
                if len(threats) > most:
                    return None
        return threats

    def _is_sure(self, cases: Iterable[_Case]) -> bool:
        return self._threats(cases, most=0) is not None

    def _easiest(self, goals: Mapping[int, list[_Case]], highest: int) -> Need | None:
        """The win nearest to the side's call, or by its lowest call, that asks least luck."""
        called = self.table.called(self.side)
        sure = {number for number, cases in goals.items() if self._is_sure(cases)}
        by: Literal["call", "tricks"] = "call" if self.to_call else "tricks"
        options: list[tuple[float, int, Need]] = []
        for number in sorted(goals, key=lambda number: abs(number - called)):
            effort = abs(number - called)
            if options and effort > min(options)[0]:
                break
            if number in sure:
                options.append(
                    (effort, -number, Need("win", by, _run_around(number, sure, highest)))
                )
            elif found := self._condition(goals[number]):
                luck, need = found
                need = need._replace(by=by, numbers=Run(number, number))
                options.append((effort + luck, -number, need))
        if not options:
            return None
        need = min(options)[2]
        numbers: Iterable[int] = range(need.numbers.first, need.numbers.last + 1)
        if self.to_call and len(sure) > 1 and sure == self.finishes.calls(self.side, self.side):
            need, numbers = Need("win", "any call"), sure
        elif not self.to_call and len(goals) == 1:
            need = need._replace(by="anything")
        return self._with_ties(need, [case for number in numbers for case in goals[number]])

    def _condition(self, cases: Sequence[_Case]) -> tuple[float, Need] | None:
        """What would head off every threat, and how much luck that asks for."""
        if not (threats := self._threats(cases, _MOST_NAMED // len(self.table.seats(self.side)))):
            return None
        options = []
        if not threats.keys() & self.table.to_call:
            options.append((_LIKELY * len(threats), Need("win", missing=tuple(sorted(threats)))))
        if len(threats) == 1 and not self.table.rules.teams.on:  # Too long to say of a pair.
            [(rival, counts)] = threats.items()
            run = _run_around(min(counts), counts, max(dict(self._rivals(cases[0]))[rival]))
            unless = Need("win", unless=(rival, run))
            if run.first > self._expected(rival, cases[0]):
                options.insert(0, (_LONG_SHOT, unless))
            else:
                options.append((_LIKELY, unless))
        for luck, need in options:
            left = [(case, self._within(need, case)) for case in cases]
            safe = not any(
                self._passing(rivals[rival], case.rank)
                for case, rivals in left
                for rival in threats
            )
            if safe and self._adds_up(cases[0].tricks, left[0][1].values()):
                return luck, need
        return None

    def _expected(self, rival: int, case: _Case) -> float:
        """The most tricks that would be no surprise: a rival's call, or half of those left."""
        if rival in self.table.to_call:
            return (self.table.dealt.tricks - case.tricks) / 2
        return self.table.called(rival)

    def _within(self, need: Need, case: _Case) -> dict[int, Counts]:
        """What each of the others can take while the need's condition holds."""
        rivals = dict(self._rivals(case))
        for rival in need.missing:
            ways = (way for way in self.finishes.ways[rival] if way.tricks in rivals[rival])
            rivals[rival] = spreads_of(self.table, rival, [way for way in ways if way.missed])
        if need.unless:
            rival, run = need.unless
            counts = rivals[rival].items()
            rivals[rival] = {n: spread for n, spread in counts if not run.first <= n <= run.last}
        return rivals

    def _adds_up(self, tricks: int, others: Iterable[Iterable[int]]) -> bool:
        return bool(sums_of(others) >> (self.table.dealt.tricks - tricks) & 1)

    def _with_ties(self, need: Need, cases: Iterable[_Case]) -> Need:
        for case in cases if self.shares else ():
            rivals = self._within(need, case)
            for rival, counts in rivals.items():
                level = [took for took, spread in counts.items() if spread.best == case.rank]
                if level and self._adds_up(case.tricks, {**rivals, rival: level}.values()):
                    return need._replace(may_tie=True)
        return need

    def _no_win(self, calls: frozenset[int]) -> Need | None:
        """None unless even the side's best falls short of the worst that can befall the others."""
        finishes, level = self.finishes, []
        rivals = [finishes.spreads(rival, finishes.calls(rival, rival)) for rival in self.rivals]
        mine = finishes.spreads(self.side, calls)
        for took, (_worst, best, _ends) in mine.items():
            below = ([n for n, one in counts.items() if one.worst < best] for counts in rivals)
            at_most = ([n for n, one in counts.items() if one.worst <= best] for counts in rivals)
            if self._adds_up(took, at_most):
                if self.shares or self.table.to_call or self._adds_up(took, below):
                    return None
                level.append(took)
        if not level:
            return Need("none")
        return Need(
            "play-off", "tricks", _run_around(min(level), level, finishes.room(self.side)[1])
        )
