"""All that the walk knows of payments and debts."""

from scorekeeper.club.settling import Debt


async def settle_up(session, group, rng):
    """Pay or forgive a debt, whole or in part, pay any member, or take a payment back."""
    payments, luck = session.payments, rng.random()
    paid = [payment for payment in group.payments if not payment.unticked]
    if paid and luck < 0.25:
        await payments.untick(key := rng.choice(paid).id)
        if rng.random() < 0.3:
            await payments.tick_again(key)
    elif luck > 0.8:
        await payments.note(group.id, Debt(*rng.sample(group.members, 2), rng.randint(1, 5000)))
    elif group.account.debts:
        debt = rng.choice(group.account.debts)
        part = debt._replace(money=rng.choice([debt.money, rng.randint(1, debt.money)]))
        await payments.note(group.id, part, forgiven=rng.random() < 0.3)


async def answer_about_payments(session, restored):
    for doubt in restored.ticked_twice:
        await session.payments.settle_doubt(doubt, same_money=False)


def debts(group):
    """As a set of the payer's id, the payee's id and the money."""
    return {(payer.id, payee.id, money) for payer, payee, money in group.account.debts}
