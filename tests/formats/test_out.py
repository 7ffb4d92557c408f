"""Seats that are out, starting scores and hands that the table set, in every export."""

import csv
import io
import json

import openpyxl
import pypdf
import pytest

from scorekeeper.formats.chat import chat_text
from scorekeeper.formats.history import write_history_csv
from scorekeeper.game import attendance, entry
from scorekeeper.present.chart import chart_of
from scorekeeper.present.highlights import story
from scorekeeper.present.notes import table_notes
from tests.formats.samples import export, read_sheet
from tests.tables import NAMES, REFERENCE, game_of, play, player_called, sheet_of

NOTES = [
    "Dipa left after round 4.",
    "Dipa is left out of the result.",
    "Esha joined in round 4, on 5.6.",
    "Farah played no round.",
]


def office_game():
    """Esha comes for round 4, Dipa leaves after it, and Farah comes too late to play."""
    game = game_of(REFERENCE[:3], {"stakes": {"on": True}})
    game = attendance.join(game, player_called("Esha"), "average")
    game = attendance.leave(play(game, (2, 2, 2, 2, 2), (2, 2, 2, 1, 3)), 3)
    game = attendance.set_trumps(attendance.set_cards(game, 4, 6), 4, "hearts")
    game = play(game, (1, 1, 1, None, 2), (1, 2, 1, None, 2))
    return attendance.join(attendance.leave_out(game, 3), player_called("Farah"))


GAME = office_game()


def rows(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def workbook_rows():
    page = openpyxl.load_workbook(io.BytesIO(export(GAME, "xlsx"))).worksheets[0]
    return list(page.iter_rows(values_only=True))


def words_of(kind):
    if kind == "chat":
        return chat_text(sheet_of(GAME))
    if kind == "xlsx":
        return " ".join(str(cell) for row in workbook_rows() for cell in row)
    if kind == "pdf":
        pages = pypdf.PdfReader(io.BytesIO(export(GAME, kind))).pages
        return " ".join(page.extract_text() for page in pages)
    return export(GAME, kind).decode()


@pytest.mark.parametrize("kind", ["text", "chat", "xlsx", "pdf"])
def test_what_people_read_says_who_came_and_went(kind):
    words = words_of(kind)
    assert [note for note in NOTES if note in words] == NOTES == table_notes(sheet_of(GAME))
    assert "Hearts" in words
    assert "Round 3, Esha: adjusted" not in words


@pytest.mark.parametrize("kind", ["csv", "xlsx", "text"])
def test_someone_left_out_of_the_result_comes_back_so(kind):
    back = read_sheet(export(GAME, kind), GAME.rules).sheet
    assert back.game.unplaced == GAME.unplaced == (3,)
    assert [side.money for side in back.sides] == [side.money for side in sheet_of(GAME).sides]


def test_a_seat_that_is_out_shows_no_points_but_its_starting_score():
    cells = [line.cells[4] for line in sheet_of(GAME).lines()]
    assert [(cell.numbers, cell.points_text) for cell in cells[1:4]] == [
        ("out", ""),
        ("out", "5.6"),
        ("2/3", "2.1"),
    ]
    assert sheet_of(GAME).line(2).why([4]) == "out, adjusted by +5.6"
    assert "Esha: out, out, 5.6, 2.1, 2.0" in words_of("chat")
    assert "Round 5: 6 cards, Hearts" in words_of("chat")
    assert [row[17:20] for row in workbook_rows()[5:7]] == [
        ("out", "out", None),
        ("out", "out", 5.6),
    ]


def test_json():
    found = json.loads(export(GAME, "json"))
    assert found["places"] == [1, 4, 3, None, 2, None]
    assert found["money"] == [60, -30, -20, 0, -10, 0]
    last = found["rounds"][4]
    assert (last["cards"], last["trumps"]) == (6, "hearts")
    assert [last[key][3] for key in ("calls", "tricks", "points", "out")] == [None, None, 0, True]


def test_csv():
    *rounds, total = rows(export(GAME, "csv"))
    assert [row["Cards"] for row in rounds] == ["13", "13", "13", "10", "6"]
    third = [rounds[2][f"Esha {field}"] for field in ("call", "tricks", "adjust")]
    assert (third, rounds[4]["Trumps"]) == (["out", "out", "5.6"], "Hearts")
    assert [total[f"{name} place"] for name in ("Asha", "Dipa", "Esha")] == ["1", "", "2"]


def test_the_history_gives_a_place_on_the_last_round_that_was_played():
    history = rows(write_history_csv([sheet_of(attendance.leave_out(GAME, 3, False))]))
    placed = {row["Player"]: (row["Round"], row["Place"]) for row in history if row["Place"]}
    assert (placed["Dipa"], placed["Esha"], "Farah" in placed) == (("4", "4"), ("5", "2"), False)
    history = rows(write_history_csv([sheet_of(GAME)]))
    assert {(row["Place"], row["Money"]) for row in history if row["Player"] == "Dipa"} == {
        ("", "")
    }


def test_a_line_of_the_chart_begins_with_the_starting_score():
    lines = {one.label: one.totals[one.first :] for one in chart_of(sheet_of(GAME), 20).series}
    assert (lines["Esha"], len(lines["Asha"]), "Farah" in lines) == ([56, 77, 97], 6, False)


def test_five_in_turn_have_the_hands_of_four_and_nobody_came_late():
    game = attendance.take_turns(game_of((), {"stakes": {"on": True}}, NAMES[:5]))
    game = play(game, (3, 3, 3, 3, None), (4, 3, 3, 3, None))
    game = play(game, (None, 3, 3, 3, 3), (None, 4, 3, 3, 3))
    text = " ".join(export(game, "text").decode().split())
    assert "calls 1 to 13 of the 13 tricks" in text
    assert "pay the winner 1, 2, 3 and 4 stakes" in text
    assert table_notes(sheet_of(game)) == []


def test_one_who_wins_in_her_only_round_did_not_come_from_a_tie():
    game = attendance.join(game_of(REFERENCE[:3]), player_called("Esha"), "average")
    game = entry.finish(play(game, (1, 1, 1, 1, 7), (1, 1, 1, 0, 7)))
    assert story(sheet_of(game)) == "by 2.5"
