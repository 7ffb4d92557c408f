"""The scoresheet as one picture for a chat app: always on light paper, at one text size."""

import flet as ft

from scorekeeper.club.colours import badges
from scorekeeper.formats import readable
from scorekeeper.game.tally import Sheet
from scorekeeper.i18n import _
from scorekeeper.present.summary import summary
from scorekeeper.present.words import takeover_lines
from scorekeeper.text.numbers import with_minus
from scorekeeper.ui.kit.badge import badge
from scorekeeper.ui.kit.controls import stack, text
from scorekeeper.ui.sheet.chart import chart
from scorekeeper.ui.sheet.still_sheet import still_sheet
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.viewport import Viewport

MOST_ROUNDS = 20  # Chat apps shrink a taller picture until it cannot be read.
_MARGIN = 14


def picture(viewport: Viewport, sheet: Sheet) -> ft.Control:
    game, width = sheet.game, viewport.column - 2 * _MARGIN
    heading = readable.heading(sheet)

    def words(
        value: str, size: float, color: str = theme.MUTED, strong: bool = False
    ) -> ft.Control:
        return text(value, viewport.capped(size, 1), color, strong=strong)

    def in_full(standing: readable.Standing) -> ft.Control:
        """The name is a text of its own: in one line, an Urdu name would reorder the figures."""
        why = stack(
            words(standing.name, 12, theme.INK, True),
            *([words(standing.reason, 10.5)] if standing.reason else []),
            spacing=0,
            expand=True,
        )
        figure = words(with_minus(standing.money or standing.total), 13, theme.INK, True)
        return ft.Row([badge(viewport, badges(game.owners)[standing.seat], 22), why, figure])

    notes = [_("Under each score: call/tricks. A miss is circled.")]
    if earlier := sheet.rows[:-MOST_ROUNDS]:
        notes.append(_("The shaded line carries rounds 1 to {number}.", number=len(earlier)))
    notes += [*readable.open_lines(sheet), *takeover_lines(game)]
    if any(row.round.corrected for row in sheet.rows[-MOST_ROUNDS:]):
        notes.append(f"• {_('corrected')}")

    headline = viewport.shrunk(viewport.capped(24, 1), heading.result, width, 16)
    parts = [
        stack(
            words(" · ".join(filter(None, [heading.title, heading.date])), 13, theme.ACCENT, True),
            text(heading.result, headline, theme.INK, strong=True),
            spacing=0,
        ),
        still_sheet(viewport, sheet, width, MOST_ROUNDS, growth=1),
        words(" ".join(notes), 10.5),
        *map(in_full, readable.by_place(sheet)),
        *([chart(sheet, width)] if sheet.rows else []),
        ft.Divider(height=1, color=theme.RULE),
        *(
            stack(
                words(topic.heading, 10.5, theme.INK, True),
                words(" ".join(topic.sentences), 10.5),
                spacing=0,
            )
            for topic in summary(game.rules, game.seats)
        ),
    ]
    paper = ft.Container(stack(*parts, spacing=7), padding=_MARGIN, bgcolor=theme.CARD)
    return ft.Container(
        paper, theme=theme.theme(dark=False), theme_mode=ft.ThemeMode.LIGHT, width=viewport.column
    )
