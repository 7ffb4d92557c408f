"""A round's cells as a round. Where a sheet has only the points, nothing is guessed."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from msgspec.structs import replace

from scorekeeper.errors import Refused
from scorekeeper.formats.reading import values
from scorekeeper.formats.reading.table import Cells
from scorekeeper.game.legality import as_scored, in_round, round_problem
from scorekeeper.game.model import Plan, Round
from scorekeeper.i18n import _
from scorekeeper.present.cells import UNKNOWN
from scorekeeper.rules import Rules

T = TypeVar("T")


def spread(cells: Cells) -> Cells:
    """With cells that hold several fields taken apart. A field's own cell comes first."""
    found: Cells = {}
    for (seat, field), text in cells.items():
        if seat is not None and field in ("entry", "points"):
            found |= {(seat, part): value for part, value in values.parts(text)}
        elif field == "marks":
            found |= {(seat, part): value for part, value in values.marks(text).items()}
    own = {key: text for key, text in cells.items() if key[0] is None or key[1] != "points"}
    return found | own


def rounds_of(rules: Rules, rounds: Sequence[Cells], names: Sequence[str]) -> tuple[Round, ...]:
    """The cells have been spread. Raises Refused."""
    found = []
    for index, cells in enumerate(rounds):
        try:
            found.append(_round(rules, index, cells, names))
        except Refused:
            if index and all(map(_is_zeros, rounds[index:])):
                break  # A template's rows, which were never played.
            if index > 1 and _is_sum(rounds[:index], cells):
                problem = _("These look like the totals. Put “Total” before them.")
                raise in_round(index, problem) from None
            if index and _is_running_total(rules, index, rounds, names):
                problem = _("These look like running totals. Give each round's own points.")
                raise in_round(index, problem) from None
            raise
    return tuple(found)


def _is_zeros(cells: Cells) -> bool:
    return all(values.is_zero(text) for (_seat, field), text in cells.items() if field != "total")


def may_be_running_totals(rules: Rules, rounds: Sequence[Cells], names: Sequence[str]) -> bool:
    later = range(1, len(rounds))
    return bool(later) and all(_is_running_total(rules, index, rounds, names) for index in later)


def _is_sum(before: Sequence[Cells], cells: Cells) -> bool:
    figures = [(seat, text) for (seat, field), text in cells.items() if field != "entry"]
    try:
        return bool(figures) and all(
            values.agrees(text, sum(values.points(c.get((seat, "points"), "")) for c in before))
            for seat, text in figures
        )
    except Refused:
        return False


def _is_running_total(
    rules: Rules, index: int, rounds: Sequence[Cells], names: Sequence[str]
) -> bool:
    keys = [(seat, "points") for seat in range(len(names))]
    before, cells = rounds[index - 1 : index + 1]
    if any(field == "call" for _seat, field in cells):
        return False
    try:
        steps = tuple(values.points(cells[key]) - values.points(before[key]) for key in keys)
    except (KeyError, Refused):
        return False
    return not _problem(rules, index, replace(Round.empty(len(names)), points=steps), names)


def _problem(rules: Rules, index: int, round: Round, names: Sequence[str]) -> str:
    problem = round_problem(rules, Plan(rules, len(names)).hand(index, round), round)
    return problem.naming(names[problem.seat]) if problem else ""


def _round(rules: Rules, index: int, cells: Cells, names: Sequence[str]) -> Round:
    seats = range(len(names))

    def each(field: str, read: Callable[[str], T]) -> tuple[T, ...]:
        found = []
        for seat, name in enumerate(names):
            try:
                found.append(read(cells.get((seat, field), "")))
            except Refused as error:
                raise in_round(index, f"{name} {field}: {error}") from None
        return tuple(found)

    def marked(field: str) -> tuple[int, ...]:
        return tuple([seat for seat, on in enumerate(each(field, values.mark)) if on])

    adjust = each("adjust", values.points)
    round = Round(
        each("call", values.count),
        each("tricks", values.count),
        marked("blind"),
        marked("foul"),
        adjust if any(adjust) else (),
        marked("corrected"),
    )
    for seat in seats:
        if (seat, "adjusted") in cells and not adjust[seat]:
            problem = _(
                "{name} is marked as adjusted, but the amount is missing.", name=names[seat]
            )
            raise in_round(index, problem)
    problem = _problem(rules, index, round, names)
    if problem and _rests_on_points(cells, seats):
        for seat in seats:
            if None in round.entry(seat)[:2] and (seat, "points") not in cells:
                raise in_round(index, _("{name} has no points.", name=names[seat]))
        problem = ""
        for points in _signed(each("points", values.points), each("points", values.is_circled)):
            unadjusted = tuple(total - extra for total, extra in zip(points, adjust, strict=True))
            written = replace(round, points=unadjusted)
            if not (why := _problem(rules, index, written, names)):
                return as_scored(rules, Plan(rules, len(names)).hand(index, round), written)
            problem = problem or why
    if problem:
        raise in_round(index, problem)
    return round


def _rests_on_points(cells: Cells, seats: range) -> bool:
    """Whether calls or tricks were left out on purpose. One empty cell is a slip."""
    if not any((seat, "points") in cells for seat in seats):
        return False
    columns = [[cells.get((seat, field)) for seat in seats] for field in ("call", "tricks")]
    is_open = any(UNKNOWN in column or not any(column) for column in columns)
    return is_open and all(all(column) or not any(column) for column in columns)


def _signed(points: Sequence[int], circled: Sequence[bool]) -> Iterator[tuple[int, ...]]:
    """A circled figure is a loss, except in games where a miss still scores."""
    yield tuple(points)
    if any(circled):
        yield tuple(abs(p) if ring else p for p, ring in zip(points, circled, strict=True))
