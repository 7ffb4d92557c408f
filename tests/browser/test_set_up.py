"""Set-up and the list of players, on a small phone."""

from msgspec.structs import replace

from tests.browser.screens import double_the_text, in_view, scroll, starts, stock
from tests.tables import REFERENCE, game_of

FOOT_PADDING = 10


def test_a_newcomer_sees_all_of_set_up_and_reaches_the_first_call_in_six_touches(phone):
    phone.tap("New game")
    stakes, start = phone.page.get_by_role("switch", name="Play for stakes"), phone.button("Start")
    for game in "Partnership Spades", "Kachuful", "Call Break":
        phone.tap(game)
        last = stakes.bounding_box()
        assert last["y"] + last["height"] <= start.bounding_box()["y"] - FOOT_PADDING
    phone.tap("Back")

    phone.touches = 0
    phone.start_game()
    assert phone.touches + len(phone.players) == 6  # A touch on each field, too.


def test_names_stay_in_view_and_large_text_keeps_the_foot_small(start_server, open_phone, tmp_path):
    phone = open_phone(start_server(data=stock(tmp_path / "data", game_of(REFERENCE))).url)
    phone.tap("New game", starts("The last table"))
    joins, start = phone.page.get_by_role("switch", name="Joins the evening"), phone.button("Start")
    last = phone.field("Player 4").bounding_box()
    assert last["y"] + last["height"] <= joins.bounding_box()["y"]
    assert in_view(phone, phone.button("Partnership Spades"))
    double_the_text(phone)
    assert in_view(phone, start)
    assert not (joins.count() and in_view(phone, joins))


def test_back_returns_to_the_same_place_among_the_players(start_server, open_phone, tmp_path):
    tables = ([f"Guest {table}{seat}" for seat in range(4)] for table in "ABCD")
    played = [game_of(names=names) for names in tables]
    games = (replace(game, ended=True, evening=played[0].evening) for game in played)
    phone = open_phone(start_server(data=stock(tmp_path / "data", *games)).url)
    phone.tap("Players")
    guest = phone.button(starts("Guest A1"))
    phone.button(starts("Guest ")).first.wait_for()  # The list comes after the screen.
    scroll(phone, 900)
    phone.pause()
    phone.touch(guest)
    phone.see("Guest A1")
    phone.tap("Back")
    phone.page.wait_for_function(
        """() => [...document.querySelectorAll("[role=button]")].some(node =>
            node.textContent.startsWith("Guest A1") && node.getBoundingClientRect().y < 640)"""
    )
