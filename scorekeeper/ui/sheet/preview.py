"""The end of a game's sheet, to look at and not to touch."""

import flet as ft

from scorekeeper.formats.readable import open_lines
from scorekeeper.game.tally import Sheet
from scorekeeper.i18n import ngettext
from scorekeeper.present.words import result_text
from scorekeeper.ui.kit.controls import note, stack, text
from scorekeeper.ui.sheet.still_sheet import still_sheet
from scorekeeper.ui.shell.viewport import Viewport

_ROUNDS_SHOWN = 8


def sheet_preview(viewport: Viewport, sheet: Sheet) -> ft.Control:
    rounds = ngettext("{n} round", "{n} rounds", len(sheet.rows))
    table = still_sheet(viewport, sheet, viewport.column, _ROUNDS_SHOWN)
    title = f"{result_text(sheet)} · {rounds}" if sheet.finished else result_text(sheet)
    return stack(text(title, 16, strong=True), table, *map(note, open_lines(sheet)), spacing=12)
