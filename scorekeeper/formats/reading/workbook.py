"""The cells of an XLSX workbook, tab by tab."""

import io
import re
import warnings
import zipfile
from contextlib import closing
from datetime import datetime
from typing import Any

from scorekeeper.errors import Refused
from scorekeeper.formats.incoming import check_file, size_text, wrong_file
from scorekeeper.formats.limits import MAX_SHEET_BYTES, MAX_TABS, MAX_UNPACKED_BYTES
from scorekeeper.formats.reading.lines import Grid, check_lines, line_of
from scorekeeper.i18n import _

_LAST_ROW = 1_048_576
_MOST_CELLS = 4_000_000  # Empty ones too: a few bytes can name a cell in column 16,384.
# Read for its value, such a cell is like an empty one. An empty text is a saved value.
_UNSAVED = re.compile(rb'<c (?![^<>]*t="str")[^<>]*><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')

# What openpyxl cannot read, in a form that it can: Excel's Strict format, and an empty fill.
_MENDED = {
    b"purl.oclc.org/ooxml/spreadsheetml/": b"schemas.openxmlformats.org/spreadsheetml/2006/",
    b"purl.oclc.org/ooxml/officeDocument/": b"schemas.openxmlformats.org/officeDocument/2006/",
    **dict.fromkeys([b"<fill/>", b"<fill />", b"<fill></fill>"], b"<fill><patternFill/></fill>"),
}


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read_workbook(data: bytes) -> tuple[dict[str, Grid], bool]:
    """The tabs by name, and whether some formula was saved with no value, as a script may do."""
    check_file(data, "sheet", MAX_SHEET_BYTES)
    import openpyxl  # type: ignore[import-untyped]  # Slow to import.

    try:
        mended, lacks_values = io.BytesIO(), False
        with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(mended, "w") as copy:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise _too_large()
            for name in set(archive.namelist()):
                part = archive.read(name)
                lacks_values |= name.startswith("xl/worksheets/") and bool(_UNSAVED.search(part))
                for old, new in _MENDED.items():
                    part = part.replace(old, new)
                copy.writestr(name, part)
        with warnings.catch_warnings(action="ignore"):  # About styles, which are not read.
            book = openpyxl.load_workbook(mended, read_only=True, data_only=True, keep_links=False)
            with closing(book):
                if len(book.worksheets) > MAX_TABS:
                    raise Refused(_("A workbook can have {most} tabs at most.", most=MAX_TABS))
                tabs = {tab.title: _grid(tab) for tab in book.worksheets}
                return tabs, lacks_values
    except Refused:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file.
        cause = _("This is a damaged workbook, or another kind of zip file.")
        raise wrong_file(cause, "sheet") from None


def _too_large() -> Refused:
    size = size_text(MAX_UNPACKED_BYTES)
    return Refused(_("The workbook unpacks to more than the limit of {size}.", size=size))


def _grid(tab: Any) -> Grid:
    tab.reset_dimensions()  # Some programs write the wrong size.
    lines, cells = [], 0
    for number, values in enumerate(tab.iter_rows(values_only=True), 1):
        cells += len(values)
        if cells > _MOST_CELLS or number > _LAST_ROW:
            raise _too_large()
        if values and (line := line_of(number, map(_text, values))).cells:
            lines.append(line)
            check_lines(len(lines))
    return Grid(lambda start: iter(lines[start:]))


def _text(value: object) -> str:
    if isinstance(value, datetime):
        return value.date().isoformat()
    if isinstance(value, float):
        return f"{value:.12g}"
    return "" if value is None else str(value)
