"""Rounds that are known by their points alone."""

import json
import random
from itertools import product

import pytest
from msgspec.structs import replace

from scorekeeper.club.statistics import result_of
from scorekeeper.errors import Refused
from scorekeeper.formats.backup import read_backup, write_backup
from scorekeeper.game import cells, entry
from scorekeeper.game.legality import check_game, round_problem
from scorekeeper.game.model import Plan, Round
from scorekeeper.game.points_only import scores_alone, ways_of
from scorekeeper.game.rearranging import swap_seats
from scorekeeper.game.scoring import round_scorer
from scorekeeper.game.tally import tally_of
from scorekeeper.rules import conflicts, from_mapping
from tests.formats.samples import export
from tests.tables import backup_of, game_of, random_rules, tap, totals

TWO_MISSES = Round((3, 4, 5, 2), (5, None, None, 3), points=(None, -40, -50, None))
GAME = game_of([TWO_MISSES])


@pytest.mark.parametrize("seed", range(40))
def test_the_ways_are_those_that_brute_force_finds(seed):
    rng = random.Random(seed)
    rules = random_rules(rng, 3)
    while not scores_alone(rules) or rules.has_blind or conflicts(rules, 3):
        rules = random_rules(rng, 3)
        rules = replace(rules, deal=replace(rules.deal, cards=3, smallest=1))
    rules = replace(rules, deal=replace(rules.deal, cards=3, smallest=1))
    index, by_points = rng.randrange(3), {}
    plan = Plan(rules, 3)
    hand = plan.hand(index, Round.empty(3))
    numbers = [(None,) * 3, *product(range(hand.tricks + 1), repeat=3)]
    for round in (Round(calls, tricks) for calls in numbers for tricks in numbers):
        if not round_problem(rules, hand, round):
            points = tuple(score.points for score in round_scorer(plan)(index, round)[1])
            by_points.setdefault(points, []).append(round)
    for points in [*by_points, (7, 7, 7777)]:
        ways = ways_of(rules, hand, replace(Round.empty(3), points=points))
        rounds = by_points.get(points, [])
        assert [{(w.call, w.tricks) for w in each} for each in ways] == [
            {round.entry(seat)[:2] for round in rounds} for seat in range(3)
        ]


def test_the_points_stand_and_the_misses_show():
    check_game(GAME)
    assert totals(GAME) == [3.2, -4, -5, 2.1]
    assert [score.missed for score in tally_of(GAME).rows[0].scores] == [False, True, True, False]


def test_it_survives_backups_merging_and_a_swap_of_seats():
    assert read_backup(write_backup(backup_of(GAME))).games == (GAME,)
    assert cells.round_from(cells.round_cells(TWO_MISSES), 4) == TWO_MISSES
    assert totals(swap_seats(GAME, 0, 1)) == [-4, 3.2, -5, 2.1]


def test_open_numbers_are_null_in_json_and_left_out_of_statistics():
    assert json.loads(export(GAME, "json"))["rounds"][0]["tricks"] == [5, None, None, 3]
    assert [one.calls for one in result_of(tally_of(GAME)).calling] == [1, 0, 0, 1]


def test_one_number_that_is_filled_in_settles_the_rest():
    (round,) = tap(GAME, 2, at=(0, 1)).rounds
    assert round == Round((3, 4, 5, 2), (5, 2, 3, 3), corrected=(1,))


def test_a_correction_that_does_not_fit_keeps_the_points():
    game = tap(GAME, 13, at=(0, 0))
    assert game.correction and totals(game) == totals(GAME)
    assert entry.cancel_correction(game).rounds == GAME.rounds


def test_other_corrections_leave_the_open_numbers_open():
    game = entry.adjust(tap(GAME, 4, at=(0, 0)), 0, 1, 10)
    assert (game.rounds[0].tricks, totals(game)) == ((4, None, None, 3), [3.1, -3, -5, 2.1])


def test_rules_can_change_where_the_open_numbers_do_not_matter():
    rules = from_mapping({"points": {"per_call": 10, "per_extra": 1}})
    assert totals(entry.change_rules(GAME, rules)) == [32, -40, -50, 21]


@pytest.mark.parametrize("keys", [{"points": {"miss_loses": "shortfall"}}, {"bags": {"on": True}}])
def test_rules_that_need_an_open_number_are_refused(keys):
    with pytest.raises(Refused, match="Round 1: Only its points are known"):
        entry.change_rules(GAME, from_mapping(keys))


@pytest.mark.parametrize("points", [(None, -40), (None, -41, -50, None), (None,) * 4])
def test_a_stored_round_whose_points_cannot_be_is_refused(points):
    with pytest.raises(Refused):
        check_game(game_of([replace(TWO_MISSES, points=points)]))
