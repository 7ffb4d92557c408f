"""The groups on this device: reading them, naming and merging them, and moving evenings."""

from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from scorekeeper.club.groups import Club, Group
from scorekeeper.club.library import GroupRecord, Placing, edited
from scorekeeper.club.people import MERGE, NAME, merge_heads
from scorekeeper.errors import Refused
from scorekeeper.game.edits import noted
from scorekeeper.game.legality import check_names
from scorekeeper.game.model import new_id, now
from scorekeeper.i18n import _
from scorekeeper.session.history import History
from scorekeeper.session.roster import Roster
from scorekeeper.session.saving import Saver
from scorekeeper.storage.store import Store
from scorekeeper.sync.accounts import PLACE
from scorekeeper.text.names import tidy

T = TypeVar("T")

NEW_GROUP = "new"  # In place of a group's id.


class Groups:
    def __init__(self, store: Store, saver: Saver, roster: Roster, history: History) -> None:
        self._store, self._saver, self._roster, self._history = store, saver, roster, history
        self._held: tuple[int, Club] | None = None

    async def read(self) -> Club:
        """Leaves the event loop free while the games are read and scored for the first time."""
        if self._held is None:
            await self._history.results()
        if self._held is None or self._held[0] != self._saver.changes:
            self._held = self._saver.changes, self.now()
        return self._held[1]

    def now(self) -> Club:
        """As it stands this moment, in the middle of a change too."""
        store, results = self._store, self._history.results_now()
        people, payments = self._roster.people, store.payments.values()
        deletions, chosen = store.deletions.values(), store.settings.group
        return Club(people, results, payments, store.groups, store.placings, deletions, chosen)

    def settled(self) -> Club:
        """As `now`, having stored any sorting of evenings for good. Runs inside a change."""
        club = self.now()
        self._store.save_payments(club.payments.values())
        self._store.save_groups(club.records.values(), club.placings.values())
        return club

    async def choose_by(self, evening: str) -> None:
        """Make an evening's group the one that Home and the lists follow."""
        if group := (await self.read()).group_of(evening):
            await self._saver.run(lambda: self._store.change_settings(group=group.id))

    async def change(self, group_id: str, change: Callable[[Group], T]) -> T:
        """Make a change to a group, as it stands when the change's turn comes."""

        def to_group() -> T:
            if group := self.settled().group(group_id):
                return change(group)
            raise Refused(_("This group is no longer here."))

        await self.read()
        return await self._saver.run(to_group)

    async def rename(self, group_id: str, name: str) -> None:
        """With no name, a group goes by its members'."""
        name = tidy(name)
        check_names([name] if name else [])

        def change(group: Group) -> None:
            records = group.records[:1] if name else group.records
            self._store.save_groups(
                edited(one, self._saver.author, NAME, name=name) for one in records
            )

        await self.change(group_id, change)

    def merged(self, record: GroupRecord, into: str | None) -> GroupRecord:
        return edited(record, self._saver.author, MERGE, merged_into=into)

    async def merge(self, group_id: str, into_id: str) -> None:
        """Keep one account for both, until `take_apart`."""

        def change(group: Group) -> None:
            if all(record.id != into_id for record in group.records):
                self._store.save_groups([self.merged(group.records[0], into_id)])

        await self.change(group_id, change)

    async def take_apart(self, record_id: str) -> None:
        """Make a group that was merged into another a group of its own again."""

        def change(group: Group) -> None:
            # The first has a merge of its own only where two phones' merges form a circle.
            parted = (one for one in group.records if one.id in (record_id, group.id))
            self._store.save_groups(
                replace(self.merged(one, None), left=tuple(sorted({*one.left, one.merged_into})))
                for one in parted
                if one.merged_into
            )

        await self.change(record_id, change)

    async def move_evening(self, evening: str, group_id: str) -> None:
        """Its money and payments go with it, and Home too if it is tonight's."""
        target = new_id() if group_id == NEW_GROUP else group_id

        def change() -> None:
            club = self.settled()
            if evening not in club.placings:
                raise Refused(_("This evening has no games."))
            if evening in club.evenings and club.evenings[evening].is_under_way(now()):
                self._store.change_settings(group=target)
            self.place(evening, target)

        await self.read()
        await self._saver.run(change)

    def place(self, evening: str, group_id: str, lacking: dict[str, int] | None = None) -> None:
        """Put an evening in a group, which may be new. Runs inside a change.

        `lacking` is the hand-overs that may hold more of it: by default, all that its group lacks.
        """
        store, placing = self._store, Placing(evening, group_id)
        record = store.groups.get(group_id) or GroupRecord(group_id)
        if old := store.placings.get(evening):
            left = tuple(sorted({*old.left, old.group} - {group_id}))
            edits = noted(old.edits, self._saver.author, [PLACE])
            placing = replace(placing, left=left, edits=edits)
            if lacking is None:
                lacking = store.groups.get(old.group, record).lacking
            # A group keeps its own numbers, so that mending the other does not hide its gaps.
            whole = {phone: n for phone, n in record.whole.items() if phone not in lacking}
            record = replace(record, heard=lacking | record.heard, whole=whole)
        store.save_groups([record], [placing])

    def under_way(self, group_id: str) -> str | None:
        """The id of the evening that a new game of a group would join. It reads few games."""
        heads, placings = merge_heads(self._store.groups), self._store.placings
        found = (placings[key] for key in self._history.under_way() if key in placings)
        return next((one.id for one in found if heads.get(one.group) == heads.get(group_id)), None)

    def follow_game(self, old_evening: str, evening: str) -> None:
        """A game has moved: an evening of its own stays in its group. Runs inside a change."""
        placings = self.settled().placings
        group, placing = placings[old_evening].group, placings.get(evening)
        if placing is None:
            self.place(evening, group)
        elif group not in (placing.group, *placing.left):
            left = tuple(sorted((*placing.left, group)))
            self._store.save_groups(placings=[replace(placing, left=left)])

    async def trust(self, group_id: str) -> None:
        """The table says that the account here is right, as when the other phone is lost."""

        def change(group: Group) -> None:
            self._store.save_groups(replace(one, whole=one.heard) for one in group.records)

        await self.change(group_id, change)
