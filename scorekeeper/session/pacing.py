"""Long jobs, a slice at a time so that no pad freezes meanwhile."""

import asyncio
from collections.abc import AsyncIterator, Callable
from time import perf_counter

from scorekeeper.game.model import Game
from scorekeeper.storage import Store

Progress = Callable[[float], None]

_SECONDS = 0.01


def unwatched(share: float) -> None:
    """The progress of a job that shows none."""


class Slice:
    """The time that a job may take before the event loop has a turn."""

    def __init__(self) -> None:
        self._end = perf_counter() + _SECONDS

    def is_up(self) -> bool:
        return perf_counter() >= self._end


async def every_game(store: Store, progress: Progress = unwatched) -> AsyncIterator[Game]:
    """Newest first, as they are stored."""
    about, time = store.rough_count(), Slice()
    for done, game in enumerate(store.games()):
        yield game
        if time.is_up():
            progress(min(1, done / about))
            await asyncio.sleep(0)
            time = Slice()


async def read_all(store: Store, progress: Progress = unwatched) -> None:
    """Bring every game into memory, for a job that must then see them all at one moment."""
    async for _game in every_game(store, progress):
        pass
    await asyncio.sleep(0)
