"""Who pays whom, to clear some balances."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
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


@lru_cache(maxsize=4096)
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
    closed = _closed_subsets(list(owed.values()))
    holding = _holding_circles(closed, len(players))

    # Take away one player at a time: the last without whom the rest still hold all their circles.
    circles: list[list[Player]] = []
    subset, left = 2 ** len(players) - 1, list(reversed(range(len(players))))
    while left:
        if closed >> subset & 1:
            circles.append([])
        family = holding[-1 - len(circles)]
        number = next(one for one in left if family >> (subset ^ 1 << one) & 1)
        circles[-1].append(players[number])
        left.remove(number)
        subset ^= 1 << number
    return circles


# A subset of the players is a number with a bit for each. A family of subsets is a far longer
# number with a bit for each subset, so that one shift adds a player to all of them at once.


def _closed_subsets(amounts: Sequence[int]) -> int:
    """The family of those that add up to zero, found half the players at a time."""
    half = len(amounts) // 2
    lower: Counter[int] = Counter()
    for subset, total in enumerate(_sums(amounts[:half])):
        lower[total] |= 1 << subset
    upper = enumerate(_sums(amounts[half:]))
    return sum(lower[-total] << (subset << half) for subset, total in upper if lower[-total])


def _sums(amounts: Sequence[int]) -> list[int]:
    sums = [0]
    for amount in amounts:
        sums += [total + amount for total in sums]
    return sums


def _holding_circles(closed: int, players: int) -> list[int]:
    """The family of the subsets that hold no circle or more, then one or more, and so on."""
    families = []
    while closed:
        larger = 0
        for player, without in enumerate(_families_without(players)):
            larger |= ((closed | larger) & without) << (1 << player)
        families.append(closed | larger)
        closed &= larger
    return families


@cache
def _families_without(players: int) -> list[int]:
    """For each player, the family of the subsets that she is not in."""
    runs = (1 << player for player in range(players))
    return [int(("0" * run + "1" * run) * (2**players // (2 * run)), 2) for run in runs]
