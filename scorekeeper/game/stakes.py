"""Who owes what for a finished game. All money is hundredths."""

from collections.abc import Sequence

from msgspec import Struct

from scorekeeper.rules.model import Stakes


class Amount(Struct, frozen=True, gc=False):
    """What a side wins, or pays where it is negative, with the figures that explain it."""

    money: int
    place: int
    tied: int  # The sides that share this place, this one included.
    stakes: int  # What the shared places pay between them, in stakes.
    below_zero: bool
    big_win: bool


def worst_case(rules: Stakes, sides: int) -> int:
    """The most that one player can pay for one game."""
    return max(rules.payments(sides)) * rules.stake * rules.below_zero_times * rules.winner_times


def settle(rules: Stakes, totals: Sequence[int], places: Sequence[int]) -> tuple[Amount, ...]:
    """An amount for each side, as if it were one player."""
    ranked = sorted(range(len(places)), key=places.__getitem__)
    big_win = totals[ranked[0]] >= rules.winner_from
    stakes = [0, *rules.payments(len(places))]
    by_rank = [
        -stakes[rank]
        * rules.stake
        * (rules.below_zero_times if totals[side] < 0 else 1)
        * (rules.winner_times if big_win else 1)
        for rank, side in enumerate(ranked)
    ]
    by_rank[0] = -sum(by_rank)

    amounts = []
    for side, place in enumerate(places):
        tied = places.count(place)
        shared = slice(place - 1, place - 1 + tied)
        share, odd = divmod(sum(by_rank[shared]), tied)
        # A hundredth cannot be split, so the odd ones go round the tied sides in order.
        money = share + (places[:side].count(place) < odd)
        amounts.append(Amount(money, place, tied, sum(stakes[shared]), totals[side] < 0, big_win))
    return tuple(amounts)
