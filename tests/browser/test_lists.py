"""Cards for a chat, and the lists that Home leads to."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.offline import wait_until
from tests.browser.screens import double_the_text, in_view, scroll, starts, stock, switch
from tests.server import Server
from tests.tables import REFERENCE, game_of


@pytest.fixture
def phone(tmp_path, open_phone):
    games = [game_of(REFERENCE, {"stakes": {"on": True}}) for _ in range(8)]
    with Server(stock(tmp_path / "data", *games)) as server:
        yield open_phone(server.url)


def saved_picture(phone):
    return Image.open(phone.download("Picture").path())


def has_icon(card):
    """The app's icon, at the foot, is fetched only once a card is shown."""
    return len(card.crop((50, 1275, 88, 1312)).getcolors(38 * 37)) > 1


def whole_picture(phone):
    cards = []
    wait_until(phone, lambda: cards.append(saved_picture(phone)) or has_icon(cards[-1]))
    return cards[-1]


def test_an_evening_and_the_standings_have_cards_of_one_size(phone):
    phone.tap("Standings", "All time", "Share")
    with_money = whole_picture(phone)
    switch(phone, "Show the money")
    without = saved_picture(phone)
    assert with_money.tobytes() != without.tobytes()

    double_the_text(phone)
    phone.tap("Back", "Back", "Settle up", "Share")
    assert {with_money.size, without.size, saved_picture(phone).size} == {(1080, 1350)}


def test_back_returns_to_the_same_line_of_past_games(phone):
    phone.tap("Past games")
    oldest = phone.button(starts("Chandra wins")).last
    expect(phone.button(starts("Chandra wins")).first).to_be_attached()
    scroll(phone, 3000)
    phone.pause()
    assert in_view(phone, oldest)
    phone.touch(oldest)
    phone.see("Rematch")
    phone.tap("Back")
    expect(phone.button("Rematch")).to_have_count(0)
    expect(oldest).to_be_in_viewport()


def test_a_backup_is_confirmed(phone):
    name = phone.download("Settings", starts("Make a backup")).suggested_filename
    phone.see(f"Backup made: {name}")


def test_a_games_card_is_the_same_by_day_and_by_night(phone):
    phone.tap("Result", "Share")
    by_day = whole_picture(phone).tobytes()
    phone.page.emulate_media(color_scheme="dark")
    phone.frames(4)
    assert saved_picture(phone).tobytes() == by_day
