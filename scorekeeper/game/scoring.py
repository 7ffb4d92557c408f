"""The points for one round: for a seat, and for partners whose calls are pooled."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import repeat
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.game.model import Hand, Plan, Round
from scorekeeper.rules import Rules

RoundKind = Literal["played", "free", "unplayed", "out"]  # The last is of one seat.
Outcome = Literal["out", "free", "unplayed", "nil", "made", "bonus", "missed"]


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


def round_kind(rules: Rules, hand: Hand, round: Round) -> RoundKind:
    """A round counts as played until all its calls are in."""
    is_called = not rules.unplayed.on or not round.waits_for("call")
    return kind_for(rules, hand, total(round.calls) if is_called else None)


def kind_for(rules: Rules, hand: Hand, called: int | None) -> RoundKind:
    """The kind of a round whose calls add up to that."""
    low = rules.unplayed
    if is_free(rules, hand.index):
        return "free"
    if not low.on or called is None or (hand.is_last_by_rules and not low.in_last_round):
        return "played"
    return "unplayed" if rules.calls.min_total <= called <= low.up_to_total else "played"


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
    if kind == "out":
        return score("out", 0)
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

    lost = _tricks_lost(points.miss_loses, called, taken, foul) * points.per_call + points.missed
    times = points.missed_times * (rules.blind.missed_times if blind else 1) if lost else 1
    consolation = 0 if foul else taken * points.per_trick_missed
    return score("missed", -lost, times, consolation)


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
def round_scorer(plan: Plan) -> Callable[[int, Round], tuple[RoundKind, tuple[Score, ...]]]:
    """Gives a legal round's kind, and scores each seat as if alone. The same few scores recur."""
    rules = plan.rules
    score = lru_cache(maxsize=1024)(partial(score_seat, rules))
    always_played = not rules.unplayed.on and not rules.calls.free_first_round

    def score_round(index: int, round: Round) -> tuple[RoundKind, tuple[Score, ...]]:
        kind = "played" if always_played else round_kind(rules, plan.hand(index, round), round)
        if not (round.blind or round.foul or round.adjust or round.out or round.points):
            return kind, tuple(map(score, repeat(kind), round.calls, round.tricks))
        scores = []
        for seat, entry in enumerate(round.entries()):
            alone = score("out" if seat in round.out else kind, *entry)
            scores.append(_as_written(rules, alone, round.written(seat)))
        return kind, tuple(scores)

    return score_round
