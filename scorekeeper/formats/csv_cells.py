"""One cell of a CSV sheet, as people and spreadsheets write it. Each reader raises Refused."""

import re
from decimal import Decimal

from scorekeeper.errors import Refused, excerpt
from scorekeeper.i18n import _
from scorekeeper.rules.numbers import TENTHS

_YES = {"yes", "y", "true", "1", "x", "✓", "✔"}
_NO = {"no", "n", "false", "0"}
_SIGNS = str.maketrans({"−": "-", "–": "-", "—": "-", "٫": "."})
_NUMBER = re.compile(r"[-+]?(\d*\.?\d+|\d+\.)([eE][-+]?\d{1,2})?")
_GROUPED = {
    mark: re.compile(rf"[-+]?(?!0)\d{{1,3}}(\{mark}\d{{2,3}})*\{mark}\d{{3}}") for mark in ",."
}
_ROUND = re.compile(r"(?:round|rd?|hand|deal|#)?\.? ?(['+]?\d.*?)[):]?", re.IGNORECASE)
_LONGEST = 40
_NOISE = Decimal("1e-6")  # A spreadsheet's sums come out as 10.199999999999999.
_MOST_COUNTED = 999


def is_blank(cell: str) -> bool:
    return cell in ("", "-", "–", "—")


def _readings(cell: str, scale: int) -> set[int]:
    """What a cell can mean, in units of 1/scale: 1,200 is either 1.2 or 1200."""
    if len(cell) > _LONGEST:
        return set()
    text = cell.translate(_SIGNS).removeprefix("'")
    text = re.sub(r"^\(-?(.*)\)$", r"-\1", text)  # A circled miss, or an accountant's minus.
    text = re.sub(r"(?<=^[-+]) |(?<=\d)[ '’](?=\d{3}\b)", "", text)  # "- 5" and "1 200".
    found = set()
    for point, group in (".,", ",."):
        whole, mark, part = text.partition(point)
        if _GROUPED[group].fullmatch(whole):
            whole = whole.replace(group, "")
        plain = f"{whole}.{part}" if mark else whole
        if group not in whole and _NUMBER.fullmatch(plain):
            units = Decimal(plain) * scale
            if abs(units - round(units)) < _NOISE:
                found.add(round(units))
    return found


def round_number(cell: str) -> int | None:
    """The 3 of "3", "3." or "Round 3"; None for any other text."""
    match = _ROUND.fullmatch(cell)
    return min(_readings(match[1], 1), default=None) if match else None


def count(cell: str) -> int | None:
    """A call or a number of tricks. An empty cell is None, never 0."""
    if is_blank(cell):
        return None
    if len(cell) <= 2 and cell.isdecimal():
        return int(cell)
    number = min(_readings(cell, 1), default=-1)  # 3.000 is three, since nobody takes thousands.
    if 0 <= number <= _MOST_COUNTED:
        return number
    raise Refused(_("“{text}” is not a number of tricks.", text=excerpt(cell)))


def adjustment(cell: str) -> int:
    """In tenths."""
    if is_blank(cell):
        return 0
    readings = _readings(cell, TENTHS)
    if len(readings) > 1:
        raise Refused(
            _(
                "“{text}” can be read in two ways. "
                "Write it with one decimal at most and nothing between the thousands.",
                text=excerpt(cell),
            )
        )
    if not readings:
        raise Refused(_("“{text}” is not a number with one decimal at most.", text=excerpt(cell)))
    return readings.pop()


def mark(cell: str) -> bool:
    word = cell.casefold()
    if word in _YES or word in _NO or is_blank(word):
        return word in _YES
    raise Refused(_("“{text}” should be “{yes}” or empty.", text=excerpt(cell), yes="yes"))


def agrees(cell: str, tenths: int) -> bool:
    """Whether a file's own points, where it gives any, are these."""
    return is_blank(cell) or tenths in _readings(cell, TENTHS)
