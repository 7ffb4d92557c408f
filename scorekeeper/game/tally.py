"""The arithmetic of a game: everything that follows from its entries. It knows no names."""

from collections.abc import Sequence
from operator import add

from msgspec import Struct

from scorekeeper.game.model import Game, Round, shared_start
from scorekeeper.game.scoring import RoundKind, Score, pool, round_scorer, with_bags
from scorekeeper.game.stakes import Amount, settle
from scorekeeper.rules import Rules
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
    played: tuple[int, ...]  # The seats that have played by now,
    placed: tuple[int, ...]  # and the sides among them that are not left out.
    has_tenths: bool  # Some points so far were not whole.


class Side(Struct, frozen=True, gc=False):
    """One seat, or two partners."""

    seats: range
    owners: tuple[str, ...]  # For each seat, who gets the place and the money.
    total: int
    place: int  # 0 for one that played no round, was given up, or is left out of the result.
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
    def dealt_to(self) -> int:
        """How many the rules are told for. A pattern of hands stays as the game began."""
        game = self.game
        is_settled = self.finished or game.rules.deal.changes
        return game.plan.starters if is_settled else len(game.hand.playing)

    @property
    def is_open(self) -> bool:
        """Whether it waits for a number: it is not over, or a correction does not add up yet."""
        return not self.finished or self.game.correction is not None

    @property
    def leaders(self) -> list[Side]:
        return [side for side in self.sides if side.place == 1]


def bonus_wins(rules: Rules, score: Score) -> bool:
    return rules.bonus.wins_game and score.outcome == "bonus"


def places_of(
    rules: Rules, totals: Sequence[int], last: Sequence[Score], placed: Sequence[int]
) -> list[int]:
    """Each side's place, shared where equal, or 0. `last` holds the last round's scores."""
    sides = rules.side_count(len(totals))
    could_win = enumerate(last if rules.bonus.wins_game else ())
    by_bonus = {seat % sides for seat, score in could_win if bonus_wins(rules, score)}
    ranks = {side: (side in by_bonus, totals[side]) for side in placed}
    best_first = sorted(ranks.values(), reverse=True)
    return [best_first.index(ranks[side]) + 1 if side in ranks else 0 for side in range(sides)]


def places_after(rules: Rules, row: Row) -> list[int]:
    return places_of(rules, row.totals, row.scores, row.placed)


def out_of_bounds(rules: Rules, lowest: int, highest: int) -> bool:
    """Whether these totals have reached the target or the floor."""
    return 0 < rules.end.target <= highest or 0 < rules.end.floor <= -lowest


def can_end_it(game: Game, index: int, placed: Sequence[int]) -> Sequence[int]:
    """The sides whose totals can end the game with the round at `index`.

    Once the table has played on, a leaver's does not: it would end every round from then on.
    """
    if not game.away or not 0 < game.played_past <= index:
        return placed
    out = game.round(index).out
    return [side for side in placed if side not in game.away or side not in out]


def _ends_early(
    game: Game, index: int, totals: Sequence[int], last: Sequence[Score], placed: Sequence[int]
) -> bool:
    """Whether a target, a floor or a bonus call ends it."""
    rules = game.rules
    if rules.end.target or rules.end.floor:
        counted = [totals[side] for side in can_end_it(game, index, placed)]
        if out_of_bounds(rules, min(counted, default=0), max(counted, default=0)):
            return True
    sides = rules.side_count(game.seats)
    return any(bonus_wins(rules, one) and at % sides in placed for at, one in enumerate(last))


def _placed(game: Game, played: tuple[int, ...]) -> tuple[int, ...]:
    """The sides that have a place once these seats have played. At least two always do."""
    sides = played[: game.rules.side_count(game.seats)]  # Partners are never out.
    if not game.unplaced:
        return sides
    placed = tuple([side for side in sides if side not in game.unplaced])
    return placed if len(placed) > 1 else sides


def _judged_by(game: Game) -> object:
    """All that a row depends on, besides the rounds."""
    return game.plan, game.unplaced, game.away and (game.away, game.played_past)


def _by_side(
    rules: Rules, kind: RoundKind, alone: tuple[Score, ...], held: tuple[int, ...]
) -> tuple[tuple[Score, ...], tuple[int, ...], tuple[int, ...]]:
    """Each seat's score as part of its side, with the side's points and its bags."""
    sides = rules.side_count(len(alone))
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
    rules, plan = game.rules, game.plan
    kept: tuple[Row, ...] = ()
    if previous and _judged_by(previous.game) == _judged_by(game):
        kept = previous.rows[: shared_start(previous.game.rounds, game.rounds)]
    totals, bags = (kept[-1].totals, kept[-1].bags) if kept else ((0,) * game.seats,) * 2
    fresh, score_round = [], round_scorer(plan)
    has_tenths = kept[-1].has_tenths if kept else rules.has_tenths
    planned = plan.rounds
    may_end_early = rules.end.target or rules.end.floor or rules.bonus.wins_game
    played = kept[-1].played if kept else game.round(0).playing
    placed, seats = _placed(game, played), game.seats
    for index in range(len(kept), len(game.rounds)):
        round = game.rounds[index]
        kind, scores = score_round(index, round)
        if len(played) < seats:
            played = tuple(sorted({*played, *round.playing}))
            placed = _placed(game, played)
        if rules.teams.on or rules.bags.on:
            scores, points, bags = _by_side(rules, kind, scores, bags)
        else:
            points = tuple([score.points for score in scores])
        totals = tuple(map(add, totals, points))
        ends = 0 < planned <= index + 1
        if may_end_early and not ends:
            ends = _ends_early(game, index, totals, scores, placed)
        if ends and rules.end.ties == "play-on":
            ends = places_of(rules, totals, scores, placed).count(1) == 1
        has_tenths = has_tenths or any(tenths % TENTHS for tenths in points)
        fresh.append(
            Row(index + 1, round, scores, points, bags, totals, ends, played, placed, has_tenths)
        )
    rows = kept + tuple(fresh)

    finished = game.ended or (len(rows) > game.played_past and rows[-1].ends_game)
    over_after = next((row.number for row in rows[game.played_past : -1] if row.ends_game), None)
    if finished and (given_up := game.given_up()):
        placed = _placed(game, tuple(seat for seat in played if seat not in given_up))
    places = places_of(rules, totals, rows[-1].scores if rows else (), placed)
    return Tally(game, rows, _sides(game, totals, places, bags, finished), finished, over_after)


def _sides(
    game: Game, totals: Sequence[int], places: Sequence[int], bags: Sequence[int], finished: bool
) -> tuple[Side, ...]:
    rules, owners = game.rules, game.owners(finished=finished)
    count = rules.side_count(game.seats)
    amounts: dict[int, Amount] = {}
    if finished and rules.stakes.on and not game.uncounted:
        placed = [at for at in range(count) if places[at]]
        settled = settle(rules.stakes, [totals[at] for at in placed], [places[at] for at in placed])
        amounts = dict(zip(placed, settled, strict=True))
    return tuple(
        [
            Side(seats, owners[at::count], totals[at], places[at], bags[at], amounts.get(at))
            for at, seats in enumerate(rules.seats_by_side(game.seats))
        ]
    )
