"""Running totals as lines, each in its side's colour and named at its end."""

from collections.abc import Sequence
from itertools import pairwise

import flet as ft

from scorekeeper.i18n import digits
from scorekeeper.present.chart import chart_of, round_step
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.text.numbers import points_text, with_minus
from scorekeeper.ui.kit.controls import named
from scorekeeper.ui.shell import theme

_NAME_SHOWN = 9
_RIGHT, _TOP, _BOTTOM, _LABEL = 74, 8, 19, 12.5


def _spread(heights: Sequence[float], floor: float) -> list[float]:
    """Move labels apart, in order, until none overlaps."""
    placed, order = list(heights), sorted(range(len(heights)), key=heights.__getitem__)
    for above, below in pairwise(order):
        placed[below] = max(placed[below], placed[above] + _LABEL)
    for seat in reversed(order):
        placed[seat] = min(placed[seat], floor)
        floor = placed[seat] - _LABEL
    return placed


def chart(sheet: Scoresheet, width: float, height: float = 190) -> ft.Control:
    import flet.canvas as canvas  # Kept out of the start.

    drawn = chart_of(sheet, _NAME_SHOWN)
    rounds, ruled_at = drawn.rounds[-1], drawn.rules(5 if height > 130 else 4)
    left = 10 + 7.5 * max(len(points_text(total)) for total in ruled_at)
    right, bottom = width - _RIGHT, height - _BOTTOM

    def x(number: int) -> float:
        return left + (right - left) * number / rounds

    def y(total: int) -> float:
        return bottom - (bottom - _TOP) * (total - drawn.low) / (drawn.high - drawn.low)

    def label(
        at: tuple[float, float], words: str, align: ft.Alignment, color: str = theme.MUTED
    ) -> canvas.Shape:
        style = ft.TextStyle(size=11, color=color, font_family=theme.REGULAR)
        style.font_family_fallback = list(theme.FALLBACKS)  # A canvas takes none from the theme.
        return canvas.Text(
            *at, words, style, alignment=align, max_lines=1, max_width=_RIGHT - 16, ellipsis="…"
        )

    shapes: list[canvas.Shape] = []
    for total in ruled_at:
        ruled = ft.Paint(color=theme.RULE if total else theme.EDGE, stroke_width=1)
        shapes.append(canvas.Line(left, y(total), right, y(total), ruled))
        shapes.append(
            label((left - 6, y(total)), with_minus(points_text(total)), ft.Alignment.CENTER_RIGHT)
        )
    across = round_step(rounds, 6, 1)
    for number in range(across, rounds + 1, across):
        shapes.append(label((x(number), bottom + 4), digits(number), ft.Alignment.TOP_CENTER))

    ends = _spread([y(one.totals[-1]) for one in drawn.series], height - _LABEL / 2)
    for one, end in reversed(list(zip(drawn.series, ends, strict=True))):
        whole = list(zip(map(x, drawn.rounds), map(y, one.totals), strict=True))
        start, *points = whole[one.first :]
        path = [canvas.Path.MoveTo(*start), *(canvas.Path.LineTo(*point) for point in points)]
        paint = ft.Paint(
            color=one.colour,
            style=ft.PaintingStyle.STROKE,
            stroke_width=3.2 if one.standing.place == 1 else 1.8,
            stroke_cap=ft.StrokeCap.ROUND,
            stroke_join=ft.StrokeJoin.ROUND,
        )
        # The name may have had to move, so it has a dot of its own, apart from the line's end.
        shapes += [
            canvas.Path(path, paint),
            canvas.Circle(right + 10, end, 3.5, ft.Paint(color=one.colour)),
            label((right + 16, end), one.label, ft.Alignment.CENTER_LEFT, theme.INK),
        ]
    picture = canvas.Canvas(shapes, width=width, height=height)
    return named(drawn.told, picture, image=True, container=True)
