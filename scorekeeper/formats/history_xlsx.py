"""The table of every game as a workbook, written a row at a time."""

import io
from collections.abc import Iterable
from itertools import chain
from typing import Any

import xlsxwriter  # type: ignore[import-untyped]

from scorekeeper.formats.history import COLUMNS, rows_of
from scorekeeper.formats.ink import ACCENT
from scorekeeper.formats.xlsx import write_text
from scorekeeper.present.scoresheet import Scoresheet

MOST_ROWS = 1_048_575  # What a worksheet holds below its heading. The rest go on to another.
_WIDTHS = {"Date": 11, "Rules": 22, "Player": 18, "Corrected": 12, "Game": 23, "Evening": 23}


def write_history_xlsx(sheets: Iterable[Scoresheet]) -> bytes:
    file = io.BytesIO()
    options = {"constant_memory": True, "default_date_format": "yyyy-mm-dd"}
    with xlsxwriter.Workbook(file, options) as book:
        page, line = _new_page(book), 0
        for cells in chain.from_iterable(map(rows_of, sheets)):
            if line == MOST_ROWS:
                page, line = _new_page(book), 0
            line += 1
            for column, cell in enumerate(cells):
                if isinstance(cell, str):
                    write_text(page, line, column, cell)
                elif isinstance(cell, int | float):
                    page.write_number(line, column, cell)
                elif cell:
                    page.write_datetime(line, column, cell)
    return file.getvalue()


def _new_page(book: Any) -> Any:
    earlier = len(book.worksheets())
    page = book.add_worksheet(f"Games {earlier + 1}" if earlier else "Games")
    for column, title in enumerate(COLUMNS):
        page.set_column(column, column, _WIDTHS.get(title, 8))
    heading = book.add_format({"bold": True, "bg_color": ACCENT, "font_color": "#FFFFFF"})
    page.write_row(0, 0, COLUMNS, heading)
    page.freeze_panes(1, 0)
    return page
