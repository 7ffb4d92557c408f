"""A table that runs across or from the right is turned, and then read like any other."""

from collections.abc import Sequence
from itertools import zip_longest

from scorekeeper.formats.limits import MAX_COLUMNS
from scorekeeper.formats.reading.days import is_day
from scorekeeper.formats.reading.lines import Grid, Line, at_line, line_of, second_game
from scorekeeper.formats.reading.titles import Title, label_of, names_over_fields
from scorekeeper.formats.reading.values import is_blank, is_figure, round_number
from scorekeeper.formats.reading.words import SCORING, field_of, is_total, meaning_of
from scorekeeper.i18n import _


def mirrored(grid: Grid, heading: Sequence[Line]) -> Grid | None:
    """The grid as read from the right, if these lines have the corner of a table on that side."""
    width = max(len(line.cells) for line in heading)
    has_corner = any(meaning_of(line.cell(width - 1)) in ("round", "player") for line in heading)
    label = heading[-1].cell(width - 1) if heading[-1].is_one_cell else ""
    if not has_corner and (round_number(label) != 1 or is_figure(label)):
        return None

    def mirror(line: Line) -> Line:
        return line_of(line.number, [*map(line.cell, reversed(range(width))), *line.cells[width:]])

    return grid._replace(lines_from=lambda start: map(mirror, grid.lines_from(start)))


def rounds_start(lines: Sequence[Line]) -> int:
    """The column of the first round, where the first line titles rounds. Otherwise 0."""
    titles = lines[0].cells
    start = next((at for at, text in enumerate(titles) if at and label_of(text).round), 0)
    rounds = [label_of(text).round for text in titles[start:] if text and not is_total(text)]
    corner = meaning_of(titles[0])
    if not start or is_figure(titles[0]) or 2 * rounds.count(None) > len(rounds):
        return 0
    if corner == "standing" or any(field_of(text) in SCORING for text in titles[:start]):
        return 0  # These are places, or a row of calls.
    if is_figure(second := lines[0].cell(start + 1)) and label_of(second).round is None:
        return 0  # As in "Player 4: 3/4".
    # Plain numbers may be a row of scores, unless the corner or their order says otherwise.
    counts_up = rounds[:3] == [1, 2, 3] or (not titles[0] and rounds in ([1], [1, 2]))
    is_worded = 1 in rounds and not is_figure(titles[start])
    is_titled = corner in ("round", "player", "cards") or counts_up or is_worded
    labels = (x.cells[:start] for x in lines[1:] if any(map(is_figure, x.cells[start:])))
    first = next(filter(any, labels), [])
    is_called_out = len(first) == 1 and meaning_of(first[0]) == "out"  # Elsewhere it is a figure.
    names = [text for text in first if text and (is_called_out or not is_figure(text))]
    return start if is_titled and any(round_number(text) != 1 for text in names) else 0


def titles_across(lines: Sequence[Line]) -> list[Title]:
    """Where the first line's rounds stand over "Call" and "Tricks". Otherwise there are none."""
    upper, lower = lines[0].cells, lines[1].cells
    is_stacked = any(field_of(text) in ("call", "tricks") for text in lower)
    return names_over_fields(upper, lower) if is_stacked and not any(map(is_figure, lower)) else []


def check_rounds_titled(lines: Sequence[Line]) -> None:
    """Under a heading of two rows, each column of figures needs both its titles."""
    if not (titles := titles_across(lines)):
        return
    upper, lower, *rows = lines
    fields = [field_of(text) for text in lower.cells]
    for column in range(1, max(len(line.cells) for line in lines)):
        if not any(is_figure(row.cell(column)) for row in rows):
            continue
        field = field_of(lower.cell(column))
        is_sum = field == "points" and fields.count(field) == 1
        if field in SCORING and not is_sum and not titles[column].subject:
            problem = _("Column {number} has no round above it.", number=column + 1)
            raise at_line(upper.number, problem)
        is_uneven = "points" not in fields and fields.count("call") != fields.count("tricks")
        if is_uneven and not lower.cell(column) and not meaning_of(upper.cell(column)):
            problem = _("Column {number} needs a title: Call, Tricks or Points.", number=column + 1)
            raise at_line(lower.number, problem)


def turned(
    lines: Sequence[Line], start: int, titles: Sequence[Title]
) -> tuple[list[Line], list[Line]]:
    """The table's columns as lines, and the lines that are no part of it."""
    heading, *below = lines
    corner = heading.cells[0]
    corner = corner if meaning_of(corner) == "cards" or is_day(corner) else "#"
    rounds = [t.subject if t.field and t.subject else heading.cell(c) for c, t in enumerate(titles)]
    rows, outside, is_over = [[*[corner] * start, *(rounds or heading.cells)[start:]]], [], False
    for at, line in enumerate(below):
        labels, cells = line.cells[:start], line.cells[start:]
        if line.cells[: start + 1] == heading.cells[: start + 1]:
            raise second_game(line.number)
        if not at and any(map(field_of, cells)) and not any(map(is_figure, cells)):
            rows.append([*[""] * start, *cells])
            continue
        has_scores = any(map(is_figure, cells)) or all(map(is_blank, cells))
        is_again = all(labels) and any(labels == row[:start] for row in rows)
        is_over |= len(rows) > MAX_COLUMNS or (bool(cells) and (is_again or not has_scores))
        if cells and any(labels) and not is_over:
            rows.append(line.cells)
        else:
            outside.append(line)
    columns = (list(column) for column in zip_longest(*rows, fillvalue=""))
    return [Line(heading.number, cells) for cells in columns if any(cells)], outside
