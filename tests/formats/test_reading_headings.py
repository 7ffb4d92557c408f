"""Headings that have lost a column or a title, or whose two rows disagree."""

import re

import pytest

from scorekeeper.errors import Refused
from tests.formats import layouts
from tests.formats.test_reading_layouts import ACROSS, CALLS, NAMES, ROUNDS, ROWS, read
from tests.tables import REFERENCE, game_of, sheet_of

NAMED, FIELDS = ",Mira,,Nabin,,Om,,Puja,\n", "Round" + ",Call,Tricks" * 4 + "\n"
STACKED = NAMED + FIELDS + ROWS
BLOCKS = """,Call,,,,Tricks,,,
Round,Mira,Nabin,Om,Puja,Mira,Nabin,Om,Puja
1,2,3,5,2,3,3,4,3
2,4,1,3,3,4,3,3,3
"""
ROUNDS_ACROSS = """Name,Round 1,,Round 2,
,Call,Tricks,Call,Tricks
Mira,2,3,4,4
Nabin,3,3,1,3
Om,5,4,3,3
Puja,2,3,3,3
"""
LONG = "Round,Name,Call,Tricks\n" + "".join(
    f"{number},{name},{call},{tricks}\n"
    for number, one in enumerate(ROUNDS, 1)
    for name, call, tricks in zip(NAMES, one.calls, one.tricks, strict=True)
)


def without(text, *columns):
    """Columns count from 1, as they do in the messages."""
    rows = (enumerate(line.split(","), 1) for line in text.splitlines())
    return "\n".join(",".join(cell for at, cell in row if at not in columns) for row in rows)


def with_column(text, *cells):
    return "\n".join(map(",".join, zip(text.splitlines(), cells, strict=True)))


REFUSED = [
    (without(STACKED, 2), "Line 2: Column 2 has no player's name"),
    (without(STACKED, 4), "Line 2: Column 4 has no player's name"),
    (without(STACKED, 8), "Line 2: Column 8 has no player's name"),
    (without(STACKED, 5), "There is no column “Nabin tricks”"),
    (STACKED.replace("Round,Call", "Round,"), "There is no column “Mira call”"),
    (without(BLOCKS, 2), "There is no column “Mira call”"),
    (CALLS.replace("Om call,", "").replace(" ", " - "), "There is no column “Om call”"),
    (without(ROUNDS_ACROSS, 2), "Line 1: Column 2 has no round above it"),
    (without(ROUNDS_ACROSS, 4), "Line 1: Column 4 has no round above it"),
    (without(ROUNDS_ACROSS, 3), "Round 1: It has calls but no tricks"),
    (ROUNDS_ACROSS.replace("Call,Tricks\n", "Call\n"), "Line 2: Column 5 needs a title"),
    (without(ROUNDS_ACROSS, 1), "The rows have no names"),
    (without(ACROSS, 1), "Line 1: The rows have no names"),
    (re.sub("|".join(NAMES), "", ACROSS), "Line 1: The rows have no names"),
    (ACROSS.replace("R2", "R3"), "Round 2 should come next, not “R3”"),
    (without(LONG, 2), "Line 1: The rows have no names"),
    (without(LONG, 3), "Round 1: It has tricks but no calls"),
    (without(CALLS, 6, 7), "The players were read as Mira, Nabin, Puja."),
]


@pytest.mark.parametrize(("text", "message"), REFUSED, ids=[message for _text, message in REFUSED])
def test_what_is_missing_is_named(text, message):
    with pytest.raises(Refused, match=re.escape(message)):
        read(text)


@pytest.mark.parametrize("layout", [layouts.titled, layouts.merged_names])
def test_points_do_not_hide_a_lost_column_of_calls_or_tricks(layout):
    rows = layout(sheet_of(game_of(REFERENCE)))
    for lost in (column for column in range(1, 13) if column % 3):
        with pytest.raises(Refused, match=r"There is no column|has no player's name"):
            read(layouts.saved([row[:lost] + row[lost + 1 :] for row in rows]))


def test_a_column_that_adds_up_the_tricks_is_nobodys():
    found = read(with_column(STACKED, "", "Tricks", "13", "13"))
    assert found.sheet.game.rounds == ROUNDS
    assert found.warnings == ["The column “Tricks” was not read."]


def test_a_spare_column_beside_rounds_that_run_across_is_called_a_column():
    found = read(with_column(ACROSS, "Remarks", "", "late bus", "", ""))
    assert found.warnings == ["The column “Remarks” was not read."]


AGREEING = {
    "names over their last columns": ",,Mira,,Nabin,,Om,,Puja\n" + FIELDS + ROWS,
    "names over every column": ",Mira,Mira,Nabin,Nabin,Om,Om,Puja,Puja\n" + FIELDS + ROWS,
    "names with no gaps": ",Mira,Nabin,Om,Puja\n" + FIELDS + ROWS,
    "typed with spaces": ("Mira Nabin Om Puja\n" + FIELDS + ROWS).replace(",", " "),
    "names over whole titles": NAMED + CALLS,
    "a list of who played": "Players,Puja,Om,Nabin,Mira\n" + CALLS,
    "fields over names": BLOCKS,
    "rounds over fields": ROUNDS_ACROSS,
    "rounds over every column": ROUNDS_ACROSS.replace(",,Round 2,", ",Round 1,Round 2,Round 2"),
    "names in a column with no title": LONG.replace("Name", ""),
    "full-width letters": STACKED.replace("Call", "Ｃａｌｌ"),
}


@pytest.mark.parametrize("kind", AGREEING)
def test_two_rows_that_agree(kind):
    found = read(AGREEING[kind])
    assert (found.sheet.names, found.sheet.game.rounds, found.warnings) == (NAMES, ROUNDS, [])


DISAGREEING = [
    (",Nabin,,Mira,,Om,,Puja\n" + CALLS, "Nabin"),
    (",Mira,,Nabin,,Om,,Raj\n" + CALLS, "Raj"),
    (",Call,,,,Tricks\n" + CALLS, "Tricks"),
    (CALLS.replace("\n", "\n" + ",Tricks,Call" * 4 + "\n", 1), "Tricks"),
    (",Mira,,Nabin,,Om,,Puja,,Raj\n" + FIELDS + ROWS, "Raj"),
    (",Mira,Mira,Nabin,Om,Om,Nabin,Puja,Puja\n" + FIELDS + ROWS, "Om Call"),
    (
        "Name,R1,,R2,\n,Call,Tricks,Tricks,Call\nMira,6,7,6,7\nNabin,6,6,7,6",
        "R2 Call",
    ),
    (BLOCKS.replace("Om,Puja\n", "Puja,Om\n"), "Om Tricks"),
    (NAMED + "Round" + ",Call,Tricks" * 3 + ",Tricks,Call\n1,4,4,1,3,3,3,3,2", "Puja Call"),
]


@pytest.mark.parametrize(("text", "title"), DISAGREEING)
def test_two_rows_that_disagree_are_never_read_in_silence(text, title):
    assert f"two rows do not agree at “{title}”" in read(text).warnings[0]


def test_a_refusal_tells_of_two_rows_that_disagree():
    with pytest.raises(Refused, match="two rows do not agree at “Puja Call”"):
        read(STACKED.replace("Call,Tricks\n", "Tricks,Call\n"))


def test_blocks_of_rounds_may_run_from_the_right():
    sheet = "Puja,Om,Nabin,Mira,\n,,,,Round 1\n2,5,3,2,Call\n3,4,3,3,Won"
    found = read(sheet)
    assert (found.sheet.names, found.sheet.game.rounds) == (NAMES, ROUNDS[:1])
