"""Which game the watchers of an evening see."""

import re
from functools import partial

from scorekeeper.game import attendance, entry
from scorekeeper.game.model import new_id
from scorekeeper.game.rearranging import move_to_evening
from scorekeeper.session import Session
from scorekeeper.storage import DiskFolder
from scorekeeper.ui.watch import watch_evening
from tests.browser.screens import club_backup
from tests.tables import REFERENCE, game_of, play, player_called
from tests.ui.apps import asynchronous
from tests.ui.headless import Headless


async def watching(path, game):
    session = Session(DiskFolder(path))
    await session.restore(club_backup(game))
    return await Headless.open(
        session, screens=lambda page, session, _host: watch_evening(page, session, game.evening)
    )


@asynchronous
async def test_they_leave_an_empty_rematch_for_the_game_that_plays_on(tmp_path):
    game = game_of(REFERENCE)
    app = await watching(tmp_path, game)
    await app.session.rematch(game.id)
    await app.settle()
    assert app.says("Round 1 of 5")

    await app.session.move(game.id, entry.play_on)
    await app.session.move(game.id, partial(entry.enter, number=3))
    await app.settle()
    assert app.says("Round 6"), app.read()


@asynchronous
async def test_a_game_that_was_moved_is_not_said_to_be_deleted(tmp_path):
    game = game_of(REFERENCE[:2])
    app = await watching(tmp_path, game)
    await app.session.move(game.id, partial(move_to_evening, evening=new_id()))
    await app.settle()
    assert app.says("The game was moved to another evening, or deleted.")


@asynchronous
async def test_each_game_opens_on_its_latest_rounds(tmp_path):
    rounds = REFERENCE * 3
    game = game_of(rounds, {"end": {"rounds": len(rounds)}})
    app = await watching(tmp_path, game)
    await app.tap("Earlier rounds")
    assert app.says("Later rounds")

    rematch = await app.session.rematch(game.id)
    for number in (3, 3, 3, 3, 4, 3, 3, 3) * 5:
        await app.session.move(rematch, partial(entry.enter, number=number))
    await app.settle()
    assert app.says("Round 5, Asha") and not app.says("Later rounds")


@asynchronous
async def test_they_see_who_came_who_sits_out_and_who_left(tmp_path):
    game = attendance.join(game_of(REFERENCE[:2]), player_called("Esha"), "lowest")
    game = play(game, (2,) * 5, (2,) * 5)
    app = await watching(tmp_path, game)
    assert app.says("Esha joins on −2.9") and app.says("Round 1, Esha: out")

    await app.session.move(game.id, partial(attendance.leave, seat=1))
    await app.session.move(game.id, partial(attendance.sit_out, seat=3))
    await app.settle()
    for words in ("Bikash leaves", "Round 4, Dipa: out", "17 cards", "Asha to call"):
        assert app.says(words), app.read()
    await app.tap("Table display")
    assert app.says("has left") and app.says("sits out")


@asynchronous
async def test_they_are_told_the_length_of_a_game_that_was_cut_short(tmp_path):
    app = await watching(tmp_path, entry.make_last_round(game_of(REFERENCE[:2]), on=True))
    await app.tap(re.compile("Rules: "))
    assert app.says("The game lasts 3 rounds.")
