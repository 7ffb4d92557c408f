"""Plays the app in Chromium by its accessible names, as a screen reader would.

Tests get a `Phone` from the fixtures in conftest.py. A script, run from the project's root:

    with Server(folder) as server, chromium() as browser:
        phone = Phone.open(browser, server.url, size=(390, 844), scheme="dark")
        phone.start_game()
        phone.play_round(calls=[3, 2, 4, 3], tricks=[3, 3, 4, 3])
        phone.screenshot("play.png")
"""

import math
import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import closing, contextmanager

from playwright.sync_api import expect, sync_playwright

PLAYERS = ("Asha", "Bikash", "Chandra", "Dipa")
PATIENCE_MS = 60_000
ONLY_LOOPBACK = "MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"
# Flutter then paints by itself, for a quarter less work than through an imitated graphics
# processor. One whole offline game, the pictures and the benchmarks keep WebGL, as phones have.
NO_WEBGL = ("--disable-gpu", "--disable-3d-apis")
# A device's wish for less motion halves the frames to paint.
STILL = {"reduced_motion": "reduce"}

_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_UNWANTED = (
    # The address bar's own pages, which each new window would spend a second on.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup"),
    *("PreloadTopChromeWebUI", "InitialWebUI", "WebUIReloadButton"),
    # This list replaces Playwright's, of which these matter here.
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "AvoidCorsURLLoaderRestartOnRedirect"),
    *("DestroyProfileOnBrowserClose", "HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable"),
    *("AimEnabled", "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying"),
    *("OptimizationHints", "PaintHolding", "PreconnectToSearch"),
)
_FLAGS = [
    f"--disable-features={','.join(_UNWANTED)}",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    f"--host-resolver-rules={ONLY_LOOPBACK}",
]
_OUTSIDE = re.compile(r"^(https?|wss?)://(?!(127\.0\.0\.1|localhost)[:/])")
# Flutter builds its accessible tree only once asked to, and forgets at each load.
_TURN_ON_SEMANTICS = """
setInterval(() => document.querySelector("flt-semantics-placeholder")?.click(), 50)
"""
_STOPPABLE_CLOCK = """(() => {
    const repeat = setInterval;
    window.setInterval = (work, ms) => repeat(() => window.clockStopped || work(), ms);
})()"""
# Follows what the page has sent to Python, and whether the answers have come and been drawn.
_WATCH_TRAFFIC = """(() => {
    let socket, sent, counted, tapTimer, framesLeft = 0;
    const frame = () => --framesLeft && requestAnimationFrame(frame);
    const stir = () => {
        if (!framesLeft) requestAnimationFrame(frame);
        framesLeft = 2;
    };
    for (const input of ["click", "keyup", "wheel"])
        addEventListener(input, stir, { capture: true, passive: true });

    // The server sends its count of the page's frames after its answers to them.
    window.WebSocket = class extends WebSocket {
        constructor(...options) {
            super(...options);
            [socket, sent, counted] = [this, null, null];
            this.addEventListener("message", ({ data }) => {
                if (typeof data !== "string") return stir();
                counted = Number(data);
                sent ??= counted;
            });
        }
        send(data) {
            if (typeof data !== "string") sent += 1;
            super.send(data);
        }
    };

    // The offline app has no count. It is silent on a tap that changes nothing, hence the timer.
    const answered = () => {
        clearTimeout(tapTimer);
        tapTimer = null;
        stir();
    };
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message, ...options) {
        const start = message instanceof Uint8Array ? message.subarray(0, 64) : [];
        if (String.fromCharCode(...start).includes("\\xa4name\\xa5click")) {
            this.addEventListener("message", answered);
            clearTimeout(tapTimer);
            tapTimer = setTimeout(answered, 3000);
        }
        post.call(this, message, ...options);
    };

    window.awaitsServer = () => socket?.readyState === 1 && sent > counted;
    window.isUnsettled = () => awaitsServer() || tapTimer || framesLeft;
})()"""
_DOUBLE_TAP_MS, _SAME_SPOT = 450, 60

expect.set_options(timeout=PATIENCE_MS)


def launch_options(playwright, *flags):
    """For SCOREKEEPER_CHROMIUM, a Chromium on PATH, or Playwright's own, installed if need be."""
    if not _find_chromium(playwright):
        _install_chromium()
    # Of two flags of one name, the later holds.
    return {"executable_path": _find_chromium(playwright), "args": [*_FLAGS, *flags]}


def _find_chromium(playwright):
    places = (*_BROWSERS, playwright.chromium.executable_path)
    return os.environ.get("SCOREKEEPER_CHROMIUM") or next(
        filter(None, map(shutil.which, places)), None
    )


def _install_chromium():
    can_use_apt = shutil.which("apt-get") and os.geteuid() == 0
    install = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
    try:
        subprocess.run([*install, "--with-deps"] if can_use_apt else install, check=True)
    except subprocess.CalledProcessError:
        if not can_use_apt:
            raise
        # Some networks reach a package mirror but not Playwright's downloads.
        subprocess.run(["apt-get", "install", "--yes", "chromium"], check=True)


@contextmanager
def chromium(*flags):
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(**launch_options(playwright, *flags))) as browser,
    ):
        yield browser


def _centre(box):
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Phone:
    """One page. `touches` counts taps; `outside` lists its tries to reach another host."""

    def __init__(self, page):
        self.page = page
        self.touches = 0
        self._spot = self._last_key = self._touched_at = None
        self.outside = []
        self.players = PLAYERS
        page.set_default_timeout(PATIENCE_MS)
        for script in (_TURN_ON_SEMANTICS, _STOPPABLE_CLOCK, _WATCH_TRAFFIC):
            page.add_init_script(script)
        page.context.route(_OUTSIDE, self._turn_back)
        page.on("console", self._note_blocked)

    @classmethod
    def open(cls, browser, url, *, size=(360, 640), scheme="light", locale="en-US", **context):
        """Open `url` in a browser profile of its own. `context` goes to Playwright."""
        viewport = {"width": size[0], "height": size[1]}
        profile = browser.new_context(
            viewport=viewport, color_scheme=scheme, locale=locale, **context
        )
        phone = cls(profile.new_page())
        phone.page.goto(url)
        return phone

    def _turn_back(self, route):
        self.outside.append(route.request.url)
        route.abort()

    def _note_blocked(self, message):
        # Flet asks for Rive at every start, and our page's policy is what stops it.
        if "Content Security Policy" in message.text and "rive_native.js" not in message.text:
            self.outside.append(message.text)

    def button(self, name):
        """By its whole name, or by a compiled pattern."""
        return self.page.get_by_role("button", name=name, exact=True)

    def field(self, name):
        return self.page.get_by_role("textbox", name=name, exact=True)

    def text(self, text):
        """Whatever reads as `text`, which Flutter may hold as content or as a label."""
        tree = self.page.locator("flt-semantics-host")
        return tree.get_by_text(text, exact=True).or_(tree.get_by_label(text, exact=True))

    def see(self, *texts):
        for text in texts:
            expect(self.text(text).first).to_be_attached()

    def see_no(self, text):
        expect(self.text(text)).to_have_count(0)

    def read(self):
        """The whole screen as a screen reader has it."""
        self.settle()
        return self.page.locator("flt-semantics-host").aria_snapshot()

    def settle(self):
        """Until the app has answered all that was done, and the answer is drawn.

        The screen that was left is then gone. A slow job, such as an export, may still be running.
        """
        self._wait_out("isUnsettled")

    def _wait_out(self, state):
        self.page.wait_for_function(f"() => !window.{state}?.()")

    def pause(self):
        """For long enough that the next tap is not half of a double tap."""
        self.settle()
        self.page.wait_for_timeout(_DOUBLE_TAP_MS)

    def touch(self, target, *, at_once=False):
        """Looks first, as a person would, and pauses unless the finger has to move a long way."""
        if not at_once:
            self.settle()
        box = target.bounding_box()
        # The page stamps clicks alone with their place, and a switch sends no click.
        in_view = box and 0 <= box["y"] <= self.page.viewport_size["height"] - box["height"]
        spot = in_view and target.get_attribute("role") != "switch" and _centre(box)
        if not at_once and self._touched_at:
            self._outwait_double_tap(spot)
        target.click()
        self._touched_at = time.monotonic()
        self.touches += 1
        self._spot, self._last_key = spot, None

    def _outwait_double_tap(self, spot):
        if not (spot and self._spot):  # The app then counts from when it finished the last one.
            self.pause()
        elif math.dist(spot, self._spot) <= _SAME_SPOT:
            passed_ms = (time.monotonic() - self._touched_at) * 1000
            self.page.wait_for_timeout(max(0, _DOUBLE_TAP_MS - passed_ms))

    def tap(self, *names, same_phase=False):
        """Tap buttons in turn, and settle. A key of the pad does not wait for the last to show."""
        for name in names:
            self._wait_out("awaitsServer")  # It refuses a tap that waited long behind another.
            self._tap(name, same_phase)
        self.settle()

    def _tap(self, name, same_phase):
        key = name if isinstance(name, int) else None
        at_once = None not in (key, self._last_key) and (same_phase or key != self._last_key)
        self.touch(self.button(name if key is None else str(key)), at_once=at_once)
        self._last_key = key

    def stop_the_links_clock(self):
        """For a burst of taps or keys on a served page: a busy test machine is not a slow link."""
        self.settle()
        self.page.evaluate("window.clockStopped = true")

    def type(self, name, text):
        """Replace the text of a field, given by name or locator. It is not counted as a touch."""
        field = self.field(name) if isinstance(name, str) else name
        self.settle()
        field.click()
        expect(field).to_be_focused()
        # Flutter takes over the field's text a frame after the focus.
        self.frames()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(text)
        self.frames()
        self.settle()

    def frames(self, count=2):
        for _ in range(count):
            self.page.evaluate("new Promise(requestAnimationFrame)")

    call_word = "call"  # Some games say "bid".

    def start_game(self, players=PLAYERS, *choices):
        """From the home screen. `choices` are buttons to tap on the set-up screen."""
        self.players = players
        self.tap("New game", *choices)
        for seat, name in enumerate(players, 1):
            self.type(f"Player {seat}", name)
        self.tap("Start")
        self.asked("{} to call")

    def asked(self, prompt):
        """The seat that a prompt such as "{} to call" is asking, once there is one."""
        prompts = [prompt.format(name) for name in self.players]
        shown = self.text(re.compile(f"^({'|'.join(map(re.escape, prompts))})$")).first
        return prompts.index(shown.evaluate("e => (e.ariaLabel ?? e.textContent).trim()"))

    def enter(self, prompt, numbers):
        """Give each seat's number when it is asked for. `numbers` are in seat order."""
        first = self.asked(prompt)
        for turn in range(first, first + len(numbers)):
            seat = turn % len(numbers)
            self.see(prompt.format(self.players[seat]))
            self._tap(numbers[seat], same_phase=turn > first)
        self.settle()

    def call(self, calls):
        self.enter(f"{{}} to {self.call_word}", calls)

    def take(self, tricks):
        self.enter("Tricks for {}", tricks)

    def play_round(self, calls, tricks):
        self.call(calls)
        self.take(tricks)

    def download(self, *names):
        """Tap buttons, and give the file that they save."""
        with self.page.expect_download() as saved:
            self.tap(*names)
        return saved.value

    def upload(self, path, *names):
        """Tap buttons, and answer the file picker that they open."""
        with self.page.expect_file_chooser() as picker:
            self.tap(*names)
        picker.value.set_files(path)

    def screenshot(self, path):
        self.page.mouse.move(-1, -1)
        self.page.wait_for_timeout(600)  # Ripples and transitions end.
        self.page.screenshot(path=path)
