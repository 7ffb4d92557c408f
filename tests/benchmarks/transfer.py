"""Games on their way in and out, through a browser: for the served app and the offline one.

Each takes `opened`, which opens the app on a data folder and gives its `Phone`.
"""

import time

from tests.benchmarks.figures import EVENINGS, LENGTHS, Figure, club_name
from tests.benchmarks.generate import game_of_length
from tests.browser.screens import starts
from tests.formats.samples import export

EXPORTS = ("Picture", "PDF", "Excel", "CSV", "JSON")
_SHOWS = "words => document.querySelector('flt-semantics-host').innerHTML.includes(words)"


def measure(interface, opened, data, most):
    """`most` is the target, in seconds, for the smallest case of each."""
    for rounds in LENGTHS:
        with opened(data.folder(0, rounds)) as phone:
            yield from _exports(interface, phone, rounds, most if rounds == LENGTHS[0] else None)
    with opened(data.folder(0, 0)) as phone:
        yield from _import(interface, phone, data, LENGTHS[0], most)
        yield from _import(interface, phone, data, LENGTHS[-1], None)
    for evenings in EVENINGS:
        target = most if evenings == EVENINGS[0] else None
        yield from _hand_over(interface, opened, data, evenings, target)


def _start_with(phone, name):
    """Taps a button, and gives the time at which it did, with no pause counted."""
    phone.button(name).wait_for()
    phone.pause()
    start = time.perf_counter()
    phone.touch(phone.button(name), at_once=True)
    return start


def _seconds_until(phone, words, tap=None):
    start = _start_with(phone, tap) if tap else time.perf_counter()
    phone.page.wait_for_function(_SHOWS, arg=words)
    return time.perf_counter() - start


def _exports(interface, phone, rounds, most):
    """From the play screen. Each format is timed on its first use, imports included."""
    phone.tap("Menu", "Share or hand over", "Share the scoresheet")
    phone.button("Picture").wait_for()
    phone.page.wait_for_timeout(1500)  # As long as it takes to read the screen.
    seconds = {}
    for name in EXPORTS:
        if name == "PDF":
            phone.tap("More ways")
        with phone.page.expect_download():
            start = _start_with(phone, name)
        seconds[name] = time.perf_counter() - start
    label = f"{interface}: first picture of {rounds:,} rounds"
    yield Figure(label, seconds.pop("Picture"), "s", most)
    slowest = max(seconds, key=seconds.get)
    label = f"{interface}: slowest other export of {rounds:,} rounds ({slowest})"
    yield Figure(label, seconds[slowest], "s", most)


def _import(interface, phone, data, rounds, most):
    """From a game. A workbook is the slowest to read, and the first has its library to load."""
    workbook = data.work / "sheet.xlsx"
    workbook.write_bytes(export(game_of_length(rounds, data.seed), "xlsx"))
    phone.upload(workbook, "Back", "Receive", starts("Choose a file"))
    shown = _seconds_until(phone, "Score it by")
    yield Figure(f"{interface}: preview of a workbook of {rounds:,} rounds", shown, "s", most)
    kept = _seconds_until(phone, "Undo", tap="Import")
    yield Figure(f"{interface}: the same, imported", kept, "s", most)


def _hand_over(interface, opened, data, evenings, most):
    """As a file, which holds all of it, to a phone that has nothing."""
    sent = data.work / "hand-over.json"
    with opened(data.club(evenings)) as giver:
        giver.tap("Result", "Share", "More ways")
        packed = _seconds_until(giver, "Send a file", tap=starts("Hand over"))
        giver.download("Send a file").save_as(sent)
    with opened(data.folder(0)) as taker:
        taker.upload(sent, "Receive", starts("Choose a file"))
        shown = _seconds_until(taker, "Accept")
        kept = _seconds_until(taker, "Open the game", tap="Accept")
    yield Figure(f"{interface}: hand-over of {club_name(evenings)}, packed", packed, "s", most)
    yield Figure(f"{interface}: the same, previewed on another phone", shown, "s", most)
    yield Figure(f"{interface}: the same, taken in", kept, "s", most)
