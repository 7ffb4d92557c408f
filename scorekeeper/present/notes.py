"""What stands around a scoresheet's table: its foot, its key, and what the table leaves unsaid."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from scorekeeper.club.people import Player
from scorekeeper.game.attendance import came_late
from scorekeeper.game.legality import in_round
from scorekeeper.i18n import N_, _, digits, in_line
from scorekeeper.present.cells import MARKS, Line
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.present.words import hand_text, side_name
from scorekeeper.rules.model import Rules
from scorekeeper.text.numbers import points_text


def column_labels() -> tuple[str, str, str]:
    return _("Call"), _("Tricks"), _("Points")


def foot(sheet: Scoresheet) -> dict[str, list[str]]:
    """The lines under the rounds, each with a figure for every seat."""
    seats = sheet.by_seat
    lines = {
        _("Total"): [side.total.text for side in seats],
        _("Bags"): [digits(side.bags) for side in seats if side.bags is not None],
        _("Place"): [side.place_text for side in seats],
        _("Money"): [side.money for side in seats],
    }
    return {label: figures for label, figures in lines.items() if any(figures)}


def has_miss(sheet: Scoresheet) -> bool:
    return any(score.missed for row in sheet.tally.rows for score in row.scores)


def legend(lines: Iterable[Line], *only: str) -> list[str]:
    """The signs that these rounds use, for example "† foul". Each format shows a miss its way."""
    used = {mark.kind for line in lines for cell in line.cells for mark in cell.marks}
    used &= set(only or MARKS)
    return [f"{sign} {_(meaning)}" for kind, (sign, meaning) in MARKS.items() if kind in used]


def open_lines(sheet: Scoresheet) -> list[str]:
    has_open = any(round.points for round in sheet.game.rounds)
    return [_("A question mark is a number that is not known.")] if has_open else []


def partner_lines(rules: Rules, names: Sequence[str]) -> list[str]:
    if not rules.teams.on or not all(names):
        return []
    pairs = (side_name(names[seat] for seat in seats) for seats in rules.seats_by_side(len(names)))
    return [_("Partners share their points: {sides}.", sides=", ".join(pairs))]


class SeatChange(NamedTuple):
    after: int  # Rounds.
    seat: int
    old: Player
    new: Player
    keeps_result: bool  # Whoever left gets the seat's place and money.


def seat_changes(sheet: Scoresheet) -> Iterator[SeatChange]:
    """In order. Once the game is over, nobody came who did not play."""
    last = len(sheet.game.rounds) - sheet.tally.finished
    for index in sorted({one.until for one in sheet.game.takeovers if 0 < one.until <= last}):
        pairs = zip(sheet.players_in(index - 1), sheet.players_in(index), strict=True)
        for seat, (old, new) in enumerate(pairs):
            if old != new:
                keeps = old == sheet.players[seat] != sheet.players_in(last)[seat]
                yield SeatChange(index, seat, old, new, keeps)


def takeover_lines(sheet: Scoresheet) -> list[str]:
    """For example "Esha took over from Dipa in round 3."."""
    lines = []
    for index, _seat, old, new, keeps_result in seat_changes(sheet):
        told = N_("{name} took over from {old} in round {number}.")
        lines.append(_(told, name=new.name, old=old.name, number=index + 1))
        if keeps_result:
            lines.append(_("{name} keeps the place and the money.", name=old.name))
    return list(dict.fromkeys(lines))


def attendance_lines(sheet: Scoresheet) -> list[str]:
    """Who came late, who left, and who has no place. The cells tell who sat a round out."""
    return [line for seat in range(sheet.game.seats) for line in _attendance(sheet, seat)]


def _attendance(sheet: Scoresheet, seat: int) -> Iterator[str]:
    game, tally, name = sheet.game, sheet.tally, sheet.names[seat]
    first = game.first_played(seat)
    if first is None:
        owner = tally.side_of(seat).owners[0]
        has_played = any(owner in game.played_by(other) for other in range(game.seats))
        if game.rounds and (tally.finished or seat in game.away) and not has_played:
            yield _("{name} played no round.", name=name)
        return
    if came_late(game, seat):
        start = points_text(tally.rows[first - 1].totals[seat])
        told = N_("{name} joined in round {number}, on {points}.")
        yield _(told, name=sheet.players_in(first)[seat].name, number=first + 1, points=start)
    if seat in game.away:
        last = next(row.number for row in reversed(tally.rows) if seat not in row.round.out)
        if last < len(tally.rows) or (seat in game.hand.out and not tally.finished):
            who = sheet.players_in(last - 1)[seat].name
            yield _("{name} left after round {number}.", name=who, number=last)
    if tally.finished and seat in game.given_up():
        yield two_seats_text(sheet, seat)
    if not tally.side_of(seat).place:
        yield _("{name} is left out of the result.", name=name)


def two_seats_text(sheet: Scoresheet, seat: int) -> str:
    """Why a seat that was given up has no place."""
    who = sheet.player(sheet.game.played_by(seat)[-1]).name
    return _("{name} played two seats, and only one has a place.", name=who)


def table_notes(sheet: Scoresheet) -> list[str]:
    """Partners, open numbers, seats that changed hands, and who came and went."""
    partners = partner_lines(sheet.game.rules, sheet.names)
    return [*partners, *open_lines(sheet), *takeover_lines(sheet), *attendance_lines(sheet)]


def mark_notes(sheet: Scoresheet, *kinds: str) -> list[str]:
    """Each mark of these kinds in words, for a format whose cells have no room for them.

    A starting score is left to `attendance_lines`.
    """
    starts = [sheet.game.first_played(seat) for seat in range(sheet.game.seats)]
    note = N_("Round {number}, {name}: {marks}")

    def name(player: Player, owner: Player) -> str:
        """A name that now heads another column would point there."""
        return (owner if player in sheet.players else player).name

    return [
        _(note, number=cell.round, name=name(cell.player, owner), marks=mark.words)
        for line in sheet.lines()
        for cell, owner, came_after in zip(line.cells, sheet.players, starts, strict=True)
        for mark in cell.marks
        if mark.kind in kinds and cell.round != came_after
    ]


def hand_notes(sheet: Scoresheet) -> list[str]:
    """The hands that the table set or noted, for a format with no column for them."""
    game = sheet.game
    return [
        str(in_round(index, hand_text(game, game.dealt(index))))
        for index, round in enumerate(game.rounds)
        if round.cards or round.trumps
    ]


def money_lines(sheet: Scoresheet) -> list[str]:
    """For example "Dipa -12: 4th place, 3 stakes, doubled for finishing below zero"."""
    return [
        f"{in_line(player.name)} {side.money}: {sheet.reason(side)}"
        for side in sheet.by_place
        for player in side.players
        if side.money
    ]
