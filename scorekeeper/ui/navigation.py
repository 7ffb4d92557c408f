"""The stack of open screens, kept in step with the address and the back button."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import flet as ft

from scorekeeper.ui.screen import Screen


def _route(screens: list[Screen]) -> str:
    return "/" + "/".join(screen.slug for screen in screens[1:])


class Navigation:
    def __init__(self, moved: Callable[[], None]) -> None:
        self._moved = moved
        self.stack: list[Screen] = []
        self._deepest: list[Screen] = []  # What the browser's forward button leads back to.

    @property
    def top(self) -> Screen:
        return self.stack[-1]

    @property
    def route(self) -> str:
        return _route(self.stack)

    def reset(self, *screens: Screen) -> None:
        self.stack = list(screens)
        if self.stack != self._deepest[: len(screens)]:
            self._deepest = self.stack
        self._moved()

    def open(self, screen: Screen, origin: Screen | None = None) -> None:
        """With an `origin`, a second tap on the same button opens nothing more."""
        if origin in (None, self.top):
            self.reset(*self.stack, screen)

    def replace(self, screen: Screen) -> None:
        self.reset(*self.stack[:-1], screen)

    def back(self) -> None:
        self._browse_to(self.stack[:-1] or self.stack)

    def _browse_to(self, screens: list[Screen]) -> None:
        left = self.top
        self.reset(*screens)
        if left not in screens:
            left.backed_out()

    def leave(self, screen: Screen) -> None:
        """Close a screen that is done with, and those above it. A double tap closes no more."""
        if screen in self.stack[1:]:
            self.reset(*self.stack[: self.stack.index(screen)])
            self._deepest = self.stack

    def browse(self, route: str) -> None:
        """Go to the deepest screen that an address leads through, which is home at the least."""
        trails = [self._deepest[:depth] for depth in range(len(self._deepest), 0, -1)]
        on_the_way = (trail for trail in trails if f"{route}/".startswith(f"{_route(trail)}/"))
        self._browse_to(next(on_the_way, trails[-1]))


class Address:
    """The page's own address, which follows the screens, and which the user can change too."""

    def __init__(self, page: ft.Page, nav: Navigation) -> None:
        self._page, self._nav = page, nav
        self._route = page.route
        self._changing = False
        # Flutter's first frame puts back the address that it started with.
        self.painted = asyncio.Event()

    async def follow(self) -> None:
        if self._changing:
            return
        self._changing = True
        try:
            await self.painted.wait()
            while self._route != self._nav.route:
                self._route = self._nav.route
                with suppress(RuntimeError):  # The tab was closed.
                    await self._page.push_route(self._route)
        finally:
            self._changing = False

    def changed(self, route: str) -> None:
        if self._nav.stack and not self._changing and route != self._route:
            self._route = route
            self._nav.browse(route)
