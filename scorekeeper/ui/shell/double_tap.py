"""The one guard against double taps."""

import asyncio
import math
from collections.abc import Awaitable, Callable, Hashable
from time import monotonic
from typing import NamedTuple

SECONDS = 0.4
_SAME_SPOT = 40  # Pixels.

Action = Callable[[], Awaitable[None]]


class Finger(NamedTuple):
    """A tap as the browser stamped it. Our page sends this with each click; a native app cannot."""

    milliseconds: int
    x: int
    y: int

    @classmethod
    def of(cls, data: object) -> "Finger | None":
        try:
            return cls(*map(int, str(data).split(",")))
        except (ValueError, TypeError):
            return None


class _Tap(NamedTuple):
    at: float
    finger: Finger | None
    place: Hashable  # None: anything may lie under the finger now.
    phase: Hashable = None  # Of the round, for a key of the pad.

    def is_soon_after(self, first: "_Tap") -> bool:
        if self.finger and first.finger:
            gap = (self.finger.milliseconds - first.finger.milliseconds) / 1000
            return 0 <= gap < SECONDS and math.dist(self.finger[1:], first.finger[1:]) < _SAME_SPOT
        return self.at - first.at < SECONDS

    def doubles(self, first: "_Tap") -> bool:
        repeats = self.phase is not None and (self.place, self.phase) == (first.place, first.phase)
        return first.place in (None, self.place) and not repeats and self.is_soon_after(first)


class DoubleTapGuard:
    """A control that stays put names its own place, so that its neighbours are never held up.

    `layout` gives a value that changes whenever such controls move. So does `banners`, but the
    pad stays where it is for those.
    """

    def __init__(self, layout: Callable[[], object], banners: Callable[[], object]) -> None:
        self._layout, self._banners = layout, banners
        self._last = _Tap(-math.inf, None, None)
        self._running: list[object] = []
        self._keys_in_order = asyncio.Lock()

    async def tap(
        self, action: Action, finger: Finger | None, job: object, place: Hashable
    ) -> bool:
        """False where the tap is ignored. Two taps that ask for the same `job` do it once."""
        if job in self._running:
            return False
        self._running.append(job)
        try:
            return await self._admit(_Tap(monotonic(), finger, place), action)
        finally:
            self._running.remove(job)

    async def key(
        self, action: Action, finger: Finger | None, place: Hashable, phase: Callable[[], Hashable]
    ) -> bool:
        """Quick taps of one key all count, for as long as the phase stays the same."""
        at = monotonic()
        async with self._keys_in_order:  # The phase is known only once the last key is saved.
            return await self._admit(_Tap(at, finger, place, phase()), action)

    async def _admit(self, tap: _Tap, action: Action) -> bool:
        if tap.doubles(self._last):
            return False
        self._last, layout, banners = tap, self._layout(), self._banners()
        await action()
        moved = self._layout() != layout or (tap.phase is None and self._banners() != banners)
        if moved and self._last is tap:
            self._last = _Tap(monotonic(), tap.finger, None)
        return True
