"""Looking back over stored games, a slice at a time so that no pad freezes meanwhile."""

import asyncio
from collections.abc import AsyncIterator, Callable
from itertools import islice

from scorekeeper.game.model import Game
from scorekeeper.game.names import name_key
from scorekeeper.game.sheet import Sheet, sheet_of
from scorekeeper.game.statistics import Result, result_of
from scorekeeper.session.roster import Roster
from scorekeeper.storage import Store

Progress = Callable[[float], None]

_SLICE = 200


class History:
    def __init__(self, store: Store, roster: Roster) -> None:
        self._store, self._roster = store, roster
        self._results: dict[str, tuple[Game, Result | None]] = {}

    def recent(self, most: int) -> list[Sheet]:
        return [sheet_of(self._roster.resolve(g)) for g in islice(self._store.games(), most)]

    async def slices(self, progress: Progress = lambda share: None) -> AsyncIterator[list[Game]]:
        """Every game, newest first, under its players' present names."""
        games, done, about = self._store.games(), 0, self._store.rough_count()
        while batch := [self._roster.resolve(game) for game in islice(games, _SLICE)]:
            yield batch
            done += len(batch)
            progress(min(1, done / about))
            await asyncio.sleep(0)

    async def search(self, name: str, skip: int, most: int) -> list[Sheet]:
        """A page of the games in which some player's name holds `name`."""
        wanted, found = name_key(name), []
        async for games in self.slices():
            names = {player.name for game in games for player in game.players}
            hits = {known for known in names if wanted in name_key(known)}
            found += [game for game in games if not hits.isdisjoint(game.names)]
            if len(found) >= skip + most:
                break
        return [sheet_of(game) for game in found[skip : skip + most]]

    async def evening(self, evening: str) -> list[Sheet]:
        """Its games, in the order of play."""
        found = []
        async for games in self.slices():
            found += [game for game in games if game.evening == evening]
            if games[-1].id <= evening:
                break
        return [sheet_of(game) for game in reversed(found)]

    async def results(self, progress: Progress = lambda share: None) -> list[Result]:
        """Of all finished games, oldest first. Only a game that has changed is scored again."""
        known, fresh = self._results, {}
        async for games in self.slices(progress):
            for game in games:
                held = known.get(game.id)
                if held is None or (held[0] is not game and held[0] != game):
                    sheet = sheet_of(game)
                    held = game, result_of(sheet) if sheet.finished else None
                fresh[game.id] = held
        self._results = fresh
        return [result for _game, result in reversed(fresh.values()) if result]
