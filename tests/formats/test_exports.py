import json
import subprocess
import sys

import pytest

from scorekeeper.formats.exports import FORMATS, file_name
from scorekeeper.i18n import Locale, using_locale
from scorekeeper.rules import from_mapping
from tests.formats.samples import AWKWARD_NAMES, export, marked_game
from tests.tables import REFERENCE, game_of, random_game, sheet_of, tap


def test_listing_the_formats_loads_none_of_their_libraries():
    code = (
        "import sys; from scorekeeper.formats import backup, exports, reading, rules_file, text;"
        "print(*(key for key, format in exports.FORMATS.items() if format.is_available),"
        "*{'fpdf', 'uharfbuzz', 'xlsxwriter', 'openpyxl',"
        "'charset_normalizer', 'flet'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["text", "json", "csv", "xlsx", "pdf"]


def test_a_format_is_not_offered_without_its_library(monkeypatch):
    monkeypatch.setitem(sys.modules, "uharfbuzz", None)
    assert [key for key in FORMATS if FORMATS[key].is_available] == ["text", "json", "csv", "xlsx"]


@pytest.mark.parametrize("key", FORMATS)
def test_any_game_can_be_written(key):
    games = [game_of(), tap(game_of(), 3, 4), *map(random_game, range(6))]
    assert len({export(game, key) for game in games}) >= len(games) - 1


def test_a_file_name_holds_only_letters_and_digits_of_the_names():
    name = file_name(sheet_of(marked_game(AWKWARD_NAMES)), "pdf")
    assert name.startswith("scores-2026-10-24-")
    assert name.endswith("-11-RamDai-x-लक्ष्मी.pdf")


def test_a_file_name_fits_any_file_system():
    game = game_of(names=[letter * 60 for letter in "कखगघङ😀"])
    assert len(file_name(sheet_of(game), "xlsx").encode()) < 200


def test_json_of_a_game_in_play():
    document = json.loads(export(game_of(REFERENCE[:1]), "json"))
    first = document["rounds"][0]
    assert (first["calls"], first["tricks"]) == ([3, 2, 4, 3], [3, 3, 4, 3])
    assert first["points"] == document["totals"] == [3, 2.1, 4, 3]
    assert document["places"] == [2, 4, 1, 2]
    assert (document["finished"], document["winners"], document["money"]) == (False, [], None)


def test_json_holds_marks_money_and_rules_in_english():
    game = marked_game(AWKWARD_NAMES)
    with using_locale(Locale("bn", native_digits=True)):
        document = json.loads(export(game, "json"))
    assert (tuple(document["players"]), document["winners"]) == (AWKWARD_NAMES, ["../x"])
    assert document["date"] == "2026-10-24"
    assert document["rounds"][1]["adjust"] == [0, -2.5, 0, 0]
    assert document["rounds"][1]["foul"] == [False, False, False, True]
    assert document["money"] == [-2, -6, 12, -4]
    assert document["money_reasons"][1] == "4th place, 3 stakes"
    assert from_mapping(document["rules"]) == game.rules
