"""Finding the one table of scores in a file."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from scorekeeper.errors import Refused, excerpt
from scorekeeper.formats.limits import MAX_ROWS_ABOVE
from scorekeeper.formats.reading.heading import WINDOW, Heading, heading_at
from scorekeeper.formats.reading.lines import Grid, Line, at_line, second_game
from scorekeeper.formats.reading.text_lines import text_grids
from scorekeeper.formats.reading.titles import Title
from scorekeeper.formats.reading.turning import (
    check_rounds_titled,
    mirrored,
    rounds_start,
    titles_across,
    turned,
)
from scorekeeper.formats.reading.values import DASHES, is_entry, is_figure, round_number
from scorekeeper.formats.reading.words import meaning_of
from scorekeeper.formats.reading.workbook import is_workbook, read_workbook
from scorekeeper.game.legality import check_seats
from scorekeeper.i18n import _

_LOST_LETTERS = re.compile(r"(?<![^\s,;|])\?{2,}(?![^\s,;|])")
_SENTENCE = re.compile(r"\D{1,80} \d\d? \D{2,30} \d\d?\D{0,30}")
_ONE_ENTRY = re.compile(r"\D{1,80}: \d\d?/\d\d?")
_UNICODE_MARKS = (b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff")


class Found(NamedTuple):
    above: list[Line]
    heading: Heading
    below: list[Line]
    unread: Sequence[str] = ()  # Warnings about the rest of a workbook.
    beside: Sequence[Line] = ()  # Lines that stayed out of a table that was turned.
    is_turned: bool = False  # Its lines are the file's columns.
    across: Sequence[Title] = ()  # Their titles, where rounds stand over "Call" and "Tricks".
    sent: str = ""  # When a chat's first message was.


class _Candidate(NamedTuple):
    heading: Heading
    grid: Grid
    start: int
    across: int  # The column at which its rounds start, where they run across.


def find_table(data: bytes) -> Found:
    if is_workbook(data):
        return _in_workbook(*read_workbook(data))
    grids, sent = text_grids(data)
    best = _best(grids)
    if not data.startswith(_UNICODE_MARKS):
        _check_letters(best.heading.lines if best else _window(grids[0], 0))
    if best is None:
        lines = _window(grids[0], 0, MAX_ROWS_ABOVE)
        _check_sentences([line for line in lines if _SENTENCE.fullmatch(line.text)])
        if len(lines) == 1 and _ONE_ENTRY.fullmatch(lines[0].text):
            check_seats(1)
        raise _no_table()
    return _cut_out(best)._replace(sent=sent)


def _in_workbook(tabs: dict[str, Grid], lacks_values: bool) -> Found:
    tables = {name: best for name, grid in tabs.items() if (best := _best([grid]))}
    # A template that was never filled in is no second game.
    tables = {name: best for name, best in tables.items() if best.heading.has_figures} or tables
    games = [name for name, best in tables.items() if best.heading.is_certain] or list(tables)
    if not games:
        raise _no_table()
    if len(games) > 1:
        raise Refused(
            _(
                "The tabs “{one}” and “{other}” each hold a game. Bring in one game at a time.",
                one=excerpt(games[0]),
                other=excerpt(games[1]),
            )
        )
    unread = [
        _("The tab “{name}” was not read.", name=excerpt(name))
        for name, grid in tabs.items()
        if name != games[0] and any(is_figure(c) for x in grid.lines_from(0) for c in x.cells)
    ]
    if lacks_values:
        unread.append(
            _("Formulas with no saved value were not read. Save the file again from a spreadsheet.")
        )
    return _cut_out(tables[games[0]])._replace(unread=unread)


def _window(grid: Grid, start: int, size: int = WINDOW) -> list[Line]:
    # Each line is tried afresh, since a title may hold a quote that is never closed.
    lines: list[Line] = []
    with suppress(Refused):
        lines.extend(islice(grid.lines_from(start), size))
    return lines


def _candidates(grid: Grid, before: int = MAX_ROWS_ABOVE + 1) -> Iterator[_Candidate]:
    for start in range(before):
        first = _window(grid, start, 1)
        if not first or len(first[0].cells) < 2:
            continue
        lines = _window(grid, start)
        found = [_candidate(grid, start, lines)]
        if grid.has_gaps and (other := mirrored(grid, lines[:2])):
            found.append(_candidate(other, start, _window(other, start)))
        yield from sorted(filter(None, found), key=_untitled)


def _candidate(grid: Grid, start: int, lines: Sequence[Line]) -> _Candidate | None:
    is_list = not grid.has_gaps and all(map(is_entry, lines[0].cells[1:]))  # "Asha 1 2".
    if across := rounds_start(lines):
        if not (found := _turned(lines, across)):
            return None
        found.heading.evidence = max(len(line.cells) for line in lines[: 2 if found.across else 1])
        return _Candidate(found.heading, grid, start, across)
    heading = None if is_list else heading_at(lines)
    if heading and (grid.has_gaps or not _is_prose(heading, lines[len(heading.lines) :])):
        return _Candidate(heading, grid, start, 0)
    return None


def _untitled(one: _Candidate) -> int:
    """Read from the wrong side, a title over several columns leaves some of them with no field."""
    return sum(not place.field for place in one.heading.places.values())


def _is_prose(heading: Heading, below: Sequence[Line]) -> bool:
    """Cut at its spaces, any sentence is a row. A table's first has one stray word at most."""
    # A round's number, or a short remark, may stand between the two.
    rows = (x for x in below if len(x.cells) > 2 or any(map(is_figure, x.cells[1:])))
    row, width = next(rows, Line(0, [])), len(heading.titles)
    asides = {0, *(column for column, title in enumerate(heading.titles) if title.meaning)}
    cells = [cell for column, cell in enumerate(row.cells) if column not in asides]
    is_whole = width > 2 and all(is_figure(row.cell(column)) for column in range(width))
    words = 0 if is_whole else sum(not is_entry(cell) for cell in cells)  # A remark may follow.
    has_figures = any(is_figure(row.cell(column)) for column in heading.places)
    return not has_figures or words > (len(cells) > 2)


def _turned(lines: Sequence[Line], across: int) -> Found | None:
    """The names are in one of the columns before the rounds, or in two."""
    titles = titles_across(lines)
    columns, beside = turned(lines, across, titles)
    for at, column in enumerate(columns[:across]):
        is_named = not all(map(is_entry, column.cells[1:]))
        if is_named and (heading := heading_at(columns[at : at + WINDOW])):
            below = columns[at + len(heading.lines) :]
            return Found([], heading, below, beside=beside, is_turned=True, across=titles)
    return None


def _is_borne_out(one: _Candidate) -> bool:
    """A wrong cut leaves the first name with no figures, or more figures than there are names."""
    heading, grid, start, across = one
    corner = heading.titles[0]
    is_left_out = corner.subject and not corner.meaning and 0 not in heading.places
    below = [] if across else _window(grid, start + len(heading.lines), 1)
    is_short = any(len(line.cells) > len(heading.titles) for line in below)
    return heading.has_figures and (heading.has_calls or not (is_left_out or is_short))


def _best(grids: Sequence[Grid]) -> _Candidate | None:
    found: list[_Candidate] = []
    for grid in grids:
        if not grid.is_last_resort or not any(map(_is_borne_out, found)):
            found += _candidates(grid)
    return max(found, key=lambda one: (one.heading.has_figures, one.heading.evidence), default=None)


def _cut_out(best: _Candidate) -> Found:
    heading, grid, start, across = best
    for earlier in _candidates(grid, start):
        below = _window(grid, earlier.start + len(earlier.heading.lines), 1)
        rows = (x for x in below if x.number < heading.number and sum(map(is_figure, x.cells)) > 1)
        if earlier.heading.is_certain and any(rows):
            raise second_game(heading.number)
    rounds = [title for title in heading.titles if meaning_of(title.text) == "round"]
    if len(rounds) > 1 and rounds[0].text == rounds[1].text:
        problem = _("Two games stand side by side. Bring in one game at a time.")
        raise at_line(heading.number, problem)
    lines = list(grid.lines_from(start))
    if grid.is_lists:
        _check_dashes(lines)
    if grid.is_lists and not across:  # No player is named "Asha called".
        verbs = ((line, line.cells[0].partition(" ")[2]) for line in lines if len(line.cells) > 1)
        _check_sentences([line for line, verb in verbs if meaning_of(verb) == "call"])
    if across and grid.has_gaps:
        check_rounds_titled(lines)
    found = _turned(lines, across) if across else None
    found = found or Found([], heading, lines[len(heading.lines) :])
    found.heading.is_typed = not grid.has_gaps and not across
    above = [line for at in range(start) for line in _window(grid, at, 1)]
    above = [line for line in above if line.number < heading.number]
    if grid.is_lists and above and _may_be_list(above[-1].text):
        found = found._replace(beside=[above.pop(), *found.beside])
    return found._replace(above=above)


def _may_be_list(text: str) -> bool:
    return any(map(is_figure, text.replace(",", " ").split()[:-1])) and not round_number(text)


def _check_dashes(lists: Sequence[Line]) -> None:
    for line in lists:
        if len(line.cells) > 1 and line.cells[0].endswith(DASHES):
            problem = _(
                "Only some names have a dash after them, so it may be a minus. "
                "Leave it out, or put it right against its figure."
            )
            raise at_line(line.number, problem)


def _check_letters(lines: Sequence[Line]) -> None:
    for line in lines:
        if _LOST_LETTERS.search(line.text):
            problem = _(
                "The spreadsheet saved some names as question marks. "
                "Save the sheet again as “CSV UTF-8” or as XLSX."
            )
            raise at_line(line.number, problem)


def _check_sentences(sentences: Sequence[Line]) -> None:
    """One alone may be a remark."""
    if len(sentences) > 1:
        problem = _(
            "The words in “{text}” were not understood. Write a name, a call and tricks: {example}",
            text=excerpt(sentences[0].text),
            example="Asha 3/4",
        )
        raise at_line(sentences[0].number, problem)


def _no_table() -> Refused:
    return Refused(
        _(
            "No heading with rounds below it was found. A heading is a row such as: {example}",
            example="Round,Asha,Bikash,Chandra,Dipa",
        )
    )
