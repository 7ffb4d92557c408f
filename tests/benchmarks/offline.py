"""The installed offline app: taps, exports, the start, and memory."""

import re
import shutil
import statistics
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from scorekeeper.hosting.phone import build_site
from tests.benchmarks import offline_memory, offline_start, transfer
from tests.benchmarks.figures import ROUND, TAP_CASES, Figure, settle_disk, tap_figures
from tests.browser.offline import Device, StaticHost, put_files, wait_for_snapshot

# In Python's worker: from a tap's arrival to the answer, the wait for the database included.
_TIME_TAPS = """() => {
    self.taps = [];
    let cameAt = null, waited = 0;
    const begin = IDBDatabase.prototype.transaction;
    IDBDatabase.prototype.transaction = function (...options) {
        const [transaction, since] = [begin.apply(this, options), performance.now()];
        transaction.addEventListener("complete", () => (waited = performance.now() - since));
        return transaction;
    };
    const [hear, tell] = [self.onmessage, self.postMessage];
    self.onmessage = (event) => {
        if (new TextDecoder().decode(event.data).includes("click")) cameAt = performance.now();
        hear(event);
    };
    self.postMessage = (...message) => {
        if (cameAt !== null) taps.push([performance.now() - cameAt, waited]);
        cameAt = null;
        tell.apply(self, message);
    };
}"""


def measure(data):
    site, installed = data.work / "site", data.work / "installed"
    build_site(site)
    with sync_playwright() as playwright:
        with StaticHost(site) as host, Device(playwright.chromium, installed) as device:
            wait_for_snapshot(device.open(host.url))

        @contextmanager
        def opened(folder):
            profile = shutil.copytree(installed, data.work / "profile")
            with Device(playwright.chromium, profile) as device:
                put_files(device.new_tab(), host.url, folder)
                phone = device.open(host.url)
                phone.button(re.compile("^(Undo|Receive)$")).wait_for()  # In play, or at home.
                settle_disk()
                yield phone
            shutil.rmtree(profile)

        taps, waits = {}, []
        for case in TAP_CASES:
            with opened(data.folder(*case)) as phone:
                timed = _taps(phone, rounds=4 if case == TAP_CASES[0] else 2)
            taps[case] = [whole for whole, _waited in timed]
            waits.append(statistics.median(waited for _whole, waited in timed))
        yield from tap_figures("Offline", taps, 15, 25)
        yield Figure("Offline: of a tap, the longest median wait for IndexedDB", max(waits), "ms")
        yield from transfer.measure("Offline", opened, data, 3)

    yield from offline_start.measure(data, site)
    yield from offline_memory.measure(data, site)


def _taps(phone, rounds):
    worker = next(w for w in phone.page.workers if w.url.endswith("/worker.js"))
    worker.evaluate(_TIME_TAPS)
    for number in ROUND * rounds:
        phone.tap(number)
        phone.page.wait_for_timeout(500)
    return worker.evaluate("taps")
