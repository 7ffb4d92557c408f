"""Whole games of Kachuful and Spades, by taps alone."""

from playwright.sync_api import expect

from scorekeeper.rules import PRESETS
from tests.browser.screens import in_view, see_totals, starts, stock
from tests.pictures.tours import crowd
from tests.tables import NAMES, game_of


def test_a_whole_game_of_kachuful_for_seven(start_server, open_phone, tmp_path):
    game = game_of((), PRESETS["kachuful"], NAMES[:7], first_dealer=6)
    phone = open_phone(start_server(data=stock(tmp_path / "data", game)).url)
    phone.players = NAMES[:7]
    phone.see("1 card, Spades")
    phone.tap(0, 0, 0, 0, 0, 0, same_phase=True)
    phone.see("Gita to call")
    expect(phone.button("1")).to_be_disabled()
    phone.tap(0)
    phone.take((1, 0, 0, 0, 0, 0, 0))
    phone.see("2 cards, Diamonds")
    places = [phone.button(str(key)).bounding_box() for key in range(8)]
    for cards in (2, 3, 4, 5, 6, 7, 6, 5, 4, 3, 2, 1):
        assert [phone.button(str(key)).bounding_box() for key in range(8)] == places
        phone.play_round((0, 0, 0, 0, 0, 1, cards), (0, 0, 0, 0, 0, 0, cards))
    phone.see("Gita wins", "by 48, without missing a call")
    see_totals(phone, 120, 130, 130, 130, 130, 10, 178)


def test_spades_to_its_target_with_a_failed_nil_and_a_bag_penalty(
    start_server, open_phone, tmp_path
):
    game = game_of((), PRESETS["spades"], first_dealer=3)
    phone = open_phone(start_server(data=stock(tmp_path / "data", game)).url)
    phone.call_word = "bid"
    phone.play_round((5, 0, 4, 2), (5, 1, 4, 3))
    phone.see("Round 1, Bikash: bid 0, took 1, -78 points, nil")
    phone.see("Bikash & Dipa: 2nd place, 2 bags")
    phone.play_round((1, 1, 1, 1), (6, 1, 5, 1))
    phone.play_round((5, 1, 5, 1), (6, 1, 5, 1))
    phone.see("Asha & Chandra total 120", "Asha & Chandra: in the lead, 0 bags")
    for _round in range(2):
        phone.play_round((0, 1, 11, 1), (0, 1, 11, 1))
    phone.see("Asha and Chandra win", "Asha & Chandra total 540", "Bikash & Dipa total 2")


def test_a_sheet_of_ten_slides_to_the_seat_that_is_asked(start_server, open_phone, tmp_path):
    game = game_of((), PRESETS["wizard"], NAMES, first_dealer=7)
    phone = open_phone(start_server(data=stock(tmp_path / "data", game)).url)
    for name in ("Indu", "Jamal", "Asha", "Bikash"):
        phone.see(f"{name} to bid")
        expect(phone.button(starts(f"Round 1, {name}"))).to_be_in_viewport(ratio=0.95)
        phone.tap(0)
    phone.tap("Table display")
    expect(phone.button("Menu")).to_have_count(0)  # The play screen has the same totals.
    phone.see("Jamal total 0")
    assert all(in_view(phone, phone.text(f"{name} total 0").first) for name in NAMES)


def test_the_margin_stays_as_the_sheet_slides_and_goes_along_as_it_scrolls(
    start_server, open_phone, tmp_path
):
    phone = open_phone(start_server(data=stock(tmp_path / "data", backup=crowd().stored)).url)
    phone.see("Asha to call")
    cell = phone.button(starts("Round 7, Asha"))

    def margin_beside_cell():
        phone.pause()
        phone.frames(10)
        middle = cell.bounding_box()["y"] + cell.bounding_box()["height"] / 2
        return phone.page.screenshot(clip={"x": 4, "y": middle - 12, "width": 30, "height": 24})

    five_clubs, start = margin_beside_cell(), cell.bounding_box()
    phone.page.mouse.move(200, start["y"])
    phone.page.mouse.wheel(0, -48)
    assert margin_beside_cell() == five_clubs
    assert abs(cell.bounding_box()["y"] - start["y"]) == 48
    phone.page.mouse.wheel(40, 0)
    assert margin_beside_cell() == five_clubs
    assert cell.bounding_box()["x"] + cell.bounding_box()["width"] < start["x"] + start["width"]
