"""What goes to another phone: everything, an evening with its group's account, or one game."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.club.library import Backup, Deletion, GroupRecord, Payment, Settings
from scorekeeper.errors import Refused
from scorekeeper.game.model import Game, now
from scorekeeper.i18n import _, current_locale
from scorekeeper.session.groups import Groups
from scorekeeper.session.roster import Roster
from scorekeeper.session.saving import NotSaved, Saver
from scorekeeper.storage.store import Store
from scorekeeper.sync.accounts import Entry, changed_at, entries_of, remainder_of, state_of

_MOST_TRIED = 400  # More entries than any link holds.


def _ids(games: Iterable[Game], payments: Iterable[Payment]) -> set[str]:
    played = {player for game in games for player in game.everyone}
    return played | {key for payment in payments for key in (payment.payer, payment.payee)}


def _vouched_for(records: Iterable[GroupRecord], own: dict[str, int]) -> tuple[GroupRecord, ...]:
    return tuple(replace(one, heard=one.heard | own, whole=one.whole | own) for one in records)


class Sender:
    """Games keep the ids that they were played by, so that a merge can still be taken apart."""

    def __init__(self, store: Store, saver: Saver, roster: Roster, groups: Groups) -> None:
        self._store, self._saver, self._roster, self._groups = store, saver, roster, groups
        self._number = 0  # Of the latest hand-over.

    def everything(self) -> Backup:
        store = self._store
        games, payments = tuple(store.games()), tuple(store.payments.values())
        here = {game.id for game in games} | store.rule_sets.keys()
        last = {store.settings.phone: store.settings.hand_overs} if store.settings.phone else {}
        return Backup(
            games,
            self._roster.people.records_for([*store.people, *_ids(games, payments)]),
            tuple(store.rule_sets.values()),
            replace(store.settings, phone="", hand_overs=0),
            tuple(one for one in store.deletions.values() if one.id not in here),
            payments,
            tuple(store.seasons.values()),
            _vouched_for(store.groups.values(), last),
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
        this = await self._number_hand_over()
        club = await self._groups.read()
        if (group := club.group(group_id)) is None:
            raise Refused(_("This group is no longer here."))
        ids = {record.id for record in group.records}
        placings = {key: one for key, one in club.placings.items() if ids & {one.group, *one.left}}
        entries = entries_of(club, placings)
        # A rename or a merge is small, and may change whose an old debt is.
        members = club.people.records_for(player.id for player in group.members)
        changed = [person.id for person in members if person.edits]
        gone_to = {one.group for one in placings.values()}
        others = tuple(
            replace(one, heard=this, whole={})
            for key, one in club.records.items()
            if key not in ids and (key in gone_to or ids & {*one.left})
        )

        def pack(some: Sequence[Entry]) -> Backup:
            used = {entry.evening for entry in some}
            return replace(
                self._of(some, changed),
                groups=_vouched_for(group.records, this),
                placings=tuple(
                    one for key, one in placings.items() if key in used or one.left or one.edits
                ),
                other_groups=others,
            )

        first = [entry for entry in entries if entry.evening == evening]
        rest = sorted((e for e in entries if e.evening != evening), key=changed_at, reverse=True)
        states = [state_of(e) if club.head_of(e.evening) == group.id else "" for e in rest]
        return HandOver(first, rest, states, pack)

    async def _number_hand_over(self) -> dict[str, int]:
        """This phone, with a number above its last. The clock keeps it so if it cannot be saved."""
        store = self._store
        phone = store.settings.phone or self._saver.author
        self._number = number = max(store.settings.hand_overs, self._number, now() // 1000) + 1

        def change() -> None:
            with suppress(OSError):
                store.change_settings(phone=phone, hand_overs=number)

        with suppress(NotSaved):  # A full phone is the one that most needs to hand over.
            await self._saver.run(change, quietly=True)
        return {phone: number}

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
    states: list[str]  # Of each of the rest. Empty for one that has left the group.
    pack: Callable[[Sequence[Entry]], Backup]

    def whole(self) -> Backup:
        return self.pack([*self.first, *self.rest])

    def within(self, letters: int) -> Backup | None:
        """As much as fits a code of that many letters. None where the evening alone does not."""
        from scorekeeper.formats.handover import write_code  # Kept out of the start.

        def overflows(count: int) -> bool:
            return write_code(self._with(count), letters) is None

        counts = range(min(len(self.rest), _MOST_TRIED) + 1)
        count = bisect_left(counts, True, key=overflows) - 1
        return self._with(count) if count >= 0 else None

    def _with(self, count: int) -> Backup:
        """With that many of the rest, and the others in brief."""
        backup = self.pack([*self.first, *self.rest[:count]])
        if count == len(self.rest):
            return backup
        remainder = remainder_of(self.states[count:], changed_at(self.rest[count]))
        return replace(backup, remainder=remainder)
