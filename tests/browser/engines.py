"""WebKit and Firefox, from Debian's packages, which Playwright cannot drive.

Both give an `Engine`, which finds controls from script and taps them with the real pointer.
"""

import json
import os
import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.browser.driver import PATIENCE_MS, PLAYERS

_FIND = """
const [name, selector] = arguments;
document.querySelector("flt-semantics-placeholder")?.click();
if (document.getElementById("loading")) return null;
const reads = (e) => (e.getAttribute("aria-label") ?? e.textContent).trim() === name;
return [...document.querySelectorAll(`flt-semantics-host ${selector}`)].findLast(reads) ?? null;
"""


def missing(name):
    """What has to be installed for an engine to run, or nothing."""
    needs = {
        "firefox": {"firefox-esr": _firefox_program()},
        "webkit": {
            "webkit2gtk-driver": shutil.which("WebKitWebDriver") and _mini_browser(),
            "xvfb": shutil.which("Xvfb"),
            "locales": Path("/usr/share/i18n/locales/en_US").exists(),
        },
    }
    return [package for package, found in needs[name].items() if not found]


def _firefox_program():
    return shutil.which("firefox-esr")


def _mini_browser():
    return next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)


class Engine:
    def __init__(self, *, go, script, click, screenshot):
        self.go, self.script, self._click, self.screenshot = go, script, click, screenshot
        self._tapped_at = 0.0
        self._players = PLAYERS

    def wait_for(self, probe, what):
        give_up = time.monotonic() + 2 * PATIENCE_MS / 1000
        while not (found := probe()):
            assert time.monotonic() < give_up, f"No {what} in {self.read()!r}"
            time.sleep(0.05)
        return found

    def read(self):
        return self.script("return document.body.innerText")

    def see(self, name, selector="*"):
        return self.wait_for(lambda: self.script(_FIND, name, selector), name)

    def tap(self, name):
        self._click(self.see(str(name), "[role=button]:not([aria-disabled=true])"))
        self._tapped_at = time.monotonic()

    def type(self, name, text):
        """A key at a time, with no pause. An action chain would wait a frame after each."""
        field = self.see(name, "input")
        self._click(field)
        self._frames()
        field.send_keys(text)
        self._frames()

    def start_game(self, players=PLAYERS):
        self._players = players
        self.tap("New game")
        for seat, name in enumerate(players, 1):
            self.type(f"Player {seat}", name)
        self.tap("Start")

    def play_round(self, calls, tricks):
        for prompt, numbers in (("{} to call", calls), ("Tricks for {}", tricks)):
            first = self.asked(prompt)
            for turn in range(first, first + len(numbers)):
                seat = turn % len(numbers)
                self.see(prompt.format(self._players[seat]))
                self.tap(numbers[seat])

    def asked(self, prompt):
        def seats():
            prompts = map(prompt.format, self._players)
            return [seat for seat, asks in enumerate(prompts) if self.script(_FIND, asks, "*")]

        seat = self.wait_for(seats, prompt)[0]
        # A tap that follows a change of phase too closely counts as a double tap.
        time.sleep(max(0, self._tapped_at + 0.5 - time.monotonic()))
        return seat

    def _frames(self, count=4):
        self.script(
            """window.framesLeft = arguments[0];
            const tick = () => --window.framesLeft && requestAnimationFrame(tick);
            requestAnimationFrame(tick);""",
            count,
        )
        self.wait_for(lambda: self.script("return window.framesLeft === 0"), "frame")


@contextmanager
def _process(*command, **options):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, **quiet | options) as process:
        try:
            yield process
        finally:
            process.terminate()


def _port_chosen_in(profile):
    """Firefox picks its own port, so that nothing can take it first."""
    note, give_up = profile / "MarionetteActivePort", time.monotonic() + 2 * PATIENCE_MS / 1000
    while not (note.exists() and (port := note.read_text())):
        assert time.monotonic() < give_up, "Firefox did not start"
        time.sleep(0.05)
    return int(port)


@contextmanager
def firefox(folder):
    from marionette_driver.errors import JavascriptException
    from marionette_driver.marionette import Marionette

    # With no name look-ups it cannot call home, and the tests' host is a number.
    settings = {"marionette.port": 0, "network.dns.disabled": True}
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in settings.items())
    (folder / "user.js").write_text("\n".join(lines))
    command = _firefox_program(), "--headless", "--marionette", "--no-remote", "--profile", folder
    with _process(*command, env=os.environ | {"HOME": str(folder)}):
        driver = Marionette("127.0.0.1", port=_port_chosen_in(folder))
        driver.start_session(timeout=120)
        driver.set_window_rect(width=500, height=800)

        def script(source, *arguments):
            try:
                return driver.execute_script(source, arguments, sandbox=None)
            except JavascriptException as error:
                if "unloaded" not in str(error):  # The app reloads its page as it installs.
                    raise

        def click(element):
            driver.actions.sequence("pointer", "mouse").click(element).perform()

        try:
            yield Engine(
                go=driver.navigate,
                script=script,
                click=click,
                screenshot=lambda: driver.screenshot(format="binary", full=False),
            )
        finally:
            driver.delete_session()


@contextmanager
def webkit(folder):
    from selenium.webdriver import ActionChains, WebKitGTK, WebKitGTKOptions, WebKitGTKService

    # Under the C locale, Flutter throws as it starts.
    subprocess.run(["localedef", "-i", "en_US", "-f", "UTF-8", folder / "en_US.UTF-8"], check=True)
    with ExitStack() as stack:
        display = stack.enter_context(_process("Xvfb", "-displayfd", "1", stdout=subprocess.PIPE))
        environment = os.environ | {
            "DISPLAY": f":{int(display.stdout.readline())}",
            "HOME": str(folder),
            "LOCPATH": str(folder),
            "LC_ALL": "en_US.UTF-8",
            # Xvfb has no graphics processor, and WebKitGTK can abort as it loads its own shaders.
            "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1",
        }
        options = WebKitGTKOptions()
        options.binary_location = str(_mini_browser())
        for argument in ("--automation", "--geometry=420x800"):
            options.add_argument(argument)
        service = WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
        driver = stack.enter_context(WebKitGTK(options=options, service=service))
        yield Engine(
            go=driver.get,
            script=driver.execute_script,
            click=lambda element: ActionChains(driver, duration=0).click(element).perform(),
            screenshot=driver.get_screenshot_as_png,
        )
