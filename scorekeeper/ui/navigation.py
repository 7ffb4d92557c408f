"""The stack of open screens, kept in step with the address and the back button."""

from collections.abc import Callable

from scorekeeper.ui.screen import Screen


def _route(screens: list[Screen]) -> str:
    return "/" + "/".join(screen.slug for screen in screens[1:])


class Navigation:
    def __init__(self, push_route: Callable[[str], object], moved: Callable[[], None]) -> None:
        self._push_route, self._moved = push_route, moved
        self.stack: list[Screen] = []
        self._deepest: list[Screen] = []  # What the browser's forward button leads back to.
        self._pushed: list[str] = []  # Addresses of ours that the browser has yet to echo.
        self._address = "/"

    @property
    def top(self) -> Screen:
        return self.stack[-1]

    def reset(self, *screens: Screen) -> None:
        self.stack = list(screens)
        if self.stack != self._deepest[: len(screens)]:
            self._deepest = self.stack
        self._moved()
        route = _route(self.stack)
        if route != self._address:
            self._address = route
            self._pushed.append(route)
            self._push_route(route)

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

    def start(self, address: str, *screens: Screen) -> None:
        self._address = address
        self.reset(*screens)

    def address_changed(self, route: str) -> None:
        if route in self._pushed:
            del self._pushed[: self._pushed.index(route) + 1]
            return
        self._address = route
        # The deepest screen that the address leads through, which is home at the least.
        trails = [self._deepest[:depth] for depth in range(len(self._deepest), 0, -1)]
        on_the_way = (trail for trail in trails if f"{route}/".startswith(f"{_route(trail)}/"))
        if trails:
            self._browse_to(next(on_the_way, trails[-1]))
