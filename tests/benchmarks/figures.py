"""What the benchmarks share: the sizes, the data, and how a figure is taken and printed."""

import asyncio
import os
import shutil
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from scorekeeper.session import Session
from scorekeeper.storage import DiskFolder
from tests.benchmarks.generate import club_nights, game_of_length, store_of
from tests.tables import backup_of

STORES = (0, 10_000)
LENGTHS = (5, 1000)
EVENINGS = (1, 150)  # Of a club, with twelve games in each.
# Games stored, and rounds already played, for each case in which a tap is timed.
TAP_CASES = ((0, 0), (10_000, 0), (0, 99), (0, 999))
# Calls, then tricks: a legal round whoever deals.
ROUND = (3, 2, 4, 3, 4, 3, 3, 3)


class Figure(NamedTuple):
    what: str
    value: float
    unit: str
    most: float | None = None

    def __str__(self):
        target = "" if self.most is None else f"{self.most:g} {self.unit}"
        missed = " **missed**" if self.most is not None and self.value > self.most else ""
        shown = f"{self.value:.3g}" if self.value < 1000 else f"{self.value:.0f}"
        return f"| {self.what} | {shown} {self.unit} | {target}{missed} |"


def case_name(games, played):
    return f"{games:,} games stored, round {played + 1:,}"


def club_name(evenings):
    return "one evening" if evenings == 1 else f"{evenings} evenings"


def tap_figures(interface, taps, most, most_to_score):
    """From the milliseconds of each tap, by case."""
    first = statistics.median(taps[TAP_CASES[0]])
    for case, times in taps.items():
        median = statistics.median(times)
        yield Figure(f"{interface}: tap, {case_name(*case)}", median, "ms", most)
        if case in ((10_000, 0), (0, 99)):
            yield Figure(f"{interface}: the same, against the first", median / first, "×", 1.5)
    calling, scoring = (
        statistics.median(taps[TAP_CASES[0]][nth - 1 :: len(ROUND)])
        for nth in (len(ROUND) // 2, len(ROUND))
    )
    yield Figure(f"{interface}: the last call of a round", calling, "ms")
    yield Figure(f"{interface}: the tap that scores a round", scoring, "ms", most_to_score)


def settle_disk():
    """Or the first saves would wait for the benchmark's own copying to reach the disk."""
    if hasattr(os, "sync"):
        os.sync()


class Data:
    """Generated data folders, each made once and handed out as copies."""

    def __init__(self, work, seed):
        self.work, self.seed, self._copies = work, seed, 0

    def folder(self, games, played=None):
        """That many stored games and, with `played`, one in play with that many rounds."""
        original = self.work / f"store of {games}"
        if not original.exists():
            store_of(original, games, self.seed)
        copy = self._copy(original)
        if played is not None:
            backup = backup_of(game_of_length(played, self.seed))
            with ThreadPoolExecutor() as thread:  # The caller's thread may have a loop running.
                thread.submit(asyncio.run, Session(DiskFolder(copy)).restore(backup)).result()
        settle_disk()
        return copy

    def club(self, evenings):
        """A club's evenings for stakes, with their payments."""
        original = self.work / f"club of {evenings}"
        if not original.exists():
            club_nights(original, evenings, self.seed)
        copy = self._copy(original)
        settle_disk()
        return copy

    def _copy(self, original):
        self._copies += 1
        return shutil.copytree(original, self.work / f"copy {self._copies}")


class Stopwatch:
    """`with watch:` adds one lap to `laps`, in milliseconds."""

    def __init__(self):
        self.laps = []

    def __enter__(self):
        self._start = time.perf_counter()

    def __exit__(self, *_error):
        self.laps.append((time.perf_counter() - self._start) * 1000)

    @property
    def median(self):
        return statistics.median(self.laps)
