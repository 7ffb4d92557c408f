"""The databases of a data folder, by name. Each is read when it is first asked for something."""

import re
from contextlib import suppress
from itertools import islice

from scorekeeper.club.library import Settings
from scorekeeper.storage.checked_file import Damage
from scorekeeper.storage.database import Database
from scorekeeper.storage.folder import Folder

SETTINGS = "settings"


class Files:
    def __init__(self, folder: Folder, damage: list[Damage], reported: set[Damage]) -> None:
        self._folder, self._damage, self._reported = folder, damage, reported
        self._names = "\n".join(folder.names())
        self._open: dict[str, Database] = {}

    def found(self, pattern: str) -> set[str]:
        """What the pattern's one group matches, in the names that were there at the start."""
        return set(re.findall(rf"^{pattern}\.json(?:\.spare)?$", self._names, re.MULTILINE))

    def __getitem__(self, name: str) -> Database:
        if name not in self._open:
            self._open[name] = Database(self._folder, name, self._report, self._settings_first)
        return self._open[name]

    def delete(self, name: str) -> None:
        self[name].delete()
        del self._open[name]

    def upgrade(self, most: int) -> None:
        """Rewrite some of the files that were read in an older format."""
        for database in list(islice((d for d in self._open.values() if d.is_outdated), most)):
            database.upgrade()

    def _settings_first(self, saving: Database) -> None:
        """Every release reads the settings first, so an older one then stops at once."""
        settings = self[SETTINGS]
        settings[Settings].all()
        if settings.is_outdated and saving is not settings:
            with suppress(OSError):  # No reason to turn a number away.
                settings.upgrade()

    def _report(self, damage: Damage) -> None:
        if damage not in self._reported:
            self._reported.add(damage)
            self._damage.append(damage)
