"""Python's share of the served app: the real screens and store, with no browser to wait for."""

import asyncio
import gc
import random
import time
import tracemalloc
from collections import defaultdict
from functools import partial
from statistics import median

from msgspec.structs import replace

from scorekeeper.formats.backup import read_backup, write_backup
from scorekeeper.formats.exports import FORMATS
from scorekeeper.game.tally import tally_of
from scorekeeper.rules import PRESETS
from scorekeeper.session import Session
from scorekeeper.storage import DiskFolder
from tests.benchmarks.figures import ROUND, TAP_CASES, Figure, Stopwatch, tap_figures
from tests.benchmarks.generate import game_of_length
from tests.formats.layouts import points_only, saved
from tests.formats.samples import read_sheet
from tests.tables import NAMES, random_number, sheet_of
from tests.ui.headless import Headless, clock

RUNS = 3


def measure(data):
    yield from tap_figures("Python", asyncio.run(_taps(data)), 5, 10)
    yield from asyncio.run(_other_tables(data))
    yield from asyncio.run(_looking_back(data))
    yield from asyncio.run(_accounts(data))
    yield from _growth(data)


async def _taps(data):
    watches = defaultdict(Stopwatch)
    for _run in range(RUNS):
        for case in TAP_CASES:
            app = await Headless.open(Session(DiskFolder(data.folder(*case))))
            for number in ROUND * 2:
                key = app.button(number)
                clock.now += 1
                with watches[case]:
                    await app.send(key, "click")
            await app.close()
    return {case: watch.laps for case, watch in watches.items()}


async def _other_tables(data):
    """Whole games, so the last round and what it takes to win are among the taps."""
    tables = {
        "Call Break, 4 seats": ("call-break", 4),
        "Kachuful, 4 seats": ("kachuful", 4),
        "Kachuful, 10 seats": ("kachuful", 10),
        "Spades, 4 seats": ("spades", 4),
    }
    rng, watches = random.Random(data.seed), defaultdict(Stopwatch)
    for _run in range(RUNS):
        for label, (preset, seats) in tables.items():
            session = Session(DiskFolder(data.folder(0)))
            game_id = await session.start(NAMES[:seats], PRESETS[preset], 0)
            app = await Headless.open(session)
            while not (tally := session.sheet(game_id).tally).finished and len(tally.rows) < 9:
                key = app.button(random_number(rng, tally.game))
                clock.now += 1
                with watches[label]:
                    await app.send(key, "click")
            await app.close()
    figures = [
        Figure(f"Python: tap through a game, {label}", watch.median, "ms", 5)
        for label, watch in watches.items()
    ]
    ten, four = (watches[f"Kachuful, {seats} seats"].median for seats in (10, 4))
    return [*figures, Figure("Python: a tap with 10 seats, against 4", ten / four, "×", 1.5)]


async def _looking_back(data):
    history, first, again = Stopwatch(), Stopwatch(), Stopwatch()
    table_again = Stopwatch()
    for _run in range(RUNS):
        session = Session(DiskFolder(data.folder(10_000)))
        app = await Headless.open(session)
        await app.tap("Standings", "Back")
        standings = app.button("Standings")
        clock.now += 1
        with table_again:
            await app.send(standings, "click")
        assert app.says("average place")
        await app.close()

        session = Session(DiskFolder(data.folder(10_000)))
        app = await Headless.open(session)
        past_games = app.button("Past games")
        clock.now += 1
        with history:
            await app.send(past_games, "click")
        await app.tap("Back", "Players")
        for watch in (first, again):
            player = app.button(session.roster.known()[0].name)
            clock.now += 1
            with watch:
                await app.send(player, "click")
            assert "Head to head" in app.read()
            await app.tap("Back")
        await app.close()
    return [
        Figure("Python: first page of history, 10,000 games", history.median, "ms", 50),
        Figure("Python: statistics, 10,000 games, first time", first.median, "ms", 1000),
        Figure("Python: standings, 10,000 games, again", table_again.median, "ms", 100),
        Figure("Python: statistics, 10,000 games, again", again.median, "ms", 100),
    ]


async def _open_home(path):
    """The processor time, in milliseconds, until Home has its debts and standings.

    First from the opening of the data folder, and then from a rename.
    """
    start = time.process_time()
    app = await Headless.open(Session(DiskFolder(path)))
    opened = time.process_time()
    assert app.says("Still owed") and app.says("All time")
    await app.session.roster.rename(app.session.roster.known()[0].id, "Zubin")
    await app.settle()
    renamed = time.process_time()
    await app.close()
    return (opened - start) * 1000, (renamed - opened) * 1000


async def _accounts(data):
    """Neither store has its evenings in groups yet, as after the upgrade."""
    laps = defaultdict(list)
    for _run in range(RUNS):
        club = data.club(150)
        stores = {"10,000 games": data.folder(10_000), "150 evenings of 16 people": club}
        for label, path in stores.items():
            first, renamed = await _open_home(path)
            laps[f"{label}, first time"].append(first)
            laps[f"{label}, after a rename"].append(renamed)
    return [
        Figure(f"Python: Home, {label}", median(times), "ms", 1000) for label, times in laps.items()
    ]


def _cost(job):
    """The least time of a few runs, and the most memory of one."""
    watch = Stopwatch()
    for _run in range(3):
        with watch:
            job()
    gc.collect()  # Empties the free lists, whose objects tracemalloc would not see.
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(watch.laps), peak


def _jobs_for_rounds(data, rounds):
    game = game_of_length(rounds, data.seed)
    sheet = sheet_of(game)
    # Points alone cannot tell of a foul.
    unmarked = sheet_of(replace(game, rounds=tuple(replace(r, foul=()) for r in game.rounds)))
    return {
        "scoring": partial(tally_of, game),
        "reading CSV": partial(read_sheet, FORMATS["csv"].write(sheet), game.rules),
        "reading XLSX": partial(read_sheet, FORMATS["xlsx"].write(sheet), game.rules),
        "reading points": partial(read_sheet, saved(points_only(unmarked)), game.rules),
        **{f"writing {key}": partial(format.write, sheet) for key, format in FORMATS.items()},
    }


def _jobs_for_games(data, games):
    folder = DiskFolder(data.folder(games))
    backup = write_backup(Session(folder).backup())
    return {
        "statistics": lambda: asyncio.run(Session(folder).history.results()),
        "backing up": lambda: write_backup(Session(folder).backup()),
        "restoring": lambda: asyncio.run(
            Session(DiskFolder(data.folder(0))).restore(read_backup(backup))
        ),
    }


def _growth(data):
    for what, jobs, size in (("rounds", _jobs_for_rounds, 100), ("games", _jobs_for_games, 1000)):
        small, large = (
            {k: _cost(job) for k, job in jobs(data, n).items()} for n in (size, size * 10)
        )
        for at, cost in enumerate(("time", "memory")):
            ratio, job = max((large[job][at] / small[job][at], job) for job in small)
            label = f"Python: {size:,} to {size * 10:,} {what}, worst {cost} ({job})"
            yield Figure(label, ratio, "×", 12)
