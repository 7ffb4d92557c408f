import pytest

from scorekeeper.errors import Refused
from scorekeeper.game import entry
from scorekeeper.game.legality import needs_redeal, sum_problem
from scorekeeper.game.model import Round
from scorekeeper.game.tally import tally_of
from scorekeeper.game.turn import Spot, turn_of
from scorekeeper.rules import MAX_ROUNDS, PRESETS, from_mapping
from scorekeeper.text.names import name_problems, told_apart
from tests.tables import REFERENCE, game_of, play, sheet_of, tap, totals, who_played, winners

EVEN = ((3, 3, 3, 3), (4, 3, 3, 3))


def table(rounds=(), rules=None):
    """Dipa deals first, so round 1 is entered in seat order."""
    return game_of(rounds, rules, first_dealer=3)


def test_the_seat_after_the_dealer_calls_first():
    game = game_of(first_dealer=2)
    assert tap(game, 1, 2, 3, 4).hand.calls == (2, 3, 4, 1)
    assert [game.dealer(index) for index in range(5)] == [2, 3, 0, 1, 2]


def test_the_deal_can_pass_backward_while_calls_still_go_forward():
    game = game_of(rules=PRESETS["call-bridge"], first_dealer=2)
    assert [game.dealer(index) for index in range(4)] == [2, 1, 0, 3]
    assert game.calling_order(1) == [2, 3, 0, 1]


def test_the_last_number_is_offered_but_never_filled_in():
    game = tap(table(), 3, 3, 3, 3, 4, 3, 3)
    assert (turn_of(game).completes, game.rounds) == (3, ())
    assert tap(game, 3).rounds == (Round(*EVEN),)


def test_tricks_that_do_not_add_up_are_held_for_correction():
    game = tap(table(), 3, 3, 3, 3, 4, 3, 3, 4)
    assert game.hand.tricks == (4, 3, 3, 4)
    assert sum_problem(game.rules, game.dealt(0), game.hand) == "That makes 14, not 13."
    assert tap(game, 3).rounds[0].tricks == (4, 3, 3, 3)
    assert tap(game, 3, at=(0, 0)).rounds[0].tricks == (3, 3, 3, 4)


def test_a_call_can_be_changed_without_touching_the_others():
    game = tap(tap(table(), 3, 4), 2, at=(0, 0))
    assert (game.hand.calls, turn_of(game).spot) == ((2, 4, None, None), Spot(2, "call"))


def test_a_forbidden_number_is_refused():
    game = table()
    with pytest.raises(Refused, match="Asha called 0"), who_played(game).naming():
        tap(game, 0)


def test_correcting_an_old_round():
    before = table([EVEN] * 3)
    assert totals(tap(before, 2, at=(1, 0))) == totals(before)
    assert totals(tap(before, 2, 5, at=(1, 0))) == [3.2, 9.2, 9, 9]
    # The last two numbers still belong to the correction, though it already adds up.
    game = tap(before, 2, 5, 3, 3, at=(1, 0))
    assert (game.correction, game.mid_round, totals(game)) == (None, False, [3.2, 9.2, 9, 9])
    assert game.rounds[1].corrected == (0, 1)
    assert (game.rounds[2], game.dealer(3)) == (before.rounds[2], before.dealer(3))


def test_an_unfinished_correction_leaves_the_old_round_and_the_round_in_hand():
    before = tap(table([EVEN] * 3), 2, 5)
    assert entry.cancel_correction(tap(before, 2, 6, 1, at=(1, 0))) == before


def test_a_past_call_is_one_number():
    game = tap(table([EVEN]), 4, at=(0, 1, "call"))
    assert (game.correction, totals(game)) == (None, [3.1, -4, 3, 3])


def test_raising_the_calls_of_an_unplayed_round_asks_for_its_tricks():
    game = tap(table(rules={"unplayed": {"on": True}}), 2, 2, 2, 3)
    assert totals(game) == [2.1, 2.1, 2.1, 3.1]
    game = tap(game, 4, at=(0, 0))
    assert (turn_of(game).spot, totals(game)[0]) == (Spot(0, "tricks"), 2.1)
    assert totals(tap(game, 4, 3, 3, 3)) == [4, 2.1, 2.1, 3]


def test_low_calls_wait_for_a_redeal_that_keeps_the_dealer():
    fresh = table(rules=PRESETS["call-break-eight"])
    game = tap(fresh, 2, 2, 2, 2)
    assert needs_redeal(game.rules, game.hand)
    assert turn_of(tap(game, 4)).spot == Spot(0, "tricks")
    assert entry.redeal(game) == fresh


def test_a_blind_call_has_a_floor():
    game = entry.mark(table(rules={"blind": {"on": True}}), 0, 0, "blind", True)
    assert min(turn_of(game).legal) == 5
    with (
        pytest.raises(Refused, match="Bikash cannot call blind below 5"),
        who_played(game).naming(),
    ):
        entry.mark(tap(game, 5, 2), 0, 1, "blind", True)


def test_marks_on_a_past_round_count_at_once():
    game = entry.mark(table([EVEN]), 0, 1, "foul", True)
    assert totals(entry.adjust(game, 0, 2, -25)) == [3.1, -3, 0.5, 3]


def test_finishing_early_and_playing_on():
    early = entry.finish(tap(table([EVEN]), 2))
    assert winners(sheet_of(early)) == ("Asha",)
    assert entry.play_on(early).hand == early.hand
    game = entry.play_on(table(REFERENCE))
    assert not tally_of(game).finished
    sheet = tally_of(play(game, *EVEN))
    assert (sheet.finished, sheet.over_after) == (True, None)


def test_a_correction_that_ends_the_game_earlier_drops_nothing_unasked():
    rounds = [
        ((3, 3, 3, 3), (4, 3, 3, 3)),
        ((1, 3, 3, 3), (4, 3, 3, 3)),
        ((5, 1, 1, 1), (4, 3, 3, 3)),
    ]
    game = table(rounds, {"end": {"rounds": 0, "target": 7.1}})
    assert tally_of(game).over_after is None
    game = tap(game, 4, at=(1, 0, "call"))
    assert (tally_of(game).over_after, len(game.rounds)) == (2, 3)
    assert winners(sheet_of(entry.end_after(game, 2))) == ("Asha",)
    assert tally_of(entry.keep_all_rounds(game)).over_after is None


def test_new_rules_score_every_round_again_or_name_the_one_that_they_forbid():
    game = table(REFERENCE)
    assert totals(entry.change_rules(game, PRESETS["call-bridge"])) == [10, 7, 13, 12]
    with pytest.raises(Refused, match="Round 2: Bikash called 5"), who_played(game).naming():
        entry.change_rules(game, from_mapping({"calls": {"max": 4}}))


def test_the_longest_game_is_refused_another_round():
    with pytest.raises(Refused, match="rounds at most"):
        play(table([EVEN] * MAX_ROUNDS), *EVEN)


def test_names_must_tell_the_seats_apart():
    assert list(name_problems(["", " ", "Ram", "ram"])) == [0, 1, 3]


def test_long_names_that_start_alike_keep_what_differs():
    names = ["Ramachandran Iyer", "Ramachandran V", "Ram", "Chandrakanta"]
    assert told_apart(names, 7) == ["Iyer", "Ram…V", "Ram", "Chandrakanta"]
