"""Figures that may not be a round's points: subtotals, running totals, or "3.4" for 3/4."""

import re
from contextlib import suppress
from dataclasses import replace
from operator import add

from scorekeeper.errors import Refused
from scorekeeper.formats.reading import values
from scorekeeper.formats.reading.table import Cells, Guesses, Table
from scorekeeper.i18n import _
from scorekeeper.text.numbers import TENTHS

SUMS = "sums"  # Starts the keys of these doubts.
_PAIR = re.compile(r"(\d\d?)[.,](\d\d?)")


def with_sums_found(table: Table, guesses: Guesses) -> Table:
    first = (text for (_seat, field), text in table.rounds[0].items() if field == "points")
    may_be_pairs = all(map(_PAIR.fullmatch, first)) and not _has_counts(table.rounds[0])
    if may_be_pairs and guesses.pick(f"{SUMS} pairs"):
        told = _("A figure such as “{text}” was read as a call and its tricks.", text="3.4")
        rounds = [_as_pairs(cells) for cells in table.rounds]
        table = replace(table, rounds=rounds, guessed=[*table.guessed, told])
    table = _with_subtotals(table, guesses)
    later = (field for cells in table.rounds[1:] for _seat, field in cells)
    if "points" in later and guesses.pick(f"{SUMS} running", is_open=True):
        with suppress(Refused):
            return _with_running_totals(table)
    return table


def _as_pairs(cells: Cells) -> Cells:
    found: Cells = {}
    for (seat, field), text in cells.items():
        if field == "points" and (pair := _PAIR.fullmatch(text)):
            found[seat, "call"], found[seat, "tricks"] = pair.groups()
        else:
            found[seat, field] = text
    return found


def _has_counts(cells: Cells) -> bool:
    return any(field in ("call", "tricks") for _seat, field in cells)


def _with_subtotals(table: Table, guesses: Guesses) -> Table:
    """A line that adds up those before it, or would but for one slip."""
    seats, sums, is_taken = range(len(table.names)), [0] * len(table.names), False
    rounds, totals, kept = list[Cells](), [], [0]
    for at, cells in enumerate(table.rounds):
        texts = [cells.get((seat, "points"), "") for seat in seats]
        points = [values.units(text, TENTHS) or 0 for text in texts]
        slips = sum(one != other for one, other in zip(points, sums, strict=True))
        adds_up = at > 1 and slips <= min(1, len(seats) - 2) and any(sums)
        stands_out = at and _has_counts(rounds[-1]) and all(texts)
        is_sum = (adds_up or stands_out) and not _has_counts(cells)
        if is_sum and (is_taken := is_taken or bool(guesses.pick(f"{SUMS} {at}", is_open=True))):
            totals.append((len(rounds), cells))
        else:
            rounds.append(cells)
            sums = list(map(add, sums, points))
        kept.append(len(rounds))
    totals += [(kept[after], cells) for after, cells in table.totals]
    return replace(table, rounds=rounds, totals=totals)


def _with_running_totals(table: Table) -> Table:
    rounds, so_far = [], dict[int, int]()
    for cells in table.rounds:
        rounds.append(dict(cells))
        for (seat, field), text in cells.items():
            if seat is not None and field == "points":
                step = values.points(text) - so_far.get(seat, 0)
                so_far[seat], rounds[-1][seat, field] = values.points(text), f"{step / TENTHS:.1f}"
    told = _("The points were read as running totals.")
    return replace(table, rounds=rounds, guessed=[*table.guessed, told])
