"""The rows of a CSV file from its heading on, whatever separates the cells."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from scorekeeper.errors import Refused
from scorekeeper.formats.csv_heading import entry_titles, stacked
from scorekeeper.formats.incoming import text_lines
from scorekeeper.formats.limits import MAX_COLUMNS, MAX_LINES, MAX_ROWS_ABOVE, MAX_SHEET_BYTES
from scorekeeper.game.names import tidy
from scorekeeper.i18n import _
from scorekeeper.rules import MAX_ROUNDS, MIN_SEATS

_SEPARATORS = ",;\t|"
_WRAPS = 50  # A heading runs over several lines where its cells hold line breaks.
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
    numbered = ((number, line) for number, line in enumerate(lines, 1) if _FILLED.search(line))
    filled = list(islice(numbered, MAX_LINES + 1))
    if len(filled) > MAX_LINES:
        raise Refused(
            _(
                "The file has over {lines} lines. A game can have {most} rounds at most.",
                lines=MAX_LINES,
                most=MAX_ROUNDS,
            )
        )
    best = max(_headings(filled), key=lambda found: entry_titles(found.line.cells), default=None)
    if best is None or entry_titles(best.line.cells) < MIN_SEATS:
        raise Refused(
            _(
                "No heading was found. The sheet needs a row such as: {example}",
                example="Round,Asha call,Asha tricks,Bikash call,Bikash tricks",
            )
        )
    return chain([best.line], islice(_rows(filled[best.start :], best.separator), 1, None))


class _Candidate(NamedTuple):
    line: Line
    start: int
    separator: str


def _headings(lines: list[tuple[int, str]]) -> Iterator[_Candidate]:
    """Each way to read a line near the top as the heading, alone or with the one above it."""
    for separator in _SEPARATORS:
        above: list[str] = []
        for index, (number, _text) in enumerate(lines[: MAX_ROWS_ABOVE + 1]):
            # Each line is tried afresh, since a title may hold a quote that is never closed.
            with suppress(Refused):
                line = next(_rows(lines[index : index + _WRAPS], separator), None)
                if line and line.number == number:
                    for cells in (line.cells, stacked(above, line.cells)):
                        yield _Candidate(Line(number, cells), index, separator)
                    above = line.cells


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
