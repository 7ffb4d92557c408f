"""The databases of a data folder, by name. Each is read when it is first asked for something."""

import re
from itertools import islice

from scorekeeper.club.library import Discarded, Person
from scorekeeper.game.model import Game
from scorekeeper.storage.checked_file import Damage
from scorekeeper.storage.database import Database
from scorekeeper.storage.documents import LastName
from scorekeeper.storage.folder import Folder

PEOPLE = "players"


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
            self._open[name] = Database(self._folder, name, self._report, self._note_names)
        return self._open[name]

    def delete(self, name: str) -> None:
        self[name].delete()
        del self._open[name]

    def upgrade(self, most: int) -> None:
        """Rewrite some of the files that were read in an older format."""
        for database in list(islice((d for d in self._open.values() if d.is_outdated), most)):
            database.upgrade()

    def _note_names(self, saving: Database) -> None:
        """Keep the players' names beside their games, for `last_names`."""
        games = list(saving[Game].all().values())
        games += [item.record.game for item in saving[Discarded].all().values() if item.record]
        if games:
            people, noted = self[PEOPLE][Person].all(), saving[LastName].all()
            known = people.keys() & {player for game in games for player in game.everyone}
            names = {key: LastName(people[key].name) for key in sorted(known)}
            if new := {key: name for key, name in names.items() if noted.get(key) != name}:
                saving[LastName].put(new)

    def last_names(self) -> dict[str, str]:
        """By id, what each player was called in her latest game."""
        names = sorted(self.found("((?:deleted|archive|game)-[-0-9a-f]+)") | self._open.keys())
        names.sort(key=lambda name: not name.startswith("deleted"))
        tables = (self[name][LastName].all() for name in names)
        return {key: last.name for table in tables for key, last in table.items()}

    def _report(self, damage: Damage) -> None:
        if damage not in self._reported:
            self._reported.add(damage)
            self._damage.append(damage)
