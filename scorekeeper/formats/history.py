"""Every game as one table, with a row for each player in each round. English in any language."""

import csv
import io
from collections.abc import Iterable, Iterator
from datetime import date

from scorekeeper.formats.formulas import as_text
from scorekeeper.formats.readable import UNKNOWN, rules_title
from scorekeeper.game.model import Game
from scorekeeper.game.tally import Sheet
from scorekeeper.i18n import ENGLISH, using_locale
from scorekeeper.rules.hands import tricks_in, trumps_in
from scorekeeper.text import dates
from scorekeeper.text.numbers import HUNDREDTHS, to_number

COLUMNS = (
    *("Date", "Rules", "Round", "Player", "Call", "Tricks", "Points", "Total"),
    *("Blind", "Foul", "Adjust", "Corrected", "Place", "Money", "Taken by", "Game", "Evening"),
    *("Cards", "Trumps", "Side", "Bags"),
)

_USERS_TEXT = [COLUMNS.index(title) for title in ("Rules", "Player", "Taken by")]

Cell = str | int | float | date | None


def day_of(game: Game) -> date | None:
    """None for a sheet that came from a file with no date."""
    return dates.day_of(game.when) if game.when else None


def rows_of(sheet: Sheet) -> Iterator[list[Cell]]:
    """The place and the money stand once, on the last round that their owner played."""
    game = sheet.game
    with using_locale(ENGLISH):
        day, rules = day_of(game), rules_title(game.rules)
    left_after = {one.player: one.until for one in game.takeovers if one.player not in game.players}
    for row in sheet.rows:
        players = game.players_in(row.number - 1)
        hand = (
            tricks_in(game.rules, game.seats, row.number - 1),
            trumps_in(game.rules, row.number - 1),
        )
        for seat, score in enumerate(row.scores):
            last = sheet.counts and row.number == (
                left_after.get(game.owners[seat]) or len(sheet.rows)
            )
            money = sheet.amounts[seat].money if last and sheet.amounts else None
            gap = UNKNOWN if score.is_open else None
            yield [
                *(day, rules, row.number, players[seat].name),
                *(gap if number is None else number for number in (score.call, score.tricks)),
                to_number(row.points[seat]),
                to_number(row.totals[seat]),
                "yes" if score.blind else None,
                "yes" if score.foul else None,
                to_number(score.adjust) or None,
                "yes" if seat in row.round.corrected else None,
                sheet.places[seat] if last else None,
                None if money is None else to_number(money, HUNDREDTHS),
                game.owners[seat].name if last else None,
                game.id,
                game.evening,
                *hand,
                seat % len(game.sides) + 1 if game.rules.teams.on else None,
                row.bags[seat] if game.rules.bags.on else None,
            ]


def write_history_csv(sheets: Iterable[Sheet]) -> bytes:
    file = io.BytesIO()
    # Excel reads UTF-8 only after a byte-order mark.
    with io.TextIOWrapper(file, "utf-8-sig", newline="") as text:
        writer = csv.writer(text)
        writer.writerow(COLUMNS)
        for sheet in sheets:
            for cells in rows_of(sheet):
                for column in _USERS_TEXT:
                    cells[column] = cells[column] and as_text(str(cells[column]))
                writer.writerow(cells)
        text.flush()
        return file.getvalue()
