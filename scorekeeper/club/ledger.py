"""Who still owes whom: every evening's money, less what has been ticked off.

Evenings are taken in order. An evening's money is pooled with what its players already owe each
other, and settled in the fewest payments. A payment is written under the game that it followed,
whenever it was made. So a debt is carried on, and only ever moves among one evening's players.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from scorekeeper.club.evening import Debt, settle_up
from scorekeeper.club.library import Payment
from scorekeeper.club.people import Player
from scorekeeper.club.statistics import Result
from scorekeeper.game.model import Game


class Refund(Debt):
    """A debt to someone who has paid more than the games now come to."""

    __slots__ = ()


class Source(NamedTuple):
    """Where a debt was last worked out."""

    evening: str
    after: str  # A game's id.


class _Owed(NamedTuple):
    debt: Debt
    source: Source


@lru_cache(maxsize=4096)
def _settled(balance: tuple[tuple[Player, int], ...]) -> list[Debt]:
    return settle_up(dict(balance))


class Ledger:
    def __init__(
        self,
        results: Iterable[Result],
        payments: Iterable[Payment],
        player: Callable[[str], Player],
    ) -> None:
        """`player` gives who an id now is."""
        self._player = player
        self._owed: dict[tuple[Player, ...], _Owed] = {}
        self._links: dict[str, set[str]] = defaultdict(set)
        self._taken_in: set[str] = set()
        self.carried: dict[str, list[Debt]] = defaultdict(list)  # Into each evening.
        self.payments: dict[str, list[Payment]] = defaultdict(list)  # By evening, unticked too.
        self.forgiven: dict[str, int] = {}  # By payment: how much of it was there to forgive.

        staked = [r for r in results if r.game.on_account and r.game.rules.stakes.on]
        self.left_out: list[Game] = [result.game for result in staked if not result.has_money]
        evenings: dict[str, list[Result]] = defaultdict(list)
        for result in staked:
            evenings[result.game.evening].append(result)
        when = {key: max(r.game.when for r in games) for key, games in evenings.items()}
        evening_of = {result.game.id: result.game.evening for result in staked}
        for payment in sorted(payments, key=lambda payment: (payment.at, payment.id)):
            # If its game has moved, it goes with the later evening, which has the debts of both.
            both = evenings.keys() & {payment.evening, evening_of.get(payment.after, "")}
            evening = max(both, key=lambda key: (when[key], key), default=payment.evening)
            self.payments[evening].append(payment)
            when.setdefault(evening, payment.at)
        for evening in sorted(when, key=lambda key: (when[key], key)):
            self._add_evening(evening, evenings[evening])

    def _add_evening(self, evening: str, results: list[Result]) -> None:
        counted = sorted((r for r in results if r.has_money), key=lambda r: r.game.id, reverse=True)
        paid = [payment for payment in self.payments.get(evening, ()) if not payment.unticked]
        table: dict[Player, int] = {}
        for after in sorted({p.after for p in paid} | {r.game.id for r in counted[:1]}):
            balance, payments = Counter(table), [p for p in paid if p.after == after]
            while counted and counted[-1].game.id <= after:
                result = counted.pop()
                for side in result.sides:
                    for owner in side.owners:
                        balance[self._player(owner)] += side.money
            balance.update({one: 0 for payment in payments for one in self._pair(payment)})
            table, source = dict.fromkeys(balance, 0), Source(evening, after)
            self._pool(source, balance)
            if payments:
                self._tick_off(source, payments, balance)
        if not all(result.has_money for result in results):
            # These debts will be pooled when a game ends, perhaps on another phone.
            seated = {self._player(one) for result in results for one in result.game.everyone}
            for owed in self._among(seated):
                self._link(evening, owed.source.evening)

    def _pair(self, payment: Payment) -> tuple[Player, Player]:
        return self._player(payment.payer), self._player(payment.payee)

    def _link(self, one: str, other: str) -> None:
        self._links[one].add(other)
        self._links[other].add(one)

    def _among(self, table: Collection[Player]) -> list[_Owed]:
        if len(table) ** 2 > len(self._owed):
            return [owed for (a, b), owed in self._owed.items() if a in table and b in table]
        return [owed for pair in permutations(table, 2) if (owed := self._owed.get(pair))]

    def _pool(self, source: Source, balance: Counter[Player]) -> None:
        """Add the debts among its players to a balance, and settle it."""
        for debt, (evening, _after) in self._among(balance):
            del self._owed[debt.payer, debt.payee]
            balance[debt.payer] -= debt.money
            balance[debt.payee] += debt.money
            if evening != source.evening:
                self.carried[source.evening].append(debt)
                self._link(source.evening, evening)
                self._taken_in.add(evening)
        # In order of id, so that every phone pairs them alike.
        for debt in _settled(tuple(sorted(balance.items(), key=lambda item: item[0].id))):
            self._owed[debt.payer, debt.payee] = _Owed(debt, source)

    def _tick_off(
        self, source: Source, payments: list[Payment], balance: Mapping[Player, int]
    ) -> None:
        # Cash counts in full. Forgiving only cancels what is left, so it makes nobody a creditor.
        left = dict(balance)
        for payment in sorted(payments, key=lambda payment: payment.forgiven):
            (payer, payee), money = self._pair(payment), payment.money
            if payment.forgiven:
                money = self.forgiven[payment.id] = max(0, min(money, -left[payer], left[payee]))
            left[payer] += money
            left[payee] -= money
        for payment in payments:
            if money := self.forgiven.get(payment.id, payment.money):
                self._pay(source, Debt(*self._pair(payment), money), balance)
        cash = [self._pair(payment) for payment in payments if not payment.forgiven]
        payers, paid = {payer for payer, _payee in cash}, {payee for _payer, payee in cash}
        for debt, _source in self._among(balance):
            # A winner who has also paid someone is owed her winnings, not a refund.
            if debt.payee in payers and (debt.payer in paid or balance[debt.payee] <= 0):
                self._owed[debt.payer, debt.payee] = _Owed(Refund(*debt), source)

    def _pay(self, source: Source, paid: Debt, table: Iterable[Player]) -> None:
        payer, payee, money = paid
        owed = self._owed.get((payer, payee))
        if owed and money == owed.debt.money:
            del self._owed[payer, payee]
        elif owed and money < owed.debt.money:
            self._owed[payer, payee] = _Owed(Debt(payer, payee, owed.debt.money - money), source)
        else:
            # A correction has changed the debt that this paid, so the table settles afresh.
            balance = Counter(dict.fromkeys(table, 0))
            balance[payer] += money
            balance[payee] -= money
            self._pool(source, balance)

    def debts(self, among: Collection[Player] | None = None) -> list[Debt]:
        """The largest first."""
        found = (o.debt for o in (self._owed.values() if among is None else self._among(among)))
        return sorted(found, key=lambda debt: (-debt.money, debt.payer.name, debt.payee.name))

    def runs_on(self, evening: str) -> bool:
        """Whether its players' debts have been worked out again since."""
        return evening in self._taken_in

    def source_of(self, payer: Player, payee: Player) -> Source:
        return self._owed[payer, payee].source

    def tied_to(self, *evenings: str) -> set[str]:
        """These evenings, and those whose debts run into or out of them."""
        found, next_ones = set(evenings), list(evenings)
        while next_ones:
            new = self._links.get(next_ones.pop(), set()) - found
            found |= new
            next_ones += new
        return found
