"""Running what the user asks for: in their language, past the double-tap guard, then a redraw."""

import asyncio
import contextvars
import inspect
from collections.abc import Awaitable, Callable, Hashable
from functools import partial
from typing import Any, ParamSpec

import flet as ft

from scorekeeper.i18n import Locale, using_locale
from scorekeeper.session import NotSaved
from scorekeeper.session.saving import on_waiting_for_retry
from scorekeeper.ui.shell.double_tap import DoubleTapGuard, Finger
from scorekeeper.ui.shell.notices import Message, Notices, explain

P = ParamSpec("P")
Handler = Callable[[ft.Event[Any]], Awaitable[None]]


class Actions:
    def __init__(
        self,
        notices: Notices,
        guard: DoubleTapGuard,
        locale: Callable[[], Locale],
        redraw: Callable[[], None],
    ) -> None:
        self._notices, self._guard, self._locale, self.redraw = notices, guard, locale, redraw
        self._tasks: set[asyncio.Task[None]] = set()
        # Another tab's change may start a task here, and Flet finds its page through the context.
        self._context = contextvars.copy_context()

    def do(self, action: Callable[P, Any], /, *args: P.args, **kwargs: P.kwargs) -> Handler:
        """A tap's handler. It may move anything, so a quick second tap counts for nothing."""
        return self.at(None, action, *args, **kwargs)

    def at(
        self, place: Hashable, action: Callable[P, Any], /, *args: P.args, **kwargs: P.kwargs
    ) -> Handler:
        """As `do`, for a control that moves nothing: only a second tap on `place` is ignored."""

        async def handler(event: ft.Event[Any]) -> None:
            perform = partial(self.perform, action, *args, **kwargs)
            if not await self._guard.tap(
                perform, Finger.of(event.data), (action, args, kwargs), place
            ):
                self.redraw()  # A switch has moved by itself, and goes back to what is saved.

        return handler

    def key(
        self,
        place: Hashable,
        action: Callable[[], Any],
        phase: Callable[[], Hashable] = lambda: 0,
        ignored: Callable[[], object] = lambda: None,
    ) -> Handler:
        """As `at`, for a key whose quick taps all count for as long as `phase` stays the same."""

        async def handler(event: ft.Event[Any]) -> None:
            perform = partial(self.perform, action)
            if not await self._guard.key(perform, Finger.of(event.data), place, phase):
                await self.run(ignored)

        return handler

    async def perform(self, action: Callable[P, Any], /, *args: P.args, **kwargs: P.kwargs) -> None:
        """Something that the user did, which takes the last message away.

        Where a save fails, this returns and the action waits: Retry then finishes all of it.
        """
        self._notices.message = None
        over = asyncio.Event()

        async def to_the_end() -> None:
            on_waiting_for_retry.set(over.set)
            try:
                await self.run(action, *args, **kwargs)
            finally:
                over.set()

        self._keep(asyncio.create_task(to_the_end()))
        await over.wait()

    async def run(self, action: Callable[P, Any], /, *args: P.args, **kwargs: P.kwargs) -> None:
        """Show any refusal, and redraw."""
        with using_locale(self._locale()):
            try:
                if inspect.isawaitable(result := action(*args, **kwargs)):
                    await result
            except NotSaved:
                pass  # Every tab shows the failure, with its Retry.
            except Exception as error:
                self._notices.message = Message(explain(error), problem=True)
        self.redraw()

    def spawn(
        self, job: Callable[P, Any], /, *args: P.args, **kwargs: P.kwargs
    ) -> asyncio.Task[None]:
        task: asyncio.Task[None] = asyncio.create_task(
            job(*args, **kwargs), context=self._context.copy()
        )
        return self._keep(task)

    def _keep(self, task: asyncio.Task[None]) -> asyncio.Task[None]:
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task
