"""An office Kachuful that one joins late and another leaves, by taps alone."""

from scorekeeper.rules import PRESETS
from tests.browser.screens import starts, stock
from tests.tables import NAMES, game_of


def test_a_late_arrival_and_a_leaver(start_server, open_phone, tmp_path):
    game = game_of((), PRESETS["kachuful"], NAMES[:4], first_dealer=3)
    phone = open_phone(start_server(data=stock(tmp_path / "data", game)).url)
    phone.play_round((1, 1, 0, 0), (1, 0, 0, 0))
    phone.see("2 cards, Diamonds")

    phone.tap("Bikash", "Someone joins")
    phone.type("Name", "Esha")
    phone.tap(starts("Join on the average"))
    phone.see("Esha joins on 8", "Esha total 8")
    phone.players = (*NAMES[:4], "Esha")
    phone.call((2, 0, 0, 1, 0))
    phone.see("Tricks for Asha")  # The deal has passed from Dipa to Esha, who sits next to her.
    phone.tap(2)
    phone.tap("Rest took none")
    phone.see("3 cards, Clubs", "Esha total 18")

    phone.tap("Dipa", "Dipa leaves")
    phone.see("Round 3, Dipa: out")
    phone.tap("3 cards, Clubs", "Make this the last round")
    phone.players = (*NAMES[:3], "Esha")
    phone.play_round((0, 0, 1, 3), (0, 0, 0, 3))
    phone.see("Asha wins", "Asha total 33", "Esha total 31", "Bikash total 20", "Dipa total 10")
