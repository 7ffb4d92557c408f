"""Who pays whom, to clear some balances."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from scorekeeper.club.people import Player

# Finding the fewest payments doubles in cost with each player.
MOST_EXACT = 16


class Debt(NamedTuple):
    payer: Player
    payee: Player
    money: int


def settle_up(balance: Mapping[Player, int]) -> list[Debt]:
    """The fewest payments that clear a balance which adds up to zero. Every phone pairs alike."""
    return list(_settled(tuple(sorted(item for item in balance.items() if item[1]))))


@lru_cache(maxsize=1024)
def _settled(balance: tuple[tuple[Player, int], ...]) -> list[Debt]:
    owed = dict(balance)
    payments = []
    for circle in _closed_circles(owed):
        left = {player: owed[player] for player in circle}
        while any(left.values()):
            payer, payee = min(left, key=left.__getitem__), max(left, key=left.__getitem__)
            money = min(-left[payer], left[payee])
            payments.append(Debt(payer, payee, money))
            left[payer] += money
            left[payee] -= money
    return payments


def _closed_circles(owed: Mapping[Player, int]) -> list[list[Player]]:
    """As many circles as possible that each add up to zero. Each one saves a payment."""
    players = list(owed)
    if len(players) > MOST_EXACT:
        return [players]
    sums = [0]  # By subset, with a bit for each player.
    for player in players:
        sums += [total + owed[player] for total in sums]
    bits = [1 << number for number in range(len(players))]
    most = [0] * len(sums)
    for subset in range(1, len(sums)):
        most[subset] = max([most[subset ^ bit] for bit in bits if subset & bit]) + (
            not sums[subset]
        )

    circles: list[list[Player]] = []
    subset = len(sums) - 1
    while subset:
        if not sums[subset]:
            circles.append([])
        _most, bit = max((most[subset ^ bit], bit) for bit in bits if subset & bit)
        circles[-1].append(players[bits.index(bit)])
        subset ^= bit
    return circles
