"""The files behind Recently deleted. What is thrown away at one time shares a file."""

from collections.abc import Iterable

from tinydb import where
from tinydb.queries import QueryLike

from scorekeeper.club.library import Discarded
from scorekeeper.game.model import new_id
from scorekeeper.storage.files import Files


class Discards:
    def __init__(self, files: Files) -> None:
        self._files = files
        self._names = sorted(files.found("(deleted-[0-9a-f]{20})"))

    def _search(self, query: QueryLike | None) -> dict[str, Discarded]:
        tables = (self._files[name][Discarded] for name in self._names)
        return {key: item for table in tables for key, item in table.search(query).items()}

    def all(self) -> dict[str, Discarded]:
        return self._search(None)

    def since(self, stamp: int) -> list[Discarded]:
        """Newest first."""
        return sorted(self._search(where("at") >= stamp).values(), key=lambda item: item.at)[::-1]

    def add(self, items: Iterable[Discarded]) -> None:
        if added := {item.id: item for item in items}:
            older = list(self._names)
            last = older[-1].removeprefix("deleted-") if older else None
            name = f"deleted-{new_id(after=last)}"
            self._files[name].change(Discarded, added)
            self._names.append(name)
            self._remove(set(added), older)

    def remove(self, keys: Iterable[str]) -> None:
        self._remove(set(keys), list(self._names))

    def remove_before(self, stamp: int) -> None:
        self.remove(self._search(where("at") < stamp))

    def _remove(self, keys: set[str], names: list[str]) -> None:
        for name in names:
            file = self._files[name]
            held = file[Discarded].all().keys()
            if held and held <= keys:
                self._files.delete(name)
                self._names.remove(name)
            else:
                file.change(Discarded, {}, remove=held & keys)
