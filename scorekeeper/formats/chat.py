"""A scoresheet as a message for a chat."""

from collections.abc import Iterable

from scorekeeper.i18n import _, in_line
from scorekeeper.present.cells import Cell
from scorekeeper.present.notes import (
    attendance_lines,
    hand_notes,
    mark_notes,
    money_lines,
    takeover_lines,
)
from scorekeeper.present.scoresheet import Scoresheet, Standing
from scorekeeper.present.words import bags_text

_CHAT_ROUNDS = 10  # A longer game's rounds would bury the result.


def chat_text(sheet: Scoresheet) -> str:
    """Nothing is lined up, since a chat's letters differ in width."""
    rounds = []
    if 0 < len(sheet.game.rounds) <= _CHAT_ROUNDS:
        table = [line.cells for line in sheet.lines()]
        rounds = [_("Points by round")] + [
            f"{side.name}: {', '.join(_points(cells[side.seats[0]]) for cells in table)}"
            for side in sheet.by_place
        ]
        rounds += [*hand_notes(sheet), *mark_notes(sheet, "penalty")]
    return paragraphs(
        [" · ".join(filter(None, (in_line(sheet.title), sheet.date))), sheet.result],
        map(_result, sheet.by_place),
        rounds,
        [*takeover_lines(sheet), *attendance_lines(sheet)],
        money_paragraph(sheet),
    )


def _points(cell: Cell) -> str:
    return cell.points_text or cell.numbers


def _result(side: Standing) -> str:
    bags = "" if side.bags is None else f" ({bags_text(side.bags)})"
    return f"{side.place_text} {side.name}: {side.total.text}{bags}"


def paragraphs(*paragraphs: Iterable[str]) -> str:
    return "\n\n".join(filter(None, ("\n".join(filter(None, lines)) for lines in paragraphs)))


def money_paragraph(sheet: Scoresheet) -> list[str]:
    return [_("Money"), *money_lines(sheet)] if sheet.tally.has_money else []
