"""What goes to another phone: everything, an evening, one game or one rule set."""

from collections.abc import Iterable

from msgspec.structs import replace

from scorekeeper.club.library import Backup, Payment, Settings
from scorekeeper.errors import Refused
from scorekeeper.game.model import Game, new_id, now
from scorekeeper.i18n import _, current_locale
from scorekeeper.session.accounts import Accounts
from scorekeeper.session.discarding import DAY
from scorekeeper.session.history import History
from scorekeeper.session.roster import Roster
from scorekeeper.storage import Store

_DELETIONS_TOLD = 7 * DAY


def _ids(games: Iterable[Game], payments: Iterable[Payment]) -> set[str]:
    played = {player for game in games for player in game.everyone}
    return played | {key for payment in payments for key in (payment.payer, payment.payee)}


class Sender:
    """Games keep the ids that they were played by, so that a merge can still be taken apart."""

    def __init__(self, store: Store, roster: Roster, history: History, accounts: Accounts) -> None:
        self._store, self._roster, self._history, self._accounts = store, roster, history, accounts

    def everything(self) -> Backup:
        store = self._store
        games, sets = tuple(store.games()), store.rule_sets
        here = {game.id for game in games} | sets.keys()
        return Backup(
            games,
            self._roster.people.records_for([*store.people, *_ids(games, store.payments.values())]),
            tuple(sets.values()),
            store.settings,
            tuple(one for one in store.deletions.values() if one.id not in here),
            tuple(store.payments.values()),
            tuple(store.seasons.values()),
        )

    def game(self, game_id: str, *, on_account: bool = True) -> Backup:
        """Without `on_account`, whoever keeps it is not shown its money as a debt."""
        record = self._store.record(game_id)
        if record is None:
            raise Refused(_("This game has been deleted."))
        return self._of([replace(record.game, on_account=record.game.on_account and on_account)])

    async def evening(self, evening: str, *, with_carried: bool = True) -> Backup:
        """With its payments and deletions, and the evenings that its debts run on from or into."""
        ledger, store = await self._accounts.ledger(), self._store
        evenings = sorted(ledger.tied_to(evening)) if with_carried else [evening]
        games = [game for key in evenings for game in self._history.stored_evening(key)]
        payments = (payment for key in evenings for payment in ledger.payments.get(key, ()))
        # An evening that was deleted whole cannot be handed over, so the next ones tell of it.
        lately = new_id(max(0, now() - _DELETIONS_TOLD))
        deletions = tuple(
            one
            for one in store.deletions.values()
            if one.evening
            and (one.evening in evenings or one.evening > lately)
            and not store.record(one.id)
        )
        return replace(self._of(games, payments), deletions=deletions)

    def _of(self, games: list[Game], payments: Iterable[Payment] = ()) -> Backup:
        store, paid = self._store, tuple(payments)
        people = self._roster.people.records_for(_ids(games, paid))
        names = {game.rules.name for game in games}
        sets = tuple(one for one in store.rule_sets.values() if one.rules.name in names)
        currency = store.settings.currency or current_locale.get().currency
        settings = Settings(currency=currency) if any(g.rules.stakes.on for g in games) else None
        # A revision means nothing on another phone, and takes room in a QR code.
        sent = tuple(replace(game, revision=0) for game in games)
        return Backup(sent, people, sets, settings, payments=paid)
