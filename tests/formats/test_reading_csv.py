import re

import pytest

from scorekeeper.errors import Refused
from scorekeeper.formats.limits import MAX_COLUMNS, MAX_LINES, MAX_ROWS_ABOVE, MAX_SHEET_BYTES
from scorekeeper.game.legality import check_game
from scorekeeper.rules import MAX_ROUNDS, Rules, from_mapping
from tests.formats.samples import CLEAN, export, read_sheet
from tests.tables import NAMES, REFERENCE, game_of, totals

HEADING, *ROWS = CLEAN.splitlines(keepends=True)
TWO = "Round,A call,A tricks,A points,A adjust,A foul,B call,B tricks,B points\n"


def read(text, rules=None):
    return read_sheet(text.encode() if isinstance(text, str) else text, rules or Rules())


def with_digits(text, digits):
    return text.translate(str.maketrans("0123456789", digits))


SAVED = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "a hint for Excel": "sep=;\n" + CLEAN.replace(",", ";"),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "a byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "big-endian UTF-16": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "a title": "Dashain; last call, 2026,,,\n\n" + CLEAN,
    "a title with an open quote": '"Friday\n' + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n,,,,\n \n"),
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "letter case": CLEAN.replace("call", "CALL").replace("Round", "rOUND"),
    "a name in two cases": CLEAN.replace("Asha tricks", "ASHA tricks"),
    "stray spaces": CLEAN.replace(" ", " \xa0").replace(",", " , "),
    "quotes": re.sub(r"([^,\n]+)", r' "\1"', CLEAN),
    "wrapped titles": re.sub(r"(\w+) (\w+)", r'"\1\n\2"', CLEAN),
    "bid and won": CLEAN.replace("call", "bid").replace("tricks", "won"),
    "underscores": CLEAN.replace(" ", "_"),
    "brackets": re.sub(r" (\w+)", r" (\1)", CLEAN),
    "Devanagari digits": with_digits(CLEAN, "०१२३४५६७८९"),
    "Bengali digits": with_digits(CLEAN, "০১২৩৪৫৬৭৮৯"),
    "decimal commas": re.sub(r"(\d)", r"\1,00", CLEAN.replace(",", ";")),
    "exponents": re.sub(r"(\d)", r"\1.0E+00", CLEAN),
    "named rounds": re.sub(r"(?m)^(\d)", r"Round \1", CLEAN),
    "no round column": re.sub(r"(?m)^\w+,", "", CLEAN),
    "a total": CLEAN + "TOTALS:,14,15,,,,,,\n",
    "the round column last": re.sub(r"(?m)^(\w+),(.*)", r"\2,\1", CLEAN) + "14,15,,,,,,,Total\n",
    "a repeated heading": HEADING + "".join(ROWS[:3]) + HEADING + "".join(ROWS[3:]),
    "names above their columns": ",Asha,,Bikash,,Chandra,,Dipa\nRound"
    + ",Call,Tricks" * 4
    + "\n"
    + "".join(ROWS),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_sheet_as_people_save_it_reads_like_a_clean_one(form):
    imported = read(SAVED[form])
    check_game(imported.sheet.game)
    assert imported.sheet.names == NAMES[:4]
    assert imported.sheet.game.rounds == game_of(REFERENCE).rounds
    assert imported.warnings == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["José", "O’Neil", "Ram€", "A×B", "ÉÉÉÉÉ"])
def test_an_unusual_name_does_not_upset_the_encoding(name, encoding):
    assert read(CLEAN.replace("Asha", name).encode(encoding)).sheet.names[0] == name


@pytest.mark.parametrize(
    ("cell", "tenths"),
    [
        ("-2,5", -25),
        ("−2.5", -25),
        ("(2.5)", -25),
        ("+ 3", 30),
        (",5", 5),
        ("1.200,5", 12005),
        ("1.200", 12),
        ("1,200", 12000),
    ],
)
def test_adjustments_as_they_are_typed(cell, tenths):
    game = read(TWO + f'1,6,6,,"{cell}",,7,7,\n').sheet.game
    assert game.rounds[0].adjust == (tenths, 0)


def test_the_files_own_points_are_checked_but_never_used():
    imported = read(TWO + "1,6,7,6.0999999999,,,7,6,(7)\n2,6,7,7,,,6,6,six\nTotal,,,13.1,,,,,-1\n")
    assert totals(imported.sheet.game) == [12.2, -1]
    assert imported.warnings == [
        "Round 2, A: the file has 7, but the rules give 6.1.",
        "Round 2, B: the file has six, but the rules give 6.",
        "Total, A: the file has 13.1, but the rules give 12.2.",
    ]


def test_what_is_left_out_is_said():
    text = HEADING.replace("\n", ",Asha fuol,Notes\n") + ROWS[0].replace("\n", ",yes\n") + "Tea!\n"
    assert read(text).warnings == [
        "The column “Asha fuol” was not read.",
        "1 line is not a round and was not read: line 3, “Tea!”.",
    ]


def test_a_round_after_the_totals_is_counted_and_named():
    imported = read(SAVED["no round column"] + "Total\n3,3,2,3,4,4,3,3")
    assert len(imported.sheet.game.rounds) == 6
    assert [told[:37] for told in imported.warnings] == ["Line 8: The rounds go on after totals"]


def test_free_and_unplayed_rounds_leave_cells_empty():
    rules = from_mapping({"calls": {"free_first_round": True}, "unplayed": {"on": True}})
    game = read(HEADING + "1,,3,,3,,4,,3\n2,2,,2,,2,,2,\n", rules).sheet.game
    assert totals(game) == [5.1, 5.1, 6.1, 5.1]


REFUSED = [
    (b"", "empty"),
    (HEADING, "no rounds"),
    ("a,b\nc,d\n", "No heading"),
    ("note\n" * (MAX_ROWS_ABOVE + 1) + CLEAN, "No heading"),
    (CLEAN.replace("2,2,2,5,4", "2,2,2,5,"), "Round 2: Bikash has no trick count"),
    (CLEAN.replace("2,2,2,5,4", "2,2,2,,4"), "Round 2: Bikash has no call"),
    (CLEAN.replace("2,2,2,5,4", "2,2,2,5,5"), "Round 2: The tricks add up to 14, not 13"),
    (CLEAN.replace("2,2,2,5,4", "2,2,2,14,4"), "Round 2: Bikash called 14"),
    (CLEAN.replace("2,2,2,5,4", "2,2,2,4.5,4"), "Round 2: Bikash call: “4.5”"),
    (CLEAN.replace("2,2,2,5,4", "2,2,2,NaN,4"), "Round 2: Bikash call: “NaN”"),
    (CLEAN.replace("2,2,2,5,4", "2,2,2,5,-4"), "Round 2: Bikash tricks: “-4”"),
    (CLEAN.replace("2,2,2,5,4", f"2,2,2,{'9' * 5000},4"), "Round 2: Bikash call"),
    (CLEAN.replace("2,2,2,5,4", '2,2,2,"5,4'), "Line 3: A quote is not closed"),
    (CLEAN[:-3], "Round 5: Dipa has no trick count"),
    (CLEAN.replace(ROWS[1], ""), "Line 3: Round 2 should come next"),
    (CLEAN.replace(ROWS[1], ROWS[1] * 2), "Line 4: Round 3 should come next"),
    (CLEAN.replace(",Dipa tricks", ""), "Line 1: There is no column “Dipa tricks”"),
    (CLEAN.replace("Dipa", "asha"), "two columns for “asha call”"),
    (CLEAN.replace("Dipa", "D" * 61), "60 characters at most"),
    ("Round,A call,A tricks\n1,3,13\n", "2 to 10 players, not 1"),
    (TWO + "1,6,7,6.1,,,7,6,-7,0\n", "Round 1: “0” is past the last column"),
    (TWO + "1,6,7,,0.25,,7,6\n", "one decimal at most"),
    (TWO + "1,6,7,,,maybe,7,6\n", "Round 1: A foul: “maybe”"),
    (CLEAN + "," * MAX_COLUMNS + "x\n", "Line 7: A sheet can have 200 columns"),
    (CLEAN + "note\n" * MAX_LINES, "over 10000 lines"),
    (CLEAN + " " * MAX_SHEET_BYTES, "limit of 2 MB"),
    (CLEAN.encode("utf-16-le"), "byte-order mark"),
    (bytes(range(256)), "not text"),
]


@pytest.mark.parametrize(("data", "message"), REFUSED, ids=[message for _data, message in REFUSED])
def test_a_bad_sheet_is_refused_with_its_cause_and_place(data, message):
    with pytest.raises(Refused, match=re.escape(message)):
        read(data)


@pytest.mark.parametrize(("key", "told"), [("pdf", "PDF"), ("json", "JSON")])
def test_another_export_is_named_for_what_it_is(key, told):
    with pytest.raises(Refused, match=f"This is a {told}.* must be an XLSX, CSV"):
        read(export(game_of(REFERENCE), key))


def test_rules_that_do_not_fit_the_table_name_their_key():
    with pytest.raises(Refused, match=r"do not fit this table\. teams\.on"):
        read(TWO + "1,6,7,,,,7,6\n", from_mapping({"teams": {"on": True}}))


def test_the_longest_game_is_read_and_one_round_more_is_not():
    text = HEADING + "".join(f"{n},3,3,2,3,4,4,3,3\n" for n in range(1, MAX_ROUNDS + 1))
    assert len(read(text).sheet.game.rounds) == MAX_ROUNDS
    with pytest.raises(Refused, match="2000 rounds at most"):
        read(text + f"{MAX_ROUNDS + 1},3,3,2,3,4,4,3,3\n")
