"""What must hold of every control on every screen."""

import asyncio
import re

import flet as ft
import pytest

from scorekeeper.ui.shell.screen import Screen
from tests.storage.folders import files
from tests.tables import NAMES
from tests.ui.apps import asynchronous, scorers_screens
from tests.ui.headless import clock, names
from tests.ui.routes import ROUTES, arrive, club_files

# These move nothing, so a second tap meets the same control. After any other, it may meet any.
STAYS_PUT = re.compile(
    r"\d+$|Undo|Redo|Round \d, \w+:|Change the (?=call|tricks)|Player \d deals|Move Player \d"
    r"|(?:Asha|Bikash|Chandra|Dipa|Eshan|Farah|Ram|Sita)$|Blind|a switch|Trumps: \w+"
)
KEY = re.compile(r"\d+|Undo|Redo")
STEPPER = re.compile(r": (?:less|more)$|^A (?:month|year) ")  # Its quick taps all count.


IGNORED = "A quick tap on"  # The pad says so in place of its hint, and vibrates.

every_route = pytest.mark.parametrize("route", ROUTES, ids=lambda route: str(ROUTES.index(route)))


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    return club_files(tmp_path_factory.mktemp("stored"))


def phase(app):
    """The round and what is asked for in it, as the screen gives them."""
    shown = app.read()
    return [line for line in shown if ". Rules: " in line], app.says(" to call"), "Rematch" in shown


def place_of(control):
    name = (names(control) or ["a switch"])[0].replace("Not blind", "Blind")
    return (match := STAYS_PUT.match(name)) and match[0]


def layout(app):
    """Which of the screens that have such controls is showing."""
    shown = app.read()
    signs = "13", "Rematch", "Start", "Import", "OK", "Tap them in the order that they come"
    return [name for name in signs if name in shown and len(shown) > 20]


def state(app):
    calls = [call for call in app.calls if call != "vibrate"]
    return app.read(), app.fields(), files(app.folder.path), calls


def name_of(control):
    return (names(control) or ["a switch"])[0]


async def touch(app, control, after):
    """As on a device, where a switch moves by itself before the app hears of it."""
    clock.now += after
    is_switch = isinstance(control, ft.Switch)
    if is_switch:
        app.flet.apply_patch(control._i, {"value": not control.value})
    await app.flet.dispatch_event(control._i, "change" if is_switch else "click", None)


def under_the_finger(app, control, place, phase_before, layout_before):
    """The controls that a second tap on the same spot could meet, and must not work."""
    stays = place and layout_before and layout(app) == layout_before
    if not stays or (place in NAMES and "Start" not in layout_before):
        return app.controls()
    if KEY.fullmatch(place) and phase(app) == phase_before:
        return []
    same = [c for c in app.controls() if place_of(c) == place]
    return [c for c in same if c._i == control._i] or same


async def check_second_taps(app, control):
    """Presses the control. Gives the screen after it, and whether it saved anything."""
    name, on_disk = name_of(control), files(app.folder.path)
    before = place_of(control), phase(app), layout(app)
    await app.press(control)
    once, shown = state(app), app.read()
    seconds = [] if STEPPER.search(name) else under_the_finger(app, control, *before)
    await asyncio.gather(*(touch(app, second, 0.39 / len(seconds)) for second in seconds))
    await app.settle()
    then, *rest = state(app)
    then = [old if IGNORED in new else new for old, new in zip(shown, then, strict=True)]
    assert (then, *rest) == once, name
    return shown, once[2] != on_disk


def timeless(lines):
    return [re.sub(r"\d+:\d\d", "", line) for line in lines]


async def check_retry(app, control, expected):
    name, app.folder.failures = name_of(control), 1000
    await app.press(control)
    app.folder.failures = 0
    if "Retry" in app.read():  # A hand-over goes out even from a phone that cannot save.
        await app.tap("Retry")
    assert timeless(app.read()) == timeless(expected), name


@pytest.mark.slow
@every_route
@asynchronous
async def test_a_second_tap_changes_nothing_and_retry_finishes_the_action(tmp_path, stored, route):
    app = await arrive(tmp_path, stored, route)
    start = state(app)[:3]

    async def afresh():
        await app.close()
        return await arrive(tmp_path, stored, route)

    for number in range(len(app.controls())):
        shown, has_saved = await check_second_taps(app, app.controls()[number])
        if has_saved:
            app = await afresh()
            await check_retry(app, app.controls()[number], shown)
        elif state(app)[:3] != start:
            await app.send(app.page.views[0], "confirm_pop")  # Far quicker than a new start.
        if state(app)[:3] != start:
            app = await afresh()
    await app.close()


@asynchronous
async def test_the_routes_lead_through_every_screen(tmp_path, stored, monkeypatch):
    made, made_by = set(), Screen.__init__
    monkeypatch.setattr(
        Screen, "__init__", lambda self, context: (made.add(type(self)), made_by(self, context))[1]
    )
    for route in ROUTES:
        await (await arrive(tmp_path, stored, route)).close()
    assert {screen.__name__ for screen in scorers_screens() - made} == set()
