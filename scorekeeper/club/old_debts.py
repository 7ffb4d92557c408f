"""What format 2 counted for each debt that was forgiven, so that the upgrade changes no balance.

It pooled each evening's money with what its players already owed each other, and let forgiving
cancel no more than was then owed at that table.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable

from scorekeeper.club.account import is_on_account
from scorekeeper.club.library import Payment
from scorekeeper.club.people import People, Player
from scorekeeper.club.settling import settle_up
from scorekeeper.club.statistics import Result


def forgiven_in_format_2(
    people: People, results: Iterable[Result], payments: Iterable[Payment]
) -> dict[str, int]:
    """By the payment's id."""
    games: dict[str, list[Result]] = defaultdict(list)
    for result in sorted(results, key=lambda result: result.game.id):
        if is_on_account(result.game):
            games[result.game.evening].append(result)
    when = {key: max(one.game.when for one in results) for key, results in games.items()}
    evening_of = {one.game.id: key for key, results in games.items() for one in results}
    paid: dict[str, list[Payment]] = defaultdict(list)
    for payment in sorted(payments, key=lambda payment: (payment.at, payment.id)):
        both = games.keys() & {payment.evening, evening_of.get(payment.after, "")}
        evening = max(both, key=lambda key: (when[key], key), default=payment.evening)
        when.setdefault(evening, payment.at)
        paid[evening] += [] if payment.unticked else [payment]

    debts = _Debts(people)
    for evening in sorted(when, key=lambda key: (when[key], key)):
        counted = deque(result for result in games[evening] if result.has_money)
        balance: Counter[Player] = Counter()
        last = [counted[-1].game.id] if counted else []
        for after in sorted({*(payment.after for payment in paid[evening]), *last}):
            balance = Counter(dict.fromkeys(balance, 0))
            while counted and counted[0].game.id <= after:
                for side in counted.popleft().sides:
                    balance.update({people.player(owner): side.money for owner in side.owners})
            debts.tick_off(balance, [one for one in paid[evening] if one.after == after])
    return debts.forgiven


class _Debts:
    def __init__(self, people: People) -> None:
        self._player = people.player
        self._owed: dict[tuple[Player, Player], int] = {}
        self.forgiven: dict[str, int] = {}

    def _pool(self, balance: Counter[Player]) -> None:
        for payer, payee in [pair for pair in self._owed if balance.keys() >= set(pair)]:
            money = self._owed.pop((payer, payee))
            balance.update({payer: -money, payee: money})
        self._owed |= {(debt.payer, debt.payee): debt.money for debt in settle_up(balance)}

    def tick_off(self, balance: Counter[Player], payments: list[Payment]) -> None:
        pairs = {one.id: (self._player(one.payer), self._player(one.payee)) for one in payments}
        balance.update({player: 0 for pair in pairs.values() for player in pair})
        self._pool(balance)
        for payment in sorted(payments, key=lambda payment: payment.forgiven):
            (payer, payee), money = pairs[payment.id], payment.money
            if payment.forgiven:
                money = max(0, min(money, -balance[payer], balance[payee]))
                self.forgiven[payment.id] = money
            balance[payer] += money
            balance[payee] -= money
        for payment in payments:
            (payer, payee), money = pairs[payment.id], self.forgiven.get(payment.id, payment.money)
            if money <= self._owed.get((payer, payee), 0):
                self._owed[payer, payee] = self._owed.get((payer, payee), 0) - money
            else:
                change = Counter(dict.fromkeys(balance, 0))
                change[payer] += money
                change[payee] -= money
                self._pool(change)
