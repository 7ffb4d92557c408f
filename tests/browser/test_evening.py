"""An evening for stakes, with a tie, a swapped player and a late correction."""

import re

from playwright.sync_api import expect

from tests.browser.screens import scroll, starts, switch


def see_figure(phone, *words):
    expect(phone.text(re.compile(r"\s+".join(map(re.escape, words)) + "$")).first).to_be_attached()


def test_an_evening(phone):
    phone.tap("New game", starts("Rules: "))
    phone.type("Rounds", "1")
    switch(phone, "Play for stakes")
    phone.tap("Done")
    for seat, name in enumerate(phone.players, 1):
        phone.type(f"Player {seat}", name)
    phone.tap("Start")

    phone.play_round((4, 4, 3, 2), (4, 4, 3, 2))
    phone.see("Asha and Bikash share the win", "Asha: 1st place, +$25", "Dipa: 4th place, -$30")
    phone.tap("Settle up", "Next game with other players", "Dipa")
    phone.type("Player 4", "Eshan")
    phone.players = ("Asha", "Bikash", "Chandra", "Eshan")
    phone.tap("Start")
    phone.play_round((2, 3, 4, 5), (2, 3, 4, 4))
    phone.see("Chandra wins")
    phone.tap("Settle up")
    see_figure(phone, "Chandra", "2 games, 1 win", "+$70")
    see_figure(phone, "Asha", "2 games, 1 win", "+$5")
    see_figure(phone, "Eshan", "4th place, 3 stakes, doubled for finishing below zero", "-$60")

    # In the first game Bikash really took 3, and Asha 5.
    scroll(phone, 2000)
    phone.tap(starts("Asha and Bikash share the win"), "Sheet")
    phone.tap(starts("Round 1, Asha"), 5, 3, "Done")
    phone.see("Asha wins")
    phone.tap("Back")
    see_figure(phone, "Asha", "2 games, 1 win", "+$70")
    see_figure(phone, "Bikash", "2 games, 0 wins", "-$70")
    phone.see("Bikash pays Asha $70", "Eshan pays Chandra $60", "Dipa pays Chandra $20")

    phone.tap("Back")
    phone.see("Chandra wins")
    phone.tap("Back", "Players", starts("Bikash"))
    phone.see("Games: 2", "Wins: 0", "Average place: 3.0")
    see_figure(phone, "Closest rival: Asha", "All square after 2 games")
    see_figure(phone, "Calls made", "1 of 2")
    scroll(phone, 2000)
    phone.tap("Rename")
    phone.type("Name", "Bikash dai")
    phone.tap("Save")
    phone.see("Games: 2")
    phone.tap("Back")
    expect(phone.button(starts("Bikash dai"))).to_be_attached()
    phone.tap("Back", "Past games")
    phone.type("Search by player", "dipa")
    games = phone.button(re.compile("Bikash dai"))
    expect(games).to_have_count(1)
    phone.tap(starts("Asha wins"), "Menu", "More", "Delete this game")
    phone.see("No game has a player of that name.")
    phone.tap("Undo")
    expect(games).to_have_count(1)
