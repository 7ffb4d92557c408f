"""Recently deleted: what it holds, and putting things back."""

from msgspec.structs import replace

from scorekeeper.club.library import Discarded, RuleSet, edited
from scorekeeper.errors import Refused
from scorekeeper.game.cells import entered
from scorekeeper.game.edits import KEPT, joined, noted
from scorekeeper.game.model import LAST_STAMP, now
from scorekeeper.game.undo import Record
from scorekeeper.i18n import _
from scorekeeper.session.discarding import DAY, KEPT_DAYS, cut_off, discarded, replace_copy
from scorekeeper.session.roster import Roster
from scorekeeper.session.saving import Saver, saved
from scorekeeper.session.seasons import store_season
from scorekeeper.storage import Store
from scorekeeper.sync import copies


def days_left(item: Discarded) -> int:
    return min(KEPT_DAYS, KEPT_DAYS - (now() - item.at) // DAY)


class RecentlyDeleted:
    def __init__(self, store: Store, saver: Saver, roster: Roster) -> None:
        self._store, self._saver, self._roster = store, saver, roster

    def all(self) -> list[Discarded]:
        """Newest first, less any copy that is the same as the one in use."""
        items = self._store.discards.since(cut_off())
        return [item for item in items if not self._is_in_use(item)]

    def get(self, key: str) -> Discarded | None:
        return self._store.discards.all().get(key)

    def _is_in_use(self, item: Discarded) -> bool:
        if item.record:
            ours = self._store.record(item.record.game.id)
            return ours is not None and entered(ours.game) == entered(item.record.game)
        if item.season:
            season = self._store.seasons.get(item.season.id)
            return season is not None and not season.deleted
        sets = self._store.rule_sets.values()
        return item.rule_set is None or any(one.rules == item.rule_set.rules for one in sets)

    @saved
    def put_back(self, key: str) -> None:
        """A copy that it takes the place of comes here in turn."""
        item = self.get(key)
        if item is None:
            raise Refused(_("This is no longer in Recently deleted."))
        self._saver.change_author()
        if item.record:
            self._roster.adopt((), [item.record.game])
            self._put_back_game(item.record, replaced=item.replaced)
        elif item.rule_set:
            self._put_back_rules(item.rule_set)
        elif item.season:
            store_season(self._store, item.season, self._saver.author)
        self._store.discards.remove([key])

    def _put_back_game(self, record: Record, *, replaced: bool) -> None:
        game, ours = record.game, self._store.record(record.game.id)
        if ours is None:
            self._store.save(replace(record, game=edited(game, self._saver.author, KEPT)))
            return
        # A restore has brought the game back meanwhile, perhaps with changes of its own.
        game = game if replaced else copies.combine(game, ours.game) or game
        replace_copy(self._store, ours, game, self._saver.author)

    def _put_back_rules(self, old: RuleSet) -> None:
        sets = self._store.rule_sets
        ours = sets.get(old.id, old)
        if ours.rules != old.rules:
            self._store.discards.add([discarded(ours, replaced=True)])
        edits = noted(joined(old.edits, ours.edits), self._saver.author, [KEPT])
        self._store.save_rule_sets({**sets, old.id: replace(old, edits=edits)}.values())

    async def empty(self) -> None:
        await self._saver.run(lambda: self._store.discards.remove_before(LAST_STAMP + 1))

    def drop_expired(self) -> None:
        """Runs inside a change."""
        self._store.discards.remove_before(cut_off())
