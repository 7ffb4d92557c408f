"""What the app says near the end of a game.

Each English line is parsed, and its claim is checked against every legal way to finish the round,
through the real scorer. WHAT_IT_TAKES_GAMES=20 tries twenty times as many games.
"""

import os
import random
import re
from functools import cache
from itertools import combinations_with_replacement, product
from math import comb, prod
from typing import NamedTuple

import pytest
import uharfbuzz
from msgspec.structs import replace

from scorekeeper.fonts import FONTS, files_for
from scorekeeper.game.legality import calls_problem, entry_problem, stands
from scorekeeper.game.model import Round, put
from scorekeeper.game.outlook import Need, Run, outlook_of
from scorekeeper.game.scoring import is_free, round_kind
from scorekeeper.game.tally import tally_of
from scorekeeper.i18n import LANGUAGES, Locale, using_locale
from scorekeeper.present import outlook_words
from scorekeeper.present.outlook_words import what_it_takes
from scorekeeper.rules import PRESETS
from scorekeeper.rules.hands import most_cards
from tests.tables import NAMES, REFERENCE, game_of, random_rules, sheet_of, tap

EVEN = ((3, 3, 3, 3), (4, 3, 3, 3))
TIMES = int(os.environ.get("WHAT_IT_TAKES_GAMES", "1"))


def said(game):
    tally = tally_of(game)
    outlook = outlook_of(tally)
    return [what_it_takes(tally, outlook, side.seats[0], NAMES) for side in tally.sides]


def last_round(totals, rules=None, dealer=0, **hand):
    """The second round of two, with these totals from the first."""
    seats = len(totals)
    game = game_of((), rules, NAMES[:seats], (dealer - 1) % seats)
    cards = game.dealt(0).tricks
    first = Round((1,) * seats, (cards, *[0] * (seats - 1)))
    scored = tally_of(replace(game, rounds=(first,))).totals
    adjust = tuple(round(10 * wanted) - got for wanted, got in zip(totals, scored, strict=True))
    rounds = (replace(first, adjust=adjust),)
    return replace(game, rounds=rounds, hand=replace(game.hand, **hand), last_round=2)


def test_a_call_that_can_be_used():
    totals = 4.1, 3, 3, -3
    assert said(tap(last_round(totals), 4, 3))[3] == "Making 10 wins unless Asha takes 3"
    assert said(tap(last_round(totals, dealer=3), 2, 4, 3))[3] == ("Making 10 or more wins")


def test_the_line_starts_from_the_call_that_was_made():
    game = tap(last_round((4.1, 3, 3, -3), dealer=3), 3, 4, 3, 2)
    assert said(game)[0] == "Wins with 3 unless Bikash takes 6 or more (may be a tie)"


def test_the_dealer_is_not_told_to_make_the_hooked_call():
    game = last_round((20, 20, 18), {"based_on": "kachuful"}, dealer=2, cards=3)
    assert said(tap(game, 0, 0))[2] == "Making 2 wins (may be a tie)"
    assert said(tap(game, 0, 1))[2] == "Making 3 wins"


def test_before_the_last_calls():
    game = game_of(REFERENCE[:4], first_dealer=3)  # 12.2, 3.1, 8.1, 10.3, and Asha calls first.
    assert said(game)[0] == "Making 5 wins unless Dipa takes 7 or more"
    assert said(tap(game, 5))[::2] == [
        "Wins with 5 unless Dipa takes 7 or more",
        "Making 9 or more wins",
    ]


def test_with_the_calls_in_and_as_the_tricks_are_counted():
    game = tap(game_of(REFERENCE[:4], first_dealer=3), 2, 4, 5, 2)
    assert said(game) == [
        "Wins with 2 or more",
        "Cannot win",
        "Wins with 5 if Asha misses",
        "Wins with 2 if Asha and Chandra miss",
    ]
    assert said(tap(game, 1, 4)) == [
        "Cannot win",
        "Cannot win",
        "Wins with 5 or more",
        "Wins with 4 or more",
    ]
    assert said(tap(game, 2)) == ["Sure to win", "Cannot win", "Cannot win", "Cannot win"]


def test_a_target_and_partners():
    bridge = game_of([EVEN] * 15, {"based_on": "call-bridge"})
    assert said(bridge)[0] == "Making 7 or more wins"
    spades = game_of([EVEN] * 7, {"based_on": "spades"})
    assert said(spades) == ["73 to go", "80 to go"]
    # An eleventh trick would be their tenth bag.
    assert said(tap(spades, 4, 4, 4, 2))[0] == "Wins with 8 to 10 between them"


def test_a_win_that_may_be_shared_says_so():
    game = tap(game_of((), {"end": {"rounds": 1}}, first_dealer=0), 3, 3, 3, 3, 4, 4)
    assert said(game)[3] == "Wins with 4 or more (may be a tie)"


def test_the_floor_ends_the_game_and_the_outlook_sees_it_coming():
    game = tap(game_of((), {"based_on": "spades", "end": {"floor": 100}}), 1, 6, 1, 6)
    assert said(game) == ["500 to go", "Wins with 2 or more between them"]
    assert sheet_of(tap(game, 1, 6, 1, 5)).result == "Bikash and Dipa win"


def test_someone_left_out_of_the_result_is_no_rival_and_is_told_nothing():
    game = replace(last_round((40, 20, 3, 1)), unplaced=(0,))
    assert outlook_of(tally_of(game)).gaps == (0, 0, 170, 190)
    assert said(tap(game, 3, 3, 3, 3)) == ["", "Sure to win", "Cannot win", "Cannot win"]


def test_a_leader_who_sits_out_can_be_passed():
    game = tap(last_round((7.15, 4, 0, 0, 0), dealer=4, out=(0,)), 3, 3, 3, 3)
    assert said(game)[0] == "Wins unless Bikash takes 6 or more (may be a tie)"


def test_a_leaver_below_the_floor_ends_nothing_once_the_table_has_played_on():
    game = last_round((20, 3, 1, 0, -60), {"end": {"floor": 50}}, dealer=3, out=(4,))
    game = tap(replace(game, away=(4,), played_past=1, last_round=0), 3, 3, 3, 3)
    assert outlook_of(tally_of(game)) is None
    assert not tally_of(tap(game, 4, 3, 3, 3)).finished


def test_the_gaps_show_only_once_the_end_is_in_sight():
    assert outlook_of(tally_of(game_of([EVEN] * 3))) is None
    assert outlook_of(tally_of(replace(game_of([EVEN] * 3), last_round=4))).gaps == (0, 3, 3, 3)
    assert outlook_of(tally_of(game_of([EVEN] * 4))).gaps == (0, 4, 4, 4)
    bridge = {"based_on": "call-bridge"}
    assert outlook_of(tally_of(game_of([EVEN] * 12, bridge))) is None
    assert outlook_of(tally_of(game_of([EVEN] * 13, bridge))).gaps == (0, 0, 0, 0)


@cache
def font_at(path):
    return uharfbuzz.Font(uharfbuzz.Face(path.read_bytes()))


def pixels(word):
    font = font_at(next(iter(files_for(word)), FONTS / "Inter-SemiBold.ttf"))
    shaped = uharfbuzz.Buffer()
    shaped.add_str(word)
    shaped.guess_segment_properties()
    uharfbuzz.shape(font, shaped)
    return 13 * sum(glyph.x_advance for glyph in shaped.glyph_positions) / font.face.upem


def lines_taken(words, width):
    lines, used = 1, 0
    for word in words.split():
        if used + pixels(word) > width:
            lines, used = lines + 1, 0
        used += pixels(word) + pixels(" ")
    return lines


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("pairs", [False, True])
def test_the_longest_lines_fit_two_lines_of_a_small_phone(monkeypatch, language, pairs):
    tally = tally_of(last_round([0] * 6, {"teams": {"on": pairs}}))
    width = 360 - 20 - 23 * (1 + pairs)  # Less the margins, and a badge for each player.
    ten, more = Run(10, 10), Run(10, 13, or_more=True)
    longest = [Need("play-off", "tricks", more), Need("win", "tricks", more, may_tie=True)]
    longest.append(Need("win", "tricks", ten, missing=(1,), may_tie=True))
    for by in [] if pairs else ["tricks", "call"]:
        longest.append(Need("win", by, ten, missing=(1, 2), may_tie=True))
        longest.append(Need("win", by, ten, unless=(1, more), may_tie=True))
    for need in longest:
        monkeypatch.setattr(outlook_words, "need_of", lambda _table, _side, need=need: need)
        with using_locale(Locale(language)):
            line = what_it_takes(tally, outlook_of(tally), 0, ["Chandrakal"] * 6)
        assert lines_taken(line, width) <= 2, line


class Ending(NamedTuple):
    """One legal way to finish the round. Lists go by side."""

    calls: list
    tricks: list | None  # None in an unplayed round.
    missed: list
    leaders: list
    finished: bool

    def won_by(self, side):
        return self.finished and side in self.leaders


@cache
def falls(seats, tricks):
    every = combinations_with_replacement(range(seats), tricks)
    return [tuple(map(takers.count, range(seats))) for takers in every]


def call_choices(game):
    """For each seat, the calls that it may end up with, and whether each is blind."""
    hand, index = game.hand, len(game.rounds)
    return [
        [
            (call, blind)
            for blind in {seat in hand.blind, True}
            for call in game.rules.legal_calls(game.dealt(index).tricks, blind=blind)
        ]
        if seat in hand.waits_for("call") and not is_free(game.rules, index)
        else [(hand.calls[seat], seat in hand.blind)]
        for seat in range(game.seats)
    ]


def tricks_left(game):
    left = game.dealt(len(game.rounds)).tricks - sum(filter(None, game.hand.tricks))
    return game.hand.waits_for("tricks"), left


def size_of(game):
    waiting, left = tricks_left(game)
    return prod(map(len, call_choices(game))) * comb(left + len(waiting) - 1, left)


def completions(game):
    hand, dealt = game.hand, game.dealt(len(game.rounds))
    waiting, left = tricks_left(game)
    for chosen in product(*call_choices(game)):
        blind = tuple(seat for seat, (_call, is_blind) in enumerate(chosen) if is_blind)
        called = replace(hand, calls=tuple(call for call, _blind in chosen), blind=blind)
        if calls_problem(game.rules, dealt, called):
            continue
        if round_kind(game.rules, dealt, called) == "unplayed":
            yield called
            continue
        for fall in falls(len(waiting), left):
            taken = dict(zip(waiting, fall, strict=True))
            yield replace(called, tricks=tuple(taken.get(*one) for one in enumerate(hand.tricks)))


def endings_of(before):
    game, sides, endings = before.game, [side.seats for side in before.sides], []
    for whole in completions(game):
        assert endings or stands(game, len(game.rounds), whole)
        after = tally_of(replace(game, rounds=(*game.rounds, whole)), before)
        scores, played = after.rows[-1].scores, not whole.waits_for("tricks")
        endings.append(
            Ending(
                [whole.calls[seats[0]] for seats in sides],
                [sum(whole.tricks[at] or 0 for at in seats) for seats in sides] if played else None,
                [all(scores[at].missed for at in seats) for seats in sides],
                [at for at, side in enumerate(after.sides) if side.place == 1],
                after.finished,
            )
        )
    return endings


RUN = r"\d+(?: or more| or \d+| to \d+)?"
WIN = re.compile(
    rf"(?:Sure to win|Making (?P<call>any call|any bid|{RUN}) wins"
    rf"|Wins(?: with (?P<tricks>{RUN})(?: between them)?)?)"
    rf"(?: if (?P<missing>.+) miss(?:es)?| unless (?P<rival>.+) takes (?P<theirs>{RUN}))?"
    r"(?P<tie> \(may be a tie\))?"
)


def numbers_in(run):
    """Those that a run covers, and those that it names."""
    named = [int(number) for number in re.findall(r"\d+", run)]
    if run in ("any call", "any bid"):
        return range(99), []
    return (range(named[0], 99), named) if "more" in run else (range(named[0], named[-1] + 1),) * 2


def side_called(name):
    return NAMES.index(name.split(" & ")[0])


def check_win(claim, game, side, endings):
    scope = endings
    if claim["call"]:
        assert game.hand.calls[side] is None
        covered, named = numbers_in(claim["call"])
        scope = [e for e in scope if e.calls[side] in covered and not e.missed[side]]
        assert set(named) <= {e.calls[side] for e in scope}, "names a call that cannot be made"
    if claim["tricks"]:
        covered, named = numbers_in(claim["tricks"])
        assert all(e.tricks for e in scope), "the round may go unplayed"
        scope = [e for e in scope if e.tricks[side] in covered]
        assert set(named) <= {e.tricks[side] for e in scope}, "names a count that cannot be taken"
    if claim["missing"] or claim["rival"]:
        assert not all(e.won_by(side) for e in scope), "needs no condition"
    for rival in map(side_called, claim["missing"].split(" and ") if claim["missing"] else ()):
        scope = [e for e in scope if e.missed[rival]]
    if claim["rival"]:
        rival, (covered, named) = side_called(claim["rival"]), numbers_in(claim["theirs"])
        lost = {e.tricks[rival] for e in scope if rival in e.leaders and not e.won_by(side)}
        assert set(named) <= lost, "names a rival or a count that is no danger"
        scope = [e for e in scope if e.tricks[rival] not in covered]
    assert scope, "cannot happen"
    assert all(e.won_by(side) for e in scope), "does not always win"
    assert bool(claim["tie"]) == any(len(e.leaders) > 1 for e in scope), "is wrong about a tie"


def check_gap(line, tally, side):
    mine = tally.sides[side].total
    best = max(one.total for at, one in enumerate(tally.sides) if one.place and at != side)
    figure = re.search(r"[\d.]+", line.replace(",", ""))
    points = round(10 * float(figure[0])) if figure else 0
    if line.endswith(" to go"):
        assert mine + points == tally.game.rules.end.target
    elif line.startswith("Leads by "):
        assert mine - points == best
    else:
        name = re.fullmatch(r"(?:\S+ behind|Level with) (.+)", line)[1]
        assert mine + points == best == tally.sides[side_called(name)].total


def check_line(line, tally, side, endings):
    if claim := WIN.fullmatch(line):
        check_win(claim, tally.game, side, endings)
    elif line.startswith("Cannot win"):
        assert not any(e.won_by(side) for e in endings)
        assert line == "Cannot win the game yet" or all(e.finished for e in endings)
    elif play_off := re.match(rf"Can force a play-off with ({RUN})", line):
        assert not any(e.won_by(side) for e in endings)
        tied = {e.tricks[side] for e in endings if side in e.leaders and not e.finished}
        assert set(numbers_in(play_off[1])[1]) <= tied
    else:
        if line:
            check_gap(line, tally, side)
        if endings and tally.game.dealt(len(tally.rows)).is_last and not tally.game.rules.teams.on:
            assert not all(e.tricks and e.won_by(side) for e in endings), "is sure to win"


def check_stages(rng, game, largest):
    """Enter a round at random, and check every stage that has few enough endings to try."""
    lines, index = [], len(game.rounds)
    order, dealt = game.calling_order(index), game.dealt(index)
    steps = [] if is_free(game.rules, index) else [("call", seat) for seat in order]
    for field, seat in [*steps, *(("tricks", seat) for seat in order)]:
        tally, hand = tally_of(game), game.hand
        if size_of(game) <= largest:
            endings, outlook = endings_of(tally), outlook_of(tally)
            assert outlook or field == "call" or not any(e.tricks and e.finished for e in endings)
            for side, line in enumerate(said(game) if outlook else ()):
                try:
                    check_line(line, tally, side, endings)
                except AssertionError as error:
                    error.add_note(f"{NAMES[side]}: {line}\n{outlook.table}")
                    raise
                lines.append(line)
        if field == "call":
            legal = sorted(game.rules.legal_calls(dealt.tricks, blind=seat in hand.blind))
            call = rng.choice(legal[:5] if rng.random() < 0.85 else legal)
            hand = replace(hand, calls=put(hand.calls, seat, call))
        elif calls_problem(game.rules, dealt, hand) or (
            round_kind(game.rules, dealt, hand) == "unplayed"
        ):
            break
        else:
            took = min(tricks_left(game)[1], max(0, (hand.calls[seat] or 0) + rng.randint(-1, 1)))
            hand = replace(hand, tricks=put(hand.tricks, seat, took))
        game = replace(game, hand=hand)
    return lines


def close_totals(rng, rules, seats, cards):
    step = rng.choice([1, 10, 10, max(10, rules.points.per_call)])
    reach = rng.choice([1, 1, 2]) * (cards * rules.points.per_call + rules.points.made) // step
    return [rng.randint(-reach // 2, reach // 2 + 1) * step / 10 for _seat in range(seats)]


def small_game(rng):
    """Any rules, a few cards, and an end that this round can reach."""
    seats = rng.choice([2, 3, 3, 4, 4, 4, 5, 6])
    rules = random_rules(rng, seats) if rng.random() < 0.7 else rng.choice(list(PRESETS.values()))
    seats = 4 if rules.teams.on and seats not in (4, 6) else seats
    cards = min(rng.randint(1, 5), most_cards(rules.deal, seats))
    rules = replace(
        rules,
        calls=replace(
            rules.calls,
            min_total=rng.choice([0, 0, cards]),
            max_total=rng.choice([0, 0, cards + seats]),
        ),
        unplayed=replace(rules.unplayed, up_to_total=rng.randint(1, cards + seats)),
        bonus=replace(rules.bonus, from_call=rng.randint(1, cards + 1)),
        blind=replace(rules.blind, min_call=rng.randint(1, cards + 1)),
        bags=replace(rules.bags, limit=rng.randint(2, 4)),
    )
    totals = close_totals(rng, rules, seats, cards)
    game = last_round(totals, rules, rng.randrange(seats), cards=cards)

    def sometimes(chance=0.15):
        return (rng.randrange(seats),) if rng.random() < chance else ()

    if seats > 2 and not rules.teams.on:
        game = replace(
            game,
            rounds=(replace(game.rounds[0], out=sometimes()),),
            hand=replace(game.hand, out=sometimes(0.25)),
            unplaced=sometimes(0.25),
        )
        game = replace(game, away=game.hand.out if rng.random() < 0.5 else ())
    if rng.random() < 0.08:
        game = replace(game, rounds=(), last_round=1)
    adjust = tuple(rng.randint(-20, 20) for _seat in range(seats)) * len(sometimes())
    marked = replace(game.hand, blind=sometimes(), foul=sometimes(), adjust=adjust)
    if not entry_problem(rules, game.dealt(len(game.rounds)), marked):
        game = replace(game, hand=marked)
    if rng.random() < 0.35:
        reached, more = tally_of(game).totals, rng.randint(1, 2 + cards * rules.points.per_call)
        target, floor = max(0, *reached) + more, max(0, -min(reached)) + more
        target, floor = rng.choice([(target, 0), (0, floor), (target, floor)])
        end = replace(rules.end, rounds=9, target=target, floor=floor)
        game = replace(game, rules=replace(rules, end=end), last_round=0)
    return replace(game, played_past=len(game.rounds))


def shapes(lines):
    return {re.sub(rf"{RUN}|{'|'.join(NAMES)}", "_", line) for line in lines}


def test_every_line_is_true_with_small_hands_under_any_rules():
    lines = []
    for seed in range(300 * TIMES):
        rng = random.Random(seed)
        lines += check_stages(rng, small_game(rng), 1500)
    assert shapes(lines) >= {
        "Sure to win",
        "Cannot win",
        "Cannot win the game yet",
        "Can force a play-off with _",
        "Making any call wins",
        "Making _ wins",
        "Making _ wins if _ misses",
        "Making _ wins unless _ takes _",
        "Wins if _ misses",
        "Wins with _ (may be a tie)",
        "Wins with _ between them",
        "Wins with _ if _ and _ miss",
    }


@pytest.mark.parametrize(
    "preset", ["call-break", "call-break-classic", "call-break-eight", "call-bridge", "spades"]
)
def test_every_line_is_true_with_thirteen_cards(preset):
    lines, rules = [], PRESETS[preset]
    for seed in range(6 * TIMES):
        rng = random.Random(f"{preset} {seed}")
        totals = close_totals(rng, rules, 4, 5)
        near = [rules.end.target / 10 * 0.9 + total for total in totals]
        game = replace(last_round(near, rules, rng.randrange(4)), played_past=1)
        game = replace(game, last_round=0) if rules.end.target else game
        # Two calls to come make some 95,000 endings, which only the first game has time for.
        largest = 100_000 if preset == "call-break" and seed % 6 == 0 else 8000
        lines += check_stages(rng, game, largest)
    assert any(line.startswith("Wins with") for line in lines)
