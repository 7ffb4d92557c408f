"""What the rules allow. The pad, the file readers and a change of rules all ask here."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from scorekeeper.errors import Refused
from scorekeeper.game.model import MAX_ADJUST, MAX_TAKEOVERS, Field, Game, Round
from scorekeeper.game.points_only import scores_alone, settled, ways_of
from scorekeeper.game.scoring import is_free, round_kind, total
from scorekeeper.i18n import _, ngettext
from scorekeeper.rules import MAX_ROUNDS, MAX_SEATS, MIN_SEATS, Rules, check
from scorekeeper.rules.hands import tricks_in
from scorekeeper.text.names import name_problems
from scorekeeper.text.numbers import points_text


@lru_cache(maxsize=256)
def legal_numbers(rules: Rules, tricks: int, field: Field, blind: bool = False) -> frozenset[int]:
    """The one check of a number: the pad offers these keys, and `entry_problem` takes no other."""
    if field == "tricks":
        return frozenset(range(tricks + 1))
    return rules.legal_calls(tricks, blind=blind)


def needs_redeal(rules: Rules, round: Round) -> bool:
    calls, called = rules.calls, total(round.calls)
    return None not in round.calls and (called < calls.min_total or 0 < calls.max_total < called)


def calls_problem(rules: Rules, index: int, round: Round) -> str | None:
    """Why a full set of calls does not stand."""
    if None in round.calls:
        return None
    calls, called = rules.calls, total(round.calls)
    if calls.hook and called == tricks_in(rules, len(round.calls), index):
        return hook_reason(called)
    if called < calls.min_total:
        return _(
            "The calls make {total}, under {least}: redeal.", total=called, least=calls.min_total
        )
    if 0 < calls.max_total < called:
        return _("The calls make {total}, over {most}: redeal.", total=called, most=calls.max_total)
    return None


def hook_reason(tricks: int) -> str:
    return _("The calls may not add up to {tricks}.", tricks=tricks)


def _why_not_call(rules: Rules, tricks: int, name: str, call: int | None) -> str:
    if call is not None and call not in legal_numbers(rules, tricks, "call"):
        usual = rules.call_range(tricks)
        return _(
            "{name} called {call}, but calls go from {low} to {high}.",
            name=name,
            call=call,
            low=usual.start,
            high=usual.stop - 1,
        )
    if rules.blind.on:
        return _("{name} cannot call blind below {low}.", name=name, low=rules.blind.min_call)
    if rules.has_blind:
        return _("{name} called blind, but only nil can be blind.", name=name)
    return _("{name} called blind, but these rules have no blind calls.", name=name)


def entry_problem(rules: Rules, index: int, round: Round, names: Sequence[str]) -> str | None:
    """The first entry that the rules forbid. Numbers that are still to come are no problem."""
    hand, free = tricks_in(rules, len(names), index), is_free(rules, index)
    usual, counts = legal_numbers(rules, hand, "call"), legal_numbers(rules, hand, "tricks")
    for seat, name in enumerate(names):
        call, tricks, blind, _foul, adjust = round.entry(seat)
        if free and (call is not None or blind):
            return _("This round is played without calls, but {name} has one.", name=name)
        calls = legal_numbers(rules, hand, "call", blind) if blind else usual
        if not calls or (call is not None and call not in calls):
            return _why_not_call(rules, hand, name, call)
        if tricks is not None and tricks not in counts:
            return _(
                "{name} took {tricks}, but tricks go from 0 to {high}.",
                name=name,
                tricks=tricks,
                high=max(counts),
            )
        if abs(adjust) > MAX_ADJUST:
            return _(
                "The adjustment for {name} can be {most} points at most.",
                name=name,
                most=points_text(MAX_ADJUST),
            )
    return None


def sum_problem(rules: Rules, index: int, round: Round) -> str | None:
    """Why a full set of calls or tricks does not add up."""
    if problem := calls_problem(rules, index, round):
        return problem
    if _has_open_numbers(round):
        return _points_problem(rules, index, round)
    tricks = tricks_in(rules, len(round.calls), index)
    counted = None not in round.tricks and round_kind(rules, index, round.calls) != "unplayed"
    if counted and total(round.tricks) != tricks:
        return _("That makes {total}, not {tricks}.", total=total(round.tricks), tricks=tricks)
    return None


def _has_open_numbers(round: Round) -> bool:
    return any(round.written(seat) is not None for seat in range(len(round.points)))


def _points_problem(rules: Rules, index: int, round: Round) -> str | None:
    if not scores_alone(rules):
        return _("With partners or bags, the calls and tricks are needed as well as the points.")
    if all(ways_of(rules, index, round)):
        return None
    return ngettext(
        "No calls and tricks give these points in a round of {n} trick.",
        "No calls and tricks give these points in a round of {n} tricks.",
        tricks_in(rules, len(round.calls), index),
    )


def round_problem(rules: Rules, index: int, round: Round, names: Sequence[str]) -> str | None:
    """Why a round cannot stand on the sheet, or None where it can."""
    if problem := entry_problem(rules, index, round, names):
        return problem
    if _has_open_numbers(round):
        return sum_problem(rules, index, round)
    kind = round_kind(rules, index, round.calls)
    if kind != "free" and None in round.calls:
        return _("{name} has no call.", name=names[round.calls.index(None)])
    if problem := calls_problem(rules, index, round):
        return problem
    if kind == "unplayed":
        if any(tricks is not None for tricks in round.tricks):
            return _(
                "The calls make {total}, so the round is not played and has no tricks.",
                total=total(round.calls),
            )
    elif None in round.tricks:
        return _("{name} has no trick count.", name=names[round.tricks.index(None)])
    if sum_problem(rules, index, round):
        return _(
            "The tricks add up to {total}, not {tricks}.",
            total=total(round.tricks),
            tricks=tricks_in(rules, len(names), index),
        )
    return None


def as_scored(rules: Rules, index: int, round: Round) -> Round:
    """The round as the sheet would hold it: an unplayed round has no tricks."""
    if round.points:
        round = settled(rules, index, round)
    if round_kind(rules, index, round.calls) == "unplayed":
        return replace(round, tricks=(None,) * len(round.tricks))
    return round


def stands(game: Game, index: int, round: Round) -> bool:
    """Whether a round is whole and legal, and so can go on the sheet."""
    return not round_problem(game.rules, index, as_scored(game.rules, index, round), game.names)


def check_seats(rules: Rules, seats: int) -> None:
    if not MIN_SEATS <= seats <= MAX_SEATS:
        raise Refused(
            _(
                "A table seats {low} to {high} players, not {seats}.",
                low=MIN_SEATS,
                high=MAX_SEATS,
                seats=seats,
            )
        )
    check(rules, seats)


def check_table(rules: Rules, names: Sequence[str]) -> None:
    """For names as they are typed. A stored game's may be out of date, and are never checked."""
    for problem in name_problems(names).values():
        raise Refused(problem)
    check_seats(rules, len(names))


def check_no_correction(game: Game) -> None:
    if fix := game.correction:
        raise Refused(_("Finish round {number} first, or cancel it.", number=fix.index + 1))


def check_length(rounds: int) -> None:
    if rounds > MAX_ROUNDS:
        raise Refused(_("A game can have {most} rounds at most.", most=MAX_ROUNDS))


def in_round(index: int, problem: str) -> Refused:
    return Refused(_("Round {number}: {problem}", number=index + 1, problem=problem))


def check_game(game: Game) -> None:
    """Raise Refused unless the game, wherever it came from, can be shown and played."""
    rules, names = game.rules, game.names
    check_seats(rules, game.seats)
    check_length(len(game.rounds))
    if not _fits_seats(game):
        raise Refused(_("The game's entries do not match its players and rounds."))
    for index, round in enumerate(game.rounds):
        if problem := round_problem(rules, index, round, names):
            raise in_round(index, problem)
    if problem := entry_problem(rules, len(game.rounds), game.hand, names):
        raise in_round(len(game.rounds), problem)
    fix = game.correction
    if fix and (problem := entry_problem(rules, fix.index, fix.draft, names)):
        raise in_round(fix.index, problem)


def _fits_seats(game: Game) -> bool:
    seats, fix = game.seats, game.correction
    rounds = [*game.rounds, game.hand, *([fix.draft] if fix else [])]
    named = {game.first_dealer, *(takeover.seat for takeover in game.takeovers)}
    seat_of = dict(zip((p.id for p in game.players), range(seats), strict=True))
    for round in rounds:
        named.update(round.blind, round.foul, round.corrected, [round.dealer or 0])
    return (
        all(len(r.calls) == len(r.tricks) == seats and len(r.adjust) in (0, seats) for r in rounds)
        and all(len(r.points) in (0, seats) for r in rounds)
        and not game.hand.points
        and named <= set(range(seats))
        and len(seat_of) == seats
        and len(game.takeovers) <= MAX_TAKEOVERS
        and all(
            t.until >= 0 and seat_of.setdefault(t.player.id, t.seat) == t.seat
            for t in game.takeovers
        )
        and (fix is None or 0 <= fix.index < len(game.rounds) + fix.inserts)
    )
