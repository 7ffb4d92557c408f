"""Words that were once cut, scrambled or missing. `python -m tests.pictures` shows the rest."""

import flet as ft
import pytest

from scorekeeper.i18n import in_line
from scorekeeper.text.names import shortened
from scorekeeper.text.numbers import with_minus
from scorekeeper.ui.sheet.chart import chart
from scorekeeper.ui.shell.viewport import Viewport
from tests.pictures.tours import LONG_NAMES
from tests.tables import REFERENCE, game_of, sheet_of
from tests.ui.apps import asynchronous, open_with, starts
from tests.ui.headless import walk


def shown(app):
    """What the eye is given, which may be less than a screen reader is."""
    return [control.value for control in walk(app.page) if isinstance(control, ft.Text)]


@asynchronous
async def test_names_that_start_alike_are_told_apart_in_the_heading_and_the_prompt(tmp_path):
    app = await open_with(tmp_path, game_of(names=LONG_NAMES[:4]))
    assert {"Hussain", "Rahman", "Rahman to call"} <= set(shown(app))
    assert "Mohammad Rahman to call" in app.read()


@pytest.mark.parametrize("stakes", [True, False])
@asynchronous
async def test_both_pictures_have_every_name_whole_and_by_itself(tmp_path, stakes):
    names = (*LONG_NAMES[2:5], LONG_NAMES[6])
    app = await open_with(tmp_path, game_of(REFERENCE, {"stakes": {"on": stakes}}, names))
    await app.tap("Result", "Share")
    assert set(map(in_line, names)) <= set(shown(app))
    await app.tap("More", starts("The full sheet"))
    assert {*map(in_line, names), "Calls", "Points", "The end"} <= set(shown(app))


@asynchronous
async def test_the_target_comes_first_in_the_title_of_house_rules(tmp_path):
    rules = {"based_on": "call-bridge", "end": {"target": 31}, "calls": {"min": 3}}
    app = await open_with(tmp_path, game_of(rules=rules))
    assert "To 31 · Call Bridge, house rules" in shown(app)


@asynchronous
async def test_players_past_the_first_twenty_are_a_touch_away_and_no_match_is_said(tmp_path):
    tables = [[f"Name {table}{seat}" for seat in range(5)] for table in range(5)]
    games = [game_of(names=["Asha", "Bikash", *names]) for names in tables]  # One group.
    app = await open_with(tmp_path, *games)
    await app.tap("Back", "Players")
    assert sum(line.startswith(("Name ", "Asha", "Bikash")) for line in app.read()) == 20
    await app.tap("Show more")
    assert sum(line.startswith("Name ") for line in app.read()) == 25
    await app.type("Search by player", "Zed")
    assert app.says("No player has that name.")


def test_the_chart_has_room_for_the_minus_of_a_thousand():
    rounds = [((13, 1, 1, 1), (0, 5, 4, 4))] * 9
    game = game_of(rounds, {"points": {"per_call": 10}, "end": {"rounds": 9}})
    labels = [s for s in chart(sheet_of(game), 328).content.shapes if hasattr(s, "value")]
    lowest = next(label for label in labels if label.value == "−1000")
    assert lowest.x >= Viewport().width_of("−1000", 11)


@pytest.mark.parametrize("size", [(320, 568), (740, 360)])
@asynchronous
async def test_the_prompt_and_the_title_shrink_to_a_narrow_pad(tmp_path, size):
    app = await open_with(tmp_path, game_of(REFERENCE[:2]), size=size)
    await app.tap(starts("Round 2, Chandra"))
    sizes = {c.value: c.size for c in walk(app.page) if isinstance(c, ft.Text)}
    for words, room in (("Tricks for Chandra", 135), ("Correcting round 2", 120)):
        assert Viewport().width_of(words, sizes[words]) <= room + 1


def test_a_minus_is_real_and_a_hyphen_stays():
    assert with_minus("-Rs 5, play-off, Jo-2: -4 (-1)") == "−Rs 5, play-off, Jo-2: −4 (−1)"


def test_a_name_is_never_cut_inside_a_conjunct():
    assert [shortened("लक्ष्मीप्रसाद", most) for most in (4, 9, 13)] == ["ल…", "लक्ष्मी…", "लक्ष्मीप्रसाद"]
