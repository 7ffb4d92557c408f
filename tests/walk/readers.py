"""What each format says of a game, read without the app's own readers.

Each reader gives a sorted list with a name, a total and the money for every seat.
"""

import csv
import io
import json
import re
from xml.etree import ElementTree
from zipfile import ZipFile

from pypdf import PdfReader

from scorekeeper.formats.chat import chat_text
from scorekeeper.formats.exports import FORMATS, HISTORY_FORMATS


def _number(text):
    """None where there is no figure."""
    figure = re.sub(r"[^-\d.]", "", (text or "").replace("−", "-"))
    return float(figure) if figure else None


def _seats(names, totals, money):
    return sorted(zip(names, totals, money or [None] * len(names), strict=True))


def _of_the_placed(places, money):
    """A seat that has no place has no money either, and its cell is empty."""
    amounts = iter(money)
    return [None if place in ("–", 0) else next(amounts, None) for place in places]


def _rows(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def from_sheet(sheet):
    """The arithmetic itself, which every format is held against."""
    sides = sheet.tally.by_seat
    money = [side.money / 100 if side.amount else None for side in sides]
    return _seats(sheet.names, [side.total / 10 for side in sides], money)


def from_json(sheet):
    game = json.loads(FORMATS["json"].write(sheet))
    money = game["money"] and [
        amount if place else amount or None  # One who has no place has 0.
        for place, amount in zip(game["places"], game["money"], strict=True)
    ]
    return _seats(game["players"], game["totals"], money)


def from_csv(sheet):
    last = _rows(FORMATS["csv"].write(sheet))[-1]
    names = [title.removesuffix(" points") for title in last if title.endswith(" points")]
    totals = [_number(last[f"{name} points"]) for name in names]
    return _seats(names, totals, [_number(last.get(f"{name} money")) for name in names])


def from_history_csv(sheet):
    """It names a seat's owner only once the game counts."""
    rows, seats = _rows(HISTORY_FORMATS["csv"].write([sheet])), sheet.game.seats
    totals = [_number(row["Total"]) for row in rows[-seats:]]
    placed = [
        (row["Taken by"], totals[at % seats], _number(row["Money"]))
        for at, row in enumerate(rows)
        if row["Place"]
    ]
    unplaced = [seat for seat, side in enumerate(sheet.tally.by_seat) if not side.place]
    return sorted([*placed, *((sheet.names[seat], totals[seat], None) for seat in unplaced)])


def from_text(sheet):
    table = FORMATS["text"].write(sheet).decode().split("\n\n")[1]
    lines = {line.partition("  ")[0]: line for line in table.splitlines()}

    def cells(label):
        return re.split(" {3,}", lines.get(label, ""))[1:][: sheet.game.seats]

    money = _of_the_placed(cells("Place"), map(_number, cells("Money")))
    return _seats(cells("Round"), map(_number, cells("Total")), money)


def from_chat(sheet):
    _title, results, *rest = chat_text(sheet).split("\n\n")
    paragraph = next((one for one in rest if one.startswith("Money\n")), "")
    money = dict(re.findall(r"^(.+) (\S*\d): ", paragraph, re.MULTILINE))
    return sorted(
        (name, _number(total), _number(money.get(name)))
        for side, total in re.findall(r"^\S+ (.+): (\S+)", results, re.MULTILINE)
        for name in side.split(" & ")
    )


def from_xlsx(sheet):
    with ZipFile(io.BytesIO(FORMATS["xlsx"].write(sheet))) as book:
        words, page = (
            ElementTree.fromstring(book.read(f"xl/{part}.xml"))
            for part in ("sharedStrings", "worksheets/sheet1")
        )
    rows = [
        [words[int(c[0].text)][0].text if c.get("t") else float(c[0].text) for c in row if len(c)]
        for row in page.iterfind("{*}sheetData/{*}row")
    ]
    lines = {row[0]: row[1:] for row in rows if row}
    money = _of_the_placed([side.place for side in sheet.tally.by_seat], lines.get("Money", ()))
    return _seats(rows[2], lines["Total"], money)


def pdf_text(sheet):
    pages = PdfReader(io.BytesIO(FORMATS["pdf"].write(sheet))).pages
    return "\n".join(page.extract_text() for page in pages)


def pdf_figures(text, label):
    """The figures of the line under the rounds that has this label."""
    line = re.search(rf"^{label} ([^a-z\n]*\d)\s*$", text, re.MULTILINE)
    return [_number(figure) for figure in line[1].split()] if line else []
