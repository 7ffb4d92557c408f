import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.errors import Refused
from scorekeeper.i18n import Locale, using_locale
from scorekeeper.text.names import name_key, tidy
from tests.formats.samples import (
    AWKWARD_NAMES,
    URDU_NAMES,
    bagged_game,
    export,
    marked_game,
    outright_game,
    read_sheet,
)
from tests.tables import REFERENCE, game_of, random_game, sheet_of, tap


def table(game):
    return list(csv.reader(io.StringIO(export(game, "csv").decode("utf-8-sig"))))


def assert_comes_back(game):
    imported = read_sheet(export(game, "csv"), game.rules)
    assert (imported.sheet.names, imported.sheet.game.rounds) == (sheet_of(game).names, game.rounds)
    assert imported.warnings == []


def test_a_plain_game_has_three_columns_a_player():
    rows = table(game_of(REFERENCE))
    assert rows[0][:5] == ["Round", "Asha call", "Asha tricks", "Asha points", "Bikash call"]
    assert rows[2][:7] == ["2", "2", "2", "2", "5", "4", "-5"]
    assert rows[-1][::3] == ["Total", "10.2", "7.1", "13.2", "12.3"]


def test_money_is_in_the_total_row():
    heading, *_rounds, total = table(marked_game())
    assert dict(zip(heading, total, strict=True))["Chandra money"] == "12"


def test_no_title_can_run_as_a_formula():
    heading = table(game_of(REFERENCE, names=("=1+1", "+x", "-x", "@x")))[0]
    assert all(title.startswith("'") for title in heading[1:])


def test_the_file_is_the_same_in_every_language():
    with using_locale(Locale("ne", native_digits=True)):
        nepali = export(marked_game(), "csv")
    assert nepali == export(marked_game(), "csv")


def test_a_half_entered_round_is_left_out():
    assert [row[0] for row in table(tap(game_of(REFERENCE[:1]), 3, 4))] == ["Round", "1", "Total"]


def test_a_game_with_no_rounds_cannot_be_imported():
    with pytest.raises(Refused, match="There are no rounds"):
        assert_comes_back(game_of())


@pytest.mark.parametrize(
    "names",
    [AWKWARD_NAMES, ("'Tis", "'=x", "''-", "'"), ("Last call", "Last", "Total", "a;b|c -")],
)
def test_names_and_marks_come_back(names):
    assert_comes_back(marked_game(names))


@pytest.mark.parametrize("make", [marked_game, bagged_game, outright_game])
def test_marks_that_follow_from_the_numbers_come_back_under_urdu_names(make):
    assert_comes_back(make(URDU_NAMES))


_NAME = st.text(st.sampled_from("'\"=,;| ") | st.characters(), max_size=60).map(tidy).filter(bool)


@given(st.lists(_NAME, min_size=4, max_size=4, unique_by=name_key))
def test_any_names_come_back(names):
    assert_comes_back(game_of(REFERENCE, names=names))


@pytest.mark.parametrize("seed", range(60))
def test_any_game_comes_back(seed):
    assert_comes_back(random_game(seed))


def test_figures_below_names_that_are_figures_are_no_second_heading():
    assert_comes_back(game_of(REFERENCE, names=("0", "1", "2", "3")))
