"""The standings, a line a player."""

from collections.abc import Callable

import flet as ft

from scorekeeper.club.colours import badges
from scorekeeper.club.standings import Standing, Standings
from scorekeeper.game.model import Player
from scorekeeper.i18n import _, digits, ngettext
from scorekeeper.text.numbers import TENTHS, money_text, points_text, with_minus
from scorekeeper.ui.kit.badge import badge
from scorekeeper.ui.kit.controls import CENTER, named, stack, sum_text, tappable, text
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.actions import Handler
from scorekeeper.ui.shell.viewport import Viewport

_END = ft.TextAlign.END
_GROWTH = 1.5  # Beyond this, a name of one word would break.
_NAME_BESIDE_BAR = 84
BADGED = 12  # Told apart together, however few are shown, so that each keeps one badge.


def wins_text(wins: int) -> str:
    return ngettext("{n} win", "{n} wins", wins)


def games_text(games: int) -> str:
    return ngettext("{n} game", "{n} games", games)


def money_figure(money: int, size: float) -> ft.Text:
    color = theme.MISS if money < 0 else theme.ACCENT if money else theme.MUTED
    return sum_text(money_text(money, signed=True), size, color, strong=True, no_wrap=True)


def bar(part: int, whole: int, colour: str) -> ft.Control:
    filled = ft.Container(height=6, bgcolor=colour, border_radius=3, expand=part)
    rest = ft.Container(height=6, expand=whole - part)
    parts: list[ft.Control] = [one for one in (filled, rest) if one.expand]
    track = ft.Row(parts, spacing=0, height=6)
    return ft.Container(track, bgcolor=theme.TRAY, border_radius=3)


def _details(table: Standings, row: Standing) -> list[str]:
    place = _("average place {place}", place=digits(f"{row.average_place:.1f}"))
    count = 1 if abs(row.points) == TENTHS else 2
    points = ngettext("{points} point", "{points} points", count, points=points_text(row.points))
    return [games_text(row.games), place, *([points] if table.points_compare else [])]


def standing_lines(
    viewport: Viewport,
    table: Standings,
    most: int,
    on_tap: Callable[[Player], Handler],
    *,
    brief: bool = False,
) -> list[ft.Control]:
    """`brief` gives the wins alone."""
    rows, large = table.rows[:most], viewport.capped(15 if brief else 16, _GROWTH)
    small, most_wins = viewport.capped(12, _GROWTH), max(row.wins for row in table.rows)
    room = viewport.letters(large, _NAME_BESIDE_BAR)
    one_line = brief and all(len(row.player.name) <= room for row in rows)

    lines: list[ft.Control] = []
    marks = badges([row.player for row in table.rows[: max(most, BADGED)]])
    for row, mark in zip(rows, marks, strict=False):
        name = text(row.player.name, large, strong=True)
        wins = text(wins_text(row.wins), large, text_align=_END, no_wrap=True)
        share = ft.Container(bar(row.wins, most_wins, mark.colour))
        details = [] if brief else _details(table, row)
        money = [money_text(row.money, signed=True)] if table.for_money and not brief else []
        if one_line:
            name.width, share.expand, wins.width = _NAME_BESIDE_BAR, True, 62 * viewport.text_scale
            middle: ft.Control = ft.Row([name, share, wins], spacing=6, expand=True)
        else:
            name.expand = True
            under: list[ft.Control] = [share]
            if details:
                whole = (with_minus(one).replace(" ", "\u00a0") for one in details)
                figures = [money_figure(row.money, viewport.capped(14, _GROWTH))] if money else []
                told = text("\u00a0· ".join(whole), small, theme.MUTED, expand=True)
                under.append(ft.Row([told, *figures]))
            middle = stack(ft.Row([name, wins]), *under, spacing=4, expand=True)
        place = viewport.capped(13, 1.2)
        rank = text(digits(row.rank), place, theme.MUTED, width=22, text_align=CENTER, no_wrap=True)
        parts = ft.Row([rank, badge(viewport, mark, 30), middle], spacing=8)
        padded = ft.Container(parts, padding=ft.Padding(6, 9, 14, 9))
        said = ", ".join([wins_text(row.wins), *details, *money])
        label = f"{digits(row.rank)}. {row.player.name}: {said}"
        shown = tappable(named(label, padded, expand=True), on_tap(row.player), "row", 0)
        lines.append(ft.MergeSemantics(content=shown))
    return lines


def balance_lines(viewport: Viewport, table: Standings) -> list[ft.Control]:
    """An evening: by money where there is any, or else by wins."""
    large, small = viewport.capped(16, _GROWTH), viewport.capped(13, _GROWTH)
    marked = zip(table.rows, badges([row.player for row in table.rows]), strict=True)
    lines: list[ft.Control] = []
    for row, mark in sorted(marked, key=lambda pair: -pair[0].money):
        detail, figure = games_text(row.games), text(wins_text(row.wins), large, strong=True)
        if table.for_money:
            detail, figure = f"{detail}, {wins_text(row.wins)}", money_figure(row.money, large)
        who = [text(row.player.name, large), text(detail, small, theme.MUTED)]
        parts = [badge(viewport, mark, 32), stack(*who, spacing=0, expand=True), figure]
        lines.append(ft.MergeSemantics(content=ft.Row(parts, spacing=10)))
    return lines
