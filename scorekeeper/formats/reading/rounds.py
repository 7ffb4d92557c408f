"""A round's cells as a round. Where a sheet has only the points, nothing is guessed."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from msgspec.structs import replace

from scorekeeper.errors import Refused
from scorekeeper.formats.reading import values
from scorekeeper.formats.reading.table import Cells
from scorekeeper.game.legality import as_scored, round_problem
from scorekeeper.game.model import Plan, Round
from scorekeeper.game.scoring import round_kind
from scorekeeper.i18n import _
from scorekeeper.present.cells import UNKNOWN
from scorekeeper.rules import MIN_SEATS, Rules

T = TypeVar("T")


def is_zeros(cells: Cells) -> bool:
    scores = (text for (seat, f), text in cells.items() if seat is not None and f != "total")
    return all(map(values.is_zero, scores))


def round_of(
    rules: Rules, plan: Plan | None, index: int, cells: Cells, names: Sequence[str]
) -> Round:
    """There is no plan before round 1 is known. Raises Refused."""

    def each(field: str, read: Callable[[str], T]) -> tuple[T, ...]:
        found = []
        for seat, name in enumerate(names):
            try:
                found.append(read(cells.get((seat, field), "")))
            except Refused as error:
                raise Refused(f"{name} {field}: {error}") from None
        return tuple(found)

    def marked(field: str) -> tuple[int, ...]:
        return tuple([seat for seat, on in enumerate(each(field, values.mark)) if on])

    def legal(round: Round) -> Round:
        dealt = plan or Plan(rules, max(len(round.playing), MIN_SEATS))
        if not round.playing:
            raise Refused(_("At least two must play a round."))
        usual = dealt.hand(index, round)
        cards, trumps = values.count(cells.get((None, "cards"), "")), cells.get((None, "trumps"))
        cards = None if cards == usual.tricks else cards
        round = replace(round, cards=cards, trumps=None if trumps == usual.trumps else trumps)
        hand = dealt.hand(index, round)
        problem = round_problem(rules, hand, round)
        if problem and _rests_on_points(cells, round.playing):
            for seat in round.playing:
                if None in round.entry(seat)[:2] and (seat, "points") not in cells:
                    raise Refused(_("{name} has no points.", name=names[seat]))
            points, circled = each("points", values.points), each("points", values.is_circled)
            # A circled figure is a loss, except in games where a miss still scores.
            unsigned = tuple(abs(p) if ring else p for p, ring in zip(points, circled, strict=True))
            for figures in dict.fromkeys([points, unsigned]):
                unadjusted = tuple(p - extra for p, extra in zip(figures, adjust, strict=True))
                written = replace(round, points=unadjusted)
                if not (why := round_problem(rules, hand, written)):
                    return as_scored(rules, hand, written)
                problem = why if figures == points else problem
        elif problem and round_kind(rules, hand, round) not in ("free", "unplayed"):
            _check_both_counts(cells)
        if problem:
            raise Refused(problem.naming(names[problem.seat]))
        return round

    # The points of a seat that is out can only be an adjustment, such as a starting score.
    cells = {
        (s, "adjust"): t for (s, f), t in cells.items() if f == "points" and (s, "out") in cells
    } | cells
    adjust, counts = each("adjust", values.points), each("call", values.count)
    for seat, name in enumerate(names):
        if (seat, "adjusted") in cells and not adjust[seat]:
            raise Refused(_("{name} is marked as adjusted, but the amount is missing.", name=name))
    round = Round(counts, each("tricks", values.count), marked("blind"), marked("foul"))
    round = replace(round, adjust=adjust if any(adjust) else (), corrected=marked("corrected"))
    try:
        return legal(replace(round, out=marked("out")))
    except Refused:
        # Seats with no figures, or with nothing but 0 points, are out if the rest is then whole.
        for nothing in (values.is_blank, lambda text: not text or values.is_zero(text)):
            absent = (s for s, text in enumerate(each("points", str)) if nothing(text))
            out = {s for s in absent if round.entry(s)[:2] == (None, None)} | {*marked("out")}
            with suppress(Refused):
                return legal(replace(round, out=tuple(sorted(out))))
        raise


def _check_both_counts(cells: Cells) -> None:
    """What nobody has is no one player's slip."""
    fields = {field for seat, field in cells if seat is not None}
    if "call" in fields and "tricks" not in fields:
        raise Refused(_("It has calls but no tricks. Is a column or a row missing?"))
    if "tricks" in fields and "call" not in fields:
        raise Refused(_("It has tricks but no calls. Is a column or a row missing?"))


def _rests_on_points(cells: Cells, seats: Sequence[int]) -> bool:
    """Whether calls or tricks were left out on purpose. One empty cell is a slip."""
    if not any((seat, "points") in cells for seat in seats):
        return False
    columns = [[cells.get((seat, field)) for seat in seats] for field in ("call", "tricks")]
    is_open = any(UNKNOWN in column or not any(column) for column in columns)
    return is_open and all(all(column) or not any(column) for column in columns)
