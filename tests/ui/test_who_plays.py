"""People come and go, hands change, and one tap ends a count."""

import flet as ft
import pytest

from scorekeeper.game import attendance
from scorekeeper.game.turn import turn_of
from scorekeeper.rules import PRESETS
from scorekeeper.ui.play.pad_room import pad_room
from scorekeeper.ui.shell.viewport import Viewport
from tests.tables import NAMES, REFERENCE, game_of, tap
from tests.ui.apps import asynchronous, latest, name_players, open_with, restart, starts, totals
from tests.ui.headless import Headless, walk
from tests.ui.test_the_table import in_play

# Six at Kachuful: each round's calls, then its tricks, a digit a seat.
OFFICE = """
    101001/001000 210000/110000 020300/010200 011201/001300 011041/001040 201240/100140
    211230/210130 310110/420110 201142/100132 120013/120003 000103/000113 101111/101110
    010001/000102 002100/002000 011110/010000
"""


async def join(app, name, start):
    await app.tap("Asha", "Someone joins")
    await app.type("Name", name)
    await app.tap(starts(start))


@pytest.mark.parametrize(
    ("start", "score"), [("Join on 0", 0), ("Join on the lowest", -2.9), ("Join on the av", 3.6)]
)
@asynchronous
async def test_someone_joins_in_three_touches_and_undo_takes_it_back(tmp_path, start, score):
    app = await open_with(tmp_path, in_play())
    await join(app, "Esha", start)
    app = await restart(app)
    assert totals(app) == [5, -2.9, 7.1, 5.1, score]
    assert app.says("Esha joins on") and app.says("Round 1, Esha: out") and app.says("10 cards")
    await app.tap("Undo")
    assert not app.says("Esha") and not app.says("cards")


@asynchronous
async def test_a_fifth_picks_her_seat_and_one_sits_out_in_turn(tmp_path):
    app = await open_with(tmp_path, in_play())
    await app.tap("Menu", "Who plays", "Someone joins", "Sits after Asha")
    await app.type("Name", "Esha")
    await app.switch("One sits out in turn")
    await app.double_tap("Join on 0")
    game = latest(app).game
    assert latest(app).names == ("Asha", "Esha", *NAMES[1:4])
    assert (game.takes_turns, len(game.hand.out), app.says("13 cards")) == (True, 1, True)


@asynchronous
async def test_retry_finishes_a_join_that_was_not_saved(tmp_path):
    app = await open_with(tmp_path, in_play())
    app.folder.failures = 99
    await join(app, "Esha", "Join on 0")
    assert latest(app).game.seats == 4
    app.folder.failures = 0
    await app.tap("Retry")
    assert (latest(app).game.seats, app.says("Esha total 0")) == (5, True)


@asynchronous
async def test_sitting_out_says_what_it_wipes_and_a_tap_on_the_cell_deals_her_in(tmp_path):
    app = await open_with(tmp_path, in_play())
    await app.tap(4, "Menu", "Who plays", "Chandra sits out")
    assert app.says("Chandra sits out, and has no numbers") and app.says("Dipa to call")
    await app.tap("Round 3, Chandra: out", "Deal Chandra in")
    assert app.says("Chandra to call")


@asynchronous
async def test_a_leaver_comes_back_for_the_next_deal_or_is_left_out_of_the_result(tmp_path):
    app = await open_with(tmp_path, in_play())
    await app.tap("Chandra", "Chandra leaves", 3, "Chandra", "Chandra comes back")
    assert (latest(app).game.away, latest(app).game.hand.out) == ((), (2,))
    await app.tap("Undo", "Chandra")
    await app.switch("Left out of the result")
    await app.tap("Back", "Table display")
    assert app.says("Chandra: no place")
    await app.tap("Back", "Menu", "Finish the game now")
    assert app.says("Dipa wins") and app.says("Chandra: no place")


@asynchronous
async def test_a_tap_reaches_its_player_after_another_tab_has_moved_the_seats(tmp_path):
    app = await open_with(tmp_path, in_play())
    await app.tap("Asha", "Someone takes over")
    await app.type("Name", "Esha")
    other = await Headless.open(app.session)
    await other.tap("Asha", "Change seats with Dipa")
    await app.tap("Save")
    assert latest(app).seated_names == ("Dipa", "Bikash", "Chandra", "Esha")


@asynchronous
async def test_the_arrows_pass_over_a_seat_that_is_out(tmp_path):
    app = await open_with(tmp_path, attendance.sit_out(game_of(first_dealer=3), 1))
    await app.key("Arrow Right")
    assert app.says("Chandra to call")
    await app.key("Arrow Left")
    assert app.says("Asha to call")


def test_the_pad_grows_with_the_hand_and_does_not_shrink_back():
    def highest(game):
        return max(filter(None, pad_room(Viewport(360, 640), game).numbers))

    five = game_of([((2,) * 5, (2,) * 5)], names=NAMES[:5])
    four_play = attendance.sit_out(five, 0)
    five_again = tap(four_play, 3, 3, 3, 3, 4, 3, 3, 3)
    assert [highest(game) for game in (five, four_play, five_again)] == [10, 13, 13]


@asynchronous
async def test_a_tap_on_the_cards_changes_them_notes_trumps_or_ends_the_game(tmp_path):
    app = await open_with(tmp_path, game_of((), PRESETS["oh-hell"]))
    await app.tap("10 cards", "Hearts", "10 cards, Hearts", "12 cards")
    await app.tap("12 cards, Hearts", "Make this the last round", 12, 1, 0, 0, 12, "Rest took none")
    assert app.says("Bikash wins")


@asynchronous
async def test_call_break_shows_no_hand_until_it_is_changed(tmp_path):
    app = await open_with(tmp_path, in_play())
    await app.tap("Menu")
    assert len({control._i for control in app.controls()}) == 7  # Back, and six rows.
    await app.tap("Make this the last round")
    assert app.says("Round 3 of 3") and not app.says("cards")
    await app.tap("Menu", "Do not end with this round", "Menu", "More", "Cards and trumps")
    await app.tap("7 cards")
    assert app.says("Round 3 of 5") and app.says("7 cards")


@asynchronous
async def test_the_rest_button_is_one_step_and_a_double_tap_does_no_more(tmp_path):
    app = await open_with(tmp_path, game_of(first_dealer=3))
    await app.tap(*REFERENCE[0][0], 3)
    assert not app.says("Rest")
    await app.tap(3)
    await app.double_tap("Rest made it")
    assert totals(app) == [3, 2.1, 4, 3] and app.says("Bikash to call")
    await app.tap("Undo")
    assert latest(app).game.hand.tricks == (3, 3, None, None)


async def touches_for(app, rounds):
    """The scorer takes the button whenever it says what happened."""
    touches = 0
    for index, (calls, tricks) in enumerate(rounds):
        while len(latest(app).game.rounds) == index:
            turn = turn_of(latest(app).game)
            key = (calls if turn.spot.field == "call" else tricks)[turn.spot.seat]
            if app.says("Rest took none"):
                key = "Rest took none"
            waiting = turn.round.waits_for("tricks")
            if app.says("Rest made it") and all(calls[at] == tricks[at] for at in waiting):
                key = "Rest made it"
            await app.tap(key)
            touches += 1
    assert [(round.calls, round.tricks) for round in latest(app).game.rounds] == rounds
    return touches


@asynchronous
async def test_the_touches_that_a_game_takes(tmp_path):
    office = [
        tuple(tuple(map(int, numbers)) for numbers in round.split("/")) for round in OFFICE.split()
    ]
    app = await open_with(tmp_path / "six", game_of((), PRESETS["kachuful"], NAMES[:6], 5))
    kachuful = await touches_for(app, office)
    app = await open_with(tmp_path / "four", game_of(first_dealer=3))
    assert (kachuful, await touches_for(app, REFERENCE)) == (160, 38)


@asynchronous
async def test_spades_says_bid_and_shows_each_pairs_contract(tmp_path):
    app = await open_with(tmp_path, game_of((), PRESETS["spades"], first_dealer=3))
    assert app.says("Asha to bid") and not app.says("call")
    await app.tap(5, 0, 4, 2)
    assert app.says("Asha & Chandra: 0 bags, contract 9") and app.says("contract 2 and nil")
    assert app.says("Round 1, Asha: bid 5") and not app.says("call")
    await app.tap("Table display")
    assert app.says("contract 9") and app.says("11 bid, 2 spare")


@asynchronous
async def test_hands_are_written_out_in_the_editor(tmp_path):
    app = await open_with(tmp_path, game_of((), PRESETS["kachuful"]))
    await app.tap("Menu", "More", "Change the rules", "The deal")
    await app.type("Cards in each round", "7 x")
    assert app.says("Cards in each round: ")
    await app.type("Cards in each round", "7, 5 3")
    await app.tap("See the new totals", "Apply")
    assert latest(app).game.rules.deal.hands == (7, 5, 3) and app.says("7 cards")


@asynchronous
async def test_a_foul_is_two_touches_while_the_rest_button_shows(tmp_path):
    app = await open_with(tmp_path, game_of(first_dealer=3))
    await app.tap(3, 3, 3, 4, "Foul, adjustment or redeal", "Asha: Foul", "Done", "Rest made it")
    assert totals(app) == [-3, 3, 3, 4]


@pytest.mark.parametrize(
    "way",
    [
        [starts("Round 2 of")],
        ["Menu", "How to play"],
        ["Menu", "More", "Change the rules"],
        ["Menu", "More", "Change the rules", "See the new totals"],
    ],
)
@asynchronous
async def test_the_rules_tell_the_hands_of_those_who_began(tmp_path, way):
    first = ((1, 0, 0, 0), (1, 0, 0, 0))
    app = await open_with(tmp_path, game_of([first], PRESETS["wizard"]))
    await join(app, "Esha", "Join on 0")
    await app.tap(*way)
    assert app.says("15 rounds") and not app.says("12 rounds")


@asynchronous
async def test_nobody_is_promised_a_round_after_the_last(tmp_path):
    app = await open_with(tmp_path, game_of(REFERENCE[:4]))
    await app.tap("Menu", "Who plays", "Someone joins")
    assert app.says("They play from round 5.")
    await app.tap("Back", "Back", 3, "Menu", "Who plays", "Someone joins")
    assert app.says("they play from the next game") and not app.says("round 6")


@asynchronous
async def test_one_who_left_is_sent_back_to_her_seat_unless_it_was_taken_over(tmp_path):
    app = await open_with(tmp_path, in_play())
    await app.tap("Asha", starts("Someone takes over"))
    await app.type("Name", "Esha")
    await app.tap(
        "Save", "Menu", "Who plays", "Bikash leaves", "Menu", "Who plays", "Someone joins"
    )
    assert "Bikash" not in app.read()
    await app.type("Name", "Bikash")
    await app.tap("Join on 0")
    assert app.field("Name").error == "Bikash still has a seat. Tap “Come back” under “Who plays”."
    await app.type("Name", "")
    await app.tap("Asha", "Join on 0")
    assert latest(app).names == ("Esha", "Bikash", "Chandra", "Dipa", "Asha")


@asynchronous
async def test_leaving_in_the_middle_of_a_round_says_when(tmp_path):
    app = await open_with(tmp_path, game_of(first_dealer=3))
    await app.tap(3, "Menu", "Who plays", "Asha leaves")
    assert app.says("Asha leaves after this round.")
    await app.tap("Menu", "Who plays", "Bikash leaves")
    assert not app.says("after this round")


@asynchronous
async def test_two_of_one_first_name_can_be_told_apart(tmp_path):
    app = await open_with(tmp_path, game_of(names=("Mohammad Hussain", "Mohammad Rahman")))
    await app.tap("Menu", "Who plays")
    drawn = {control.value for control in walk(app.page) if isinstance(control, ft.Text)}
    assert {"Hussain", "Rahman"} <= drawn


@asynchronous
async def test_set_up_tells_the_highest_call_of_a_larger_table(tmp_path):
    app = await open_with(tmp_path)
    await app.tap("New game", "Add a player")
    assert app.says("calls 1 to 10")


@asynchronous
async def test_an_outright_win_names_the_call(tmp_path):
    app = await open_with(tmp_path, game_of((), {"bonus": {"on": True, "wins_game": True}}))
    await app.tap(9, 1, 1, 1, 9, 2, 1, 1)
    assert app.says("outright, by making a call of 9")


@asynchronous
async def test_the_rules_tell_the_hand_of_a_call_break_table_that_has_grown(tmp_path):
    app = await open_with(tmp_path, in_play())
    await join(app, "Esha", "Join on 0")
    await app.tap(starts("Round 3 of"))
    assert app.says("1 to 10 of the 10 tricks")


@pytest.mark.parametrize(("game", "cards"), [("Call Break", "13 cards"), ("Kachuful", "1 card")])
@asynchronous
async def test_five_can_take_turns_from_set_up(tmp_path, game, cards):
    app = await open_with(tmp_path)
    await app.tap("New game")
    assert not app.says("sits out")
    await app.tap("Add a player")
    await name_players(app, *NAMES[:5])
    await app.switch("One sits out in turn")
    assert app.says("calls 1 to 13")
    await app.tap(game, "Start")
    assert app.says(cards) and app.says("sits out") == (game == "Call Break")


@asynchronous
async def test_the_flag_and_redo_are_both_there_when_the_rest_is_undone(tmp_path):
    app = await open_with(tmp_path, game_of(first_dealer=3))
    await app.tap(3, 3, 3, 4, "Rest made it", "Undo")
    assert app.button("Redo") and app.button("Foul, adjustment or redeal")


@asynchronous
async def test_a_table_too_large_for_its_rules_is_refused_in_plain_words(tmp_path):
    game = game_of((), {"calls": {"min": 2, "max_total": 9}}, NAMES[:5])
    app = await open_with(tmp_path, attendance.take_turns(game))
    await app.tap("Menu", "Who plays")
    await app.switch("One sits out in turn")
    assert "Calls must add up to 10 or more." in app.read()
