"""A sheet to look at and not to touch: for a picture or a preview."""

import flet as ft

from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.ui.kit.controls import stack
from scorekeeper.ui.sheet import lines
from scorekeeper.ui.sheet.heads import heads_line
from scorekeeper.ui.sheet.ruling import ruling_of
from scorekeeper.ui.shell.viewport import Viewport


def still_sheet(
    viewport: Viewport, sheet: Scoresheet, width: float, most: int, growth: float = 1.3
) -> ft.Control:
    """The last `most` rounds, after a shaded line that carries any before them."""
    ruling = ruling_of(viewport, sheet, width)._replace(
        figure=viewport.capped(17, growth), height=42 * min(viewport.text_scale, growth)
    )
    return stack(
        heads_line(sheet.sides, ruling),
        *(lines.carried_line(row, ruling) for row in sheet.lines(-most - 1, -most)),
        *(lines.scored_line(row, ruling) for row in sheet.lines(-most)),
        spacing=0,
    )
