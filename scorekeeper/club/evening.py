"""The games of one sitting."""

from typing import NamedTuple

from scorekeeper.club.statistics import Result
from scorekeeper.game.model import Game
from scorekeeper.text.dates import day_of

_EVENING_LASTS = 6 * 60 * 60 * 1000  # After its last number.


class Evening(NamedTuple):
    id: str
    results: list[Result]  # In the order of play.

    @property
    def began(self) -> int:
        """This gives all its games their one date and season, however late they ran."""
        return self.results[0].game.when

    @property
    def player_ids(self) -> set[str]:
        return {player for result in self.results for player in result.game.everyone}

    def is_under_way(self, now: int) -> bool:
        return any(is_under_way(result.game, now) for result in self.results)


def is_under_way(game: Game, now: int) -> bool:
    """Whether this game keeps its evening open to new ones."""
    last = max(game.started, game.last_number) if game.dated is None else game.dated
    return abs(now - last) < _EVENING_LASTS


def is_beside(game: Game, stamp: int) -> bool:
    """Whether a game at that time could be of this game's evening."""
    return abs(game.when - stamp) < _EVENING_LASTS or day_of(game.when) == day_of(stamp)
