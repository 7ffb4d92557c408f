"""Rows of cells, which is all that is left of a file once it has been opened."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from scorekeeper.errors import Refused
from scorekeeper.formats.limits import MAX_COLUMNS, MAX_LINES
from scorekeeper.i18n import _
from scorekeeper.rules import MAX_ROUNDS
from scorekeeper.text.names import tidy


class Line(NamedTuple):
    number: int
    cells: list[str]  # Tidied, and with no empty ones at the end.

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))

    @property
    def is_one_cell(self) -> bool:
        return self.text in self.cells


class Grid(NamedTuple):
    """One way to cut a file into cells."""

    lines_from: Callable[[int], Iterator[Line]]  # Skips that many lines of the file.
    has_gaps: bool = True  # An empty cell keeps its place. Not so where spaces part the cells.
    is_last_resort: bool = False  # It finds rows in sentences too.
    is_lists: bool = False  # Of figures after names, under a heading that we supply.


def line_of(number: int, cells: Iterable[str]) -> Line:
    kept = list(cells)
    if "".join(kept[MAX_COLUMNS:]).strip():
        raise at_line(number, _("A sheet can have {most} columns at most.", most=MAX_COLUMNS))
    kept = [cell if cell.isalnum() or not cell else tidy(cell) for cell in kept[:MAX_COLUMNS]]
    while kept and not kept[-1]:
        kept.pop()
    return Line(number, kept)


def check_lines(count: int) -> None:
    if count > MAX_LINES:
        raise Refused(
            _(
                "The file has over {lines} lines. A game can have {most} rounds at most.",
                lines=MAX_LINES,
                most=MAX_ROUNDS,
            )
        )


def at_line(number: int, problem: object) -> Refused:
    return Refused(_("Line {line}: {problem}", line=number, problem=problem))


def second_game(number: int) -> Refused:
    return at_line(number, _("A second game starts here. Bring in one game at a time."))
