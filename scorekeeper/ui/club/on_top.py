"""Who is on top of an evening or a season, on felt."""

import flet as ft

from scorekeeper.club.colours import badges
from scorekeeper.club.standings import Standings
from scorekeeper.i18n import _, in_line, join
from scorekeeper.text.numbers import money_text
from scorekeeper.ui.club.standings_table import BADGED
from scorekeeper.ui.kit.felt import felt, winners_banner
from scorekeeper.ui.shell.viewport import Viewport

_MOST_NAMED = 3


def who_is_up(table: Standings) -> str:
    most = max(row.money for row in table.rows)
    names = [in_line(row.player.name) for row in table.rows if row.money == most]
    if not most:
        return _("All square")
    if len(names) > 1:
        return _("Level at the top, {money} up", money=money_text(most))
    return _("{name} is {money} up", name=names[0], money=money_text(most))


def _who_is_on_top(table: Standings) -> str:
    names = [in_line(row.player.name) for row in table.rows if row.rank == 1]
    if len(names) == 1:
        return _("{name} is on top", name=names[0])
    if len(names) > _MOST_NAMED or len(join(names)) > 60:
        return _("Level at the top")
    return _("{names} are on top", names=join(names))


def top_banner(
    viewport: Viewport,
    width: float,
    table: Standings,
    under: str,
    size: float,
    growth: float,
    by_money: bool = False,
) -> ft.Control:
    rows, most = table.rows[:BADGED], max(row.money for row in table.rows)
    marked = zip(rows, badges([row.player for row in rows]), strict=True)
    first = [mark for row, mark in marked if (row.money == most if by_money else row.rank == 1)]
    headline = who_is_up(table) if by_money else _who_is_on_top(table)
    return winners_banner(
        viewport, width, first[: _MOST_NAMED + 1], headline, under, size=size, growth=growth
    )


def top_card(
    viewport: Viewport, table: Standings, under: str, by_money: bool = False
) -> ft.Control:
    banner = top_banner(
        viewport, viewport.column, table, under, 0 if viewport.low else 40, 1.2, by_money
    )
    return felt(banner, padding=ft.Padding.only(top=8, bottom=12), border_radius=18)
