"""A game in words: why a score is what it is, who won, and why money is owed."""

from collections.abc import Sequence

from msgspec.structs import replace

from scorekeeper.game.model import Game, Hand, Round
from scorekeeper.game.scoring import Score, total
from scorekeeper.game.stakes import Amount
from scorekeeper.game.tally import Row, Sheet, out_of_bounds
from scorekeeper.i18n import N_, _, digits, in_line, join, ngettext
from scorekeeper.rules.model import SUITS, Stakes
from scorekeeper.text.dates import date_text, time_text
from scorekeeper.text.numbers import points_text, with_minus

PLACES = (
    *(N_("1st"), N_("2nd"), N_("3rd"), N_("4th"), N_("5th")),
    *(N_("6th"), N_("7th"), N_("8th"), N_("9th"), N_("10th")),
)


def place_text(place: int) -> str:
    return _(PLACES[place - 1])


def entered_text(call: int | None, tricks: int | None) -> str:
    if call is None:
        return _("nothing entered") if tricks is None else _("took {tricks}", tricks=tricks)
    if tricks is None:
        return _("called {call}", call=call)
    return _("called {call}, took {tricks}", call=call, tricks=tricks)


def marks_text(blind: bool, foul: bool, adjust: int, corrected: bool = False) -> list[str]:
    marks = {
        _("blind"): blind,
        _("foul"): foul,
        _("adjusted by {points}", points=points_text(adjust, signed=True)): adjust,
        _("corrected"): corrected,
    }
    return [text for text, on in marks.items() if on]


def cards_text(tricks: int) -> str:
    return ngettext("{n} card", "{n} cards", tricks)


def hand_text(game: Game, hand: Hand) -> str:
    """For example "5 cards, Hearts". It leaves out what is the same in every round."""
    deal = game.rules.deal
    suit = _(SUITS[hand.trumps]) if hand.trumps and deal.trumps_change else ""
    return ", ".join(filter(None, [cards_text(hand.tricks) if deal.changes else "", suit]))


def called_text(round: Round, tricks: int) -> str:
    """The sum of the calls and, once they are all in, how it stands to the tricks."""
    called = total(round.calls)
    if None in round.calls:
        return _("{total} called so far", total=called)
    if called > tricks:
        return _("{total} called, {number} over", total=called, number=called - tricks)
    if called < tricks:
        return _("{total} called, {number} spare", total=called, number=tricks - called)
    return _("{total} called, none spare", total=called)


def bags_text(bags: int) -> str:
    return ngettext("{n} bag", "{n} bags", bags)


def side_name(names: Sequence[str], side: range) -> str:
    return " & ".join(names[seat] for seat in side)


def why_side(row: Row, side: range) -> str:
    """Partners who were judged together have one reason between them."""
    scores = [row.scores[seat] for seat in side]
    if len(scores) > 1 and all(score.pooled for score in scores):
        first, second = scores
        blind, foul = first.blind or second.blind, first.foul or second.foul
        scores = [replace(first, blind=blind, foul=foul, adjust=first.adjust + second.adjust)]
    return "; ".join(map(why_score, scores))


def why_score(score: Score) -> str:
    """For example "called 4, took 6: 4 + 0.2"."""
    sum_text = points_text(score.worth)
    if score.times != 1:
        sum_text += f" × {digits(score.times)}"
    for part in filter(None, (score.extra, score.adjust, -score.penalty)):
        sum_text += f" {'+' if part > 0 else '-'} {points_text(abs(part))}"
    call, tricks = score.pooled or (score.call, score.tricks)
    over = score.missed and not score.foul and (tricks or 0) > (call or 0) > 0
    reasons = {
        _("bonus call"): score.outcome == "bonus",
        _("only the points are known"): score.is_open,
        _("not played"): score.outcome == "unplayed",
        _("too many extras"): over,
        _("too many bags"): score.penalty > 0,
    }
    notes = [text for text, on in reasons.items() if on]
    notes += marks_text(score.blind, score.foul, score.adjust)
    told = f"{entered_text(call, tricks)}: {sum_text}"
    return f"{told} ({', '.join(notes)})" if notes else told


def result_text(sheet: Sheet) -> str:
    """Who won or, in a game that is not over, how far it has got."""
    winners = sheet.winners
    if sheet.game.uncounted:
        return _("Not counted")
    if winners and sheet.tied_first:
        return _("{names} share the win", names=join(winners))
    if len(winners) > 1:
        return _("{names} win", names=join(winners))
    if winners:
        return _("{name} wins", name=winners[0])
    return ngettext("In play, after {n} round", "In play, after {n} rounds", len(sheet.rows))


def totals_text(sheet: Sheet) -> str:
    """Everyone's total on one line, the leader first. To be looked at, not copied."""
    game = sheet.game
    return "\u00a0· ".join(
        f"{in_line(game.owners[seat].name)}\u00a0"
        + with_minus(points_text(sheet.totals[seat], fixed=game.rules.has_tenths))
        for seat in sorted(range(game.seats), key=sheet.places.__getitem__)
    )


def game_title(game: Game) -> str:
    return f"{join(map(in_line, game.names))} · {date_text(game.when)}, {time_text(game.when)}"


def takeover_lines(game: Game) -> list[str]:
    """For example "Esha took over from Dipa in round 3."."""
    lines = []
    for number, left in enumerate(game.takeovers):
        later = [one.player for one in game.takeovers[number + 1 :] if one.seat == left.seat]
        name, old = [*later, game.players[left.seat]][0].name, left.player.name
        lines.append(
            _(
                "{name} took over from {old} in round {number}.",
                name=name,
                old=old,
                number=left.until + 1,
            )
        )
        if left.keeps_result:
            lines.append(_("{name} keeps the place and the money.", name=old))
    return lines


def progress_text(sheet: Sheet) -> str:
    """The round in hand, for example "Round 3 of 5"."""
    number, rules, planned = len(sheet.rows) + 1, sheet.game.rules, sheet.game.planned_rounds
    if number <= planned:
        return _("Round {number} of {rounds}", number=number, rounds=planned)
    at_the_end = planned or out_of_bounds(rules, min(sheet.totals), max(sheet.totals))
    if at_the_end and rules.end.ties == "play-on" and sheet.tied_first:
        return _("Play-off, round {number}", number=number)
    return _("Round {number}", number=number)


def why_amount(amount: Amount, rules: Stakes) -> str:
    """For example "3rd place, 2 stakes, doubled for finishing below zero"."""
    place = place_text(amount.place)
    tied = amount.tied > 1
    parts = [_("tied for {place} place", place=place) if tied else _("{place} place", place=place)]
    if amount.place == 1:
        parts.append(_("shares what the others pay") if tied else _("takes what the others pay"))
    elif tied:
        parts.append(ngettext("{n} stake between them", "{n} stakes between them", amount.stakes))
    else:
        parts.append(ngettext("{n} stake", "{n} stakes", amount.stakes))
    if amount.below_zero and amount.place > 1 and rules.below_zero_times > 1:
        parts.append(
            _("{doubled} for finishing below zero", doubled=_times(rules.below_zero_times))
        )
    if amount.big_win and rules.winner_times > 1:
        parts.append(
            _(
                "{doubled} for a win of {points} or more",
                doubled=_times(rules.winner_times),
                points=points_text(rules.winner_from),
            )
        )
    return ", ".join(parts)


def _times(times: int) -> str:
    return _("doubled") if times == 2 else _("times {times}", times=times)
