"""The screens for a table that changes, its money, its standings and handing it over."""

import io
import re
from datetime import date

import pytest
from openpyxl import load_workbook

from scorekeeper.rules import from_mapping
from scorekeeper.ui.shell.host import Host
from tests.browser.screens import to_day
from tests.storage.folders import files
from tests.tables import NAMES, REFERENCE, game_of
from tests.ui.apps import (
    RULES,
    asynchronous,
    latest,
    name_players,
    open_with,
    plain,
    restart,
    starts,
    totals,
)
from tests.ui.hosts import offline_app

ADDRESS = "https://example.org/scores/"
OFFLINE = Host(offline_app=offline_app(ADDRESS, on_home_screen=True), link_address=ADDRESS)
IN_ORDER = (5, 4, 3, 1) * 2
ESHA = game_of([((6, 7), (6, 7))], {"end": {"rounds": 1}}, ("Esha", "Ram"))


def in_play(rounds=2):
    return game_of(REFERENCE[:rounds], first_dealer=3)


async def for_stakes(path, **options):
    """One round for Rs 10, which Asha has won, at its result."""
    app = await open_with(path, **options)
    await app.tap("New game", "Player 4 deals first")
    await name_players(app, *NAMES[:4])
    await app.tap(RULES)
    await app.type("Rounds", "1")
    await app.tap("Done")
    await app.switch("Play for stakes")
    await app.tap("Start", *IN_ORDER)
    return app


@pytest.mark.parametrize(
    ("taps", "names", "scores"),
    [
        (["It is another person", "Esha"], ("Asha", "Bikash", "Esha", "Dipa"), [5, -2.9, 7.1, 5.1]),
        (["Someone takes over", "Esha"], ("Asha", "Bikash", "Esha", "Dipa"), [5, -2.9, 7.1, 5.1]),
        (["Change seats with Asha"], ("Chandra", "Bikash", "Asha", "Dipa"), [7.1, -2.9, 5, 5.1]),
    ],
)
@asynchronous
async def test_a_tap_on_a_name_changes_the_table_within_three_touches_and_undo_takes_it_back(
    tmp_path, taps, names, scores
):
    app = await open_with(tmp_path, ESHA, in_play())
    await app.tap("Chandra", *taps)
    assert (latest(app).seated_names, totals(app)) == (names, scores)
    app = await restart(app)
    await app.tap("Undo")
    assert (latest(app).seated_names, totals(app)) == (NAMES[:4], [5, -2.9, 7.1, 5.1])


@asynchronous
async def test_a_spelling_is_fixed_from_the_sheet(tmp_path):
    app = await open_with(tmp_path, in_play())
    await app.tap("Chandra", "Fix the spelling")
    await app.type("Name", "Chandani")
    await app.tap("Save")
    assert app.says("Chandani to call")
    await app.tap("Undo")
    assert app.says("Chandra to call")


@asynchronous
async def test_the_sheet_shows_who_took_over_and_the_table_chooses_who_takes_the_result(tmp_path):
    app = await open_with(tmp_path, in_play(4))
    await app.tap("Chandra", "Someone takes over")
    await app.type("Name", "asha")
    await app.tap("Save")
    assert app.field("Name").error == "Asha has another seat in this game."
    await app.type("Name", "Esha")
    await app.tap("Save", *REFERENCE[4][0], *REFERENCE[4][1], "Sheet")
    assert app.says("Esha takes over from Chandra") and app.says("Esha wins")
    assert app.says("Round 4, Chandra: called 3") and app.says("Round 5, Esha: called 5")
    await app.tap("Esha", "Chandra takes the place and the money")
    assert app.says("Chandra wins")


@asynchronous
async def test_a_forgotten_round_is_put_in_across_a_restart_and_removed_again(tmp_path):
    app = await open_with(tmp_path, game_of([REFERENCE[0], REFERENCE[2]], first_dealer=2))
    await app.tap("Menu", "More", "Add or remove a round", "Put in a forgotten round 2", 2, 5, 3)
    app = await restart(app)
    assert app.says("Adding round 2") and app.says("Dipa to call")
    await app.tap(2, 2, 4, 4, 3)
    assert (totals(app), app.says("Round 4 of 5")) == ([9.1, 0.1, 5.1, 8.2], True)
    await app.tap("Menu", "More", "Add or remove a round", "Remove round 1")
    assert totals(app) == [6.1, -2, 1.1, 5.2]


@asynchronous
async def test_a_date_is_picked_and_an_early_finish_offers_not_to_count(tmp_path):
    app = await open_with(tmp_path, in_play())
    await app.tap("Menu", "More", "Set the date")
    await app.tap(*to_day(date(2025, 10, 31)))
    await app.tap("Save", "Back", "Menu", "Finish the game now")
    await app.tap("Keep this game without counting", "Back")
    assert app.says("Not counted") and app.says("31 October 2025")


@asynchronous
async def test_set_up_offers_the_last_table_completes_names_and_moves_seats(tmp_path):
    app = await open_with(tmp_path, ESHA, game_of(REFERENCE))
    await app.tap("New game", "The last table", "Player 2 deals first", "Move Player 2 up")
    await app.type("Player 4", "e")
    await app.tap("Player 4: Esha", "Start")
    assert latest(app).seated_names == ("Bikash", "Asha", "Chandra", "Esha")
    assert app.says("Bikash, dealer")


@asynchronous
async def test_a_hidden_player_is_not_offered(tmp_path):
    app = await open_with(tmp_path, ESHA)
    await app.tap("Players", "Ram", "Hide this player", "Back", "Back", "New game")
    assert ("Esha" in app.read(), "Ram" in app.read()) == (True, False)


@pytest.mark.parametrize("declines", [False, True])
@asynchronous
async def test_set_up_says_that_the_game_joins_the_evening(tmp_path, declines):
    app = await for_stakes(tmp_path)
    await app.tap("Back", "New game")
    assert not app.says("Joins the evening")
    await app.tap("The last table")
    assert app.says("1 game since")
    if declines:
        await app.switch("Joins the evening under way")
    await app.tap("Start")
    assert len({game.evening for game in app.session.games()}) == 1 + declines
    await app.tap(
        "Menu",
        "More",
        "Move to another evening",
        starts("Evening of" if declines else "An evening of its own"),
    )
    assert len({game.evening for game in app.session.games()}) == 2 - declines


@asynchronous
async def test_new_game_shows_what_a_stake_comes_to(tmp_path):
    app = await open_with(tmp_path)
    await app.tap("New game")
    await app.switch("Play for stakes")
    await app.type("One stake", "50")
    assert {"pays Rs 50", "pays Rs 100", "pays Rs 150"} <= set(plain(app))
    assert "The most that one player can lose in a game is Rs 600." in plain(app)
    await app.switch("Double for a player below zero")
    await app.tap("4th place: more", "Currency: Rs", "₹", RULES, "Classic Call Break", "Done")
    assert "The most that one player can lose in a game is ₹400." in plain(app)


@asynchronous
async def test_a_debt_is_on_home_until_it_is_paid_or_forgiven(tmp_path):
    app = await for_stakes(tmp_path)
    await app.tap("Settle up", "Dipa pays Asha Rs\xa030")
    await app.type("Another amount", "0")
    await app.tap("Paid this amount")
    assert "Type an amount" in app.field("Another amount").error
    await app.type("Another amount", "12,5")
    await app.tap("Paid this amount", starts("Bikash pays"), "Paid in full")
    app = await restart(app)
    assert [line for line in plain(app) if " owes " in line] == [
        "Chandra owes Asha Rs 20",
        "Dipa owes Asha Rs 17.50",
    ]
    await app.tap(starts("Chandra owes"), "Forgive", starts("Dipa owes"), "Paid in full")
    assert not app.says("Still owed")
    await app.tap("Payments", starts("Untick: Bikash paid"))
    assert "Bikash owes Asha Rs 10" in plain(app)


@asynchronous
async def test_standings_for_tonight_and_a_season_and_as_a_spreadsheet(tmp_path):
    app = await for_stakes(tmp_path)
    await app.tap("Rematch", "Back", "Standings")
    assert "1. Asha: 1 win, 1 game, average place 1.0, 5 points, +Rs 60" in plain(app)
    assert app.says("Left out: an unfinished game")
    await app.tap("New season")
    await app.type("Name of the season", "=Dashain")
    await app.tap("Save", "Share", "Excel")
    rows = list(load_workbook(io.BytesIO(app.sent_out("src_bytes"))).active.values)
    assert (rows[0][0], rows[3]) == ("=Dashain", (1, "Asha", 1, 1, 1, 5, 60))
    await app.tap("Back", starts("4. Dipa"))
    assert app.says("Recent places, the latest last: 4th") and "-Rs 30" in plain(app)


@asynchronous
async def test_a_link_shows_a_preview_and_stores_nothing_until_it_is_accepted(tmp_path):
    app = await for_stakes(tmp_path / "one", host=OFFLINE)
    await app.tap("Rematch", 3, "Menu", "Share or hand over", "Hand over")
    assert app.says("QR code")
    await app.tap("Send the link")
    (route,) = re.findall(f"{ADDRESS}#(.*)", app.sent_out("data"))

    other = await open_with(tmp_path / "two", route=route)
    before = files(tmp_path / "two")
    assert (other.says("2 games · 4 players"), list(other.session.games())) == (True, [])
    await other.tap("Not now")
    assert files(tmp_path / "two") == before
    await other.send(other.page, "route_change", {"route": route})
    await other.tap("Accept", "Open the game")
    assert other.says("Round 1, Bikash: called 3") and other.says("Chandra to call")
    await other.tap("Back")
    assert "Dipa owes Asha Rs 30" in plain(other)


@asynchronous
async def test_with_no_address_a_rule_set_goes_as_a_code_and_a_result_as_a_file(tmp_path):
    friday = from_mapping({"name": "Friday", "nil": {"on": True}})
    app, other = (
        await for_stakes(tmp_path / "one", sets=[friday]),
        await open_with(tmp_path / "two"),
    )
    await app.tap("Share", "Link", "Send a file")
    await other.tap("Receive")
    await other.pick("Choose a file", "game.json", app.sent_out("src_bytes"))
    await other.tap("Accept", "Back")
    assert (other.says("Asha wins"), other.says("owes")) == (True, False)

    await app.tap("Back", "Back", "Back", "House rules", "Friday", "Send to another phone")
    assert app.says("Scan or send the code")
    await app.tap("Send the code")
    await other.tap("Receive")
    await other.type("Or paste a link, or type a sheet", app.sent_out("data")[:-5])
    await other.tap("Open")
    assert other.says("cut off")
    await other.tap("OK")
    await other.type("Or paste a link, or type a sheet", app.sent_out("data"))
    await other.tap("Open", "Accept")
    assert other.session.rule_sets.all() == [friday]
