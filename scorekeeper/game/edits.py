"""Which cells of a record each author has changed, so that two copies can tell where they parted.

An author is one run of the app on one device. Its log only grows, as in " 1:c0c1 2:c0": the
round, then a letter for the field and a digit for the seat. Round 0 holds the fields of the whole
record. What one copy's logs have beyond the other's is what the other has not seen.
"""

import re
import secrets
from collections.abc import Iterable, Mapping

Edits = dict[str, str]  # A log for each author.
CellKey = tuple[int, str]

# The whole log of a record from format 1, where any cell may have been changed.
UNKNOWN = "*"
ANY_CELL: CellKey = (0, UNKNOWN)
KEPT: CellKey = (0, "k")  # Put back after a deletion.

_ROUND = re.compile(r"(\d{1,6}):(\S*)", re.ASCII)
_FIELD = re.compile(r"[A-Za-z]\d*", re.ASCII)


def new_author() -> str:
    return secrets.token_hex(4)


def _last_round(log: str) -> str:
    return log.rpartition(" ")[2].partition(":")[0]


def noted(edits: Edits, author: str, cells: Iterable[CellKey]) -> Edits:
    """The edits, after `author` has changed these cells."""
    log = edits.get(author, "")
    added, last = [], _last_round(log)
    for number, field in sorted(cells):
        added.append(field if str(number) == last else f" {number}:{field}")
        last = str(number)
    return edits | {author: log + "".join(added)} if added else edits


def unseen(edits: Edits, by: Edits) -> set[CellKey]:
    """The cells that one copy has changed since it parted from the copy `by`."""
    cells = set()
    for author, log in edits.items():
        known = by.get(author, "")
        if known.startswith(log):
            continue
        if log == UNKNOWN:
            cells.add(ANY_CELL)
        shared = known if log.startswith(known) else ""
        for number, fields in _ROUND.findall(f"{_last_round(shared)}:{log[len(shared) :]}"):
            cells.update((int(number), field) for field in _FIELD.findall(fields))
    return cells


def joined(one: Edits, other: Edits) -> Edits:
    """The edits of a copy that has seen both."""
    return one | {author: max(log, one.get(author, "")) for author, log in other.items()}


def lengths(edits: Edits) -> dict[str, int]:
    return {author: len(log) for author, log in edits.items()}


def all_seen(edits: Edits, seen: Mapping[str, int]) -> bool:
    return all(len(log) <= seen.get(author, 0) for author, log in edits.items())
