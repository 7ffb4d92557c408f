"""A sheet to look at and not to touch: for a picture or a preview."""

import flet as ft

from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.ui.kit.controls import stack
from scorekeeper.ui.sheet import lines
from scorekeeper.ui.sheet.heads import heads_line, side_notes
from scorekeeper.ui.sheet.ruling import Ruling, ruling_of
from scorekeeper.ui.sheet.table_changes import arrivals, by_round, departures
from scorekeeper.ui.shell.viewport import Viewport

_LEAST_SEAT = 42  # Six fit the picture of a phone that is 360 wide.


def still_sheet(
    viewport: Viewport, sheet: Scoresheet, width: float, most: int, growth: float = 1.3
) -> ft.Control:
    """The last `most` rounds, after a shaded line that carries any before them.

    More seats than fit go in two tables, one under the other.
    """
    ruling = ruling_of(viewport, sheet, width)._replace(
        figure=viewport.capped(17, growth), height=42 * min(viewport.text_scale, growth)
    )
    if ruling.seat >= _LEAST_SEAT:
        return _table(sheet, ruling, most)
    half, room = (len(ruling.sides) + 1) // 2, width - ruling.gutter
    tables = [
        _table(sheet, ruling._replace(sides=sides, seat=room / sum(map(len, sides))), most)
        for sides in (ruling.sides[:half], ruling.sides[half:])
    ]
    return stack(*tables, spacing=16)


def _table(sheet: Scoresheet, ruling: Ruling, most: int) -> ft.Control:
    changes = by_round([*arrivals(sheet), *departures(sheet)])
    drawn = [lines.carried_line(row, ruling) for row in sheet.lines(-most - 1, -most)]
    for row in sheet.lines(-most):
        if words := changes.get(row.number - 1):
            drawn.append(lines.change_line(words, ruling))
        drawn.append(lines.scored_line(row, ruling))
    return stack(heads_line(sheet.sides, side_notes(sheet), ruling), *drawn, spacing=0)
