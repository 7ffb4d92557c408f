"""The screen does what it shows: under quick taps, failed saves, and moves that wipe numbers."""

import flet as ft
import pytest
from msgspec.structs import replace

from scorekeeper.errors import Refused
from scorekeeper.formats.backup import read_backup, write_backup
from scorekeeper.game import entry, rearranging
from scorekeeper.game.tally import tally_of
from scorekeeper.present.summary import brief
from scorekeeper.rules import PRESETS, from_mapping
from tests.tables import NAMES, REFERENCE, game_of, play, tap
from tests.ui.apps import RULES, asynchronous, latest, open_with, starts
from tests.ui.headless import clock

FLAG = "Foul, adjustment or redeal"


@asynchronous
async def test_an_ignored_key_is_seen_and_felt_until_the_count_is_over(tmp_path):
    game = game_of(names=NAMES[:5], first_dealer=4)
    app = await open_with(tmp_path, game, platform=ft.PagePlatform.ANDROID)
    await app.tap(1, 3, 2, 1, 2, 2, 3, after=0.35)
    assert latest(app).game.hand.tricks == (3, None, None, None, None)
    assert app.says("A quick tap on 2 did not count.") and "vibrate" in app.calls

    await app.tap("Undo", 2, 3, 2, 1, 2)
    assert len(latest(app).game.rounds) == 1 and not app.says("did not count")


@asynchronous
async def test_quick_taps_of_a_stepper_all_count(tmp_path):
    app = await open_with(tmp_path)
    await app.tap("New game", RULES)
    clock.now += 1
    await app.tap(*["Rounds: more"] * 5, after=0.1)
    assert app.field("Rounds").value == "10"


@asynchronous
async def test_a_mended_round_does_not_take_the_next_rounds_calls(tmp_path):
    app = await open_with(tmp_path, game_of([((3,) * 4, (3, 4, 3, 3)), REFERENCE[1]]))
    await app.tap(starts("Round 1, Bikash"), 3, 4)
    assert app.says("Round 1 adds up. Tap Done")
    for key in "24":
        await app.key(key)
    assert latest(app).game.rounds[0].tricks == (3, 3, 4, 3)

    await app.tap(starts("Round 1, Dipa"), 2, 4)
    assert latest(app).game.rounds[0].tricks == (4, 3, 4, 2)


@asynchronous
async def test_a_redeal_says_so_and_can_be_undone(tmp_path):
    game = tap(game_of(), 3, 4)
    app = await open_with(tmp_path, game)
    await app.tap(FLAG, "Redeal")
    assert app.says("Numbers were cleared from this round.")
    await app.tap("Undo")
    assert latest(app).game.hand == game.hand


@asynchronous
async def test_a_game_given_up_before_any_round_opens_its_marks(tmp_path):
    game = game_of()
    app = await open_with(tmp_path, game)
    await app.tap(FLAG)
    await app.session.move(game.id, entry.abandon)
    await app.settle()
    assert app.says("Asha: Foul")


@asynchronous
async def test_a_reload_on_players_does_not_open_the_last_result(tmp_path):
    app = await open_with(tmp_path, game_of(REFERENCE))
    await app.session.change_settings(open_game=latest(app).game.id)
    app = await open_with(tmp_path, route="/players")
    assert "Rematch" not in app.read()


@asynchronous
async def test_restoring_a_backup_again_changes_no_setting(tmp_path):
    old = await open_with(tmp_path / "old", game_of(REFERENCE))
    await old.session.change_settings(theme="dark")
    backup = read_backup(write_backup(old.session.backup()))
    session = (await open_with(tmp_path / "new")).session
    await session.restore(backup)
    assert session.settings.theme == "dark"

    await session.change_settings(theme="system")
    await session.restore(backup)
    assert session.settings.theme == "system"


def test_a_penalty_in_hand_counts_when_a_forgotten_round_ends_the_game():
    game = entry.adjust(game_of(REFERENCE[:4]), 4, 2, -20)
    game = tap(rearranging.begin_forgotten_round(game, 4), 4, 5, 2, 2, 4, 6, 2, 1)
    assert (tally_of(game).finished, tally_of(game).totals) == (True, (102, 71, 112, 123))


def test_a_blind_nil_can_be_changed_to_a_call():
    game = entry.mark(game_of(rules=PRESETS["spades"], first_dealer=3), 0, 0, "blind", True)
    game = tap(tap(game, 0, 3, 4, 3), 2, at=(0, 0, "call"))
    assert (game.hand.calls, game.hand.blind) == ((2, 3, 4, 3), ())


def test_a_round_that_cannot_go_names_the_round_on_the_screen():
    game = play(game_of(rules=PRESETS["kachuful"], names=NAMES[:2]), (1, 1), (1, 0))
    game = replace(game, hand=replace(game.hand, calls=(2, None)))
    with pytest.raises(Refused, match="Round 2 would have other cards"):
        rearranging.remove_round(game, 0)


def test_the_line_of_rules_says_that_a_call_wins_outright():
    assert "making 8 wins outright" in brief(
        from_mapping({"bonus": {"on": True, "wins_game": True}})
    )
