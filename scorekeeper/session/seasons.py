"""The table's named seasons."""

from msgspec.structs import replace

from scorekeeper.club.library import Season
from scorekeeper.club.seasons import check_season
from scorekeeper.game.edits import CellKey, noted
from scorekeeper.game.model import now
from scorekeeper.session.saving import Saver
from scorekeeper.storage import Store
from scorekeeper.text.dates import day_of
from scorekeeper.text.names import tidy

_WHOLE: CellKey = (0, "n")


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
        """Also deletes one, and puts it back, by its `deleted`."""
        season = replace(season, name=tidy(season.name))
        check_season(season)

        def change() -> None:
            edits = self._store.seasons.get(season.id, season).edits
            self._store.save_seasons(
                [replace(season, edits=noted(edits, self._saver.author, [_WHOLE]))]
            )

        await self._saver.run(change)
