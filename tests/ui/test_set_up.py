"""What set-up asks of a newcomer, and how far away the rules are."""

import pytest

from scorekeeper.rules import Rules, from_mapping
from scorekeeper.rules.presets import CARD_GAMES
from tests.tables import NAMES
from tests.ui.apps import RULES, asynchronous, latest, name_players, open_with
from tests.ui.headless import names


@asynchronous
async def test_the_first_screen_names_every_game(tmp_path):
    app = await open_with(tmp_path)
    assert all(
        app.says(name)
        for name in ("Call Break", "Call Bridge", "Kachuful", "Oh Hell", "Wizard", "Spades")
    )


@asynchronous
async def test_a_newcomer_sees_names_and_one_line_of_rules(tmp_path):
    app = await open_with(tmp_path)
    await app.tap("New game")
    assert list({control._i: names(control) for control in app.controls()}.values()) == [
        ["Back"],
        *([game.name] for game in CARD_GAMES),
        *([f"Player {seat} deals first"] for seat in range(1, 5)),
        ["Add a player"],
        ["One fewer"],
        ["Rules: Standard", "calls 1 to 13 · no outright win · no redeal · 5 rounds"],
        [],  # The switch for stakes, which its row names.
        ["Start"],
    ]
    assert ("Dealer" in app.read(), "Move" in app.read()) == (True, False)
    await name_players(app, *NAMES[:2])
    assert {"Move", "Move Player 2 up"} <= set(app.read())


@pytest.mark.parametrize(
    ("how", "control", "told", "changed"),
    [
        ("tap", "Lowest call: more", "calls 2 to 13", {"calls": {"min": 2}}),
        (
            "tap",
            "Making a call of 8 or more: Wins outright",
            "making 8 wins outright",
            {"bonus": {"on": True, "wins_game": True}},
        ),
        ("switch", "Redeal low calls", "redeal under 8", {"calls": {"min_total": 8}}),
        ("switch", "Play to a target", "to 50 points", {"end": {"target": 50}}),
    ],
)
@asynchronous
async def test_what_tables_differ_on_takes_three_touches(tmp_path, how, control, told, changed):
    app = await open_with(tmp_path)
    await app.tap("New game")
    await name_players(app, *NAMES[:4])
    await app.tap(RULES)
    await getattr(app, how)(control)
    await app.tap("Done")
    assert app.says(told)
    await app.tap("Start")
    assert (latest(app).game.rules, app.session.rule_sets.all()) == (from_mapping(changed), [])
    await app.tap("Back", "New game")
    assert app.says(told)


@asynchronous
async def test_only_its_switch_turns_a_number_off(tmp_path):
    app = await open_with(tmp_path)
    await app.tap("New game", RULES, *["Rounds: less"] * 6)
    assert app.field("Rounds").value == "1"
    for typed in "", "0", "5":
        await app.type("Rounds", typed)
    assert not app.says("Target points")
    await app.switch("Play to a target")
    await app.type("Target points", "x")
    await app.switch("Play to a target")
    await app.tap("Done")
    await name_players(app, *NAMES[:4])
    await app.tap("Start")
    assert latest(app).game.rules == Rules()
