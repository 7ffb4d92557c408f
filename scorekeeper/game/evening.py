"""A run of rematches: the running balance, and who pays whom."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from scorekeeper.game.model import Game, Player
from scorekeeper.game.sheet import Sheet

# Finding the fewest payments doubles in cost with each player.
MOST_EXACT = 16
_EVENING_LASTS = 18 * 60 * 60 * 1000


class Standing(NamedTuple):
    player: Player
    games: int
    wins: int
    money: int


class Payment(NamedTuple):
    payer: Player
    payee: Player
    money: int


def evening_after(game: Game, now: int) -> str | None:
    """The evening that a rematch joins. Days later, it starts a new one with a clean balance."""
    return game.evening if now - game.started < _EVENING_LASTS else None


def standings(sheets: Iterable[Sheet]) -> list[Standing]:
    """Over the finished games, best first."""
    games: Counter[Player] = Counter()
    wins: Counter[Player] = Counter()
    money: Counter[Player] = Counter()
    for sheet in sheets:
        for seat, player in enumerate(sheet.game.players if sheet.finished else ()):
            games[player] += 1
            wins[player] += sheet.places[seat] == 1
            money[player] += sheet.amounts[seat].money if sheet.amounts else 0
    found = (Standing(player, games[player], wins[player], money[player]) for player in games)
    return sorted(found, key=lambda standing: (-standing.money, -standing.wins))


def settle_up(balance: Mapping[Player, int]) -> list[Payment]:
    """The fewest payments that clear a balance which adds up to zero."""
    owed = {player: money for player, money in balance.items() if money}
    payments = []
    for group in _closed_groups(owed):
        left = {player: owed[player] for player in group}
        while any(left.values()):
            payer, payee = min(left, key=left.__getitem__), max(left, key=left.__getitem__)
            money = min(-left[payer], left[payee])
            payments.append(Payment(payer, payee, money))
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
