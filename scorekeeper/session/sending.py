"""What goes to another phone: everything, an evening with its group's account, or one game."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.club.library import Backup, Deletion, GroupRecord, Payment, Settings
from scorekeeper.errors import Refused
from scorekeeper.game.edits import new_author
from scorekeeper.game.model import Game
from scorekeeper.i18n import _, current_locale
from scorekeeper.session.groups import Groups
from scorekeeper.session.roster import Roster
from scorekeeper.session.saving import NotSaved, Saver
from scorekeeper.storage.store import Store
from scorekeeper.sync.accounts import Entry, changed_at, remainder_of

_MOST_TRIED = 400  # More entries than any link holds.
_ROOM_FOR_REMAINDER = 80  # Letters.


def _ids(games: Iterable[Game], payments: Iterable[Payment]) -> set[str]:
    played = {player for game in games for player in game.everyone}
    return played | {key for payment in payments for key in (payment.payer, payment.payee)}


class Sender:
    """Games keep the ids that they were played by, so that a merge can still be taken apart."""

    def __init__(self, store: Store, saver: Saver, roster: Roster, groups: Groups) -> None:
        self._store, self._saver, self._roster, self._groups = store, saver, roster, groups

    def everything(self) -> Backup:
        store = self._store
        games, payments = tuple(store.games()), tuple(store.payments.values())
        here = {game.id for game in games} | store.rule_sets.keys()
        return Backup(
            games,
            self._roster.people.records_for([*store.people, *_ids(games, payments)]),
            tuple(store.rule_sets.values()),
            replace(store.settings, phone="", hand_overs=0),
            tuple(one for one in store.deletions.values() if one.id not in here),
            payments,
            tuple(store.seasons.values()),
            self._vouched_for(store.groups.values()),
            tuple(store.placings.values()),
        )

    def game(self, game_id: str, *, on_account: bool = True) -> Backup:
        """Without `on_account`, it adds nothing to the account of whoever keeps it."""
        record = self._store.record(game_id)
        if record is None:
            raise Refused(_("This game has been deleted."))
        return self._of([replace(record.game, on_account=record.game.on_account and on_account)])

    async def hand_over(self, group_id: str, evening: str | None = None) -> "HandOver":
        """A group's account, with one of its evenings first."""
        await self._groups.read()
        with suppress(NotSaved):  # A full phone is the one that most needs to hand over.
            await self._saver.run(self._count_hand_over, quietly=True)
        club, store = await self._groups.read(), self._store
        if (group := club.group(group_id)) is None:
            raise Refused(_("This group is no longer here."))
        ids = {record.id for record in group.records}
        placings = {key: one for key, one in club.placings.items() if ids & {one.group, *one.left}}
        evenings = (club.evenings[key] for key in placings if key in club.evenings)
        games = {result.game.id: result.game for one in evenings for result in one.results}
        deleted = (one for one in store.deletions.values() if one.evening in placings)
        entries: list[Entry] = [*games.values(), *group.payments]
        entries += [one for one in deleted if not store.record(one.id)]
        # A rename or a merge is small, and may change whose an old debt is.
        members = self._roster.people.records_for(player.id for player in group.members)
        changed = [person.id for person in members if person.edits]
        records = self._vouched_for(group.records)

        def pack(some: Sequence[Entry]) -> Backup:
            used = {entry.evening for entry in some}
            return replace(
                self._of(some, changed),
                groups=records,
                placings=tuple(one for key, one in placings.items() if key in used or one.left),
            )

        def is_counted(entry: Entry) -> bool:
            return placings[entry.evening or ""].group in ids

        first = [entry for entry in entries if entry.evening == evening]
        rest = sorted((e for e in entries if e.evening != evening), key=changed_at, reverse=True)
        return HandOver(first, rest, pack, is_counted)

    def _count_hand_over(self) -> None:
        settings = self._store.settings
        phone, number = settings.phone or new_author(), settings.hand_overs + 1
        with suppress(OSError):
            self._store.save_settings(replace(settings, phone=phone, hand_overs=number))

    def _vouched_for(self, records: Iterable[GroupRecord]) -> tuple[GroupRecord, ...]:
        settings = self._store.settings
        own = {settings.phone: settings.hand_overs} if settings.phone else {}
        return tuple(replace(one, heard=one.heard | own, whole=one.whole | own) for one in records)

    def _of(self, entries: Sequence[Entry], people: Iterable[str] = ()) -> Backup:
        store = self._store
        # A revision means nothing on another phone, and takes room in a QR code.
        games = tuple(replace(one, revision=0) for one in entries if isinstance(one, Game))
        payments = tuple(one for one in entries if isinstance(one, Payment))
        names = {game.rules.name for game in games}
        currency = store.settings.currency or current_locale.get().currency
        for_money = payments or any(game.rules.stakes.on for game in games)
        return Backup(
            games,
            self._roster.people.records_for([*people, *_ids(games, payments)]),
            tuple(one for one in store.rule_sets.values() if one.rules.name in names),
            Settings(currency=currency) if for_money else None,
            tuple(one for one in entries if isinstance(one, Deletion)),
            payments,
        )


class HandOver(NamedTuple):
    first: list[Entry]  # The evening's, which always go.
    rest: list[Entry]  # The latest change first.
    pack: Callable[[Sequence[Entry]], Backup]
    is_counted: Callable[[Entry], bool]  # False for one that has left the group.

    def whole(self) -> Backup:
        return self.pack([*self.first, *self.rest])

    def within(self, letters: int) -> Backup | None:
        """As much as fits a code of that many letters. None where the evening alone does not."""
        from scorekeeper.formats.handover import write_code  # Kept out of the start.

        def overflows(count: int) -> bool:
            room = letters - _ROOM_FOR_REMAINDER * (count < len(self.rest))
            return write_code(self.pack([*self.first, *self.rest[:count]]), room) is None

        counts = range(min(len(self.rest), _MOST_TRIED) + 1)
        count = bisect_left(counts, True, key=overflows) - 1
        if count < 0:
            return None
        backup, left = self.pack([*self.first, *self.rest[:count]]), self.rest[count:]
        if not left:
            return backup
        remainder = remainder_of(filter(self.is_counted, left), changed_at(left[0]))
        return replace(backup, remainder=remainder)
