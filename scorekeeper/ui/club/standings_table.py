"""The standings, a line a player."""

from collections.abc import Callable, Iterable

import flet as ft

from scorekeeper.club.people import Player
from scorekeeper.club.standings import Standings
from scorekeeper.present.standings import PairLine, TableLine, table_lines
from scorekeeper.text.numbers import money_text
from scorekeeper.ui.kit.badge import badge
from scorekeeper.ui.kit.controls import CENTER, named, stack, sum_text, tappable, text
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.actions import Handler
from scorekeeper.ui.shell.viewport import Viewport

_END = ft.TextAlign.END
_GROWTH = 1.5  # Beyond this, a name of one word would break.
_BESIDE_NAME = 100  # The margins, the rank, the badge and the gaps.
_LEAST_BAR = 48


def money_figure(money: int, size: float) -> ft.Text:
    color = theme.MISS if money < 0 else theme.ACCENT if money else theme.MUTED
    return sum_text(money_text(money, signed=True), size, color, strong=True, no_wrap=True)


def ranked_figure(line: TableLine, size: float) -> ft.Text:
    if line.table.rank_by == "money":
        return money_figure(line.row.money, size)
    return sum_text(line.figure, size, theme.INK, strong=line.bar is None, no_wrap=True)


def widest(viewport: Viewport, words: Iterable[ft.Text]) -> float:
    """A width that holds any of them on one line."""
    return max(viewport.width_of(one.value, one.size or 0) for one in words) + 6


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
) -> list[ft.Control]:
    """Between name and figure is a bar, or the games played, unless the names need that room."""
    lines, size = table_lines(table, most), viewport.capped(15, _GROWTH)
    names = [text(line.name, size, strong=True) for line in lines]
    middles = [_middle(viewport, line) for line in lines]
    figures = [ranked_figure(line, size) for line in lines]
    name_width, figure_width = widest(viewport, names), widest(viewport, figures)
    room = viewport.column - _BESIDE_NAME - figure_width
    counts = [middle for middle in middles if isinstance(middle, ft.Text)]
    has_middle = room - name_width >= (widest(viewport, counts) if counts else _LEAST_BAR)

    rows: list[ft.Control] = []
    for line, name, middle, figure in zip(lines, names, middles, figures, strict=True):
        figure.width, figure.text_align = figure_width, _END
        if has_middle:
            name.width = name_width
            parts: list[ft.Control] = [name, ft.Container(middle, expand=True), figure]
        else:
            name.size, name.expand = viewport.shrunk(size, line.name, room, 12), True
            parts = [name, figure]
        place = viewport.capped(13, 1.2)
        rank = text(line.rank, place, theme.MUTED, width=22, text_align=CENTER, no_wrap=True)
        row = ft.Row([rank, badge(viewport, line.badge, 30), *parts], spacing=6)
        padded = ft.Container(row, padding=ft.Padding(6, 6, 14, 6))
        told = named(line.in_full, padded, expand=True)
        rows.append(ft.MergeSemantics(content=tappable(told, on_tap(line.row.player), "row", 0)))
    return rows


def _middle(viewport: Viewport, line: TableLine) -> ft.Control:
    if line.bar:
        return bar(*line.bar, line.badge.colour)
    size = viewport.capped(12, _GROWTH)
    return text(line.games, size, theme.MUTED, text_align=_END, no_wrap=True)


def pair_row(pair: PairLine, size: float) -> ft.Control:
    score = [text(pair.score, size * 1.25, theme.INK, strong=True, text_align=CENTER, no_wrap=True)]
    if pair.level:
        score.append(text(pair.level, size * 0.8, theme.MUTED, text_align=CENTER))
    parts: list[ft.Control] = [
        text(pair.first, size, theme.INK, text_align=_END, expand=True),
        ft.Column(
            [*score], spacing=0, tight=True, horizontal_alignment=ft.CrossAxisAlignment.CENTER
        ),
        text(pair.second, size, theme.INK, expand=True),
    ]
    return named(pair.text, ft.Row(parts, spacing=10), container=True)


def balance_lines(viewport: Viewport, table: Standings) -> list[ft.Control]:
    """An evening: by money where there is any, or else by wins."""
    large, small = viewport.capped(16, _GROWTH), viewport.capped(13, _GROWTH)
    rows: list[ft.Control] = []
    for line in table_lines(table.ranked_by("money")):
        detail = f"{line.games}, {line.wins}" if line.money else line.games
        who = stack(
            text(line.name, large), text(detail, small, theme.MUTED), spacing=0, expand=True
        )
        parts = [badge(viewport, line.badge, 32), who, ranked_figure(line, large)]
        rows.append(ft.MergeSemantics(content=ft.Row(parts, spacing=10)))
    return rows
