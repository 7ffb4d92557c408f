"""Groups, debts and payments in words."""

from collections import Counter

from scorekeeper.club.groups import Group
from scorekeeper.club.library import Payment
from scorekeeper.club.people import People
from scorekeeper.club.settling import Debt
from scorekeeper.i18n import N_, _, digits, in_line, join
from scorekeeper.present.standings import leaves_out
from scorekeeper.present.words import more_text
from scorekeeper.text.numbers import money_text

_NAMED = 3


def group_name(group: Group) -> str:
    """Its own, or else those of its first players."""
    name = group.name or _after_players(group)
    return f"{in_line(name)} ({digits(group.number)})" if group.number > 1 else name


def _after_players(group: Group) -> str:
    players = dict.fromkeys([*group.first_table, *sorted(group.members)])
    names = [player.name for player in players]
    if len(names) <= _NAMED + 1:
        return join(names) if names else _("Group")
    return f"{', '.join(map(in_line, names[:_NAMED]))} {more_text(len(names) - _NAMED)}"


def caveats(group: Group) -> list[str]:
    """What its debts do not cover."""
    told = [] if group.is_complete else [_("This account may be incomplete")]
    return [*told, leaves_out(len(group.account.left_out))] if group.account.left_out else told


def refund_notes(group: Group) -> list[str]:
    """Why someone is owed money although she has won none."""
    account, player = group.account, group.people.player
    won = Counter(account.balances)
    for payment in group.payments:
        money = account.counts_as.get(payment.id, 0)
        won[player(payment.payer)] -= money
        won[player(payment.payee)] += money
    overpaid = (one for one, money in account.balances.items() if money > 0 >= won[one])
    return [_("{name} paid more than the games now come to.", name=one.name) for one in overpaid]


def debt_text(debt: Debt, wording: str = N_("{payer} owes {payee} {money}")) -> str:
    return _(wording, payer=debt.payer.name, payee=debt.payee.name, money=money_text(debt.money))


def paid_text(paid: Debt, *, forgiven: bool) -> str:
    if forgiven:
        return debt_text(paid, N_("{payee} forgave {payer} {money}"))
    return debt_text(paid, N_("{payer} paid {payee} {money}"))


def payment_text(people: People, payment: Payment) -> str:
    paid = Debt(people.player(payment.payer), people.player(payment.payee), payment.money)
    return paid_text(paid, forgiven=payment.forgiven)
