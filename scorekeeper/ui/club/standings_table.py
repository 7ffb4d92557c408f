"""The standings, a line a player."""

from collections.abc import Callable

import flet as ft

from scorekeeper.club.people import Player
from scorekeeper.club.standings import Standings
from scorekeeper.i18n import digits
from scorekeeper.present.standings import table_lines
from scorekeeper.present.words import games_text, wins_text
from scorekeeper.text.numbers import money_text, with_minus
from scorekeeper.ui.kit.badge import badge
from scorekeeper.ui.kit.controls import CENTER, named, stack, sum_text, tappable, text
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.actions import Handler
from scorekeeper.ui.shell.viewport import Viewport

_END = ft.TextAlign.END
_GROWTH = 1.5  # Beyond this, a name of one word would break.
_NAME_BESIDE_BAR = 84


def money_figure(money: int, size: float) -> ft.Text:
    color = theme.MISS if money < 0 else theme.ACCENT if money else theme.MUTED
    return sum_text(money_text(money, signed=True), size, color, strong=True, no_wrap=True)


def bar(part: int, whole: int, colour: str) -> ft.Control:
    filled = ft.Container(height=6, bgcolor=colour, border_radius=3, expand=part)
    rest = ft.Container(height=6, expand=whole - part)
    parts: list[ft.Control] = [one for one in (filled, rest) if one.expand]
    track = ft.Row(parts, spacing=0, height=6)
    return ft.Container(track, bgcolor=theme.TRAY, border_radius=3)


def standing_lines(
    viewport: Viewport,
    table: Standings,
    most: int,
    on_tap: Callable[[Player], Handler],
    *,
    brief: bool = False,
) -> list[ft.Control]:
    """`brief` gives the wins alone."""
    rows, large = table_lines(table, most), viewport.capped(15 if brief else 16, _GROWTH)
    small, most_wins = viewport.capped(12, _GROWTH), max(row.wins for row in table.rows)
    room = viewport.letters(large, _NAME_BESIDE_BAR)
    one_line = brief and all(len(one.name) <= room for one in rows)

    lines: list[ft.Control] = []
    for one in rows:
        row, mark = one.row, one.badge
        name = text(one.name, large, strong=True)
        wins = text(one.wins, large, text_align=_END, no_wrap=True)
        share = ft.Container(bar(row.wins, most_wins, mark.colour))
        details = [] if brief else one.details
        money = [one.money] if one.money and not brief else []
        if one_line:
            name.width, share.expand, wins.width = _NAME_BESIDE_BAR, True, 62 * viewport.text_scale
            middle: ft.Control = ft.Row([name, share, wins], spacing=6, expand=True)
        else:
            name.expand = True
            under: list[ft.Control] = [share]
            if details:
                whole = (with_minus(part).replace(" ", "\u00a0") for part in details)
                figures = [money_figure(row.money, viewport.capped(14, _GROWTH))] if money else []
                told = text("\u00a0· ".join(whole), small, theme.MUTED, expand=True)
                under.append(ft.Row([told, *figures]))
            middle = stack(ft.Row([name, wins]), *under, spacing=4, expand=True)
        place = viewport.capped(13, 1.2)
        rank = text(digits(row.rank), place, theme.MUTED, width=22, text_align=CENTER, no_wrap=True)
        parts = ft.Row([rank, badge(viewport, mark, 30), middle], spacing=8)
        padded = ft.Container(parts, padding=ft.Padding(6, 9, 14, 9))
        said = ", ".join([one.wins, *details, *money])
        label = f"{digits(row.rank)}. {row.player.name}: {said}"
        shown = tappable(named(label, padded, expand=True), on_tap(row.player), "row", 0)
        lines.append(ft.MergeSemantics(content=shown))
    return lines


def balance_lines(viewport: Viewport, table: Standings) -> list[ft.Control]:
    """An evening: by money where there is any, or else by wins."""
    large, small = viewport.capped(16, _GROWTH), viewport.capped(13, _GROWTH)
    lines: list[ft.Control] = []
    for row, mark, *_shown in sorted(table_lines(table), key=lambda one: -one.row.money):
        detail, figure = games_text(row.games), text(wins_text(row.wins), large, strong=True)
        if table.for_money:
            detail, figure = f"{detail}, {wins_text(row.wins)}", money_figure(row.money, large)
        who = [text(row.player.name, large), text(detail, small, theme.MUTED)]
        parts = [badge(viewport, mark, 32), stack(*who, spacing=0, expand=True), figure]
        lines.append(ft.MergeSemantics(content=ft.Row(parts, spacing=10)))
    return lines
