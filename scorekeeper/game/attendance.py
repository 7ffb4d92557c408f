"""Moves that change who plays a round and what it is dealt. Past rounds stay as they are."""

from functools import reduce
from typing import Literal

from msgspec.structs import replace

from scorekeeper.errors import Refused
from scorekeeper.game.entry import change_round, score_hand
from scorekeeper.game.legality import (
    NAME,
    Illegal,
    Problem,
    check_game,
    check_keeps_no_result,
    check_no_correction,
    check_rounds_to_come,
    check_seats,
)
from scorekeeper.game.model import Game, Round, put, with_seat
from scorekeeper.game.next_round import due_out
from scorekeeper.game.rearranging import reseated, with_new_layout
from scorekeeper.game.tally import Tally, tally_of
from scorekeeper.game.turn import round_on_pad
from scorekeeper.i18n import _
from scorekeeper.rules import Rules
from scorekeeper.rules.hands import trumps_in
from scorekeeper.rules.model import MIN_SEATS, USUAL_SEATS
from scorekeeper.text.numbers import TENTHS

Start = Literal["zero", "lowest", "average"]


def starting_score(tally: Tally, start: Start) -> int:
    """What a late arrival starts on, in tenths, going by those who are still at the table.

    An average is rounded as the scores are.
    """
    if start == "zero" or not tally.rows:
        return 0
    placed = [side for side in tally.sides if side.place]
    staying = [side for side in placed if side.seats[0] not in tally.game.away]
    totals = [side.total for side in staying or placed]
    if start == "lowest":
        return min(totals)
    unit = 1 if tally.rows[-1].has_tenths else TENTHS
    return (2 * sum(totals) + unit * len(totals)) // (2 * unit * len(totals)) * unit


def join(game: Game, player: str, start: Start = "zero", seat: int | None = None) -> Game:
    """Somebody sits down at `seat`, or after the last. Once calls are in, she waits a round."""
    check_no_correction(game)
    check_seats(game.seats + 1)
    if game.rules.teams.on:
        raise Refused(_("With partners, everyone plays every round."))
    if player in (game.players[at] for at in game.present):
        raise Illegal(Problem(_("{name} has another seat in this game.", name=NAME)), player)
    if player in game.players:
        words = _("{name} still has a seat. Tap “Come back” under “Who plays”.", name=NAME)
        raise Illegal(Problem(words), player)
    check_keeps_no_result(game, player)
    new = game.seats if seat is None else seat
    score = starting_score(tally_of(game), start)
    players = (*game.players[:new], player, *game.players[new:])
    first_dealer = players.index(game.players[game.first_dealer])
    game = reseated(with_new_layout(game, "join", new), players)
    rounds, hand = game.rounds, game.hand
    if score:  # It goes on the last round, which she was out of, so that her total shows at once.
        rounds = (*rounds[:-1], rounds[-1].adjusted(new, score))
    if not hand.has_numbers:
        hand = replace(hand, out=with_seat(hand.out, new, False))
    return _playable(replace(game, rounds=rounds, hand=hand, first_dealer=first_dealer))


def sit_out(game: Game, seat: int, out: bool = True) -> Game:
    """A seat is out of the round in hand and loses its entries there, or is in it after all."""
    check_no_correction(game)
    if out:
        game = replace(game, hand=_without(game.hand, seat))
    else:
        hand = replace(game.hand, out=with_seat(game.hand.out, seat, False))
        game = replace(game, hand=hand, away=with_seat(game.away, seat, False))
    return score_hand(_playable(game))


def _without(round: Round, seat: int) -> Round:
    return replace(
        round,
        calls=put(round.calls, seat, None),
        tricks=put(round.tricks, seat, None),
        blind=with_seat(round.blind, seat, False),
        foul=with_seat(round.foul, seat, False),
        out=with_seat(round.out, seat),
    )


def leave(game: Game, seat: int) -> Game:
    """A seat is out from now on. One who has called in the round in hand plays that round out.

    Turns at sitting out end once nobody is spare, and whoever was waiting takes the empty chair.
    """
    check_no_correction(game)
    game = replace(game, away=with_seat(game.away, seat))
    has_begun = (game.hand.calls[seat], game.hand.tricks[seat]) != (None, None)
    hand = game.hand if has_begun else _without(game.hand, seat)
    if game.takes_turns:
        game = replace(game, takes_turns=len(game.present) > USUAL_SEATS)
        if not has_begun and not game.takes_turns and seat not in game.hand.out:
            hand = replace(hand, out=tuple(one for one in hand.out if one in game.away))
        elif not hand.has_numbers and set(hand.out) <= set(game.away):
            hand = reduce(_without, due_out(game), hand)
    return score_hand(_playable(replace(game, hand=hand)))


def suits_turns(rules: Rules, seats: int) -> bool:
    """Whether a table would want one to sit out in turn, so that the rest keep their hands."""
    return seats > USUAL_SEATS and not (rules.deal.changes or rules.teams.on)


def take_turns(game: Game, on: bool = True) -> Game:
    """One sits out each round, or no longer does. A round that has calls stays as it was dealt."""
    if on and len(game.present) <= MIN_SEATS:
        raise Refused(_("At least two must play a round."))
    game, hand = replace(game, takes_turns=on), game.hand
    somebody_sits_out = not set(hand.out) <= set(game.away)
    if not hand.has_numbers and somebody_sits_out != on:
        game = replace(game, hand=reduce(_without, due_out(game), replace(hand, out=())))
    return _playable(game)


def came_late(game: Game, seat: int) -> bool:
    """Whether a seat began after round 1, and not merely because its turn to sit out came first."""
    first = game.first_played(seat)
    if first != 1:
        return bool(game.rounds) and first != 0
    one, two = game.rounds[:2]
    in_turn = len(one.out) == 1 and any(other not in game.away for other in two.out)
    return not in_turn or bool(one.adjustment(seat))


def came_or_went(game: Game) -> list[int]:
    """The seats that the table may leave out of the result: late arrivals and leavers."""
    gone = {*game.away, *game.unplaced}
    if game.rounds and not game.takes_turns:  # A sheet that was read in does not say who left.
        gone.update(game.rounds[-1].out)
    played = (seat for seat in range(game.seats) if game.first_played(seat) is not None)
    return [seat for seat in played if seat in gone or came_late(game, seat)]


def leave_out(game: Game, seat: int, out: bool = True) -> Game:
    """The others are placed and settled without this seat, or with it again."""
    changed = replace(game, unplaced=with_seat(game.unplaced, seat, out))
    tally = tally_of(changed)
    if out and (seat not in came_or_went(game) or tally.side_of(seat).place):
        raise Refused(_("Only one who came late or left can be left out, and two must stay in."))
    # A game that is over stays over, though it was her total that ended it or broke a tie.
    reopens = not tally.finished and tally_of(game).finished
    return replace(changed, ended=True) if reopens else changed


def set_cards(game: Game, index: int, cards: int | None) -> Game:
    """A round has that many cards, or with None those that the rules deal.

    A past round then waits, as any correction does, until its tricks add up.
    """
    dealt = game.dealt(index, replace(round_on_pad(game, index), cards=None)).tricks
    kept = None if cards == dealt else cards
    return _playable(change_round(game, index, lambda round: replace(round, cards=kept)))


def set_trumps(game: Game, index: int, trumps: str | None) -> Game:
    noted = None if trumps == trumps_in(game.rules, index) else trumps
    return _playable(change_round(game, index, lambda round: replace(round, trumps=noted)))


def _playable(game: Game) -> Game:
    """The game, unless what has been entered or the rules' own sums forbid going on with it."""
    if min(len(game.hand.playing), len(game.present)) < MIN_SEATS:
        raise Refused(_("At least two must play a round."))
    if game.rules.teams.on and game.hand.out:
        raise Refused(_("With partners, everyone plays every round."))
    check_rounds_to_come(game)  # First, as its reasons name no option's key.
    check_game(game)
    return game
