"""Who is out of a round that has not been dealt yet."""

from msgspec.structs import replace

from scorekeeper.game.model import Game, Round, with_seat
from scorekeeper.rules import MIN_SEATS


def with_next_round(game: Game) -> Game:
    """With an empty round in hand."""
    return replace(game, hand=Round.empty(game.seats, out=due_out(game)))


def due_out(game: Game) -> tuple[int, ...]:
    """Those who have left, and whoever's turn it is to sit out."""
    if game.takes_turns and len(game.present) > MIN_SEATS:
        return with_seat(game.away, _whose_turn(game))
    return game.away


def _whose_turn(game: Game) -> int:
    """Whoever has played most rounds in a row, so that nobody sits out twice before the rest.

    Among equals, the turn follows the deal round the table. It starts with the seat that dealt
    last, and so never falls on the one that is due to deal.
    """
    rounds, present = game.rounds, game.present

    def in_a_row(seat: int) -> int:
        back = enumerate(reversed(rounds))
        return next((played for played, round in back if seat in round.out), len(rounds))

    if rounds:
        sat_out = (seat for seat in rounds[-1].out if seat in present)
        start = next(sat_out, game.dealer(len(rounds) - 1))
    else:
        start = game.dealer(0) - game.deal_step
    in_turn = ((start + game.deal_step * passes) % game.seats for passes in range(game.seats))
    return max((seat for seat in in_turn if seat in present), key=in_a_row)


def without_leavers(game: Game) -> Game:
    """One who stayed to finish a deal is not dealt in again."""
    if game.hand.has_numbers or set(game.away) <= set(game.hand.out):
        return game
    hand = replace(game.hand.cleared(), out=due_out(game), adjust=game.hand.adjust)
    more_play = len(hand.out) < len(game.hand.out)  # The cards that were set may not go round.
    return replace(game, hand=replace(hand, cards=None) if more_play else hand)
