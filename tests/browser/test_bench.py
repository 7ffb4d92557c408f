"""Seven relatives share a table of four."""

from scorekeeper.rules import from_mapping
from tests.browser.screens import in_view, stock
from tests.tables import game_of


def test_four_games_go_through_the_bench(tmp_path, start_server, open_phone):
    first = game_of([((5, 4, 3, 1),) * 2], from_mapping({"end": {"rounds": 1}}))
    phone = open_phone(start_server(data=stock(tmp_path / "data", first)).url)
    phone.tap("Result", "Change who plays")
    for name in ("Esha", "Farah", "Hari"):
        phone.type("Someone else is waiting", name)
        phone.tap("Add")
        phone.see(f"{name} has gone home")
    phone.tap("Back")

    games = [
        (["Dipa out, Esha in"], ("Asha", "Bikash", "Chandra", "Esha"), (1, 4, 3, 5)),
        (["Asha out, Farah in"], ("Farah", "Bikash", "Chandra", "Esha"), (5, 1, 3, 4)),
        (
            ["Change who plays", "Chandra out", "Chandra out, Hari in"],
            ("Farah", "Bikash", "Hari", "Esha"),
            (4, 3, 5, 1),
        ),
    ]
    for touches, table, tricks in games:
        phone.button("Rematch").wait_for()  # The screen before has the same change of players.
        assert in_view(phone, phone.button(touches[0])) and in_view(phone, phone.button("Rematch"))
        phone.tap(*touches)
        phone.players = table
        phone.play_round(tricks, tricks)
        phone.see(f"{table[tricks.index(5)]} wins")
    phone.see("Esha out, Dipa in")
