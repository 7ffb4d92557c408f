"""The table of sheets in sheets.toml."""

import re
import tomllib
from pathlib import Path

import pytest

from scorekeeper.errors import Refused
from scorekeeper.game.legality import check_game
from scorekeeper.rules import from_mapping
from tests.formats.samples import read_sheet
from tests.tables import NAMES, totals

SHEETS = tomllib.loads(Path(__file__).with_name("sheets.toml").read_text("utf-8"))
REFUSED = [name for name, entry in SHEETS.items() if entry.get("refused")]


def read(entry):
    data = entry["text"].encode(entry.get("encoding", "utf-8"))
    return read_sheet(data, from_mapping(entry.get("rules", {})))


@pytest.mark.parametrize("name", [name for name in SHEETS if name not in REFUSED])
def test_a_sheet_gives_its_game(name):
    entry = SHEETS[name]
    imported = read(entry)
    game = imported.sheet.game
    check_game(game)
    assert imported.sheet.names == tuple(entry.get("players", NAMES[:4]))
    assert totals(game) == entry.get("totals", [5.1, 7.1, -1, 5.1])
    assert (game.dated and str(imported.sheet.day)) == entry.get("date")
    if "says" in entry:
        assert entry["says"] in " ".join(imported.warnings)
    else:
        assert imported.warnings == []
    if "first_tricks" in entry:
        assert ["?" if n is None else n for n in game.rounds[0].tricks] == entry["first_tricks"]


@pytest.mark.parametrize("name", REFUSED)
def test_a_sheet_is_refused_for_its_own_fault(name):
    with pytest.raises(Refused, match=re.escape(SHEETS[name]["says"])):
        read(SHEETS[name])
