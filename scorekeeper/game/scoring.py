"""The points for one round: for a seat, and for partners whose calls are pooled."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import repeat
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.game.model import Round
from scorekeeper.rules import Rules
from scorekeeper.rules.hands import planned_rounds

RoundKind = Literal["played", "free", "unplayed"]
Outcome = Literal["free", "unplayed", "nil", "made", "bonus", "missed"]


class Score(Struct, frozen=True, gc=False):
    """What was entered for a seat and what it adds to its side. All points are tenths."""

    call: int | None
    tricks: int | None
    blind: bool
    foul: bool
    adjust: int
    outcome: Outcome
    worth: int  # The call's own gain or loss, before anything multiplies it.
    times: int = 1
    extra: int = 0
    bags: int = 0  # New in this round.
    penalty: int = 0  # For reaching the limit of bags. It goes with the seat that brought most.
    # The call and tricks that were judged, where they are not the seat's own. Of two partners who
    # were judged together, the first carries the points.
    pooled: tuple[int, int] | None = None
    is_open: bool = False  # The points stand as a sheet had them, and a number is not known.

    @property
    def points(self) -> int:
        return self.worth * self.times + self.extra + self.adjust - self.penalty

    @property
    def missed(self) -> bool:
        return self.outcome == "missed"


def is_free(rules: Rules, index: int) -> bool:
    return rules.calls.free_first_round and index == 0


def round_kind(rules: Rules, index: int, calls: tuple[int | None, ...]) -> RoundKind:
    """A round counts as played until all its calls are in."""
    if is_free(rules, index):
        return "free"
    low = rules.unplayed
    if not low.on or None in calls:
        return "played"
    too_late = 0 < planned_rounds(rules, len(calls)) <= index + 1 and not low.in_last_round
    in_range = rules.calls.min_total <= total(calls) <= low.up_to_total
    return "unplayed" if in_range and not too_late else "played"


def total(numbers: Sequence[int | None]) -> int:
    return sum(filter(None, numbers))


def _within(allowed: int | str, call: int, tricks: int) -> bool:
    if isinstance(allowed, int):
        return tricks - call <= allowed
    return allowed == "any" or tricks == call or tricks < 2 * call


def score_seat(
    rules: Rules,
    kind: RoundKind,
    call: int | None,
    tricks: int | None,
    blind: bool = False,
    foul: bool = False,
    adjust: int = 0,
) -> Score:
    """What a seat scores by itself. A foul never gains."""
    score = _scored(rules, kind, call, tricks, blind, foul, adjust)
    if (
        foul
        and (fair := _scored(rules, kind, call, tricks, blind, False, adjust)).points < score.points
    ):
        return replace(fair, foul=True)
    return score


def _scored(
    rules: Rules,
    kind: RoundKind,
    call: int | None,
    tricks: int | None,
    blind: bool,
    foul: bool,
    adjust: int,
) -> Score:
    def score(outcome: Outcome, worth: int, times: int = 1, extra: int = 0, bags: int = 0) -> Score:
        return Score(call, tricks, blind, foul, adjust, outcome, worth, times, extra, bags)

    called, taken, points, bags_on = call or 0, tricks or 0, rules.points, rules.bags.on
    if kind == "free":
        return score("free", taken * points.per_call)
    if kind == "unplayed":
        return score("unplayed", called * points.per_call, extra=rules.unplayed.bonus)
    if rules.nil.on and called == 0:
        times, bags = 2 if blind else 1, taken * bags_on
        if taken == 0 and not foul:
            return score("nil", rules.nil.points, times)
        return score("missed", -rules.nil.points, times, bags * points.per_extra, bags)

    bonus = rules.is_bonus(called)
    allowed = rules.bonus.max_extra if bonus else points.max_extra
    if not foul and taken >= called and _within(allowed, called, taken):
        times, extras = rules.blind.made_times if blind else 1, taken - called
        if bonus:
            return score("bonus", rules.bonus.points, times, bags=extras * bags_on)
        worth = points.made + called * points.per_call
        if called == 0 and isinstance(points.zero_call, int):
            worth = points.zero_call
        return score("made", worth, times, extras * points.per_extra, extras * bags_on)

    lost = _tricks_lost(points.miss_loses, called, taken, foul)
    times = points.missed_times * (rules.blind.missed_times if blind else 1) if lost else 1
    consolation = 0 if foul else taken * points.per_trick_missed
    return score("missed", -lost * points.per_call, times, consolation)


def _tricks_lost(miss_loses: str, called: int, taken: int, foul: bool) -> int:
    if miss_loses == "nothing":
        return 0
    by_difference = miss_loses == "difference" or (miss_loses == "shortfall" and taken < called)
    return abs(called - taken) if by_difference and not foul else called


def _as_written(rules: Rules, score: Score, points: int | None) -> Score:
    if points is None:
        return score
    least = 0 if isinstance(rules.points.zero_call, int) else rules.points.made
    outcome: Outcome = "missed" if points < least else "made"
    if points == rules.bonus.points and rules.is_bonus(score.call or rules.bonus.from_call):
        outcome = "bonus"
    return replace(score, outcome=outcome, worth=points, times=1, extra=0, is_open=True)


def pool(rules: Rules, kind: RoundKind, alone: Sequence[Score]) -> tuple[Score, ...]:
    """A side's scores, given what each of its seats would score alone."""
    callers = [one for one in alone if not (rules.nil.on and one.call == 0)]
    if not rules.pooled or kind == "free" or not callers:
        return tuple(alone)
    takers = alone if rules.nil.helps_partner else callers
    call, tricks = total([one.call for one in callers]), total([one.tricks for one in takers])
    blind, foul = any(one.blind for one in callers), any(one.foul for one in callers)
    together = score_seat(rules, kind, call, tricks, blind, foul)
    scores, points = [], (together.worth, together.times, together.extra, together.bags)
    for one in alone:
        if one not in callers:
            gave_tricks = rules.nil.helps_partner and one.missed
            scores.append(replace(one, extra=0, bags=0) if gave_tricks else one)
            continue
        entry = one.call, one.tricks, one.blind, one.foul, one.adjust
        own = len(callers) == 1 and tricks == (one.tricks or 0)
        scores.append(Score(*entry, together.outcome, *points, 0, None if own else (call, tricks)))
        points = 0, 1, 0, 0
    return tuple(scores)


def with_bags(rules: Rules, side: Sequence[Score], held: int) -> tuple[tuple[Score, ...], int]:
    """A side's scores with any penalty, and the bags that it is left with."""
    penalties, left = divmod(held + sum(score.bags for score in side), rules.bags.limit)
    scores = list(side)
    if penalties:
        at = max(range(len(side)), key=lambda at: side[at].bags)
        scores[at] = replace(side[at], penalty=penalties * rules.bags.penalty)
    return tuple(scores), left


@lru_cache(maxsize=32)
def round_scorer(rules: Rules) -> Callable[[int, Round], tuple[Score, ...]]:
    """Scores each seat of a legal round as if alone. The same few come up again and again."""
    score = lru_cache(maxsize=1024)(partial(score_seat, rules))

    def score_round(index: int, round: Round) -> tuple[Score, ...]:
        kind = round_kind(rules, index, round.calls)
        if round.points:
            scores = enumerate(score(kind, *entry) for entry in round.entries())
            return tuple([_as_written(rules, one, round.written(seat)) for seat, one in scores])
        if round.blind or round.foul or round.adjust:
            return tuple([score(kind, *entry) for entry in round.entries()])
        return tuple(map(score, repeat(kind), round.calls, round.tricks))

    return score_round
