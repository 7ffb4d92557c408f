"""The scoresheet as one picture for a chat app: always on light paper, at one text size."""

from typing import Any

import flet as ft

from scorekeeper.i18n import _
from scorekeeper.present.notes import legend, table_notes
from scorekeeper.present.scoresheet import Scoresheet, Standing
from scorekeeper.present.summary import game_summary
from scorekeeper.rules.wording import in_table_words
from scorekeeper.text.numbers import with_minus
from scorekeeper.ui.kit.badge import badge
from scorekeeper.ui.kit.controls import named, stack, text
from scorekeeper.ui.sheet.chart import chart
from scorekeeper.ui.sheet.still_sheet import still_sheet
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.part import Part
from scorekeeper.ui.shell.viewport import Viewport

MOST_ROUNDS = 20  # Chat apps shrink a taller picture until it cannot be read.
_MARGIN = 14


def _key(sheet: Scoresheet) -> list[str]:
    """Most marks are written as words, unless a cell has several."""
    lines = sheet.lines(-MOST_ROUNDS)
    is_crowded = any(len(cell.marks) > 1 for line in lines for cell in line.cells)
    key = legend(lines) if is_crowded else legend(lines, "outright", "corrected")
    # A sign stays with its meaning.
    return [in_table_words(sheet.game.rules, entry).replace(" ", "\u00a0") for entry in key]


@Part
def picture(viewport: Viewport, sheet: Scoresheet, shot: ft.Ref[Any]) -> ft.Control:
    width = viewport.column - 2 * _MARGIN

    def words(
        value: str, size: float, color: str = theme.MUTED, strong: bool = False
    ) -> ft.Control:
        return text(value, viewport.capped(size, 1), color, strong=strong)

    def in_full(side: Standing) -> ft.Control:
        reason = [words(sheet.reason(side), 10.5)] if side.money else []
        why = stack(words(side.name, 12, theme.INK, True), *reason, spacing=0, expand=True)
        figure = words(with_minus(side.money) or side.total.shown, 13, theme.INK, True)
        return ft.Row([*(badge(viewport, disc, 22) for disc in side.badges), why, figure])

    notes = [
        in_table_words(sheet.game.rules, _("Under each score: call/tricks. A miss is circled."))
    ]
    if earlier := sheet.tally.rows[:-MOST_ROUNDS]:
        notes.append(_("The shaded line carries rounds 1 to {number}.", number=len(earlier)))
    notes += [*table_notes(sheet), *_key(sheet)]
    headline = viewport.shrunk(viewport.capped(24, 1), sheet.result, width, 16)
    parts = [
        stack(
            words(" · ".join(filter(None, [sheet.title, sheet.date])), 13, theme.ACCENT, True),
            text(sheet.result, headline, theme.INK, strong=True),
            spacing=0,
        ),
        still_sheet(viewport, sheet, width, MOST_ROUNDS, growth=1),
        words(" ".join(notes), 10.5),
        *map(in_full, sheet.by_place),
        *([chart(sheet, width)] if sheet.tally.rows else []),
        ft.Divider(height=1, color=theme.RULE),
        *(
            stack(
                words(topic.heading, 10.5, theme.INK, True),
                words(" ".join(topic.sentences), 10.5),
                spacing=0,
            )
            for topic in game_summary(sheet.tally)
        ),
    ]
    paper = ft.Container(stack(*parts, spacing=7), padding=_MARGIN, bgcolor=theme.CARD)
    by_day = ft.Container(
        paper, theme=theme.theme(dark=False), theme_mode=ft.ThemeMode.LIGHT, width=viewport.column
    )
    captured = ft.Screenshot(content=by_day, ref=shot)
    return named(_("The scoresheet as a picture"), captured, image=True, container=True)
