"""`scorekeeper serve`, through a browser."""

import re
import socket
import statistics
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from tests.benchmarks import transfer
from tests.benchmarks.figures import ROUND, STORES, Figure, Stopwatch
from tests.browser.driver import Phone, chromium
from tests.browser.screens import starts
from tests.server import Server

# From lifting the finger until the frame after the one that draws Python's answer begins.
_TIME_FRAMES = """
window.painted = [];
let liftedAt = null;
addEventListener("pointerup", () => (liftedAt = performance.now()), true);
window.WebSocket = class extends WebSocket {
  constructor(...address) {
    super(...address);
    this.addEventListener("message", ({ data }) => {
      if (typeof data !== "string") window.heardAt = performance.now();
      if (liftedAt === null || typeof data === "string") return;
      const since = liftedAt;
      liftedAt = null;
      const done = () => painted.push(performance.now() - since);
      requestAnimationFrame(() => requestAnimationFrame(done));
    });
  }
};
"""


def measure(data):
    with chromium() as browser:
        yield from _frames(browser, data)
        yield from _starts(browser, data)
        yield from transfer.measure("Served", partial(_served, browser), data, 1)
        yield from _memory(browser, data)


@contextmanager
def _phone(browser, url):
    phone = Phone.open(browser, url)
    with closing(phone.page.context):
        yield phone


@contextmanager
def _served(browser, folder):
    with Server(folder) as server, _phone(browser, server.url) as phone:
        yield phone


@contextmanager
def _one_button():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with subprocess.Popen([sys.executable, "-m", "tests.benchmarks.one_button", str(port)]) as app:
        try:
            while app.poll() is None:
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}/"
        finally:
            app.kill()


def _frame_times(browser, url, names):
    """Finds the buttons by name, then taps them on a page with no screen reader's tree."""
    with _phone(browser, url) as phone:
        boxes = [phone.button(str(name)).bounding_box() for name in names]
        page = phone.page.context.new_page()
        phone.page.close()
        page.add_init_script(_TIME_FRAMES)
        page.goto(url)
        page.wait_for_selector("flt-semantics-placeholder", state="attached")
        page.wait_for_function("() => performance.now() - window.heardAt > 2000", polling=250)
        for taps, box in enumerate(boxes * 3, 1):
            page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, delay=60)
            page.wait_for_timeout(600)
            page.wait_for_function("taps => painted.length === taps", arg=taps, polling=100)
        return page.evaluate("painted")


def _frames(browser, data):
    with Server(data.folder(0, 2)) as server:
        ours = statistics.median(_frame_times(browser, server.url, ROUND))
    with _one_button() as yardstick:
        plain = statistics.median(_frame_times(browser, yardstick, ["Count"] * len(ROUND)))
    yield Figure("Served: tap to painted frame", ours, "ms")
    yield Figure(f"Served: the same, against one button ({plain:.0f} ms)", ours / plain, "×", 1.25)


def _starts(browser, data):
    watches = {games: Stopwatch() for games in STORES}
    for games, watch in [*watches.items()] * 3:
        server = Server(data.folder(games, 2))
        with watch:
            server.start()
            phone = Phone.open(browser, server.url)
            phone.button("Undo").wait_for()
        phone.page.context.close()
        server.kill()
    for games, watch in watches.items():
        yield Figure(f"Served: command to play screen, {games:,} games", watch.median / 1000, "s")
    ratio = watches[STORES[-1]].median / watches[0].median
    yield Figure("Served: the same, against an empty store", ratio, "×", 1.2)


def _memory(browser, data):
    if sys.platform != "linux":
        return
    with Server(data.folder(STORES[-1], 5)) as server, _phone(browser, server.url) as phone:

        def peak(after, most=150):
            status = Path(f"/proc/{server.process.pid}/status").read_text()
            megabytes = int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024
            return Figure(f"Served: peak memory, 10,000 games, {after}", megabytes, "MB", most)

        phone.tap(*ROUND, "Back", "Players")
        phone.touch(phone.button(re.compile(r"\d wins?$")).first)
        phone.see("Head to head")
        yield peak("after play and statistics")
        phone.tap("Back", "Back", "Settings")
        backup = phone.download(starts("Make a backup")).path()
        phone.upload(backup, starts("Receive"), starts("Choose a file"))
        phone.tap("Accept")
        phone.button("Done").wait_for()
        yield peak("after a backup and a restore too")
