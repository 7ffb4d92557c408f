"""What the sheets meant for reading share, in the reader's language and digits."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.game.scoring import Score
from scorekeeper.game.tally import Row, Sheet
from scorekeeper.i18n import N_, _, digits
from scorekeeper.present.words import (
    marks_text,
    place_text,
    result_text,
    side_name,
    takeover_lines,
    why_amount,
)
from scorekeeper.rules import Rules, title
from scorekeeper.rules.hands import tricks_in, trumps_in
from scorekeeper.rules.model import SUITS
from scorekeeper.text.dates import date_text
from scorekeeper.text.names import tidy
from scorekeeper.text.numbers import TENTHS, money_text, points_text

ACCENT, INK, MUTED, RULE, TINT = "#1B6A55", "#20241F", "#5C635B", "#DDD8CB", "#EAF2EE"
NO_NUMBER = "–"  # A free round's calls, and an unplayed round's tricks.
UNKNOWN = "?"  # What a sheet of points leaves open.
SIGNS = {"*": N_("blind"), "†": N_("foul"), "±": N_("adjusted"), "•": N_("corrected")}


class Heading(NamedTuple):
    title: str
    date: str  # Empty for a sheet that came from a file with no date.
    result: str


class Cell(NamedTuple):
    """One seat in one round."""

    call: str
    tricks: str
    points: str
    missed: bool
    signs: str  # Its marks, which `legend` explains.


class Standing(NamedTuple):
    seat: int
    name: str
    place: str
    total: str
    bags: str  # Empty where they are not counted.
    money: str  # Empty, as is the reason, until a game for stakes is over.
    reason: str


def rules_title(rules: Rules) -> str:
    return tidy(title(rules))


def heading(sheet: Sheet) -> Heading:
    game = sheet.game
    date = date_text(game.when) if game.when else ""
    return Heading(rules_title(game.rules), date, result_text(sheet))


def column_labels() -> tuple[str, str, str]:
    return _("Call"), _("Tricks"), _("Points")


def has_tenths(sheet: Sheet) -> bool:
    """Whether figures keep a decimal place, so that a column lines up."""
    return sheet.game.rules.has_tenths or any(p % TENTHS for row in sheet.rows for p in row.points)


def hand_columns(rules: Rules, seats: int, rounds: int) -> dict[str, list[int | str]]:
    """Each round's cards and trumps under their titles, where they change."""
    columns: dict[str, list[int | str]] = {}
    if rules.deal.changes:
        columns[_("Cards")] = [tricks_in(rules, seats, index) for index in range(rounds)]
    if rules.deal.trumps_change:
        suits = (trumps_in(rules, index) for index in range(rounds))
        columns[_("Trumps")] = [_(SUITS[suit]) for suit in suits if suit]
    return columns


def no_number(score: Score) -> str:
    return UNKNOWN if score.is_open else NO_NUMBER


def _signs(row: Row, seat: int) -> str:
    score = row.scores[seat]
    marks = score.blind, score.foul, score.adjust, seat in row.round.corrected
    return "".join([sign for sign, on in zip(SIGNS, marks, strict=True) if on])


def cells(row: Row, fixed: bool) -> list[Cell]:
    return [
        Cell(
            no_number(score) if score.call is None else digits(score.call),
            no_number(score) if score.tricks is None else digits(score.tricks),
            points_text(row.points[seat], fixed=fixed),
            score.missed,
            _signs(row, seat),
        )
        for seat, score in enumerate(row.scores)
    ]


def has_miss(sheet: Sheet) -> bool:
    return any(score.missed for row in sheet.rows for score in row.scores)


def legend(sheet: Sheet) -> list[str]:
    """The signs that this sheet uses, for example "† foul". Each format shows a miss its way."""
    seats = range(sheet.game.seats)
    used = {sign for row in sheet.rows for seat in seats for sign in _signs(row, seat)}
    return [f"{sign} {_(meaning)}" for sign, meaning in SIGNS.items() if sign in used]


def open_lines(sheet: Sheet) -> list[str]:
    has_open = any(row.round.points for row in sheet.rows)
    return [_("A question mark is a number that is not known.")] if has_open else []


def partner_lines(rules: Rules, names: Sequence[str]) -> list[str]:
    if not rules.teams.on or not all(names):
        return []
    sides = ", ".join(side_name(names, side) for side in rules.sides(len(names)))
    return [_("Partners share their points: {sides}.", sides=sides)]


def table_notes(sheet: Sheet) -> list[str]:
    """Partners, open numbers, and seats that changed hands."""
    game = sheet.game
    return [*partner_lines(game.rules, game.names), *open_lines(sheet), *takeover_lines(game)]


def note_lines(sheet: Sheet) -> list[str]:
    """What the table leaves unsaid, and adjustments."""
    return table_notes(sheet) + [
        _(
            "Round {number}, {name}: {marks}",
            number=row.number,
            name=player.name,
            marks=marks_text(blind=False, foul=False, adjust=score.adjust)[0],
        )
        for row in sheet.rows
        if row.round.adjust
        for player, score in zip(sheet.game.players_in(row.number - 1), row.scores, strict=True)
        if score.adjust
    ]


def by_seat(sheet: Sheet) -> list[Standing]:
    amounts, stakes = sheet.amounts, sheet.game.rules.stakes
    fixed, has_bags = has_tenths(sheet), sheet.game.rules.bags.on
    return [
        Standing(
            seat,
            owner.name,
            place_text(sheet.places[seat]) if sheet.rows else NO_NUMBER,
            points_text(sheet.totals[seat], fixed=fixed),
            digits(sheet.bags[seat]) if has_bags else "",
            money_text(amounts[seat].money, signed=True) if amounts else "",
            why_amount(amounts[seat], stakes) if amounts else "",
        )
        for seat, owner in enumerate(sheet.game.owners)
    ]


def by_place(sheet: Sheet) -> list[Standing]:
    return sorted(by_seat(sheet), key=lambda standing: sheet.places[standing.seat])


def sides_by_place(sheet: Sheet) -> list[Standing]:
    """Partners stand together, under both their names."""
    sides, names = sheet.game.sides, [owner.name for owner in sheet.game.owners]
    firsts = [standing for standing in by_place(sheet) if standing.seat < len(sides)]
    return [first._replace(name=side_name(names, sides[first.seat])) for first in firsts]


def foot(sheet: Sheet) -> dict[str, list[str]]:
    """The lines under the rounds, each with a figure for every seat."""
    standings = by_seat(sheet)
    lines = {
        _("Total"): [s.total for s in standings],
        _("Bags"): [s.bags for s in standings],
        _("Place"): [s.place for s in standings],
        _("Money"): [s.money for s in standings],
    }
    return {label: figures for label, figures in lines.items() if any(figures)}


def money_lines(sheet: Sheet) -> list[str]:
    """For example "Dipa -12: 4th place, 3 stakes, doubled for finishing below zero"."""
    return [f"{s.name} {s.money}: {s.reason}" for s in by_place(sheet) if s.money]
