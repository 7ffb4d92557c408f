"""The scoresheet: everything that follows from a game's entries."""

from collections.abc import Sequence
from operator import add

from msgspec import Struct

from scorekeeper.game.model import Game, Round, shared_start
from scorekeeper.game.scoring import Score, pool, round_kind, round_scorer, with_bags
from scorekeeper.game.stakes import Amount, settle_sides
from scorekeeper.rules import Rules
from scorekeeper.rules.hands import planned_rounds


class Row(Struct, frozen=True, gc=False):
    """Lists go by seat. Both partners carry their side's points, total and bags."""

    number: int
    round: Round
    scores: tuple[Score, ...]
    points: tuple[int, ...]
    bags: tuple[int, ...]  # Carried into the next round.
    totals: tuple[int, ...]  # Running totals, this round included.
    ends_game: bool  # The rules end a game that stops here.


class Sheet(Struct, frozen=True, gc=False):
    game: Game
    rows: tuple[Row, ...]
    totals: tuple[int, ...]
    places: tuple[int, ...]
    finished: bool
    over_after: int | None  # An earlier round after which the game was already over.
    amounts: tuple[Amount, ...] | None  # Once the game is over, where stakes are on.

    @property
    def counts(self) -> bool:
        """Towards records and balances."""
        return self.finished and not self.game.uncounted

    @property
    def is_open(self) -> bool:
        """Whether it waits for a number: it is not over, or a correction does not add up yet."""
        return not self.finished or self.game.correction is not None

    @property
    def leaders(self) -> tuple[int, ...]:
        return tuple(seat for seat, place in enumerate(self.places) if place == 1)

    @property
    def tied_first(self) -> bool:
        return self.places[: len(self.game.sides)].count(1) > 1

    @property
    def bags(self) -> tuple[int, ...]:
        return self.rows[-1].bags if self.rows else (0,) * self.game.seats

    @property
    def winners(self) -> tuple[str, ...]:
        return tuple(self.game.owners[seat].name for seat in self.leaders) if self.counts else ()


def bonus_wins(rules: Rules, score: Score) -> bool:
    return rules.bonus.wins_game and score.outcome == "bonus"


def places_after(rules: Rules, totals: Sequence[int], last: Sequence[Score]) -> tuple[int, ...]:
    """The place of each seat's side, shared where equal. `last` holds the last round's scores."""
    sides = rules.side_count(len(totals))
    by_bonus = {seat % sides for seat, score in enumerate(last) if bonus_wins(rules, score)}
    ranks = [(seat % sides in by_bonus, total) for seat, total in enumerate(totals)]
    best_first = sorted(ranks[:sides], reverse=True)
    return tuple([best_first.index(rank) + 1 for rank in ranks])


def out_of_bounds(rules: Rules, lowest: int, highest: int) -> bool:
    """Whether these totals have reached the target or the floor."""
    return 0 < rules.end.target <= highest or 0 < rules.end.floor <= -lowest


def ends_game(rules: Rules, rounds: int, totals: Sequence[int], last: Sequence[Score]) -> bool:
    reached = (
        0 < planned_rounds(rules, len(totals)) <= rounds
        or out_of_bounds(rules, min(totals), max(totals))
        or (rules.bonus.wins_game and any(bonus_wins(rules, score) for score in last))
    )
    if not reached or rules.end.ties == "share":
        return reached
    return places_after(rules, totals, last)[: rules.side_count(len(totals))].count(1) == 1


def _by_side(
    rules: Rules, index: int, round: Round, alone: tuple[Score, ...], held: tuple[int, ...]
) -> tuple[tuple[Score, ...], tuple[int, ...], tuple[int, ...]]:
    """Each seat's score as part of its side, with the side's points and its bags."""
    kind, sides = round_kind(rules, index, round.calls), rules.side_count(len(alone))
    scores, points, bags = list(alone), [], []
    for side in range(sides):
        together, left = with_bags(rules, pool(rules, kind, alone[side::sides]), held[side])
        scores[side::sides] = together
        points.append(sum(score.points for score in together))
        bags.append(left)
    seats_a_side = len(alone) // sides
    return tuple(scores), tuple(points * seats_a_side), tuple(bags * seats_a_side)


def sheet_of(game: Game, previous: Sheet | None = None) -> Sheet:
    """Score a legal game. Given an earlier sheet, a tap costs the same in any round."""
    rules = game.rules
    kept: tuple[Row, ...] = ()
    if previous and previous.game.rules == rules:
        kept = previous.rows[: shared_start(previous.game.rounds, game.rounds)]
    totals, bags = (kept[-1].totals, kept[-1].bags) if kept else ((0,) * game.seats,) * 2
    fresh, score_round = [], round_scorer(rules)
    for index in range(len(kept), len(game.rounds)):
        round = game.rounds[index]
        scores = score_round(index, round)
        if rules.teams.on or rules.bags.on:
            scores, points, bags = _by_side(rules, index, round, scores, bags)
        else:
            points = tuple([score.points for score in scores])
        totals = tuple(map(add, totals, points))
        ends = ends_game(rules, index + 1, totals, scores)
        fresh.append(Row(index + 1, round, scores, points, bags, totals, ends))
    rows = kept + tuple(fresh)

    places = places_after(rules, totals, rows[-1].scores) if rows else (1,) * game.seats
    finished = game.ended or (len(rows) > game.played_past and rows[-1].ends_game)
    over_after = next((row.number for row in rows[game.played_past : -1] if row.ends_game), None)
    for_money = finished and rules.stakes.on and not game.uncounted
    amounts = settle_sides(rules, totals, places) if for_money else None
    return Sheet(game, rows, totals, places, finished, over_after, amounts)
