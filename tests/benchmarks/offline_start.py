"""The offline app's size, and its start beside a yardstick.

That is one button on our own host, with its snapshot: the least that our screens could take.

Each start is a new browser with its host stopped, timed from navigation until the screen is
usable: for us, the play screen of a half-played game. The apps take turns, so that a busy
machine slows them alike.
"""

import gzip
import io
import json
import statistics
import tarfile
from contextlib import ExitStack

from playwright.sync_api import sync_playwright

from scorekeeper.hosting.phone.build import write_site
from tests.benchmarks.figures import STORES, Figure
from tests.browser.offline import Device, StaticHost, put_files, wait_for_snapshot

# For the browser to finish its own start, and at first to save the code that it compiled.
_SETTLE_MS = 2500
# In place of our screens.
_ONE_BUTTON = b"""
import flet as ft

async def open_app(page, session, host):
    page.add(ft.Button("Undo"))
"""
_NOTE_WHEN_USABLE = """
new MutationObserver((_, observer) => {
    if (!document.getElementById("summary")) return;
    observer.disconnect();
    // A task that is queued in a frame runs once that frame is painted.
    requestAnimationFrame(() => setTimeout(() => (window.readableAt = performance.now())));
}).observe(document, { childList: true, subtree: true });

const watch = setInterval(() => {
    const buttons = [...document.querySelectorAll("flt-semantics[role=button]")];
    if (document.getElementById("loading")) return;
    if (!buttons.some((button) => (button.ariaLabel ?? button.textContent) === "Undo")) return;
    window.usableAt = performance.now();
    clearInterval(watch);
}, 20);
"""


def measure(data, site, runs=5, stored=(0, STORES[-1])):
    work = data.work
    _build_one_button(work / "one button", site)
    sites = {"one button": work / "one button", **dict.fromkeys(stored, site)}
    with ExitStack() as stack:
        playwright = stack.enter_context(sync_playwright())
        apps = {}
        for label, folder in sites.items():
            device = stack.enter_context(Device(playwright.chromium, work / f"profile {label}"))
            with StaticHost(folder) as host:
                if label in stored:
                    put_files(device.new_tab(), host.url, data.folder(label, 2))
                wait_for_snapshot(_start(device, host.url)[0])
                device.close()
            apps[label] = device, host.url

        seconds = {label: [] for label in apps}
        readable = []
        for run in range(runs + 1):
            for label, (device, url) in apps.items():
                phone, usable = _start(device, url)
                seconds[label].append(usable)
                if label == stored[0]:
                    readable.append(phone.page.evaluate("window.readableAt") / 1000)
                if run < 2:
                    phone.page.wait_for_timeout(_SETTLE_MS)
                device.close()

    # The first round only fills the browser's own caches of compiled code.
    floor, empty, full = (statistics.median(times[1:]) for times in seconds.values())
    summary = statistics.median(readable[1:])
    yield Figure("Offline: launch to the names and totals", summary, "s", 0.3)
    yield Figure("Offline: launch to play screen", empty, "s")
    against = f"Offline: launch, against one button on our own host ({floor:.2f} s)"
    yield Figure(against, empty / floor, "×", 1.1)
    yield Figure("Offline: start with 10,000 games, against none", full / empty, "×", 1.2)
    first, other = (first_load_bytes(site, chromium=is_it) / 1e6 for is_it in (True, False))
    yield Figure("Offline: download before the first screen, in Chromium", first, "MB", 12)
    yield Figure("Offline: the same, in other browsers", other, "MB")
    whole = first_load_bytes(site, later=True) / 1e6
    yield Figure("Offline: the whole download, in Chromium", whole, "MB")


def first_load_bytes(site, later=False, chromium=True):
    """What a host that gzips its answers sends before the first screen or, with `later`, in all."""
    files = json.loads((site / "build.json").read_bytes())["files"]
    if chromium:
        files = {name: file | file.get("chromium", {}) for name, file in files.items()}
    wanted = (n for n, file in files.items() if file["install"] and (later or not file["later"]))
    names = ["build.json", "service-worker.js", *wanted]
    return sum(len(gzip.compress((site / name).read_bytes(), 6)) for name in names)


def _start(device, url):
    phone = device.new_tab()
    device.context.unroute_all()  # Watching requests would turn the browser's caches off.
    phone.page.add_init_script(_NOTE_WHEN_USABLE)
    phone.page.wait_for_timeout(_SETTLE_MS)
    phone.page.goto(url)
    usable = phone.page.wait_for_function("() => window.usableAt", polling=250, timeout=300_000)
    return phone, usable.json_value() / 1000


def _build_one_button(site, ours):
    names = json.loads((ours / "build.json").read_bytes())["files"]
    files = {name: (ours / name).read_bytes() for name in names}
    packed = io.BytesIO()
    with (
        tarfile.open(ours / "python.bin") as packages,
        tarfile.open(fileobj=packed, mode="w:gz", format=tarfile.USTAR_FORMAT) as changed,
    ):
        for file in packages:
            is_app = file.name == "scorekeeper/ui/app.py"
            source = _ONE_BUTTON if is_app else packages.extractfile(file).read()
            file.size = len(source)
            changed.addfile(file, io.BytesIO(source))
    write_site(site, files | {"python.bin": packed.getvalue()})
