"""What must hold of any game under any rules."""

import random

from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from scorekeeper.game import entry, undo
from scorekeeper.game.legality import check_game
from scorekeeper.game.tally import tally_of
from scorekeeper.rules import options
from tests.tables import (
    amounts,
    places,
    play_changing,
    random_game,
    tap,
)

seeds = st.integers(0, 10**9)


@given(seeds)
def test_totals_are_sums_of_rounds(seed):
    game = random_game(seed)
    check_game(game)
    tally = tally_of(game)
    assert sorted(seat for side in tally.sides for seat in side.seats) == list(range(game.seats))
    for side in tally.sides:
        scores = [row.scores[seat] for row in tally.rows for seat in side.seats]
        assert side.total == sum(score.points for score in scores)
        penalties, left = divmod(sum(score.bags for score in scores), game.rules.bags.limit)
        assert sum(score.penalty for score in scores) == penalties * game.rules.bags.penalty
        assert side.bags == left
        for seat in side.seats:
            assert (tally.totals[seat], tally.rows[-1].bags[seat]) == (side.total, left)
            assert tally.side_of(seat) == tally.by_seat[seat] == side


@given(seeds)
def test_money_adds_up_to_nothing_and_partners_get_the_same(seed):
    game = random_game(seed)
    rules = replace(game.rules, stakes=replace(game.rules.stakes, on=True))
    tally = tally_of(replace(game, rules=rules, ended=True))
    money = amounts(tally)
    assert sum(money) == 0
    assert all(len({money[seat] for seat in side.seats}) == 1 for side in tally.sides)


def test_random_rules_draw_every_option_and_table():
    games = [random_game(seed, 0) for seed in range(150)]
    assert {game.seats for game in games} == set(range(2, 11))
    for key, option in options().items():
        assert len({str(option.get(game.rules)) for game in games}) > 1, key


@given(seeds, seeds)
def test_scoring_on_from_an_earlier_sheet_changes_nothing(seed, more):
    game = random_game(seed)
    other = play_changing(random.Random(more), entry.end_after(game, 1 + more % 4), 2)
    assert tally_of(other, tally_of(game)) == tally_of(other)


@given(seeds)
def test_undo_walks_back_through_every_move_and_redo_forward_again(seed):
    def entered(record):
        return replace(record.game, revision=0, updated=0, last_number=0, edits={})

    rng, record = random.Random(seed), undo.Record(random_game(seed))
    states = [entered(record)]
    for _move in range(6):
        game = play_changing(rng, record.game, 1)
        if rng.random() < 0.5:
            game = entry.adjust(game, 0, 0, rng.randint(1, 99))
        record = undo.advance(record, game, "a")
        states.append(entered(record))
    for state in states[-2::-1]:
        record = undo.undo(record, "a")
        assert entered(record) == state
    for state in states[1:]:
        record = undo.redo(record, "a")
        assert entered(record) == state


@given(seeds)
def test_a_corrected_game_equals_one_entered_right(seed):
    rng, game = random.Random(seed), random_game(seed)
    index = rng.randrange(len(game.rounds))
    round = game.rounds[index]
    if round.waits_for("tricks"):
        return
    counts = rng.sample([round.tricks[seat] for seat in round.playing], len(round.playing))
    tricks = tuple(map(dict(zip(round.playing, counts, strict=True)).get, range(game.seats)))
    right = replace(
        game,
        rounds=tuple(
            replace(r, tricks=tricks) if i == index else r for i, r in enumerate(game.rounds)
        ),
    )
    fixed = tap(game, *counts, at=(index, round.playing[0]))
    assert fixed.correction is None
    assert [row.scores for row in tally_of(fixed).rows] == [r.scores for r in tally_of(right).rows]
    assert places(tally_of(fixed)) == places(tally_of(right))
