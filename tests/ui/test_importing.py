"""Bringing in a scoresheet."""

from datetime import date, timedelta

import pytest

from scorekeeper.i18n import Locale, _, using_locale
from scorekeeper.rules import PRESETS, from_mapping
from scorekeeper.text.dates import day_of
from tests.browser.screens import to_day
from tests.formats.samples import CLEAN, export
from tests.game.test_points_only import TWO_MISSES
from tests.tables import REFERENCE, game_of
from tests.ui.apps import asynchronous, latest, open_with, plain, restart
from tests.ui.test_the_table import for_stakes


async def pick(app, text):
    await app.tap("Receive")
    await app.pick("Choose a file", "game.csv", text.encode())


@asynchronous
async def test_a_paper_game_is_typed_by_its_points_and_counts(tmp_path):
    app = await open_with(tmp_path)
    await app.tap("Receive")
    await app.type(
        "Or paste a link, or type a sheet", "Asha Bikash Chandra Dipa\n3.2 -4 -5 2.1\n2 5.1 3 2"
    )
    await app.tap("Open")
    assert app.says("New players: Asha, Bikash, Chandra and Dipa")
    await app.switch("It ended after 2 rounds")
    await app.tap("Import")
    sheet = latest(await restart(app))
    assert (sheet.tally.counts, sheet.tally.totals) == (True, (52, 11, -20, 41))
    assert sheet.game.rounds[0].tricks == (5, None, None, 3)


@asynchronous
async def test_an_open_number_shows_as_such_and_can_be_filled_in(tmp_path):
    app = await open_with(tmp_path, game_of([TWO_MISSES]))
    await app.tap("Round 1, Bikash: called 4, -4 points, only the points are known", "2")
    assert latest(app).game.rounds[0].tricks == (5, 2, 3, 3)


@asynchronous
async def test_the_date_and_the_length_are_the_sheets_and_can_be_set(tmp_path):
    app = await open_with(tmp_path)
    await app.tap("Receive")
    await app.session.change_settings(last_rules=game_of((), {"end": {"rounds": 10}}).rules)
    await app.pick("Choose a file", "game.csv", f"Date,2025-10-02\n{CLEAN}".encode())
    assert app.says("Chandra wins")
    await app.tap("Date", "3 October 2025", "Rounds: more", "Import")
    game = latest(app).game
    assert (day_of(game.when), game.rules.end.rounds) == (date(2025, 10, 3), 6)


@asynchronous
async def test_the_preview_names_differences_and_tells_known_players_from_new(tmp_path):
    app = await open_with(tmp_path, game_of(REFERENCE))
    await pick(app, CLEAN.replace("Dipa", "Deepa") + "Total,,10.5")
    assert app.says("Total, Asha: the file has 10.5, but the rules give 10.2.")
    assert app.says("Known players: Asha, Bikash and Chandra")
    assert app.says("New players: Deepa")


@asynchronous
async def test_a_preset_that_fits_is_offered(tmp_path):
    app = await open_with(tmp_path)
    await pick(app, "Asha,Bikash,Chandra\n11,0,10")
    assert app.says("Round 1: No calls and tricks give these points")
    await app.tap("Score it by Kachuful", "Import")
    assert latest(app).game.rules.based_on == "kachuful"


@asynchronous
async def test_a_refusal_is_in_the_phones_language(tmp_path):
    app = await open_with(tmp_path)
    await app.session.change_settings(language="ne")
    app = await restart(app)
    with using_locale(Locale("ne")):
        receive, choose = _("Receive"), _("Choose a file")
    await app.tap(receive)
    await app.pick(choose, "game.csv", b"Asha,Bikash,Chandra\n11,0,10")
    assert app.says("का नियमले पढियो।")


@asynchronous
async def test_other_choices_in_the_same_game_are_offered(tmp_path):
    app = await open_with(tmp_path)
    await app.session.change_settings(last_rules=PRESETS["kachuful"])
    await pick(app, "Asha,Bikash,Chandra\n30,10,0\n20,0,10\n10,10,0")
    await app.tap("Score it that way", "Import")
    assert latest(app).tally.totals == (600, 200, 100)


@asynchronous
async def test_typing_outlives_a_slip_on_back_and_goes_once_it_is_imported(tmp_path):
    app = await open_with(tmp_path)
    await app.tap("Receive")
    await app.type("Or paste a link, or type a sheet", "Asha Bikash Chandra Dipa\n3.1 2 -4 3.1")
    await app.tap("Back", "Receive", "Open", "Import")
    assert latest(app).tally.totals == (31, 20, -40, 31)
    await app.tap("Back", "Receive")
    with pytest.raises(AssertionError, match="Open"):
        await app.tap("Open")


async def one_played_and_one_typed(path):
    app = await for_stakes(path)
    await app.tap("Back")
    await pick(app, "Asha,Bikash,Chandra,Dipa\n4.1,3,2.1,2")
    return app, latest(app).game.evening


async def owed(app):
    groups = (await app.session.groups.read()).groups
    return sum(debt.money for group in groups for debt in group.account.debts)


@asynchronous
async def test_a_sheet_of_tonight_joins_the_evening_and_is_not_owed_unasked(tmp_path):
    app, evening = await one_played_and_one_typed(tmp_path)
    await app.tap("Import")
    assert (latest(app).game.evening, await owed(app)) == (evening, 60_00)


@pytest.mark.parametrize(
    ("names", "joins"), [("Asha,Om,Puja,Ravi", False), ("Asha,Dipa,Puja,Ravi", True)]
)
@asynchronous
async def test_an_undated_sheet_needs_two_of_tonights_players_to_join(tmp_path, names, joins):
    app = await for_stakes(tmp_path)
    evening = latest(app).game.evening
    await app.tap("Back")
    await pick(app, f"{names}\n4.1,3,2.1,2")
    await app.tap("Import")
    assert (latest(app).game.evening == evening, await owed(app)) == (joins, 60_00)


@pytest.mark.parametrize(
    ("first", "switches", "evenings"), [("Asha", False, 1), ("Mira", False, 2), ("Mira", True, 1)]
)
@asynchronous
async def test_sheets_of_one_past_night_are_one_evening(tmp_path, first, switches, evenings):
    app = await open_with(tmp_path)
    await pick(app, f"2025-10-02\n{CLEAN}")
    await app.tap("Import", "Back")
    await pick(app, f"2025-10-02\n{first},Om,Puja,Ravi\n4.1,3,2.1,2")
    if switches:
        await app.switch("Joins the evening of 2 October 2025")
    await app.tap("Import")
    assert len({sheet.game.evening for sheet in app.session.history.recent(2)}) == evenings


@asynchronous
async def test_the_preview_asks_between_readings_that_both_stand(tmp_path):
    app = await open_with(tmp_path)
    await pick(app, "Ram Bahadur Sita Hari Gita\n3.1 2 -4 3.1")
    assert app.says("Which are the players' names?")
    with pytest.raises(AssertionError, match="Import"):
        await app.tap("Import")
    await app.tap("Ram · Bahadur Sita · Hari · Gita", "Ram Bahadur · Sita · Hari · Gita", "Import")
    assert latest(app).names == ("Ram Bahadur", "Sita", "Hari", "Gita")


@asynchronous
async def test_a_saved_set_that_fits_is_offered(tmp_path):
    app = await open_with(tmp_path)
    ours = from_mapping({"name": "Office", "points": {"per_call": 10, "per_extra": 1}})
    await app.session.rule_sets.save(ours)
    await pick(app, "Asha,Bikash,Chandra,Dipa\n31,20,-40,31")
    assert app.says("It was read by the rules of Call Break.")
    await app.tap("Score it by Office", "Import")
    assert latest(app).game.rules.name == "Office"


@asynchronous
async def test_spades_that_was_kept_by_pair_can_be_imported(tmp_path):
    app = await open_with(tmp_path)
    await app.session.change_settings(last_rules=PRESETS["spades"])
    await pick(app, "Round,We,They\n1,6/7,5/6\n2,8/7,4/6")
    await app.tap("Import")
    assert latest(await restart(app)).tally.totals == (-190, 930)


@asynchronous
async def test_a_sheet_that_declines_the_evening_is_owed_when_the_user_says_so(tmp_path):
    app, evening = await one_played_and_one_typed(tmp_path)
    await app.switch("Its money is still owed")
    await app.switch("Joins the evening under way")
    await app.tap("Import")
    assert (latest(app).game.evening != evening, await owed(app)) == (True, 120_00)


@pytest.mark.parametrize("by_date", [True, False])
@asynchronous
async def test_a_settled_sheet_leaves_no_debt_until_it_is_added(tmp_path, by_date):
    app, _evening = await one_played_and_one_typed(tmp_path)
    await app.switch("Joins the evening under way")
    if by_date:
        await app.tap("Date", *to_day(date.today() - timedelta(1)))
    await app.tap("Import", "Settle up")
    assert "These games leave no debt to tick off." in plain(app)
    assert await owed(app) == 60_00
    await app.tap("Back", "Menu", "More", "Add its money to the debts")
    assert await owed(app) == 120_00
    await app.tap("Undo")
    assert await owed(app) == 60_00


@asynchronous
async def test_our_own_chat_message_is_known_as_a_copy_and_is_not_owed_twice(tmp_path):
    app, _evening = await one_played_and_one_typed(tmp_path)
    await app.tap("Back", "Back")
    await pick(app, "Dipa: 1\nChandra: 3\nBikash: 4\nAsha: 5")
    assert app.says("You have this game already")
    await app.tap("Import")
    assert await owed(app) == 60_00


@asynchronous
async def test_a_copy_is_known_under_other_rules_too(tmp_path):
    game = game_of([((8, 2, 2, 2), (8, 3, 2, 0))])
    app = await open_with(tmp_path, game)
    await app.tap("Back")
    await pick(app, export(game, "csv").decode())
    await app.tap("Classic Call Break")
    assert app.says("the file has 8, but the rules give 13")
    assert app.says("You have this game already")


@asynchronous
async def test_another_preset_keeps_the_stake(tmp_path):
    app = await for_stakes(tmp_path)
    await app.tap("Back")
    await pick(app, "Asha,Bikash,Chandra,Dipa\n13,-2,2,2")
    await app.tap("Score it by Classic Call Break", "Import")
    assert latest(app).game.rules.stakes.on
