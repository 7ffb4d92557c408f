"""The formats that a scoresheet, or the whole history, can leave the app in."""

import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from importlib.util import find_spec
from typing import Generic, TypeVar

from scorekeeper.formats import csv_writer, history, json_writer, xlsx
from scorekeeper.present.scoresheet import Scoresheet

T = TypeVar("T")

_NAME_BYTES = 24  # Of each player's name, in a file's name.


@dataclass(frozen=True)
class Format(Generic[T]):
    extension: str
    mime: str
    write: Callable[[T], bytes]
    needs: tuple[str, ...] = ()
    binary: bool = False

    @property
    def is_available(self) -> bool:
        """Whether this platform has its libraries."""
        return all(map(find_spec, self.needs))


# These libraries are slow to load, so each is imported on first use.
def _text(sheet: Scoresheet) -> bytes:
    from scorekeeper.formats.text import write_text

    return write_text(sheet)


def _pdf(sheet: Scoresheet) -> bytes:
    from scorekeeper.formats.pdf.sheets import write_pdf

    return write_pdf(sheet)


_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
FORMATS: dict[str, Format[Scoresheet]] = {
    "text": Format("txt", "text/plain", _text),
    "json": Format("json", "application/json", json_writer.write_json),
    "csv": Format("csv", "text/csv", csv_writer.write_csv),
    "xlsx": Format("xlsx", _XLSX, xlsx.write_xlsx, ("xlsxwriter",), binary=True),
    "pdf": Format("pdf", "application/pdf", _pdf, ("fpdf", "uharfbuzz"), binary=True),
}
HISTORY_FORMATS: dict[str, Format[Iterable[Scoresheet]]] = {
    "csv": Format("csv", "text/csv", history.write_history_csv),
    "xlsx": Format("xlsx", _XLSX, history.write_history_xlsx, ("xlsxwriter",), binary=True),
}
EXPORTS = ("json", *HISTORY_FORMATS, "backup", "accounts")  # Of all that is stored.


def file_name(sheet: Scoresheet, extension: str) -> str:
    """For example "scores-2027-01-02-1930-Asha-Bikash.pdf"."""
    started = sheet.game.when
    when = f"{datetime.fromtimestamp(started / 1000):%Y-%m-%d-%H%M}" if started else ""
    parts = ["scores", when, *map(_letters, sheet.names)]
    return f"{'-'.join(filter(None, parts))}.{extension}"


def titled_file_name(title: str, extension: str) -> str:
    words = filter(None, map(_letters, title.split()[:6]))
    return f"{'-'.join(words) or 'scorekeeper'}.{extension}"


def _letters(name: str) -> str:
    kept = "".join(c for c in name if unicodedata.category(c)[0] in "LMN")
    return kept.encode()[:_NAME_BYTES].decode(errors="ignore")
