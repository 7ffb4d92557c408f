import csv
import io

import openpyxl
import pytest

from scorekeeper.formats.history import write_history_xlsx
from tests.formats.samples import AWKWARD_NAMES, export, marked_game, read_sheet
from tests.tables import REFERENCE, game_of, sheet_of


def workbook(game):
    return openpyxl.load_workbook(io.BytesIO(export(game, "xlsx")))


def test_numbers_are_numbers_under_a_frozen_heading():
    scores = workbook(marked_game())["Scores"]
    rows = {row[0]: row for row in scores.values}
    assert scores.freeze_panes == "B5"
    assert rows[2][5:9] == (5, 4, -7.5, "adjusted by -2.5")
    assert rows[5][12] == "blind"
    assert rows["Total"][3::4] == (10.2, 4.6, 18.2, 8.2)
    assert rows["Place"][3::4] == (2, 4, 1, 3)
    assert rows["Money"][3::4] == (-2, -6, 12, -4)
    assert {"24 October 2026 · Chandra wins", "Bikash -6: 4th place, 3 stakes"} <= rows.keys()


def test_only_a_miss_is_in_brackets():
    scores = workbook(game_of(REFERENCE))["Scores"]
    bracketed = [c.value for row in scores for c in row if "(" in c.number_format]
    assert bracketed == [-5, -2, -2]


def test_the_rules_have_their_own_page():
    assert "Call 4, take 6: 4.2" in workbook(marked_game())["Rules"]["B4"].value


awkward_names = pytest.mark.parametrize(
    "names", [AWKWARD_NAMES, ("<r>&</r>", "{=A1}", "http://x.test", "007")]
)


@awkward_names
def test_names_stay_text(names):
    book = workbook(game_of(REFERENCE, {"name": "=2+2"}, names))
    assert tuple(cell.value for cell in book["Scores"][3][1::3]) == names
    cells = [cell for page in book for row in page for cell in row]
    assert not any(cell.data_type == "f" or cell.hyperlink for cell in cells)


@awkward_names
def test_names_stay_text_in_the_table_of_every_game(names):
    data = write_history_xlsx([sheet_of(game_of(REFERENCE[:1], names=names))])
    _title, *players = openpyxl.load_workbook(io.BytesIO(data))["Games"]["D"]
    assert tuple(cell.value for cell in players) == names
    assert not any(cell.data_type == "f" or cell.hyperlink for cell in players)


def test_the_workbook_saved_as_csv_can_be_read_back():
    game, saved = game_of(REFERENCE, names=AWKWARD_NAMES), io.StringIO()
    csv.writer(saved).writerows(workbook(game)["Scores"].values)
    read = read_sheet(saved.getvalue().encode(), game.rules).sheet
    assert (read.names, read.game.rounds) == (AWKWARD_NAMES, game.rounds)
