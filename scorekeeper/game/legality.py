"""What the rules allow. The pad, the file readers and a change of rules all ask here."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.errors import Refused
from scorekeeper.game.model import MAX_ADJUST, MAX_TAKEOVERS, Field, Game, Hand, Round
from scorekeeper.game.points_only import scores_alone, settled, ways_of
from scorekeeper.game.scoring import is_free, round_kind, total
from scorekeeper.i18n import _, in_line, ngettext
from scorekeeper.rules import MAX_ROUNDS, MAX_SEATS, MIN_SEATS, Rules, check
from scorekeeper.rules.hands import most_cards, sizes_for
from scorekeeper.rules.model import SUITS
from scorekeeper.rules.playable import conflicts, hand_conflicts
from scorekeeper.rules.wording import in_table_words
from scorekeeper.text.names import name_problems
from scorekeeper.text.numbers import points_text

NAME = "{name}"  # Stands in a sentence until somebody who knows the names fills it in.


class Problem(NamedTuple):
    """Why a round cannot stand. Where it is about one seat, `NAME` is in the words."""

    words: str
    seat: int = 0

    def naming(self, name: str) -> str:
        return self.words.replace(NAME, in_line(name))


class Illegal(Refused):
    """A problem in a game. A game holds no names, so `People.naming` puts the player's in."""

    def __init__(self, problem: Problem, player: str) -> None:
        super().__init__(problem.naming(_("Player {number}", number=problem.seat + 1)))
        self.problem, self.player = problem, player


@lru_cache(maxsize=256)
def legal_numbers(rules: Rules, tricks: int, field: Field, blind: bool = False) -> frozenset[int]:
    """The one check of a number: the pad offers these keys, and `entry_problem` takes no other."""
    if field == "tricks":
        return frozenset(range(tricks + 1))
    return rules.legal_calls(tricks, blind=blind)


def needs_redeal(rules: Rules, round: Round) -> bool:
    calls, called = rules.calls, total(round.calls)
    return not round.waits_for("call") and (
        called < calls.min_total or 0 < calls.max_total < called
    )


def calls_problem(rules: Rules, hand: Hand, round: Round) -> str | None:
    """Why a full set of calls does not stand."""
    if round.waits_for("call"):
        return None
    calls, called = rules.calls, total(round.calls)
    if rules.is_hooked(called, hand.tricks):
        return hook_reason(rules, called)
    if called < calls.min_total:
        told = _(
            "The calls make {total}, under {least}: redeal.", total=called, least=calls.min_total
        )
    elif 0 < calls.max_total < called:
        told = _("The calls make {total}, over {most}: redeal.", total=called, most=calls.max_total)
    else:
        return None
    return in_table_words(rules, told)


def hook_reason(rules: Rules, tricks: int) -> str:
    return in_table_words(rules, _("The calls may not add up to {tricks}.", tricks=tricks))


def _why_not_call(rules: Rules, tricks: int, call: int | None) -> str:
    if call is not None and call not in legal_numbers(rules, tricks, "call"):
        usual = rules.call_range(tricks)
        return _(
            "{name} called {call}, but calls go from {low} to {high}.",
            name=NAME,
            call=call,
            low=usual.start,
            high=usual.stop - 1,
        )
    if rules.blind.on:
        return _("{name} cannot call blind below {low}.", name=NAME, low=rules.blind.min_call)
    if rules.has_blind:
        return _("{name} called blind, but only nil can be blind.", name=NAME)
    return _("{name} called blind, but these rules have no blind calls.", name=NAME)


def _deal_problem(rules: Rules, hand: Hand, round: Round) -> str | None:
    """Why a round cannot be dealt to those who play it."""
    if not round.out and round.cards is None and hand.tricks:
        return None
    players = len(round.playing)
    if round.out and rules.teams.on:
        return _("With partners, everyone plays every round.")
    if players < MIN_SEATS:
        return _("At least two must play a round.")
    if not (most := most_cards(rules.deal, players)):
        return _("There are too few cards for {seats} players.", seats=players)
    if round.cards is not None and not 0 < round.cards <= most:
        return _("A hand for {seats} players has 1 to {most} cards.", seats=players, most=most)
    return None


def entry_problem(rules: Rules, hand: Hand, round: Round) -> Problem | None:
    """The first entry that the rules forbid. Numbers that are still to come are no problem."""
    if words := _deal_problem(rules, hand, round):
        return Problem(words)
    cards, free = hand.tricks, is_free(rules, hand.index)
    usual, counts = legal_numbers(rules, cards, "call"), legal_numbers(rules, cards, "tricks")
    for seat, (call, tricks) in enumerate(zip(round.calls, round.tricks, strict=True)):
        blind = seat in round.blind
        calls = legal_numbers(rules, cards, "call", blind) if blind else usual
        if seat in round.out and any(
            (call is not None, tricks is not None, blind, seat in round.foul)
        ):
            words = _("{name} is out of this round.", name=NAME)
        elif free and (call is not None or blind):
            words = _("This round is played without calls, but {name} has one.", name=NAME)
        elif not calls or (call is not None and call not in calls):
            words = _why_not_call(rules, cards, call)
        elif tricks is not None and tricks not in counts:
            words = _(
                "{name} took {tricks}, but tricks go from 0 to {high}.",
                name=NAME,
                tricks=tricks,
                high=cards,
            )
        elif abs(round.adjustment(seat)) > MAX_ADJUST:
            most = points_text(MAX_ADJUST)
            words = _(
                "The adjustment for {name} can be {most} points at most.", name=NAME, most=most
            )
        else:
            continue
        return Problem(in_table_words(rules, words), seat)
    return None


def sum_problem(rules: Rules, hand: Hand, round: Round) -> str | None:
    """Why a full set of calls or tricks does not add up."""
    if problem := calls_problem(rules, hand, round):
        return problem
    if _has_open_numbers(round):
        return _points_problem(rules, hand, round)
    tricks = hand.tricks
    counted = not round.waits_for("tricks") and round_kind(rules, hand, round) != "unplayed"
    if counted and total(round.tricks) != tricks:
        return _("That makes {total}, not {tricks}.", total=total(round.tricks), tricks=tricks)
    return None


def _has_open_numbers(round: Round) -> bool:
    return any(round.written(seat) is not None for seat in range(len(round.points)))


def _points_problem(rules: Rules, hand: Hand, round: Round) -> str | None:
    if not scores_alone(rules):
        return _("With partners or bags, the calls and tricks are needed as well as the points.")
    if all(ways_of(rules, hand, round)):
        return None
    return ngettext(
        "No calls and tricks give these points in a round of {n} trick.",
        "No calls and tricks give these points in a round of {n} tricks.",
        hand.tricks,
    )


def round_problem(rules: Rules, hand: Hand, round: Round) -> Problem | None:
    """Why a round cannot stand on the sheet, or None where it can."""
    if problem := entry_problem(rules, hand, round):
        return problem
    if _has_open_numbers(round):
        words = sum_problem(rules, hand, round)
        return Problem(words) if words else None
    kind = round_kind(rules, hand, round)
    if kind != "free" and (waiting := round.waits_for("call")):
        return Problem(in_table_words(rules, _("{name} has no call.", name=NAME)), waiting[0])
    if words := calls_problem(rules, hand, round):
        return Problem(words)
    if kind == "unplayed":
        if any(tricks is not None for tricks in round.tricks):
            words = _(
                "The calls make {total}, so the round is not played and has no tricks.",
                total=total(round.calls),
            )
    elif waiting := round.waits_for("tricks"):
        return Problem(_("{name} has no trick count.", name=NAME), waiting[0])
    elif total(round.tricks) != (tricks := hand.tricks):
        words = _(
            "The tricks add up to {total}, not {tricks}.", total=total(round.tricks), tricks=tricks
        )
    return Problem(in_table_words(rules, words)) if words else None


def as_scored(rules: Rules, hand: Hand, round: Round) -> Round:
    """The round as the sheet would hold it: an unplayed round has no tricks."""
    if round.points:
        round = settled(rules, hand, round)
    if round_kind(rules, hand, round) == "unplayed":
        return replace(round, tricks=(None,) * len(round.tricks))
    return round


def stands(game: Game, index: int, round: Round) -> bool:
    """Whether a round is whole and legal, and so can go on the sheet."""
    hand = game.dealt(index, round)
    return not round_problem(game.rules, hand, as_scored(game.rules, hand, round))


def check_seats(seats: int) -> None:
    if not MIN_SEATS <= seats <= MAX_SEATS:
        raise Refused(
            _(
                "A table seats {low} to {high} players, not {seats}.",
                low=MIN_SEATS,
                high=MAX_SEATS,
                seats=seats,
            )
        )


def check_names(names: Sequence[str]) -> None:
    for problem in name_problems(names).values():
        raise Refused(problem)


def check_table(rules: Rules, names: Sequence[str]) -> None:
    """Raise Refused unless people of these names can sit down to a game by these rules."""
    check_names(names)
    check_seats(len(names))
    for reason in conflicts(rules, len(names)).values():
        raise Refused(reason)


def check_no_correction(game: Game) -> None:
    if fix := game.correction:
        raise Refused(_("Finish round {number} first, or cancel it.", number=fix.index + 1))


def check_length(rounds: int) -> None:
    if rounds > MAX_ROUNDS:
        raise Refused(_("A game can have {most} rounds at most.", most=MAX_ROUNDS))


def in_round(index: int, problem: str) -> Refused:
    return Refused(_("Round {number}: {problem}", number=index + 1, problem=problem))


def check_seated_once(game: Game) -> None:
    """Raise Illegal if somebody has two seats now, or played two in one round."""
    changes, in_hand = [takeover.until for takeover in game.takeovers], len(game.rounds)
    for index in {max(index, in_hand) for index in (0, *changes)}:
        _check_different(game.players_in(index), range(game.seats))
    # One who came back on a new seat was out of it while she played her old one.
    for index, round in enumerate(game.rounds[: max(changes, default=0)]):
        _check_different(game.players_in(index), round.playing)


def _check_different(players: Sequence[str], seats: Iterable[int]) -> None:
    seen = set()
    for seat in seats:
        if players[seat] in seen:
            words = _("{name} has another seat in this game.", name=NAME)
            raise Illegal(Problem(words, seat), players[seat])
        seen.add(players[seat])


def check_keeps_no_result(game: Game, player: str, but: int | None = None) -> None:
    """Sitting down at a seat would take from her the result that the table let her keep."""
    for seat, owner in enumerate(game.owners(finished=False)):
        if owner == player != game.players[seat] and seat != but:
            words = _(
                "{name} keeps another seat's place and money. Change that under “Who plays”.",
                name=NAME,
            )
            raise Illegal(Problem(words, seat), player)


def check_game(game: Game) -> None:
    """Raise Refused unless the game, wherever it came from, can be shown and played."""
    check_seats(game.seats)
    check_length(len(game.rounds))
    if game.rules.teams.on and (game.away or game.takes_turns or game.unplaced):
        raise Refused(_("With partners, everyone plays every round."))
    if not _fits_seats(game):
        raise Refused(_("The game's entries do not match its players and rounds."))
    check(game.rules, game.plan.starters)
    check_seated_once(game)
    checks = [(round_problem, index, round) for index, round in enumerate(game.rounds)]
    checks.append((entry_problem, len(game.rounds), game.hand))
    if fix := game.correction:
        checks.append((entry_problem, fix.index, fix.draft))
    plan = game.plan
    for find, index, round in checks:
        hand = plan.hand(index, round) if index else game.dealt(index, round)
        if problem := find(game.rules, hand, round):
            placed = problem._replace(words=str(in_round(index, problem.words)))
            raise Illegal(placed, game.players_in(index)[problem.seat])


def check_rounds_to_come(game: Game) -> None:
    """Raise Refused unless some calls can stand in this round, and for those who stay after it."""
    staying = max(MIN_SEATS, len(game.present) - game.takes_turns)
    hands = {
        (staying, tricks) for tricks in sizes_for(game.rules.deal, game.plan.starters, staying)
    }
    hands.add((len(game.hand.playing), game.dealt(len(game.rounds)).tricks))
    for players, tricks in sorted(hands):
        if not tricks:
            raise Refused(_("There are too few cards for {seats} players.", seats=players))
        for _key, reason in hand_conflicts(game.rules, players, tricks):
            raise Refused(in_table_words(game.rules, reason))


def _fits_seats(game: Game) -> bool:
    seats, fix = game.seats, game.correction
    rounds = [*game.rounds, game.hand, *([fix.draft] if fix else [])]
    named = {
        game.first_dealer,
        *game.away,
        *game.unplaced,
        *(takeover.seat for takeover in game.takeovers),
    }
    for round in rounds:
        named.update(round.blind, round.foul, round.corrected, round.out, [round.dealer or 0])
    return (
        all(len(r.calls) == len(r.tricks) == seats and len(r.adjust) in (0, seats) for r in rounds)
        and all(len(r.points) in (0, seats) for r in rounds)
        and all(len(set(r.out)) == len(r.out) <= seats - MIN_SEATS for r in rounds)
        and all(r.trumps is None or r.trumps in SUITS for r in rounds)
        and len(set(game.away)) == len(game.away) <= seats - MIN_SEATS
        and not game.hand.points
        and named <= set(range(seats))
        and len(game.takeovers) <= MAX_TAKEOVERS
        and all(takeover.until >= 0 for takeover in game.takeovers)
        and (fix is None or 0 <= fix.index < len(game.rounds) + fix.inserts)
    )
