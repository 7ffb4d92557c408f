"""A scoresheet as plain text: a lined-up table for a terminal."""

from collections.abc import Sequence

from wcwidth import ljust, rjust, width, wrap

from scorekeeper.formats import readable
from scorekeeper.formats.chat import money_paragraph, paragraphs
from scorekeeper.formats.readable import Cell
from scorekeeper.game.tally import Sheet
from scorekeeper.i18n import _, digits
from scorekeeper.present.summary import summary

_LINE = 78
_GAP = "   "


def write_text(sheet: Sheet) -> bytes:
    game = sheet.game
    key = [_("Each entry is call/tricks, then points.")]
    if readable.has_miss(sheet):
        key.append(_("A missed call is in brackets."))
    rules = []
    for topic in summary(game.rules, game.seats):
        sentences = f"{topic.heading}: {' '.join(topic.sentences)}"
        rules += wrap(sentences, _LINE, subsequent_indent="  ")
        rules += [f"    {example}" for example in topic.examples]
    text = paragraphs(
        readable.heading(sheet),
        _table(sheet),
        [" ".join(key), _GAP.join(readable.legend(sheet)), *readable.note_lines(sheet)],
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


def _column(name: str, cells: Sequence[Cell], foot: Sequence[str]) -> list[str]:
    """One player's lines. Brackets and signs hang to the right, so that the figures line up."""
    entered = _right([f"{cell.call}/{cell.tricks}" for cell in cells])
    points = _right([f"({cell.points}" if cell.missed else cell.points for cell in cells])
    body = _right([name, *map(" ".join, zip(entered, points, strict=True)), *foot])
    hung = ["", *(")" * cell.missed + cell.signs for cell in cells), *[""] * len(foot)]
    return _left([line + signs for line, signs in zip(body, hung, strict=True)])


def _table(sheet: Sheet) -> list[str]:
    game, fixed, foot = sheet.game, readable.has_tenths(sheet), readable.foot(sheet)
    table = [readable.cells(row, fixed) for row in sheet.rows]
    columns = [_left([_("Round"), *(digits(row.number) for row in sheet.rows), *foot])]
    for seat, owner in enumerate(game.owners):
        figures = [line[seat] for line in foot.values()]
        columns.append(_column(owner.name, [cells[seat] for cells in table], figures))
    # These come last, so that every line has a figure for each seat straight after its label.
    for title, hands in readable.hand_columns(game.rules, game.seats, len(table)).items():
        columns.append(_left([title, *map(digits, hands), *[""] * len(foot)]))
    head, *lines = [_GAP.join(line).rstrip() for line in zip(*columns, strict=True)]
    rule = "-" * max(map(width, [head, *lines]))
    return [head, rule, *lines[: len(table)], rule, *lines[len(table) :]]
