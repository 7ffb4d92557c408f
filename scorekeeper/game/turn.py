"""What the pad is asking for."""

from msgspec import Struct

from scorekeeper.game.legality import legal_numbers, needs_redeal
from scorekeeper.game.model import Field, Game, Round, Spot
from scorekeeper.game.scoring import is_free, round_kind, total


class Turn(Struct, frozen=True):
    index: int  # The round on the pad: the one in hand, or a past one being corrected.
    round: Round
    spot: Spot
    fields: tuple[Field, ...]  # What can be entered in this round as it stands.
    legal: frozenset[int]
    completes: int | None  # The key that makes the tricks add up.


def on_pad(game: Game) -> tuple[int, Round]:
    fix = game.correction
    return (fix.index, fix.draft) if fix else (len(game.rounds), game.hand)


def open_fields(game: Game, index: int, round: Round) -> tuple[Field, ...]:
    """The last one is the field that the table has reached."""
    rules = game.rules
    if is_free(rules, index):
        return ("tricks",)
    calls_stand = None not in round.calls and not needs_redeal(rules, round)
    played = round_kind(rules, index, round.calls) == "played"
    return ("call", "tricks") if calls_stand and played else ("call",)


def turn_of(game: Game) -> Turn:
    index, round = on_pad(game)
    fields = open_fields(game, index, round)
    spot = game.focus
    if spot is None or spot.field not in fields:
        order, numbers = game.calling_order(index), round.numbers(fields[-1])
        spot = Spot(next((seat for seat in order if numbers[seat] is None), order[-1]), fields[-1])

    legal = legal_numbers(game.rules, round, spot)
    others = round.tricks[: spot.seat] + round.tricks[spot.seat + 1 :]
    left = game.rules.tricks(game.seats) - total(others)
    completes = left if spot.field == "tricks" and None not in others and left in legal else None
    return Turn(index, round, spot, fields, legal, completes)
