"""Finished games, many to a file.

An archive is named after the lowest id that it covers, so no index is needed. A few games that a
restore adds to a large archive go in a supplement beside it, until the archive is next written.
"""

from bisect import bisect_left, bisect_right, insort
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import groupby
from typing import TypeVar

from tinydb.queries import QueryLike

from scorekeeper.game.model import FIRST_ID, Game
from scorekeeper.storage.files import Files

T = TypeVar("T")

ARCHIVE_SIZE = 200  # In short games.
PAST_ALL = "g"
_ROUNDS_A_GAME = 15  # This many more rounds take about as many bytes as another short game.
_MOST_SUPPLEMENTS = 8


def size_of(game: Game) -> int:
    return 1 + len(game.rounds) // _ROUNDS_A_GAME


def batches(items: Iterable[T], size: Callable[[T], int]) -> Iterator[list[T]]:
    """Runs of items, each of them one archive's worth."""
    batch: list[T] = []
    filled = 0
    for item in items:
        if batch and filled + size(item) > ARCHIVE_SIZE:
            yield batch
            batch, filled = [], 0
        batch.append(item)
        filled += size(item)
    if batch:
        yield batch


def _size(games: Mapping[str, Game]) -> int:
    return sum(map(size_of, games.values()))


class Archives:
    def __init__(self, files: Files) -> None:
        self._files = files
        self._supplements: dict[str, list[int]] = defaultdict(list)
        for name in files.found(r"archive-([0-9a-f]{20}-\d{1,9})"):
            start, number = name.split("-")
            insort(self._supplements[start], int(number))
        self._starts = sorted(
            {FIRST_ID, *files.found("archive-([0-9a-f]{20})"), *self._supplements}
        )

    def __len__(self) -> int:
        return len(self._starts)

    def start_before(self, end: str) -> str:
        return self._starts[bisect_left(self._starts, end) - 1]

    def _start_of(self, game_id: str) -> str:
        return self._starts[max(0, bisect_right(self._starts, game_id) - 1)]

    def _names(self, start: str) -> list[str]:
        """The archive's files. Of two copies of a game, that in the later file counts."""
        return [f"archive-{start}", *(f"archive-{start}-{n}" for n in self._supplements[start])]

    def get(self, game_id: str) -> Game | None:
        names = reversed(self._names(self._start_of(game_id)))
        return next(filter(None, (self._files[name][Game].get(game_id) for name in names)), None)

    def games(self, start: str, query: QueryLike | None = None) -> dict[str, Game]:
        found: dict[str, Game] = {}
        for name in self._names(start):
            table = self._files[name][Game]
            found = {key: game for key, game in found.items() if key not in table.all()}
            found |= table.search(query)
        # A split that was cut short leaves copies behind that a later archive now covers.
        end = next(iter(self._starts[bisect_right(self._starts, start) :]), PAST_ALL)
        return {key: game for key, game in found.items() if key < end}

    def add(self, games: Iterable[Game], *, sparingly: bool = False) -> None:
        """`sparingly` writes little more than the games themselves."""
        by_start: dict[str, dict[str, Game]] = defaultdict(dict)
        for game in games:
            by_start[self._start_of(game.id)][game.id] = game
        for start, added in by_start.items():
            held = self.games(start)
            if held and min(added) > max(held) and _size(held | added) > ARCHIVE_SIZE:
                self._write(min(added), added)
            elif sparingly and 2 * _size(held) > _size(added) and self._can_supplement(start):
                self._supplement(start, added)
            else:
                self._fold(start)
                self._write(start, held | added)

    def remove(self, game_ids: Iterable[str]) -> None:
        for start, ids in groupby(sorted(filter(self.get, game_ids)), self._start_of):
            self._fold(start)
            self._files[f"archive-{start}"].change(Game, {}, remove=ids)

    def _can_supplement(self, start: str) -> bool:
        return len(self._supplements[start]) < _MOST_SUPPLEMENTS

    def _supplement(self, start: str, games: Mapping[str, Game]) -> None:
        number = max(self._supplements[start], default=0) + 1
        self._files[f"archive-{start}-{number}"].change(Game, games)
        self._supplements[start].append(number)

    def _fold(self, start: str) -> None:
        """Move the supplements into the archive. The oldest goes first, as it hides no other."""
        if self._supplements[start]:
            self._files[f"archive-{start}"].change(Game, self.games(start))
        for name in self._names(start)[1:]:
            self._files.delete(name)
            del self._supplements[start][0]

    def _write(self, start: str, games: Mapping[str, Game]) -> None:
        pieces = [sorted(games)]
        if _size(games) > ARCHIVE_SIZE + ARCHIVE_SIZE // 4:
            pieces = list(batches(pieces[0], lambda key: size_of(games[key])))
        # Newest first, so that each new file covers only the games that are in it.
        for ids in reversed(pieces):
            first = start if ids is pieces[0] else ids[0]
            file = self._files[f"archive-{first}"]
            file.change(Game, {key: games[key] for key in ids}, file[Game].all().keys() - ids)
            if first not in self._starts:
                insort(self._starts, first)
