"""The rows of a CSV file from its heading on, whatever separates the cells."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from scorekeeper.errors import Refused
from scorekeeper.formats.csv_heading import entry_titles
from scorekeeper.formats.incoming import text_lines
from scorekeeper.formats.limits import MAX_COLUMNS, MAX_ROWS_ABOVE, MAX_SHEET_BYTES
from scorekeeper.game.names import tidy
from scorekeeper.i18n import _

_SEPARATORS = ",;\t|"
_FILLED = re.compile(rf"[^\s{_SEPARATORS}]")


class Line(NamedTuple):
    number: int
    cells: list[str]  # Tidied, and with no empty ones at the end.

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def at_line(number: int, problem: object) -> Refused:
    return Refused(_("Line {line}: {problem}", line=number, problem=problem))


def table_of(data: bytes) -> Iterator[Line]:
    """The heading, then each row below it that holds anything."""
    lines = text_lines(data, "sheet", MAX_SHEET_BYTES)
    filled = [(number, line) for number, line in enumerate(lines, 1) if _FILLED.search(line)]
    # The heading is the line, and its separator the one, that gives the most calls and tricks.
    most, start, separator = 0, 0, ""
    for index in range(min(len(filled), MAX_ROWS_ABOVE + 1)):
        for tried in _SEPARATORS:
            with suppress(Refused):
                for line in islice(_rows(filled[index : index + MAX_COLUMNS], tried), 1):
                    if line.number == filled[index][0] and (n := entry_titles(line.cells)) > most:
                        most, start, separator = n, index, tried
    if not most:
        raise Refused(
            _(
                "No heading was found. The sheet needs a row such as: {example}",
                example="Round,Asha call,Asha tricks,Bikash call,Bikash tricks",
            )
        )
    return _rows(filled[start:], separator)


def _rows(lines: list[tuple[int, str]], separator: str) -> Iterator[Line]:
    # Only a quote left open can reach past the last line, to the empty one that is added here.
    texts = chain((text for _number, text in lines), ["\n"])
    reader = csv.reader(texts, delimiter=separator, skipinitialspace=True)
    while reader.line_num < len(lines):
        number = lines[reader.line_num][0]
        try:
            cells = next(reader)
        except csv.Error:
            raise at_line(number, _("A cell is too long, or a quote is not closed.")) from None
        if reader.line_num > len(lines):
            raise at_line(number, _("A quote is not closed. The file may be cut off."))
        if "".join(cells[MAX_COLUMNS:]).strip():
            raise at_line(number, _("A sheet can have {most} columns at most.", most=MAX_COLUMNS))
        cells = [cell if cell.isalnum() else tidy(cell) for cell in cells[:MAX_COLUMNS]]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Line(number, cells)
