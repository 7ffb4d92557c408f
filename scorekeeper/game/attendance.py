"""Moves that change who plays a round and what it is dealt. Past rounds stay as they are."""

from collections.abc import Iterable
from typing import Any, Literal

from msgspec.structs import replace

from scorekeeper.errors import Refused
from scorekeeper.game.cells import SEAT_FIELDS, SEAT_MARKS, nothing_in
from scorekeeper.game.entry import change_round, score_hand
from scorekeeper.game.legality import check_game, check_no_correction, check_seats
from scorekeeper.game.model import Game, Round, put
from scorekeeper.game.rearranging import with_new_layout
from scorekeeper.game.tally import Tally, tally_of
from scorekeeper.game.turn import round_on_pad
from scorekeeper.i18n import _
from scorekeeper.rules.hands import trumps_in
from scorekeeper.rules.model import MIN_SEATS
from scorekeeper.rules.playable import hand_conflicts
from scorekeeper.text.numbers import TENTHS

Start = Literal["zero", "lowest", "average"]


def starting_score(tally: Tally, start: Start) -> int:
    """What a late arrival starts on, in tenths. An average is rounded as the scores are."""
    totals = [side.total for side in tally.sides if side.place]
    if start == "zero" or not tally.rows:
        return 0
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
    new = game.seats if seat is None else seat
    score = starting_score(tally_of(game), start)

    def shifted(seats: Iterable[int]) -> tuple[int, ...]:
        return tuple(old + (old >= new) for old in seats)

    def widened(round: Round, dealer: int | None, plays: bool) -> Round:
        changed: dict[str, Any] = {"dealer": None if dealer is None else shifted([dealer])[0]}
        for name in SEAT_FIELDS:
            if values := getattr(round, name):
                changed[name] = (*values[:new], nothing_in(name), *values[new:])
        changed |= {name: shifted(getattr(round, name)) for name in SEAT_MARKS}
        changed["out"] = changed["out"] if plays else tuple(sorted((*changed["out"], new)))
        return replace(round, **changed)

    rounds = [widened(round, round.dealer, plays=False) for round in game.rounds]
    if score:  # It goes on the last round, which she was out of, so that her total shows at once.
        amounts = rounds[-1].adjust or (0,) * (game.seats + 1)
        rounds[-1] = replace(rounds[-1], adjust=put(amounts, new, score))
    joined = replace(
        with_new_layout(game, "join", new),
        players=(*game.players[:new], player, *game.players[new:]),
        rounds=tuple(rounds),
        hand=widened(game.hand, game.hand.dealer, plays=not game.hand.has_numbers),
        first_dealer=shifted([game.first_dealer])[0],
        takeovers=tuple(replace(one, seat=shifted([one.seat])[0]) for one in game.takeovers),
        away=shifted(game.away),
        unplaced=shifted(game.unplaced),
    )
    return _playable(joined)


def sit_out(game: Game, seat: int, out: bool = True) -> Game:
    """A seat is out of the round in hand, or in it after all. Its entries there are dropped."""
    check_no_correction(game)
    hand = game.hand
    hand = replace(
        hand,
        calls=put(hand.calls, seat, None) if out else hand.calls,
        tricks=put(hand.tricks, seat, None) if out else hand.tricks,
        blind=_with(hand.blind, seat, False) if out else hand.blind,
        foul=_with(hand.foul, seat, False) if out else hand.foul,
        out=_with(hand.out, seat, out),
    )
    away = game.away if out else _with(game.away, seat, False)
    return score_hand(_playable(replace(game, hand=hand, away=away)))


def leave(game: Game, seat: int) -> Game:
    """A seat is out from now on. One who has called in the round in hand plays that round out."""
    if game.seats - len({*game.away, seat}) < MIN_SEATS:
        raise Refused(_("At least two must play a round."))
    gone = replace(game, away=_with(game.away, seat, True))
    has_begun = game.hand.entry(seat)[:2] != (None, None)
    return _playable(gone) if has_begun else sit_out(gone, seat)


def take_turns(game: Game, on: bool = True) -> Game:
    """One sits out each round: first whoever dealt last, unless somebody is out already."""
    game = replace(game, takes_turns=on)
    resting = [seat for seat in game.hand.out if seat not in game.away]
    if game.hand.has_numbers or bool(resting) == on:
        return _playable(game)
    if not on:
        return _playable(replace(game, hand=replace(game.hand, out=game.away)))
    order = game.calling_order(len(game.rounds))
    return sit_out(game, order[-2] if game.deal_step > 0 else order[0])


def came_or_went(game: Game) -> list[int]:
    """The seats that the table may leave out of the result: late arrivals and leavers."""
    rounds = game.rounds
    missed = {*rounds[0].out, *rounds[-1].out, *game.away, *game.unplaced} if rounds else set()
    return sorted(seat for seat in missed if any(seat not in round.out for round in rounds))


def leave_out(game: Game, seat: int, out: bool = True) -> Game:
    """The others are placed and settled without this seat, or with it again."""
    changed = replace(game, unplaced=_with(game.unplaced, seat, out))
    if out and (seat not in came_or_went(game) or tally_of(changed).sides[seat].place):
        raise Refused(_("Only one who came late or left can be left out, and two must stay in."))
    return changed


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


def _with(seats: tuple[int, ...], seat: int, on: bool) -> tuple[int, ...]:
    return tuple(sorted({*seats, seat} if on else set(seats) - {seat}))


def _playable(game: Game) -> Game:
    """The game, unless what has been entered or the rules' own sums forbid its round in hand."""
    if len(game.hand.playing) < MIN_SEATS:
        raise Refused(_("At least two must play a round."))
    if game.rules.teams.on and (game.hand.out or game.away or game.takes_turns):
        raise Refused(_("With partners, everyone plays every round."))
    check_game(game)
    tricks = game.dealt(len(game.rounds)).tricks
    for _key, reason in hand_conflicts(game.rules, len(game.hand.playing), tricks):
        raise Refused(reason)
    return game
