"""A scoresheet as a workbook: numbers as numbers, and every name as text."""

import io
from typing import Any

from scorekeeper.formats.ink import ACCENT, INK, MUTED, RULE, TINT
from scorekeeper.i18n import _
from scorekeeper.present.cells import Cell
from scorekeeper.present.notes import column_labels, foot, has_miss, money_lines, table_notes
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.present.summary import game_summary

Style = dict[str, Any]

_NAMES_ROW = 2
_FIRST_ROUND = _NAMES_ROW + 2
_POINTS = 2  # Among a player's columns.
_A4 = 9
_RULES_WIDTH = 90  # Characters.
_LINE_HEIGHT = 15

COLUMN_TITLE: Style = {"bold": True, "bg_color": ACCENT, "font_color": "#FFFFFF"}
_TITLE: Style = {"bold": True, "font_size": 16, "font_color": ACCENT}
_NOTE: Style = {"font_color": MUTED}
_HEAD: Style = {"bg_color": ACCENT, "font_color": "#FFFFFF", "align": "center"}
_NAME: Style = _HEAD | {"bold": True, "text_wrap": True, "valign": "vcenter"}
_CELL: Style = {"bottom": 1, "border_color": RULE, "align": "center"}
_FIRST: Style = {"left": 1, "border_color": RULE}
_FOOT: Style = {"bold": True, "bg_color": TINT}


def _score_style(*, tenths: bool, missed: bool = False) -> Style:
    figure = "0.0" if tenths else "0"
    shape = f"\\({figure}\\);\\(-{figure}\\)" if missed else f"{figure}_);-{figure}_)"
    return _CELL | {"align": "right", "num_format": shape}


def new_workbook(file: io.BytesIO, **options: object) -> Any:
    import xlsxwriter  # type: ignore[import-untyped]  # Slow to load.

    return xlsxwriter.Workbook(file, options)


def new_page(book: Any, name: str) -> Any:
    """A worksheet that takes every string as text, whatever it looks like."""
    page = book.add_worksheet(name)
    page.add_write_handler(str, _write_text)
    return page


def _write_text(page: Any, row: int, column: int, text: str, format: Any = None) -> Any:
    if not text:
        return page.write_blank(row, column, None, format)
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would take this for its own markup. In pieces it is escaped.
        return page.write_rich_string(
            row, column, text[0], text[1], text[2:], *filter(None, [format])
        )
    return page.write_string(row, column, text, format)


class _Page:
    def __init__(self, book: Any, name: str) -> None:
        self._book, self._formats = book, dict[tuple[Any, ...], Any]()
        self.sheet = new_page(book, name)
        self.sheet.hide_gridlines(2)
        self.sheet.set_paper(_A4)
        self.sheet.fit_to_pages(1, 0)

    def _format(self, style: Style) -> Any:
        key = tuple(style.items())
        if key not in self._formats:
            self._formats[key] = self._book.add_format({"font_color": INK} | style)
        return self._formats[key]

    def put(self, row: int, column: int, value: str | float | None, style: Style) -> None:
        self.sheet.write(row, column, value, self._format(style))

    def span(self, row: int, column: int, columns: int, text: str, style: Style) -> None:
        self.sheet.merge_range(row, column, row, column + columns - 1, text, self._format(style))


def write_xlsx(sheet: Scoresheet) -> bytes:
    file = io.BytesIO()
    with new_workbook(file, in_memory=True) as book:
        _scores(_Page(book, _("Scores")), sheet)
        _rules(_Page(book, _("Rules")), sheet)
    return file.getvalue()


def _scores(page: _Page, sheet: Scoresheet) -> None:
    lines, seats = sheet.lines(), sheet.by_seat
    page.put(0, 0, sheet.title, _TITLE)
    page.put(1, 0, " · ".join(filter(None, (sheet.date, sheet.result))), {"bold": True})
    page.put(_NAMES_ROW, 0, None, _HEAD)
    page.put(_NAMES_ROW + 1, 0, _("Round"), _HEAD)
    page.sheet.freeze_panes(_FIRST_ROUND, 1)
    page.sheet.repeat_rows(_NAMES_ROW, _NAMES_ROW + 1)
    page.sheet.set_landscape()
    for line in lines:
        page.put(_FIRST_ROUND + line.number - 1, 0, line.number, _CELL | _NOTE)
    table = [line.cells for line in lines]
    is_marked = any(cell.marks for cells in table for cell in cells)
    labels = [*column_labels(), *([_("Marks")] if is_marked else [])]
    for seat in range(sheet.game.seats):
        _player(page, sheet, seat, [cells[seat] for cells in table], labels)
    longest = max(map(len, sheet.names))
    page.sheet.set_row(_NAMES_ROW, 6 + _LINE_HEIGHT * (1 + longest // 22))

    _hands(page, sheet, 1 + sheet.game.seats * len(labels))

    shape = _score_style(tenths=sheet.has_tenths)["num_format"]
    figures: dict[str, tuple[list[float | None], str]] = {
        _("Total"): ([side.total.number for side in seats], shape),
        _("Bags"): ([side.bags for side in seats], "0_)"),
        _("Place"): ([side.place or None for side in seats], "0_)"),
        _("Money"): ([side.money_number for side in seats], "+0.00_);-0.00_);0.00_)"),
    }
    below, labelled = _FIRST_ROUND + len(lines), foot(sheet)
    for row, label in enumerate(labelled, below):
        values, shape = figures[label]
        page.put(row, 0, label, _FOOT | {"align": "center"})
        for column in range(len(values) * len(labels)):
            seat, part = divmod(column, len(labels))
            style = _FOOT | {"num_format": shape} | ({} if part else _FIRST)
            page.put(row, 1 + column, values[seat] if part == _POINTS else None, style)

    key = [_("A missed call is in brackets.")] if has_miss(sheet) else []
    notes = [*key, *table_notes(sheet), *money_lines(sheet)]
    for row, note in enumerate(notes, below + len(labelled) + 1):
        page.put(row, 0, note, _NOTE)


def _hands(page: _Page, sheet: Scoresheet, left: int) -> None:
    hands = sheet.hand_columns
    for column, (title, values) in enumerate(hands.items(), left):
        page.put(_NAMES_ROW, column, None, _HEAD | _FIRST)
        page.put(_NAMES_ROW + 1, column, title, _HEAD | _FIRST)
        page.sheet.set_column(column, column, 11)
        for line, value in enumerate(values, _FIRST_ROUND):
            page.put(line, column, value, _CELL | _FIRST | _NOTE)


def _player(
    page: _Page, sheet: Scoresheet, seat: int, cells: list[Cell], labels: list[str]
) -> None:
    left = 1 + seat * len(labels)
    page.span(_NAMES_ROW, left, len(labels), sheet.names[seat], _NAME | _FIRST)
    for part, label in enumerate(labels):
        page.put(_NAMES_ROW + 1, left + part, label, _HEAD if part else _HEAD | _FIRST)
    widths = [7, 7, 11, 7]
    for line, cell in enumerate(cells, _FIRST_ROUND):
        call, tricks = cell.values
        page.put(line, left, call, _CELL | _FIRST)
        page.put(line, left + 1, tricks, _CELL)
        style = _score_style(tenths=sheet.has_tenths, missed=cell.missed)
        page.put(line, left + _POINTS, cell.points_number if cell.shown_points else None, style)
        if len(labels) > _POINTS + 1:
            marks = ", ".join(mark.words for mark in cell.marks)
            page.put(line, left + _POINTS + 1, marks, _CELL | _NOTE | {"align": "left"})
            widths[-1] = max(widths[-1], len(marks))
    for part, label in enumerate(labels):
        page.sheet.set_column(left + part, left + part, max(widths[part], len(label)))


def _rules(page: _Page, sheet: Scoresheet) -> None:
    page.put(0, 0, sheet.title, _TITLE)
    page.sheet.set_column(0, 0, 20)
    page.sheet.set_column(1, 1, _RULES_WIDTH)
    for line, topic in enumerate(game_summary(sheet.tally), 2):
        page.put(line, 0, topic.heading, {"bold": True, "valign": "top"})
        page.put(line, 1, topic.text(), {"text_wrap": True, "valign": "top"})
        page.sheet.set_row(line, 6 + _LINE_HEIGHT * (1 + len(topic.text()) // _RULES_WIDTH))
