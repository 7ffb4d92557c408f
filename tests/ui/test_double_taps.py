"""A double tap does one thing."""

import random
import re

import flet as ft
import pytest
from msgspec.structs import replace

from scorekeeper.club.library import Backup, Deletion, Person
from scorekeeper.formats.backup import write_backup
from scorekeeper.game import entry
from scorekeeper.hosting.phone.folder import BrowserFolder
from scorekeeper.rules import Rules, from_mapping
from scorekeeper.session import Session
from scorekeeper.ui.shell.host import Host, OfflineApp
from scorekeeper.ui.shell.screen import Screen
from tests.formats.samples import CLEAN
from tests.session.test_failures import Database
from tests.storage.folders import files, put_files
from tests.tables import NAMES, REFERENCE, backup_of, game_of, tap
from tests.ui.apps import asynchronous, latest, open_with, scorers_screens, starts
from tests.ui.headless import Headless, clock, names

EVEN = ((3, 3, 3, 3), (4, 3, 3, 3))
FLAG = "Foul, adjustment or redeal"
FRIDAY = from_mapping({"name": "Friday", "stakes": {"on": True}, "blind": {"on": True}})
STRANGERS = game_of([((6, 7), (6, 7))], {"end": {"rounds": 1}}, ("Ram", "Sita"))
ABANDONED = [entry.abandon(game_of(names=NAMES[2:4])) for _game in range(3)]
FINISHED = replace(game_of(REFERENCE, FRIDAY), on_account=True)
DELETED = game_of(REFERENCE[:1], names=NAMES[2:6])
IN_PLAY = game_of(REFERENCE[:2], FRIDAY, first_dealer=1)
OTHER_COPY = replace(IN_PLAY, rounds=IN_PLAY.rounds[::-1], edits={"other": "*"})
FILES = {
    "disputed": backup_of(OTHER_COPY),
    "renamed": Backup(people=(Person(STRANGERS.players[0], "Ramesh"),)),
    "deleted": Backup(deletions=(Deletion(STRANGERS.id),)),
    "same": backup_of(FINISHED),
}
OFFLINE_APP = OfflineApp("https://example.org/", "android", False, lambda: True)
RESULT, RAM = ["Back", starts("Chandra wins")], ["Back", "Players", "Ram"]
# The taps that lead from the play screen to each screen, in each of its states.
ROUTES = [
    [],
    [3],
    [3, 3, 3],
    [3, 3, 3, 3, 4, 3, 3],
    [starts("Round 1, Asha")],
    [starts("Round 1, Asha"), 5],
    [3, FLAG],
    [FLAG, "Asha: Adjust"],
    ["Table display"],
    ["Menu"],
    ["Menu", "More"],
    ["Menu", "More", "Cards and trumps"],
    ["Menu", "Share or hand over"],
    ["Menu", "Who plays", "Someone joins", "Ram"],
    [3, 3, 3, 3, 13],
    ["Menu", "Share or hand over", "Let the others watch"],
    ["Menu", "More", "Delete this game"],
    ["Menu", "More", "Change the rules", "Stakes"],
    ["Menu", "More", "Change the rules", "See the new totals"],
    [starts("Round 3 of 5")],
    RESULT,
    [*RESULT, "Sheet"],
    [*RESULT, "Share"],
    [*RESULT, "Share", "The full sheet as a picture"],
    [*RESULT, "Settle up"],
    ["Back", "How to play"],
    ["Back", "New game", *NAMES[:4]],
    ["Back", "New game", "Friday", "Rounds: more", "Set house rules", "Save"],
    ["Back", "New game", "Set house rules"],
    ["Back", "Past games"],
    ["Back", "Players"],
    ["Back", "Players", "Sita", "Merge with another player", "Asha", "Merge"],
    [*RAM, "Rename"],
    [*RAM, "Merge with another player"],
    [*RAM, "Merge with another player", "Asha"],
    ["Back", "House rules"],
    ["Back", "House rules", "Friday"],
    ["Back", "House rules", "Friday", "Edit"],
    ["Back", "Settings"],
    ["Back", "Settings", "Export all games"],
    ["Back", "Settings", "Type a scoresheet"],
    ["Back", "Settings", ("Import a scoresheet", CLEAN.encode())],
    *(
        ["Back", "Settings", ("Restore a backup or a game", write_backup(b))]
        for b in FILES.values()
    ),
    ["Chandra"],
    ["Chandra", "Fix the spelling"],
    ["Chandra", "Someone takes over"],
    ["Menu", "More", "Add or remove a round"],
    ["Menu", "More", "Add or remove a round", "Put in a forgotten round 1"],
    ["Menu", "More", "Set the date"],
    ["Menu", "More", "Move to another evening"],
    ["Menu", "Share or hand over", "Hand over"],
    [*RESULT, "Share", "This game as a link"],
    ["Back"],
    ["Back", starts("Bikash owes")],
    ["Back", starts("Bikash owes"), "Paid in full", "All debts and payments"],
    ["Back", starts("This account may be incomplete")],
    ["Back", "All debts and payments", "Share"],
    ["Back", "All debts and payments", "Note a payment"],
    ["Back", starts("Group: ")],
    ["Back", starts("Group: "), starts("Name or merge")],
    [*RESULT, "Settle up", "Move to another group"],
    ["Back", "Standings", "All time"],
    ["Back", "Standings", "All time", starts("Leaves out")],
    ["Back", "Standings", "All time", "Share"],
    ["Back", "Standings", "New season"],
    ["Back", "Receive"],
    ["Back", "Receive", ("Choose a file", write_backup(FILES["same"]))],
    ["Back", "Put it on a phone"],
    ["Back", "Settings", "Currency"],
    ["Back", "Recently deleted"],
    ["Back", "Recently deleted", starts("Chandra, Dipa")],
    ["Back", "Recently deleted", "Empty this list"],
]
# These move nothing, so a second tap meets the same control. After any other, it may meet any.
STAYS_PUT = re.compile(
    r"\d+$|Undo|Redo|Round \d, \w+:|Change the (?=call|tricks)|Player \d deals|Move Player \d"
    r"|(?:Asha|Bikash|Chandra|Dipa|Eshan|Farah|Ram|Sita)$|Blind|a switch"
)
KEY = re.compile(r"\d+|Undo|Redo")
STEPPER = re.compile(r": (?:less|more)$")  # Its quick taps all count.


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    @asynchronous
    async def fill(path):
        app = await open_with(
            path, STRANGERS, *ABANDONED, FINISHED, DELETED, IN_PLAY, sets=[FRIDAY]
        )
        await app.session.delete(DELETED.id)
        await app.session.resume(IN_PLAY.id)
        record = (await app.session.groups.current()).records[0]
        await app.session.restore(Backup(groups=(replace(record, heard={"another": 1}),)))

    fill(path := tmp_path_factory.mktemp("stored"))
    return files(path)


async def arrive(path, stored, route):
    random.seed(1)
    put_files(path, stored)
    app = await open_with(
        path, host=Host(watch_link="http://table/{}".format, offline_app=OFFLINE_APP)
    )
    for step in route:
        await (app.pick(step[0], "file", step[1]) if isinstance(step, tuple) else app.tap(step))
    return app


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
    signs = "13", "Rematch", "Start", "Import", "OK"
    return [name for name in signs if name in shown and len(shown) > 20]


def state(app):
    return app.read(), app.fields(), files(app.folder.path), list(app.calls)


@pytest.mark.slow
@asynchronous
async def test_no_control_on_any_screen_has_a_second_effect(tmp_path, stored, monkeypatch):
    made, made_by = set(), Screen.__init__
    monkeypatch.setattr(
        Screen, "__init__", lambda self, context: (made.add(type(self)), made_by(self, context))[1]
    )

    for route in ROUTES:
        app = await arrive(tmp_path, stored, route)
        for number in range(len(app.controls())):
            await app.close()
            app = await arrive(tmp_path, stored, route)
            control, before = app.controls()[number], phase(app)
            if STEPPER.search((names(control) or [""])[0]):
                continue
            place, layout_before = place_of(control), layout(app)
            await app.press(control)
            once, under_the_finger = state(app), app.controls()
            if (
                place
                and layout_before
                and not (place in NAMES and "Start" not in layout_before)
                and layout(app) == layout_before
            ):
                if KEY.fullmatch(place) and phase(app) == before:
                    continue
                same = [c for c in under_the_finger if place_of(c) == place]
                under_the_finger = [c for c in same if c._i == control._i] or same
            for second in under_the_finger:
                clock.now += 0.39 / len(under_the_finger)
                await app.send(second, "change" if isinstance(second, ft.Switch) else "click")
                # An ignored tap redraws the screen, which must leave the control in its place.
                assert second._i in {c._i for c in app.controls()}, (
                    route,
                    names(control),
                    names(second),
                )
            assert state(app) == once, (route, names(control))
        await app.close()

    assert scorers_screens() - made == set()


@asynchronous
async def test_quick_taps_of_one_key_count_within_a_phase_and_not_across_one(tmp_path):
    app = await open_with(tmp_path, game_of(first_dealer=3))
    await app.tap(3, 3, 3, 3, 3, after=0.1)
    assert (latest(app).game.hand.calls, app.says("Tricks for Asha")) == ((3, 3, 3, 3), True)
    await app.tap(4, 3, 3, 3, 3, after=0.1)
    assert (len(latest(app).tally.rows), latest(app).game.mid_round) == (1, False)
    await app.tap(3, after=0.35)
    assert latest(app).game.hand.calls == (None, 3, None, None)


@asynchronous
async def test_quick_taps_in_different_places_all_count(tmp_path):
    app = await open_with(tmp_path, FINISHED)
    await app.tap("New game", "Player 4 deals first")
    await app.tap(*NAMES[:4], "Start", after=0.1)
    await app.tap(starts("Round 1, Chandra"))
    await app.tap(5, 2, after=0.1)
    assert latest(app).game.hand.calls == (2, None, 5, None)


@asynchronous
async def test_a_second_tap_that_overtakes_a_slow_save_is_not_the_next_rounds_call():
    session = Session(BrowserFolder(Database({})))
    game = tap(game_of(first_dealer=3), *EVEN[0], 4, 3, 3)
    await session.restore(backup_of(game))
    app = await Headless.open(session)
    await app.double_tap(3)
    assert session.sheet(game.id).game.rounds == entry.enter(game, 3).rounds
    assert not session.sheet(game.id).game.mid_round


@asynchronous
async def test_the_keyboard_is_not_held_up(tmp_path):
    app = await open_with(tmp_path, game_of(rules=Rules(), first_dealer=3))
    for key in "333333343":
        await app.key(key)
    assert (len(latest(app).tally.rows), latest(app).game.mid_round) == (1, True)


@asynchronous
async def test_the_browsers_own_stamp_decides_where_there_is_one(tmp_path):
    app = await open_with(tmp_path, game_of(first_dealer=3))

    async def tap_at(name, milliseconds, x, handled_after):
        clock.now += handled_after
        await app.send(app.button(name), "click", f"{milliseconds},{x},600")

    await app.tap(FLAG)
    await tap_at("Done", 1000, 180, 1)
    await tap_at(13, 1250, 185, 0.7)  # The page was busy drawing the pad.
    await tap_at(2, 1300, 100, 0)
    assert latest(app).game.hand.calls == (2, None, None, None)
