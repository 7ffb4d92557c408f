"""From a table's own rules to the sheet that it sends round."""

import csv
import io
import json
import struct
import tomllib

from openpyxl import load_workbook
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.screens import scroll, see_totals, starts, stock
from tests.tables import REFERENCE, game_of

NAMES = ("=1+1", 'Ram, "Dai"', "../x", "लक्ष्मी")


def test_own_rules_every_export_and_a_backup(server, start_server, open_phone, tmp_path):
    phone = open_phone(server.url, permissions=["clipboard-read", "clipboard-write"])
    phone.tap("House rules", starts("Standard calls"), "Make your own from these")
    phone.type("Name of these rules", "Dashain table")
    phone.type("Lowest call", "14")
    phone.see("The lowest call is above the highest, 13.")
    expect(phone.button("Save")).to_be_disabled()
    phone.type("Lowest call", "२")
    phone.type("Rounds", "1")
    phone.see_no("Bonus calls")
    phone.tap("Making a call of 8 or more: Bonus", "Points", "Points for each extra trick: more")
    phone.see("Call 4, take 6: 4.4")
    scroll(phone, 2000)
    phone.see("Call 8, take 8: 13")
    phone.tap("Save", starts("Dashain table"))
    rules_file = phone.download("Export as a file")
    assert rules_file.suggested_filename == "Dashain-table.toml"
    assert tomllib.loads(rules_file.path().read_text())["points"]["per_extra"] == 0.2
    phone.tap("Back", "Back")

    phone.start_game(NAMES, starts("Rules: "), "Dashain table", "Done")
    expect(phone.button("1")).to_be_disabled()
    phone.play_round((8, 2, 2, 2), (8, 3, 2, 0))
    see_totals(phone, 13, 2.2, 2, -2)
    phone.tap("Share")
    files = {"Picture": phone.download("Picture")}
    phone.tap("More ways")
    files |= {name: phone.download(name) for name in ("PDF", "Excel", "CSV", "JSON")}
    assert not any(set(file.suggested_filename) & set('/="') for file in files.values())
    data = {name: file.path().read_bytes() for name, file in files.items()}

    assert data["Picture"].startswith(b"\x89PNG")
    width, height = struct.unpack(">II", data["Picture"][16:24])
    assert 1080 <= width < height
    printed = PdfReader(io.BytesIO(data["PDF"])).pages[0].extract_text()
    assert all(
        text in printed for text in ("Call Break, Dashain table", "=1+1 wins", "13.0", "2.2")
    )
    cells = [cell for row in load_workbook(io.BytesIO(data["Excel"])).active for cell in row]
    assert {"=1+1", 13, 2.2} <= {cell.value for cell in cells}
    assert "f" not in {cell.data_type for cell in cells}
    rows = list(csv.reader(io.StringIO(data["CSV"].decode("utf-8-sig"))))
    assert (rows[0][1], rows[1][:4]) == ("'=1+1 call", ["1", "8", "8", "13"])
    scored = json.loads(data["JSON"])
    assert (scored["players"], scored["totals"]) == (list(NAMES), [13, 2.2, 2, -2])
    phone.tap("Back", "Text")
    phone.see("Copied. Paste it anywhere.")
    assert "=1+1 wins" in phone.page.evaluate("navigator.clipboard.readText()")

    phone.tap("Back", "Back", "Settings")
    backup = tmp_path / "backup.json"
    phone.download(starts("Make a backup")).save_as(backup)

    empty = open_phone(start_server(data=tmp_path / "empty").url)
    empty.players = NAMES
    cut = tmp_path / "cut.json"
    cut.write_bytes(backup.read_bytes()[:200])
    choose = starts("Choose a file")
    empty.upload(cut, "Receive", choose)
    empty.see("Nothing was changed.")
    empty.upload(backup, "OK", choose)
    empty.tap("Accept")
    empty.see("1 game added.", "4 players added.", "1 rule set added.")
    empty.upload(backup, "Back", "Receive", choose)
    empty.tap("Accept")
    empty.see("1 game was here already.")
    empty.tap("Open the game")
    see_totals(empty, 13, 2.2, 2, -2)

    # Our own CSV comes back with its names, and is checked against the rules that are chosen.
    empty.upload(files["CSV"].path(), "Back", "Receive", choose)
    see_totals(empty, 13, 2.2, 2, -2)
    empty.tap("Standard")
    empty.see("Round 1, =1+1: the file has 13, but the rules give 8.")
    expect(empty.text(starts("You have this game already")).first).to_be_attached()
    empty.tap("Import")
    empty.see("Round 1, =1+1: called 8, took 8, 8 points", "Undo")


def test_rules_change_in_mid_game(start_server, open_phone, tmp_path):
    phone = open_phone(start_server(data=stock(tmp_path / "data", game_of(REFERENCE[:3]))).url)
    phone.tap("Round 4 of 5. Rules: Call Break")
    phone.see("Call 4, take 6: 4.2")
    scroll(phone, 500)
    phone.tap("Change the rules", "Calls")
    phone.type("Highest call", "4")
    phone.tap("See the new totals")
    phone.see("Round 2: Bikash called 5, but calls go from 1 to 4.")
    phone.tap(
        "Back to the rules", "Highest call: more", "Points", "Points for each extra trick: less"
    )
    phone.tap("See the new totals")
    expect(phone.text(starts("Asha")).first).to_contain_text("9.1 → 9")
    phone.tap("Apply")
    see_totals(phone, 9, 0, 5, 8)
    phone.tap("Undo")
    see_totals(phone, 9.1, 0.1, 5.1, 8.2)
