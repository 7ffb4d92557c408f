"""A ranked table over any set of games."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from scorekeeper.club.people import People, Player
from scorekeeper.club.statistics import Result, scale_of
from scorekeeper.game.model import Game
from scorekeeper.rules.presets import CARD_GAMES, CardGame, card_game


@dataclass(slots=True)
class TableRow:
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
    rows: list[TableRow]  # By wins, and then by average place.
    games: int
    for_money: bool
    points_compare: bool  # Every game was scored alike.
    left_out: list[Game]  # Unfinished or abandoned, oldest first.
    card_game: CardGame | None = None  # None where all are added up, as in an evening's balance.
    played: tuple[CardGame, ...] = ()  # Those that there are to choose from.

    def without_money(self) -> "Standings":
        return replace(self, for_money=False)


def standings(people: People, results: Iterable[Result]) -> Standings:
    rows: dict[Player, TableRow] = {}
    left_out, games, for_money = [], 0, False
    scales, last = set(), None
    for result in results:
        game = result.game
        if not result.counts:
            left_out.append(game)
            continue
        games += 1
        for_money |= result.has_money
        if last != (game.rules, game.seats):  # Comparing rules is far quicker than hashing them.
            last = game.rules, game.seats
            scales.add((scale_of(game.rules), game.seats))
        for side in result.sides:
            for player in map(people.player, side.owners):
                row = rows.get(player) or rows.setdefault(player, TableRow(player))
                row.games += 1
                row.wins += side.place == 1
                row.places += side.place
                row.points += side.total
                row.money += side.money
    return Standings(_ranked(list(rows.values())), games, for_money, len(scales) == 1, left_out)


def game_standings(
    people: People, results: Iterable[Result], wanted: CardGame | None = None
) -> Standings:
    """Of one card game: the one wanted if it was played, or else the first that has a result."""
    by_game: dict[CardGame, list[Result]] = defaultdict(list)
    for result in results:
        by_game[card_game(result.game.rules)].append(result)
    played = tuple(game for game in CARD_GAMES if game in by_game)
    if wanted is None or wanted not in played:
        counted = (game for game in played if any(result.counts for result in by_game[game]))
        wanted = next(counted, (played or CARD_GAMES)[0])
    return replace(standings(people, by_game[wanted]), card_game=wanted, played=played)


def _ranked(rows: list[TableRow]) -> list[TableRow]:
    rows.sort(key=lambda row: (-row.wins, row.average_place, -row.money, row.player.name))
    ranks: dict[tuple[int, float], int] = {}
    for number, row in enumerate(rows, 1):
        row.rank = ranks.setdefault((row.wins, row.average_place), number)
    return rows
