"""Noting what one member of a group has paid another, or forgiven her."""

from msgspec.structs import replace

from scorekeeper.club.evening import Evening
from scorekeeper.club.groups import Group
from scorekeeper.club.library import Backup, Payment
from scorekeeper.club.settling import Debt
from scorekeeper.errors import Refused
from scorekeeper.game.model import LAST_STAMP, id_from, new_id, now
from scorekeeper.i18n import _, digits
from scorekeeper.session.groups import Groups
from scorekeeper.session.saving import Saver, saved
from scorekeeper.storage.store import Store
from scorekeeper.sync.accounts import changed_at, combine_payment
from scorekeeper.sync.exchange import TickedTwice, ticked_twice
from scorekeeper.text.numbers import HUNDREDTHS, money_text, read_number, to_units

_MOST_MONEY = 1_000_000_000 * HUNDREDTHS


def read_amount(typed: str) -> int:
    """The hundredths of a payment, as it was typed."""
    number = read_number(typed)
    return _checked_amount(to_units(number, HUNDREDTHS) if number else None)


def _checked_amount(money: int | None) -> int:
    if money is None or not 0 < money <= _MOST_MONEY:
        raise Refused(
            _("Type an amount, such as {whole} or {part}.", whole=50, part=digits("49.50"))
        )
    return money


class Payments:
    def __init__(self, store: Store, saver: Saver, groups: Groups) -> None:
        self._store, self._saver, self._groups = store, saver, groups

    async def note(self, group_id: str, paid: Debt, *, forgiven: bool = False) -> list[str]:
        """Gives the ids of the payment's parts: one, unless a player is two who were merged."""
        key = new_id()  # Outside the change, so that a retry notes it once.

        def change(group: Group) -> list[str]:
            account, player = group.account, group.people.player
            now_paid = Debt(player(paid.payer.id), player(paid.payee.id), paid.money)
            if key in self._store.payments:
                return [key]
            _check(group, now_paid, forgiven=forgiven)
            # It comes after the group's other payments, even if the clock was set back.
            at = min(max([now(), *(one.at + 1 for one in group.payments)]), LAST_STAMP)
            after = max([account.last_game, *(one.after for one in group.payments)])
            evening = _evening_of(group, now_paid)
            parts = [
                Payment(
                    id_from(key, number) if number else key, *share, at, evening, after, forgiven
                )
                for number, share in enumerate(account.shares(now_paid))
            ]
            self._store.save_payments(parts)
            return [part.id for part in parts]

        return await self._groups.change(group_id, change)

    @saved
    def untick(self, *keys: str) -> None:
        payments = (self._store.payments[key] for key in keys)
        self._store.save_payments(replace(p, unticked=True, updated=now()) for p in payments)

    @saved
    def tick_again(self, key: str) -> None:
        """Undo `untick`. It is a new payment, since an unticked one stays so on every phone."""
        old = self._store.payments[key]
        self._store.save_payments([replace(old, id=id_from(key), unticked=False, updated=now())])

    def adopt(self, backup: Backup) -> tuple[int, int, list[TickedTwice]]:
        """Take in another phone's payments, except those that the table must be asked about.

        Gives how many were ticked, how many unticked, and the questions. Runs inside a change.
        """
        ours, doubts = self._store.payments, self._doubts(backup)
        waiting = {one.id for doubt in doubts for one in doubt.theirs}
        theirs = (one for one in backup.payments if one.id not in waiting)
        taken = [combine_payment(ours.get(one.id, one), one) for one in theirs]
        stood = {key for key, payment in ours.items() if not payment.unticked}
        self._store.save_payments(taken)
        ticked = sum(one.id not in stood and not one.unticked for one in taken)
        return ticked, sum(one.id in stood and one.unticked for one in taken), doubts

    def _doubts(self, backup: Backup) -> list[TickedTwice]:
        ours, sent = self._store.payments, {one.id for one in backup.payments}
        new = [one for one in backup.payments if one.id not in ours]
        if not new or ours.keys() <= sent:
            return []
        club, doubts = self._groups.now(), []
        evenings = {one.evening for one in new} | {game.evening for game in backup.games}

        def is_unseen(payment: Payment) -> bool:
            """Of a payment that was not sent. One that did not fit may be known there too."""
            if not backup.groups:
                return payment.evening in evenings
            return backup.remainder is None or changed_at(payment) > backup.remainder.until

        for group in club.groups:
            unseen = (one for one in group.payments if one.id not in sent and is_unseen(one))
            incoming = (one for one in new if club.group_of(one.evening) is group)
            doubts += ticked_twice(unseen, incoming, club.people.player)
        return doubts

    async def settle_doubt(self, doubt: TickedTwice, *, same_money: bool) -> None:
        payments = doubt.counted_once() if same_money else doubt.theirs
        await self._saver.run(lambda: self._store.save_payments(payments))


def _check(group: Group, paid: Debt, *, forgiven: bool) -> None:
    payer, payee, money = paid
    if payer == payee or not {payer, payee} <= set(group.members):
        raise Refused(_("A payment goes from one member of the group to another."))
    _checked_amount(money)
    if forgiven and money > (most := group.account.most_to_forgive(payer, payee)):
        raise Refused(_("No more than {money} can be forgiven.", money=money_text(most)))


def _evening_of(group: Group, paid: Debt) -> str:
    """The latest evening at which both played, or else either."""

    def present(evening: Evening) -> int:
        return len({paid.payer, paid.payee} & set(map(group.people.player, evening.player_ids)))

    latest = max(reversed(group.evenings), key=present, default=None)
    return latest.id if latest else group.payments[0].evening
