"""A double tap does one thing."""

from scorekeeper.game import entry
from scorekeeper.hosting.phone.folder import BrowserFolder
from scorekeeper.rules import Rules
from scorekeeper.session import Session
from tests.session.test_failures import Database
from tests.tables import NAMES, backup_of, game_of, tap
from tests.ui.apps import asynchronous, latest, open_with, starts
from tests.ui.headless import Headless, clock
from tests.ui.routes import FINISHED, FLAG

EVEN = ((3, 3, 3, 3), (4, 3, 3, 3))


@asynchronous
async def test_quick_taps_of_one_key_count_within_a_phase_and_not_across_one(tmp_path):
    app = await open_with(tmp_path, game_of(first_dealer=3))
    await app.tap(3, 3, 3, 3, 3, after=0.1)
    assert (latest(app).game.hand.calls, app.says("Tricks for Asha")) == ((3, 3, 3, 3), True)
    await app.tap(4, 3, 3, 3, 3, after=0.1)
    assert (len(latest(app).tally.rows), latest(app).game.mid_round) == (1, False)
    await app.tap(3, after=0.35)
    assert latest(app).game.hand.calls == (None, 3, None, None)


@asynchronous
async def test_quick_taps_in_different_places_all_count(tmp_path):
    app = await open_with(tmp_path, FINISHED)
    await app.tap("New game", "Player 4 deals first")
    await app.tap(*NAMES[:4], "Start", after=0.1)
    await app.tap(starts("Round 1, Chandra"))
    await app.tap(5, 2, after=0.1)
    assert latest(app).game.hand.calls == (2, None, 5, None)


@asynchronous
async def test_a_second_tap_that_overtakes_a_slow_save_is_not_the_next_rounds_call():
    session = Session(BrowserFolder(Database({})))
    game = tap(game_of(first_dealer=3), *EVEN[0], 4, 3, 3)
    await session.restore(backup_of(game))
    app = await Headless.open(session)
    await app.double_tap(3)
    assert session.sheet(game.id).game.rounds == entry.enter(game, 3).rounds
    assert not session.sheet(game.id).game.mid_round


@asynchronous
async def test_the_keyboard_is_not_held_up(tmp_path):
    app = await open_with(tmp_path, game_of(rules=Rules(), first_dealer=3))
    for key in "333333343":
        await app.key(key)
    assert (len(latest(app).tally.rows), latest(app).game.mid_round) == (1, True)


@asynchronous
async def test_the_browsers_own_stamp_decides_where_there_is_one(tmp_path):
    app = await open_with(tmp_path, game_of(first_dealer=3))

    async def tap_at(name, milliseconds, x, handled_after):
        clock.now += handled_after
        await app.send(app.button(name), "click", f"{milliseconds},{x},600")

    await app.tap(FLAG)
    await tap_at("Done", 1000, 180, 1)
    await tap_at(13, 1250, 185, 0.7)  # The page was busy drawing the pad.
    await tap_at(2, 1300, 100, 0)
    assert latest(app).game.hand.calls == (2, None, None, None)
