"""A ranked table over any set of games."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import combinations

from scorekeeper.club.library import Ranking
from scorekeeper.club.people import People, Player
from scorekeeper.club.statistics import Result, Rivalry, scale_of
from scorekeeper.game.model import Game
from scorekeeper.game.tally import Side
from scorekeeper.rules.presets import CARD_GAMES, CardGame, card_game

Pair = tuple[Player, ...]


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
class PairRecord:
    """How two pairs have done against each other. The one with the upper hand comes first."""

    first: Pair
    second: Pair
    score: Rivalry


@dataclass(frozen=True)
class Standings:
    rows: list[TableRow]  # In the order of `rank_by`.
    games: int
    for_money: bool
    points_compare: bool  # Every game was scored alike.
    left_out: list[Game]  # Unfinished or abandoned, oldest first.
    pairs: list[PairRecord]  # Those that have met most come first.
    card_game: CardGame | None = None  # None where all are added up, as in an evening's balance.
    played: tuple[CardGame, ...] = ()  # Those that there are to choose from.
    rank_by: Ranking = "wins"

    @property
    def rankings(self) -> list[Ranking]:
        """The figures that this table has to rank by."""
        has: dict[Ranking, bool] = {
            "wins": True,
            "money": self.for_money,
            "points": self.points_compare,
            "place": True,
        }
        return [ranking for ranking, is_there in has.items() if is_there]

    def ranked_by(self, wanted: Ranking) -> "Standings":
        """By wins, where the table lacks the figure that is wanted."""
        rank_by = wanted if wanted in self.rankings else "wins"
        return replace(self, rows=_ranked(self.rows, rank_by), rank_by=rank_by)

    def without_money(self) -> "Standings":
        return replace(self, for_money=False).ranked_by(self.rank_by)


def standings(people: People, results: Iterable[Result]) -> Standings:
    rows: dict[Player, TableRow] = {}
    left_out, games, for_money = [], 0, False
    scales, last = set(), None
    meetings: dict[tuple[Pair, Pair], Rivalry] = defaultdict(Rivalry)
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
        if game.rules.teams.on:
            _count_meetings(meetings, people, result.sides)
    ranked, pairs = _ranked(rows.values(), "wins"), _pair_records(meetings)
    return Standings(ranked, games, for_money, len(scales) == 1, left_out, pairs)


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


def _merit(row: TableRow, rank_by: Ranking) -> tuple[float, ...]:
    """The lower the better. Rows of equal merit share a rank."""
    if rank_by == "money":
        return (-row.money,)
    if rank_by == "points":
        return (-row.points,)
    if rank_by == "place":
        return (row.average_place,)
    return -row.wins, row.average_place


def _ranked(rows: Iterable[TableRow], rank_by: Ranking) -> list[TableRow]:
    in_order = sorted(
        rows, key=lambda row: (_merit(row, rank_by), _merit(row, "wins"), row.player.name)
    )
    ranks: dict[tuple[float, ...], int] = {}
    return [
        replace(row, rank=ranks.setdefault(_merit(row, rank_by), number))
        for number, row in enumerate(in_order, 1)
    ]


def _count_meetings(
    meetings: dict[tuple[Pair, Pair], Rivalry], people: People, sides: Iterable[Side]
) -> None:
    """Two partners are one pair wherever they sit."""
    places = {
        tuple(sorted(map(people.player, side.owners), key=lambda player: player.name)): side.place
        for side in sides
    }
    for one, other in combinations(sorted(places, key=_names), 2):
        meetings[one, other].count(places[one], places[other])


def _names(pair: Pair) -> list[str]:
    return [player.name for player in pair]


def _pair_records(meetings: dict[tuple[Pair, Pair], Rivalry]) -> list[PairRecord]:
    records = [
        PairRecord(one, other, score)
        if score.ahead >= score.behind
        else PairRecord(other, one, Rivalry(score.behind, score.level, score.ahead))
        for (one, other), score in meetings.items()
    ]
    return sorted(records, key=lambda one: (-one.score.games, -one.score.ahead, _names(one.first)))
