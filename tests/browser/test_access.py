"""Scoring by keyboard, target sizes and large text. The other tests all go by accessible names."""

import math
import re
from io import BytesIO

from PIL import Image, ImageColor
from playwright.sync_api import expect

from tests.browser.screens import double_the_text, in_view, see_totals, starts, stock
from tests.tables import REFERENCE, game_of, sheet_of, tap

CELL = re.compile(r"^Round \d+, ")
CONTROLS = """() => [...document.querySelectorAll(
    "flt-semantics-host :is([role=button], [role=switch], input)"
)].map((e) => {
    const box = e.getBoundingClientRect();
    return [(e.ariaLabel || e.textContent).trim(), box.width, box.height, box.top, box.bottom];
})"""


def tab_to(phone, name):
    phone.settle()
    for _press in range(40):
        phone.page.keyboard.press("Tab")
        phone.frames()
        focused = "(e => e.ariaLabel || e.textContent)(document.activeElement)"
        if phone.page.evaluate(focused).strip() == name:
            return
    raise AssertionError(f"Tab never reaches {name}")


def test_a_whole_game_by_keyboard(server, open_phone):
    phone = open_phone(server.url, size=(1280, 800))
    keyboard = phone.page.keyboard
    phone.see("New game")
    phone.stop_the_links_clock()
    tab_to(phone, "New game")
    keyboard.press("Enter")
    phone.see("Start")
    tab_to(phone, "Player 1")
    for seat, name in enumerate(phone.players, 1):
        expect(phone.field(f"Player {seat}")).to_be_focused()
        phone.frames()
        keyboard.type(name)
        keyboard.press("Enter")
    tab_to(phone, "Start")
    keyboard.press("Enter")

    first = phone.asked("{} to call")
    keyboard.press("Shift+Digit2")
    phone.see(f"Round 1, {phone.players[first]}: called 12")
    keyboard.press("Backspace")
    for index, round in enumerate(REFERENCE):
        for numbers in round:
            keyboard.type("".join(str(numbers[(first + index + turn) % 4]) for turn in range(4)))
    see_totals(phone, 10.2, 7.1, 13.2, 12.3)
    keyboard.press("Control+z")
    phone.see_no("Chandra wins")
    keyboard.press("Control+Shift+z")
    phone.see("Chandra wins")
    keyboard.press("ArrowUp")
    expect(phone.text(starts("Round 5: called")).first).to_be_attached()
    keyboard.press("Escape")
    phone.see("Chandra wins")
    assert phone.touches == 0


def test_every_control_has_a_name_and_room_for_a_finger(start_server, open_phone, tmp_path):
    games = (
        game_of(REFERENCE, {"stakes": {"on": True}}),
        game_of(REFERENCE[:2], {"blind": {"on": True}}),
    )
    # Tall enough that no control is cut by the edge of a scrolling list.
    phone = open_phone(start_server(data=stock(tmp_path / "data", *games)).url, size=(360, 1800))
    # The buttons that lead to each screen, and something that it shows.
    tour = [
        ([], "Table display"),
        (["Foul, adjustment or redeal"], "Asha: Blind"),
        (["Asha: Adjust"], "Take away"),
        (["Save", "Done", "Bikash"], "Someone takes over"),
        (["Someone joins"], "Sits after Asha"),
        (["Back", "Back", "Menu", "More", "Cards and trumps"], "13 cards"),
        (["Back", "Menu"], "How to play"),
        (["More"], "Delete this game"),
        (["Change the rules", "Points"], "A missed call loses: The whole call"),
        (["Back", "Back", "Menu", "Share or hand over", "Share the scoresheet"], "Picture"),
        (["Back", "Back", "Menu", "More", "Delete this game"], "Undo"),
        (["New game"], "Start"),
        (["Back", "Settings"], "Automatic"),
        (["Back", "House rules"], starts("Standard")),
        (["Back", "Players", starts("Asha")], "Rename"),
        (["Past games"], starts("Chandra wins")),
        ([starts("Chandra wins")], "Rematch"),
        (["Settle up"], "Hand over"),
    ]
    for taps, landmark in tour:
        phone.tap(*taps)
        expect(phone.button(landmark)).to_be_visible()
        phone.settle()
        for name, width, height, *_edges in phone.page.evaluate(CONTROLS):
            assert name, f"A control beside {landmark} has no name"
            assert min(width, height) >= 47.5, name


def test_text_at_200_percent_hides_no_score(start_server, open_phone, tmp_path):
    phone = open_phone(start_server(data=stock(tmp_path / "data", game_of(REFERENCE))).url)
    phone.tap(starts("Chandra wins"), "Sheet")
    usual = phone.button(CELL).first.bounding_box()["height"]
    double_the_text(phone)
    last = phone.button(starts("Round 5, Dipa"))
    phone.page.wait_for_function(
        "([cell, usual]) => ![...document.querySelectorAll('[role=button]')].some("
        "(e) => e.textContent.startsWith(cell) && e.getBoundingClientRect().height <= usual)",
        arg=["Round 5, Dipa", usual],
    )
    phone.settle()
    shown = [last, phone.button("Rematch"), *phone.text(re.compile(" total ")).all()]
    assert len(shown) == 6
    assert all(in_view(phone, item) for item in shown)
    phone.page.mouse.move(180, 250)
    phone.page.mouse.wheel(0, -600)
    expect(phone.button(starts("Round 1, Asha"))).to_be_in_viewport()


def test_a_marked_key_keeps_its_name_and_has_its_hint_as_a_description(
    start_server, open_phone, tmp_path
):
    game = tap(game_of(first_dealer=3), 3, 2, 4, 3, 3, 3, 3)
    phone = open_phone(start_server(data=stock(tmp_path / "data", game)).url)
    expect(phone.button("3")).to_have_accessible_description("made it")
    expect(phone.button("4")).to_have_accessible_description("adds up")


def test_the_ring_follows_the_turn(start_server, open_phone, tmp_path):
    game = game_of(first_dealer=3)
    phone = open_phone(start_server(data=stock(tmp_path / "data", game)).url)
    phone.tap(3)
    phone.see("Bikash to call")
    phone.pause()
    screen, ringed = Image.open(BytesIO(phone.page.screenshot())).convert("RGB"), []
    sheet = sheet_of(game)
    for name, badge in zip(sheet.names, sheet.badges, strict=True):
        box = phone.button(starts(f"Round 1, {name}")).bounding_box()
        edge = screen.getpixel((box["x"] + box["width"] / 2, box["y"] + 1))
        ringed.append(math.dist(edge, ImageColor.getrgb(badge.colour)) < 30)
    assert ringed == [False, True, False, False]
