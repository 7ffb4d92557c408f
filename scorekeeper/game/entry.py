"""The scorer's moves. Each takes a game and gives the next one, or raises Refused."""

from typing import Literal

from msgspec.structs import replace

from scorekeeper.errors import Refused
from scorekeeper.game.legality import (
    as_scored,
    check_game,
    check_length,
    entry_problem,
    round_problem,
    sum_problem,
)
from scorekeeper.game.model import Correction, Field, Game, Round, Spot, put
from scorekeeper.game.turn import on_pad, open_fields, turn_of
from scorekeeper.i18n import _
from scorekeeper.rules import Rules


def enter(game: Game, number: int) -> Game:
    """One key of the pad."""
    turn = turn_of(game)
    seat, round = turn.spot.seat, turn.round
    if turn.spot.field == "call":
        round = replace(round, calls=put(round.calls, seat, number))
    else:
        round = replace(round, tricks=put(round.tricks, seat, number))
    if game.correction:
        return _correct_onward(_write(game, round), turn.spot)
    # Numbers that do not add up are held, and the next key replaces this one.
    reached = open_fields(game, turn.index, round)[-1]
    held = turn.spot.field == reached and sum_problem(game.rules, turn.index, round)
    return _write(replace(game, focus=turn.spot if held else None), round)


def mark(game: Game, seat: int, which: Literal["blind", "foul"], on: bool) -> Game:
    round = on_pad(game)[1]
    others = set(getattr(round, which)) - {seat}
    marked = tuple(sorted(others | {seat} if on else others))
    return _write(game, replace(round, **{which: marked}))


def adjust(game: Game, seat: int, tenths: int) -> Game:
    round = on_pad(game)[1]
    amounts = put(round.adjust or (0,) * game.seats, seat, tenths)
    return _write(game, replace(round, adjust=amounts if any(amounts) else ()))


def _write(game: Game, round: Round) -> Game:
    """Put a round on the pad, and on the sheet where it is whole and legal."""
    index = on_pad(game)[0]
    if problem := entry_problem(game.rules, index, round, game.names):
        raise Refused(problem)
    scored = as_scored(game.rules, index, round)
    stands = round_problem(game.rules, index, scored, game.names) is None
    if fix := game.correction:
        changed = {s for s in range(game.seats) if scored.entry(s) != fix.before.entry(s)}
        scored = replace(scored, corrected=tuple(sorted(changed.union(fix.before.corrected))))
        rounds = put(game.rounds, index, scored if stands else fix.before)
        return replace(game, rounds=rounds, correction=replace(fix, draft=round))
    if not stands:
        return replace(game, hand=round)
    check_length(index + 1)
    return replace(game, rounds=(*game.rounds, scored), hand=Round.empty(game.seats), focus=None)


def draft_stands(game: Game) -> bool:
    """Whether the round on the pad is whole and legal."""
    index, round = on_pad(game)
    return not round_problem(game.rules, index, as_scored(game.rules, index, round), game.names)


def _correct_onward(game: Game, spot: Spot) -> Game:
    """Move on after a number in a correction.

    New tricks can add up before every seat has been entered again. The pad stays on the round
    until they all have, or the rest of a scorer's numbers would land in the next round.
    """
    fix = game.correction
    assert fix is not None
    entered = {*fix.entered, spot.seat} if spot.field == "tricks" else set(fix.entered)
    if draft_stands(game) and (spot.field == "call" or len(entered) == game.seats):
        return close_correction(game)
    if spot.field == "tricks":
        onward = [(spot.seat + step) % game.seats for step in range(1, game.seats)]
        spot = Spot(next((seat for seat in onward if seat not in entered), spot.seat), "tricks")
    elif "tricks" in open_fields(game, fix.index, fix.draft):
        spot = Spot(game.calling_order(fix.index)[0], "tricks")
    return replace(game, focus=spot, correction=replace(fix, entered=tuple(sorted(entered))))


def point_at(game: Game, index: int, seat: int, field: Field | None = None) -> Game:
    """A tap on a cell. In a past round it opens that round for correction."""
    if not (0 <= index <= len(game.rounds) and 0 <= seat < game.seats):
        return game
    if index == on_pad(game)[0]:
        field = field or turn_of(game).spot.field
    elif index == len(game.rounds):
        game = close_correction(game)
    else:
        game = replace(game, correction=Correction(index, game.rounds[index], game.rounds[index]))
    fields = open_fields(game, *on_pad(game))
    return replace(game, focus=Spot(seat, field if field and field in fields else fields[-1]))


def close_correction(game: Game) -> Game:
    """Back to the round in hand. A draft that is not legal never reached the sheet."""
    return replace(game, correction=None, focus=None) if game.correction else game


def redeal(game: Game) -> Game:
    return replace(game, hand=Round.empty(game.seats), correction=None, focus=None)


def set_dealer(game: Game, seat: int) -> Game:
    """Make `seat` the dealer of the round in hand."""
    shift = seat - game.dealer(len(game.rounds))
    return replace(game, first_dealer=(game.first_dealer + shift) % game.seats)


def finish(game: Game) -> Game:
    """End the game as it stands. A half-entered round is kept, but does not count."""
    if not game.rounds:
        raise Refused(_("No round has been scored yet."))
    return replace(close_correction(game), ended=True)


def play_on(game: Game) -> Game:
    """Play another round after the end. The end is then judged again."""
    return replace(game, ended=False, played_past=len(game.rounds))


def keep_all_rounds(game: Game) -> Game:
    """Decline to end the game at an earlier round."""
    return replace(game, played_past=max(0, len(game.rounds) - 1))


def end_after(game: Game, rounds: int) -> Game:
    """Drop the rounds that came after the game was over."""
    return replace(redeal(game), rounds=game.rounds[:rounds])


def change_rules(game: Game, rules: Rules) -> Game:
    """Score the whole game by other rules. Raises Refused, naming a round that they forbid."""
    game = replace(close_correction(game), rules=rules, focus=None)
    check_game(game)
    return _write(game, game.hand)
