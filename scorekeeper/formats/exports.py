"""The formats that a scoresheet can leave the app in."""

import unicodedata
from dataclasses import dataclass
from datetime import datetime
from importlib import import_module
from importlib.util import find_spec

from scorekeeper.game.sheet import Sheet

_NAME_BYTES = 24  # Of each player's name, in a file's name.


@dataclass(frozen=True)
class Format:
    key: str
    extension: str
    mime: str
    module: str  # Holds `write_<key>`. Imported on first use, since its libraries are slow to load.
    needs: tuple[str, ...] = ()
    binary: bool = False

    def write(self, sheet: Sheet) -> bytes:
        writer = getattr(import_module(f"{__package__}.{self.module}"), f"write_{self.key}")
        data: bytes = writer(sheet)
        return data


_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
FORMATS = {
    format.key: format
    for format in (
        Format("text", "txt", "text/plain", "text"),
        Format("json", "json", "application/json", "json_writer"),
        Format("csv", "csv", "text/csv", "csv_writer"),
        Format("xlsx", "xlsx", _XLSX, "xlsx", ("xlsxwriter",), binary=True),
        Format("pdf", "pdf", "application/pdf", "pdf", ("fpdf", "uharfbuzz"), binary=True),
    )
}


def available() -> list[Format]:
    """The formats whose libraries this platform has."""
    return [format for format in FORMATS.values() if all(map(find_spec, format.needs))]


def file_name(sheet: Sheet, extension: str) -> str:
    """For example "scores-2027-01-02-1930-Asha-Bikash.pdf"."""
    started = sheet.game.started
    when = f"{datetime.fromtimestamp(started / 1000):%Y-%m-%d-%H%M}" if started else ""
    parts = ["scores", when, *map(_letters, sheet.game.names)]
    return f"{'-'.join(filter(None, parts))}.{extension}"


def titled_file_name(title: str, extension: str) -> str:
    words = filter(None, map(_letters, title.split()[:6]))
    return f"{'-'.join(words) or 'scorekeeper'}.{extension}"


def _letters(name: str) -> str:
    kept = "".join(c for c in name if unicodedata.category(c)[0] in "LMN")
    return kept.encode()[:_NAME_BYTES].decode(errors="ignore")
