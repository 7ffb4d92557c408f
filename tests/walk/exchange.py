"""One phone takes in what another has sent. Every phone gives the same answer to a question."""

from scorekeeper.game.cells import entered
from tests.walk.payments import answer_about_payments
from tests.walk.witness import numbers, numbers_on


async def receive(walk, sender, backup):
    phone, session, witness = walk.phone, walk.session, walk.witness
    before = numbers_on(phone)
    restored = await session.restore(backup)
    assert not restored.unread
    set_aside = [numbers(item.record.game) for item in session.deleted.all() if item.record]
    copies = [numbers_on(phone), *set_aside]
    for cell, number in before.items():
        assert number in [copy.get(cell) for copy in copies], f"{cell} cannot be had back"

    witness.told(phone, sender, {one.id for one in (*backup.games, *backup.deletions)})
    walk.disputes += len(restored.disputed)
    for theirs in restored.disputed:
        ours = session.sheet(theirs.id).game
        other, chosen = sorted([theirs, ours], key=lambda game: repr(entered(game)))
        await session.restorer.settle_dispute(theirs, take_theirs=chosen is theirs)
        witness.chose(phone, numbers(chosen), over=numbers(other))
    for records in restored.other_names:
        names = records[0].name, session.roster.people.stored[records[0].id].name
        await session.roster.settle_name(records, max(names))
    for deletion in restored.deleted_there:
        with witness.by_hand(phone):
            await session.restorer.settle_deletions([deletion], delete=deletion.id[-1] < "8")
    await answer_about_payments(session, restored)
    await session.receiver.agreement(backup)
