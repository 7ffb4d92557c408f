"""Exports of the games with changing hands, partners and bags."""

import csv
import io
import json

import openpyxl
from pypdf import PdfReader

from scorekeeper.formats.chat import chat_text
from scorekeeper.formats.exports import HISTORY_FORMATS
from scorekeeper.formats.pdf.sheets import blank_pdf
from scorekeeper.rules import PRESETS
from tests.formats.samples import export
from tests.tables import NAMES, game_of, sheet_of

SPADES = game_of([((3, 3, 2, 3), (4, 3, 3, 3))], PRESETS["spades"])
KACHUFUL = game_of(
    [((0,) * 10, (1, *[0] * 9)), ((0,) * 10, (2, *[0] * 9))], PRESETS["kachuful"], NAMES
)


def rows(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def words(game):
    return [line.split() for line in export(game, "text").decode().splitlines()]


def printed(data):
    return " ".join(PdfReader(io.BytesIO(data)).pages[0].extract_text().split())


def test_partners_carry_their_sides_points_in_every_format():
    read = json.loads(export(SPADES, "json"))
    assert (read["sides"], read["rounds"][0]["points"]) == ([[0, 2], [1, 3]], [52, 60, 52, 60])
    assert rows(export(SPADES, "csv"))[0]["Chandra points"] == "52"
    history = rows(HISTORY_FORMATS["csv"].write([sheet_of(SPADES)]))[2]
    assert (history["Points"], history["Side"], history["Bags"]) == ("52", "1", "2")
    assert ["1", "3/4", "52", "3/3", "60", "2/3", "52", "3/3", "60"] in words(SPADES)
    assert ["Bags", "2", "0", "2", "0"] in words(SPADES)
    assert "Total 52 60 52 60 Bags 2 0 2 0" in printed(export(SPADES, "pdf"))
    assert "2nd Asha & Chandra: 52 (2 bags)" in chat_text(sheet_of(SPADES))
    points = openpyxl.load_workbook(io.BytesIO(export(SPADES, "xlsx"))).worksheets[0]["J5"]
    assert (points.value, "0.0" in points.number_format) == (52, False)


def test_each_round_has_its_cards_and_trumps():
    second = json.loads(export(KACHUFUL, "json"))["rounds"][1]
    assert (second["cards"], second["trumps"]) == (2, "diamonds")
    assert [rows(export(KACHUFUL, "csv"))[1][key] for key in ("Cards", "Trumps")] == [
        "2",
        "Diamonds",
    ]
    assert ["2", "Diamonds"] in [line[-2:] for line in words(KACHUFUL)]
    assert "2 2 Diamonds 0 2 0" in printed(export(KACHUFUL, "pdf"))
    assert "9 1 Spades Total" in printed(blank_pdf(KACHUFUL.rules, NAMES))
