"""Data folders for tests to break."""

import errno
from asyncio import run

from scorekeeper.club.library import Backup
from scorekeeper.rules import Rules
from scorekeeper.session import Session
from scorekeeper.storage import DiskFolder
from tests.session.scorer import Scorer
from tests.tables import REFERENCE


def lived_in(path):
    """A scorer in mid-round, whose folder has one file of each kind."""
    scorer = Scorer(path)
    run(scorer.session.rule_sets.save(Rules(name="Ours")))
    scorer.start(["Ram", "Sita", "Gita", "Hari"])
    scorer.play(REFERENCE)
    scorer.start()
    scorer.tap(3, 2, 4, 3, 3, 3)
    return scorer


def files(path):
    return {file.name: file.read_bytes() for file in path.iterdir()}


def put_files(path, contents):
    path.mkdir(exist_ok=True)
    for file in path.iterdir():
        file.unlink()
    for name, data in contents.items():
        (path / name).write_bytes(data)


def contents(session: Session):
    """All that a session holds, in an order that can be compared."""
    backup = session.backup()
    people = tuple(sorted(backup.people, key=lambda person: person.id))
    return Backup(backup.games, people, backup.rule_sets, backup.settings)


class FailingFolder(DiskFolder):
    """Real files. After `left` more writes or removals, it refuses the next `failures`."""

    left = failures = 0

    def _count(self):
        if self.left:
            self.left -= 1
        elif self.failures:
            self.failures -= 1
            raise OSError(errno.ENOSPC, "No space left on device")

    def write(self, name, data, *, sync=True):
        self._count()
        super().write(name, data, sync=False)

    def remove(self, name):
        self._count()
        super().remove(name)
