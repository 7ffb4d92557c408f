"""Every game as one table, with a row for each player in each round. English in any language."""

import codecs
import io
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import chain
from typing import Any

from scorekeeper.formats.csv_writer import csv_lines
from scorekeeper.formats.formulas import as_text
from scorekeeper.formats.xlsx import COLUMN_TITLE, new_page, new_workbook
from scorekeeper.i18n import ENGLISH, using_locale
from scorekeeper.present.scoresheet import Scoresheet

COLUMNS = (
    *("Date", "Rules", "Round", "Player", "Call", "Tricks", "Points", "Total"),
    *("Blind", "Foul", "Adjust", "Corrected", "Place", "Money", "Taken by", "Game", "Evening"),
    *("Cards", "Trumps", "Side", "Bags", "Bag penalty"),
)
MOST_ROWS = 1_048_575  # What a worksheet holds below its heading. The rest go on to another.
_WIDTHS = {"Date": 11, "Rules": 22, "Player": 18, "Corrected": 12, "Game": 23, "Evening": 23}
_USERS_TEXT = [COLUMNS.index(title) for title in ("Rules", "Player", "Taken by")]

Datum = str | int | float | date | None


def rows_of(sheet: Scoresheet) -> Iterator[list[Datum]]:
    """The place and the money stand once, on the last round that their owner played.

    A name stands once in a round: a seat that is out has none if its player was in another.
    """
    game, day, lines = sheet.game, sheet.day, sheet.lines()
    with using_locale(ENGLISH):
        title = sheet.title
    last_played = {
        (seat, line.players[seat]): line.number for line in lines for seat in line.row.round.playing
    }
    for line in lines:
        round = line.row.round
        seat_of = {line.players[seat]: seat for seat in (*round.out, *round.playing)}
        seats = zip(line.cells, line.totals, sheet.by_seat, sheet.players, strict=True)
        for seat, (cell, total, side, owner) in enumerate(seats):
            marks = {mark.kind: mark.value for mark in cell.marks}
            is_last = sheet.tally.counts and side.place and line.number == last_played[seat, owner]
            yield [
                *(
                    day,
                    title,
                    line.number,
                    cell.player.name if seat_of[cell.player] == seat else None,
                ),
                *(*cell.values, cell.points_number, total.number),
                *map(marks.get, ("blind", "foul", "adjust", "corrected")),
                *((side.place, side.money_number, owner.name) if is_last else (None,) * 3),
                *(game.id, game.evening, line.hand.tricks, line.hand.trumps),
                side.seats[0] + 1 if game.rules.teams.on else None,
                line.row.bags[seat] if game.rules.bags.on else None,
                marks.get("penalty"),
            ]


def history_csv(sheets: Iterable[Scoresheet]) -> Iterator[bytes]:
    """A game at a time, as the whole can be ten times the size of a backup."""
    yield codecs.BOM_UTF8 + csv_lines([COLUMNS])  # Excel reads UTF-8 only after this mark.
    for sheet in sheets:
        rows = list(rows_of(sheet))
        for cells in rows:
            for column in _USERS_TEXT:
                cells[column] = cells[column] and as_text(str(cells[column]))
        yield csv_lines(rows)


def write_history_csv(sheets: Iterable[Scoresheet]) -> bytes:
    file = io.BytesIO()
    file.writelines(history_csv(sheets))  # Joining would hold it twice.
    return file.getvalue()


def write_history_xlsx(sheets: Iterable[Scoresheet]) -> bytes:
    file = io.BytesIO()
    with new_workbook(file, constant_memory=True, default_date_format="yyyy-mm-dd") as book:
        page, line = _headed_page(book), 0
        for cells in chain.from_iterable(map(rows_of, sheets)):
            if line == MOST_ROWS:
                page, line = _headed_page(book), 0
            line += 1
            page.write_row(line, 0, cells)
    return file.getvalue()


def _headed_page(book: Any) -> Any:
    earlier = len(book.worksheets())
    page = new_page(book, f"Games {earlier + 1}" if earlier else "Games")
    for column, title in enumerate(COLUMNS):
        page.set_column(column, column, _WIDTHS.get(title, 8))
    page.write_row(0, 0, COLUMNS, book.add_format(COLUMN_TITLE))
    page.freeze_panes(1, 0)
    return page
