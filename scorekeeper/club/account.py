"""A group's one account. A balance is a plain sum: games' money, plus paid, less received."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from functools import cached_property

from scorekeeper.club.library import Payment
from scorekeeper.club.people import People, Player
from scorekeeper.club.settling import Debt, settle_up
from scorekeeper.club.statistics import Result
from scorekeeper.game.model import FIRST_ID, Game


def is_on_account(game: Game) -> bool:
    return game.on_account and game.rules.stakes.on


class Account:
    def __init__(
        self, people: People, results: Iterable[Result], payments: Iterable[Payment]
    ) -> None:
        self._people = people
        self._by_id: Counter[str] = Counter()  # Those who are merged keep their own sums.
        staked = [result for result in results if is_on_account(result.game)]
        counted = sorted((one for one in staked if one.has_money), key=lambda one: one.game.id)
        self.left_out = [result.game for result in staked if not result.has_money]
        self.last_game = counted[-1].game.id if counted else FIRST_ID
        self.counts_as: dict[str, int] = {}  # By payment. Forgiving may count for less.
        since: list[Payment] = []

        # Only forgiving depends on the order: it cancels what was then owed, after any cash.
        standing = (payment for payment in payments if not payment.unticked)
        games = deque(counted)
        for payment in sorted(standing, key=lambda one: (one.after, one.forgiven, one.at, one.id)):
            while games and games[0].game.id <= payment.after:
                self._add_game(games.popleft())
            self._add_payment(payment)
            if not games:
                since.append(payment)
        for result in games:
            self._add_game(result)
        self._since_last_game = [
            Debt(people.player(one.payer), people.player(one.payee), self.counts_as[one.id])
            for one in sorted(since, key=lambda one: (one.at, one.id))
            if self.counts_as[one.id]
        ]

    def _add_game(self, result: Result) -> None:
        for side in result.sides:
            for owner in side.owners:
                self._by_id[owner] += side.money

    def _add_payment(self, payment: Payment) -> None:
        payer, payee = self._people.player(payment.payer), self._people.player(payment.payee)
        money = payment.money
        if payment.forgiven and not payment.in_full:
            money = min(money, self.most_to_forgive(payer, payee))
        self._by_id[payment.payer] += money
        self._by_id[payment.payee] -= money
        self.counts_as[payment.id] = money

    def _ids_of(self, player: Player) -> list[str]:
        return [record.id for record in self._people.records_of(player.id)] or [player.id]

    def balance_of(self, player: Player) -> int:
        """Above zero for someone who is owed."""
        return sum(self._by_id[key] for key in self._ids_of(player))

    def most_to_forgive(self, payer: Player, payee: Player) -> int:
        return max(0, min(-self.balance_of(payer), self.balance_of(payee)))

    @cached_property
    def balances(self) -> dict[Player, int]:
        """Of those who owe or are owed, the highest first."""
        players = set(map(self._people.player, self._by_id))
        ranked = sorted(players, key=lambda player: (-self.balance_of(player), player.name))
        return {player: money for player in ranked if (money := self.balance_of(player))}

    @cached_property
    def debts(self) -> list[Debt]:
        """Payments that would clear the balances, the largest first.

        They are worked out as of the last game. Making one of them only takes it off the list, and
        any other payment has them worked out afresh.
        """
        balance = Counter(self.balances)
        for payer, payee, money in self._since_last_game:
            balance[payer] -= money
            balance[payee] += money
        owed = _by_pair(settle_up(balance))
        for payer, payee, money in self._since_last_game:
            balance[payer] += money
            balance[payee] -= money
            if money <= owed.get((payer, payee), 0):
                owed[payer, payee] -= money
            elif payer != payee:
                owed = _by_pair(settle_up(balance))
        debts = [Debt(*pair, money) for pair, money in owed.items() if money]
        return sorted(debts, key=lambda debt: (-debt.money, debt.payer.name, debt.payee.name))

    def shares(self, paid: Debt) -> Iterator[tuple[str, str, int]]:
        """A payment under the ids that ran up the debt, so that it is right if they are parted."""
        payers, payees = self._dues(paid.payer, -1), self._dues(paid.payee, 1)
        left = paid.money
        while left:
            payer, payee = max(payers, key=payers.__getitem__), max(payees, key=payees.__getitem__)
            dues = [dues[key] for dues, key in ((payers, payer), (payees, payee)) if len(dues) > 1]
            money = min([left, *(due for due in dues if due > 0)])
            yield payer, payee, money
            payers[payer] -= money
            payees[payee] -= money
            left -= money

    def _dues(self, player: Player, sign: int) -> dict[str, int]:
        dues = {key: due for key in self._ids_of(player) if (due := sign * self._by_id[key]) > 0}
        return dues or {player.id: 0}


def _by_pair(debts: Iterable[Debt]) -> dict[tuple[Player, Player], int]:
    return {(debt.payer, debt.payee): debt.money for debt in debts}
