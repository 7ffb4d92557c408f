"""Late arrivals, sitting out, leavers, and hands that the table sets."""

import random
from collections import Counter

import pytest
from msgspec.structs import replace

from scorekeeper.club.statistics import careers, result_of
from scorekeeper.errors import Refused
from scorekeeper.game import attendance, entry, rearranging
from scorekeeper.game.attendance import came_or_went, join, leave, leave_out, sit_out, take_turns
from scorekeeper.game.legality import check_game
from scorekeeper.game.model import Round
from scorekeeper.game.tally import tally_of
from scorekeeper.game.turn import turn_of
from scorekeeper.rules import from_mapping
from tests.tables import (
    NAMES,
    REFERENCE,
    amounts,
    game_of,
    places,
    play,
    play_random,
    player_called,
    tap,
    totals,
    who_played,
)

ESHA = player_called("Esha")
FOR_STAKES = {"stakes": {"on": True}}
TEN_CARDS = ((2, 2, 2, 2, 2), (2, 2, 2, 1, 3))
WITHOUT_DIPA = ((5, 5, 5, None), (6, 6, 5, None))


def after_three(rules=None):
    """It stands 9.1, 0.1, 5.1, 8.2, and Dipa is to deal."""
    return game_of(REFERENCE[:3], rules)


def more(game, rounds):
    return play_random(random.Random(0), game, rounds)


@pytest.mark.parametrize(("start", "points"), [("zero", 0), ("lowest", 0.1), ("average", 5.6)])
def test_a_late_arrival_starts_on_what_the_table_chose(start, points):
    game = join(after_three(), ESHA, start)
    assert totals(game) == [9.1, 0.1, 5.1, 8.2, points]
    assert (game.dealt(3).tricks, places(tally_of(game))[4]) == (10, 0)
    assert totals(play(game, *TEN_CARDS))[4] == round(points + 2.1, 1)


def test_an_average_is_whole_where_scores_are_and_leaves_out_those_who_have_gone():
    whole = after_three({"points": {"per_extra": 0}})
    assert totals(join(whole, ESHA, "average")) == [9, 0, 5, 8, 6]
    assert totals(join(leave(whole, 1), ESHA, "lowest"))[4] == 5


def test_one_who_comes_during_the_calls_waits_a_round():
    game = join(tap(after_three(), 3), ESHA, seat=1)
    assert (game.hand.out, game.dealt(3).tricks, game.players[1]) == ((1,), 13, ESHA)
    assert tap(game, 3, 3, 3, 4, 3, 3, 3).hand.out == ()


def test_a_pattern_is_that_of_round_one_until_the_deck_runs_short():
    game = join(more(game_of((), {"based_on": "wizard"}), 11), ESHA)
    assert game.planned_rounds == 15
    game = more(game, 4)
    assert [game.dealt(at).tricks for at in range(10, 15)] == [11, 12, 12, 12, 12]


def test_one_who_played_no_round_has_no_place_money_or_record():
    game = entry.finish(join(after_three(FOR_STAKES), ESHA, "average"))
    tally = tally_of(game)
    assert (places(tally), amounts(tally)) == ((1, 4, 3, 2, 0), [6000, -3000, -2000, -1000, 0])
    assert careers(who_played(game), ESHA, [result_of(tally)]) == {}
    assert came_or_went(game) == []


def test_a_seat_that_sits_out_neither_deals_nor_calls_and_is_back_next_round():
    game = sit_out(after_three(), 3)
    assert (turn_of(game).order, game.dealt(3).tricks) == ([1, 2, 0], 17)
    with pytest.raises(Refused, match="is out of this round"):
        entry.set_dealer(game, 3)
    game = play(game, *WITHOUT_DIPA)
    assert (totals(game), game.hand.out) == ([14.2, 5.2, 10.1, 8.2], ())


@pytest.mark.parametrize("passes", ["forward", "backward"])
@pytest.mark.parametrize("dealer", range(5))
@pytest.mark.parametrize("first_out", [None, *range(5)])
def test_of_five_each_sits_out_once_and_deals_once(passes, dealer, first_out):
    game = game_of((), {"deal": {"passes": passes}}, NAMES[:5], dealer)
    game = more(take_turns(game if first_out is None else sit_out(game, first_out)), 5)
    assert sorted(round.out for round in game.rounds) == [(seat,) for seat in range(5)]
    assert sorted(game.dealers()[:5]) == list(range(5))
    assert {game.dealt(at).tricks for at in range(5)} == {13}
    assert (tally_of(game).finished, came_or_went(game)) == (True, [])


@pytest.mark.parametrize("chair", range(5))
def test_turns_that_begin_when_a_fifth_comes_are_fair_and_let_her_play_at_once(chair):
    game = more(take_turns(join(after_three({"end": {"rounds": 0}}), ESHA, seat=chair)), 10)
    assert chair not in game.rounds[3].out
    assert Counter(round.out for round in game.rounds[3:]) == {(seat,): 2 for seat in range(5)}
    assert came_or_went(game) == [chair]


def test_one_who_sat_out_of_turn_does_not_sit_out_again_before_the_others():
    game = more(take_turns(game_of((), None, NAMES[:5])), 1)
    game = more(sit_out(sit_out(game, 0, False), 2), 4)
    assert sorted(round.out for round in game.rounds) == [(seat,) for seat in range(5)]


@pytest.mark.parametrize("leaver", range(5))
def test_when_one_of_five_leaves_the_other_four_play_on(leaver):
    game = more(leave(more(take_turns(game_of((), None, NAMES[:5])), 2), leaver), 2)
    assert [round.out for round in game.rounds[2:]] == [(leaver,)] * 2


def test_a_leaver_plays_out_a_round_that_she_has_called_in_but_not_its_redeal():
    game = leave(tap(after_three(), 3, 3, 3, 3), 3)
    assert (game.hand.out, tap(game, 4, 3, 3, 3).hand.out) == ((), (3,))
    assert entry.redeal(game).hand.out == (3,)


def test_an_empty_seat_can_be_taken_again():
    game = play(leave(after_three(), 3), *WITHOUT_DIPA)
    for back in (sit_out(game, 3, False), rearranging.take_over(game, 3, ESHA)):
        assert (back.away, back.hand.out) == ((), ())


def test_the_others_are_placed_and_settled_without_one_who_is_left_out():
    game = entry.finish(play(leave(after_three(FOR_STAKES), 3), *WITHOUT_DIPA))
    assert places(tally_of(game)) == (1, 4, 2, 3)
    tally = tally_of(leave_out(game, 3))
    assert (places(tally), amounts(tally)) == ((1, 3, 2, 0), [3000, -2000, -1000, 0])
    assert leave_out(tally.game, 3, False) == game
    with pytest.raises(Refused, match="came late or left"):
        leave_out(game, 0)


def test_leaving_out_the_one_who_reached_the_target_does_not_reopen_the_game():
    game = join(after_three({"end": {"rounds": 0, "target": 12}}), ESHA, "average")
    game = play(game, (1, 1, 1, 1, 7), (1, 1, 1, 0, 7))
    tally = tally_of(leave_out(game, 4))
    assert (tally_of(game).finished, tally.finished, places(tally)) == (True, True, (1, 4, 3, 2, 0))


def test_the_rest_can_play_on_without_one_who_fell_through_the_floor():
    game = game_of([((3, 3, 3, 9), (4, 3, 3, 3))], {"end": {"rounds": 0, "floor": 9}})
    assert tally_of(game).finished
    game = play(play(leave(entry.play_on(game), 3), *WITHOUT_DIPA), *WITHOUT_DIPA)
    assert (tally_of(game).finished, tally_of(game).over_after) == (False, None)


def test_a_starting_score_outlives_the_round_that_it_was_written_in():
    game = play(join(game_of([*REFERENCE[:3], REFERENCE[2]]), ESHA, "lowest"), *TEN_CARDS)
    assert totals(rearranging.remove_round(game, 3))[4] == totals(game)[4] != 2.1


def test_a_round_that_is_put_in_before_she_came_is_without_her():
    game = rearranging.begin_forgotten_round(join(after_three(), ESHA, "average"), 1)
    game = tap(game, 3, 3, 3, 3, 4, 3, 3, 3)
    assert ([round.out for round in game.rounds], totals(game)[4]) == ([(4,)] * 4, 5.6)


def test_a_round_known_by_its_points_stands_when_somebody_joins():
    round = Round((3, 4, 5, 2), (5, None, None, 3), points=(None, -40, -50, None))
    game = join(game_of([round]), ESHA, "lowest", 0)
    assert totals(game) == [-5, 3.2, -4, -5, 2.1]
    assert tap(game, 2, at=(0, 2)).rounds[0].tricks == (None, 5, 2, 3, 3)


def test_tables_that_could_not_play_are_refused():
    two, pairs = game_of((), None, NAMES[:2]), game_of((), {"based_on": "spades"})
    for move in (lambda g: sit_out(g, 0), lambda g: leave(g, 0), take_turns):
        with pytest.raises(Refused, match="At least two"):
            move(two)
        with pytest.raises(Refused, match="With partners"):
            move(pairs)
    with pytest.raises(Refused, match="With partners"):
        entry.change_rules(leave(tap(game_of(), 3), 1), from_mapping({"teams": {"on": True}}))
    with pytest.raises(Refused, match="too few cards for 5"):  # Though she would wait a round.
        join(tap(game_of((), {"deal": {"deck": 4}}), 1), ESHA)


def test_the_cards_that_the_table_sets_stand_for_that_round_alone():
    game = attendance.set_cards(after_three(), 3, 5)
    game = play(entry.redeal(attendance.set_trumps(game, 3, "hearts")), (1,) * 4, (2, 1, 1, 1))
    hands = [(game.dealt(at).tricks, game.dealt(at).trumps) for at in (2, 3, 4)]
    assert hands == [(13, "spades"), (5, "hearts"), (13, "spades")]
    for cards in (0, 14):
        with pytest.raises(Refused, match="has 1 to 13 cards"):
            attendance.set_cards(game, 4, cards)


def test_new_cards_for_a_past_round_wait_until_its_tricks_add_up():
    game = attendance.set_cards(after_three(), 0, 12)
    assert (game.rounds, bool(game.correction)) == (after_three().rounds, True)
    game = tap(game, 2, at=(0, 1))
    assert (game.correction, game.dealt(0).tricks, totals(game)[1]) == (None, 12, 0)


def test_a_redeal_forgets_the_card_that_was_turned_up():
    game = attendance.set_trumps(game_of((), {"based_on": "oh-hell"}), 0, "clubs")
    assert entry.redeal(game).hand.trumps is None


def test_a_last_round_ends_the_game_and_playing_on_restores_its_length():
    game = play(entry.make_last_round(game_of(REFERENCE[:2])), *REFERENCE[2])
    assert tally_of(game).finished
    game = play(entry.play_on(game), *REFERENCE[3])
    assert (tally_of(game).finished, game.planned_rounds) == (False, 5)


def test_choosing_a_last_round_changes_no_score():
    game = entry.make_last_round(game_of(REFERENCE[:1], {"unplayed": {"on": True}}))
    game = tap(game, 2, 2, 2, 2)
    assert tally_of(game).finished
    for later in (entry.play_on(game), entry.make_last_round(game, False)):
        check_game(later)
        assert totals(later) == totals(game)


@pytest.mark.parametrize(
    ("taken", "how", "tricks"), [((7, 6), "none", (7, 6, 0, 0)), ((4, 3), "made", (4, 3, 3, 3))]
)
def test_the_count_can_be_ended_only_in_the_way_that_fits(taken, how, tricks):
    game = tap(game_of(first_dealer=3), 3, 3, 3, 3, *taken)
    assert entry.end_count(game, how).rounds[0].tricks == tricks
    with pytest.raises(Refused):
        entry.end_count(game, "made" if how == "none" else "none")


def test_hands_can_be_written_out_and_the_hook_can_spare_small_ones():
    rules = {"based_on": "kachuful", "deal": {"hands": [3, 1]}, "calls": {"hook_from": 2}}
    game = tap(game_of((), rules), 1, 1, 1)
    assert (game.planned_rounds, turn_of(game).hooked) == (2, 0)
    game = tap(game, 1, 1, 1, 1, 0, 1, 0, 0, 0, 1, 0, 0, 0)
    assert tally_of(game).finished


def test_a_flat_loss_is_multiplied_with_the_rest():
    game = game_of(REFERENCE[1:2], {"points": {"missed": 1.5, "missed_times": 2}})
    assert totals(game)[1] == -13
    assert totals(replace(game, rules=from_mapping({"points": {"missed": 1.5}})))[1] == -6.5
