"""Scores that published rules and other score-keepers give, and the edges of each rule."""

import pytest

from scorekeeper.errors import Refused
from scorekeeper.game.legality import check_game
from scorekeeper.game.model import Round
from scorekeeper.game.scoring import score_seat
from scorekeeper.game.tally import tally_of
from scorekeeper.rules import PRESETS
from tests.tables import NAMES, REFERENCE, game_of, places, sheet_of, totals, who_played, winners

CLASSIC, BRIDGE = {"based_on": "call-break-classic"}, {"based_on": "call-bridge"}
BONUS, BLIND = {"bonus": {"on": True}}, {"blind": {"on": True}}
FORTY_ONE = {"points": {"per_call": 10, "per_extra": 1}}
SHORTFALL = {"points": {"miss_loses": "shortfall"}}
NIL = {"points": {"per_extra": 0}, "nil": {"on": True}}
UNDER_DOUBLE = {
    "calls": {"min": 2, "max": 8},
    "points": {"per_extra": 0, "max_extra": "under-double"},
    "bonus": {"on": True, "points": 16},
}

# Rules and the first seat's marks, then the points for each (call, tricks).
EXAMPLES = [
    ({}, "", {(4, 4): 4, (3, 5): 3.2, (5, 3): -5, (4, 5): 4.1, (4, 6): 4.2, (4, 3): -4}),
    ({}, "", {(1, 0): -1, (1, 1): 1, (1, 2): 1.1, (1, 11): 2, (4, 7): 4.3, (4, 13): 4.9}),
    ({}, "", {(13, 13): 13, (5, 2): -5, (8, 9): 8.1, (8, 8): 8}),
    ({}, "foul", {(5, 7): -5, (13, 13): -13}),
    (CLASSIC, "", {(4, 4): 4, (4, 5): 4, (4, 3): -4, (4, 6): -4, (8, 8): 13, (8, 7): -8}),
    (BRIDGE, "", {(10, 10): 13, (10, 11): 13, (10, 9): -10, (10, 12): -10, (4, 6): 4}),
    (BONUS, "", {(4, 5): 4.1, (4, 3): -4, (8, 8): 13, (8, 9): 13, (8, 7): -8}),
    (FORTY_ONE, "", {(4, 4): 40, (4, 3): -40, (4, 6): 42}),
    ({"calls": {"min": 0}}, "", {(0, 0): 0, (0, 2): 0.2}),
    (UNDER_DOUBLE, "", {(8, 8): 16, (8, 7): -8, (2, 3): 2, (2, 4): -2, (3, 5): 3, (3, 6): -3}),
    (NIL, "", {(0, 0): 10, (0, 1): -10, (2, 6): 2}),
    (NIL, "foul", {(0, 0): -10}),
    (SHORTFALL, "", {(5, 3): -2, (3, 5): 3.2}),
    (SHORTFALL, "foul", {(5, 3): -5}),
    ({"points": {"miss_loses": "shortfall", "max_extra": 1}}, "", {(3, 5): -3}),
    (BLIND, "blind", {(5, 6): 10.1, (5, 4): -5}),
    ({"blind": {"on": True, "missed_times": 3}, **SHORTFALL}, "blind", {(5, 3): -6}),
    (BLIND | BONUS, "blind", {(8, 9): 26}),
]


@pytest.mark.parametrize(
    ("rules", "mark", "call", "tricks", "points"),
    [(r, mark, *case, p) for r, mark, cases in EXAMPLES for case, p in cases.items()],
)
def test_a_seat_scores(rules, mark, call, tricks, points):
    marks = {mark: (0,)} if mark else {}
    game = game_of([Round((call, 3, 3, 3), (tricks, 13 - tricks, 0, 0), **marks)], rules)
    check_game(game)
    assert totals(game)[0] == points


def test_calling_four_and_taking_six_under_each_preset():
    points = [score_seat(rules, "played", 4, 6).points for rules in PRESETS.values()]
    assert points == [42, -40, 42, 40, 0, 60, -200, 420]


def test_the_reference_game():
    sheet = sheet_of(game_of(REFERENCE))
    assert (sheet.tally.totals, places(sheet.tally)) == ((102, 71, 132, 123), (3, 4, 1, 2))
    assert winners(sheet) == ("Chandra",)


def test_a_free_round_scores_each_trick():
    game = game_of([((None,) * 4, (5, 4, 4, 0))], {"calls": {"free_first_round": True}})
    check_game(game)
    assert totals(game) == [5, 4, 4, 0]


def test_low_calls_score_unplayed_except_in_the_last_round():
    low = ((2, 2, 2, 3), (None,) * 4)
    assert totals(game_of([low], {"unplayed": {"on": True}})) == [2.1, 2.1, 2.1, 3.1]
    game = game_of([low] * 5, {"unplayed": {"on": True}})
    with (
        pytest.raises(Refused, match="Round 5: Asha has no trick count"),
        who_played(game).naming(),
    ):
        check_game(game)
    check_game(game_of([low] * 5, {"unplayed": {"on": True, "in_last_round": True}}))
    check_game(game_of([low] * 5, {"unplayed": {"on": True}, "end": {"rounds": 0}}))


@pytest.mark.parametrize(
    ("calls", "tricks", "cause"),
    [
        ((4, 3, 5, 2), (4, 4, 3, 3), "add up to 14, not 13"),
        ((4, 3, 5, 2), (3, 3, 3, 1), "add up to 10, not 13"),
        ((0, 3, 5, 2), (0, 3, 5, 5), "Asha called 0"),
        ((14, 3, 5, 2), (4, 3, 5, 1), "Asha called 14"),
        ((4, 3, 5, 2), (-1, 3, 5, 6), "Asha took -1"),
        ((4, 3, 5, 2), (5, 3, 5, None), "Dipa has no trick count"),
    ],
)
def test_an_illegal_round_is_refused(calls, tricks, cause):
    game = game_of([(calls, tricks)])
    with pytest.raises(Refused, match=f"Round 1: .*{cause}"), who_played(game).naming():
        check_game(game)


@pytest.mark.parametrize("calls", [(4, 3, 5, 2), (4, 4, 3, 3)])
def test_calls_may_add_up_to_more_than_the_tricks(calls):
    game = game_of([(calls, (4, 3, 4, 2))])
    check_game(game)
    assert totals(game)[0] == 4


@pytest.mark.parametrize(("seats", "tricks"), [(2, 13), (3, 17), (4, 13), (5, 10), (6, 8)])
def test_tricks_and_the_highest_call_follow_the_seats(seats, tricks):
    rest = (0,) * (seats - 1)
    check_game(game_of([((1,) * seats, (tricks, *rest))], names=NAMES[:seats]))
    assert max(PRESETS["call-break"].legal_calls(tricks)) == min(13, tricks)


def test_sums_are_exact():
    rounds = [
        ((c, 1, 1, 1), (t, 13 - t, 0, 0)) for c, t in [(3, 4), (4, 7), (4, 7), (5, 6), (3, 5)]
    ]
    sheet = tally_of(game_of(rounds, {"end": {"rounds": 0, "target": 20}}))
    assert (sheet.totals[0], sheet.finished) == (200, True)


def test_equal_totals_share_a_place_unless_the_table_plays_on():
    rounds = [((3, 3, 2, 4), (4, 6, 2, 1)), ((3, 3, 2, 4), (5, 3, 2, 3))]
    sheet = sheet_of(game_of(rounds, {"end": {"rounds": 2}}))
    assert (places(sheet.tally), winners(sheet)) == ((1, 1, 3, 4), ("Asha", "Bikash"))
    assert not tally_of(game_of(rounds, {"end": {"rounds": 2, "ties": "play-on"}})).finished


def test_the_highest_wins_when_several_pass_the_target():
    sheet = sheet_of(game_of([((4, 5, 2, 2), (4, 5, 2, 2))], {"end": {"target": 4}}))
    assert winners(sheet) == ("Bikash",)


def test_a_bonus_call_can_win_from_behind():
    rules = {"bonus": {"on": True, "wins_game": True}}
    bonus = ((8, 1, 1, 2), (8, 1, 2, 2))
    assert winners(sheet_of(game_of([bonus], rules))) == ("Asha",)
    tally = tally_of(game_of([((7, 7, 1, 1), (0, 7, 3, 3)), bonus], rules))
    assert (tally.totals[:2], places(tally)[:2], tally.finished) == ((60, 80), (1, 2), True)


def test_a_score_says_why():
    round = Round((4, 5, 1, 1), (6, 6, 1, 0), blind=(1,), adjust=(0, -25, 0, 0))
    line = sheet_of(game_of([round], BLIND)).line(0)
    assert line.why([0]) == "called 4, took 6: 4 + 0.2"
    assert line.why([1]) == "called 5, took 6: 5 × 2 + 0.1 - 2.5 (blind, adjusted by -2.5)"
