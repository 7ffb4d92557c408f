"""A game as one row of a list."""

import flet as ft

from scorekeeper.club.colours import badges
from scorekeeper.game.tally import Sheet
from scorekeeper.present.words import progress_text, result_text, totals_text
from scorekeeper.rules import title
from scorekeeper.ui.kit.badge import badge
from scorekeeper.ui.kit.controls import note, stack, tappable, text
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.actions import Handler
from scorekeeper.ui.shell.viewport import Viewport

_MARK = 32


def game_row(viewport: Viewport, sheet: Sheet, when: str, on_click: Handler) -> ft.Control:
    game = sheet.game
    headline = result_text(sheet) if sheet.finished else progress_text(sheet)
    words = stack(
        text(headline, 16, None if sheet.finished else theme.ACCENT, strong=True),
        note(f"{totals_text(sheet)}\n{when} · {title(game.rules)}"),
        spacing=2,
        expand=True,
    )
    if sheet.counts:
        mark = badge(viewport, badges(game.owners)[sheet.leaders[0]], _MARK)
    else:
        icon = ft.Icons.PLAY_CIRCLE_OUTLINE if sheet.is_open else ft.Icons.REMOVE_CIRCLE_OUTLINE
        mark = ft.Icon(icon, size=_MARK, color=theme.ACCENT if sheet.is_open else theme.MUTED)
    row = ft.Row([mark, words], spacing=12)
    padded = ft.Container(row, padding=ft.Padding.symmetric(vertical=11), expand=True)
    return ft.MergeSemantics(content=tappable(padded, on_click, "row", 14))
