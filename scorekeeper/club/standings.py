"""A ranked table over any set of games."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from scorekeeper.club.statistics import Result, scale_of
from scorekeeper.game.model import Game, Player
from scorekeeper.rules.presets import CARD_GAMES, CardGame, card_game


@dataclass(slots=True)
class Standing:
    player: Player
    rank: int = 0
    games: int = 0
    wins: int = 0
    places: int = 0  # Added up.
    money: int = 0
    points: int = 0

    @property
    def average_place(self) -> float:
        return self.places / self.games


@dataclass(frozen=True)
class Standings:
    rows: list[Standing]  # By wins, and then by average place.
    games: int
    for_money: bool
    points_compare: bool  # Every game was scored alike.
    left_out: list[Game]  # Unfinished or abandoned, oldest first.
    card_game: CardGame | None = None  # None where all are added up, as in an evening's balance.
    played: tuple[CardGame, ...] = ()  # Those that there are to choose from.


def standings(
    results: Iterable[Result], now_called: Callable[[Player], Player] = lambda player: player
) -> Standings:
    """`now_called` follows renames and merges, once for each player and not for each game."""
    stored: dict[str, Standing] = {}
    left_out, games, for_money = [], 0, False
    scales, last = set(), None
    for result in results:
        game = result.game
        if not result.counts:
            left_out.append(game)
            continue
        games += 1
        if last != (game.rules, len(result.places)):
            last = game.rules, len(result.places)
            scales.add((scale_of(game.rules), game.seats))
        for player, place, total in zip(game.owners, result.places, result.totals, strict=True):
            row = stored.get(player.id) or stored.setdefault(player.id, Standing(player))
            row.games += 1
            row.wins += place == 1
            row.places += place
            row.points += total
        if result.money:
            for_money = True
            for player, money in zip(game.owners, result.money, strict=True):
                stored[player.id].money += money
    return Standings(
        _ranked(stored.values(), now_called), games, for_money, len(scales) == 1, left_out
    )


def game_standings(
    results: Iterable[Result],
    wanted: CardGame | None = None,
    now_called: Callable[[Player], Player] = lambda player: player,
) -> Standings:
    """Of one card game: the one wanted if it was played, or else the first that has a result."""
    by_game: dict[CardGame, list[Result]] = defaultdict(list)
    for result in results:
        by_game[card_game(result.game.rules)].append(result)
    played = tuple(game for game in CARD_GAMES if game in by_game)
    if wanted is None or wanted not in played:
        counted = (game for game in played if any(result.counts for result in by_game[game]))
        wanted = next(counted, (played or CARD_GAMES)[0])
    return replace(standings(by_game[wanted], now_called), card_game=wanted, played=played)


def _ranked(stored: Iterable[Standing], now_called: Callable[[Player], Player]) -> list[Standing]:
    parts: dict[Player, list[Standing]] = defaultdict(list)
    for row in stored:
        parts[now_called(row.player)].append(row)
    sums = ("games", "wins", "places", "money", "points")
    rows = [
        Standing(player, **{field: sum(getattr(row, field) for row in same) for field in sums})
        for player, same in parts.items()
    ]
    rows.sort(key=lambda row: (-row.wins, row.average_place, -row.money, row.player.name))
    ranks: dict[tuple[int, float], int] = {}
    for number, row in enumerate(rows, 1):
        row.rank = ranks.setdefault((row.wins, row.average_place), number)
    return rows
