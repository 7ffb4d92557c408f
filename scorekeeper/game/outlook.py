"""What it takes to win, once the end is in sight."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.game.model import Hand, Round
from scorekeeper.game.scoring import pool, round_kind, score_seat, with_bags
from scorekeeper.game.tally import Tally, bonus_wins, out_of_bounds
from scorekeeper.game.turn import open_fields
from scorekeeper.rules import Rules

_Rank = tuple[bool, int]  # Whether a bonus call wins the game, and the total.
_BELOW, _LEVEL = -1, 0


class _Finish(NamedTuple):
    """One way in which the round can go for a side."""

    tricks: int
    split: tuple[int, ...]  # By seat.
    rank: _Rank
    ends_game: bool
    missed: bool


class Chance(NamedTuple):
    """A side's trick counts that end the game with it first, alone or in a shared win."""

    counts: tuple[int, ...]  # All that it can still take.
    certain: tuple[int, ...]
    possible: tuple[int, ...]  # These depend on how the other tricks fall.
    play_off: tuple[int, ...]  # These can leave it tied for first, where that is played off.


class Outlook(NamedTuple):
    gaps: tuple[int, ...]  # Points behind the leader.
    last: bool  # The last round that was planned, or a play-off.
    tricks: int
    shares: bool  # A tie for first place is a shared win.
    # By side, once the calls are in and this round can end the game. They fit the tricks entered.
    finishes: Sequence[Sequence[_Finish]]

    def chance(self, side: int, missing: Collection[int] = ()) -> Chance:
        """`missing` holds other sides, which are taken to miss."""
        others = [
            {
                (one.tricks, one.rank, one.ends_game)
                for one in finishes
                if one.missed or other not in missing
            }
            for other, finishes in enumerate(self.finishes)
            if other != side
        ]
        against = cache(lambda rank, ends: _against(others, rank, ends))
        ends: dict[int, set[tuple[int, bool]]] = defaultdict(set)
        for mine in self.finishes[side]:
            for end, sums in against(mine.rank, mine.ends_game).items():
                if sums >> (self.tricks - mine.tricks) & 1:
                    ends[mine.tricks].add(end)
        wins = {(_BELOW, True), (_LEVEL, True)} if self.shares else {(_BELOW, True)}
        counts = tuple(sorted(ends))
        return Chance(
            counts,
            tuple(n for n in counts if ends[n] <= wins),
            tuple(n for n in counts if ends[n] & wins and ends[n] - wins),
            tuple(n for n in counts if (_LEVEL, True) in ends[n] - wins),
        )


def _against(
    others: Sequence[Collection[tuple[int, _Rank, bool]]], mine: _Rank, ends_game: bool
) -> dict[tuple[int, bool], int]:
    """By how the best of the others stands and whether the game ends: the tricks that the others
    can have taken between them, as bit n for n tricks."""
    sums = {(_BELOW, ends_game): 1}
    for side in others:
        before, sums = sums, defaultdict(int)
        for took, theirs, ends in side:
            stands = (theirs > mine) - (theirs < mine)
            for (best, ended), bits in before.items():
                sums[best if best > stands else stands, ended or ends] |= bits << took
    return sums


def outlook_of(tally: Tally) -> Outlook | None:
    """None while this round cannot be the last."""
    game, index, best = tally.game, len(tally.rows), max(tally.totals)
    rules, hand, end = game.rules, game.hand, game.rules.end
    last = 0 < game.planned_rounds <= index + 1
    if tally.finished or not (last or end.target or end.floor or rules.bonus.wins_game):
        return None
    tricks, finishes = game.dealt(index).tricks, []
    if "tricks" in open_fields(game, index, hand):
        called = replace(hand, tricks=(None,) * game.seats)
        bags = tuple(side.bags for side in tally.by_seat)
        every = _finishes(rules, game.dealt(index), tally.totals, bags, called)
        for side, ways in zip(tally.sides, every, strict=False):
            for at, seat in enumerate(side.seats):
                if (took := hand.tricks[seat]) is not None:
                    ways = [one for one in ways if one.split[at] == took]
            finishes.append(ways)
    if not (last or finishes or 0 < end.target <= best + _best_round(rules, tricks)):
        return None
    gaps = tuple(best - total for total in tally.totals)
    return Outlook(gaps, last, tricks, end.ties == "share", finishes)


@lru_cache(maxsize=32)
def _best_round(rules: Rules, hand: int) -> int:
    """About the most that a side can score: it only decides when the gaps are first shown."""
    return max(
        score_seat(rules, "played", call, tricks, blind).points
        for blind in (False, True)
        for call in rules.legal_calls(hand, blind=blind)
        for tricks in range(call, hand + 1)
    )


@lru_cache(maxsize=16)
def _finishes(
    rules: Rules, dealt: Hand, totals: tuple[int, ...], bags: tuple[int, ...], round: Round
) -> list[list[_Finish]]:
    """Empty where none of them ends the game."""
    seats, kind = len(totals), round_kind(rules, dealt, round)
    hand, last = dealt.tricks, dealt.is_last

    def of(side: range) -> Iterator[_Finish]:
        if side[0] in round.out:
            yield _Finish(
                0, (0,), (False, totals[side[0]] + round.adjustment(side[0])), last, False
            )
            return
        alone = [
            [score_seat(rules, kind, call, took, blind, foul, adjust) for took in range(hand + 1)]
            for call, _tricks, blind, foul, adjust in map(round.entry, side)
        ]
        for split in product(range(hand + 1), repeat=len(side)):
            if sum(split) <= hand:
                scores = pool(rules, kind, [alone[at][took] for at, took in enumerate(split)])
                scores, _left = with_bags(rules, scores, bags[side[0]])
                by_bonus = any(bonus_wins(rules, score) for score in scores)
                total = totals[side[0]] + sum(score.points for score in scores)
                ends = last or by_bonus or out_of_bounds(rules, total, total)
                missed = any(score.missed for score in scores)
                yield _Finish(sum(split), split, (by_bonus, total), ends, missed)

    found = [list(of(side)) for side in rules.seats_by_side(seats)]
    return found if any(one.ends_game for side in found for one in side) else []
