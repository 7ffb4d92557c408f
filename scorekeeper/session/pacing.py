"""Long jobs, a slice at a time so that no pad freezes meanwhile."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable
from time import perf_counter

from scorekeeper.game.model import Game
from scorekeeper.storage import Store

Progress = Callable[[float], None]

_SECONDS = 0.01


def unwatched(share: float) -> None:
    """The progress of a job that shows none."""


async def paced(
    store: Store, pages: Iterable[list[Game]], progress: Progress = unwatched
) -> AsyncIterator[list[Game]]:
    """The store's pages, giving the event loop a turn now and then."""
    count, pause_at = store.page_count(), perf_counter() + _SECONDS
    for done, page in enumerate(pages):
        yield page
        if perf_counter() >= pause_at:
            progress(min(1, done / count))
            await asyncio.sleep(0)
            pause_at = perf_counter() + _SECONDS


async def read_all(store: Store) -> None:
    """Bring every game into memory, for a job that must then see them all at one moment."""
    async for _page in paced(store, store.pages()):
        pass
    await asyncio.sleep(0)
