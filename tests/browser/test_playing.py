"""Whole games, by taps alone."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.driver import PLAYERS, Phone
from tests.browser.screens import in_view, scroll, see_totals, starts, stock
from tests.tables import REFERENCE, game_of

EVEN = ((3, 3, 3, 3), (4, 3, 3, 3))
ASHA_CALLS_FIRST = "Player 4 deals first"


def test_the_reference_game_takes_40_touches_and_no_scrolling(phone):
    phone.start_game()
    assert phone.touches == 2
    for round in REFERENCE:
        phone.asked("{} to call")  # Until then, the last round's buttons are there.
        assert all(in_view(phone, button) for button in phone.page.get_by_role("button").all())
        phone.play_round(*round)
    assert phone.touches == 2 + 40
    phone.see("Chandra wins", "by 0.9, from 3rd place with a round to go")
    see_totals(phone, 10.2, 7.1, 13.2, 12.3)
    assert all(in_view(phone, button) for button in phone.page.get_by_role("button").all())
    phone.tap("Sheet")
    phone.see("Chandra wins", "Round 2, Bikash: called 5, took 4, -5 points")
    cells = phone.button(re.compile(r"^Round \d, ")).all()
    assert len(cells) == 20
    assert all(in_view(phone, cell) and cell.bounding_box()["height"] >= 48 for cell in cells)

    # A rematch, a reload and the browser's buttons leave two games, and show the live one.
    phone.tap("Rematch")
    phone.play_round(*EVEN)
    phone.see("Asha total 3.1")
    phone.page.reload()
    phone.see("Asha total 3.1")
    phone.settle()
    phone.page.go_back()
    phone.see("Continue", "Finished")
    phone.see_no("In play")  # No second game besides the one on the felt.
    phone.page.go_forward()
    phone.see("Asha total 3.1")


def test_call_bridge_to_its_target_across_a_killed_server(server, phone):
    phone.start_game(phone.players, "Call Bridge")
    bonus = ((8, 2, 2, 2), (9, 2, 1, 1))
    for _round in range(3):
        phone.play_round(*bonus)
    phone.call(bonus[0])
    phone.tap("Table display")
    phone.see("Asha: in the lead, called 8, Wins with 8 or 9")
    phone.tap("Back")
    first = phone.asked("Tricks for {}")
    phone.tap(5)
    phone.see(f"Round 4, {phone.players[first]}: called {bonus[0][first]}, took 5")

    with phone.page.expect_event("load"):  # The page reloads itself.
        server.restart()
    phone.see(f"Round 4, {phone.players[first]}: called {bonus[0][first]}, took 5")
    phone.tap("Undo")
    phone.see(f"Tricks for {phone.players[first]}")
    phone.take(bonus[1])
    phone.tap("Sheet")
    phone.see("Asha wins", "Round 4, Asha: called 8, took 9, 13 points")
    see_totals(phone, 52, 8, -8, -8)


def test_mistakes(start_server, open_phone, tmp_path):
    game = game_of([EVEN] * 3, first_dealer=0)
    phone = open_phone(start_server(data=stock(tmp_path / "data", game)).url)

    phone.tap(starts("Round 2, Asha"))
    phone.see("Round 2: called 3, took 4: 3 + 0.1")
    phone.tap(2, 5, 3, 3)
    see_totals(phone, 3.2, 9.2, 9, 9)
    phone.see("Round 2, Asha: called 3, took 2, -3 points, corrected", "Asha to call")
    assert phone.touches == 5

    # Four taps with no pause, straight on the glass.
    phone.stop_the_links_clock()
    spots = [phone.button(str(number)).bounding_box() for number in (2, 3, 4, 1)]
    phone.pause()
    for box in spots:
        phone.page.mouse.click(box["x"] + 20, box["y"] + 20)
    phone.see("Round 4, Asha: called 2", "Round 4, Chandra: called 4", "Round 4, Dipa: called 1")

    phone.tap(4, 3)
    phone.see("Round 4, Bikash: called 3, took 3")
    phone.page.set_viewport_size({"width": 640, "height": 360})
    phone.page.reload()
    phone.see("Round 4, Asha: called 2, took 4", "Round 4, Dipa: called 1", "Tricks for Chandra")
    phone.tap(4, 3)
    phone.see("That makes 14, not 13.")

    phone.tap("Foul, adjustment or redeal", "Asha: Adjust")
    phone.type("Points", "2.5")
    phone.tap("Save", "Bikash: Foul", "Done", 2)
    phone.see("Round 4, Asha: called 2, took 4, -0.3 points, adjusted by -2.5")
    see_totals(phone, 2.9, 6.2, 13, 10.1)

    phone.tap("Menu", "Finish the game now")
    phone.see("Chandra wins")
    phone.tap("Play on", 3, "Foul, adjustment or redeal", starts("Redeal"))
    phone.see("Round 5, Bikash: nothing entered", "Bikash to call")


def test_the_back_button_goes_up_one_screen_however_we_got_there(phone):
    phone.tap("Settings", "Back", "Players", "Back")
    phone.start_game()
    phone.tap(
        "Menu",
        "Share or hand over",
        "Share the scoresheet",
        "Back",
        "Back",
        "Menu",
        "More",
        "Change the rules",
    )
    for screen, address in (
        ("See the new totals", "/play/more/edit"),
        ("Delete this game", "/play/more"),
        ("Table display", "/play"),
    ):
        phone.see(screen)
        # The address follows the screen by a frame or two.
        expect(phone.page).to_have_url(re.compile(f"#{address}$"))
        phone.settle()
        phone.page.go_back()
    phone.see("New game")
    phone.page.go_back()
    assert phone.page.url == "about:blank"


def test_a_long_sheet_follows_the_entry(start_server, open_phone, tmp_path):
    game = game_of([EVEN] * 40, {"end": {"rounds": 0}})
    phone = open_phone(start_server(data=stock(tmp_path / "data", game)).url)
    in_hand = phone.button(starts("Round 41, Asha"))
    expect(in_hand).to_be_in_viewport()
    scroll(phone, -900)
    phone.tap("Earlier rounds")
    expect(phone.button(starts("Round 28, Asha"))).to_be_in_viewport()
    phone.tap(3)
    expect(in_hand).to_be_in_viewport()
    scroll(phone, -900)
    expect(in_hand).not_to_be_in_viewport()
    phone.tap(3)
    expect(in_hand).to_be_in_viewport()
    phone.stop_the_links_clock()
    for _round in range(9):
        phone.page.keyboard.press("ArrowUp")
    phone.see("Correcting round 32. Rules: Call Break")
    expect(phone.button(starts("Round 32, Asha"))).to_be_in_viewport()


def test_a_finished_games_round_stays_in_view_when_the_pad_comes_back(
    start_server, open_phone, tmp_path
):
    game = game_of([EVEN] * 20, {"end": {"rounds": 20}})
    phone = open_phone(start_server(data=stock(tmp_path / "data", game)).url)
    top = starts("Round 14, Asha")
    phone.tap("Result", "Sheet", top)
    phone.see("Tricks for Asha")
    expect(phone.button(top)).to_be_in_viewport(ratio=0.9)


def test_names(phone):
    phone.tap("New game")
    for seat, name in enumerate(["", " ", "Ram", "ram"], 1):
        phone.type(f"Player {seat}", name)
    phone.tap("Start")
    expect(phone.field("Player 2")).to_have_accessible_description("A name is needed.")
    expect(phone.field("Player 4")).to_have_accessible_description(starts("Two players are called"))

    long = "Chandrakanta Bahadur Shresthaa"
    phone.players = ("लक्ष्मी", "বিকাশ", "Ram", long)
    for seat in (1, 2, 4):
        phone.type(phone.page.get_by_role("textbox").nth(seat - 1), phone.players[seat - 1])
    phone.tap("Start")
    phone.play_round(*EVEN)
    see_totals(phone, 3.1, 3, 3, 3)
    assert in_view(phone, phone.text(f"{long} total 3").first)

    phone.tap("Back", "New game", long, "Ram", "One fewer", "One fewer", "Player 2 deals first")
    phone.tap("Start")
    phone.see(f"{long} to call", "Ram total 0")


def test_two_tabs_share_one_game_and_a_failed_save_can_be_retried(server, phone, open_phone):
    phone.start_game(phone.players, ASHA_CALLS_FIRST)
    other = open_phone(server.url)
    phone.tap(2)
    other.see("Bikash to call")
    other.tap(5)
    phone.see("Round 1, Asha: called 2", "Round 1, Bikash: called 5")

    # A folder in the way of the temporary file stops even root from saving.
    (game_file,) = server.data.glob("game-*.json")
    blocker = game_file.with_name(f"{game_file.name}.tmp")
    blocker.mkdir()
    phone.tap(4)
    expect(phone.text(starts("Not saved")).first).to_be_attached()
    phone.see("Round 1, Chandra: nothing entered")
    expect(phone.button("4")).to_be_disabled()
    blocker.rmdir()
    phone.tap("Retry")
    other.see("Round 1, Chandra: called 4", "Dipa to call")


def test_the_screen_stays_awake_after_a_rematch(start_server, browser, tmp_path):
    server = start_server(data=stock(tmp_path / "data", game_of(REFERENCE[:4])))
    with browser.new_context(viewport={"width": 360, "height": 640}) as profile:
        # Headless Chromium has no screen to keep awake, so its lock is counted instead.
        profile.add_init_script("""
            window.held = new Set();
            navigator.wakeLock.request = async () => {
              const lock = Object.assign(new EventTarget(), {released: false, async release() {
                lock.released = true;
                held.delete(lock);
                lock.dispatchEvent(new Event("release"));
              }});
              held.add(lock);
              return lock;
            };
            window.away = (hidden) => {
              Object.defineProperty(document, "visibilityState",
                {value: hidden ? "hidden" : "visible", configurable: true});
              if (hidden) for (const lock of held) lock.release();
              document.dispatchEvent(new Event("visibilitychange"));
            };
        """)
        phone = Phone(profile.new_page())
        phone.page.goto(server.url)

        def awake(wanted):
            phone.page.wait_for_function(f"() => held.size > 0 === {str(wanted).lower()}")

        awake(True)
        phone.play_round(*REFERENCE[4])
        awake(False)
        phone.tap("Rematch")
        awake(True)
        phone.page.evaluate("away(true)")
        awake(False)
        phone.page.evaluate("away(false)")
        awake(True)


def test_real_double_taps_do_one_thing(start_server, open_phone, tmp_path):
    game = game_of([EVEN], first_dealer=3)
    phone = open_phone(start_server(data=stock(tmp_path / "data", game)).url)
    touch = phone.page.context.new_cdp_session(phone.page)

    def double_tap(name):
        """With the stamps of a finger, however late a busy page gets round to the second tap."""
        phone.pause()
        box = phone.button(name).bounding_box()
        spot, start = (
            {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2},
            time.time(),
        )

        def tap_at(stamp):
            for kind, at in ("mousePressed", stamp), ("mouseReleased", stamp + 0.05):
                event = {"type": kind, "button": "left", "clickCount": 1, "timestamp": at}
                touch.send("Input.dispatchMouseEvent", event | spot)

        tap_at(start)
        phone.pause()
        tap_at(start + 0.2)
        phone.settle()

    phone.tap(3, 3, 3)
    double_tap("3")
    double_tap("Foul, adjustment or redeal")
    double_tap("Done")
    phone.see("Round 2, Asha: called 3", "Tricks for Bikash")
    phone.tap(4, 3, 3)
    double_tap("3")
    phone.see("Round 3, Chandra: nothing entered", "Chandra to call", "Bikash total 6.1")


@pytest.mark.parametrize("size", [(360, 640), (740, 360)])
def test_fingers_score_a_round_with_no_screen_reader(start_server, open_phone, tmp_path, size):
    server = start_server(data=stock(tmp_path / "data", game_of(first_dealer=3)))
    reader = open_phone(server.url, size=size, has_touch=True)
    reader.see("Asha to call")
    reader.settle()
    boxes = {key: reader.button(str(key)).bounding_box() for key in (0, 2, 3, 4, 13, "Undo")}
    page = reader.page.context.new_page()
    page.goto(server.url)
    expect(page.locator("#loading")).to_have_count(0)
    page.wait_for_url("**/play")  # The address is set once the screen has been painted.
    touched = []

    def touch(key, then):
        if touched[-1:] == [key]:
            reader.pause()
        touched.append(key)
        box = boxes[key]
        page.touchscreen.tap(box["x"] + box["width"] - 3, box["y"] + box["height"] - 3)
        reader.see(then)

    touch(0, "Asha to call")  # It is greyed out.
    touch(13, "Round 1, Asha: called 13")
    touch("Undo", "Asha to call")
    prompts = [f"{name} to call" for name in PLAYERS] + [f"Tricks for {name}" for name in PLAYERS]
    for key, then in zip((3, 2, 4, 3, 3, 3, 4, 3), [*prompts[1:], "Bikash total 2.1"], strict=True):
        touch(key, then)
    see_totals(reader, 3, 2.1, 4, 3)
