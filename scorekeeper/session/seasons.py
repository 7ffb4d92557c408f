"""The table's named seasons."""

from collections.abc import Iterable

from msgspec.structs import replace

from scorekeeper.club.library import Discarded, Season
from scorekeeper.club.seasons import check_season
from scorekeeper.game.edits import CellKey, noted
from scorekeeper.game.model import id_from, now
from scorekeeper.session.saving import Saver, saved
from scorekeeper.storage import Store
from scorekeeper.sync.exchange import combine_season
from scorekeeper.text.dates import day_of
from scorekeeper.text.names import tidy

_WHOLE: CellKey = (0, "n")


def store_season(store: Store, season: Season, author: str) -> None:
    """As an edit made on this phone. Runs inside a change."""
    edits = store.seasons.get(season.id, season).edits
    store.save_seasons([replace(season, edits=noted(edits, author, [_WHOLE]))])


def _discarded(season: Season) -> Discarded:
    return Discarded(id_from(season.id), now(), season=season)


def adopt_seasons(store: Store, theirs: Iterable[Season]) -> int:
    """Take in a backup's seasons. Runs inside a change. Gives how many are new or changed."""
    ours = store.seasons
    seasons = [combine_season(ours.get(one.id, one), one) for one in theirs]
    gone = (ours[one.id] for one in seasons if one.deleted and one.id in ours)
    store.discards.add(_discarded(season) for season in gone if not season.deleted)
    store.save_seasons(seasons)
    return sum(one != ours.get(one.id) and not one.deleted for one in seasons)


class Seasons:
    def __init__(self, store: Store, saver: Saver) -> None:
        self._store, self._saver = store, saver

    def all(self) -> list[Season]:
        """The latest first."""
        kept = (season for season in self._store.seasons.values() if not season.deleted)
        return sorted(kept, key=lambda season: (season.last, season.id), reverse=True)

    def running(self) -> Season | None:
        today = day_of(now())
        return next((one for one in self.all() if one.first <= today <= one.last), None)

    async def save(self, season: Season) -> None:
        season = replace(season, name=tidy(season.name))
        check_season(season)
        await self._saver.run(lambda: store_season(self._store, season, self._saver.author))

    @saved
    def delete(self, season_id: str) -> str:
        """Gives its key in Recently deleted."""
        season = replace(self._store.seasons[season_id], deleted=False)
        item = _discarded(season)
        self._store.discards.add([item])
        store_season(self._store, replace(season, deleted=True), self._saver.author)
        return item.id
