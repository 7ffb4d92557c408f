"""Every change reaches the store through here."""

import asyncio
import errno
import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from contextvars import ContextVar
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

from scorekeeper.game.edits import new_author
from scorekeeper.i18n import _
from scorekeeper.storage import Store

T = TypeVar("T")
P = ParamSpec("P")

_log = logging.getLogger(__name__)


# Set by a caller that has a Retry to offer. It is called when a change of its has failed, and the
# change then waits, so that after a Retry the caller goes on as if nothing had happened.
on_waiting_for_retry: ContextVar[Callable[[], object] | None] = ContextVar("waiting", default=None)


class NotSaved(Exception):
    """A change did not happen, and `Saver.failure` says why."""


class Saver:
    """Runs changes one at a time, in the order that they came.

    After a failed save, later changes are turned away until that one is retried or given up.
    Otherwise the next tap would quietly take the lost number's place.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self.author = new_author()  # Whose log of edits each change goes in.
        self.changes = 0  # Goes up whenever what is stored may have changed.
        self.given_up = 0  # Failed changes that were discarded.
        self._lock = asyncio.Lock()
        self._views: list[Callable[[], None]] = []
        self._failed: tuple[Callable[[], Any], OSError] | None = None
        self._waiting: asyncio.Future[Any] | None = None  # For the failed change's result.

    def change_author(self) -> None:
        """Call before an old copy comes back: its log of our edits may be out of date."""
        self.author = new_author()

    def subscribe(self, view: Callable[[], None]) -> Callable[[], None]:
        """Call `view` after each change. Returns the function that stops that."""
        self._views.append(view)
        return lambda: self._views.remove(view)

    @property
    def failure(self) -> str | None:
        if self._failed is None:
            return None
        code = self._failed[1].errno
        if code in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            return _("Not saved: there is no room left on this device.")
        if code in (errno.EACCES, errno.EPERM, errno.EROFS):
            return _("Not saved: the data folder cannot be written to.")
        return _("Not saved: the device's storage did not take it.")

    async def run(self, change: Callable[[], T], *, quietly: bool = False) -> T:
        """Make a change and wait until it is kept. It must be safe to run again if it fails.

        `quietly` leaves the views alone, for one part of a longer job.
        """
        async with self._lock:
            if self._failed:
                raise NotSaved
            try:
                return await self._attempt(change, quietly)
            except NotSaved:
                if (now_waiting := on_waiting_for_retry.get()) is None:
                    raise
                outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
                self._waiting = outcome
        now_waiting()
        return await outcome

    async def retry(self) -> None:
        async with self._lock:
            if self._failed:
                change, self._failed = self._failed[0], None
                self._read_afresh()
                try:
                    result = await self._attempt(change, quietly=True)
                    if waiting := self._stop_waiting():
                        waiting.set_result(result)
                finally:
                    if not self._failed and (waiting := self._stop_waiting()):
                        waiting.set_exception(NotSaved())  # It was refused this time.
                    self._tell()

    def give_up(self) -> None:
        if self._failed:
            self._failed, self.given_up = None, self.given_up + 1
            if waiting := self._stop_waiting():
                waiting.set_exception(NotSaved())
            self._read_afresh()
            self._tell()

    def _stop_waiting(self) -> "asyncio.Future[Any] | None":
        waiting, self._waiting = self._waiting, None
        return waiting if waiting and not waiting.done() else None

    async def _attempt(self, change: Callable[[], T], quietly: bool) -> T:
        try:
            try:
                result = change()
            finally:
                self.changes += 1
            await self._store.flush()
        except OSError as error:
            self._failed = change, error
            self._read_afresh()
            self._tell()
            raise NotSaved from error
        if not quietly:
            self._tell()
        return result

    def _read_afresh(self) -> None:
        self.changes += 1
        with suppress(OSError):  # While the folder is gone, what is held is all that we can show.
            self._store.forget()

    def _tell(self) -> None:
        for view in list(self._views):
            try:
                view()
            except Exception:  # One broken tab must not stop the scorer's.
                _log.exception("A view could not be redrawn")


class _HasSaver(Protocol):
    _saver: Saver


S = TypeVar("S", bound=_HasSaver)


def saved(
    method: Callable[Concatenate[S, P], T],
) -> Callable[Concatenate[S, P], Coroutine[Any, Any, T]]:
    """Make a method one change, to be awaited. As in `Saver.run`, it must be safe to run again."""

    @wraps(method)
    async def run(self: S, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._saver.run(partial(method, self, *args, **kwargs))

    return run
