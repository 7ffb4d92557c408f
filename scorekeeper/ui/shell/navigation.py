"""The stack of open screens, kept in step with the address and the back button."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Generic, Protocol, TypeVar

import flet as ft


class Navigable(Protocol):
    """What navigation needs of a screen."""

    slug: str

    def backed_out(self) -> None: ...


S = TypeVar("S", bound=Navigable)


def _route(screens: list[S]) -> str:
    return "/" + "/".join(screen.slug for screen in screens[1:])


class Navigation(Generic[S]):
    def __init__(self, moved: Callable[[], None]) -> None:
        self._moved = moved
        self.stack: list[S] = []
        self.moves = 0  # From one screen to another.
        self._deepest: list[S] = []  # What the browser's forward button leads back to.

    @property
    def top(self) -> S:
        return self.stack[-1]

    @property
    def route(self) -> str:
        return _route(self.stack)

    def reset(self, *screens: S) -> None:
        self.moves += self.stack[-1:] != [screens[-1]]
        self.stack = list(screens)
        if self.stack != self._deepest[: len(screens)]:
            self._deepest = self.stack
        self._moved()

    def open(self, screen: S) -> None:
        self.reset(*self.stack, screen)

    def replace(self, screen: S) -> None:
        self.reset(*self.stack[:-1], screen)

    def back(self) -> None:
        self._browse_to(self.stack[:-1] or self.stack)

    def _browse_to(self, screens: list[S]) -> None:
        left = self.top
        self.reset(*screens)
        if left not in screens:
            left.backed_out()

    def leave(self, screen: S) -> None:
        """Close a screen that is done with, and those above it."""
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

    def __init__(self, page: ft.Page, nav: Navigation[Any]) -> None:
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
