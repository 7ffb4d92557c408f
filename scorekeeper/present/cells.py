"""One seat in one round as any reader sees it: its numbers, its points and its marks."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.club.people import Player
from scorekeeper.game.model import Entry, Hand
from scorekeeper.game.scoring import Score
from scorekeeper.game.tally import Row, bonus_wins
from scorekeeper.i18n import N_, _, digits, ngettext
from scorekeeper.present.words import entered_text
from scorekeeper.rules.model import Rules
from scorekeeper.rules.wording import in_table_words
from scorekeeper.text.numbers import TENTHS, points_text, to_number, with_minus

NO_NUMBER = "–"  # A free round's calls, and an unplayed round's tricks.
OUT = N_("out")  # In place of both numbers of a seat that is out.
UNKNOWN = "?"  # What a sheet of points leaves open.
# Each kind of mark, with its sign in a table and what the sign means.
MARKS = {
    "nil": ("°", N_("nil")),
    "blind": ("*", N_("blind")),
    "foul": ("†", N_("foul")),
    "adjust": ("±", N_("adjusted")),
    "penalty": ("‡", N_("bag penalty")),
    "outright": ("★", N_("wins outright")),
    "corrected": ("•", N_("corrected")),
}


class Figure(NamedTuple):
    """Some points, and whether their sheet keeps a decimal place so that its columns line up."""

    tenths: int
    fixed: bool

    @property
    def text(self) -> str:
        """With a hyphen for a minus, so that it can be copied."""
        return points_text(self.tenths, fixed=self.fixed)

    @property
    def shown(self) -> str:
        return with_minus(self.text)

    @property
    def spoken(self) -> str:
        return points_text(self.tenths)

    @property
    def number(self) -> int | float:
        return to_number(self.tenths)

    @property
    def in_words(self) -> str:
        count = 1 if abs(self.tenths) == TENTHS else 2
        return ngettext("{points} point", "{points} points", count, points=self.spoken)


class Mark(NamedTuple):
    kind: str  # One of MARKS.
    tenths: int = 0  # What an adjustment or a penalty adds.

    @property
    def sign(self) -> str:
        return MARKS[self.kind][0]

    @property
    def meaning(self) -> str:
        return _(MARKS[self.kind][1])

    @property
    def value(self) -> int | float | str:
        """For a spreadsheet's column of this kind."""
        return to_number(self.tenths) or "yes"

    @property
    def words(self) -> str:
        if self.kind == "adjust":
            return _("adjusted by {points}", points=points_text(self.tenths, signed=True))
        if self.kind == "penalty":
            return _("bag penalty of {points}", points=points_text(-self.tenths))
        return self.meaning

    @property
    def short(self) -> str:
        """For a cell on the screen."""
        if self.kind == "adjust":
            return with_minus(points_text(self.tenths, signed=True))
        if self.kind == "penalty":
            return with_minus(_("bags {points}", points=points_text(self.tenths)))
        return self.sign if self.kind in ("outright", "corrected") else self.meaning


def marks_of(
    rules: Rules, entry: Entry, score: Score | None = None, *, corrected: bool = False
) -> tuple[Mark, ...]:
    """`score` is None in a round that is not on the sheet yet."""
    penalty = score.penalty if score else 0
    marks = {
        Mark("nil"): rules.nil.on and entry.call == 0,
        Mark("blind"): entry.blind,
        Mark("foul"): entry.foul,
        Mark("adjust", entry.adjust): entry.adjust,
        Mark("penalty", -penalty): penalty,
        Mark("outright"): score and bonus_wins(rules, score),
        Mark("corrected"): corrected,
    }
    return tuple([mark for mark, is_on in marks.items() if is_on])


class Cell(NamedTuple):
    rules: Rules
    round: int  # Counted from 1.
    player: Player  # Who played it.
    call: int | None
    tricks: int | None
    marks: tuple[Mark, ...]
    points: Figure | None = None  # The side's, once the round is scored.
    missed: bool = False
    is_open: bool = False  # Only its points are known.
    is_out: bool = False

    @property
    def values(self) -> list[int | str | None]:
        """The call and the tricks, for a spreadsheet. An empty cell would be read as a slip."""
        gap = _(OUT) if self.is_out else UNKNOWN if self.is_open else None
        return [gap if number is None else number for number in (self.call, self.tricks)]

    @property
    def texts(self) -> list[str]:
        """The call and the tricks."""
        return [NO_NUMBER if value is None else digits(value) for value in self.values]

    @property
    def numbers(self) -> str:
        """For example "3/4"."""
        return _(OUT) if self.is_out else "/".join(self.texts)

    @property
    def shown_points(self) -> Figure | None:
        """A seat that is out shows none, unless it was given some."""
        return self.points if self.points and (self.points.tenths or not self.is_out) else None

    @property
    def points_text(self) -> str:
        return self.shown_points.text if self.shown_points else ""

    @property
    def points_number(self) -> int | float | None:
        return self.points.number if self.points else None

    @property
    def signs(self) -> str:
        return "".join(mark.sign for mark in self.marks)

    @property
    def short_marks(self) -> str:
        """For example "blind nil made", or "foul +2"."""
        words = {mark.kind: mark.short for mark in self.marks}
        if self.is_nil:
            made = self.is_made_nil
            if words.pop("blind", None):
                words["nil"] = _("blind nil made") if made else _("blind nil")
            elif made:
                words["nil"] = _("nil made")
            words["nil"] = in_table_words(self.rules, words["nil"])
        return " ".join(words.values())

    @property
    def is_nil(self) -> bool:
        return Mark("nil") in self.marks

    @property
    def is_made_nil(self) -> bool:
        return self.is_nil and self.points is not None and self.tricks == 0 and not self.missed

    @property
    def told(self) -> str:
        """For example "called 5, took 4, -5 points, foul"."""
        parts = [_(OUT) if self.is_out else entered_text(self.call, self.tricks, self.rules)]
        if self.shown_points:
            parts.append(self.shown_points.in_words)
        if self.is_open:
            parts.append(_("only the points are known"))
        return ", ".join([*parts, *(in_table_words(self.rules, m.words) for m in self.marks)])

    @property
    def label(self) -> str:
        """Its name for a screen reader."""
        name, told = self.player.name, self.told
        return _("Round {number}, {name}: {entry}", number=self.round, name=name, entry=told)


class Line(NamedTuple):
    """A scored round. It is quick to make and to compare, and lays out its cells when asked."""

    row: Row
    rules: Rules
    hand: Hand
    players: tuple[Player, ...]  # Who played it, by seat.
    fixed: bool

    @property
    def number(self) -> int:
        return self.row.number

    @property
    def totals(self) -> list[Figure]:
        """By seat, this round included."""
        return [Figure(total, self.fixed) for total in self.row.totals]

    @property
    def cells(self) -> list[Cell]:
        return [self._cell(seat) for seat in range(len(self.players))]

    def _cell(self, seat: int) -> Cell:
        row = self.row
        entry, score = row.round.entry(seat), row.scores[seat]
        return Cell(
            self.rules,
            row.number,
            self.players[seat],
            entry.call,
            entry.tricks,
            marks_of(self.rules, entry, score, corrected=seat in row.round.corrected),
            Figure(row.points[seat], self.fixed),
            score.missed,
            score.is_open,
            seat in row.round.out,
        )

    def why(self, seats: Sequence[int]) -> str:
        """How a side came by its points. Partners who were judged together have one reason."""
        scores = [self.row.scores[seat] for seat in seats]
        if len(scores) > 1 and all(score.pooled for score in scores):
            first, second = scores
            together = replace(
                first,
                blind=first.blind or second.blind,
                foul=first.foul or second.foul,
                adjust=first.adjust + second.adjust,
                penalty=first.penalty + second.penalty,
            )
            scores = [together]
        return "; ".join(_why(self.rules, score) for score in scores)


def _why(rules: Rules, score: Score) -> str:
    """For example "called 4, took 6: 4 + 0.2"."""
    if score.outcome == "out":
        return f"{_(OUT)}, {Mark('adjust', score.adjust).words}" if score.adjust else _(OUT)
    sum_text = points_text(score.worth)
    if score.times != 1:
        sum_text += f" × {digits(score.times)}"
    for part in filter(None, (score.extra, score.adjust, -score.penalty)):
        sum_text += f" {'+' if part > 0 else '-'} {points_text(abs(part))}"
    call, tricks = score.pooled or (score.call, score.tricks)
    reasons = {
        _("bonus call"): score.outcome == "bonus",
        _("only the points are known"): score.is_open,
        _("not played"): score.outcome == "unplayed",
        _("too many extras"): score.missed and not score.foul and (tricks or 0) > (call or 0) > 0,
    }
    marks = marks_of(rules, Entry(call, tricks, score.blind, score.foul, score.adjust), score)
    notes = [text for text, applies in reasons.items() if applies] + [mark.words for mark in marks]
    told = f"{entered_text(call, tricks, rules)}: {sum_text}"
    return f"{told} ({in_table_words(rules, ', '.join(notes))})" if notes else told
