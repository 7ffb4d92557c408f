"""The files of a data folder, and which game is in which.

A game in play has a small file of its own, with its undo steps. Finished games move to
archives. An archive is named after the lowest id that it covers, so no index is needed. Every
move writes the new place before it clears the old, and a reader knows which of two copies
counts, so a kill at any moment loses nothing.
"""

import re
from bisect import bisect_left, bisect_right, insort
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from scorekeeper.game.library import Person, Settings
from scorekeeper.game.model import Game
from scorekeeper.game.undo import Record
from scorekeeper.rules import Rules
from scorekeeper.storage.folder import Folder
from scorekeeper.storage.sealed import Damage
from scorekeeper.storage.shelf import Shelf

T = TypeVar("T")

ARCHIVE_SIZE = 200
_FIRST, _PAST_ALL = "0" * 20, "g"
_GAME_FILE = re.compile(r"^(game|archive)-([0-9a-f]{20})\.json(?:\.spare)?$", re.MULTILINE)
_PEOPLE = "players"


class Store:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.damage: list[Damage] = []
        self._reported: set[Damage] = set()
        self._replaced: dict[str, Record | None] = {}  # What the unflushed saves took the place of.
        self._flushing = False
        self.forget()

    def forget(self) -> None:
        """Drop what is held in memory, to read again what the folder really has."""
        names = "\n".join(self.folder.names())
        found = _GAME_FILE.findall(names)
        self._shelves: dict[str, Shelf[Any]] = {}
        self._live = {key for kind, key in found if kind == "game"}
        self._starts = sorted({_FIRST, *(key for kind, key in found if kind == "archive")})
        self._had_people = f"{_PEOPLE}.json" in names
        self._replaced = {}

    async def flush(self) -> None:
        self._flushing = True
        try:
            await self.folder.flush()
        finally:
            self._flushing, self._replaced = False, {}

    def _shelf(self, name: str, kind: type[T]) -> Shelf[T]:
        if name not in self._shelves:
            self._shelves[name] = Shelf(self.folder, f"{name}.json", kind, self._report)
        return self._shelves[name]

    def _report(self, damage: Damage) -> None:
        if damage not in self._reported:
            self._reported.add(damage)
            self.damage.append(damage)

    @property
    def people(self) -> Shelf[Person]:
        return self._shelf(_PEOPLE, Person)

    @property
    def people_lost(self) -> bool:
        """Nobody is ever removed, so a file with nobody in it was damaged."""
        return self._had_people and not self.people.all()

    @property
    def rule_sets(self) -> Shelf[Rules]:
        return self._shelf("rule-sets", Rules)

    @property
    def settings(self) -> Settings:
        return self._shelf("settings", Settings).all().get("settings", Settings())

    def save_settings(self, settings: Settings) -> None:
        if settings != self.settings:
            self._shelf("settings", Settings).change({"settings": settings})

    def _live_file(self, game_id: str) -> Shelf[Record]:
        return self._shelf(f"game-{game_id}", Record)

    def _live_record(self, game_id: str) -> Record | None:
        return self._live_file(game_id).all().get(game_id) if game_id in self._live else None

    def _archive(self, start: str) -> Shelf[Game]:
        return self._shelf(f"archive-{start}", Game)

    def _start_of(self, game_id: str) -> str:
        return self._starts[max(0, bisect_right(self._starts, game_id) - 1)]

    def _end_of(self, start: str) -> str:
        return next((later for later in self._starts if later > start), _PAST_ALL)

    def _archived(self, start: str) -> dict[str, Game]:
        # A split that was cut short leaves copies behind that a later archive now covers.
        games, end = self._archive(start).all(), self._end_of(start)
        return {key: game for key, game in games.items() if key < end}

    def record(self, game_id: str) -> Record | None:
        if record := self._live_record(game_id):
            return record
        game = self._archive(self._start_of(game_id)).all().get(game_id)
        return Record(game) if game else None

    def kept_record(self, game_id: str) -> Record | None:
        """As `record`, without a save that the device has yet to confirm."""
        if self._flushing and game_id in self._replaced:
            return self._replaced[game_id]
        return self.record(game_id)

    def is_live(self, game_id: str) -> bool:
        return game_id in self._live

    def live_ids(self, after: str = "") -> list[str]:
        """Of the games outside the archives, newest first."""
        return sorted((game_id for game_id in self._live if game_id > after), reverse=True)

    def games(self) -> Iterator[Game]:
        """Every game, newest first. A file is read only when the caller gets that far.

        Games may be saved, archived or deleted meanwhile: none that stays is missed or repeated.
        """
        end = _PAST_ALL
        while end > _FIRST:
            start = self._starts[bisect_left(self._starts, end) - 1]
            live = {game_id for game_id in self._live if start <= game_id < end}
            archived = self._archive(start).all()
            for game_id in sorted(live | archived.keys(), reverse=True):
                if game_id in live or game_id in self._live:
                    if game_id < end and (record := self.record(game_id)):
                        yield record.game
                elif game_id < end:
                    yield archived[game_id]
            end = start

    def rough_count(self) -> int:
        """About how many games there are, for a progress bar, without reading any."""
        return len(self._live) + len(self._starts) * ARCHIVE_SIZE

    def save(self, record: Record) -> None:
        game_id = record.game.id
        before = self.record(game_id)
        self._live_file(game_id).change({game_id: record})
        self._live.add(game_id)
        self._replaced.setdefault(game_id, before)

    def archive(self, games: Iterable[Game]) -> None:
        by_start: dict[str, dict[str, Game]] = defaultdict(dict)
        for game in games:
            by_start[self._start_of(game.id)][game.id] = game
        for start, added in by_start.items():
            self._add_to_archive(start, added)
            for game_id in added:
                self._drop_live(game_id)

    def _add_to_archive(self, start: str, added: dict[str, Game]) -> None:
        games = self._archived(start) | added
        ids = sorted(games)
        # Newest first, so that each new file covers only the games that are in it.
        while len(ids) > ARCHIVE_SIZE + ARCHIVE_SIZE // 4:
            cut = (len(ids) - 1) // ARCHIVE_SIZE * ARCHIVE_SIZE
            self._archive(ids[cut]).change({key: games[key] for key in ids[cut:]})
            insort(self._starts, ids[cut])
            del ids[cut:]
        shelf = self._archive(start)
        shelf.change({key: games[key] for key in ids}, remove=shelf.all().keys() - ids)

    def _drop_live(self, game_id: str) -> None:
        if game_id in self._live:
            self._live_file(game_id).delete()
            self._live.remove(game_id)
            del self._shelves[f"game-{game_id}"]

    def delete(self, game_id: str) -> None:
        # The archive's copy is the older, so it goes first.
        self._archive(self._start_of(game_id)).change({}, remove=[game_id])
        self._drop_live(game_id)
