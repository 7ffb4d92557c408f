"""A player's record over finished games."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.game.model import Game, Player
from scorekeeper.game.sheet import Sheet
from scorekeeper.rules import Rules


class Result(Struct, frozen=True, gc=False):
    """The little of a finished game that statistics need, a number a seat."""

    game: Game
    totals: tuple[int, ...]
    places: tuple[int, ...]
    calls: int  # Rounds that were called and played.
    made: tuple[int, ...]
    over: tuple[int, ...]  # Tricks called beyond those taken; below zero for under-calling.


def result_of(sheet: Sheet) -> Result:
    played = [row for row in sheet.rows if row.scores[0].outcome not in ("free", "unplayed")]
    made, over = [0] * sheet.game.seats, [0] * sheet.game.seats
    for row in played:
        for seat, score in enumerate(row.scores):
            made[seat] += score.outcome != "missed"
            over[seat] += (score.call or 0) - (score.tricks or 0)
    return Result(sheet.game, sheet.totals, sheet.places, len(played), tuple(made), tuple(over))


@dataclass
class Rivalry:
    ahead: int = 0
    level: int = 0
    behind: int = 0


@dataclass
class Career:
    games: int = 0
    calls: int = 0
    made: int = 0
    over: int = 0
    streak: int = 0  # Wins in a row, up to the latest game.
    longest_streak: int = 0
    places: dict[int, int] = field(default_factory=lambda: defaultdict(int))
    # Points compare only between games that are scored alike, so there is a best for each scale.
    best: dict[tuple[Rules, int], tuple[int, Game]] = field(default_factory=dict)
    rivals: dict[Player, Rivalry] = field(default_factory=lambda: defaultdict(Rivalry))

    @property
    def wins(self) -> int:
        return self.places.get(1, 0)

    @property
    def average_place(self) -> float:
        return sum(place * count for place, count in self.places.items()) / self.games


@lru_cache(maxsize=256)
def _scale(rules: Rules) -> Rules:
    plain = Rules()
    return replace(rules, name="", based_on="", deal=plain.deal, stakes=plain.stakes)


def career(player_id: str, oldest_first: Iterable[Result]) -> Career:
    found = Career()
    for result in oldest_first:
        for seat, player in enumerate(result.game.players):
            if player.id == player_id:
                _count(found, result, seat)
    return found


def _count(found: Career, result: Result, seat: int) -> None:
    game, place, total = result.game, result.places[seat], result.totals[seat]
    found.games += 1
    found.places[place] += 1
    found.calls += result.calls
    found.made += result.made[seat]
    found.over += result.over[seat]
    found.streak = found.streak + 1 if place == 1 else 0
    found.longest_streak = max(found.longest_streak, found.streak)
    scale = _scale(game.rules), len(result.places)
    best = found.best.get(scale)
    if best is None or total > best[0]:
        found.best[scale] = total, game
    for other, theirs in enumerate(result.places):
        if other != seat:
            rivalry = found.rivals[game.players[other]]
            if place < theirs:
                rivalry.ahead += 1
            elif place > theirs:
                rivalry.behind += 1
            else:
                rivalry.level += 1
