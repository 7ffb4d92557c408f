"""Phones whose data is held in memory, and the wrong clocks that they go by."""

from contextlib import contextmanager
from datetime import date
from types import SimpleNamespace
from unittest.mock import patch

from scorekeeper.game.model import now
from scorekeeper.session import Session
from scorekeeper.text.dates import day_of
from tests.zones import in_zone

SECOND = 10**9
DAY = 86_400 * SECOND
YEAR = 365 * DAY
CLOCK_ERRORS = (0, 3 * YEAR, -20 * YEAR)


class MemoryFolder:
    needs_spares = False

    def __init__(self, files=()):
        self.files = dict(files)

    def names(self):
        return list(self.files)

    def read(self, name):
        return self.files.get(name)

    def write(self, name, data, *, sync=True):
        self.files[name] = data

    def remove(self, name):
        self.files.pop(name, None)

    async def flush(self):
        """Writes are kept when they return."""


class Phone:
    def __init__(self, clock_error=0, files=()):
        self.clock_error, self.folder = clock_error, MemoryFolder(files)
        self.restart()

    def restart(self):
        self.session = Session(self.folder)


class _WalkDate(date):
    @classmethod
    def today(cls):
        return day_of(now())


@contextmanager
def living_in(walk):
    """The app takes its time and its random ids from the walk, so that a seed repeats."""
    with (
        in_zone("UTC"),
        patch("scorekeeper.game.model.time", SimpleNamespace(time_ns=walk.time_ns)),
        patch("scorekeeper.session.importing.date", _WalkDate),
        patch("secrets.token_hex", lambda size: walk.ids.randbytes(size).hex()),
    ):
        yield
