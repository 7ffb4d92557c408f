"""An evening or a season as the card for a chat. It grows to hold a club."""

from typing import Any

import flet as ft

from scorekeeper.club.standings import Standings
from scorekeeper.i18n import _, in_line
from scorekeeper.present.standings import (
    TableLine,
    not_shown,
    pair_lines,
    ranking_text,
    table_lines,
)
from scorekeeper.present.words import games_text
from scorekeeper.ui.club.on_top import top_banner
from scorekeeper.ui.club.standings_table import bar, money_figure, pair_row, ranked_figure, widest
from scorekeeper.ui.kit.badge import badge
from scorekeeper.ui.kit.controls import CENTER, stack, text
from scorekeeper.ui.kit.felt import felt
from scorekeeper.ui.share.share_card import HEIGHT, MARGIN, WIDTH, card_viewport, share_card
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.part import Part
from scorekeeper.ui.shell.viewport import Viewport

_MOST_ROWS, _ROOMY_ROWS, _MOST_PAIRS = 24, 5, 3
_ROW, _PAIR = 28, 40  # The least height of each.
_AROUND = 226  # The height of all else: the banner, the notes and the foot.
_BESIDE_NAME = 2 * MARGIN + 84  # The margins, the rank and the badge.


def _figures(viewport: Viewport, lines: list[TableLine], size: float) -> list[list[ft.Text]]:
    """For each line, the figure that ranks it and any money. Each column has one width."""
    table, small = lines[0].table, viewport.capped(12, 1)
    columns = [[ranked_figure(line, viewport.capped(size, 1)) for line in lines]]
    if table.for_money and table.rank_by != "money":
        columns.insert(0, [money_figure(line.row.money, small) for line in lines])
    for column in columns:
        width = widest(viewport, column)
        for figure in column:
            figure.width, figure.text_align = width, ft.TextAlign.END
    return [list(figures) for figures in zip(*columns, strict=True)]


def _line(viewport: Viewport, line: TableLine, figures: list[ft.Text], roomy: bool) -> ft.Control:
    room = WIDTH - _BESIDE_NAME - sum((figure.width or 0) + 6 for figure in figures)
    # A name is never cut: a long one is set smaller, and the longest take a second line.
    size = viewport.shrunk(viewport.capped(15 if roomy else 13, 1), line.name, room, 9)
    who: list[ft.Control] = [text(line.name, size, theme.INK, strong=True)]
    if roomy and line.bar and viewport.width_of(line.name, size) <= room + 1:
        who.append(bar(*line.bar, line.badge.colour))
    parts = [
        text(line.rank, viewport.capped(12, 1), theme.MUTED, width=18, text_align=CENTER),
        badge(viewport, line.badge, 28 if roomy else 22),
        stack(*who, spacing=2, expand=True),
        *figures,
    ]
    return ft.Container(ft.Row(parts, spacing=6), padding=ft.Padding(6, 0, 12, 0), expand=True)


@Part
def table_card(
    screen: Viewport, title: str, about: str, table: Standings, shot: ft.Ref[Any]
) -> ft.Control:
    viewport, lines = card_viewport(screen), table_lines(table, _MOST_ROWS)
    pairs = pair_lines(table, _MOST_PAIRS)
    roomy = len(lines) + len(pairs) <= _ROOMY_ROWS
    under = f"{in_line(title)} · {games_text(table.games)}"
    banner = top_banner(viewport, WIDTH, table, under, 56 if roomy and not pairs else 40, 1)
    rows: list[ft.Control] = []
    for line, figures in zip(lines, _figures(viewport, lines, 14 if roomy else 13), strict=True):
        rows += [ft.Divider(height=1, color=theme.RULE), _line(viewport, line, figures, roomy)]
    ruled = ft.Container(
        ft.Column(rows[1:], spacing=0),
        bgcolor=theme.CARD,
        border=ft.Border.all(1, theme.RULE),
        border_radius=theme.RADIUS,
        expand=True,
    )
    notes = " · ".join([*not_shown(table, len(lines)), ranking_text(table)])
    body = [
        ruled,
        *(pair_row(pair, viewport.capped(12, 1)) for pair in pairs),
        text(notes, viewport.capped(10.5, 1), theme.MUTED, text_align=CENTER),
    ]
    top = felt(banner, padding=ft.Padding.only(top=10, bottom=14))
    height = max(HEIGHT, _AROUND + _ROW * len(lines) + _PAIR * len(pairs))
    return share_card(screen, _("The standings as a picture"), top, body, about, shot, height)
