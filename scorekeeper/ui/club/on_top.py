"""Who is on top of an evening or a season, on felt."""

import flet as ft

from scorekeeper.club.standings import Standings
from scorekeeper.present.standings import table_lines, who_is_on_top, who_is_up
from scorekeeper.ui.kit.felt import felt, winners_banner
from scorekeeper.ui.shell.viewport import Viewport

_MOST_BADGES = 4


def top_banner(
    viewport: Viewport,
    width: float,
    table: Standings,
    under: str,
    size: float,
    growth: float,
    by_money: bool = False,
) -> ft.Control:
    lines, most = table_lines(table), max(row.money for row in table.rows)
    first = [
        one.badge for one in lines if (one.row.money == most if by_money else one.row.rank == 1)
    ]
    headline = who_is_up(table) if by_money else who_is_on_top(table)
    return winners_banner(
        viewport, width, first[:_MOST_BADGES], headline, under, size=size, growth=growth
    )


def top_card(
    viewport: Viewport, table: Standings, under: str, by_money: bool = False
) -> ft.Control:
    banner = top_banner(
        viewport, viewport.column, table, under, 0 if viewport.low else 40, 1.2, by_money
    )
    return felt(banner, padding=ft.Padding.only(top=8, bottom=12), border_radius=18)
