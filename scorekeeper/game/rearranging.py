"""Moves that change the table itself: who sits where, and which rounds the sheet has."""

from collections.abc import Iterable
from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from scorekeeper.errors import Refused
from scorekeeper.game.cells import SEAT_FIELDS, SEAT_MARKS, nothing_in
from scorekeeper.game.legality import (
    NAME,
    Illegal,
    Problem,
    check_game,
    check_keeps_no_result,
    check_length,
    check_no_correction,
    check_rounds_to_come,
    check_seated_once,
    entry_problem,
    round_problem,
)
from scorekeeper.game.model import (
    MAX_TAKEOVERS,
    Correction,
    Game,
    Round,
    Takeover,
    id_from,
    put,
    with_seat,
)
from scorekeeper.game.tally import Tally, tally_of
from scorekeeper.i18n import _


def with_new_layout(game: Game, *how: object) -> Game:
    """The same move on two phones gives the same layout."""
    return replace(game, layout=id_from(game.layout, *how)[:6])


def replace_player(game: Game, seat: int, player: str) -> Game:
    """It was another person all along."""
    old = game.players[seat]
    takeovers = tuple(
        replace(one, player=player) if (one.seat, one.player) == (seat, old) else one
        for one in game.takeovers
    )
    return _seated(replace(game, takeovers=takeovers), seat, player)


def take_over(game: Game, seat: int, player: str) -> Game:
    """Another person plays the seat from the round in hand."""
    left = Takeover(seat, len(game.rounds), game.players[seat])
    game = _seated(replace(game, takeovers=(*game.takeovers, left)), seat, player)
    if seat in game.away:
        game = _in_use_again(game, seat)
    if len(game.takeovers) > MAX_TAKEOVERS:
        raise Refused(
            _("Seats can change hands {most} times in a game at most.", most=MAX_TAKEOVERS)
        )
    return game


def _in_use_again(game: Game, seat: int) -> Game:
    """A seat that was left empty plays from the next deal."""
    hand = game.hand
    if not hand.has_numbers:
        hand = replace(hand, out=with_seat(hand.out, seat, False))
    game = replace(game, hand=hand, away=with_seat(game.away, seat, False))
    check_game(game)
    check_rounds_to_come(game)
    return game


def _seated(game: Game, seat: int, player: str) -> Game:
    check_keeps_no_result(game, player, but=seat)
    game = without_empty_takeovers(replace(game, players=put(game.players, seat, player)))
    check_seated_once(game)
    return game


def without_empty_takeovers(game: Game) -> Game:
    """Drop each takeover whose leaver played no round, or gave the seat up to herself."""
    kept = game
    for at, one in reversed(list(enumerate(game.takeovers))):
        rest = replace(kept, takeovers=kept.takeovers[:at] + kept.takeovers[at + 1 :])
        if not one.until or rest.players_in(one.until - 1) == game.players_in(one.until - 1):
            kept = _kept_by(rest, one.seat, one.player) if one.keeps_result else rest
    return kept


def _kept_by(game: Game, seat: int, player: str) -> Game:
    takeovers = [replace(t, keeps_result=False) if t.seat == seat else t for t in game.takeovers]
    for number, takeover in enumerate(takeovers):
        if (takeover.seat, takeover.player) == (seat, player) and player != game.players[seat]:
            takeovers[number] = replace(takeover, keeps_result=True)
            break
    return replace(game, takeovers=tuple(takeovers))


def claimants(tally: Tally, seat: int) -> list[str]:
    """Those who could take a seat's place and money, in the order that they played it."""
    about_to_play = [] if tally.finished else [tally.game.players[seat]]
    return list(dict.fromkeys([*tally.game.played_by(seat), *about_to_play]))


def give_result(game: Game, seat: int, player: str) -> Game:
    """Choose which of those who played a seat takes its place and money."""
    given = _kept_by(game, seat, player)
    if given.owners(finished=tally_of(given).finished)[seat] != player:
        words = _("{name} has another seat in this game.", name=NAME)
        raise Illegal(Problem(words, seat), player)
    return given


def swap_seats(game: Game, one: int, other: int) -> Game:
    """Two players change places, and their numbers go with them."""
    check_no_correction(game)
    players = list(game.players)
    players[one], players[other] = players[other], players[one]
    # Each round that has been dealt keeps its dealer. The deal goes on round the new table.
    game = with_new_layout(with_dealers_named(game), "swap", sorted((one, other)))
    if game.hand.dealer is not None or not game.rounds:
        game = replace(game, hand=replace(game.hand, dealer=game.dealer(len(game.rounds))))
    return reseated(game, tuple(players))


def with_dealers_named(game: Game) -> Game:
    """Name the dealer of each round that has been dealt, so that no change can move it."""
    *dealt, in_hand = game.dealers()
    rounds = tuple(replace(r, dealer=seat) for r, seat in zip(game.rounds, dealt, strict=True))
    dealer = in_hand if game.hand.has_numbers else game.hand.dealer
    return replace(game, rounds=rounds, hand=replace(game.hand, dealer=dealer))


def reseated(game: Game, players: tuple[str, ...]) -> Game:
    """Each player takes her entries to her new seat. A newcomer is out of every round."""
    to = [players.index(player) for player in game.players]
    newcomers = [seat for seat in range(len(players)) if seat not in to]

    def moved(seats: Iterable[int]) -> tuple[int, ...]:
        return tuple(sorted(to[seat] for seat in seats))

    def rearranged(round: Round) -> Round:
        changed: dict[str, Any] = {name: moved(getattr(round, name)) for name in SEAT_MARKS}
        changed["out"] = tuple(sorted([*changed["out"], *newcomers]))
        changed["dealer"] = None if round.dealer is None else to[round.dealer]
        for name in SEAT_FIELDS:
            if values := getattr(round, name):
                by_player = dict(zip(game.players, values, strict=True))
                changed[name] = tuple(by_player.get(one, nothing_in(name)) for one in players)
        return replace(round, **changed)

    return replace(
        game,
        players=players,
        rounds=tuple(map(rearranged, game.rounds)),
        hand=rearranged(game.hand),
        away=moved(game.away),
        unplaced=moved(game.unplaced),
        takeovers=tuple(replace(one, seat=to[one.seat]) for one in game.takeovers),
    )


def _cannot_move(game: Game, number: int) -> Refused:
    return Refused(
        _("Each round has its own number of cards, so round {number} cannot move.", number=number)
        if game.rules.deal.changes
        else _("By these rules, round {number} cannot move.", number=number)
    )


def _with_rounds(game: Game, index: int, rounds: tuple[Round, ...]) -> Game:
    """A round has come or gone at `index`, so all that counts rounds after it moves by one."""
    by = len(rounds) - len(game.rounds)

    def shifted(count: int) -> int:
        return count + by if count > index else count

    moved = replace(game, rounds=rounds, last_round=shifted(game.last_round))
    for at in range(index, len(rounds)):
        if round_problem(game.rules, moved.dealt(at), rounds[at]):
            raise _cannot_move(game, at + 1 - by)
    *on_sheet, hand = _with_dealers_in_place(game, index, [*rounds, game.hand])
    game = replace(
        with_new_layout(game, index, by),
        rounds=tuple(on_sheet),
        hand=hand,
        last_round=moved.last_round,
        correction=None,
        played_past=shifted(game.played_past),
        ended=game.ended and bool(rounds),
        takeovers=tuple(replace(one, until=shifted(one.until)) for one in game.takeovers),
    )
    if entry_problem(game.rules, game.dealt(len(rounds)), game.hand):
        told = _(
            "Round {number} would have other cards, which its numbers do not fit. Redeal it first.",
            number=len(rounds) - by + 1,
        )
        raise Refused(told)
    check_game(game)
    return without_empty_takeovers(game)


def _with_dealers_in_place(game: Game, index: int, moved: list[Round]) -> list[Round]:
    """The deal goes by a round's number, so the dealers that a change of seats wrote into the
    first rounds stay where they are. One that the table chose later moves with its round."""
    dealt = [*game.rounds, *([game.hand] if game.hand.has_numbers else [])]
    first_rounds = takewhile(lambda round: round.dealer is not None, dealt)
    named = [round.dealer for round in first_rounds if round.dealer is not None]
    if index >= len(named):
        return moved
    is_longer = len(moved) > len(game.rounds) + 1
    dealers = [*named, _longest_without_dealing(game, named)] if is_longer else named[:-1] or named
    kept = [replace(round, dealer=seat) for round, seat in zip(moved, dealers, strict=False)]
    return kept + moved[len(kept) :]


def _longest_without_dealing(game: Game, dealers: list[int]) -> int:
    """Who was next to deal before the seats changed, as far as these dealers show it."""
    in_turn = [(dealers[-1] + game.deal_step * turn) % game.seats for turn in range(game.seats)]
    last_dealt = {seat: index for index, seat in enumerate(dealers)}
    return min(in_turn, key=lambda seat: last_dealt.get(seat, -1))


def remove_round(game: Game, index: int) -> Game:
    """Take out a round that was entered twice."""
    check_no_correction(game)
    if index >= len(game.rounds):
        raise Refused(_("That round is no longer on the sheet."))
    rounds = game.rounds[:index] + game.rounds[index + 1 :]
    if rounds:
        beside = max(index - 1, 0)
        rounds = put(rounds, beside, _with_starting_scores(game, index, rounds[beside]))
    return _with_rounds(game, index, rounds)


def _with_starting_scores(game: Game, index: int, round: Round) -> Round:
    """The round, with what late arrivals were given in the one at `index`."""
    removed = game.rounds[index]
    for seat in removed.out:
        if all(seat in earlier.out for earlier in game.rounds[:index]):
            round = round.adjusted(seat, round.adjustment(seat) + removed.adjustment(seat))
    return round


def begin_forgotten_round(game: Game, index: int) -> Game:
    """Put an empty round on the pad. Once it is whole, it goes in before the one at `index`."""
    check_no_correction(game)
    check_length(len(game.rounds) + 1)
    index = min(index, len(game.rounds))
    for at, round in enumerate(game.rounds[index:], index):
        if round_problem(game.rules, game.dealt(at + 1, round), round):
            raise _cannot_move(game, at + 1)
    empty = Round.empty(game.seats, out=game.round(index).out)
    return replace(game, correction=Correction(index, empty, inserts=True))


def with_round_put_in(game: Game, index: int, round: Round) -> Game:
    return _with_rounds(game, index, (*game.rounds[:index], round, *game.rounds[index:]))


def set_date(game: Game, stamp: int) -> Game:
    return replace(game, dated=None if stamp == game.started else stamp)


def move_to_evening(game: Game, evening: str) -> Game:
    return replace(game, evening=evening)


def put_on_account(game: Game) -> Game:
    return replace(game, on_account=True)
