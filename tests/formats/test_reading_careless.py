"""Sheets that were typed or pasted in a hurry."""

import io
from datetime import date

import openpyxl
import pytest

from scorekeeper.errors import Refused
from scorekeeper.rules import Rules
from tests.formats.layouts import workbook
from tests.formats.samples import read_sheet
from tests.formats.test_reading_layouts import BARE, NAMES, ROUNDS, ROWS, read
from tests.tables import totals

NAMED, FIELDS = "Round,Mira,,Nabin,,Om,,Puja,\n", ",Call,Tricks" * 4 + "\n"
SPACED = BARE.replace(",", " ")
HEAD, ONE, TWO = SPACED.splitlines()
WRONG = "Total, Mira: the file has 9, but the rules give 6.1."


def block(title, figures):
    return f"{title}\n" + "".join(
        f"{n}: {f}\n" for n, f in zip(NAMES, figures.split(), strict=True)
    )


def test_a_title_may_stand_between_the_names_and_their_fields():
    found = read(f"{NAMED}Friday game,,,\n{FIELDS}{ROWS}")
    assert (found.sheet.names, found.sheet.game.rounds) == (NAMES, ROUNDS)
    assert found.warnings == ["1 line is not a round and was not read: line 2, “Friday game”."]
    assert read(f"{NAMED}22 October 2025\n{FIELDS}{ROWS}".encode()).sheet.day == date(2025, 10, 22)


def test_a_line_that_gives_the_date_does_not_hide_its_points():
    found = read(f"{HEAD}\n{ONE}\n[22/10/2025, 21:04] Mira: {TWO}")
    assert (found.sheet.game.rounds, found.sheet.day) == (ROUNDS, date(2025, 10, 22))
    assert "line 3" in read(f"{HEAD}\n{ONE}\nOn 22/10/2025 Mira got 4").warnings[0]
    assert not read(f"{SPACED}Played on 22 October 2025").warnings


@pytest.mark.parametrize("gap", [" ", ","])
def test_a_second_game_needs_no_heading_of_its_own(gap):
    rows = f"{ONE}\n{TWO}\n".replace(" ", gap)
    with pytest.raises(Refused, match="Line 4: A second game"):
        read(f"{HEAD.replace(' ', gap)}\n{rows}Game 2\n{rows}")


def test_a_round_may_be_called_a_game():
    assert read(f"{HEAD}\n{ONE}\nGame 2\n{TWO}").sheet.game.rounds == ROUNDS


def test_totals_may_stand_below_their_label():
    assert read(f"{SPACED}Total\n9 4.2 -2 5.1").warnings == [WRONG]


def test_a_chat_may_list_each_round_by_itself():
    found = read(block("Round 1", ONE) + block("Round 2:", TWO) + block("Total", "9 4.2 -2 5.1"))
    assert (found.sheet.names, found.sheet.game.rounds, found.warnings) == (NAMES, ROUNDS, [WRONG])


def test_a_comma_at_the_end_of_a_list_loses_no_player():
    found = read("Mira: 2.1, 4,\nNabin: 3, 1.2\nOm: -5, 3\nPuja: 2.1, 3")
    assert (found.sheet.names, found.sheet.game.rounds) == (NAMES, ROUNDS)


def test_a_spare_template_tab_is_not_a_second_game():
    played, spare = (
        [line.split(",") for line in (NAMED + FIELDS + rows).splitlines()]
        for rows in (ROWS, "1\n2")
    )
    assert read(workbook({"Played": played, "Spare": spare})).sheet.game.rounds == ROUNDS


@pytest.mark.parametrize("heading", [f"*{HEAD}*", " ".join(f"**{name}**" for name in NAMES)])
def test_bold_marks_are_no_part_of_a_name(heading):
    found = read(f"{heading}\n{ONE}\n{TWO}")
    assert (found.sheet.names, found.sheet.game.rounds, found.warnings) == (NAMES, ROUNDS, [])


def test_bold_names_in_a_table_that_is_ruled_with_bars():
    heading = "|".join(f"**{name}**" for name in NAMES)
    assert read(f"|{heading}|\n|{ONE.replace(' ', '|')}|").sheet.names == NAMES


TWO_ROUNDS = "Round,Asha,Bikash,Chandra,Dipa\n1,3.1,2,-4,3.1\n2,2,5.1,3,2\n"


@pytest.mark.parametrize(
    "chat",
    [
        "Asha 3.1 2\nBikash 2 5.1\nChandra -4 3\nDipa 3.1 2",
        "Asha: 3.1,2\nBikash: 2,5.1\nChandra: -4,3\nDipa: 3.1,2",
        "Asha: 3,1 2\nBikash: 2 5,1\nChandra: -4 3\nDipa: 3,1 2",
        "Round 1: Asha 3.1, Bikash 2, Chandra -4, Dipa 3.1\n"
        "Round 2: Asha 2, Bikash 5.1, Chandra 3, Dipa 2\n"
        "Total: Asha 5.1, Bikash 7.1, Chandra -1, Dipa 5.1",
        f"{TWO_ROUNDS}3,0,0,0,0\n4,0,0,0,0\nJamma,5.1,7.1,-1,5.1",
        f"{TWO_ROUNDS}Final,5.1,7.1,-1,5.1",
    ],
)
def test_more_ways_to_type_one_game(chat):
    found = read_sheet(chat.encode(), Rules())
    assert (found.sheet.names, found.warnings) == (("Asha", "Bikash", "Chandra", "Dipa"), [])
    assert (totals(found.sheet.game), len(found.sheet.game.rounds)) == ([5.1, 7.1, -1, 5.1], 2)


@pytest.mark.parametrize("day", ["31/02/2025", "2025-13-01", "31 June 2025"])
def test_a_date_that_is_no_day_is_named(day):
    found = read_sheet(f"{day}\n{TWO_ROUNDS}".encode(), Rules())
    assert found.warnings == [f"The date “{day}” was not read: there is no such day."]


def test_running_totals_that_are_also_legal_rounds_are_doubted_unless_a_total_settles_it():
    sheet = "Round,Asha,Bikash,Chandra,Dipa\n1,3.1,2,-4,3.1\n2,5.1,-5,-1,6.1\n"
    (doubt,) = read_sheet(sheet.encode(), Rules()).warnings
    assert "or running totals?" in doubt
    assert read_sheet(f"{sheet}Total,8.2,-3,-5,9.2".encode(), Rules()).warnings == []


def test_a_formula_with_no_saved_value_is_named():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for line in TWO_ROUNDS.splitlines():
        book.active.append(line.split(","))
    book.active.append(["Total", *(f"=SUM({column}2:{column}3)" for column in "BCDE")])
    book.save(saved)
    (unread,) = read_sheet(saved.getvalue(), Rules()).warnings
    assert unread.startswith("Formulas with no saved value")
