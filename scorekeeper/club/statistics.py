"""A player's record over finished games."""

from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.game.model import Game, Player
from scorekeeper.game.tally import Sheet
from scorekeeper.rules import Rules
from scorekeeper.rules.presets import CardGame, card_game


class Calling(Struct, gc=False):
    """One person's calls in one game, in the rounds that were called and played."""

    calls: int = 0
    made: int = 0
    over: int = 0  # Tricks called beyond those taken; below zero for under-calling.


class Result(Struct, frozen=True, gc=False):
    """The little of a game that records and balances need, a number a seat."""

    game: Game
    counts: bool
    totals: tuple[int, ...]
    places: tuple[int, ...]
    money: tuple[int, ...]  # Empty where none was played for.
    calling: tuple[Calling, ...]  # For each of `game.everyone`.


def result_of(sheet: Sheet) -> Result:
    game = sheet.game
    calling = tuple(Calling() for _player in game.everyone)
    for row in sheet.rows:
        if row.scores[0].outcome in ("free", "unplayed"):
            continue
        callers: Iterable[Calling] = calling
        if game.takeovers:
            callers = [calling[game.everyone.index(p)] for p in game.players_in(row.number - 1)]
        for caller, score in zip(callers, row.scores, strict=False):
            if score.is_open:
                continue
            caller.calls += 1
            caller.made += score.outcome != "missed"
            caller.over += (score.call or 0) - (score.tricks or 0)
    money = tuple(amount.money for amount in sheet.amounts or ())
    return Result(game, sheet.counts, sheet.totals, sheet.places, money, calling)


@dataclass
class Rivalry:
    ahead: int = 0
    level: int = 0
    behind: int = 0

    @property
    def games(self) -> int:
        return self.ahead + self.level + self.behind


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
    def average_place(self) -> float:
        return sum(place * count for place, count in self.places.items()) / self.games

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


def careers(player_id: str, oldest_first: Iterable[Result]) -> dict[CardGame, Career]:
    """A record for each card game that the player has a place or a call in, the latest first."""
    played: dict[CardGame, list[Result]] = {}
    for result in oldest_first:
        if result.counts and any(player.id == player_id for player in result.game.everyone):
            game = card_game(result.game.rules)
            played[game] = played.pop(game, [])
            played[game].append(result)
    found = {game: career(player_id, results) for game, results in reversed(played.items())}
    return {game: record for game, record in found.items() if record.games or record.calls}


def career(player_id: str, oldest_first: Iterable[Result]) -> Career:
    """A call counts for whoever made it, and a seat's place and money for whoever takes them."""
    found = Career()
    for result in oldest_first:
        if not result.counts:
            continue
        for player, calling in zip(result.game.everyone, result.calling, strict=True):
            if player.id == player_id:
                found.calls += calling.calls
                found.made += calling.made
                found.over += calling.over
        for seat, player in enumerate(result.game.owners):
            if player.id == player_id:
                _count(found, result, seat)
    return found


def _count(found: Career, result: Result, seat: int) -> None:
    game, place, total = result.game, result.places[seat], result.totals[seat]
    found.games += 1
    found.places[place] += 1
    found.form.append(place)
    found.money += result.money[seat] if result.money else 0
    found.for_money |= bool(result.money)
    found.streak = found.streak + 1 if place == 1 else 0
    found.longest_streak = max(found.longest_streak, found.streak)
    scale = scale_of(game.rules), len(result.places)
    best = found.best.get(scale)
    if best is None or total > best[0]:
        found.best[scale] = total, game
    owners, sides = game.owners, game.rules.side_count(game.seats)
    for other, theirs in enumerate(result.places):
        if other % sides != seat % sides:
            rivalry = found.rivals[owners[other]]
            if place < theirs:
                rivalry.ahead += 1
            elif place > theirs:
                rivalry.behind += 1
            else:
                rivalry.level += 1
