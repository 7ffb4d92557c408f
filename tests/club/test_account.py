"""An account's balances and suggestions, whatever is played, paid and forgiven."""

from collections import Counter
from itertools import combinations, count
from random import Random

import pytest
from msgspec.structs import replace

from scorekeeper.club.account import Account
from scorekeeper.club.library import Payment, Person
from scorekeeper.club.people import People, Player
from scorekeeper.club.settling import Debt, settle_up
from scorekeeper.club.statistics import result_of
from scorekeeper.game.model import Round, new_game
from scorekeeper.game.tally import tally_of
from scorekeeper.rules import from_mapping
from tests.tables import NAMES

RULES = from_mapping({"end": {"rounds": 1}, "stakes": {"on": True}})
PEOPLE = People.of(Person(f"{number:020x}", name) for number, name in enumerate(NAMES[:7]))
SEEDS = range(40)


def fewest(amounts):
    """By trying every circle that the first could settle in."""
    if not amounts:
        return 0
    others = range(1, len(amounts))
    circles = (some for size in others for some in combinations(others, size))
    return min(
        len(circle) + fewest([amounts[at] for at in others if at not in circle])
        for circle in circles
        if amounts[0] + sum(amounts[at] for at in circle) == 0
    )


def cleared_by(debts):
    balance = Counter()
    for payer, payee, money in debts:
        assert money > 0
        balance.update({payer: -money, payee: money})
    return dict(balance)


class Table:
    def __init__(self, seed):
        self.rng, self.results, self.payments, self._clock = Random(seed), [], [], count(1)

    @property
    def account(self):
        return Account(PEOPLE, self.results, self.payments)

    def play(self):
        game = new_game(tuple(self.rng.sample(list(PEOPLE.stored), 4)), RULES)
        rounds = (Round((self.rng.choice([5, 6]), 4, 3, 1), (5, 4, 3, 1)),)
        game = replace(game, id=f"{next(self._clock):020x}", rounds=rounds, on_account=True)
        self.results.append(result_of(tally_of(game)))

    def pay(self, paid, forgiven=False):
        at, last = next(self._clock), self.account.last_game
        pair = paid.payer.id, paid.payee.id
        self.payments.append(Payment(f"{at:020x}", *pair, paid.money, at, last, last, forgiven))

    def any_payment(self):
        payer, payee = map(PEOPLE.player, self.rng.sample(list(PEOPLE.stored), 2))
        return Debt(payer, payee, 500 * self.rng.randint(1, 12))

    def history(self):
        """Gives the account after each thing that happens."""
        self.play()
        for _step in range(25):
            luck = self.rng.random()
            if luck < 0.25:
                self.play()
            else:
                self.pay(self.any_payment(), forgiven=luck < 0.65)
            yield self.account


@pytest.mark.parametrize("seed", SEEDS)
def test_balances_add_up_to_zero_and_the_suggestions_clear_them(seed):
    for account in Table(seed).history():
        assert sum(account.balances.values()) == 0
        assert cleared_by(account.debts) == account.balances


@pytest.mark.parametrize("seed", SEEDS)
def test_the_suggestions_after_a_game_are_the_fewest(seed):
    table = Table(seed)
    for _account in table.history():
        if table.rng.random() < 0.3:
            table.play()
            assert len(table.account.debts) == fewest(list(table.account.balances.values()))


@pytest.mark.parametrize("seed", SEEDS)
def test_making_a_suggested_payment_whole_or_in_part_changes_no_other(seed):
    table = Table(seed)
    for account in table.history():
        if account.debts:
            debt = table.rng.choice(account.debts)
            money = table.rng.choice([debt.money, table.rng.randint(1, debt.money)])
            table.pay(debt._replace(money=money), forgiven=table.rng.random() < 0.3)
            left = set(account.debts) - {debt} | {debt._replace(money=debt.money - money)}
            assert set(table.account.debts) == {one for one in left if one.money}


@pytest.mark.parametrize("seed", SEEDS)
def test_forgiving_never_makes_a_creditor_or_a_debtor(seed):
    table = Table(seed)
    for before in table.history():
        paid = table.any_payment()
        table.pay(paid, forgiven=True)
        assert table.account.balance_of(paid.payer) <= max(0, before.balance_of(paid.payer))
        assert table.account.balance_of(paid.payee) >= min(0, before.balance_of(paid.payee))


@pytest.mark.parametrize("seed", range(10))
def test_the_order_in_which_things_arrive_changes_nothing(seed):
    table = Table(seed)
    *_earlier, account = table.history()
    table.rng.shuffle(table.results)
    table.rng.shuffle(table.payments)
    assert table.account.debts == account.debts


@pytest.mark.parametrize("seed", range(10))
def test_sixteen_people_who_can_settle_in_fours_need_twelve_payments_at_most(seed):
    rng, amounts = Random(seed), []
    for _circle in range(4):
        owed = [rng.randint(1, 9999) for _player in range(3)]
        amounts += [*owed, -sum(owed)]
    rng.shuffle(amounts)
    balance = {Player(f"{at:02}", str(at)): money for at, money in enumerate(amounts)}
    assert cleared_by(settle_up(balance)) == balance
    assert len(settle_up(balance)) <= 12
