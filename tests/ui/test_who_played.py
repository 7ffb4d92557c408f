"""Screens agree on whose name a seat has, how a number is written and whether money shows."""

import io
import re

import flet as ft
import pytest
from openpyxl import load_workbook
from pypdf import PdfReader

from scorekeeper.game import rearranging
from scorekeeper.game.model import Round
from scorekeeper.rules import PRESETS
from tests.game.test_who_played import IN_ORDER, the_only_one_in_two_seats
from tests.tables import NAMES, REFERENCE, game_of, play, player_called
from tests.ui.apps import asynchronous, latest, open_with, plain, starts
from tests.ui.headless import walk
from tests.ui.test_the_table import for_stakes, in_play

FLAG = "Foul, adjustment or redeal"
URDU, RIGHTWARDS = "عائشہ", "\u200e"
# Asha's 3.1 is known only as points.
OPEN_ROUND = Round((None, 2, 4, 3), (None, 2, 4, 3), points=(31, None, None, None))


def seen(app):
    """What the eye is given, a cell's second line included."""
    texts = (control for control in walk(app.page.views[0]) if isinstance(control, ft.Text))
    return [text.value + "".join(span.text for span in text.spans or ()) for text in texts]


def esha_for_chandra():
    return rearranging.take_over(in_play(), 2, player_called("Esha"))


async def give_seat(app, seat, name):
    await app.tap(starts(seat), "Someone takes over")
    await app.type("Name", name)
    await app.tap("Save")


@asynchronous
async def test_an_adjustment_has_the_name_of_whoever_played_its_round(tmp_path):
    app = await open_with(tmp_path, esha_for_chandra())
    await app.tap(FLAG)
    assert not app.says("Esha")
    await app.tap("Chandra: Adjust")
    assert "Adjust Chandra" in app.read()
    await app.tap("Back", "Round 3, in hand", "Esha: Adjust")
    assert "Adjust Esha" in app.read()


@asynchronous
async def test_a_refusal_has_the_name_of_whoever_played_the_round(tmp_path):
    app = await open_with(tmp_path, esha_for_chandra())
    await app.tap("Menu", "More", "Change the rules", "Calls")
    await app.type("Highest call", "4")
    await app.tap("See the new totals")
    assert app.says("Bikash called 5, but calls go from 1 to 4.")
    await app.tap("Back to the rules")
    await app.type("Highest call", "3")
    await app.tap("See the new totals")
    assert app.says("Chandra called 4, but calls go from 1 to 3.") and not app.says("Esha")


@asynchronous
async def test_a_player_who_left_may_take_another_seat_but_one_who_plays_may_not(tmp_path):
    app = await open_with(tmp_path, esha_for_chandra())
    await give_seat(app, "Dipa", "esha")
    assert app.field("Name").error == "Esha has another seat in this game."
    await app.type("Name", "Chandra")
    await app.tap("Save")
    assert latest(app).seated_names == ("Asha", "Bikash", "Esha", "Chandra")


@asynchronous
async def test_a_seat_that_is_given_straight_back_leaves_no_strip(tmp_path):
    app = await open_with(tmp_path, in_play())
    before = seen(app)
    await give_seat(app, "Chandra", "Esha")
    assert "Esha takes over from Chandra" in seen(app)
    await give_seat(app, "Esha", "Chandra")
    assert (seen(app), latest(app).game.takeovers) == (before, ())


@asynchronous
async def test_someone_who_played_no_round_is_not_in_the_result(tmp_path):
    app = await open_with(tmp_path, esha_for_chandra())
    await app.tap("Menu", "Finish the game now")
    assert app.says("Chandra wins") and not app.says("Esha")
    await app.tap("Sheet")
    assert "Chandra total 7.1" in app.read() and not app.says("Esha")


@asynchronous
async def test_a_column_is_headed_by_whoever_gets_its_result(tmp_path):
    app = await open_with(tmp_path, esha_for_chandra())
    await app.tap("Esha", "Chandra takes the place and the money")
    assert "Chandra total 7.1" in app.read() and "Esha plays" in seen(app)
    assert app.says("Esha to call")
    await app.tap("Table display")
    assert "Chandra total 7.1" in app.read() and "Esha plays" in seen(app)


@asynchronous
async def test_half_a_point_in_a_game_of_whole_scores_is_written_one_way(tmp_path):
    app = await open_with(tmp_path, game_of(REFERENCE[:2], {"points": {"per_extra": 0}}))
    assert {"−5\n5/4", "−3"} <= set(seen(app))
    await app.tap(FLAG, "Asha: Adjust")
    await app.type("Points", "0.5")
    await app.tap("Save", "Done")
    assert {"1.5\n2/2 −0.5 •", "−5.0\n5/4", "4.5", "−3.0"} <= set(seen(app))
    await app.tap("Table display")
    assert {"4.5", "−3.0"} <= set(seen(app))
    await app.tap("Back", "Menu", "Finish the game now")
    assert {"4.5", "−3.0"} <= set(seen(app))
    await app.tap("Share", "Text")
    assert {"4.5", "-3.0"} <= set(re.findall(r"-?[\d.]+", app.sent_out("data")))
    await app.tap("More ways", "PDF")
    words = PdfReader(sent(app)).pages[0].extract_text().replace("−", "-")
    assert {"4.5", "-3.0"} <= set(words.split())


@pytest.mark.parametrize(
    "taps",
    [
        [],
        [starts("Round 1, Bikash")],
        ["Menu", "More", "Add or remove a round"],
        [
            "Menu",
            "Share or hand over",
            "Share the scoresheet",
            "More ways",
            starts("The full sheet"),
        ],
        ["Menu", "More", "Delete this game", "Recently deleted", starts("Asha")],
    ],
)
@asynchronous
async def test_a_number_that_is_not_known_is_a_question_mark_on_every_screen(tmp_path, taps):
    app = await open_with(tmp_path, game_of([OPEN_ROUND]))
    await app.tap(*taps)
    shown = " ".join(seen(app))
    assert "?/?" in shown and "–/" not in shown


@asynchronous
async def test_a_bag_penalty_is_named_in_its_cell(tmp_path):
    rounds = [((2, 2, 2, 2), (5, 2, 4, 2))] * 2
    app = await open_with(tmp_path, game_of(rounds, PRESETS["spades"]))
    assert [words for words in seen(app) if "bags −" in words] == ["2/5 bags −100"]
    assert app.says("Round 2, Asha: bid 2, took 5, -55 points, bag penalty of 100")


@asynchronous
async def test_an_urdu_name_leaves_its_money_in_order_in_the_preview_of_new_rules(tmp_path):
    game = game_of(REFERENCE[:2], {"stakes": {"on": True}}, ("Asha", URDU, *NAMES[2:4]))
    app = await open_with(tmp_path, game)
    await app.tap("Menu", "More", "Change the rules", "Stakes")
    await app.type("One stake", "20")
    await app.tap("See the new totals")
    (told,) = (line for line in plain(app) if "If the game ended now" in line)
    assert f"{RIGHTWARDS}{URDU}{RIGHTWARDS} -Rs 120" in told


def cells(app):
    return [cell for row in load_workbook(sent(app)).active.values for cell in row]


def sent(app):
    return io.BytesIO(app.sent_out("src_bytes"))


@pytest.fixture(params=[True, False])
def shows(request):
    return request.param


async def sharing(path, shows):
    """Asha has won Rs 60. The app is at Share, with "Show the money" as asked."""
    app = await for_stakes(path)
    await app.tap("Share")
    if not shows:
        await app.switch("Show the money")
    return app


@asynchronous
async def test_a_link_says_that_hidden_money_goes_with_it(tmp_path, shows):
    app = await sharing(tmp_path, shows)
    await app.tap("Link")
    assert app.says("Send a file")
    assert app.says("The stakes and the money go with it") != shows


@asynchronous
async def test_the_blank_sheet_has_the_stake_only_if_money_is_shown(tmp_path, shows):
    app = await sharing(tmp_path, shows)
    await app.tap("More ways", "Blank sheet to print")
    words = PdfReader(sent(app)).pages[0].extract_text()
    assert ("Asha" in words, "Rs" in words, "Money" in words) == (True, shows, shows)


@asynchronous
async def test_the_standings_file_has_money_only_if_it_is_shown(tmp_path, shows):
    app = await sharing(tmp_path, shows)
    await app.tap("Back", "Back", "Standings", "Share", "Excel")
    assert ("Asha" in cells(app), 60 in cells(app), -30 in cells(app)) == (True, shows, shows)


@asynchronous
async def test_the_table_of_all_games_has_money_only_if_it_is_shown(tmp_path, shows):
    app = await sharing(tmp_path, shows)
    await app.tap("Back", "Back", "Settings", "Export all games", "Excel")
    assert ("Asha" in cells(app), 60 in cells(app), -30 in cells(app)) == (True, shows, shows)
    await app.tap("CSV")
    table = app.sent_out("src_bytes").decode()
    assert ("Asha" in table, ",-30," in table) == (True, shows)


@asynchronous
async def test_a_seat_that_was_given_up_says_why_it_has_no_place(tmp_path):
    app = await open_with(tmp_path, the_only_one_in_two_seats(*IN_ORDER))
    await app.tap("Result", "Menu", "Who plays", starts("Esha"))
    assert app.says("Asha played two seats, and only one has a place.")
    assert not app.says("Left out of the result")


@pytest.mark.parametrize(("takeovers", "scrolls"), [(0, False), (1, False), (3, True)])
@asynchronous
async def test_a_sheet_scrolls_before_its_takeovers_squeeze_its_rounds(
    tmp_path, takeovers, scrolls
):
    game = game_of()
    for index, round in enumerate(REFERENCE[:4]):
        game = play(game, *round)
        if index < takeovers:
            game = rearranging.take_over(game, index, player_called(NAMES[4 + index]))
    app = await open_with(tmp_path, game)
    assert any(isinstance(control, ft.ListView) for control in walk(app.page)) == scrolls
