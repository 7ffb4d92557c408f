"""A finished game's sides, best first, with their money and totals."""

import flet as ft

from scorekeeper.club.colours import badges
from scorekeeper.game.tally import Sheet
from scorekeeper.i18n import digits
from scorekeeper.present.words import side_name
from scorekeeper.text.numbers import with_minus
from scorekeeper.ui.kit.badge import badge
from scorekeeper.ui.kit.controls import CENTER, list_card, named, text
from scorekeeper.ui.sheet.totals import Total, totals_of
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.viewport import Viewport

_END = ft.TextAlign.END


def places_card(
    viewport: Viewport,
    sheet: Sheet,
    width: float,
    height: float,
    *,
    growth: float = 1.4,
) -> ft.Control:
    """`height` is that of a row. Names are never cut: a long one is set smaller, and wraps."""
    owners, scale = sheet.game.owners, min(1, height / 36 + 0.12)
    names, discs = [owner.name for owner in owners], badges(owners)
    totals = sorted(totals_of(sheet), key=lambda total: sheet.places[total.seats[0]])

    def size(usual: float) -> float:
        return viewport.capped(usual * scale, growth)

    widest = max(len(total.figure) for total in totals) * size(20) * viewport.text_scale * 0.66
    sums = max(viewport.width_of(total.money, size(14)) + 10 for total in totals)
    for_name = width - 52 - widest - sums - 32 * len(totals[0].seats)

    def name_size(name: str) -> float:
        one_line = viewport.shrunk(size(15), name, for_name, 1)
        if one_line * viewport.text_scale >= 11.5:
            return one_line
        return viewport.shrunk(min(size(15), size(height / 2.8)), name, 1.7 * for_name, 8.5)

    def row(total: Total) -> ft.Control:
        name = side_name(names, total.seats)
        loss = theme.MISS if total.money.startswith("-") else theme.ACCENT
        told = [
            text(
                digits(total.place or ""),
                size(13),
                theme.MUTED,
                width=20,
                text_align=CENTER,
                no_wrap=True,
            ),
            *(badge(viewport, discs[seat], min(26, height - 4)) for seat in total.seats),
            text(
                name,
                name_size(name),
                theme.INK,
                strong=True,
                expand=True,
            ),
            *([text(with_minus(total.money), size(14), loss, strong=True)] if total.money else []),
        ]
        figure = text(
            total.figure,
            size(20),
            theme.INK,
            strong=True,
            text_align=_END,
            width=widest,
            no_wrap=True,
        )
        parts: list[ft.Control] = [
            ft.Container(height=height - 1, width=0),
            named(total.told() or name, ft.Row(told, spacing=6), container=True, expand=True),
            named(total.label, figure, container=True),
        ]
        return ft.Row(parts, spacing=6, margin=ft.Margin.only(right=12))

    return list_card([row(total) for total in totals])
