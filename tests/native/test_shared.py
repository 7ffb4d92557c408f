"""The app, opened by another app's share sheet."""

import pytest

from scorekeeper.formats.backup import write_backup
from scorekeeper.formats.handover import write_code
from scorekeeper.ui.shell.host import Host, Shared
from tests.browser.screens import club_backup
from tests.formats.samples import CLEAN, export
from tests.tables import REFERENCE, game_of
from tests.ui.apps import asynchronous, open_with

EVENING = club_backup(game_of(REFERENCE))
LINK = f"Our evening:\n\nhttps://example.org/#/receive/{write_code(EVENING)}\n".encode()


@pytest.mark.parametrize(
    "shared",
    [
        Shared("", LINK),
        Shared("evening.txt", LINK),
        Shared("evening.json.txt", write_backup(EVENING)),
        Shared("Friday.CSV", CLEAN.encode()),
        Shared("Friday.xlsx", export(game_of(REFERENCE), "xlsx")),
    ],
    ids=lambda shared: shared.name or "link",
)
@asynchronous
async def test_what_is_shared_is_shown_and_not_yet_kept(tmp_path, shared):
    app = await open_with(tmp_path, host=Host(shared=shared))
    assert app.says("Chandra total 13.2"), app.read()
    assert list(app.session.games()) == []


@pytest.mark.parametrize(
    ("shared", "told"),
    [
        (Shared("", b"See you at 8"), "No heading with rounds"),
        (Shared("cat.png", b"\x89PNG\xff"), "This is a picture."),
    ],
)
@asynchronous
async def test_anything_else_is_refused_and_leads_home(tmp_path, shared, told):
    app = await open_with(tmp_path, host=Host(shared=shared))
    assert app.says(told), app.read()
    await app.tap("Back")
    assert app.says("New game")
