"""Saved rule sets, the editor, and a change of rules in mid-game."""

import io

import pytest
from pypdf import PdfReader

from scorekeeper.formats.pdf.sheets import blank_pdf, write_pdf
from scorekeeper.rules import PRESETS, Rules, from_mapping
from tests.tables import NAMES, REFERENCE, game_of, tap
from tests.ui.apps import (
    RULES,
    asynchronous,
    latest,
    name_players,
    open_with,
    plain,
    restart,
    starts,
)

FRIDAY = from_mapping({"name": "Friday", "stakes": {"on": True, "stake": 2.5}})


@asynchronous
async def test_a_rematch_of_an_old_game_does_not_bring_back_a_set_as_it_was(tmp_path):
    app = await open_with(tmp_path, game_of(REFERENCE, FRIDAY), sets=[FRIDAY])
    await app.tap("House rules", "Friday", "Edit")
    await app.type("One stake", "50")
    await app.tap("Save", "Back", starts("Chandra wins"), "Rematch", "Back", "New game")
    await app.tap(RULES)
    assert app.read().count("Friday") == 1
    await app.tap("Done", *NAMES[:4], "Start")
    assert [rules.stakes.stake for rules in app.session.rule_sets.all()] == [5000]
    assert latest(app).game.rules.stakes.stake == 5000


@asynchronous
async def test_set_up_asks_before_it_replaces_a_saved_set(tmp_path):
    app = await open_with(tmp_path, sets=[FRIDAY])
    await app.tap("New game", RULES, "Friday")
    await app.type("Rounds", "3")
    await app.tap("Use them for this game only")
    assert (app.session.rule_sets.all(), app.says("3 rounds")) == ([FRIDAY], True)
    await app.tap(RULES, "Change the saved set too")
    assert [rules.end.rounds for rules in app.session.rule_sets.all()] == [3]
    await app.tap("Back", "Recently deleted", "Friday", "Use this copy")
    assert app.session.rule_sets.all() == [FRIDAY]


@asynchronous
async def test_an_edited_stake_is_offered_though_another_game_was_played_since(tmp_path):
    app = await open_with(tmp_path, game_of(REFERENCE, FRIDAY), sets=[FRIDAY])
    await app.session.start(NAMES[:4], PRESETS["kachuful"], 0)
    await app.tap("House rules", "Friday", "Edit")
    await app.type("One stake", "20")
    await app.tap("Save", "Back", "New game", "Call Break")
    assert app.field("One stake").value == "20"


@pytest.mark.parametrize("other_rules", [[], ["Lowest call: more"]])
@asynchronous
async def test_rules_for_this_game_only_leave_the_saved_set_for_the_next(tmp_path, other_rules):
    app = await open_with(tmp_path, sets=[FRIDAY])
    await app.tap("New game", RULES, "Friday", *other_rules)
    await app.type("Rounds", "3")
    await app.type("One stake", "500")
    await app.tap("Use them for this game only")
    await name_players(app, *NAMES[:4])
    await app.tap("Start")
    assert latest(app).title == ("Call Break, house rules" if other_rules else "Call Break, Friday")
    assert (latest(app).game.rules.end.rounds, latest(app).game.rules.stakes.stake) == (3, 50000)
    await app.session.rematch(latest(app).game.id)
    app = await restart(app)
    await app.tap("Back", "New game", *NAMES[:4], "Start")
    assert latest(app).game.rules == FRIDAY


@asynchronous
async def test_a_name_that_went_to_another_card_game_does_not_change_the_game(tmp_path):
    kachuful = from_mapping({"name": "Friday", "based_on": "kachuful"})
    app = await open_with(tmp_path, game_of(REFERENCE, FRIDAY), sets=[kachuful])
    await app.session.change_settings(last_rules=kachuful)
    await app.tap("New game", "Call Break")
    assert app.says("calls 1 to 13") and not app.says("Friday")


@pytest.mark.parametrize(("typed", "stake"), [("1,000", 1000), ("1,00,000", 100_000)])
@asynchronous
async def test_a_stake_may_be_typed_in_groups(tmp_path, typed, stake):
    app = await open_with(tmp_path)
    await app.tap("New game")
    await name_players(app, *NAMES[:4])
    await app.switch("Play for stakes")
    await app.type("One stake", typed)
    await app.tap("Start")
    assert latest(app).game.rules.stakes.stake == 100 * stake


@asynchronous
async def test_rules_renamed_at_set_up_are_a_new_set_and_edits_survive_backing_out(tmp_path):
    app = await open_with(tmp_path, sets=[Rules(name="Friday")])
    await app.tap("New game", RULES, "Friday", "Lowest call: more", "Back", "Undo")
    await app.type("Name of these rules", "Saturday")
    await app.tap("Done")
    saved = [(rules.name, rules.calls.min) for rules in app.session.rule_sets.all()]
    assert saved == [("Friday", 1), ("Saturday", 2)]


@asynchronous
async def test_the_editor_says_when_a_rule_can_never_apply(tmp_path):
    app = await open_with(tmp_path)
    await app.tap("New game", RULES, "Call Break to eight", "Unplayed rounds")
    await app.switch("Score low calls without playing")
    assert "This can never apply: the calls must add up to 10 or more." in app.read()
    assert not app.says("not played: 2.1")
    await app.type("When calls add up to at most", "10")
    assert (app.says("never apply"), app.says("not played: 2.1")) == (False, True)


@asynchronous
async def test_the_editor_speaks_of_the_table_that_is_being_set_up(tmp_path):
    app = await open_with(tmp_path)
    await app.tap("New game", "Add a player", "Add a player", RULES)
    await app.switch("Play for stakes")
    assert (app.says("of the 8 tricks"), app.says("1, 2, 3, 4 and 5 stakes")) == (True, True)


@asynchronous
async def test_a_tap_on_the_chosen_preset_keeps_the_typed_length(tmp_path):
    app = await open_with(tmp_path)
    await app.tap("New game", RULES)
    await app.type("Rounds", "7")
    await app.tap("Standard", "Done")
    await name_players(app, *NAMES[:4])
    await app.tap("Start")
    assert latest(app).game.rules.end.rounds == 7


@asynchronous
async def test_a_new_name_that_is_backed_out_of_is_said_not_to_be_saved(tmp_path):
    app = await open_with(tmp_path, sets=[FRIDAY])
    await app.tap("House rules", "Friday", "Edit")
    await app.type("Name of these rules", "Saturday")
    await app.tap("Back")
    assert (app.says("were not saved"), app.session.rule_sets.all()) == (True, [FRIDAY])
    await app.tap("Undo", "Save")
    assert [rules.name for rules in app.session.rule_sets.all()] == ["Saturday"]


@asynchronous
async def test_new_rules_do_not_take_the_name_of_another_set(tmp_path):
    app = await open_with(tmp_path, sets=[FRIDAY])
    await app.tap("New game", RULES, "Lowest call: more")
    await app.type("Name of these rules", "friday")
    await app.tap("Done")
    assert (app.says("Another set has this name."), app.session.rule_sets.all()) == (True, [FRIDAY])


@pytest.mark.parametrize(
    ("name", "title"), [("Friday", "Kachuful, Friday"), ("Office kachuful", "Office kachuful")]
)
@asynchronous
async def test_a_game_by_house_rules_keeps_its_games_name(tmp_path, name, title):
    app = await open_with(tmp_path, game_of(rules={"name": name, "based_on": "kachuful"}))
    assert f"Round 1 of 15. Rules: {title}" in app.read()
    for printed in write_pdf(latest(app)), blank_pdf(latest(app).game.rules, NAMES[:4]):
        assert title in PdfReader(io.BytesIO(printed)).pages[0].extract_text()


@asynchronous
async def test_a_preview_shows_the_money(tmp_path):
    app = await open_with(tmp_path, game_of(REFERENCE, FRIDAY))
    await app.tap(starts("Chandra wins"), "Menu", "More", "Change the rules")
    await app.type("One stake", "50")
    await app.tap("See the new totals")
    assert {"+Rs 15 → +Rs 300", "-Rs 7.50 → -Rs 150"} <= set(plain(app))


@asynchronous
async def test_a_preview_shows_the_money_of_a_game_in_play_as_it_stands(tmp_path):
    app = await open_with(tmp_path, game_of(REFERENCE[:4], FRIDAY))
    await app.tap("Menu", "More", "Change the rules")
    await app.type("One stake", "50")
    await app.tap("See the new totals")
    assert "Asha +Rs 300, Bikash -Rs 150, Chandra -Rs 100 and Dipa -Rs 50" in " ".join(plain(app))


@asynchronous
async def test_a_preview_says_that_tricks_would_be_dropped(tmp_path):
    app = await open_with(tmp_path, tap(game_of(REFERENCE[:1]), 2, 2, 2, 3, 5))
    await app.tap("Menu", "More", "Change the rules", "Unplayed rounds")
    await app.switch("Score low calls without playing")
    await app.tap("See the new totals")
    assert app.says("Round 2 is scored now, unplayed. Its tricks are dropped.")


@asynchronous
async def test_a_preview_says_that_the_calls_in_hand_would_not_stand(tmp_path):
    app = await open_with(tmp_path, tap(game_of(REFERENCE[:1]), 3, 3, 3, 4, 5))
    await app.tap("Menu", "More", "Change the rules", "Show other games' options", "Calls")
    await app.switch("The hook")
    await app.tap("See the new totals")
    assert app.says("Round 2: The calls may not add up to 13.")


@asynchronous
async def test_a_refused_change_of_rules_gives_advice_that_can_be_followed(tmp_path):
    free = ((None,) * 4, (4, 3, 3, 3))
    game = game_of([free, REFERENCE[1]], {"calls": {"free_first_round": True}})
    app = await open_with(tmp_path, game)
    await app.tap("Menu", "More", "Change the rules", "Calls")
    await app.switch("No calls in the first round")
    await app.tap("See the new totals")
    assert (app.says("Keep that rule for this game"), app.says("Correct that")) == (True, False)
    await app.tap("Back to the rules")
    await app.switch("No calls in the first round")
    await app.type("Highest call", "4")
    await app.tap("See the new totals")
    assert app.says("Correct that round first")
