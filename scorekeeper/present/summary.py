"""A set of rules in plain sentences. Every example comes from the real scorer."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from scorekeeper.game.scoring import RoundKind, score_seat
from scorekeeper.game.tally import Tally
from scorekeeper.i18n import N_, _, digits, join, ngettext
from scorekeeper.present.words import cards_text
from scorekeeper.rules import USUAL_SEATS, Rules
from scorekeeper.rules.hands import hand_sizes, largest_hand, planned_rounds
from scorekeeper.rules.model import SUITS, Deal, Points
from scorekeeper.rules.presets import HIGH_CALL, SCORING, card_game
from scorekeeper.rules.ways import with_held
from scorekeeper.rules.wording import in_table_words
from scorekeeper.text.numbers import money_text, points_text

_EXAMPLE_CALL = 4
_MISSES = {
    "call": N_("A miss or a foul loses the whole call."),
    "shortfall": N_(
        "Falling short loses only the tricks short. Any other miss loses the whole call."
    ),
    "difference": N_("A miss loses {points} a trick over or short. A foul loses the whole call."),
    "nothing": N_("A miss or a foul loses nothing."),
}


class Topic(NamedTuple):
    heading: str
    sentences: tuple[str, ...]
    examples: tuple[str, ...] = ()

    def text(self) -> str:
        return " ".join([*self.sentences, *(_("{sentence}.", sentence=e) for e in self.examples)])


def game_summary(tally: Tally) -> list[Topic]:
    """A game's rules, with the hands that it deals, its length and the stakes of those placed."""
    plan, rules = tally.game.plan, tally.game.rules
    if plan.rounds != planned_rounds(rules, plan.starters):
        # The table has cut it short, and the round that it made the last is scored like any other.
        rules = with_held(rules, {"end.rounds": plan.rounds, "unplayed.in_last_round": True})
    placed = sum(side.place > 0 for side in tally.by_seat)
    return summary(rules, tally.dealt_to, placed)


def summary(rules: Rules, seats: int = USUAL_SEATS, placed: int | None = None) -> list[Topic]:
    most = largest_hand(rules.deal, seats)

    def examples(*cases: tuple[int, int], blind: bool = False) -> tuple[str, ...]:
        legal = rules.legal_calls(most, blind=blind)
        return tuple(
            _(
                "Call {call}, take {tricks}: {points}",
                call=call,
                tricks=tricks,
                points=_points(rules, "played", call, tricks, blind),
            )
            for call, tricks in dict.fromkeys(cases)
            if call in legal and 0 <= tricks <= most
        )

    plain = [call for call in rules.legal_calls(most) if call and not rules.is_bonus(call)]
    usual = min(plain, key=lambda call: abs(call - _EXAMPLE_CALL), default=-1)
    high, blind = (max(c, rules.calls.min) for c in (rules.bonus.from_call, rules.blind.min_call))
    topics, never, worded = [], never_applies(rules, seats), partial(in_table_words, rules)

    def add(heading: str, told: Iterable[str], shown: Iterable[str] = (), switch: str = "") -> None:
        if switch in never:
            told, shown = (*told, never[switch]), ()
        topics.append(Topic(worded(heading), tuple(map(worded, told)), tuple(map(worded, shown))))

    if cards := tuple(_cards(rules, seats)):
        add(_("The deal"), cards)
    add(_("Calls"), _calls(rules, most))
    shown = examples((usual, usual), (usual, usual + 2), (usual, usual - 1))
    add(_("Points"), _scoring(rules), shown)
    if rules.bonus.on:
        shown = examples((high, high), (high, high + 2), (high, high - 1))
        add(_("Bonus calls"), _bonus(rules), shown, "bonus.on")
    if rules.blind.on:
        shown = examples((blind, blind + 1), (blind, blind - 1), blind=True)
        add(_("Blind calls"), [_blind(rules)], shown, "blind.on")
    if rules.nil.on:
        add(_("Nil"), _nil(rules), examples((0, 0), (0, 1)))
    if rules.teams.on:
        add(_("Partners"), _partners(rules))
    if rules.bags.on:
        add(_("Bags"), _bags(rules))
    if rules.unplayed.on:
        low = max(1, rules.calls.min)
        example = _(
            "Call {call}, not played: {points}", call=low, points=_points(rules, "unplayed", low)
        )
        add(_("Unplayed rounds"), _unplayed(rules), [example], "unplayed.on")
    add(_("The end"), _end(rules, seats))
    if rules.stakes.on:
        add(_("Stakes"), _stakes(rules, placed or seats))
    return topics


def never_applies(rules: Rules, seats: int) -> dict[str, str]:
    """The switches that are on to no effect, by key, each with the reason."""
    found, low, sizes = {}, rules.unplayed, hand_sizes(rules.deal, seats)
    highest, planned = min(rules.calls.max, max(sizes)), planned_rounds(rules, seats)
    together = min(2 * highest, max(sizes)) if rules.pooled else highest
    too_high = _("This can never apply: nobody can call that high at this table.")
    if rules.bonus.on and rules.bonus.from_call > together:
        found["bonus.on"] = too_high
    if rules.blind.on and rules.blind.min_call > highest:
        found["blind.on"] = too_high
    lowest = max(rules.calls.min_total, seats * min(rules.legal_calls(min(sizes)), default=0))
    called_rounds = planned - rules.calls.free_first_round
    if low.on and low.up_to_total < lowest:
        found["unplayed.on"] = _(
            "This can never apply: the calls must add up to {total} or more.", total=lowest
        )
    elif low.on and planned and called_rounds <= 1 and not low.in_last_round:
        found["unplayed.on"] = _("This can never apply: the last round is always played.")
    return found


def _points(
    rules: Rules, kind: RoundKind, call: int, tricks: int | None = None, blind: bool = False
) -> str:
    return points_text(score_seat(rules, kind, call, tricks, blind).points)


def hands_text(deal: Deal, seats: int, rounds: int = 0) -> str:
    """For example "1 to 8 cards and back". With `rounds`, only as far as a game that long gets."""
    sizes = hand_sizes(deal, seats)[: rounds or None]
    if len(set(sizes)) == 1:
        return cards_text(sizes[0])
    if deal.hands:
        return _("{hands} cards", hands=", ".join(map(digits, sizes)))
    first, last = sizes[0], sizes[-1]
    turn = max(sizes, key=lambda cards: abs(cards - first))
    if last == turn:
        return _("{first} to {last} cards", first=first, last=last)
    if last == first:
        return _("{first} to {turn} cards and back", first=first, turn=turn)
    return _("{first} to {turn} cards and back to {last}", first=first, turn=turn, last=last)


def _cards(rules: Rules, seats: int) -> Iterator[str]:
    """Nothing for the same hand and trumps as in Call Break, which the calls tell well enough."""
    deal, rounds = rules.deal, planned_rounds(rules, seats)
    hands = hands_text(deal, seats, rounds)
    if deal.hands or (deal.changes and rounds == 1):
        yield _("The hands go: {hands}.", hands=hands)
    elif deal.changes:
        yield _("The hand changes by a card a round: {hands}.", hands=hands)
        if deal.turn_twice and deal.turns and rounds > len(hand_sizes(deal, seats)) // 2:
            yield _("The hand at the turn is played twice.")
    suits = ", ".join(_(SUITS[suit]) for suit in deal.trumps)
    if not deal.trumps:
        yield _("Trumps are not fixed, and do not change the score.")
    elif len(deal.trumps) > 1:
        yield _("Trumps go in turn: {suits}.", suits=suits)
    elif deal.trumps != Deal().trumps:
        yield _("Trumps: {suits}.", suits=suits)


def _calls(rules: Rules, most: int) -> Iterator[str]:
    low, high = min(rules.calls.min, most), min(rules.calls.max, most)
    if not rules.deal.changes:
        yield _(
            "Each player calls {low} to {high} of the {tricks} tricks.",
            low=low,
            high=high,
            tricks=most,
        )
    elif high == most:
        yield _("Each player calls from {low} up to the cards in their hand.", low=low)
    else:
        yield _("Each player calls {low} to {high}, and no more than the hand.", low=low, high=high)
    if rules.calls.hook:
        yield _("The last to call may not make the calls add up to the tricks.")
    if rules.calls.hook and rules.calls.hook_from > 1:
        yield _("That holds in hands of {cards} or more.", cards=rules.calls.hook_from)
    if rules.calls.max_total:
        yield _("Calls that add up to more than {total} are redealt.", total=rules.calls.max_total)
    if rules.calls.min_total:
        yield _("Calls that add up to less than {total} are redealt.", total=rules.calls.min_total)
    if rules.calls.free_first_round:
        yield _(
            "The first round has no calls, and each trick scores {points}.",
            points=points_text(rules.points.per_call),
        )
    clockwise = (rules.deal.passes == "forward") == card_game(rules).clockwise
    yield _("The deal passes clockwise.") if clockwise else _("The deal passes anticlockwise.")


def _extras(allowed: int | str) -> Iterator[str]:
    if allowed == 0:
        yield _("Any extra trick makes it a miss.")
    elif isinstance(allowed, int):
        yield ngettext(
            "More than {n} extra trick makes it a miss.",
            "More than {n} extra tricks make it a miss.",
            allowed,
        )
    elif allowed == "under-double":
        yield _("Taking double the call or more makes it a miss.")


def _misses(points: Points) -> Iterator[str]:
    flat = points_text(points.missed)
    if points.missed and points.miss_loses == "nothing":
        yield _("A miss or a foul loses a flat {points}.", points=flat)
        return
    yield _(_MISSES[points.miss_loses], points=points_text(points.per_call))
    if points.missed:
        yield _("Every miss costs a flat {points} besides.", points=flat)


def _scoring(rules: Rules) -> Iterator[str]:
    points = rules.points
    each, flat = points_text(points.per_call), points_text(points.made)
    if not points.per_call:
        yield _("A made call scores {points}.", points=flat)
    elif points.made:
        yield _("A made call scores {flat}, and {points} a trick called.", flat=flat, points=each)
    else:
        yield _("A made call scores {points} a trick called.", points=each)
    if isinstance(points.zero_call, int) and not rules.calls.min and not rules.nil.on:
        yield _("A made call of 0 scores {points}.", points=points_text(points.zero_call))
    if points.max_extra != 0:
        each = _("Each extra trick adds {points}.", points=points_text(points.per_extra))
        yield each if points.per_extra else _("Extra tricks add nothing.")
    yield from _extras(points.max_extra)
    yield from _misses(points)
    if points.missed_times > 1 and points.miss_costs:
        yield _("That loss counts × {times}.", times=points.missed_times)
    if points.per_trick_missed:
        yield _(
            "Each trick taken in a miss scores {points}.",
            points=points_text(points.per_trick_missed),
        )


def _nil(rules: Rules) -> Iterator[str]:
    yield _(
        "A call of 0 wins {points} with no trick, and loses as much with any.",
        points=points_text(rules.nil.points),
    )
    if rules.nil.blind:
        yield _("A nil called before looking at the cards counts double, won or lost.")


def _partners(rules: Rules) -> Iterator[str]:
    yield _("Partners sit opposite and share one total.")
    if not rules.pooled:
        yield _("Each call is scored alone, and the two scores are added.")
        return
    yield _("Their calls are added, and so are their tricks.")
    if rules.nil.on and rules.nil.helps_partner:
        yield _("A nil is scored alone. If it fails, its tricks count for the partner.")
    elif rules.nil.on:
        yield _("A nil is scored alone. If it fails, its tricks do not help the partner.")


def _bags(rules: Rules) -> Iterator[str]:
    yield _(
        "Each extra trick is a bag. Every {limit} bags cost {points}.",
        limit=rules.bags.limit,
        points=points_text(rules.bags.penalty),
    )
    if rules.nil.on and not (rules.pooled and rules.nil.helps_partner):
        yield _("A failed nil's tricks are bags too, and score as extra tricks.")


def _bonus(rules: Rules) -> Iterator[str]:
    bonus = rules.bonus
    yield _(
        "A made call of {call} or more scores {points}, with nothing for extra tricks.",
        call=bonus.from_call,
        points=points_text(bonus.points),
    )
    yield from _extras(bonus.max_extra)
    if bonus.wins_game:
        yield _("Making one wins the game at once.")


def _blind(rules: Rules) -> str:
    return _(
        "A call of {call} or more can be made before looking at the cards. "
        "It counts × {made} if made and × {missed} if missed.",
        call=rules.blind.min_call,
        made=rules.blind.made_times,
        missed=rules.blind.missed_times,
    )


def _unplayed(rules: Rules) -> Iterator[str]:
    yield _(
        "If the calls add up to {total} or less, the round is not played: "
        "everyone scores their call and {points} more.",
        total=rules.unplayed.up_to_total,
        points=points_text(rules.unplayed.bonus),
    )
    if rules.has_last_round and not rules.unplayed.in_last_round:
        yield _("The last round is always played.")


def _end(rules: Rules, seats: int) -> Iterator[str]:
    end = rules.end
    if rounds := planned_rounds(rules, seats):
        yield ngettext("The game lasts {n} round.", "The game lasts {n} rounds.", rounds)
    if end.target:
        yield _("The game ends once someone reaches {points}.", points=points_text(end.target))
    if end.floor:
        yield _("The game ends once someone falls to {points}.", points=points_text(-end.floor))
    if not rounds and not end.target and not end.floor:
        yield _("The game goes on until the table finishes it.")
    if end.ties == "play-on" and rules.can_end:
        yield _("The highest total wins. While first place is tied, play goes on.")
    else:
        yield _("The highest total wins, and equal totals share a place.")


def _stakes(rules: Rules, seats: int) -> Iterator[str]:
    stakes, stake = rules.stakes, money_text(rules.stakes.stake)
    payments = stakes.payments(max(2, rules.side_count(seats)))
    if len(payments) == 1:
        yield ngettext(
            "One stake is {stake}. The loser pays the winner {n} stake.",
            "One stake is {stake}. The loser pays the winner {n} stakes.",
            payments[0],
            stake=stake,
        )
    else:
        yield _(
            "One stake is {stake}. From second place down, players pay the winner {stakes} stakes.",
            stake=stake,
            stakes=join(map(digits, payments)),
        )
    if rules.teams.on:
        yield _("Each partner pays or gets that amount.")
    if stakes.below_zero_times > 1:
        yield _("A player below zero pays × {times}.", times=stakes.below_zero_times)
    if stakes.winner_times > 1:
        yield _(
            "If the winner has {points} or more, everyone pays × {times}.",
            points=points_text(stakes.winner_from),
            times=stakes.winner_times,
        )
    yield _("Tied players share what their places come to.")


def brief(rules: Rules, seats: int = USUAL_SEATS) -> str:
    """What sets these rules apart, in one line."""
    end, points, deal = rules.end, rules.points, rules.deal
    exact, rounds = points.max_extra == 0, planned_rounds(rules, seats)
    wins_outright = rules.bonus.on and rules.bonus.wins_game
    game, calls = card_game(rules), rules.calls
    highest = min(calls.max, largest_hand(deal, seats))
    differ = HIGH_CALL in game.common  # Where tables differ on a rule, its absence is told too.
    scoring = SCORING.chosen(rules) if SCORING in game.choices else None
    each_extra = _("{points} an extra trick", points=points_text(points.per_extra))
    parts = {
        hands_text(deal, seats, rounds): deal.changes or deal.cards,
        _("in pairs"): rules.teams.on,
        _("calls {low} to {high}", low=calls.min, high=highest): not deal.changes,
        _("exact calls"): exact and not scoring,
        _("made: {scoring}", scoring=_(scoring) if scoring else ""): scoring,
        _("the hook"): calls.hook and calls.hook_from == 1,
        _("the hook from {cards} cards", cards=calls.hook_from): calls.hook and calls.hook_from > 1,
        each_extra: points.per_extra not in (0, game.usual.points.per_extra) and not exact,
        _("extras score nothing"): not points.per_extra and not exact,
        _("too many extras is a miss"): points.max_extra != "any" and not exact,
        _("bags"): rules.bags.on,
        _("a flat {points} off for a miss", points=points_text(points.missed)): points.missed,
        _("bonus from {call}", call=rules.bonus.from_call): rules.bonus.on and not wins_outright,
        _("making {call} wins outright", call=rules.bonus.from_call): wins_outright,
        _("no outright win"): differ and not rules.bonus.on,
        _("redeal under {total}", total=calls.min_total): calls.min_total,
        _("redeal over {total}", total=calls.max_total): calls.max_total,
        _("no redeal"): differ and not calls.min_total and not calls.max_total,
        ngettext("{n} round", "{n} rounds", rounds): rounds,
        _("to {points} points", points=points_text(end.target)): end.target,
        _("no set end"): not rules.can_end,
        _("for stakes"): rules.stakes.on,
    }
    return in_table_words(rules, " · ".join(text for text, applies in parts.items() if applies))
