"""A finished game's sides, best first, with their money and totals."""

from functools import partial

import flet as ft

from scorekeeper.i18n import digits
from scorekeeper.present.scoresheet import Scoresheet, Standing
from scorekeeper.text.numbers import with_minus
from scorekeeper.ui.kit.badge import badge
from scorekeeper.ui.kit.controls import CENTER, list_card, named, text
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.viewport import Viewport

_END = ft.TextAlign.END


def places_card(
    viewport: Viewport,
    sheet: Scoresheet,
    width: float,
    height: float,
    *,
    growth: float = 1.4,
) -> ft.Control:
    """`height` is that of a row. Names are never cut: a long one is set smaller, and wraps."""
    sides, scale = sheet.by_place, min(1, height / 36 + 0.12)

    def size(usual: float) -> float:
        return viewport.capped(usual * scale, growth)

    widest = max(len(side.total.shown) for side in sides) * size(20) * viewport.text_scale * 0.66
    sums = max(viewport.width_of(side.money, size(14)) + 10 for side in sides)
    for_name = width - 52 - widest - sums - 32 * len(sides[0].seats)

    def name_size(name: str) -> float:
        one_line = viewport.shrunk(size(15), name, for_name, 1)
        if one_line * viewport.text_scale >= 11.5:
            return one_line
        return viewport.shrunk(min(size(15), size(height / 2.8)), name, 1.7 * for_name, 8.5)

    strong = partial(text, color=theme.INK, strong=True)

    def row(side: Standing) -> ft.Control:
        name, place = side.name, digits(side.place or "")
        loss = theme.MISS if side.side.money < 0 else theme.ACCENT
        told = [
            text(place, size(13), theme.MUTED, width=20, text_align=CENTER, no_wrap=True),
            *(badge(viewport, disc, min(26, height - 4)) for disc in side.badges),
            strong(name, name_size(name), expand=True),
            *([text(with_minus(side.money), size(14), loss, strong=True)] if side.money else []),
        ]
        figure = strong(side.total.shown, size(20), text_align=_END, width=widest, no_wrap=True)
        parts: list[ft.Control] = [
            ft.Container(height=height - 1, width=0),
            named(side.told() or name, ft.Row(told, spacing=6), container=True, expand=True),
            named(side.label, figure, container=True),
        ]
        return ft.Row(parts, spacing=6, margin=ft.Margin.only(right=12))

    return list_card([row(side) for side in sides])
