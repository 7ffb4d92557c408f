"""The live table, on an insecure origin and over a network that stalls and breaks."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from threading import Event

import pytest
from playwright.sync_api import expect

from scorekeeper.hosting.server.connections import MOST_CONNECTIONS
from tests.browser import lan
from tests.browser.camera import scan
from tests.browser.driver import PLAYERS
from tests.browser.wifi import Wifi
from tests.hosting.raw_tab import RawTab, evening_link, store_games, stored

OTHERS = ("Esha", "Farid", "Gita", "Hari")
REFUSAL = "This link does not open the table"
STALLED = re.compile("Waiting|No connection")


@pytest.fixture(scope="module")
def browser():
    with lan.chromium_on_lan() as browser:
        yield browser


@pytest.fixture
def games(tmp_path):
    return store_games(tmp_path / "data", OTHERS, PLAYERS)


@pytest.fixture
def server(games, start_server):
    return start_server("--lan", command=lan.SCOREKEEPER_ON_LAN)


@pytest.fixture
def visit(open_phone):
    return lambda link: lan.visit(open_phone("about:blank"), link)


@pytest.fixture
def wifi(server):
    with Wifi(server) as wifi:
        yield wifi


@pytest.fixture
def scorer(server, wifi, visit):
    scorer = visit(wifi.link(server.url))
    scorer.see("Asha to call")
    scorer.settle()  # Or a stall would hold up the end of its start.
    return scorer


def alert(phone, text):
    return expect(phone.page.get_by_role("alert").filter(has_text=text))


@contextmanager
def awake(tabs):
    """They answer heartbeats meanwhile, as one that is silent for long gives up its place."""
    done = Event()

    def answer():
        while not done.is_set():
            for tab in tabs:
                tab.listen()

    with ThreadPoolExecutor(1) as thread:
        answering = thread.submit(answer)
        try:
            yield
        finally:
            done.set()
        answering.result()


def keys_of(phone, *numbers):
    return [phone.button(str(number)).element_handle() for number in numbers]


def tap_unseen(phone, keys):
    """Taps as a screen reader makes them: all at once, and whether or not there is a veil."""
    phone.page.evaluate("keys => keys.forEach(key => key.click())", keys)


def test_one_scan_follows_the_evening_and_a_link_to_one_game_does_not(server, games, scorer, visit):
    scorer.tap("Menu", "Share or hand over", "Let the others watch")
    link = scan(scorer)
    scorer.page.reload()
    watcher = visit(link)

    scorer.play_round(calls=[3, 2, 4, 3], tricks=[4, 2, 4, 3])
    watcher.see("Asha total 3.1", "You are watching")
    scorer.tap("Menu", "Finish the game now")
    watcher.see("Chandra wins")
    watcher.tap("Table display")
    watcher.see_no("You are watching")
    scorer.tap("Rematch")
    watcher.see(re.compile("^Round 1 of 5"))
    watcher.tap("Back")
    watcher.see("Bikash to call")
    scorer.tap("Menu", "Share or hand over", "Let the others watch")
    assert scan(scorer) == link

    scorer.page.reload()
    scorer.tap("Back")
    scorer.start_game(("Ila", "Jay", "Kiran", "Lal"))
    watcher.see("Bikash to call")
    watcher.page.reload()
    watcher.see("Bikash to call")


def test_a_watcher_can_change_nothing_and_reach_nothing_else(server, games, visit):
    link = evening_link(server, games[1])
    watcher, before = visit(link), stored(server.data)
    watcher.see("You are watching")
    expect(watcher.button("3")).to_have_count(0)
    for key in ("3", "Backspace", "Control+z"):
        watcher.page.keyboard.press(key)

    for route in ("#/history", f"#/game/{games[0]}"):
        watcher.page.goto(link + route)
        watcher.page.reload()
        watcher.see("You are watching")
        assert "Esha" not in watcher.read()

    # No key, a guess, the watcher's key as the scorer's, and that key on another evening.
    address = link.partition("?")[0]
    for forged in (
        address,
        f"{address}?key=guess",
        link.replace(f"evening={games[1]}&", ""),
        link.replace(games[1], games[0]),
    ):
        assert watcher.page.goto(forged).status == 403
        expect(watcher.page.get_by_role("heading")).to_have_text(REFUSAL)
        assert not re.search("Asha|Esha", watcher.page.content())
    assert stored(server.data) == before


def test_a_watcher_at_a_full_table_is_told_and_joins_when_there_is_room(server, games, visit):
    link = evening_link(server, games[1])
    with ExitStack() as seated:
        local = link.replace(lan.NAME, "localhost")
        others = [seated.enter_context(RawTab(local, f"page={n}")) for n in range(MOST_CONNECTIONS)]
        with awake(others):
            late = visit(link)
            expect(late.page.get_by_text("The table is full")).to_be_visible()
        others[0].socket.close(1001)
        late.see("You are watching")
    alert(late, "The table is full").to_have_count(0)


def test_links_outlive_the_server_until_the_key_file_is_deleted(server, games, scorer, visit):
    watcher = visit(evening_link(server, games[1]))
    scorer.tap(3)
    watcher.see("Bikash to call")
    server.kill()
    alert(scorer, "No connection").to_be_visible()
    with scorer.page.expect_event("load"):
        server.start()
    scorer.tap(2)
    watcher.see("Chandra to call")
    alert(scorer, "may not have been saved").to_have_count(0)

    (server.data / "table.key").unlink()
    server.restart()
    for phone in (watcher, scorer):
        expect(phone.page.get_by_role("heading")).to_have_text(REFUSAL)


def test_a_page_whose_server_stops_as_it_loads_says_so_and_recovers(server, open_phone):
    phone = open_phone("about:blank")
    phone.page.add_init_script("""
        const Real = WebSocket;
        window.WebSocket = class extends Real {
          constructor(url) { super(window.serverIsBack ? url : new URL("/nothing", url)); }
        }""")
    lan.visit(phone, server.url)
    alert(phone, "No connection").to_be_visible()
    phone.page.evaluate("window.serverIsBack = true")
    phone.see("Asha to call")
    alert(phone, "No connection").to_have_count(0)


@pytest.mark.parametrize("numbers", [(2, 3, 4, 1), (3, 3, 3, 3)])
def test_quick_taps_on_a_healthy_link_all_count(server, visit, numbers):
    scorer = visit(server.url)
    scorer.see("Asha to call")
    scorer.stop_the_links_clock()
    tap_unseen(scorer, keys_of(scorer, *numbers))
    scorer.see("Tricks for Asha")
    for name, number in zip(PLAYERS, numbers, strict=True):
        scorer.see(re.compile(f"^Round 1, {name}: called {number}"))


@pytest.mark.parametrize(
    ("stall", "breaks"),
    [({}, False), ({}, True), ({"to_server": False}, True), ({"to_phone": False}, False)],
    ids=["stalled", "cut", "answers lost", "taps held"],
)
def test_a_tap_repeated_in_a_stall_counts_once_and_the_scorer_is_told(wifi, scorer, stall, breaks):
    keys = keys_of(scorer, 4, 4, 2)  # First, so that the veil is for these taps' wait.
    wifi.stall(**stall)
    tap_unseen(scorer, keys)
    alert(scorer, STALLED).to_be_visible()
    if breaks:
        wifi.cut()
    wifi.mend()
    alert(scorer, re.compile("^Not counted.*: 4, 2\\. ")).to_be_visible()
    scorer.see("Bikash to call", "4 called so far")
    scorer.tap("OK", 2)
    scorer.see("Chandra to call", "6 called so far")
    alert(scorer, "Not counted").to_have_count(0)


def test_neither_touches_nor_keys_pass_the_veil(wifi, scorer):
    wifi.stall()
    scorer.page.keyboard.press("3")
    alert(scorer, STALLED).to_be_visible()
    key = scorer.button("3").bounding_box()
    scorer.page.mouse.click(key["x"] + key["width"] / 2, key["y"] + key["height"] / 2)
    scorer.page.keyboard.press("3")
    wifi.mend()
    scorer.tap(2)
    scorer.see("Chandra to call", "5 called so far")
    alert(scorer, "Not counted").to_have_count(0)


def test_a_held_up_tap_does_not_land_after_another_phone_moved_on(server, wifi, scorer, visit):
    other = visit(server.url)
    other.see("Asha to call")
    scorer.page.evaluate("window.sameLoad = true")
    wifi.stall()
    tap_unseen(scorer, keys_of(scorer, 5))
    other.call([3, 2])
    other.see("Chandra to call")
    alert(scorer, "No connection").to_be_visible()
    wifi.cut()
    wifi.mend()
    alert(scorer, re.compile("^Not counted.*: 5\\. ")).to_be_visible()
    scorer.tap(4)
    other.see("Dipa to call", "9 called so far")
    assert scorer.page.evaluate("window.sameLoad")


def test_taps_that_a_restart_lost_are_reported_after_the_reload(server, wifi, scorer):
    wifi.stall()
    tap_unseen(scorer, keys_of(scorer, 3, 2))
    alert(scorer, STALLED).to_be_visible()
    with scorer.page.expect_event("load"):
        server.restart()
        wifi.cut()
        wifi.mend()
    alert(scorer, "Your last 2 taps may not have been saved").to_be_visible()
    scorer.see("Asha to call")


def test_text_typed_during_a_drop_is_saved_as_it_is_shown(wifi, scorer):
    scorer.tap("Foul, adjustment or redeal", "Asha: Adjust")
    scorer.type("Points", "1")
    wifi.stall()
    for key in ("5", "Backspace", "0"):
        scorer.page.keyboard.press(key)
    alert(scorer, "No connection").to_be_visible()
    scorer.page.keyboard.type("0")
    wifi.cut()
    wifi.mend()
    alert(scorer, STALLED).to_have_count(0)
    expect(scorer.field("Points")).to_have_value("100")
    scorer.tap("Save")
    scorer.see(re.compile("^Asha: [-−]100"))
    alert(scorer, "Not counted").to_have_count(0)


def test_a_switch_outlives_a_drop_and_notices_are_in_the_apps_language(server, wifi, scorer):
    scorer.tap("Back", "Settings", "नेपाली")
    switch = scorer.page.get_by_role("switch", name="नेपाली अंक")
    expect(switch).not_to_be_checked()
    scorer.page.wait_for_function("() => [...document.fonts].some(f => f.family == 'Notices')")
    down = "कनेक्सन छैन"
    wifi.stall()
    switch.dispatch_event("click")
    alert(scorer, down).to_be_visible()
    wifi.cut()
    wifi.mend()
    alert(scorer, down).to_have_count(0)
    scorer.settle()
    expect(switch).to_be_checked()

    scorer.page.reload()
    scorer.see(re.compile("१"))
    server.kill()
    alert(scorer, down).to_be_visible()
