"""The table's words for places, calls, hands and money."""

from collections.abc import Iterable, Sequence

from scorekeeper.game.model import Game, Hand, Round
from scorekeeper.game.scoring import total
from scorekeeper.game.stakes import Amount
from scorekeeper.game.tally import Side, Tally
from scorekeeper.game.turn import round_on_pad
from scorekeeper.i18n import N_, _, in_line, ngettext
from scorekeeper.rules.hands import largest_hand, trumps_in
from scorekeeper.rules.model import SUITS, Rules, Stakes
from scorekeeper.rules.presets import full_title
from scorekeeper.rules.wording import in_table_words
from scorekeeper.text.names import tidy
from scorekeeper.text.numbers import points_text

PLACES = (
    *(N_("1st"), N_("2nd"), N_("3rd"), N_("4th"), N_("5th")),
    *(N_("6th"), N_("7th"), N_("8th"), N_("9th"), N_("10th")),
)


def place_text(place: int) -> str:
    return _(PLACES[place - 1])


def entered_text(call: int | None, tricks: int | None, rules: Rules) -> str:
    if call is None:
        return _("nothing entered") if tricks is None else _("took {tricks}", tricks=tricks)
    if tricks is None:
        return in_table_words(rules, _("called {call}", call=call))
    return in_table_words(rules, _("called {call}, took {tricks}", call=call, tricks=tricks))


def rules_title(rules: Rules) -> str:
    return tidy(full_title(rules))


def cards_text(tricks: int) -> str:
    return ngettext("{n} card", "{n} cards", tricks)


def hand_text(game: Game, hand: Hand) -> str:
    """For example "5 cards, Hearts". It leaves out what is the same in every round."""
    deal, round = game.rules.deal, round_on_pad(game, hand.index)
    suit = _(SUITS[hand.trumps]) if hand.trumps and (deal.trumps_change or round.trumps) else ""
    is_usual = hand.tricks == largest_hand(deal, game.plan.starters)
    varies = deal.changes or round.cards or round.out or not is_usual
    return ", ".join(filter(None, [cards_text(hand.tricks) if varies else "", suit]))


def hand_columns(rules: Rules, hands: Sequence[Hand]) -> dict[str, list[int | str]]:
    """Each round's cards and trumps under their titles, where the rules alone do not tell them."""
    columns: dict[str, list[int | str]] = {}
    if (
        rules.deal.changes
        or any(hand.is_set for hand in hands)
        or len({hand.tricks for hand in hands}) > 1
    ):
        columns[_("Cards")] = [hand.tricks for hand in hands]
    if rules.deal.trumps_change or any(h.trumps != trumps_in(rules, h.index) for h in hands):
        columns[_("Trumps")] = [_(SUITS[hand.trumps]) if hand.trumps else "" for hand in hands]
    return columns


def called_text(rules: Rules, round: Round, tricks: int) -> str:
    """The sum of the calls and, once they are all in, how it stands to the tricks."""
    called = total(round.calls)
    if round.waits_for("call"):
        message = N_("{total} called so far")
    elif called == tricks:
        message = N_("{total} called, none spare")
    elif called > tricks:
        message = N_("{total} called, {number} over")
    else:
        message = N_("{total} called, {number} spare")
    return in_table_words(rules, _(message, total=called, number=abs(called - tricks)))


def contract_text(rules: Rules, round: Round, seats: Sequence[int]) -> str:
    """What partners who are judged together must take, once both have called."""
    calls = [round.calls[seat] for seat in seats]
    if not rules.pooled or None in calls or not any(calls):
        return ""
    if rules.nil.on and 0 in calls:
        return _("contract {tricks} and nil", tricks=total(calls))
    return _("contract {tricks}", tricks=total(calls))


def side_note(tally: Tally, side: Side) -> str:
    """What its total does not tell: it has no place, is out of this round, or has a contract."""
    game, seat = tally.game, side.seats[0]
    if tally.rows and not side.place and (tally.finished or seat in game.unplaced):
        return _("no place")
    if tally.finished:
        return ""
    if seat in game.hand.out:
        return _("has left") if seat in game.away else _("sits out")
    return contract_text(game.rules, game.hand, side.seats)


def mended_text(index: int) -> str:
    return _("Round {number} adds up. Tap Done, or a cell to change more.", number=index + 1)


def bags_text(bags: int) -> str:
    return ngettext("{n} bag", "{n} bags", bags)


def behind_text(gap: int) -> str:
    return _("{points} behind", points=points_text(gap)) if gap else ""


def games_text(games: int) -> str:
    return ngettext("{n} game", "{n} games", games)


def wins_text(wins: int) -> str:
    return ngettext("{n} win", "{n} wins", wins)


def more_text(more: int) -> str:
    return ngettext("and {n} more", "and {n} more", more)


def side_name(names: Iterable[str]) -> str:
    return " & ".join(map(in_line, names))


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
