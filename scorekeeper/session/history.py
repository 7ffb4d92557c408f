"""Looking back over stored games, in the order of their dates."""

from collections.abc import Iterable
from heapq import merge
from itertools import islice
from operator import attrgetter

from scorekeeper.club.evening import is_beside, is_under_way
from scorekeeper.club.people import Player, merge_heads
from scorekeeper.club.statistics import Result, result_of
from scorekeeper.game.model import Game, new_id, now
from scorekeeper.game.tally import tally_of
from scorekeeper.present.scoresheet import Scoresheet, scoresheet_of
from scorekeeper.session.pacing import Progress, paced, unwatched
from scorekeeper.session.roster import Roster
from scorekeeper.storage import Store
from scorekeeper.storage.store import in_evening, played_by

_ORDER = attrgetter("order")
_LOOKED_AT = 40  # The latest games, among which an evening under way is looked for.


class History:
    def __init__(self, store: Store, roster: Roster) -> None:
        self._store, self._roster = store, roster
        self._results: dict[str, Result] = {}

    def _sheets(self, games: Iterable[Game]) -> list[Scoresheet]:
        return [scoresheet_of(game, self._roster.people) for game in games]

    def _latest(self, most: int) -> list[Game]:
        store = self._store
        in_place = (game for game in store.games() if game.id not in store.displaced_ids)
        displaced = sorted(store.displaced(), key=_ORDER, reverse=True)
        return list(islice(merge(in_place, displaced, key=_ORDER, reverse=True), most))

    def recent(self, most: int) -> list[Scoresheet]:
        return self._sheets(self._latest(most))

    def stored_evening(self, evening: str) -> list[Game]:
        """Its games as they are stored, in the order of play."""
        store, query = self._store, in_evening(evening)
        games = [game for page in store.pages(query, since=evening) for game in page]
        found = {game.id: game for game in (*games, *store.displaced(query))}
        return sorted(found.values(), key=_ORDER)

    async def evening(self, evening: str) -> list[Scoresheet]:
        async for _page in paced(self._store, self._store.pages(in_evening(evening), evening)):
            pass
        return self._sheets(self.stored_evening(evening))

    def under_way(self) -> dict[str, set[Player]]:
        """The evenings that a new game could join, the latest first, each with its players."""
        store = self._store
        last_open = store.record(store.settings.open_game or "")
        games = [*self._latest(_LOOKED_AT), *([last_open.game] if last_open else [])]
        games.sort(key=lambda game: -max(game.started, game.last_number))
        found = {game.evening: set[Player]() for game in games if is_under_way(game, now())}
        for game in games:
            if game.evening in found:
                found[game.evening].update(map(self._roster.people.player, game.everyone))
        return found

    def may_be_in(self, game: Game, group_id: str | None) -> bool:
        """False only where it is known to be another group's. This reads no games."""
        placing, heads = self._store.placings.get(game.evening), merge_heads(self._store.groups)
        if placing is None or group_id is None:
            return True
        return heads.get(placing.group, placing.group) == heads.get(group_id, group_id)

    async def evening_on(self, game: Game, stamp: int) -> str:
        """The evening that a game belongs to once it has this date. It stays in its group."""
        others = [one.game for one in reversed(await self.results()) if one.game.id != game.id]
        table = self._roster.ids_of(game.everyone)
        placing = self._store.placings.get(game.evening)
        group_id = placing.group if placing else None
        near = [one for one in others if is_beside(one, stamp) and self.may_be_in(one, group_id)]
        if is_beside(game, stamp) or any(other.evening == game.evening for other in near):
            return game.evening
        shared = (other.evening for other in near if table & set(other.everyone))
        alone = all(other.evening != game.evening for other in others)
        return next(shared, game.evening if alone else new_id(max(0, game.started - 1)))

    async def results(
        self, people: list[str] | None = None, progress: Progress = unwatched
    ) -> list[Result]:
        """Oldest first. Only a game that has changed is scored again."""
        query = None if people is None else played_by(self._roster.ids_of(people))
        pages = paced(self._store, self._store.pages(query), progress)
        return self._in_order([self._result(game) async for page in pages for game in page])

    def results_now(self) -> list[Result]:
        """All of them at one moment, for use inside a change. It is quick after `results`."""
        return self._in_order(list(map(self._result, self._store.games())))

    def _result(self, game: Game) -> Result:
        result = self._results.get(game.id)
        if result is None or (result.game is not game and result.game != game):
            result = self._results[game.id] = result_of(tally_of(game))
        return result

    def _in_order(self, newest_first: list[Result]) -> list[Result]:
        found = newest_first[::-1]
        if self._store.displaced_ids:
            found.sort(key=lambda result: result.game.order)
        return found
