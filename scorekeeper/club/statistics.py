"""A player's record over finished games."""

from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.club.people import People, Player
from scorekeeper.game.model import Game
from scorekeeper.game.tally import Side, Tally
from scorekeeper.rules import Rules
from scorekeeper.rules.presets import CardGame, card_game


class Calling(Struct, gc=False):
    """One person's calls in one game, in the rounds that were called and played."""

    calls: int = 0
    made: int = 0
    over: int = 0  # Tricks called beyond those taken; below zero for under-calling.


class Result(Struct, frozen=True, gc=False):
    """The little of a game that records and balances need."""

    game: Game
    counts: bool
    sides: tuple[Side, ...]  # Those that have a place.
    has_money: bool
    calling: tuple[Calling, ...]  # For each of `game.everyone`.


def result_of(tally: Tally) -> Result:
    game = tally.game
    calling = {player: Calling() for player in game.everyone}
    for row in tally.rows:
        players = game.players_in(row.number - 1) if game.takeovers else game.players
        for player, score in zip(players, row.scores, strict=True):
            if not score.is_open and score.outcome not in ("out", "free", "unplayed"):
                caller = calling[player]
                caller.calls += 1
                caller.made += score.outcome != "missed"
                caller.over += (score.call or 0) - (score.tricks or 0)
    placed = tuple([side for side in tally.sides if side.place])
    return Result(game, tally.counts, placed, tally.has_money, tuple(calling.values()))


@dataclass
class Rivalry:
    ahead: int = 0
    level: int = 0
    behind: int = 0

    @property
    def games(self) -> int:
        return self.ahead + self.level + self.behind

    def count(self, own_place: int, other_place: int) -> None:
        self.ahead += own_place < other_place
        self.level += own_place == other_place
        self.behind += own_place > other_place


@dataclass
class Career:
    games: int = 0
    calls: int = 0
    made: int = 0
    over: int = 0
    streak: int = 0  # Wins in a row, up to the latest game.
    longest_streak: int = 0
    money: int = 0
    for_money: bool = False
    form: deque[int] = field(default_factory=lambda: deque(maxlen=10))  # The latest places.
    places: dict[int, int] = field(default_factory=lambda: defaultdict(int))
    # Points compare only between games that are scored alike, so there is a best for each scale.
    best: dict[tuple[Rules, int], tuple[int, Game]] = field(default_factory=dict)
    rivals: dict[Player, Rivalry] = field(default_factory=lambda: defaultdict(Rivalry))

    @property
    def wins(self) -> int:
        return self.places.get(1, 0)

    @property
    def places_added(self) -> int:
        return sum(place * count for place, count in self.places.items())

    @property
    def rival(self) -> Player | None:
        """The opponent with whom the upper hand has changed most, over two games at least."""
        met = {player: score for player, score in self.rivals.items() if score.games > 1}

        def closeness(player: Player) -> tuple[int, int, int]:
            score = met[player]
            return 2 * min(score.ahead, score.behind) + score.level, score.behind, score.games

        return max(met, key=closeness, default=None)


@lru_cache(maxsize=256)
def scale_of(rules: Rules) -> Rules:
    """Equal for two sets of rules whose points compare."""
    plain = Rules()
    deal = replace(rules.deal, passes=plain.deal.passes, trumps=plain.deal.trumps)
    return replace(rules, name="", based_on="", deal=deal, stakes=plain.stakes)


def careers(
    people: People, player_id: str, oldest_first: Iterable[Result]
) -> dict[CardGame, Career]:
    """A record for each card game that the player has a place or a call in, the latest first.

    A call counts for whoever made it, and a seat's place and money for whoever takes them.
    """
    ids = {player_id, *(record.id for record in people.records_of(player_id))}
    found: dict[CardGame, Career] = {}
    for result in oldest_first:
        if not result.counts or ids.isdisjoint(result.game.everyone):
            continue
        game = card_game(result.game.rules)
        found[game] = career = found.pop(game, None) or Career()
        for player, calling in zip(result.game.everyone, result.calling, strict=True):
            if player in ids:
                career.calls += calling.calls
                career.made += calling.made
                career.over += calling.over
        for side in result.sides:
            if not ids.isdisjoint(side.owners):
                _count(career, people, result, side)
    return {game: one for game, one in reversed(found.items()) if one.games or one.calls}


def _count(career: Career, people: People, result: Result, side: Side) -> None:
    career.games += 1
    career.places[side.place] += 1
    career.form.append(side.place)
    career.money += side.money
    career.for_money |= result.has_money
    career.streak = career.streak + 1 if side.place == 1 else 0
    career.longest_streak = max(career.longest_streak, career.streak)
    scale = scale_of(result.game.rules), result.game.seats
    best = career.best.get(scale)
    if best is None or side.total > best[0]:
        career.best[scale] = side.total, result.game
    for other in result.sides:
        for opponent in other.owners if other is not side else ():
            career.rivals[people.player(opponent)].count(side.place, other.place)


def last_played(results: Iterable[Result]) -> dict[str, int]:
    """By the ids in the games, the date of each one's latest game."""
    games = sorted((result.game for result in results), key=lambda game: game.when)
    return {key: game.when for game in games for key in game.everyone}
