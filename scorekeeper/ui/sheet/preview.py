"""The end of a game's sheet, to look at and not to touch."""

import flet as ft

from scorekeeper.i18n import ngettext
from scorekeeper.present.notes import open_lines
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.ui.kit.controls import note, stack, text
from scorekeeper.ui.sheet.still_sheet import still_sheet
from scorekeeper.ui.shell.viewport import Viewport

_ROUNDS_SHOWN = 8


def sheet_preview(viewport: Viewport, sheet: Scoresheet) -> ft.Control:
    rounds = ngettext("{n} round", "{n} rounds", len(sheet.tally.rows))
    table = still_sheet(viewport, sheet, viewport.column, _ROUNDS_SHOWN)
    title = f"{sheet.result} · {rounds}" if sheet.tally.finished else sheet.result
    return stack(text(title, 16, strong=True), table, *map(note, open_lines(sheet)), spacing=12)
