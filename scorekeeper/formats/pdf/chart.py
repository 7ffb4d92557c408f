"""Running totals on paper: a line for each side, in its colour and named at its end."""

from itertools import pairwise

from scorekeeper.club.colours import badges
from scorekeeper.formats.pdf.paper import LEFT, Paper, Type
from scorekeeper.formats.readable import MUTED
from scorekeeper.game.tally import Sheet
from scorekeeper.present.words import side_name
from scorekeeper.text.names import told_apart
from scorekeeper.text.numbers import points_text

_HEIGHT, _LINE, _SCALE_ROOM, _NAME_ROOM = 34.0, 3.6, 10.0, 38.0
_MOST_POINTS, _NAME_SHOWN = 60, 16


def draw_chart(paper: Paper, sheet: Sheet) -> None:
    game, rounds = sheet.game, len(sheet.rows)
    height = max(_HEIGHT, _LINE * len(game.sides))
    paper.need(height + 8)
    top, left, right = paper.y + 5, LEFT + _SCALE_ROOM, paper.right - _NAME_ROOM
    shown = sheet.rows[:: -(rounds // _MOST_POINTS + 1)][::-1]
    steps = [(0, (0,) * game.seats), *((row.number, row.totals) for row in shown)]
    low, high = min(min(t) for _n, t in steps), max(max(t) for _n, t in steps)

    def at(number: int, total: int) -> tuple[float, float]:
        across, down = number / rounds, (high - total) / max(1, high - low)
        return left + (right - left) * across, top + height * down

    for total in {0, *(end for end in (low, high) if abs(end) * 10 > high - low)}:
        y = at(0, total)[1]
        paper.line(left, y, right, y)
        paper.write(left - 1.5, y, points_text(total), Type(7, MUTED), "right", _SCALE_ROOM)

    names, discs = told_apart(game.names, _NAME_SHOWN), badges(game.players)
    best_first = sorted(game.sides, key=lambda side: -sheet.totals[side[0]])
    y = top - _LINE
    for rank, side in enumerate(best_first, 1):
        colour, weight = discs[side[0]].colour, 0.7 if sheet.places[side[0]] == 1 else 0.35
        points = [at(number, totals[side[0]]) for number, totals in steps]
        for start, end in pairwise(points):
            paper.line(*start, *end, colour, weight)
        # Each name keeps clear of the one above, and leaves room for those below.
        y = min(max(points[-1][1], y + _LINE), top + height - _LINE * (len(best_first) - rank))
        paper.line(right + 1.5, y, right + 3.2, y, colour, 0.9)
        paper.write(right + 4, y, side_name(names, side), Type(8), room=_NAME_ROOM - 4)
    paper.y = top + height + 3
