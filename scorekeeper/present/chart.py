"""Running totals as lines, for the screen and for paper alike."""

from bisect import bisect_right
from itertools import count
from typing import NamedTuple

from scorekeeper.i18n import _
from scorekeeper.present.scoresheet import Scoresheet, Standing
from scorekeeper.present.words import side_name
from scorekeeper.text.names import told_apart
from scorekeeper.text.numbers import TENTHS, points_text

_MOST_POINTS = 60


class Series(NamedTuple):
    standing: Standing
    label: str  # Short enough to stand at the line's end.
    colour: str
    totals: list[int]  # After each of the chart's rounds.
    first: int  # The one of them at which its line begins: a late arrival's starting score.


class Chart(NamedTuple):
    rounds: list[int]  # From 0, before the first round. A long game skips some.
    series: list[Series]  # The leader first.
    low: int
    high: int

    def rules(self, most: int) -> range:
        """The totals at which to rule about that many lines across it."""
        step = round_step(self.high - self.low, most, TENTHS)
        return range(-(-self.low // step) * step, self.high + 1, step)

    @property
    def told(self) -> str:
        """For a screen reader."""
        lines = (
            f"{one.standing.name}: {', '.join(map(points_text, one.totals[one.first or 1 :]))}"
            for one in self.series
        )
        return f"{_('Running totals')}. {'. '.join(lines)}"


def round_step(span: int, most: int, unit: int) -> int:
    """The smallest round step that crosses `span` in at most `most` steps."""
    steps = (unit * first * 10**power for power in count() for first in (1, 2, 5))
    return int(next(step for step in steps if span <= step * most))


def chart_of(sheet: Scoresheet, letters: int) -> Chart:
    """`letters` is about how many there is room for in a label."""
    rows = sheet.tally.rows
    shown = list(reversed(rows[:: -(len(rows) // _MOST_POINTS + 1)]))
    short, series = told_apart(sheet.names, letters), []
    rounds = [0, *(row.number for row in shown)]
    for side in sheet.by_place:
        came_after = sheet.game.first_played(side.seats[0]) if rows else 0
        if came_after is None:
            continue
        label = side_name(short[seat] for seat in side.seats)
        if len(side.seats) > 1 and len(label) > letters:
            label = side_name(badge.initial for badge in side.badges)
        totals = [0, *(row.totals[side.seats[0]] for row in shown)]
        first = bisect_right(rounds, came_after) - 1
        series.append(Series(side, label, side.badges[0].colour, totals, first))
    low, high = min(min(one.totals) for one in series), max(max(one.totals) for one in series)
    return Chart(rounds, series, low, max(high, low + TENTHS))
