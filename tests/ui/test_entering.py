"""Slips at the pad lose no number and put none in the wrong place."""

import asyncio

import pytest

from scorekeeper.game import entry
from scorekeeper.game.model import Round
from scorekeeper.rules import PRESETS
from tests.storage.folders import files
from tests.tables import NAMES, REFERENCE, game_of, tap
from tests.ui.apps import asynchronous, latest, name_players, open_with, restart, starts, totals

EVEN = ((3, 3, 3, 3), (4, 3, 3, 3))
FLAG = "Foul, adjustment or redeal"


def table(rounds=(), rules=None):
    """Dipa deals first, so round 1 is entered in seat order."""
    return game_of(rounds, rules, first_dealer=3)


def dealers(app):
    game = latest(app).game
    return [game.dealer(index) for index in range(len(game.rounds) + 1)]


@asynchronous
async def test_cancel_drops_a_stray_number_and_keeps_the_mend(tmp_path):
    app = await open_with(tmp_path, table([((3, 2, 4, 3), (3, 4, 3, 3))]))
    await app.tap(starts("Round 1, Bikash"), 3, 4)
    assert totals(app) == [3, 2.1, 4, 3]
    await app.tap(starts("Round 1, Dipa"), 2)
    assert (totals(app), app.says("That makes 12, not 13.")) == ([3, 2.1, 4, 3], True)
    await app.tap("Cancel")
    assert totals(app) == totals(await restart(app)) == [3, 2.1, 4, 3]


@asynchronous
async def test_a_correction_that_does_not_add_up_is_not_left_by_a_tap_elsewhere(tmp_path):
    app = await open_with(tmp_path, table([EVEN] * 2))
    await app.tap(starts("Round 1, Asha"), 2, starts("Round 3, Asha"))
    assert app.says("Finish round 1 first")
    await app.tap(5, "Done")
    assert latest(app).game.rounds[0].tricks == (2, 5, 3, 3)


@asynchronous
async def test_undo_walks_back_through_a_correction_key_by_key(tmp_path):
    app = await open_with(tmp_path, table([EVEN]))
    await app.tap(5, starts("Round 1, Asha"), 4, 2, 4, "Undo", "Undo", "Undo")
    assert (app.says("Tricks for Asha"), app.says("Correcting round 1")) == (True, True)
    assert latest(app).game.rounds == (Round(*EVEN),)
    assert app.says("Round 2, Bikash: called 5")


@asynchronous
async def test_undo_closes_a_cell_that_was_only_read(tmp_path):
    app = await open_with(tmp_path, table([EVEN]))
    await app.tap(5)
    before = files(tmp_path)
    await app.tap(starts("Round 1, Asha"), "Undo")
    assert (app.says("Round 2, Bikash: called 5"), app.says("Chandra to call")) == (True, True)
    assert files(tmp_path) == before


@asynchronous
async def test_undo_puts_the_pad_on_a_number_that_was_given_out_of_turn(tmp_path):
    app = await open_with(tmp_path, table())
    await app.tap(starts("Round 1, Chandra"), 5, "Undo", 4)
    assert latest(app).game.hand.calls == (None, None, 4, None)


@asynchronous
async def test_reading_a_finished_game_changes_nothing(tmp_path):
    app = await open_with(tmp_path, table(REFERENCE))
    await app.session.start(["Asha", "Bikash"], PRESETS["call-break"], 1)
    await app.settle()
    before = files(tmp_path)
    await app.tap(starts("Chandra wins"), "Sheet", starts("Round 2, Asha"))
    assert (app.says("Round 2: called 2, took 2"), files(tmp_path)) == (True, before)
    app = await restart(app)
    assert app.says("Asha to call")
    await app.tap("Back", starts("Chandra wins"))
    assert app.button("Rematch")


@asynchronous
async def test_a_half_made_correction_is_in_view_after_a_restart(tmp_path):
    app = await open_with(tmp_path, table([EVEN] * 20, {"end": {"rounds": 0}}))
    await app.tap("Earlier rounds", starts("Round 2, Asha"), 2)
    app = await restart(app)
    # A page opens on its last round.
    cells = [line for line in app.read() if line.startswith("Round ") and "Asha:" in line]
    assert (cells[-1], app.says("Tricks for Bikash")) == ("Round 2, Asha: called 3, took 2", True)
    await app.tap(5, 3, 3)
    assert (latest(app).game.rounds[1].tricks, app.says("Round 21, Asha")) == ((2, 5, 3, 3), True)


@asynchronous
async def test_the_game_that_was_opened_last_opens_again(tmp_path):
    app = await open_with(tmp_path)
    for names in (["Ram", "Sita"], ["Gita", "Hari"]):
        await app.session.start(names, PRESETS["call-break"], 1)
    await app.settle()
    older = [row for row in app.controls() if "Ram" in repr(row.content)]
    await app.press(older[0])
    assert (await restart(app)).says("Ram to call")


@pytest.mark.parametrize("round", ["Round 1, just played", "Round 2, in hand"])
@asynchronous
async def test_a_penalty_between_rounds_counts_when_the_game_is_finished(tmp_path, round):
    app = await open_with(tmp_path, table([((4, 3, 3, 3), (4, 3, 3, 3))]))
    await app.tap(FLAG, round, "Asha: Adjust")
    await app.type("Points", "2")
    await app.tap("Save", "Done", "Menu", "Finish the game now")
    assert totals(app) == [2, 3, 3, 3]
    assert (app.says("share the win"), app.says("does not count")) == (True, False)


@asynchronous
async def test_a_result_says_that_it_leaves_a_half_entered_round_out(tmp_path):
    app = await open_with(tmp_path, table([EVEN]))
    await app.tap(5, "Menu", "Finish the game now")
    assert app.says("Round 2 was not finished, and does not count.")
    await app.tap("Play on")
    assert app.says("Round 2, Bikash: called 5")


@asynchronous
async def test_a_foul_starts_on_the_round_just_played_until_the_next_is_called(tmp_path):
    app = await open_with(tmp_path, table())
    await app.tap(*EVEN[0], *EVEN[1], FLAG, "Bikash: Foul", "Done")
    assert totals(app) == [3.1, -3, 3, 3]
    await app.tap(3, FLAG, "Asha: Foul", "Round 1, just played", "Bikash: Foul", "Done")
    assert (totals(app), latest(app).game.hand.foul) == ([3.1, 3, 3, 3], (0,))


@asynchronous
async def test_new_rules_score_no_round_after_the_game_was_finished(tmp_path):
    app = await open_with(tmp_path, table([EVEN] * 2))
    await app.tap(2, 2, 2, 3, "Menu", "Finish the game now", "Menu", "More", "Change the rules")
    await app.tap("Unplayed rounds")
    await app.switch("Score low calls without playing")
    await app.tap("See the new totals", "Apply")
    assert (len(latest(app).tally.rows), latest(app).game.rules.unplayed.on) == (2, True)
    await app.tap("Play on")
    assert len(latest(app).tally.rows) == 3


@pytest.mark.parametrize("dealer", [1, 2, 3])
@asynchronous
async def test_the_chosen_dealer_stays_when_seats_come_and_go(tmp_path, dealer):
    app = await open_with(tmp_path)
    await app.tap("New game", f"Player {dealer + 1} deals first", "Add a player", "One fewer")
    await name_players(app, "", *NAMES[1:4])
    await app.tap("One fewer", "Start")
    assert app.says(f"{NAMES[dealer]}, dealer")


@asynchronous
async def test_earlier_rounds_keep_their_dealers(tmp_path):
    app = await open_with(tmp_path, table([EVEN] * 2))
    await app.tap("Dipa", "Dipa deals", *EVEN[0], *EVEN[1])
    assert dealers(await restart(app)) == [3, 0, 3, 0]
    await app.tap(
        "Menu", "More", "Change the rules", "The deal", "The deal passes: To the player before"
    )
    await app.tap("See the new totals")
    assert app.says("Chandra deals round 4, not Asha.")
    await app.tap("Apply")
    assert dealers(app) == [3, 0, 3, 2]


@asynchronous
async def test_the_deal_of_a_rematch_follows_a_game_that_was_played_on(tmp_path):
    app = await open_with(tmp_path, table(REFERENCE))
    await app.tap(starts("Chandra wins"), "Rematch")
    assert app.says("Asha, dealer")
    await app.tap("Back", starts("Chandra wins"), "Play on", *EVEN[0], *EVEN[1], "Rematch")
    assert (app.says("Bikash, dealer"), len(list(app.session.games()))) == (True, 2)


@asynchronous
async def test_a_redraw_does_not_take_back_letters_that_are_still_on_their_way(tmp_path):
    app = await open_with(tmp_path)
    await app.tap("New game")
    box, events = app.field("Player 1"), []
    for length in range(1, len("Chandra") + 1):
        # The field's new text arrives just ahead of its event, so a redraw can come between them.
        app.flet.apply_patch(box._i, {"value": "Chandra"[:length]})
        await app.settle()
        assert app.field("Player 1").value == "Chandra"[:length]
        events.append(
            asyncio.create_task(app.flet.dispatch_event(box._i, "change", "Chandra"[:length]))
        )
    await app.settle()
    await app.type("Player 2", "Dipa")
    await app.tap("One fewer", "One fewer", "Start")
    assert latest(app).seated_names == ("Chandra", "Dipa")


@asynchronous
async def test_a_player_who_can_force_a_play_off_is_told_so(tmp_path):
    rules = {"based_on": "call-bridge", "end": {"rounds": 2}}
    game = game_of([((7, 2, 2, 2), (7, 2, 2, 2))], rules, first_dealer=0)
    app = await open_with(tmp_path, tap(game, 2, 3, 2, 2))
    await app.tap("Table display")
    (bikash,) = (line for line in app.read() if line.startswith("Bikash: "))
    assert "Can force a play-off with 3" in bikash


@asynchronous
async def test_a_cursor_gives_way_when_another_tab_moves_the_game_on(tmp_path):
    app = await open_with(tmp_path, table())
    await app.tap(*EVEN[0], 4, 3, 3, starts("Round 1, Asha"))
    await app.session.move(latest(app).game.id, lambda game: entry.enter(game, 3))
    await app.settle()
    await app.tap(5)
    assert (latest(app).game.rounds, app.says("Round 2, Bikash: called 5")) == (
        (Round(*EVEN),),
        True,
    )


@asynchronous
async def test_the_driver_refuses_a_key_that_is_disabled(tmp_path):
    app = await open_with(tmp_path, table())
    with pytest.raises(AssertionError, match="No enabled button 0"):
        await app.tap(0)


@asynchronous
async def test_cancel_keeps_marks_and_calls_that_were_given_beside_a_stray_key(tmp_path):
    app = await open_with(tmp_path, table([EVEN]))
    await app.tap(starts("Round 1, Bikash"), 5, "Menu", FLAG, "Dipa: Foul", "Done")
    await app.tap(starts("Round 1, Asha"), "Change the call", 2, "Cancel")
    assert totals(app) == [2.2, 3, 3, -3]


@asynchronous
async def test_redo_keeps_the_pad_on_the_round_being_corrected(tmp_path):
    app = await open_with(tmp_path, table([((3, 2, 4, 3), (3, 4, 3, 3))]))
    await app.tap(starts("Round 1, Bikash"), 3, 4, "Undo", "Undo", "Redo", "Redo", 3)
    assert (app.says("Tricks for Asha"), latest(app).game.mid_round) == (True, False)


@asynchronous
async def test_a_penalty_outlives_a_redeal_and_counts_when_new_rules_end_the_game(tmp_path):
    app = await open_with(tmp_path, table([((4, 3, 3, 3), (4, 3, 3, 3))]))
    await app.tap(3, FLAG, "Asha: Adjust")
    await app.type("Points", "2")
    await app.tap("Save", "Redeal", "Menu", "More", "Change the rules")
    await app.type("Rounds", "1")
    await app.tap("See the new totals", "Apply")
    assert totals(app) == [2, 3, 3, 3]


@asynchronous
async def test_the_round_being_corrected_is_in_view_after_another_screen(tmp_path):
    app = await open_with(tmp_path, table([EVEN] * 32, {"end": {"rounds": 0}}))
    await app.tap("Earlier rounds", starts("Round 9, Asha"), 5, "Menu", "Back")
    assert (app.says("Round 9, Asha"), app.says("Round 10, Asha")) == (True, False)


@asynchronous
async def test_rounds_after_the_end_can_be_had_back(tmp_path):
    app = await open_with(tmp_path, table([EVEN] * 4, {"end": {"rounds": 2}}))
    await app.tap(starts("Asha wins"), "End it there", "Rematch", "Back", "Recently deleted")
    await app.tap(starts("Asha, Bikash"), "Use this copy")
    assert totals(app) == [12.4, 12, 12, 12]


@asynchronous
async def test_redo_comes_with_an_undo_and_keeps_its_place_until_the_next_number(tmp_path):
    app = await open_with(tmp_path, game_of())
    await app.tap(3)
    assert "Redo" not in app.read()
    await app.tap("Undo", "Redo")
    assert "Redo" in app.read() and "Round 1, Bikash: called 3" in app.read()
    await app.tap(4)
    assert "Redo" not in app.read() and FLAG in app.read()
