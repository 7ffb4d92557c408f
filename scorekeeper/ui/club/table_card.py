"""An evening or a season as the 4:5 card for a chat."""

from typing import Any
from unicodedata import category

import flet as ft

from scorekeeper.club.standings import Standings
from scorekeeper.i18n import _, digits, in_line
from scorekeeper.present.standings import TableLine, leaves_out, table_lines
from scorekeeper.present.words import games_text, more_text, wins_text
from scorekeeper.ui.club.on_top import top_banner
from scorekeeper.ui.club.standings_table import bar, money_figure
from scorekeeper.ui.kit.badge import badge
from scorekeeper.ui.kit.controls import CENTER, stack, text
from scorekeeper.ui.kit.felt import felt
from scorekeeper.ui.share.share_card import WIDTH, card_viewport, share_card
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.part import Part
from scorekeeper.ui.shell.viewport import Viewport

_MOST_ROWS, _ROOMY_ROWS = 8, 5
_END = ft.TextAlign.END


def _line(viewport: Viewport, table: Standings, line: TableLine) -> ft.Control:
    row, mark = line.row, line.badge
    size, roomy = viewport.capped, len(table.rows) <= _ROOMY_ROWS
    usual, letters = 15 if roomy else 13, sum(category(c) != "Mn" for c in row.player.name)
    # A name is never cut: a long one is set smaller, and the longest take the room of the bar.
    name_size = usual if letters <= 15 else 12 if letters <= 19 else 10 if letters <= 40 else 8
    if roomy and letters > 19:
        name_size += 2
    who: list[ft.Control] = [text(row.player.name, size(name_size, 1), theme.INK, strong=True)]
    if roomy and letters <= 40:
        who.append(bar(row.wins, max(one.wins for one in table.rows), mark.colour))
    parts = [
        text(digits(row.rank), size(12, 1), theme.MUTED, width=14, text_align=CENTER),
        badge(viewport, mark, 28 if roomy else 22),
        stack(*who, spacing=2, expand=True),
        text(wins_text(row.wins), size(usual - 1, 1), theme.INK, width=56, text_align=_END),
    ]
    if line.money:
        widest = max(len(money_figure(one.money, 1).value) for one in table.rows)
        figure = money_figure(row.money, size(13, 1))
        figure.width, figure.text_align = widest * 8.5 + 4, _END
        parts.append(figure)
    return ft.Container(ft.Row(parts, spacing=6), padding=ft.Padding(8, 0, 12, 0), expand=True)


@Part
def table_card(
    screen: Viewport, title: str, about: str, table: Standings, shot: ft.Ref[Any]
) -> ft.Control:
    viewport, rows = card_viewport(screen), table_lines(table, _MOST_ROWS)
    under, disc = (
        f"{in_line(title)} · {games_text(table.games)}",
        56 if len(rows) <= _ROOMY_ROWS else 40,
    )
    banner = top_banner(viewport, WIDTH, table, under, disc, 1)
    lines: list[ft.Control] = []
    for row in rows:
        lines += [ft.Divider(height=1, color=theme.RULE), _line(viewport, table, row)]
    body: list[ft.Control] = [
        ft.Container(
            ft.Column(lines[1:], spacing=0),
            bgcolor=theme.CARD,
            border=ft.Border.all(1, theme.RULE),
            border_radius=theme.RADIUS,
            expand=True,
        )
    ]
    more = len(table.rows[_MOST_ROWS:])
    notes = [more_text(more)] if more else []
    notes += [leaves_out(len(table.left_out))] if table.left_out else []
    if notes:
        body.append(
            text(" · ".join(notes), viewport.capped(10.5, 1), theme.MUTED, text_align=CENTER)
        )
    top = felt(banner, padding=ft.Padding.only(top=10, bottom=14))
    return share_card(screen, _("The standings as a picture"), top, body, about, shot)
