"""All that the walk knows of payments and debts."""


async def settle_up(session, rng):
    """Pay or forgive a debt, whole or in part, or take a payment back."""
    accounts = session.accounts
    debts, paid = (await accounts.ledger()).debts(), accounts.payments()
    if paid and rng.random() < 0.25:
        await accounts.untick(key := rng.choice(paid).id)
        if rng.random() < 0.3:
            await accounts.tick_again(key)
    elif debts:
        payer, payee, money = rng.choice(debts)
        part = rng.choice([money, rng.randint(1, money)])
        await accounts.tick(payer, payee, part, forgiven=rng.random() < 0.3)


async def answer_about_payments(session, restored):
    for doubt in restored.ticked_twice:
        await session.accounts.settle_doubt(doubt, same_money=False)


async def debts(session):
    """As a set of the payer's id, the payee's id and the money."""
    ledger = await session.accounts.ledger()
    return {(payer.id, payee.id, money) for payer, payee, money in ledger.debts()}
