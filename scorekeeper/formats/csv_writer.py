"""A scoresheet as CSV: English headings and ASCII digits in any language."""

import csv
import io
from codecs import BOM_UTF8
from collections.abc import Iterable

from scorekeeper.formats.formulas import as_text
from scorekeeper.i18n import ENGLISH, using_locale
from scorekeeper.present.cells import Line
from scorekeeper.present.scoresheet import Scoresheet

_ALWAYS = ("call", "tricks", "points")
_WHERE_USED = ("bags", "blind", "foul", "adjust", "penalty", "corrected", "place", "money")

Entries = dict[str, object]


def write_csv(sheet: Scoresheet) -> bytes:
    with using_locale(ENGLISH):
        hands = sheet.hand_columns
        lines: list[tuple[object, list[Entries]]] = [
            (line.number, _entries(line)) for line in sheet.lines()
        ]
    lines.append(("Total", _totals(sheet)))
    used = {field for _label, line in lines for entries in line for field in entries}
    fields = [*_ALWAYS, *(field for field in _WHERE_USED if field in used)]

    titles = [as_text(f"{name} {field}") for name in sheet.names for field in fields]
    rows: list[list[object]] = [["Round", *titles, *hands]]
    for index, (label, line) in enumerate(lines):
        cells = [entries.get(field) for entries in line for field in fields]
        dealt = [column[index] if index < len(column) else None for column in hands.values()]
        rows.append([label, *cells, *dealt])
    return BOM_UTF8 + csv_lines(rows)  # Excel reads UTF-8 only after this mark.


def csv_lines(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def _entries(line: Line) -> list[Entries]:
    found = []
    for cell, bags in zip(line.cells, line.row.bags, strict=True):
        entries: Entries = dict(zip(_ALWAYS, (*cell.values, cell.points_number), strict=True))
        if line.rules.bags.on:
            entries["bags"] = bags
        found.append(entries | {mark.kind: mark.value for mark in cell.marks})
    return found


def _totals(sheet: Scoresheet) -> list[Entries]:
    """Places are given only where the totals alone would put somebody in the result who is not."""
    seats = sheet.by_seat
    shows_places = any(side.place for side in seats) and not all(side.place for side in seats)
    return [
        {"points": side.total.number}
        | ({"place": side.place or None} if shows_places else {})
        | ({"money": side.money_number} if side.money else {})
        for side in seats
    ]
