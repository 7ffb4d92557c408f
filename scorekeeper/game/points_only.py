"""Rounds that are known by their points: which calls and tricks could have given them."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.game.model import Game, Hand, Round
from scorekeeper.game.scoring import RoundKind, is_free, kind_for, score_seat
from scorekeeper.rules import Rules


class Way(NamedTuple):
    """One way for a seat to have scored its points."""

    kind: RoundKind
    call: int | None
    tricks: int | None
    blind: bool


def scores_alone(rules: Rules) -> bool:
    """Whether a seat's points follow from its own numbers in that round."""
    return not rules.teams.on and not rules.bags.on


def ways_of(rules: Rules, hand: Hand, round: Round) -> list[list[Way]]:
    """For each seat, its ways that are part of some legal round. All empty where there is none."""
    seats = range(len(round.calls))
    found: list[list[Way]] = [[] for _seat in seats]
    for kind, goal in _goals(rules, hand, len(seats)).items():
        alone = [_alone(rules, hand.tricks, kind, round, seat) for seat in seats]
        for ways, fitting in zip(
            found, _adding_up(alone, goal, _width(hand.tricks, seats)), strict=True
        ):
            ways += fitting
    return found


def settled(rules: Rules, hand: Hand, round: Round) -> Round:
    """With each number that only one value fits. Points stay where a number is still open."""
    ways = ways_of(rules, hand, round)
    if not all(ways):
        return round

    def only(values: set[int | None]) -> int | None:
        return values.pop() if len(values) == 1 else None

    calls = tuple(only({way.call for way in each}) for each in ways)
    tricks = tuple(only({way.tricks for way in each}) for each in ways)
    blind = tuple(seat for seat, each in enumerate(ways) if all(way.blind for way in each))
    filled = replace(round, calls=calls, tricks=tricks, blind=blind)
    if all(len({way[:3] for way in each}) == 1 for each in ways):
        return replace(filled, points=())
    return replace(filled, points=tuple(map(filled.written, range(len(ways)))))


def rescored(game: Game, new: Rules, index: int) -> Round | None:
    """The round under other rules, or None where that takes a number that is open."""
    old, round = game.rules, game.rounds[index]

    def on_sums(rules: Rules) -> object:
        return (
            rules.calls.min_total,
            rules.calls.max_total,
            rules.calls.hook,
            rules.calls.hook_from,
            rules.unplayed,
        )

    if not scores_alone(new) or (round.waits_for("call") and on_sums(old) != on_sums(new)):
        return None
    hand, points = replace(game, rules=new).dealt(index).tricks, list[int | None]()
    for seat, ways in enumerate(ways_of(old, game.dealt(index), round)):
        if round.written(seat) is None:
            points.append(None)
            continue
        could_be = {score_seat(new, *way, seat in round.foul).points for way in ways}
        calls = [(way.call, way.blind) for way in ways if way.call is not None]
        is_legal = {call in new.legal_calls(hand, blind=blind) for call, blind in calls}
        if len(could_be) != 1 or len(is_legal) > 1:
            return None
        points.append(could_be.pop())
    return replace(round, points=tuple(points))


@lru_cache(maxsize=256)
def _by_points(rules: Rules, hand: int, kind: RoundKind, foul: bool) -> dict[int, list[Way]]:
    calls: list[tuple[int | None, bool]] = [(None, False)]
    if kind != "free":
        calls = [
            (c, blind) for blind in (False, True) for c in rules.legal_calls(hand, blind=blind)
        ]
    counts = [None] if kind == "unplayed" else range(hand + 1)
    found = defaultdict(list)
    for way in (Way(kind, call, tricks, blind) for call, blind in calls for tricks in counts):
        found[score_seat(rules, *way, foul).points].append(way)
    return dict(found)


def _alone(rules: Rules, hand: int, kind: RoundKind, round: Round, seat: int) -> list[Way]:
    call, tricks, blind, foul, _adjust = round.entry(seat)
    if seat in round.out:
        return [Way("out", None, None, False)]
    if (points := round.written(seat)) is None:
        way = Way(kind, call, tricks, blind)
        is_whole = (call is None) == (kind == "free") and (tricks is None) == (kind == "unplayed")
        return [way] if is_whole else []
    return [
        way
        for way in _by_points(rules, hand, kind, foul).get(points, ())
        if call in (None, way.call) and tricks in (None, way.tricks) and way.blind >= blind
    ]


# A set of (sum of calls, sum of tricks) pairs is one integer, with a bit for each pair. Adding a
# seat's way to every pair is then one shift, so ten seats cost no more than ten times one.
def _width(hand: int, seats: Sequence[int]) -> int:
    return hand * len(seats) + 1


@lru_cache(maxsize=256)
def _goals(rules: Rules, hand: Hand, seats: int) -> dict[RoundKind, int]:
    """The sums at which a round of each kind stands."""
    tricks, limits = hand.tricks, rules.calls
    if is_free(rules, hand.index):
        return {"free": 1 << tricks}
    width = _width(tricks, range(seats))
    goals: dict[RoundKind, int] = defaultdict(int)
    for called in range(limits.min_total, min(limits.max_total or width, width - 1) + 1):
        if not rules.is_hooked(called, tricks):
            kind = kind_for(rules, hand, called)
            goals[kind] |= 1 << called * width + (tricks if kind == "played" else 0)
    return dict(goals)


def _adding_up(alone: list[list[Way]], goal: int, width: int) -> list[list[Way]]:
    def step(way: Way) -> int:
        return (way.call or 0) * width + (way.tricks or 0)

    reached = [1]  # The sums that the seats before each seat can make.
    for ways in alone[:-1]:
        reached.append(reduce(or_, (reached[-1] << step(way) for way in ways), 0))
    fitting = []
    for ways, before in zip(reversed(alone), reversed(reached), strict=True):
        fitting.append([way for way in ways if before << step(way) & goal])
        goal = reduce(or_, (goal >> step(way) for way in ways), 0)
    return fitting[::-1]
