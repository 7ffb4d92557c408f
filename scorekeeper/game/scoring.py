"""The points for one seat in one round."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import repeat
from typing import Literal

from msgspec import Struct

from scorekeeper.game.model import Round
from scorekeeper.rules import Rules

RoundKind = Literal["played", "free", "unplayed"]
Outcome = Literal["free", "unplayed", "nil", "made", "bonus", "missed"]


class Score(Struct, frozen=True, gc=False):
    """What was entered for a seat and what it came to. All points are tenths."""

    call: int | None
    tricks: int | None
    blind: bool
    foul: bool
    adjust: int
    outcome: Outcome
    worth: int  # The call's own gain or loss, before a blind call multiplies it.
    times: int = 1
    extra: int = 0

    @property
    def points(self) -> int:
        return self.worth * self.times + self.extra + self.adjust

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
    too_late = 0 < rules.end.rounds <= index + 1 and not low.in_last_round
    in_range = rules.calls.min_total <= total(calls) <= low.up_to_total
    return "unplayed" if in_range and not too_late else "played"


def total(numbers: tuple[int | None, ...]) -> int:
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
    def score(outcome: Outcome, worth: int, times: int = 1, extra: int = 0) -> Score:
        return Score(call, tricks, blind, foul, adjust, outcome, worth, times, extra)

    called, taken, per_call = call or 0, tricks or 0, rules.points.per_call
    if kind == "free":
        return score("free", taken * per_call)
    if kind == "unplayed":
        return score("unplayed", called * per_call, extra=rules.unplayed.bonus)
    if rules.nil.on and called == 0:
        kept = taken == 0 and not foul
        return score("nil", rules.nil.points) if kept else score("missed", -rules.nil.points)

    bonus = rules.is_bonus(called)
    allowed = rules.bonus.max_extra if bonus else rules.points.max_extra
    if not foul and taken >= called and _within(allowed, called, taken):
        times = rules.blind.made_times if blind else 1
        if bonus:
            return score("bonus", rules.bonus.points, times)
        return score("made", called * per_call, times, (taken - called) * rules.points.per_extra)

    by_shortfall = rules.points.miss_loses == "shortfall" and taken < called and not foul
    lost = called - taken if by_shortfall else called
    return score("missed", -lost * per_call, rules.blind.missed_times if blind else 1)


@lru_cache(maxsize=32)
def round_scorer(rules: Rules) -> Callable[[int, Round], tuple[Score, ...]]:
    """Gives the scores of the legal round at an index. The same few come up again and again."""
    score = lru_cache(maxsize=1024)(partial(score_seat, rules))

    def score_round(index: int, round: Round) -> tuple[Score, ...]:
        kind = round_kind(rules, index, round.calls)
        if round.blind or round.foul or round.adjust:
            return tuple([score(kind, *entry) for entry in round.entries()])
        return tuple(map(score, repeat(kind), round.calls, round.tricks))

    return score_round
