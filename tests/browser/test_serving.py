import re

from playwright.sync_api import expect

from scorekeeper.formats.limits import MAX_BACKUP_BYTES
from scorekeeper.hosting.server.stream import PIECE_BYTES


def test_a_half_entered_round_outlives_a_killed_server(server, phone):
    phone.start_game()
    phone.call([3, 3, 3, 3])
    phone.tap(4)
    phone.see(re.compile("4 of 13 tricks counted$"))
    with phone.page.expect_event("load"):
        server.restart()
    phone.see(re.compile("4 of 13 tricks counted$"))
    phone.tap("Undo")
    phone.see(re.compile("0 of 13 tricks counted$"))


def test_two_tabs_show_one_game(server, phone, open_phone):
    phone.start_game()
    other = open_phone(server.url)
    other.tap(3)
    phone.see("3 called so far")
    phone.tap(2)
    other.see("5 called so far")


def test_a_backup_of_many_pieces_passes_and_an_oversized_one_gets_a_message(phone, tmp_path):
    phone.start_game()
    phone.tap("Back", "Settings")
    backup = phone.download(re.compile("^Make a backup")).path().read_bytes()
    picked = tmp_path / "backup.json"

    picked.write_bytes(backup.ljust(MAX_BACKUP_BYTES + 1))
    phone.upload(picked, re.compile("^Receive"), re.compile("^Choose a file"))
    expect(phone.page.get_by_role("alert").get_by_text("The limit is 64 MB")).to_be_visible()

    picked.write_bytes(backup.ljust(5 * PIECE_BYTES))
    phone.upload(picked, re.compile("^Choose a file"))
    phone.tap("Accept")
    phone.see("1 game was here already.")
