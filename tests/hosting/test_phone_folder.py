"""What a flush sends. tests/browser/test_offline.py uses the real IndexedDB."""

import asyncio
import errno
import json
from types import SimpleNamespace

import pytest

from scorekeeper.hosting.phone.folder import BrowserFolder
from scorekeeper.hosting.phone.summary import summary_of
from scorekeeper.session import Session
from tests.tables import REFERENCE, backup_of, game_of


class Database:
    def __init__(self, **files):
        self.files = files
        self.commits = []
        self.errors = []
        self.summaries = []

    def names(self):
        return list(self.files)

    def read(self, name):
        return SimpleNamespace(to_bytes=lambda: self.files[name]) if name in self.files else None

    def keep_summary(self, summary):
        self.summaries.append(summary)

    async def commit(self, changes, mid_round):
        if self.errors:
            return self.errors.pop()
        self.commits.append((changes, mid_round))
        self.files = {n: data for n, data in (self.files | changes).items() if data is not None}
        return ""


def test_only_the_changes_are_sent_and_all_at_once():
    database = Database(old=b"1", same=b"2")
    folder = BrowserFolder(database)
    folder.mid_round = lambda: True
    folder.write("new", b"3")
    folder.remove("old")
    assert sorted(folder.names()) == ["new", "same"]
    assert [folder.read(name) for name in ("old", "same", "new")] == [None, b"2", b"3"]

    asyncio.run(folder.flush())
    asyncio.run(folder.flush())

    assert database.commits == [({"new": b"3", "old": None}, True)]


@pytest.mark.parametrize(
    ("error", "code"), [("QuotaExceededError", errno.ENOSPC), ("UnknownError", errno.EIO)]
)
def test_a_failed_flush_forgets_its_changes_and_the_next_one_works(error, code):
    database = Database(game=b"1")
    database.errors = [error]
    folder = BrowserFolder(database)
    folder.write("game", b"2")
    with pytest.raises(OSError) as raised:
        asyncio.run(folder.flush())
    assert (raised.value.errno, folder.read("game")) == (code, b"1")

    folder.write("game", b"3")
    asyncio.run(folder.flush())
    assert database.files == {"game": b"3"}


def test_the_summary_follows_the_saved_game_and_is_written_only_when_it_differs():
    database, game = Database(), game_of(REFERENCE[:2])
    folder = BrowserFolder(database)
    session = Session(folder)
    folder.summary = lambda: summary_of(session, "en")

    asyncio.run(session.restore(backup_of(game)))
    assert json.loads(database.summaries[-1]) == {
        "language": "en",
        "title": "Round 3 of 5",
        "totals": [["Asha", "5.0"], ["Bikash", "−2.9"], ["Chandra", "7.1"], ["Dipa", "5.1"]],
    }
    database.summaries.clear()
    asyncio.run(session.change_settings(theme="dark"))
    asyncio.run(session.delete(game.id))
    assert database.summaries == [""]
