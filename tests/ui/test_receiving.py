"""One way in, which works out what it has been given."""

from unittest.mock import Mock

import pytest

from scorekeeper.formats import rules_file
from scorekeeper.formats.backup import write_backup
from scorekeeper.formats.handover import write_code
from scorekeeper.formats.rules_file import read_rules, write_rules
from scorekeeper.rules import from_mapping
from tests.formats.samples import CLEAN
from tests.tables import REFERENCE, backup_of, game_of
from tests.ui.apps import asynchronous, latest, open_with

BOX = "Or paste a link, or type a sheet"
BACKUP = backup_of(game_of(REFERENCE))
CODE = write_code(BACKUP)
FRIDAY = from_mapping({"name": "Friday", "calls": {"min": 2}})
GAMES = {
    "a backup": (write_backup(BACKUP).decode(), "Accept"),
    "a code": (CODE, "Accept"),
    "a chat message": (f"Our evening:\n\nhttps://example.org/#/receive/{CODE}", "Accept"),
    "a sheet": (CLEAN, "Import"),
}


async def receive(app, way, text):
    await app.tap("Receive")
    if way == "pasted":
        await app.type(BOX, text)
        await app.tap("Open")
    else:
        await app.pick("Choose a file", "DOC-0001", text.encode(way))


ways = pytest.mark.parametrize("way", ["pasted", "utf-8", "utf-8-sig"])


@ways
@pytest.mark.parametrize("kind", GAMES)
@asynchronous
async def test_a_game_comes_in_whatever_holds_it_and_only_once_accepted(tmp_path, way, kind):
    app, (text, accept) = await open_with(tmp_path), GAMES[kind]
    await receive(app, way, text)
    assert list(app.session.games()) == []
    await app.tap(accept)
    assert latest(app).result == "Chandra wins"
    await app.tap("Back", "Receive")
    assert app.field(BOX).value == ""


@ways
@asynchronous
async def test_house_rules_are_shown_and_then_kept(tmp_path, way):
    app = await open_with(tmp_path)
    await receive(app, way, write_rules(FRIDAY).decode())
    assert (app.says("Friday"), app.session.rule_sets.all()) == (True, [])
    await app.tap("Accept")
    assert app.session.rule_sets.all() == [FRIDAY]


@asynchronous
async def test_house_rules_are_read_once_however_often_they_are_drawn(tmp_path, monkeypatch):
    monkeypatch.setattr(rules_file, "read_rules", reader := Mock(wraps=read_rules))
    app = await open_with(tmp_path)
    await receive(app, "utf-8", write_rules(FRIDAY).decode())
    await app.session.change_settings(currency="$")
    await app.tap("Accept")
    assert (app.session.rule_sets.all(), reader.call_count) == ([FRIDAY], 1)


@pytest.mark.parametrize("kind", GAMES)
@asynchronous
async def test_typing_is_kept_when_something_else_is_taken_in(tmp_path, kind):
    app, (text, accept) = await open_with(tmp_path), GAMES[kind]
    await app.tap("Receive")
    await app.type(BOX, "Asha Bikash")
    await app.pick("Choose a file", "", text.encode())
    await app.tap(accept, "Back", "Receive")
    assert app.field(BOX).value == "Asha Bikash"


@pytest.mark.parametrize(
    ("text", "told"),
    [
        pytest.param(CODE[:40], "This link is cut off", id="part of a code"),
        ("https://example.org/", "There is no Scorekeeper link or code in this."),
        ("[calls]\nmin = = 2", "Line 2 is not valid TOML"),
        ('{"players": []}', "This is a JSON scoresheet"),
        ("Name  1  2\nSK  3  -4\nRam  -4  3\nHari  4  4\nSita  3.1  3", "SK total"),
    ],
)
@asynchronous
async def test_each_text_is_answered_as_what_it_looks_like(tmp_path, text, told):
    app = await open_with(tmp_path)
    await receive(app, "pasted", text)
    assert app.says(told), app.read()


@asynchronous
async def test_an_old_backup_of_this_phone_is_not_to_be_sent_back(tmp_path):
    app = await open_with(tmp_path)
    await app.tap("New game")
    for seat, name in enumerate(("Asha", "Bikash", "Chandra", "Dipa"), 1):
        await app.type(f"Player {seat}", name)
    await app.tap("Start", 3, 3, 3, 3, 4, 3, 3, 3)
    old = write_backup(app.session.backup())
    await app.tap(3, 3, 3, 3, 3, 3, 3, 4, "Back", "Receive")
    await app.pick("Choose a file", "backup.json", old)
    await app.tap("Accept")
    assert (app.says("Send it back"), len(latest(app).tally.rows)) == (False, 2)
