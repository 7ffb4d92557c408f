"""A scoresheet as a message for a chat."""

from collections.abc import Iterable

from scorekeeper.formats import readable
from scorekeeper.game.tally import Sheet
from scorekeeper.i18n import _
from scorekeeper.present.words import bags_text, takeover_lines

_CHAT_ROUNDS = 10  # A longer game's rounds would bury the result.


def chat_text(sheet: Sheet) -> str:
    """Nothing is lined up, since a chat's letters differ in width."""
    title, date, result = readable.heading(sheet)
    standings = readable.sides_by_place(sheet)
    rounds = []
    if 0 < len(sheet.rows) <= _CHAT_ROUNDS:
        fixed = readable.has_tenths(sheet)
        table = [readable.cells(row, fixed) for row in sheet.rows]
        rounds = [_("Points by round")] + [
            f"{s.name}: {', '.join(cells[s.seat].points for cells in table)}" for s in standings
        ]
    return paragraphs(
        [" · ".join(filter(None, (title, date))), result],
        [_result(sheet, standing) for standing in standings],
        rounds,
        takeover_lines(sheet.game),
        money_paragraph(sheet),
    )


def _result(sheet: Sheet, standing: readable.Standing) -> str:
    bags = f" ({bags_text(sheet.bags[standing.seat])})" if standing.bags else ""
    return f"{standing.place} {standing.name}: {standing.total}{bags}"


def paragraphs(*paragraphs: Iterable[str]) -> str:
    return "\n\n".join(filter(None, ("\n".join(filter(None, lines)) for lines in paragraphs)))


def money_paragraph(sheet: Sheet) -> list[str]:
    return [_("Money"), *readable.money_lines(sheet)] if sheet.amounts else []
