"""An evening's games: whether it is still under way, and who pays whom."""

from collections.abc import Mapping
from typing import NamedTuple

from scorekeeper.club.people import Player
from scorekeeper.game.model import Game
from scorekeeper.text.dates import day_of

# Finding the fewest payments doubles in cost with each player.
MOST_EXACT = 16
_EVENING_LASTS = 6 * 60 * 60 * 1000  # After its last number.


class Debt(NamedTuple):
    payer: Player
    payee: Player
    money: int


def is_under_way(game: Game, now: int) -> bool:
    """Whether this game keeps its evening open to new ones."""
    last = max(game.started, game.last_number) if game.dated is None else game.dated
    return abs(now - last) < _EVENING_LASTS


def is_beside(game: Game, stamp: int) -> bool:
    """Whether a game at that time could be of this game's evening."""
    return abs(game.when - stamp) < _EVENING_LASTS or day_of(game.when) == day_of(stamp)


def settle_up(balance: Mapping[Player, int]) -> list[Debt]:
    """The fewest payments that clear a balance which adds up to zero."""
    owed = {player: money for player, money in balance.items() if money}
    payments = []
    for group in _closed_groups(owed):
        left = {player: owed[player] for player in group}
        while any(left.values()):
            payer, payee = min(left, key=left.__getitem__), max(left, key=left.__getitem__)
            money = min(-left[payer], left[payee])
            payments.append(Debt(payer, payee, money))
            left[payer] += money
            left[payee] -= money
    return payments


def _closed_groups(owed: Mapping[Player, int]) -> list[list[Player]]:
    """As many groups as possible that each add up to zero. Each one saves a payment."""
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

    groups: list[list[Player]] = []
    subset = len(sums) - 1
    while subset:
        if not sums[subset]:
            groups.append([])
        _most, bit = max((most[subset ^ bit], bit) for bit in bits if subset & bit)
        groups[-1].append(players[bits.index(bit)])
        subset ^= bit
    return groups
