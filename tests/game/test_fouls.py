"""A foul never gains."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from scorekeeper.game import entry
from scorekeeper.game.model import put
from scorekeeper.game.scoring import score_seat
from scorekeeper.game.tally import tally_of
from scorekeeper.rules import PRESETS
from tests.tables import game_of, random_game, random_rules, sheet_of, totals

seeds = st.integers(0, 10**9)


@pytest.mark.parametrize(("call", "fair", "fouled"), [(0, -10, -10), (1, 30, -10)])
def test_a_foul_in_wizard(call, fair, fouled):
    game = game_of([((call, 0, 0, 0), (1, 0, 0, 0))], PRESETS["wizard"])
    marked = entry.mark(game, 0, 0, "foul", True)
    assert (totals(game)[0], totals(marked)[0]) == (fair, fouled)
    assert "foul" in sheet_of(marked).line(0).why([0])


@given(seeds)
def test_no_call_and_tricks_score_more_with_a_foul(seed):
    rules = random_rules(random.Random(seed))
    for blind in (False, True):
        for call in rules.legal_calls(13, blind=blind):
            for tricks in range(14):
                fair = score_seat(rules, "played", call, tricks, blind)
                fouled = score_seat(rules, "played", call, tricks, blind, foul=True)
                assert fouled.foul
                assert fouled.points <= fair.points


def earned(game, index, seat):
    """By the seat's side in a round, before any penalty for bags."""
    tally = tally_of(game)
    scores = [tally.rows[index].scores[one] for one in tally.side_of(seat).seats]
    return sum(score.points + score.penalty for score in scores)


@settings(max_examples=300)
@given(seeds)
def test_no_side_earns_more_in_a_round_with_a_foul(seed):
    game = random_game(seed, rounds=2)
    for index, round in enumerate(game.rounds):
        for seat in set(round.playing) - set(round.foul):
            marked = replace(round, foul=tuple(sorted({*round.foul, seat})))
            fouled = replace(game, rounds=put(game.rounds, index, marked))
            assert earned(fouled, index, seat) <= earned(game, index, seat)
