"""What must hold of any game under any rules."""

import random
from itertools import combinations_with_replacement
from math import comb

from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from scorekeeper.game import entry, undo
from scorekeeper.game.legality import check_game
from scorekeeper.game.outlook import Chance, outlook_of
from scorekeeper.game.tally import tally_of
from scorekeeper.game.turn import turn_of
from scorekeeper.present.outlook_words import what_it_takes
from scorekeeper.rules import options
from tests.tables import (
    NAMES,
    amounts,
    game_of,
    places,
    play_random,
    random_game,
    random_rules,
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
    other = play_random(random.Random(more), replace(game, rounds=game.rounds[: more % 4]), 2)
    assert tally_of(other, tally_of(game)) == tally_of(other)


@given(seeds)
def test_undo_walks_back_through_every_move_and_redo_forward_again(seed):
    def entered(record):
        return replace(record.game, revision=0, updated=0, last_number=0, edits={})

    rng, record = random.Random(seed), undo.Record(random_game(seed))
    states = [entered(record)]
    for _move in range(6):
        game = play_random(rng, record.game, 1)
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
    if None in round.tricks:
        return
    tricks = tuple(rng.sample(round.tricks, game.seats))
    right = replace(
        game,
        rounds=tuple(
            replace(r, tricks=tricks) if i == index else r for i, r in enumerate(game.rounds)
        ),
    )
    fixed = tap(game, *tricks, at=(index, 0))
    assert fixed.correction is None
    assert [row.scores for row in tally_of(fixed).rows] == [r.scores for r in tally_of(right).rows]
    assert places(tally_of(fixed)) == places(tally_of(right))


def falls(seats, tricks):
    for takers in combinations_with_replacement(range(seats), tricks):
        yield tuple(map(takers.count, range(seats)))


def near_the_end(seed):
    """A game with the calls and some tricks in, and the sheet after each way that it can go on."""
    rng = random.Random(seed)
    seats, played = rng.choice([4, 4, 6, rng.randint(2, 10)]), rng.randint(0, 3)
    rules = random_rules(rng, seats)
    game = play_random(rng, game_of((), rules, NAMES[:seats]), played + 1)
    whole, hand, totals = game.rounds[-1], game.dealt(played).tricks, tally_of(game).totals
    assume(None not in whole.tricks and comb(hand + seats - 1, hand) <= 1400)
    end = replace(  # One that this very round can reach.
        rules.end,
        rounds=rng.choice([0, played + 1]) * (not rules.unplayed.on) or rules.end.rounds,
        target=rng.choice([0, max(0, *totals)]),
        floor=rng.choice([0, max(0, -min(totals))]),
    )
    share = rng.choice([0, 0, 0.3])
    known = tuple(took if rng.random() < share else None for took in whole.tricks[1:])
    game = replace(
        game,
        rules=replace(rules, end=end),
        rounds=game.rounds[:-1],
        hand=replace(whole, tricks=(None, *known)),
        played_past=played,
    )
    assert turn_of(game).spot.field == "tricks"
    before = tally_of(game)
    return before, [
        tally_of(replace(game, rounds=(*game.rounds, replace(whole, tricks=tricks))), before)
        for tricks in falls(seats, hand)
        if all(given in (None, took) for given, took in zip(game.hand.tricks, tricks, strict=True))
    ]


def by_trying(side, endings):
    outcomes, play_offs = {}, set()
    for after in endings:
        took, rules = sum(after.rows[-1].round.tricks[seat] for seat in side), after.game.rules
        leads = after.side_of(side[0]).place == 1
        outcomes.setdefault(took, set()).add(after.counts and leads)
        if not after.finished and leads and len(after.leaders) > 1:
            shared = replace(rules, end=replace(rules.end, ties="share"))
            play_offs |= {took} if tally_of(replace(after.game, rules=shared)).finished else set()
    return Chance(
        tuple(sorted(outcomes)),
        tuple(sorted(took for took, wins in outcomes.items() if wins == {True})),
        tuple(sorted(took for took, wins in outcomes.items() if wins == {True, False})),
        tuple(sorted(play_offs)),
    )


@settings(max_examples=150, suppress_health_check=list(HealthCheck))
@given(seeds)
def test_what_it_takes_agrees_with_trying_every_way_the_tricks_can_fall(seed):
    before, endings = near_the_end(seed)
    outlook, sides = outlook_of(before), [side.seats for side in before.sides]
    if not (outlook and outlook.finishes):
        assert not any(after.finished for after in endings)
        return
    for number, side in enumerate(sides):
        assert outlook.chance(number) == by_trying(side, endings)
        assert what_it_takes(before, outlook, number, NAMES)
        rival = (number + 1) % len(sides)
        missed = [e for e in endings if any(e.rows[-1].scores[s].missed for s in sides[rival])]
        assert outlook.chance(number, [rival]) == by_trying(side, missed)


def test_the_gaps_show_only_once_the_end_is_in_sight():
    even = ((3, 3, 3, 3), (4, 3, 3, 3))
    assert outlook_of(tally_of(game_of([even] * 3))) is None
    assert outlook_of(tally_of(game_of([even] * 4))).gaps == (0, 4, 4, 4)
    bridge = {"based_on": "call-bridge"}
    assert outlook_of(tally_of(game_of([even] * 12, bridge))) is None
    assert outlook_of(tally_of(game_of([even] * 13, bridge))).gaps == (0, 0, 0, 0)
