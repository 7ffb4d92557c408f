"""The arithmetic of a game: everything that follows from its entries. It knows no names."""

from collections.abc import Sequence
from operator import add

from msgspec import Struct

from scorekeeper.game.model import Game, Round, shared_start
from scorekeeper.game.scoring import Score, pool, round_kind, round_scorer, with_bags
from scorekeeper.game.stakes import Amount, settle
from scorekeeper.rules import Rules
from scorekeeper.rules.hands import planned_rounds
from scorekeeper.text.numbers import TENTHS


class Row(Struct, frozen=True, gc=False):
    """Lists go by seat. Both partners carry their side's points, total and bags."""

    number: int
    round: Round
    scores: tuple[Score, ...]
    points: tuple[int, ...]
    bags: tuple[int, ...]  # Carried into the next round.
    totals: tuple[int, ...]  # Running totals, this round included.
    ends_game: bool  # The rules end a game that stops here.
    has_tenths: bool  # Some points so far were not whole.


class Side(Struct, frozen=True, gc=False):
    """One seat, or two partners."""

    seats: range
    owners: tuple[str, ...]  # For each seat, who gets the place and the money.
    total: int
    place: int
    bags: int
    amount: Amount | None  # For each partner, once a game for stakes is over.

    @property
    def money(self) -> int:
        return self.amount.money if self.amount else 0


class Tally(Struct, frozen=True, gc=False):
    game: Game
    rows: tuple[Row, ...]
    sides: tuple[Side, ...]
    finished: bool
    over_after: int | None  # An earlier round after which the game was already over.

    def side_of(self, seat: int) -> Side:
        return self.sides[seat % len(self.sides)]

    @property
    def by_seat(self) -> tuple[Side, ...]:
        return self.sides * len(self.sides[0].seats)

    @property
    def totals(self) -> tuple[int, ...]:
        """By seat."""
        return self.rows[-1].totals if self.rows else (0,) * self.game.seats

    @property
    def counts(self) -> bool:
        """Towards records and balances."""
        return self.finished and not self.game.uncounted

    @property
    def has_money(self) -> bool:
        return any(side.amount for side in self.sides)

    @property
    def is_open(self) -> bool:
        """Whether it waits for a number: it is not over, or a correction does not add up yet."""
        return not self.finished or self.game.correction is not None

    @property
    def leaders(self) -> list[Side]:
        return [side for side in self.sides if side.place == 1]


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


def tally_of(game: Game, previous: Tally | None = None) -> Tally:
    """Score a legal game. Given an earlier tally, a tap costs the same in any round."""
    rules = game.rules
    kept: tuple[Row, ...] = ()
    if previous and previous.game.rules == rules:
        kept = previous.rows[: shared_start(previous.game.rounds, game.rounds)]
    totals, bags = (kept[-1].totals, kept[-1].bags) if kept else ((0,) * game.seats,) * 2
    fresh, score_round = [], round_scorer(rules)
    has_tenths = kept[-1].has_tenths if kept else rules.has_tenths
    for index in range(len(kept), len(game.rounds)):
        round = game.rounds[index]
        scores = score_round(index, round)
        if rules.teams.on or rules.bags.on:
            scores, points, bags = _by_side(rules, index, round, scores, bags)
        else:
            points = tuple([score.points for score in scores])
        totals = tuple(map(add, totals, points))
        ends = ends_game(rules, index + 1, totals, scores)
        has_tenths = has_tenths or any(tenths % TENTHS for tenths in points)
        fresh.append(Row(index + 1, round, scores, points, bags, totals, ends, has_tenths))
    rows = kept + tuple(fresh)

    finished = game.ended or (len(rows) > game.played_past and rows[-1].ends_game)
    over_after = next((row.number for row in rows[game.played_past : -1] if row.ends_game), None)
    places = places_after(rules, totals, rows[-1].scores if rows else ())
    return Tally(game, rows, _sides(game, totals, places, bags, finished), finished, over_after)


def _sides(
    game: Game, totals: Sequence[int], places: Sequence[int], bags: Sequence[int], finished: bool
) -> tuple[Side, ...]:
    rules, owners = game.rules, game.owners(finished=finished)
    count = rules.side_count(game.seats)
    amounts: Sequence[Amount | None] = [None] * count
    if finished and rules.stakes.on and not game.uncounted:
        amounts = settle(rules.stakes, totals[:count], places[:count])
    return tuple(
        [
            Side(seats, owners[at::count], totals[at], places[at], bags[at], amounts[at])
            for at, seats in enumerate(rules.seats_by_side(game.seats))
        ]
    )
