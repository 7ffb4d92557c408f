"""Running totals as lines, each in its side's colour and named at its end."""

from collections.abc import Sequence
from itertools import count, pairwise

import flet as ft

from scorekeeper.club.colours import badges
from scorekeeper.game.tally import Sheet
from scorekeeper.i18n import _, digits
from scorekeeper.present.words import side_name
from scorekeeper.text.names import told_apart
from scorekeeper.text.numbers import TENTHS, points_text, with_minus
from scorekeeper.ui.kit.controls import heading, named
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.viewport import Viewport

_MOST_POINTS, _NAME_SHOWN = 60, 9
_RIGHT, _TOP, _BOTTOM, _LABEL = 74, 8, 19, 12.5


def _tick(span: int, most: int, unit: int) -> int:
    """The smallest round step that crosses `span` in at most `most` steps."""
    steps = (unit * first * 10**power for power in count() for first in (1, 2, 5))
    return int(next(step for step in steps if span <= step * most))


def _spread(heights: Sequence[float], floor: float) -> list[float]:
    """Move labels apart, in order, until none overlaps."""
    placed, order = list(heights), sorted(range(len(heights)), key=heights.__getitem__)
    for above, below in pairwise(order):
        placed[below] = max(placed[below], placed[above] + _LABEL)
    for seat in reversed(order):
        placed[seat] = min(placed[seat], floor)
        floor = placed[seat] - _LABEL
    return placed


def chart(sheet: Sheet, width: float, height: float = 190) -> ft.Control:
    import flet.canvas as canvas  # Kept out of the start.

    names, rounds = sheet.game.names, len(sheet.rows)
    shown = sheet.rows[:: -(rounds // _MOST_POINTS + 1)][::-1]
    points = [(0, (0,) * len(names)), *((row.number, row.totals) for row in shown)]
    lowest, highest = min(min(t) for _n, t in points), max(max(t) for _n, t in points)
    step = _tick(highest - lowest, 5 if height > 130 else 4, TENTHS)
    low, high = lowest, max(highest, lowest + step)
    left = 10 + 7.5 * max(len(points_text(end // step * step)) for end in (low, high))
    right, bottom, sides = width - _RIGHT, height - _BOTTOM, sheet.game.sides

    def x(number: int) -> float:
        return left + (right - left) * number / rounds

    def y(total: int) -> float:
        return bottom - (bottom - _TOP) * (total - low) / (high - low)

    def label(
        at: tuple[float, float], words: str, align: ft.Alignment, color: str = theme.MUTED
    ) -> canvas.Shape:
        style = ft.TextStyle(size=11, color=color, font_family=theme.REGULAR)
        return canvas.Text(
            *at, words, style, alignment=align, max_lines=1, max_width=_RIGHT - 16, ellipsis="…"
        )

    shapes: list[canvas.Shape] = []
    for total in range(-(-low // step) * step, high + 1, step):
        ruled = ft.Paint(color=theme.RULE if total else theme.EDGE, stroke_width=1)
        shapes.append(canvas.Line(left, y(total), right, y(total), ruled))
        shapes.append(
            label((left - 6, y(total)), with_minus(points_text(total)), ft.Alignment.CENTER_RIGHT)
        )
    across = _tick(rounds, 6, 1)
    for number in range(across, rounds + 1, across):
        shapes.append(label((x(number), bottom + 4), digits(number), ft.Alignment.TOP_CENTER))

    short, discs = told_apart(names, _NAME_SHOWN), badges(sheet.game.players)
    ends = _spread([y(sheet.totals[side[0]]) for side in sides], height - _LABEL / 2)
    for seat in sorted(range(len(sides)), key=sheet.places.__getitem__, reverse=True):
        path: list[canvas.Path.PathElement] = [canvas.Path.MoveTo(x(0), y(0))]
        path += [canvas.Path.LineTo(x(number), y(totals[seat])) for number, totals in points[1:]]
        paint = ft.Paint(
            color=discs[seat].colour,
            style=ft.PaintingStyle.STROKE,
            stroke_width=3.2 if sheet.places[seat] == 1 else 1.8,
            stroke_cap=ft.StrokeCap.ROUND,
            stroke_join=ft.StrokeJoin.ROUND,
        )
        # The name may have had to move, so it has a dot of its own, apart from the line's end.
        dot = ft.Paint(color=discs[seat].colour)
        pair = side_name([disc.initial for disc in discs], sides[seat])
        name = pair if len(sides[seat]) > 1 else short[seat]
        shapes += [
            canvas.Path(path, paint),
            canvas.Circle(right + 10, ends[seat], 3.5, dot),
            label((right + 16, ends[seat]), name, ft.Alignment.CENTER_LEFT, theme.INK),
        ]

    told = [
        f"{side_name(names, side)}: {', '.join(points_text(t[side[0]]) for _n, t in points[1:])}"
        for side in sides
    ]
    drawn = canvas.Canvas(shapes, width=width, height=height)
    return named(f"{_('Running totals')}. {'. '.join(told)}", drawn, image=True, container=True)


def chart_card(viewport: Viewport, sheet: Sheet) -> list[ft.Control]:
    if not sheet.rows:
        return []
    return [heading(_("Running totals")), chart(sheet, viewport.column)]
