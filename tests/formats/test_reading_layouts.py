"""Sheets as people keep them. Unless a test says otherwise, each holds the game in `ROUNDS`."""

import io
import re
import zipfile
from datetime import date, datetime

import pytest

from scorekeeper.errors import Refused
from scorekeeper.formats.limits import MAX_COLUMNS, MAX_SHEET_BYTES, MAX_TABS, MAX_UNPACKED_BYTES
from scorekeeper.formats.reading.choosing import SheetFile
from scorekeeper.formats.reading.fitting import better_rules, rules_text
from scorekeeper.rules import PRESETS, Rules, from_mapping
from tests.formats.layouts import BY_POINTS, WHOLE, blocks, merged_names, saved, workbook
from tests.formats.samples import read_sheet
from tests.tables import game_of, sheet_of, totals

NAMES = ("Mira", "Nabin", "Om", "Puja")
ROUNDS = game_of([((2, 3, 5, 2), (3, 3, 4, 3)), ((4, 1, 3, 3), (4, 3, 3, 3))]).rounds
PAPER = "Round,Mira,Nabin,Om,Puja\n1,2.1,3,-5,2.1\n2,4,1.2,3,3\n"
ROWS = "1,2,3,3,3,5,4,2,3\n2,4,4,1,3,3,3,3,3\n"
BARE = re.sub(r"(?m)^\w+,", "", PAPER)
SPACED = BARE.replace(",", " ")
LISTS = "Mira: 2.1, 4\nNabin: 3, 1.2\nOm: -5, 3\nPuja: 2.1, 3"
TYPED_TOTALS = (
    "Total - ",
    "Total = ",
    "Total : ",
    "Total=",
    "Total points ",
    "Grand total ",
    "Kul ",
)
CELLS = [line.split(",") for line in PAPER.splitlines()]


def titled(*titles):
    return "Round," + ",".join(t.format(name) for name in NAMES for t in titles) + "\n"


def read(text, rules=None):
    return read_sheet(text.encode() if isinstance(text, str) else text, rules or Rules())


CALLS = titled("{} call", "{} tricks") + ROWS
MERGED = """Round,Mira,,,Nabin,,,Om,,,Puja,,,Round Total,
,Call,Won,Score,Call,Won,Score,Call,Won,Score,Call,Won,Score,Calls,Won
1,2,3,+2.1,3,3,+3,5,4,-5,2,3,+2.1,12,13
2,4,4,+4,1,3,+1.2,3,3,+3,3,3,+3,11,13
Total,+6.1,,,+4.2,,,-2,,,+5.1,,
"""
LONG = """Match,Tihar
Total rounds,2

Round,Player,Bid,Tricks won,Round score,Cumulative score
1,Mira,2,3,2.1,2.1
1,Nabin,3,3,3.0,3.0
1,Om,5,4,-5.0,-5.0
1,Puja,2,3,2.1,2.1
2,Mira,4,4,4.0,6.1
2,Nabin,1,3,1.2,4.2
2,Om,3,3,3.0,-2.0
2,Puja,3,3,3.0,5.1

Final standings,Rank,Score
Mira,1,6.1
Puja,2,5.1
Nabin,3,4.2
Om,4,-2.0
"""
ACROSS = "Player,R1,R2,Total\nMira,2.1,4,6.1\nNabin,3,1.2,4.2\nOm,-5,3,-2\nPuja,2.1,3,5.1\n"
KEPT = {
    "points only": PAPER + "Total,6.1,4.2,-2,5.1\n",
    "a circled miss": PAPER.replace("-5", "(5)"),
    "no round column": BARE,
    "bold for a chat": PAPER.replace("-5", "5-") + "*Total*,6.1,4.2,-2,5.1",
    "long rows with no round column": re.sub(r"(?m)^(Round|\d),", "", LONG),
    "totals on top": PAPER.replace("\n1,", "\nScore,6.1,4.2,-2,5.1\n1,"),
    "commas among the names alone": "Mira, Nabin, Om, Puja\n2.1 3 -5 2.1\n4 1.2 3 3",
    "a total after each name": titled("{}", "Total")
    + "1,2.1,2.1,3,3,-5,-5,2.1,2.1\n2,4,6.1,1.2,4.2,3,-2,3,5.1",
    "uneven spaces": "Mira  Nabin  Om  Puja\n2.1  3  -5  2.1\n4 1.2 3 3",
    "a slip of the space bar": "Mira  Nabin Om Puja\n2.1 3 -5 2.1\n4 1.2 3 3",
    "two slips of the space bar": "Mira  Nabin Om  Puja\n2.1 3 -5 2.1\n4 1.2 3 3",
    **{f"totals after {w}": f"{PAPER}{w},6.1,4.2,-2,5.1" for w in ("Tot", "TTL", "=")},
    **{f"lists after “{m}”": LISTS.replace(":", m) for m in (" -", "-", " –", ":-", ": -", " =")},
    **{f"typed totals after “{w}”": f"{SPACED}{w}6.1 4.2 -2 5.1" for w in TYPED_TOTALS},
    "lists with a space before each comma": LISTS.replace(",", " ,"),
    "lists with their sums": "Mira 2.1 4 = 6.1\nNabin 3 1.2 = 4.2\nOm -5 3 = -2\nPuja 2.1 3 = 5.1",
    "dashes in each round's line": "Round 1: Mira - 2.1, Nabin - 3, Om - -5, Puja - 2.1\n"
    "Round 2: Mira - 4, Nabin - 1.2, Om - 3, Puja - 3",
    "no corner": PAPER.removeprefix("Round,"),
    "an empty corner": PAPER.removeprefix("Round"),
    "a total with no label": PAPER + ",6.1,4.2,-2,5.1\n",
    "totals along the way": PAPER.replace("\n2,", "\nTotal,2.1,3,-5,2.1\n2,"),
    "decimal commas": PAPER.replace(",", ";").replace(".", ","),
    "spaces": PAPER.replace(",", " "),
    "typed from paper": "Mira Nabin Om Puja\n2.1 3 -5 2.1\n4 1.2 3 3\nTotal 6.1 4.2 -2 5.1",
    "named rounds and spaces": "Mira Nabin Om Puja\nRound 1: 2.1 3 -5 2.1\nRound 2: 4 1.2 3 3",
    "a table from a chat": "|Mira|Nabin|Om|Puja|\n|--|--|--|--|\n|2.1|3|-5|2.1|\n|4|1.2|3|3|",
    "lists from a chat": LISTS,
    "players in rows": ACROSS,
    "call and tricks in a cell": "Round,Mira,Nabin,Om,Puja\n1,2/3,3/3,5/4,2/3\n2,4/4,1/3,3/3,3/3",
    "and the points too": "Mira,Nabin,Om,Puja\n2/3 (2.1),3/3 3,5/4 (5),2 / 3=2.1\n4/4,1/3,3/3,3/3",
    "calls and points": titled("{} bid", "{} score")
    + "1,2,2.1,3,3,5,-5,2,2.1\n2,4,4,1,1.2,3,3,3,3",
    "long rows": LONG,
    "bid and hands": titled("{} bid", "{} hands") + ROWS,
    "tricks won": titled("{} bid", "{} tricks won") + ROWS,
    "dashes": titled("{} - Call", "{} - Tricks") + ROWS,
    "the word first": titled("Call ({})", "Won ({})") + ROWS,
    "possessives": titled("{}'s call", "{}'s tricks") + ROWS,
    "Nepali": ",Mira,,Nabin,,Om,,Puja,\nराउन्ड" + ",कल,हात" * 4 + f"\n{ROWS}जम्मा,६.१,,४.२,,-२,,५.१",
    "check columns": MERGED,
    "rows never played": CALLS + "3,,,,,,,,\n4,,,,,,,,\n",
    "a blank sheet with points alone": ",Mira,,,Nabin,,,Om,,,Puja\nRound"
    + ",Call,Tricks,Points" * 4
    + "\n1,,,2.1,,,3,,,-5,,,2.1\n2,,,4,,,1.2,,,3,,,3\n3\nTotal\nPlace\n",
    "a workbook": workbook({"Read me": [["Our scores"]], "Friday": CELLS}),
}


@pytest.mark.parametrize("kind", KEPT)
def test_each_kind_of_sheet_gives_the_game(kind):
    imported = read(KEPT[kind])
    assert (imported.sheet.names, imported.sheet.game.rounds, imported.warnings) == (
        NAMES,
        ROUNDS,
        [],
    )


@pytest.mark.parametrize("layout", [*WHOLE, *BY_POINTS], ids=lambda layout: layout.__name__)
@pytest.mark.parametrize("separator", [",", "xlsx"])
def test_columns_in_reverse_order_give_each_player_the_same_points(layout, separator):
    rows = layout(sheet_of(game_of([(one.calls, one.tricks) for one in ROUNDS], names=NAMES)))
    width = max(map(len, rows))
    imported = read(saved([[*row, *[""] * (width - len(row))][::-1] for row in rows], separator))
    points = dict(zip(imported.sheet.names, totals(imported.sheet.game), strict=True))
    assert (points, imported.warnings) == ({"Mira": 6.1, "Nabin": 4.2, "Om": -2, "Puja": 5.1}, [])


@pytest.mark.parametrize("layout", [blocks, merged_names])
def test_a_heading_runs_rightwards_though_its_rounds_are_numbered_on_the_right(layout):
    rows = layout(sheet_of(game_of([(one.calls, one.tricks) for one in ROUNDS], names=NAMES)))
    sheet = read(saved([[*cells, label] for label, *cells in rows])).sheet
    assert (sheet.names, sheet.game.rounds) == (NAMES, ROUNDS)


def test_two_misses_leave_their_tricks_open():
    game = read("Mira,Nabin,Om,Puja\n2.1,(4),(5),4.1").sheet.game
    assert (game.rounds[0].calls, game.rounds[0].tricks) == ((2, 4, 5, 4), (3, None, None, 5))
    assert totals(game) == [2.1, -4, -5, 4.1]


def test_a_circled_miss_may_score_where_the_rules_say_so():
    game = read("Mira,Nabin,Om\n14,(3),13", PRESETS["oh-hell"]).sheet.game
    assert totals(game) == [14, 3, 13]


WRONG = [
    (MERGED.replace("+6.1", "+9.1"), "Total, Mira: the file has +9.1, but the rules give 6.1."),
    (MERGED.replace("11,13", "12,13"), "Round 2, Calls: the file has 12, but the rules give 11."),
    (CALLS + "Total,,6.5,,4.2,,-2,,5.1", "Total, Mira: the file has 6.5, but the rules give 6.1."),
    (CALLS + "Total,6,8", "Total, Mira, Tricks: the file has 8, but the rules give 7."),
    (ACROSS.replace("4.2", "5.2"), "Total, Nabin: the file has 5.2, but the rules give 4.2."),
    (LONG.replace("Om,4,-2.0", "Om,4,2"), "Total, Om: the file has 2, but the rules give -2."),
    (LONG.replace("4.0,6.1", "4.0,7"), "Round 2, Mira, Total: the file has 7, but the rules give"),
    (PAPER.replace("\n2,", "\nTotal,2\n2,"), "Total after round 1, Mira: the file has 2, but"),
    (PAPER + "Mira has 7", "1 line is not a round and was not read: line 4, “Mira has 7”."),
    ("Mira,7\n" + PAPER, "1 line is not a round and was not read: line 1, “Mira 7”."),
    (
        BARE.replace("\n4", "\nMira,Nabin,Om,Puja\n4"),
        "Line 4: The rounds go on after totals or a heading",
    ),
    ("03/04/2025\n" + PAPER, "The date “03/04/2025” was not read"),
    (workbook({"A": CELLS, "B": [["Mira", 7]]}), "The tab “B” was not read."),
]


@pytest.mark.parametrize(("data", "warning"), WRONG, ids=[warning for _data, warning in WRONG])
def test_each_figure_is_checked_or_named_as_unread(data, warning):
    imported = read(data)
    assert imported.sheet.game.rounds == ROUNDS
    assert [told[: len(warning)] for told in imported.warnings] == [warning]


@pytest.mark.parametrize(
    "line",
    [
        "Date,2025-10-22",
        "22/10/2025",
        "10/22/25",
        "Oct 22, 2025",
        "22nd October 2025",
        "२०८२-०७-०५",
    ],
)
def test_a_date_above_the_heading(line):
    assert read(f"{line}\n{PAPER}".encode()).sheet.day == date(2025, 10, 22)


def test_spare_rows_give_the_length():
    assert read(KEPT["rows never played"]).table.length == 4


def better_for(text, chosen, saved=()):
    file = SheetFile(text.encode() if isinstance(text, str) else text)
    return better_rules(file, file.verdict(chosen), chosen, saved)


def test_a_saved_set_that_fits_is_offered_before_any_preset():
    ours = from_mapping({"name": "Office", "points": {"per_call": 10, "per_extra": 1}})
    assert better_for("Mira,Nabin,Om,Puja\n21,30,-50,21", Rules(), [ours]) == ours


def test_rules_are_offered_for_a_reading_that_only_they_bear_out():
    sheet = "No,Mira,Nabin,Om\n3,1/1,1/2,0/0\n2,1/1,0/0,0/1\n1,1/0,1/1,0/0"
    assert better_for(sheet, Rules()).based_on == "kachuful"


def test_the_preset_that_fits_better_is_found():
    classic = titled("{} call", "{} tricks", "{} points") + "1,2,4,-2,3,3,3,3,3,3,2,3,2"
    assert better_for(classic, Rules()) == PRESETS["call-break-classic"]
    assert better_for(MERGED.replace("+6.1", "9"), Rules()) is None


@pytest.mark.parametrize("chosen", ["call-break", "kachuful"])
@pytest.mark.parametrize(
    ("rounds", "hands"),
    [
        ("2/2 20,0/1 0,2/0 0\n1/1 10,0/0 10,0/1 0\n1/1 10,0/0 10,1/0 0", "3 to 1 cards and back"),
        ("30,10,0\n20,0,10\n10,10,0", "8 to 1 cards and back"),  # Points fit the usual hands.
    ],
)
def test_the_choices_that_fit_better_are_found(chosen, rounds, hands):
    sheet = f"Mira,Nabin,Om\n{rounds}"
    better = better_for(sheet, PRESETS[chosen])
    assert rules_text(better, 3) == f"Kachuful ({hands}, 10 × call)"
    assert read(sheet, better).warnings == []


def test_points_that_fit_a_whole_short_game_are_not_taken_for_the_start_of_a_long_one():
    sheet = b"A B C D\n10 10 0 10\n0 0 10 0\n0 11 10 0\n10 10 11 0\n10 10 10 0"
    assert rules_text(better_for(sheet, Rules()), 4) == ("Kachuful (1 to 3 cards and back)")


@pytest.mark.parametrize("after", [":", "", " -"])
def test_a_first_player_whose_points_count_up_is_not_taken_for_a_heading(after):
    sheet = f"Mira{after} 1 2\nNabin{after} 3 3\nOm{after} 4 3\nPuja{after} 5 5"
    assert read(sheet).sheet.names == NAMES


def test_the_sum_at_the_end_of_a_list_is_checked():
    sheet = KEPT["lists with their sums"].replace("4.2", "4.3")
    assert read(sheet).warnings == ["Total, Nabin: the file has 4.3, but the rules give 4.2."]


def rewritten(book, old, new):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(book)) as ours, zipfile.ZipFile(file, "w") as theirs:
        parts = {name: ours.read(name) for name in ours.namelist()}
        assert any(re.search(old, part) for part in parts.values())
        for name, part in parts.items():
            theirs.writestr(name, re.sub(old, new, part))
    return file.getvalue()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            rb"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006",
            rb"purl.oclc.org/ooxml/\1",
        ),
        (rb"<fill>.*?</fill>", b"<fill/>"),
    ],
    ids=["Strict", "an empty fill"],
)
def test_workbooks_of_other_programs(old, new):
    assert read(rewritten(workbook({"A": CELLS}), old, new)).sheet.game.rounds == ROUNDS


def test_the_advice_on_names_works_when_followed():
    rows = "1 2.1 3 -5 2.1\n2 4 1.2 3 3"
    verdict = SheetFile(f"Mira Nabin Om Rai Puja\n{rows}".encode()).verdict(Rules())
    assert "Mira · Nabin · Om Rai · Puja" in map(verdict.answer, verdict.standing)
    assert read(f"Mira, Nabin, Om Rai, Puja\n{rows}").sheet.names == (
        "Mira",
        "Nabin",
        "Om Rai",
        "Puja",
    )


def test_a_line_that_is_both_a_round_and_a_sum_is_doubted():
    found = read("Mira,Nabin,Om\n11,0,0\n0,0,10\n11,0,10", PRESETS["kachuful"])
    assert len(found.sheet.game.rounds) == 3
    assert found.warnings[0].startswith("Is every line a round, or do some add up")


def test_cards_and_trumps_are_kept_only_where_the_rules_deal_others():
    sheet = "Round,Cards,Trumps,Mira,Nabin\n1,1,♠,1/1,1/0\n2,3,Hearts,1/1,1/2"
    rounds = read(sheet, PRESETS["kachuful"]).sheet.game.rounds
    assert [(one.cards, one.trumps) for one in rounds] == [(None, None), (3, "hearts")]


def zipped(name, data):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return file.getvalue()


REFUSED = [
    (SPACED.replace("-5", "- 5"), "Round 1: The dash before “5” may be a minus"),
    (SPACED.replace("-5", "-5 7"), "Round 1: “2.1” is past the last column"),
    (LISTS.replace(":", "").replace("-5", "- 5"), "Line 3: Only some names have a dash"),
    (LISTS.replace("-5", "- 5"), "Line 3: Only some names have a dash"),
    (f"{LISTS}\nAgain\n" + re.sub(r"(?m), (.*)$", r", \1, \1", LISTS), "Line 6: A second game"),
    (PAPER.replace("2,4,1.2", "2,4.4,1.2"), "Round 2: No calls and tricks give these points"),
    (LONG.replace("2,Om", "2,Omm"), "Round 2: Are Omm and Om one player?"),
    (LONG.replace("1,Om", "1,"), "Line 7: A name is needed"),
    (
        ",Mira,,Nabin\nRound" + ",Call,Tricks" * 4 + f"\n{ROWS}",
        "Line 2: Column 6 has no player's name",
    ),
    (PAPER.replace("1.2", ""), "Round 2: Nabin has no points"),
    (PAPER.replace("1.2", "1.25"), "Round 2: Nabin points: “1.25”"),
    (PAPER.replace("2.1,3", "2.1±,3"), "Round 1: Mira is marked as adjusted"),
    (BARE + BARE.replace("Om", "Raj"), "Line 4: A second game"),
    ((KEPT["lists from a chat"] + "\nAgain\n") * 2, "Line 6: A second game"),
    (PAPER.replace("-5", "five").replace("2,3,3", "2,three,3"), "column “Om” was not read"),
    (PAPER + PAPER, "Line 5: A second game"),
    (PAPER + "\n" + PAPER.replace("Om", "Raj"), "Line 5: A second game"),
    (PAPER + "\n" + CALLS, "Line 5: A second game"),
    (PAPER + PAPER.partition("\n")[2] * 2, "Line 4: A second game"),
    (ACROSS + "\n" + ACROSS, "Line 7: A second game"),
    ("".join(f"{line},,{line}\n" for line in PAPER.split()), "Line 1: Two games stand side by"),
    (workbook({"A": CELLS, "B": CELLS}), "The tabs “A” and “B” each hold a game"),
    (LONG.replace("1,Om", "1,Nabin"), "Line 7: Nabin is in this round twice"),
    ("Round,Mira,,Nabin,,Om,,Puja,\n" + ROWS, "Line 1: Each name has several columns"),
    (PAPER.replace(",", " ").replace("Om", "Om Rai"), "Put commas between the names"),
    (CALLS.replace("Om", "ओम").encode("cp1252", "replace"), "as question marks"),
    (workbook({"A": [CELLS[0], [1, *[datetime(2025, 3, 4)] * 4]]}), "into the date"),
    (workbook({"A": CELLS})[:-200], "damaged workbook"),
    (workbook({"A": CELLS}) + bytes(MAX_SHEET_BYTES), "larger than the limit of 2 MB"),
    (zipped("notes.txt", "hello"), "another kind of zip file"),
    (zipped("xl/workbook.xml", " " * (MAX_UNPACKED_BYTES + 1)), "unpacks to more than"),
    (workbook({"A": [*CELLS, [""] * MAX_COLUMNS + ["x"]]}), "Line 4: A sheet can have 200"),
    (workbook({str(n): [] for n in range(MAX_TABS + 1)}), "20 tabs at most"),
]


@pytest.mark.parametrize(("data", "message"), REFUSED, ids=[message for _data, message in REFUSED])
def test_a_refusal_names_the_cause_and_the_place(data, message):
    with pytest.raises(Refused, match=re.escape(message)):
        read(data)


def test_partners_need_more_than_their_points():
    with pytest.raises(Refused, match="With partners or bags"):
        read("Mira,Nabin,Om,Puja\n61,60,61,60", PRESETS["spades"])
