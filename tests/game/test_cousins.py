"""Kachuful, Oh Hell, Wizard and Spades, and the options that they bring.

The figures in WORKED come from published rules (Wikipedia, Amigo, Bicycle and others) and from
what public score-keepers expect of the same hands.
"""

import pytest

from scorekeeper.errors import Refused
from scorekeeper.game import entry
from scorekeeper.game.legality import check_game, needs_redeal
from scorekeeper.game.model import Round
from scorekeeper.game.tally import tally_of
from scorekeeper.game.turn import turn_of
from scorekeeper.rules import PRESETS, BadRule, check, from_mapping, options
from scorekeeper.rules.hands import hand_sizes
from tests.tables import NAMES, amounts, game_of, places, play, sheet_of, tap, totals

REFUSED = None
# A preset and its changes; then the cards, each seat's call/tricks ("b" is blind), and the totals
# of the first seats.
WORKED = [
    (
        "kachuful",
        {"points.made": 0, "points.per_call": 10, "points.zero_call": 10},
        [
            (5, "1/1 2/2 1/1 2/1", (10,)),
            (5, "0/0 2/2 2/2 2/1", (10,)),
            (5, "2/2 1/1 1/1 2/1", (20,)),
        ],
    ),
    (
        "kachuful",
        {},
        [
            (5, "2/2 1/1 1/1 1/1", REFUSED),
            (5, "3/3 1/1 1/1 1/0", (13,)),
            (5, "0/0 2/2 2/2 2/1", (10,)),
            (7, "7/7 0/0 0/0 1/0", (17,)),
            (5, "5/4 1/1 0/0 0/0", (0,)),
            (5, "2/3 1/1 1/1 0/0", (0,)),
            (7, "2/2 2/2 2/2 1/1", REFUSED),
            (7, "2/2 2/2 1/2 1/1", ()),
            (7, "3/2 2/2 1/2 2/1", ()),
            (2, "1/1 0/1 0/0 0/0", (11, 0)),
            (5, "2/2 1/1 1/1 2/1", (12,)),
        ],
    ),
    (
        "kachuful",
        {"points.made": 0, "points.per_call": 10},
        [
            (5, "3/3 1/1 1/1 1/0", (30,)),
            (5, "0/0 2/2 2/2 2/1", (0,)),
            (5, "3/3 1/1 1/1 1/0", (30,)),
        ],
    ),
    (
        "kachuful",
        {"points.per_call": 11},
        [
            (5, "3/3 1/1 1/1 1/0", (43,)),
            (7, "0/0 1/1 2/2 5/4", (10, 21, 32, 0)),
        ],
    ),
    (
        "oh-hell",
        {},
        [
            (5, "3/3 2/2 1/0 0/0", (13, 12)),
            (5, "0/0 2/2 2/2 2/1", (10,)),
            (5, "5/3 1/1 1/1 0/0", (3,)),
            (5, "1/4 1/1 0/0 0/0", (4,)),
            (5, "3/0 2/2 2/2 1/1", (0,)),
            (3, "2/2 1/0 0/1 1/0", (12, 0, 1)),
            (5, "2/2 0/1 1/1 2/1", REFUSED),
            (5, "3/2 1/1 2/1 0/1", ()),
            (10, "4/3 2/3 3/2 1/2", REFUSED),
        ],
    ),
    (
        "oh-hell",
        {"points.per_trick_missed": -1},
        [
            (5, "3/1 2/2 1/1 1/1", (-1,)),
            (5, "1/4 1/1 0/0 0/0", (-4,)),
        ],
    ),
    (
        "oh-hell",
        {"points.per_trick_missed": 0, "points.miss_loses": "call"},
        [
            (5, "2/2 1/1 1/1 2/1", (12,)),
            (5, "3/2 1/1 1/1 1/1", (-3,)),
            (5, "0/1 2/2 1/1 1/1", (0,)),
        ],
    ),
    (
        "oh-hell",
        {
            "points.made": 5,
            "points.per_trick_missed": 0,
            "points.miss_loses": "difference",
            "points.missed_times": 5,
        },
        [
            (1, "0/0 1/1 0/0 1/0", (5, 6, 5, -5)),
        ],
    ),
    (
        "oh-hell",
        {
            "points.made": 0,
            "points.per_call": 10,
            "points.per_trick_missed": 0,
            "points.miss_loses": "call",
        },
        [
            (5, "4/4 1/1 0/0 1/0", (40,)),
            (5, "4/3 1/1 1/1 0/0", (-40,)),
        ],
    ),
    (
        "oh-hell",
        {
            "points.made": 0,
            "points.per_call": 10,
            "points.per_trick_missed": 0,
            "points.miss_loses": "call",
            "points.zero_call": 5,
        },
        [
            (5, "0/0 2/2 2/2 2/1", (5,)),
        ],
    ),
    (
        "oh-hell",
        {
            "points.made": 0,
            "points.per_call": 10,
            "points.per_trick_missed": 0,
            "points.miss_loses": "call",
            "nil.on": True,
            "nil.points": 5,
        },
        [
            (5, "0/1 2/2 1/1 1/1", (-5,)),
        ],
    ),
    (
        "wizard",
        {},
        [
            (1, "0/0 0/0 0/0 1/1", (20, 20, 20, 30)),
            (3, "0/0 2/2 0/1 0/0", (20, 40, -10, 20)),
            (5, "1/1 1/1 1/2 0/1", (30, 30, -10, -10)),
            (7, "3/1 1/1 2/2 3/3", (-20, 30, 40, 50)),
            (5, "0/0 2/2 2/2 2/1", (20,)),
            (5, "1/1 2/2 1/1 2/1", (30,)),
            (5, "3/3 1/1 1/1 1/0", (50,)),
            (5, "0/2 1/1 1/1 1/1", (-20,)),
            (5, "3/1 2/2 1/1 1/1", (-20,)),
            (5, "2/3 1/1 1/1 0/0", (-10,)),
            (3, "1/1 0/1 2/1", (30, -10, -10)),
            (3, "1/2 1/1 0/1", REFUSED),
        ],
    ),
    (
        "wizard",
        {"calls.hook": True},
        [
            (3, "1/1 1/1 1/1", REFUSED),
            (3, "2/1 1/1 1/1", ()),
        ],
    ),
    (
        "spades",
        {"teams.on": False, "nil.on": False, "nil.blind": False, "points.miss_loses": "nothing"},
        [
            (13, "7/7 2/2 2/2 2/2", (70,)),
            (13, "5/8 2/2 2/2 2/1", (53,)),
            (13, "4/3 3/4 3/3 3/3", (0,)),
        ],
    ),
    (
        "spades",
        {},
        [
            (13, "2/3 4/4 3/3 3/3", (51,)),
            (13, "2/2 5/5 3/2 4/4", (-50,)),
            (13, "0/0 6/6 2/1 6/6", (80,)),
            (13, "0/0 5/5 2/3 5/5", (121,)),
            (13, "0/1 6/6 1/0 6/6", (-109,)),
            (13, "0/2 6/6 1/0 5/5", (-108,)),
            (13, "0b/0 6/6 2/2 5/5", (220,)),
            (13, "0b/0 6/6 2/1 6/6", (180,)),
            (13, "0/0 6/6 0/1 6/6", (1,)),
            (13, "0/0 6/6 0b/1 6/6", (-99,)),
            (13, "0b/0 6/6 0b/1 6/6", (1,)),
            (13, "1/6 2/2 1/4 1/1, 3/6 2/2 3/4 1/1", (-8,)),
        ],
    ),
    (
        "spades",
        {"nil.helps_partner": True},
        [
            (13, "0/1 6/6 2/1 5/5", (-80,)),
            (13, "0/4 3/3 3/3 3/3", (-66,)),
            (13, "0/1 6/6 2/0 6/6", (-120,)),
            (13, "0/2 6/6 1/0 5/5", (-89,)),
            (13, "0b/1 5/5 2/2 5/5", (-179,)),
            (13, "2/3 4/4 2/3 3/3", (42,)),
            (13, "4/5 2/2 3/5 1/1, 4/5 2/2 3/5 1/1, 3/4 3/3 3/4 2/2, 3/4 3/3 2/4 2/2", (161,)),
            (13, "2/6 1/1 2/6 1/0, 2/1 6/6 1/1 5/5, 3/4 3/3 2/4 2/2", (-29,)),
        ],
    ),
]


def rules_of(preset, changes):
    rules = PRESETS[preset]
    for key, value in changes.items():
        rules = options()[key].set(rules, value)
    return rules


def played(preset, changes, rounds):
    def round_of(text):
        calls, tricks = zip(*(seat.split("/") for seat in text.split()), strict=True)
        blind = tuple(seat for seat, call in enumerate(calls) if "b" in call)
        return Round(tuple(int(c.rstrip("b")) for c in calls), tuple(map(int, tricks)), blind)

    whole = [round_of(text) for text in rounds.split(",")]
    game = game_of(whole, rules_of(preset, changes), NAMES[: len(whole[0].calls)])
    check_game(game)
    return game


@pytest.mark.parametrize(
    ("preset", "changes", "cards", "rounds", "expected"),
    [(preset, changes, *case) for preset, changes, cases in WORKED for case in cases],
)
def test_worked_examples(preset, changes, cards, rounds, expected):
    changes = changes | {"deal.pattern": "same", "deal.cards": cards}
    if expected is REFUSED:
        with pytest.raises(Refused, match="add up to"):
            played(preset, changes, rounds)
    else:
        assert tuple(totals(played(preset, changes, rounds))[: len(expected)]) == expected


@pytest.mark.parametrize(
    ("preset", "changes", "seats", "sizes"),
    [
        ("kachuful", {}, 4, [1, 2, 3, 4, 5, 6, 7, 8, 7, 6, 5, 4, 3, 2, 1]),
        ("kachuful", {}, 10, [1, 2, 3, 4, 5, 4, 3, 2, 1]),
        ("oh-hell", {"deal.cards": 3, "deal.turn_twice": True}, 4, [3, 2, 1, 1, 2, 3]),
        ("oh-hell", {"deal.pattern": "down", "deal.smallest": 8}, 5, [10, 9, 8]),
        ("wizard", {}, 3, range(1, 21)),
        ("wizard", {}, 2, range(1, 16)),
        ("call-break", {"deal.cards": 26}, 2, [26]),
        ("call-break", {"deal.deck": 104}, 3, [26]),
    ],
)
def test_hands_follow_the_pattern_and_the_table(preset, changes, seats, sizes):
    assert hand_sizes(rules_of(preset, changes).deal, seats) == tuple(sizes)


def test_a_pattern_sets_the_length_and_a_longer_game_starts_it_again():
    game = game_of((), rules_of("kachuful", {"deal.cards": 2}))
    assert sheet_of(game).progress == "Round 1 of 3"
    assert [game.dealt(index).tricks for index in range(5)] == [1, 2, 1, 1, 2]
    assert [game.dealt(index).trumps for index in (0, 1, 4)] == ["spades", "diamonds", "spades"]
    for tricks in (1, 2, 1):
        game = play(game, (0, 0, 0, 0), (tricks, 0, 0, 0))
    assert sheet_of(game).result == "Bikash, Chandra and Dipa share the win"


def test_the_lowest_call_drops_to_a_smaller_hand():
    game = game_of((), rules_of("call-break-classic", {"deal.pattern": "up"}))
    assert turn_of(game).legal == {1}


def test_the_hook_takes_one_key_from_the_last_caller():
    game = tap(game_of((), rules_of("oh-hell", {})), 3, 3, 2)
    assert (turn_of(game).hooked, turn_of(game).legal) == (2, set(range(11)) - {2})
    with pytest.raises(Refused, match="may not add up to 10"):
        entry.enter(game, 2)


def test_an_earlier_call_can_be_changed_and_the_hook_then_falls_on_the_dealer_again():
    game = tap(game_of((), rules_of("oh-hell", {})), 3, 3, 2, 1)
    assert tap(game, 4, 2, at=(0, 1, "call")).hand.calls == (2, 4, 3, 2)
    game = tap(game, 3, 3, 2, 2)
    mended = tap(game, 4, 2, at=(0, 1, "call"))
    assert (mended.rounds[0].calls, mended.correction) == ((2, 4, 3, 2), None)


def test_calls_over_the_ceiling_are_redealt():
    game = tap(game_of((), {"calls": {"max_total": 12}}), 4, 3, 3, 3)
    assert needs_redeal(game.rules, game.hand)
    assert turn_of(game).fields == ("call",)


@pytest.mark.parametrize(
    ("rules", "seats", "key"),
    [
        ({"calls": {"min": 1, "max": 1, "hook": True}, "deal": {"cards": 4}}, 4, "calls.hook"),
        ({"teams": {"on": True}}, 5, "teams.on"),
        ({"teams": {"on": True}}, 2, "teams.on"),
        ({"calls": {"min": 2, "max_total": 7}}, 4, "calls.max_total"),
        ({"calls": {"min_total": 5}, "deal": {"pattern": "up"}}, 4, "calls.min_total"),
        ({"deal": {"pattern": "up", "smallest": 9}}, 6, "deal.smallest"),
        ({"deal": {"deck": 5}}, 6, "deal.deck"),
    ],
)
def test_rules_that_this_table_cannot_play_are_refused_by_key(rules, seats, key):
    with pytest.raises(BadRule) as refused:
        check(from_mapping(rules), seats)
    assert refused.value.key == key


def test_pairs_scored_apart_add_up_share_a_place_and_settle_as_two_players():
    changes = {"teams.on": True, "end.rounds": 1, "stakes.on": True}
    sheet = sheet_of(played("call-break", changes, "3/4 2/2 4/3 3/4"))
    assert (sheet.tally.totals, places(sheet.tally)) == ((-9, 51, -9, 51), (2, 1, 2, 1))
    assert amounts(sheet.tally) == [-2000, 2000, -2000, 2000]
    assert sheet.result == "Bikash and Dipa win"


def test_pooled_calls_can_make_a_bonus_call_and_one_foul_misses_for_both():
    game = played(
        "call-break-eight", {"teams.on": True, "teams.calls": "pooled"}, "4/6 2/2 4/2 2/3"
    )
    assert totals(game) == [13, 4.1, 13, 4.1]
    assert totals(entry.mark(game, 0, 3, "foul", True)) == [13, -4, 13, -4]


def test_bags_carry_over_and_a_correction_moves_the_penalty():
    game = played("spades", {}, "1/6 2/2 1/4 1/1, 3/6 2/2 3/4 1/1")
    tally = tally_of(game)
    assert [row.bags[0] for row in tally.rows] == [8, 2]
    assert sheet_of(game).line(1).why(tally.sides[0].seats) == (
        "bid 6, took 10: 60 + 4 - 100 (bag penalty of 100)"
    )
    mended = tally_of(tap(game, 5, at=(0, 0, "call")), tally)
    assert (mended.totals[0], mended.sides[0].bags) == (1280, 8)


def test_only_nil_can_be_blind_in_spades():
    game = entry.mark(game_of((), PRESETS["spades"]), 0, 1, "blind", True)
    assert turn_of(game).legal == {0}
    with pytest.raises(Refused, match="only nil can be blind"):
        entry.enter(game, 3)


def test_a_bag_penalty_is_told_with_the_partner_who_took_the_bags():
    game = played("spades", {}, "1/5 3/2 1/5 3/1, 0/0 3/4 3/6 3/3")
    assert sheet_of(game).line(1).why(tally_of(game).sides[0].seats) == (
        "bid 0, took 0: 100 (nil); bid 3, took 6: 30 + 3 - 100 (bag penalty of 100)"
    )
