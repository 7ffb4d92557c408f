"""A scoresheet as CSV: English headings and ASCII digits in any language."""

import csv
import io

from scorekeeper.formats.formulas import as_text
from scorekeeper.formats.readable import UNKNOWN, hand_columns
from scorekeeper.game.tally import Row, Sheet
from scorekeeper.i18n import ENGLISH, using_locale
from scorekeeper.text.numbers import HUNDREDTHS, to_number

_ALWAYS = ("call", "tricks", "points")
_WHERE_USED = ("bags", "blind", "foul", "adjust", "corrected", "money")

Entries = dict[str, object]


def write_csv(sheet: Sheet) -> bytes:
    seats = range(sheet.game.seats)
    lines: list[tuple[object, list[Entries]]] = [
        (row.number, [_entries(sheet, row, seat) for seat in seats]) for row in sheet.rows
    ]
    lines.append(("Total", [_totals(sheet, seat) for seat in seats]))
    used = {field for _label, line in lines for entries in line for field in entries}
    fields = [*_ALWAYS, *(field for field in _WHERE_USED if field in used)]

    with using_locale(ENGLISH):
        hands = hand_columns(sheet.game.rules, len(seats), len(sheet.rows))

    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(
        [
            "Round",
            *(as_text(f"{p.name} {field}") for p in sheet.game.owners for field in fields),
            *hands,
        ]
    )
    for index, (label, line) in enumerate(lines):
        cells = [entries.get(field) for entries in line for field in fields]
        dealt = [column[index] if index < len(column) else None for column in hands.values()]
        writer.writerow([label, *cells, *dealt])
    return text.getvalue().encode("utf-8-sig")  # Excel reads UTF-8 only after a byte-order mark.


def _entries(sheet: Sheet, row: Row, seat: int) -> Entries:
    score = row.scores[seat]
    marks = {"blind": score.blind, "foul": score.foul, "corrected": seat in row.round.corrected}
    entries: Entries = {"call": score.call, "tricks": score.tricks}
    if score.is_open:  # An empty cell would be read back as a slip.
        entries = {field: UNKNOWN if n is None else n for field, n in entries.items()}
    entries["points"] = to_number(row.points[seat])
    if sheet.game.rules.bags.on:
        entries["bags"] = row.bags[seat]
    if score.adjust:
        entries["adjust"] = to_number(score.adjust)
    return entries | {mark: "yes" for mark, on in marks.items() if on}


def _totals(sheet: Sheet, seat: int) -> Entries:
    entries: Entries = {"points": to_number(sheet.totals[seat])}
    if sheet.amounts:
        entries["money"] = to_number(sheet.amounts[seat].money, HUNDREDTHS)
    return entries
