"""What the pad is asking for. The cursor belongs to a screen, and is never stored."""

from typing import Literal

from msgspec import Struct

from scorekeeper.game.legality import calls_problem, legal_numbers, needs_redeal, sum_problem
from scorekeeper.game.model import Field, Game, Hand, Round
from scorekeeper.game.scoring import is_free, round_kind, total


class Spot(Struct, frozen=True):
    """Where in a round the next number goes."""

    seat: int
    field: Field


class Cursor(Struct, frozen=True):
    """A cell that the scorer has picked. With no cursor, the pad follows the calling order."""

    index: int
    spot: Spot
    entered: frozenset[int] = frozenset()  # In a past round: seats whose tricks were given again.
    is_mended: bool = False  # Those tricks have changed it, and it adds up.


class Turn(Struct, frozen=True):
    index: int  # The round on the pad: the one in hand, or a past one.
    round: Round
    hand: Hand
    order: list[int]  # Those who play it, in the order of calling.
    spot: Spot
    fields: tuple[Field, ...]  # What can be entered in this round as it stands.
    legal: frozenset[int]
    completes: int | None  # The key that makes the tricks add up.
    hooked: int | None  # The call that the hook forbids. It is left out of `legal`.
    past: bool
    entered: frozenset[int]
    inserts: bool  # A forgotten round is being put in at `index`.
    is_mended: bool = False  # The pad takes no new number until a cell is tapped.

    @property
    def dealer(self) -> int:
        return self.order[-1]

    @property
    def rest(self) -> Literal["none", "made"] | None:
        """How one tap could end the count: two or more are left, who took none or made it."""
        waiting, left = self.round.waits_for("tricks"), self.hand.tricks - total(self.round.tricks)
        if self.spot.field != "tricks" or (self.past and not self.inserts) or len(waiting) < 2:
            return None
        if not left:
            return "none"
        return "made" if left == total([self.round.calls[seat] for seat in waiting]) else None


def open_fields(game: Game, index: int, round: Round) -> tuple[Field, ...]:
    """The last one is the field that the table has reached."""
    rules, hand = game.rules, game.dealt(index, round)
    if is_free(rules, index):
        return ("tricks",)
    calls_stand = not round.waits_for("call") and not calls_problem(rules, hand, round)
    played = round_kind(rules, hand, round) == "played"
    return ("call", "tricks") if calls_stand and played else ("call",)


def round_on_pad(game: Game, index: int) -> Round:
    fix = game.correction
    return fix.draft if fix and fix.index == index else game.round(index)


def turn_of(game: Game, cursor: Cursor | None = None) -> Turn:
    """A correction that does not add up yet stays on the pad, wherever the cursor is."""
    fix, inserts = game.correction, bool(game.correction and game.correction.inserts)
    if fix and (cursor is None or cursor.index != fix.index):
        cursor = None if inserts else _resumed(game, fix.index, fix.draft)
    index = fix.index if fix else cursor.index if cursor else len(game.rounds)
    round = round_on_pad(game, index)
    fields = open_fields(game, index, round)
    hand, order = game.dealt(index, round), game.calling_order(index, round)
    if cursor and cursor.spot.field in fields and cursor.spot.seat in order:
        spot = cursor.spot
    else:
        waiting = round.waits_for(fields[-1])
        spot = Spot(next((seat for seat in order if seat in waiting), order[-1]), fields[-1])

    numbers = round.numbers(spot.field)
    blind = spot.field == "call" and spot.seat in round.blind and numbers[spot.seat] is None
    legal = legal_numbers(game.rules, hand.tricks, spot.field, blind)
    others = [numbers[seat] for seat in order if seat != spot.seat]
    left = hand.tricks - total(others)
    adds_up = left if None not in others and left in legal else None
    completes = adds_up if spot.field == "tricks" else None
    # An earlier caller can change a call freely. The hook then falls on the dealer again.
    calls_last = spot.field == "call" and (spot.seat == order[-1] or numbers[spot.seat] is None)
    hooked = adds_up if calls_last and game.rules.is_hooked(hand.tricks, hand.tricks) else None
    legal = legal if hooked is None else legal - {hooked}
    entered = cursor.entered if cursor else frozenset()
    # The scorer may have gone on to the next round's calls, which must not rewrite this one.
    if is_mended := bool(cursor and cursor.is_mended and not fix):
        legal &= {numbers[spot.seat]}
    past = inserts or index < len(game.rounds)
    return Turn(
        index,
        round,
        hand,
        order,
        spot,
        fields,
        legal,
        completes,
        hooked,
        past,
        entered,
        inserts,
        is_mended,
    )


def _next_seat(seat: int, entered: frozenset[int], round: Round) -> int:
    seats = len(round.calls)
    onward = ((seat + step) % seats for step in range(1, seats))
    return next((later for later in onward if later not in (*entered, *round.out)), seat)


def _resumed(game: Game, index: int, draft: Round) -> Cursor:
    """Where a correction goes on after a restart: past the seats whose tricks have changed."""
    old = game.rounds[index].tricks
    changed = frozenset(seat for seat in range(game.seats) if draft.tricks[seat] != old[seat])
    first = game.calling_order(index, draft)[0]
    seat = _next_seat(max(changed), changed, draft) if changed else first
    return Cursor(index, Spot(seat, "tricks"), changed)


def point_at(game: Game, index: int, seat: int, field: Field | None = None) -> Cursor:
    """The cursor on a cell: on `field`, or else on the one that the round has reached."""
    fields = open_fields(game, index, round_on_pad(game, index))
    return Cursor(index, Spot(seat, field if field and field in fields else fields[-1]))


def cursor_after(turn: Turn, game: Game) -> Cursor | None:
    """Where the pad goes on, given the game as it is after a number was entered on `turn`."""
    spot, index = turn.spot, turn.index
    round = round_on_pad(game, index)
    reached, hand = open_fields(game, index, round)[-1], game.dealt(index, round)
    if calls_problem(game.rules, hand, round) and not needs_redeal(game.rules, round):
        return Cursor(index, Spot(turn.dealer, "call"))
    if turn.inserts or not turn.past:
        # Numbers that do not add up are held, and the next key replaces this one.
        held = spot.field == reached and sum_problem(game.rules, hand, round)
        return Cursor(index, spot) if held else None

    # New tricks can add up before every seat has been entered again. The pad stays on the round
    # until they all have, or the rest of a scorer's numbers would land in the next round.
    entered = turn.entered | {spot.seat} if spot.field == "tricks" else turn.entered
    if not game.correction and (spot.field == "call" or len(entered) >= len(turn.order)):
        return None
    if spot.field == "tricks":
        spot = Spot(_next_seat(spot.seat, entered, round), "tricks")
    elif reached == "tricks":
        spot = Spot(turn.order[0], "tricks")
    is_mended = not game.correction and (turn.is_mended or round.tricks != turn.round.tricks)
    return Cursor(index, spot, entered, is_mended)
