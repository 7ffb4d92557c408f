"""Words that were once cut, scrambled or missing. `python -m tests.pictures` shows the rest."""

import flet as ft
import pytest
from msgspec.structs import replace

from scorekeeper.formats.backup import write_backup
from scorekeeper.game import attendance
from scorekeeper.game.model import Round
from scorekeeper.i18n import in_line
from scorekeeper.rules import PRESETS
from scorekeeper.text.names import shortened
from scorekeeper.text.numbers import with_minus
from scorekeeper.ui.sheet.chart import chart
from scorekeeper.ui.shell.viewport import Viewport
from tests.formats.test_out import NOTES, office_game
from tests.pictures.tours import LONG_NAMES
from tests.tables import NAMES, REFERENCE, backup_of, game_of, play, player_called, sheet_of
from tests.ui.apps import asynchronous, open_with, starts
from tests.ui.headless import children, walk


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
    await app.tap("More ways", starts("The full sheet"))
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


def under_figures(app):
    """The size of each text that stands under a figure of the sheet."""
    texts = (control for control in walk(app.page) if isinstance(control, ft.Text))
    return {span.text.strip(): span.style.size for text in texts for span in text.spans or ()}


@asynchronous
async def test_marks_take_a_second_line_or_their_signs_before_they_get_too_small(tmp_path):
    rules = {"blind": {"on": True}, "nil": {"on": True}}
    marked = Round((5, 2, 0, 3), (5, 3, 0, 5), blind=(0,), foul=(0, 1), adjust=(0, -25, 0, 0))
    app = await open_with(tmp_path / "four", game_of([marked], rules), size=(320, 568))
    sizes = under_figures(app)
    assert all(sizes[words] >= 9.5 for words in ("5/5\nblind foul", "2/3\nfoul −2.5", "nil made"))

    marked = Round((5, *[1] * 6), (1,) * 7, blind=(0,), foul=(0,), adjust=(-125, *[0] * 6))
    app = await open_with(tmp_path / "seven", game_of([marked], rules, NAMES[:7]))
    assert "5/1 *†±" in under_figures(app)


@asynchronous
async def test_the_table_display_says_nil_and_blind(tmp_path):
    app = await open_with(tmp_path, game_of((), PRESETS["spades"], first_dealer=3))
    await app.tap("Blind", 0, 4, 5, 3, "Table display")
    assert {"nil+5", "Asha: blind nil · contract 5 and nil", "4+3"} <= set(shown(app))


@asynchronous
async def test_the_margin_of_ten_seats_stands_outside_what_slides(tmp_path):
    app = await open_with(tmp_path, game_of((), PRESETS["kachuful"], NAMES))
    sliding = next(row for row in walk(app.page) if isinstance(row, ft.Row) and row.scroll)
    assert sliding.scroll.thumb_visibility
    inside = [control.value for control in walk(sliding) if isinstance(control, ft.Text)]
    beside = next(row for row in walk(app.page) if sliding in children(row)).controls[0]
    margin = [control.value for control in walk(beside) if isinstance(control, ft.Text)]
    assert "Jamal" in inside and "2" not in inside and margin[:3] == ["1", "2", "3"]


@asynchronous
async def test_the_full_sheet_of_ten_has_room_for_names_that_start_alike(tmp_path):
    names = ("Ramesh", "Rajesh", "Rakesh", *NAMES[3:])
    game = game_of([((1,) * 10, (5, *[0] * 9))], {"end": {"rounds": 1}}, names)
    app = await open_with(tmp_path, game)
    await app.tap("Result", "Share", "More ways", starts("The full sheet"))
    heads = [words for words in shown(app) if words in names][: len(names)]
    assert tuple(heads) == names
    assert not [words for words in shown(app) if "…" in words]


@asynchronous
async def test_the_full_sheet_says_who_came_and_went(tmp_path):
    app = await open_with(tmp_path, office_game())
    await app.tap("Result", "Share", "More ways", starts("The full sheet"))
    assert any(" ".join(NOTES) in words for words in shown(app))


def test_a_minus_is_real_and_a_hyphen_stays():
    assert with_minus("-Rs 5, play-off, Jo-2: -4 (-1)") == "−Rs 5, play-off, Jo-2: −4 (−1)"


def test_a_name_is_never_cut_inside_a_conjunct():
    assert [shortened("लक्ष्मीप्रसाद", most) for most in (4, 9, 13)] == ["ल…", "लक्ष्मी…", "लक्ष्मीप्रसाद"]


@asynchronous
async def test_two_copies_with_other_players_say_who_came(tmp_path):
    game = game_of(REFERENCE[:2])
    theirs = play(attendance.join(game, player_called("Esha"), "lowest"), (2,) * 5, (2,) * 5)
    app = await open_with(tmp_path, replace(play(game, *REFERENCE[2]), edits={"ours": "*"}))
    await app.tap("Back", "Receive")
    sent = write_backup(backup_of(replace(theirs, edits={"other": "*"})))
    await app.pick(starts("Choose a file"), "file", sent)
    await app.tap("Accept")
    assert app.says("Esha joined in round 3, on -2.9.")
