"""Debts, and ticking them off."""

from msgspec.structs import replace

from scorekeeper.club.ledger import Ledger
from scorekeeper.club.library import Backup, Payment
from scorekeeper.club.people import Player
from scorekeeper.club.statistics import Result
from scorekeeper.errors import Refused
from scorekeeper.game.model import LAST_STAMP, id_from, new_id, now
from scorekeeper.i18n import _
from scorekeeper.session.history import History
from scorekeeper.session.roster import Roster
from scorekeeper.session.saving import Saver
from scorekeeper.storage import Store
from scorekeeper.sync.exchange import TickedTwice, ticked_twice
from scorekeeper.text.numbers import money_text


class Accounts:
    def __init__(self, store: Store, saver: Saver, roster: Roster, history: History) -> None:
        self._store, self._saver, self._roster, self._history = store, saver, roster, history
        self._held: tuple[object, Ledger] | None = None

    def player(self, player_id: str) -> Player:
        return self._roster.people.player(player_id)

    async def ledger(self) -> Ledger:
        return self._ledger_of(await self._history.results())

    def _ledger_of(self, results: list[Result]) -> Ledger:
        staked = [result for result in results if result.game.rules.stakes.on]
        inputs = staked, self._store.payments, self._roster.people
        if self._held is None or self._held[0] != inputs:
            self._held = inputs, Ledger(staked, self._store.payments.values(), self.player)
        return self._held[1]

    def payments(self) -> list[Payment]:
        """Those that stand, newest first."""
        ticked = (payment for payment in self._store.payments.values() if not payment.unticked)
        return sorted(ticked, key=lambda payment: -payment.at)

    async def tick(
        self, payer: Player, payee: Player, money: int, *, forgiven: bool = False
    ) -> str:
        """Note that a debt was paid or forgiven, whole or in part. Gives the payment's id."""
        results = await self._history.results()

        def change() -> str:
            ledger, pair = self._ledger_of(results), (payer, payee)
            owed = sum(debt.money for debt in ledger.debts(pair) if debt[:2] == pair)
            if not 0 < money <= owed:
                told = _(
                    "{payer} owes {payee} {money}",
                    payer=payer.name,
                    payee=payee.name,
                    money=money_text(owed),
                )
                raise Refused(_("{sentence}.", sentence=told))
            source = ledger.source_of(payer, payee)
            # It must come after the evening's other payments, even if the clock was set back.
            after = [one.at + 1 for one in ledger.payments.get(source.evening, ())]
            key, at = new_id(), min(max([now(), *after]), LAST_STAMP)
            paid = Payment(key, payer.id, payee.id, money, at, *source, forgiven)
            self._store.save_payments([paid])
            return key

        return await self._saver.run(change)

    async def untick(self, key: str) -> None:
        def change() -> None:
            self._store.save_payments([replace(self._store.payments[key], unticked=True)])

        await self._saver.run(change)

    async def tick_again(self, key: str) -> None:
        """Undo `untick`. It is a new payment, since an unticked one stays so on every phone."""

        def change() -> None:
            old = self._store.payments[key]
            self._store.save_payments([replace(old, id=id_from(key), unticked=False)])

        await self._saver.run(change)

    async def adopt(self, backup: Backup) -> tuple[int, list[TickedTwice]]:
        """Take in another phone's payments, except those that the table must be asked about.

        Gives how many were ticked or unticked, and the questions.
        """
        doubts = await self._doubts(backup)
        waiting = {one.id for doubt in doubts for one in doubt.theirs}

        def change() -> int:
            ours, theirs = self._store.payments, backup.payments
            new = [one for one in theirs if one.id not in ours and one.id not in waiting]
            unticked = [
                replace(ours[one.id], unticked=True)
                for one in theirs
                if one.unticked and one.id in ours and not ours[one.id].unticked
            ]
            self._store.save_payments([*new, *unticked])
            return len(unticked) + sum(not one.unticked for one in new)

        return await self._saver.run(change, quietly=True), doubts

    async def _doubts(self, backup: Backup) -> list[TickedTwice]:
        ours, sent = self._store.payments, {one.id for one in backup.payments}
        new = [one for one in backup.payments if one.id not in ours]
        if not new or ours.keys() <= sent:
            return []
        # A hand-over lacks the payments of other evenings, which says nothing about them.
        ledger = await self.ledger()
        tied = ledger.tied_to(*(game.evening for game in backup.games), *(p.evening for p in new))
        near = (one for key in sorted(tied) for one in ledger.payments.get(key, ()))
        return ticked_twice((one for one in near if one.id not in sent), new, self.player)

    async def settle_doubt(self, doubt: TickedTwice, *, same_money: bool) -> None:
        payments = doubt.counted_once() if same_money else doubt.theirs
        await self._saver.run(lambda: self._store.save_payments(payments))
