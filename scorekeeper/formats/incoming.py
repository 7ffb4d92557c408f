"""What the readers share: a file's size, its kind, and its text."""

import io
import re
from typing import Literal

from scorekeeper.errors import Refused
from scorekeeper.formats.limits import KB, MB
from scorekeeper.i18n import N_, _

Wanted = Literal["sheet", "rules", "backup"]

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_WANTED = {
    "sheet": N_("A scoresheet must be an XLSX, CSV or text file."),
    "rules": N_("House rules must be a TOML file."),
    "backup": N_("Choose a backup file that Scorekeeper made."),
}
# Files that get picked by mistake: how each starts, who reads it, and what to say elsewhere.
_KINDS = [
    (rb"PK\x03\x04", "sheet", N_("This is a workbook or a zip file.")),
    (rb"\xd0\xcf\x11\xe0", None, N_("This is an old XLS workbook, or one with a password.")),
    (rb"%PDF-", None, N_("This is a PDF.")),
    (rb"\x89PNG|\xff\xd8\xff", None, N_("This is a picture.")),
    (
        rb'\s*\{\s*"kind"\s*:\s*"scorekeeper-backup"',
        "backup",
        N_("This is a backup, which the app can restore."),
    ),
    (
        rb'\s*\{\s*"players"\s*:',
        None,
        N_(
            "This is a JSON scoresheet, which is for other programs to read. "
            "To move a game, send it as a backup or as CSV."
        ),
    ),
]


def size_text(size: int) -> str:
    return _("{size} MB", size=size // MB) if size >= MB else _("{size} KB", size=size // KB)


def wrong_file(cause: str, wanted: Wanted) -> Refused:
    return Refused(f"{cause} {_(_WANTED[wanted])}")


def check_file(data: bytes, wanted: Wanted, most: int) -> None:
    """Refuse a file that is empty, too large or plainly something else."""
    for start, reader, cause in _KINDS:
        if reader != wanted and re.match(start, data[:KB]):
            raise wrong_file(_(cause), wanted)
    if len(data) > most:
        raise Refused(_("The file is larger than the limit of {size}.", size=size_text(most)))
    if not data or data.isspace():
        raise Refused(_("The file is empty."))


def text_lines(data: bytes, wanted: Wanted, most: int) -> list[str]:
    """The lines of a text file, each ending in a plain newline whatever system saved it."""
    from charset_normalizer import from_bytes  # Slow to import in the phone app.

    check_file(data, wanted, most)
    # A sheet has too few words to judge by: on a larger sample, good UTF-8 with an unusual name
    # loses to Windows-1252. With the least sample, the first encoding that fits the file wins.
    match = from_bytes(
        data, steps=1, chunk_size=1, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    if match is None or "\0" in str(match):
        cause = _("This is not text in UTF-8, Windows-1252 or UTF-16 with a byte-order mark.")
        raise wrong_file(cause, wanted)
    return io.StringIO(str(match), newline=None).readlines()
