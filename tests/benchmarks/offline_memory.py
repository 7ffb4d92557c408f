"""The offline app's memory: the PSS of the browser's process for the page, workers included.

Needs Linux's /proc.
"""

import re
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.benchmarks.figures import ROUND, Figure
from tests.browser.offline import Device, StaticHost, put_files, wait_for_snapshot

# While a hand is played, the browser collects what the start left behind.
_HAND_MS = 45_000
_AFTER_MS = 5000  # The last download is done by then, but its garbage may not be collected.


def measure(data, site):
    if not Path("/proc/self/smaps_rollup").exists():
        return
    profile = data.work / "profile for memory"
    with (
        sync_playwright() as playwright,
        StaticHost(site) as host,
        Device(playwright.chromium, profile) as device,
    ):
        put_files(device.new_tab(), host.url, data.folder(0, 2))
        with _sampling(profile) as first_visit:
            wait_for_snapshot(phone := device.open(host.url))
            phone.page.wait_for_timeout(_AFTER_MS)
        phone = device.restart(host.url)
        for number in ROUND:
            phone.tap(number)
            phone.page.wait_for_timeout(500)
        at_first = _page_megabytes(profile)
        phone.page.wait_for_timeout(_HAND_MS)
        in_play = _page_megabytes(profile)
    yield Figure("Offline: the page's memory just after a start and a round", at_first, "MB")
    yield Figure("Offline: the page's memory in play, 45 s later", in_play, "MB", 300)
    yield Figure("Offline: the page's peak memory on the first visit", max(first_visit), "MB", 400)


@contextmanager
def _sampling(profile):
    samples, done = [], threading.Event()

    def sample():
        while not done.wait(0.2):
            samples.append(_page_megabytes(profile))

    thread = threading.Thread(target=sample)
    thread.start()
    try:
        yield samples
    finally:
        done.set()
        thread.join()


def _page_megabytes(profile):
    """Of the largest renderer that uses the profile. The others hold blank tabs."""
    sizes = [0]
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):  # It has ended, or is another user's.
            command = (process / "cmdline").read_bytes()
            if b"--type=renderer" in command and bytes(profile) in command:
                sizes += map(
                    int, re.findall(r"Pss: +(\d+)", (process / "smaps_rollup").read_text())[:1]
                )
    return max(sizes) * 1024 / 1e6
