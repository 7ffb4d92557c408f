"""A game as one row of a list."""

import flet as ft

from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.ui.kit.badge import badge
from scorekeeper.ui.kit.controls import note, stack, tappable, text
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.actions import Handler
from scorekeeper.ui.shell.viewport import Viewport

_MARK = 32


def game_row(viewport: Viewport, sheet: Scoresheet, when: str, on_click: Handler) -> ft.Control:
    headline = sheet.result if sheet.tally.finished else sheet.progress
    words = stack(
        text(headline, 16, None if sheet.tally.finished else theme.ACCENT, strong=True),
        note(f"{sheet.totals_line}\n{when} · {sheet.title}"),
        spacing=2,
        expand=True,
    )
    if sheet.tally.counts:
        mark = badge(viewport, sheet.badge(sheet.winners[0]), _MARK)
    else:
        icon = (
            ft.Icons.PLAY_CIRCLE_OUTLINE if sheet.tally.is_open else ft.Icons.REMOVE_CIRCLE_OUTLINE
        )
        mark = ft.Icon(icon, size=_MARK, color=theme.ACCENT if sheet.tally.is_open else theme.MUTED)
    row = ft.Row([mark, words], spacing=12)
    padded = ft.Container(row, padding=ft.Padding.symmetric(vertical=11), expand=True)
    return ft.MergeSemantics(content=tappable(padded, on_click, "row", 14))
