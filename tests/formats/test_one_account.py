"""Every format gives the same account of who played and what they scored."""

import csv
import io
import json
import re
from unicodedata import bidirectional

import openpyxl
import pytest
from msgspec.structs import replace
from pypdf import PdfReader

from scorekeeper.club.people import People
from scorekeeper.formats.chat import chat_text
from scorekeeper.formats.exports import FORMATS, HISTORY_FORMATS, file_name
from scorekeeper.game.model import Round
from scorekeeper.game.rearranging import take_over
from scorekeeper.i18n import Locale, using_locale
from scorekeeper.present.scoresheet import scoresheet_of
from scorekeeper.rules import PRESETS, Rules
from tests.formats.samples import URDU_NAMES, bagged_game, marked_game, outright_game, read_sheet
from tests.tables import NAMES, REFERENCE, game_of, player_called, sheet_of


def rows(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def readable(key, data):
    """What a reader of the file sees, with one space between any two words or cells."""
    if key == "pdf":
        parts = [page.extract_text() for page in PdfReader(io.BytesIO(data)).pages]
    elif key == "xlsx":
        book = openpyxl.load_workbook(io.BytesIO(data))
        parts = [str(c) for page in book for row in page.values for c in row if c is not None]
    else:
        parts = [data.decode("utf-8-sig")]
    return " ".join(" ".join(parts).split())


def texts(sheet):
    return {
        "chat": " ".join(chat_text(sheet).split()),
        **{key: readable(key, one.write(sheet)) for key, one in FORMATS.items()},
        **{
            f"history {key}": readable(key, one.write([sheet]))
            for key, one in HISTORY_FORMATS.items()
        },
    }


def taken_over(after, keeps_result):
    """The reference game for stakes, in which Esha takes the seat of Chandra, who wins."""
    whole = game_of(REFERENCE, {"stakes": {"on": True}})
    game = take_over(replace(whole, rounds=whole.rounds[:after]), 2, player_called("Esha"))
    takeovers = tuple(replace(one, keeps_result=keeps_result) for one in game.takeovers)
    return sheet_of(replace(game, rounds=whole.rounds, takeovers=takeovers))


@pytest.mark.parametrize(
    ("after", "keeps_result", "owner"),
    [(3, True, "Chandra"), (3, False, "Esha"), (5, False, "Chandra")],
)
def test_a_seat_has_one_name(after, keeps_result, owner):
    sheet, names = taken_over(after, keeps_result), ["Asha", "Bikash", owner, "Dipa"]
    shown = texts(sheet)
    for key in ("text", "xlsx", "pdf"):
        assert " ".join(names) in shown[key] and f"{owner} wins" in shown[key], key
    assert f"1st {owner}: 13.2" in shown["chat"]
    assert rows(FORMATS["csv"].write(sheet))[-1][f"{owner} money"] == "60"
    document = json.loads(shown["json"])
    assert (document["players"], document["winners"]) == (names, [owner])
    history = rows(HISTORY_FORMATS["csv"].write([sheet]))
    assert [row["Taken by"] for row in history if row["Place"] == "1"] == [owner]
    assert file_name(sheet, "pdf").endswith(f"{'-'.join(names)}.pdf")
    assert sheet.sides[2].label == f"{owner} total 13.2"


def test_someone_who_played_no_round_is_in_no_format():
    assert [key for key, text in texts(taken_over(5, False)).items() if "Esha" in text] == []


def test_players_whose_names_are_lost_are_told_apart():
    sheet = scoresheet_of(game_of(REFERENCE), People.of([]))
    assert sheet.names == ("?", "? 2", "? 3", "? 4")
    assert read_sheet(FORMATS["csv"].write(sheet), Rules()).sheet.names == sheet.names


def test_a_half_point_gives_a_game_of_whole_scores_a_decimal_place_everywhere():
    first = Round((3, 2, 4, 4), (2, 3, 4, 4))
    whole = sheet_of(game_of([first], PRESETS["call-bridge"]))
    assert "Total -3 2 4 4" in texts(whole)["text"]

    sheet = sheet_of(game_of([replace(first, adjust=(0, 5, 0, 0))], PRESETS["call-bridge"]))
    shown = texts(sheet)
    assert [side.total.shown for side in sheet.sides] == ["−3.0", "2.5", "4.0", "4.0"]
    assert all("Total -3.0 2.5 4.0 4.0" in shown[key] for key in ("text", "pdf"))
    assert "4th Asha: -3.0" in shown["chat"]
    scores = openpyxl.load_workbook(io.BytesIO(FORMATS["xlsx"].write(sheet)))["Scores"]
    assert [(cell.value, "0.0" in cell.number_format) for cell in scores["D"][4:6]] == [
        (-3, True),
        (-3, True),
    ]


def test_an_unknown_number_is_a_question_mark():
    sheet = read_sheet(b"Asha,Bikash,Chandra,Dipa\n3.2,-4,-5,2.1", Rules()).sheet
    shown = texts(sheet)
    assert sheet.line(0).cells[1].numbers == "4/?"
    assert "4/? (-4.0)" in shown["text"]
    assert all("4 ? -4" in shown[key] for key in ("xlsx", "pdf", "history xlsx"))
    assert all("4,?,-4" in shown[key] for key in ("csv", "history csv"))
    assert all("A question mark is a number" in shown[key] for key in ("text", "xlsx", "pdf"))
    assert json.loads(shown["json"])["rounds"][0]["tricks"] == [5, None, None, 3]


def test_a_bag_penalty_is_named():
    sheet = sheet_of(bagged_game())
    shown = texts(sheet)
    for key in ("chat", "text", "xlsx", "pdf"):
        assert shown[key].count("bag penalty of 100") == 1, key
    assert all("‡ bag penalty" in shown[key] for key in ("text", "pdf"))
    assert rows(FORMATS["csv"].write(sheet))[1]["Asha penalty"] == "-100"
    second = json.loads(shown["json"])["rounds"][1]
    assert (second["points"][0], second["penalty"]) == (-46, [-100, 0, 0, 0])
    history = rows(HISTORY_FORMATS["csv"].write([sheet]))
    assert [row["Bag penalty"] for row in history[4:]] == ["-100", "", "", ""]
    assert "-100" in shown["history xlsx"]


@pytest.mark.parametrize(
    ("make", "mark"), [(bagged_game, "° nil"), (outright_game, "★ wins outright")]
)
def test_a_nil_and_an_outright_win_are_marked(make, mark):
    shown = texts(sheet_of(make()))
    assert mark in shown["text"] and mark in shown["pdf"]
    assert mark[2:] in shown["xlsx"].partition("Total")[0]


def follows_leftward_words(line):
    """Whether the line, or a figure in it, takes its direction from a right-to-left letter."""
    kinds = "".join(
        {"L": "L", "R": "R", "AL": "R", "EN": "9"}.get(bidirectional(letter), "") for letter in line
    )
    return kinds.startswith("R") or "R9" in kinds


@pytest.mark.parametrize("make", [marked_game, bagged_game])
def test_an_urdu_name_turns_no_line_or_figure_round(make):
    sheet = sheet_of(make(URDU_NAMES))
    lines = f"{chat_text(sheet)}\n{FORMATS['text'].write(sheet).decode()}".splitlines()
    assert sum(URDU_NAMES[0] in line for line in lines) >= 4
    assert list(filter(follows_leftward_words, lines)) == []


def test_other_names_get_no_unseen_marks():
    assert "\u200e" not in chat_text(sheet_of(marked_game(("लक्ष्मी", *NAMES[1:4]))))


def test_no_format_has_money_or_the_stake_once_they_are_hidden():
    sheet = sheet_of(game_of(REFERENCE, {"stakes": {"on": True, "stake": 137}}))
    with using_locale(Locale(currency="$")):
        shown, hidden = texts(sheet), texts(sheet.without_money())
    # The stake and its multiples, which an id may hold by chance among its letters.
    amounts = re.compile(r"\b(137|274|411|822)\b")
    assert all(map(amounts.search, shown.values()))
    assert [key for key, text in hidden.items() if amounts.search(text) or "$" in text] == []
    assert all("13.2" in text for text in hidden.values())
    for key in ("chat", "text", "csv", "xlsx", "pdf"):
        assert not re.search("money|stake", hidden[key], re.IGNORECASE), key
