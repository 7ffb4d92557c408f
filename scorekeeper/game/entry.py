"""The scorer's moves. Each takes a game and gives the next one, or raises Refused."""

from collections.abc import Callable, Iterator
from typing import Literal

from msgspec.structs import replace

from scorekeeper.errors import Refused
from scorekeeper.game.legality import (
    NAME,
    Illegal,
    Problem,
    as_scored,
    check_game,
    check_length,
    check_no_correction,
    check_rounds_to_come,
    entry_problem,
    hook_reason,
    in_round,
    stands,
)
from scorekeeper.game.model import Correction, Game, Round, put, with_seat
from scorekeeper.game.next_round import with_next_round, without_leavers
from scorekeeper.game.points_only import rescored
from scorekeeper.game.rearranging import (
    with_dealers_named,
    with_round_put_in,
    without_empty_takeovers,
)
from scorekeeper.game.tally import tally_of
from scorekeeper.game.turn import Cursor, round_on_pad, turn_of
from scorekeeper.i18n import _
from scorekeeper.rules import Rules
from scorekeeper.rules.wording import in_table_words


def enter(game: Game, number: int, cursor: Cursor | None = None) -> Game:
    """One key of the pad."""
    turn = turn_of(game, cursor)
    seat = turn.spot.seat
    if number == turn.hooked:
        raise Refused(hook_reason(game.rules, turn.hand.tricks))

    def change(round: Round) -> Round:
        if turn.spot.field == "call":
            # A blind call that is changed to one that cannot be blind loses its mark.
            is_new = round.calls[seat] is None
            may_be_blind = is_new or number in game.rules.legal_calls(turn.hand.tricks, blind=True)
            blind = round.blind if may_be_blind else with_seat(round.blind, seat, False)
            return replace(round, calls=put(round.calls, seat, number), blind=blind)
        return replace(round, tricks=put(round.tricks, seat, number))

    return change_round(game, turn.index, change)


def end_count(game: Game, how: Literal["none", "made"]) -> Game:
    """Those whose tricks are still to come took none, or each took her call."""
    turn = turn_of(game)
    if turn.rest != how:
        raise Refused(_("That no longer fits the count."))
    tricks = list(turn.round.tricks)
    for seat in turn.round.waits_for("tricks"):
        tricks[seat] = turn.round.calls[seat] if how == "made" else 0
    return change_round(game, turn.index, lambda round: replace(round, tricks=tuple(tricks)))


def mark(game: Game, index: int, seat: int, which: Literal["blind", "foul"], on: bool) -> Game:
    def change(round: Round) -> Round:
        return replace(round, **{which: with_seat(getattr(round, which), seat, on)})

    return change_round(game, index, change)


def adjust(game: Game, index: int, seat: int, tenths: int) -> Game:
    return change_round(game, index, lambda round: round.adjusted(seat, tenths))


def change_round(game: Game, index: int, change: Callable[[Round], Round]) -> Game:
    """Change the round on the pad, which goes on the sheet once it is whole and legal."""
    if index > len(game.rounds):
        raise Refused(_("That round is no longer on the sheet."))
    round, fix = change(round_on_pad(game, index)), game.correction
    hand = game.dealt(index, round)
    if problem := entry_problem(game.rules, hand, round):
        raise Illegal(problem, game.players_in(index)[problem.seat])
    if fix and fix.inserts:
        if index != fix.index:
            check_no_correction(game)
        if stands(game, index, round):
            return _once_over(with_round_put_in(game, index, as_scored(game.rules, hand, round)))
        return replace(game, correction=replace(fix, draft=round))
    if index == len(game.rounds):
        return _scored(replace(game, hand=round))
    return _once_over(with_draft(game, index, round, alone=change(game.rounds[index])))


def with_draft(game: Game, index: int, draft: Round, alone: Round | None = None) -> Game:
    """`alone` is the sheet's round with only the latest change, which Cancel must then keep."""
    fix = game.correction if game.correction and game.correction.index != index else None
    if stands(game, index, draft):
        return replace(_corrected(game, index, draft), correction=fix)
    if fix:
        check_no_correction(game)
    if alone and stands(game, index, alone):
        game = _corrected(game, index, alone)
    return replace(game, correction=Correction(index, draft))


def _corrected(game: Game, index: int, round: Round) -> Game:
    old, new = game.rounds[index], as_scored(game.rules, game.dealt(index, round), round)
    changed = {seat for seat in range(game.seats) if new.entry(seat) != old.entry(seat)}
    if old.points:  # A number that follows from another seat's was not corrected.
        changed = {seat for seat in changed if round.entry(seat) != old.entry(seat)}
    new = replace(new, corrected=tuple(sorted(changed.union(old.corrected))))
    return replace(game, rounds=put(game.rounds, index, new))


def _scored(game: Game) -> Game:
    index = len(game.rounds)
    if not stands(game, index, game.hand):
        return game
    check_length(index + 1)
    scored = as_scored(game.rules, game.dealt(index), game.hand)
    return with_next_round(replace(game, rounds=(*game.rounds, scored)))


def score_hand(game: Game) -> Game:
    """Score the round in hand if it is whole, unless the game ended without it."""
    after = _scored(game)
    return game if after is game or tally_of(game).finished else after


def cancel_correction(game: Game) -> Game:
    """Drop the numbers that do not add up. What has reached the sheet stays."""
    return replace(game, correction=None)


def redeal(game: Game) -> Game:
    """The dealer stays, and so does an adjustment, which may be the penalty for the misdeal."""
    hand = replace(game.hand.cleared(), adjust=game.hand.adjust)
    if not game.rules.deal.trumps:  # Another card is turned up.
        hand = replace(hand, trumps=None)
    return without_leavers(replace(game, hand=hand))


def set_dealer(game: Game, seat: int) -> Game:
    """Make `seat` the dealer of the round in hand. Earlier rounds keep theirs."""
    if seat in game.hand.out:
        words = _("{name} is out of this round.", name=NAME)
        raise Illegal(Problem(words, seat), game.players[seat])
    passed_on = replace(game, hand=replace(game.hand, dealer=None))
    if passed_on.dealer(len(game.rounds)) == seat:
        return passed_on
    return replace(game, hand=replace(game.hand, dealer=seat))


def finish(game: Game) -> Game:
    """End the game as it stands. A half-entered round is kept, but does not count."""
    if not game.rounds:
        raise Refused(_("No round has been scored yet."))
    check_no_correction(game)
    return replace(_with_penalties_counted(game), ended=True)


def _with_penalties_counted(game: Game) -> Game:
    """Adjustments made since the last round move to that round, as no other will follow."""
    last, penalties = len(game.rounds) - 1, game.hand.adjust
    game = replace(game, hand=replace(game.hand, adjust=()))
    for seat, tenths in enumerate(penalties):
        game = adjust(game, last, seat, game.rounds[last].adjustment(seat) + tenths)
    return game


def _once_over(game: Game) -> Game:
    """A change may have ended the game before the round in hand, whose penalties still count."""
    is_over = game.hand.adjust and game.rounds and not game.correction and tally_of(game).finished
    return _with_penalties_counted(game) if is_over else game


def abandon(game: Game) -> Game:
    """Keep the game as it stands, and count it towards nothing."""
    check_no_correction(game)
    return replace(game, ended=game.ended or not tally_of(game).finished, uncounted=True)


def count_again(game: Game) -> Game:
    return replace(game, uncounted=False, ended=game.ended and bool(game.rounds))


def play_on(game: Game) -> Game:
    """Play another round after the end. The end is then judged again, by the rules alone."""
    game = replace(game, ended=False, uncounted=False, last_round=0)
    return _scored(replace(game, played_past=len(game.rounds)))


def make_last_round(game: Game, on: bool = True) -> Game:
    """End the game with the round in hand, or go back to the length that the rules give."""
    return replace(game, last_round=len(game.rounds) + 1 if on else 0)


def keep_all_rounds(game: Game) -> Game:
    """Decline to end the game at an earlier round."""
    return replace(game, played_past=max(0, len(game.rounds) - 1))


def end_after(game: Game, rounds: int) -> Game:
    """Drop the rounds that came after the game was over."""
    check_no_correction(game)
    takeovers = tuple(replace(one, until=min(one.until, rounds)) for one in game.takeovers)
    game = replace(game, rounds=game.rounds[:rounds], takeovers=takeovers)
    return without_empty_takeovers(with_next_round(game))


def change_rules(game: Game, rules: Rules) -> Game:
    """Score the whole game by other rules. Raises Refused, naming a round that they forbid."""
    check_no_correction(game)
    if rules.deal.passes != game.rules.deal.passes:
        game = with_dealers_named(game)
    game = replace(game, rules=rules, rounds=tuple(_rescored(game, rules)))
    check_game(game)
    check_rounds_to_come(game)
    return score_hand(_once_over(game))


def _rescored(game: Game, rules: Rules) -> Iterator[Round]:
    for index, round in enumerate(game.rounds):
        found = rescored(game, rules, index) if round.points else round
        if found is None:
            problem = _("Only its points are known, and these rules need its calls and tricks.")
            raise in_round(index, in_table_words(rules, problem))
        yield found
