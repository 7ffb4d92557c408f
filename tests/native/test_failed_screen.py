"""A screen that cannot be drawn must not lock the games in."""

import sys

from scorekeeper.formats.backup import read_backup
from scorekeeper.session import Session
from scorekeeper.storage import DiskFolder
from scorekeeper.ui.play.screen import Play
from tests.browser.screens import club_backup, names_in
from tests.native.phone import NativeApp
from tests.tables import NAMES, REFERENCE, game_of
from tests.ui.apps import asynchronous

APOLOGY = "Something went wrong. What was saved is safe."


async def stocked(path, rounds):
    session = Session(DiskFolder(path))
    await session.restore(club_backup(game_of(rounds)))
    return session


@asynchronous
async def test_the_setting_that_broke_home_can_be_switched_off(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "nepali_datetime", None)  # Importing it then fails.
    session = await stocked(tmp_path, REFERENCE)
    await session.change_settings(language="ne", bikram_sambat=True)
    app = await NativeApp.open(session)
    assert not app.says("Chandra")

    await app.tap("सेटिङ", "English", "Back")
    assert app.says("Chandra wins")


@asynchronous
async def test_a_broken_game_offers_a_backup_settings_and_the_way_home(tmp_path, monkeypatch):
    def broken(*_arguments):
        raise ValueError

    for part in ("draw", "follow"):
        monkeypatch.setattr(Play, part, broken)
    for part in ("layout", "keeps_awake"):
        monkeypatch.setattr(Play, part, property(broken))
    app = await NativeApp.open(await stocked(tmp_path, REFERENCE[:2]))
    assert app.says(APOLOGY)

    await app.tap("Make a backup")
    [(_name, data)] = app.files
    assert names_in(read_backup(data)) == [NAMES[:4]]
    await app.tap("Settings")
    assert app.says("Language")
    await app.tap("Back", "Back")
    assert app.says("New game")
