"""A sheet's own figures, held against ours."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scorekeeper.errors import excerpt
from scorekeeper.formats.reading.table import Cells
from scorekeeper.formats.reading.values import agrees
from scorekeeper.game.scoring import total
from scorekeeper.game.tally import Row, Tally
from scorekeeper.i18n import N_, _
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.text.numbers import TENTHS, points_text

_COUNTS = {"call": N_("Calls"), "tricks": N_("Tricks")}


class Difference(NamedTuple):
    place: str  # For example "Round 2, Asha".
    theirs: str
    ours: str

    def __str__(self) -> str:
        return _(
            "{place}: the file has {theirs}, but the rules give {ours}.",
            place=self.place,
            theirs=self.theirs,
            ours=self.ours,
        )


def _differs(
    text: str, right: Sequence[int], *place: str, missed: bool = False
) -> list[Difference]:
    """`right` has each figure that the cell may stand for, with the usual one first."""
    if any(agrees(text, tenths, missed=missed) for tenths in right):
        return []
    return [Difference(", ".join(place), excerpt(text), points_text(right[0]))]


def _sums(tally: Tally, rows: Sequence[Row], seats: Sequence[int]) -> dict[str, int]:
    """What a field adds up to, in tenths. A count that has an open number has no sum."""
    sides = {seat % len(tally.sides) for seat in seats}
    sums = {"points": sum(row.points[side] for row in rows for side in sides)}
    for field in ("call", "tricks"):
        counts = [r.round.numbers(field)[s] for r in rows for s in seats if s not in r.round.out]
        if None not in counts or not any(row.round.points for row in rows):
            sums[field] = total(counts) * TENTHS
    return sums


def _across(
    tally: Tally, rows: Sequence[Row], field: str, text: str, where: str
) -> list[Difference]:
    """A column that adds up the table."""
    sums = _sums(tally, rows, range(tally.game.seats))
    if field in _COUNTS and field in sums:
        return _differs(text, [sums[field]], where, _(_COUNTS[field]))
    return _differs(text, list(sums.values()), where, _("Total"))


def in_row(sheet: Scoresheet, row: Row, cells: Cells) -> Iterator[Difference]:
    where, names, tally = _("Round {number}", number=row.number), sheet.names, sheet.tally
    for (seat, field), text in cells.items():
        if seat is None:
            if field in (*_COUNTS, "points", "entry"):
                yield from _across(tally, [row], field, text, where)
        elif field == "points":
            # A sheet for partners may give each one's share.
            right = row.points[seat], row.scores[seat].points
            side = tally.side_of(seat).seats
            missed = any(row.scores[partner].missed for partner in side)
            yield from _differs(text, right, where, names[seat], missed=missed)
        elif field == "total":
            yield from _differs(text, [row.totals[seat]], where, names[seat], _("Total"))


def in_totals(sheet: Scoresheet, after: int, cells: Cells) -> Iterator[Difference]:
    tally, rows = sheet.tally, sheet.tally.rows[:after]
    is_last = len(rows) == len(tally.rows)
    where = _("Total") if is_last else _("Total after round {number}", number=len(rows))
    for (seat, field), text in cells.items():
        if seat is None:
            yield from _across(tally, rows, field, text, where)
            continue
        name, ours = sheet.names[seat], rows[-1].totals[seat] if rows else 0
        if agrees(text, ours) or field == "out":
            continue
        if field not in _COUNTS:
            if field != "adjust" or not agrees(text, sum(r.round.adjustment(seat) for r in rows)):
                yield from _differs(text, [ours], where, name)
            continue
        # A merged cell is saved in its first column, so a figure alone there may be the total.
        counted = _sums(tally, rows, [seat]).get(field, ours)
        if sum(key[0] == seat for key in cells) == 1:
            yield from _differs(text, [ours, counted], where, name)
        else:
            yield from _differs(text, [counted], where, name, _(_COUNTS[field]))
