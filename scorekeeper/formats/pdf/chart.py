"""Running totals on paper: a line for each side, in its colour and named at its end."""

from itertools import pairwise

from scorekeeper.formats.ink import MUTED
from scorekeeper.formats.pdf.paper import LEFT, Paper, Type
from scorekeeper.present.chart import chart_of
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.text.numbers import points_text

_HEIGHT, _LINE, _SCALE_ROOM, _NAME_ROOM = 34.0, 3.6, 10.0, 38.0
_NAME_SHOWN, _RULES = 20, 4


def draw_chart(paper: Paper, sheet: Scoresheet) -> None:
    chart = chart_of(sheet, _NAME_SHOWN)
    height = max(_HEIGHT, _LINE * len(chart.series))
    paper.need(height + 8)
    top, left, right = paper.y + 5, LEFT + _SCALE_ROOM, paper.right - _NAME_ROOM

    def at(number: int, total: int) -> tuple[float, float]:
        across, down = number / chart.rounds[-1], (chart.high - total) / (chart.high - chart.low)
        return left + (right - left) * across, top + height * down

    for total in chart.rules(_RULES):
        y = at(0, total)[1]
        paper.line(left, y, right, y)
        paper.write(left - 1.5, y, points_text(total), Type(7, MUTED), "right", _SCALE_ROOM)
    y, highest_first = top - _LINE, sorted(chart.series, key=lambda one: -one.totals[-1])
    for rank, one in enumerate(highest_first, 1):
        points = list(map(at, chart.rounds, one.totals))[one.first :]
        for start, end in pairwise(points):
            paper.line(*start, *end, one.colour, 0.7 if one.standing.place == 1 else 0.35)
        # Each name keeps clear of the one above, and leaves room for those below.
        y = min(max(points[-1][1], y + _LINE), top + height - _LINE * (len(highest_first) - rank))
        paper.line(right + 1.5, y, right + 3.2, y, one.colour, 0.9)
        paper.write(right + 4, y, one.label, Type(8), room=_NAME_ROOM - 4)
    paper.y = top + height + 3
