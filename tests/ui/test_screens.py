import asyncio
import logging
import random

import flet as ft
import pytest

from scorekeeper.ui.shell.host import Host
from tests.tables import REFERENCE, game_of, random_game
from tests.ui.apps import open_with
from tests.ui.headless import names

# These wait for a file or a picture from the device, or for another thread.
NEEDS_A_DEVICE = {"Picture", "PDF", "Excel", "CSV", "JSON", "Blank sheet to print", "Make a backup"}


@pytest.mark.parametrize("seed", range(6))
def test_tapping_at_random_breaks_no_screen_and_leaves_none_stale(seed, tmp_path, caplog):
    rng = random.Random(seed)

    async def wander():
        games = random_game(seed), random_game(seed + 100, rounds=14), game_of(REFERENCE)
        app = await open_with(tmp_path, *games, size=rng.choice([(360, 640), (900, 420)]))
        seen = set()
        for taps in range(400):
            if taps >= 120 and len(seen) > 30:  # An open correction can hold it up for long.
                break
            live = [c for c in app.controls() if (names(c) or [""])[0] not in NEEDS_A_DEVICE]
            button = rng.choice(live)
            assert app.flet.index.get(button._i) is button
            await app.press(button)
            if rng.random() < 0.25:
                # Another language and back makes every part be drawn afresh.
                shown, language = app.read(), app.session.settings.language
                for other in ("bn" if language == "hi" else "hi", language):
                    await app.session.change_settings(language=other)
                    await app.settle()
                assert app.read() == shown
            seen.add(tuple(app.read()))
        return seen

    assert len(asyncio.run(wander())) > 30
    assert [r.getMessage() for r in caplog.records if r.levelno >= logging.ERROR] == []


@pytest.mark.parametrize(("platform", "clicks"), [("android", 1), ("linux", 0)])
def test_keys_give_haptic_feedback_on_a_phone(tmp_path, platform, clicks):
    async def tap():
        app = await open_with(tmp_path, game_of(), platform=ft.PagePlatform(platform))
        await app.tap(3)
        return app

    app = asyncio.run(tap())
    assert app.calls.count("selection_click") == clicks
    assert "Round 1, Bikash: called 3" in app.read()


def test_a_tap_sends_no_more_in_a_long_game(tmp_path):
    async def sent(rounds):
        game = game_of(REFERENCE[:1] * rounds, {"end": {"rounds": 0}})
        app = await open_with(tmp_path / str(rounds), game)
        before = app.sent
        await app.tap(3, 3, 3, 3, 4, 3, 3, 3)
        return app.sent - before

    assert asyncio.run(sent(400)) < 1.1 * asyncio.run(sent(20))


def test_a_browser_that_may_clear_its_storage_asks_for_a_backup_now_and_then(tmp_path):
    async def asks():
        app = await open_with(tmp_path, game_of(REFERENCE), host=Host(storage_is_kept=False))
        before = "Make a backup" in app.read()
        await app.tap("Later")
        return before, "Make a backup" in app.read()

    assert asyncio.run(asks()) == (True, False)


def test_a_deleted_game_can_be_brought_back_from_any_later_screen(tmp_path):
    async def delete_and_undo():
        app = await open_with(tmp_path, game_of(REFERENCE[:2]))
        await app.tap("Menu", "More", "Delete this game", "Players", "Back")
        gone = "Continue" not in app.read()
        await app.tap("Undo")
        return gone, "Continue" in app.read(), "Game moved to Recently deleted." in app.read()

    assert asyncio.run(delete_and_undo()) == (True, True, False)


def test_a_play_off_is_announced(tmp_path):
    async def read():
        tie = ((4, 4, 3, 2), (4, 4, 3, 2))
        return (
            await open_with(tmp_path, game_of([tie], {"end": {"rounds": 1, "ties": "play-on"}}))
        ).read()

    assert "Play-off, round 2. Rules: Call Break, house rules" in asyncio.run(read())


def test_a_deleted_game_is_still_offered_after_its_undo_could_not_be_saved(tmp_path):
    async def undo_twice():
        game = game_of(REFERENCE[:2])
        app = await open_with(tmp_path, game)
        await app.tap("Menu", "More", "Delete this game")
        blocker = tmp_path / f"game-{game.id}.json.tmp"
        blocker.mkdir()
        await app.tap("Undo", "Discard it")
        blocker.rmdir()
        await app.tap("Undo")
        return app.read()

    assert "Continue" in asyncio.run(undo_twice())
