"""A scoresheet as plain text: a lined-up table for a terminal."""

from collections.abc import Sequence

from wcwidth import ljust, rjust, width, wrap

from scorekeeper.formats.chat import money_paragraph, paragraphs
from scorekeeper.i18n import _, digits, in_line
from scorekeeper.present.cells import Cell
from scorekeeper.present.notes import foot, has_miss, legend, mark_notes, table_notes
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.present.summary import game_summary

_LINE = 78
_GAP = "   "


def write_text(sheet: Scoresheet) -> bytes:
    key = [_("Each entry is call/tricks, then points.")]
    if has_miss(sheet):
        key.append(_("A missed call is in brackets."))
    rules = []
    for topic in game_summary(sheet.tally):
        sentences = f"{topic.heading}: {' '.join(topic.sentences)}"
        rules += wrap(sentences, _LINE, subsequent_indent="  ")
        rules += [f"    {example}" for example in topic.examples]
    text = paragraphs(
        [sheet.title, sheet.date, sheet.result],
        _table(sheet),
        [
            " ".join(key),
            _GAP.join(legend(sheet.lines())),
            *table_notes(sheet),
            *mark_notes(sheet, "adjust", "penalty"),
        ],
        money_paragraph(sheet),
        [_("Rules"), *rules],
    )
    return f"{text}\n".encode()


def _right(texts: Sequence[str]) -> list[str]:
    widest = max(map(width, texts), default=0)
    return [rjust(text, widest) for text in texts]


def _left(texts: Sequence[str]) -> list[str]:
    widest = max(map(width, texts))
    return [ljust(text, widest) for text in texts]


def _column(name: str, cells: Sequence[Cell], figures: Sequence[str]) -> list[str]:
    """One player's lines. Brackets and signs hang to the right, so that the figures line up."""
    entered = _right([cell.numbers for cell in cells])
    points = _right(["(" * cell.missed + cell.points_text for cell in cells])
    body = _right([name, *map(" ".join, zip(entered, points, strict=True)), *figures])
    hung = ["", *(")" * cell.missed + cell.signs for cell in cells), *[""] * len(figures)]
    return _left([line + signs for line, signs in zip(body, hung, strict=True)])


def _table(sheet: Scoresheet) -> list[str]:
    below = foot(sheet)
    table = [line.cells for line in sheet.lines()]
    columns = [_left([_("Round"), *map(digits, range(1, len(table) + 1)), *below])]
    for seat, name in enumerate(sheet.names):
        figures = [line[seat] for line in below.values()]
        columns.append(_column(in_line(name), [cells[seat] for cells in table], figures))
    # These come last, so that every line has a figure for each seat straight after its label.
    for title, hands in sheet.hand_columns.items():
        columns.append(_left([title, *map(digits, hands), *[""] * len(below)]))
    head, *lines = [_GAP.join(line).rstrip() for line in zip(*columns, strict=True)]
    rule = "-" * max(map(width, [head, *lines]))
    return [head, rule, *lines[: len(table)], rule, *lines[len(table) :]]
