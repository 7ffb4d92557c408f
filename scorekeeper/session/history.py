"""Looking back over stored games."""

from functools import cache
from itertools import islice

from msgspec.structs import replace

from scorekeeper.game.model import Game
from scorekeeper.game.names import name_key
from scorekeeper.game.sheet import Sheet, sheet_of
from scorekeeper.game.statistics import Result, result_of
from scorekeeper.session.pacing import Progress, every_game, unwatched
from scorekeeper.session.roster import Roster
from scorekeeper.storage import Store


class History:
    def __init__(self, store: Store, roster: Roster) -> None:
        self._store, self._roster = store, roster
        self._results: dict[str, tuple[Game, Result | None]] = {}

    def recent(self, most: int) -> list[Sheet]:
        return [sheet_of(self._roster.resolve(g)) for g in islice(self._store.games(), most)]

    async def search(self, name: str, skip: int, most: int) -> list[Sheet]:
        """A page of the games in which some player's name holds `name`, newest first."""
        wanted, found = name_key(name), []
        matches = cache(lambda known: wanted in name_key(known))
        async for stored in every_game(self._store):
            game = self._roster.resolve(stored)
            if any(map(matches, game.names)):
                found.append(game)
                if len(found) >= skip + most:
                    break
        return [sheet_of(game) for game in found[skip : skip + most]]

    async def evening(self, evening: str) -> list[Sheet]:
        """Its games, in the order of play."""
        found = []
        async for game in every_game(self._store):
            if game.id < evening:
                break
            if game.evening == evening:
                found.append(sheet_of(self._roster.resolve(game)))
        return found[::-1]

    async def results(self, progress: Progress = unwatched) -> list[Result]:
        """Of all finished games, oldest first. Only a game that has changed is scored again."""
        found = []
        async for game in every_game(self._store, progress):
            # Held as it goes, so that a reading which is broken off is not wasted.
            held = self._results.get(game.id)
            if held is None or held[0] is not game:
                sheet = sheet_of(game)
                held = self._results[game.id] = game, result_of(sheet) if sheet.finished else None
            if result := held[1]:
                shown = self._roster.resolve(game)
                found.append(result if shown is game else replace(result, game=shown))
        return found[::-1]
