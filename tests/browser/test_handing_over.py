"""Two weeks of a table on two offline apps. The figures come from the rules, not from the app."""

import re
from datetime import date, timedelta

from playwright.sync_api import expect

from tests.browser.camera import scan
from tests.browser.offline import LIGHT, Device, StaticHost
from tests.browser.screens import scroll, see_totals, starts, switch, to_day

# The first game, once corrected, pays Bikash +90, Chandra -10, Dipa -20 and Asha -60. The second
# pays Esha +60, Bikash -10, Asha -20 and Chandra -30. Dipa has paid Asha 10.
STANDINGS = [
    "1. Esha: 1 win, 1 game, average place 1.0, 9 points, +₹60",
    "2. Bikash: 1 win, 2 games, average place 1.5, 15 points, +₹80",
    "3. Dipa: 0 wins, 1 game, average place 3.0, 2 points, -₹20",
    "3. Chandra: 0 wins, 2 games, average place 3.0, 10 points, -₹40",
    "5. Asha: 0 wins, 2 games, average place 3.5, 5 points, -₹80",
]
# Once Dipa has paid her last 10, on the second phone.
DEBTS = ["Asha owes Bikash ₹80", "Chandra owes Esha ₹40", "Asha owes Esha ₹10"]


def play_exactly(phone, *tricks):
    phone.play_round(tricks, tricks)


def first_evening(phone):
    phone.tap("New game")
    for seat, name in enumerate(phone.players, 1):
        phone.type(f"Player {seat}", name)
    phone.tap(starts("Rules: "))
    phone.type("Rounds", "2")
    phone.tap("Done")
    switch(phone, "Play for stakes")
    scroll(phone, 900)
    phone.see("The most that one player can lose in a game is ₹120.")
    phone.tap("Start")
    play_exactly(phone, 5, 4, 3, 1)
    phone.tap(re.compile("^Asha(, dealer)?$"), "Change seats with Bikash")
    phone.players = ("Bikash", "Asha", "Chandra", "Dipa")
    play_exactly(phone, 4, 5, 3, 1)
    see_totals(phone, 8, 10, 6, 2)
    phone.tap("Settle up", "Dipa pays Asha ₹30")
    phone.type("Another amount", "10")
    phone.tap("Paid this amount")
    phone.see("Dipa pays Asha ₹20")
    phone.tap("Back", "Menu", "More", starts("Set the date"))
    phone.tap(*to_day(date.today() - timedelta(7)), "Save")
    for shown in ("Delete this game", "Rematch"):  # Each screen has a Back, so wait for the next.
        phone.see(shown)
        phone.tap("Back")


def second_evening(phone):
    phone.see("Dipa owes Asha ₹20")
    phone.tap("New game", starts("The last table"), "Start")
    play_exactly(phone, 5, 4, 3, 1)
    phone.tap(re.compile("^Dipa(, dealer)?$"), starts("Someone takes over"))
    phone.type("Name", "Esha")
    phone.tap("Save")
    phone.players = ("Bikash", "Asha", "Chandra", "Esha")
    play_exactly(phone, 2, 2, 1, 8)
    phone.tap("Sheet")
    phone.see("Esha wins", "Esha takes over from Dipa")


def see_standings_and_debts(phone):
    phone.tap(starts("All debts and payments"))
    expect(phone.button(re.compile(" owes "))).to_have_text(DEBTS)
    phone.tap("Back")
    scroll(phone, 900)
    phone.tap("Standings", "All time")
    for line in STANDINGS:
        expect(phone.button(line)).to_be_attached()
    assert phone.outside == []


def test_two_weeks_go_to_a_second_phone_and_back(browser, site, tmp_path):
    with (
        StaticHost(site) as host,
        Device(browser.browser_type, tmp_path / "one", locale="en-IN", **LIGHT) as one,
        Device(browser.browser_type, tmp_path / "two", locale="en-IN", **LIGHT) as two,
    ):
        first = one.open(host.url)
        first_evening(first)
        second_evening(first)
        first.tap("Menu", "Share or hand over", "Hand over")
        link = scan(first)
        assert link.startswith(f"{host.url}#")

        second = two.open(link)
        second.see("2 games · 5 players · 1 payment")
        second.page.reload()
        second.see("2 games · 5 players · 1 payment")
        second.tap("Accept")
        second.page.wait_for_url("**/restore")
        second.page.go_back()  # To Home, though the app was opened at the link.
        second.see("Standings")
        scroll(second, 300)
        second.tap(starts("Asha wins"), "Sheet", starts("Round 1, Asha"), "Change the call", 6)
        second.see("Bikash wins")
        second.tap("Back")
        second.tap(starts("All debts and payments"), "Dipa owes Esha ₹10", "Paid in full")
        second.tap("Hand over")
        link_back = scan(second)
        second.tap("Back", "Back")
        see_standings_and_debts(second)
        two.close()

        first.page.goto(link_back)  # The app is open already, as when a link is tapped in a chat.
        first.tap("Accept")
        first.see("1 game updated.")
        first.tap("Back")
        see_standings_and_debts(first)
        assert not any("SK3-" in name for name in host.asked)
