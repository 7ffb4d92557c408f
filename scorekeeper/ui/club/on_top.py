"""Who is on top of an evening or a season, on felt."""

import flet as ft

from scorekeeper.club.standings import Standings
from scorekeeper.present.standings import table_lines, who_is_on_top
from scorekeeper.ui.kit.felt import felt, winners_banner
from scorekeeper.ui.shell.viewport import Viewport

_MOST_BADGES = 4


def top_banner(
    viewport: Viewport, width: float, table: Standings, under: str, size: float, growth: float
) -> ft.Control:
    first = [line.badge for line in table_lines(table, _MOST_BADGES) if line.row.rank == 1]
    return winners_banner(
        viewport, width, first, who_is_on_top(table), under, size=size, growth=growth
    )


def top_card(viewport: Viewport, table: Standings, under: str) -> ft.Control:
    banner = top_banner(viewport, viewport.column, table, under, 0 if viewport.low else 40, 1.2)
    return felt(banner, padding=ft.Padding.only(top=8, bottom=12), border_radius=18)
