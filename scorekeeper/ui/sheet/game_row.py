"""A game as one row of a list."""

import flet as ft

from scorekeeper.club.colours import Badge
from scorekeeper.i18n import digits
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.ui.kit.badge import badge
from scorekeeper.ui.kit.controls import line, named, stack, tappable, text
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.actions import Handler
from scorekeeper.ui.shell.viewport import Viewport

_MARK, _SMALL = 32, 18
_MOST_BADGES = 4


def game_row(viewport: Viewport, sheet: Scoresheet, when: str, on_click: Handler) -> ft.Control:
    """Who won and with what. The others are their badges, in the order of their places."""
    tally, size = sheet.tally, viewport.capped(16, 1.5)
    headline = sheet.result if tally.finished else sheet.progress
    words = stack(
        text(headline, size, None if tally.finished else theme.ACCENT, strong=True),
        line(f"{when} · {sheet.title}", viewport.capped(13, 1.3), theme.MUTED),
        spacing=0,
        expand=True,
    )
    discs = [disc for side in sheet.by_place for disc in side.badges]
    if tally.counts:
        mark = badge(viewport, discs.pop(0), _MARK)
        total = [text(sheet.by_place[0].total.shown, size, strong=True, no_wrap=True)]
    else:
        icon = ft.Icons.PLAY_CIRCLE_OUTLINE if tally.is_open else ft.Icons.REMOVE_CIRCLE_OUTLINE
        mark = ft.Icon(icon, size=_MARK, color=theme.ACCENT if tally.is_open else theme.MUTED)
        total = []
    figures = ft.Column(
        [*total, _others(viewport, discs)],
        spacing=1,
        tight=True,
        horizontal_alignment=ft.CrossAxisAlignment.END,
    )
    parts = [mark, words, named(sheet.totals_line, figures)]
    row = ft.Row(parts, spacing=10, expand=True, margin=ft.Margin.symmetric(vertical=8))
    return ft.MergeSemantics(content=tappable(row, on_click, "row", 12))


def _others(viewport: Viewport, discs: list[Badge]) -> ft.Control:
    shown = discs if len(discs) <= _MOST_BADGES else discs[: _MOST_BADGES - 1]
    parts = [badge(viewport, disc, _SMALL) for disc in shown]
    if more := len(discs) - len(shown):
        parts.append(text(f"+{digits(more)}", viewport.capped(12, 1), theme.MUTED))
    return ft.Row(parts, spacing=2, tight=True)
