"""One cell of a sheet, as people and spreadsheets write it. Each reader raises Refused."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache

from scorekeeper.errors import Refused, excerpt
from scorekeeper.formats.reading.words import (
    KEY_GAP,
    field_of,
    filled_in,
    is_worked_out,
    meaning_of,
    number_in_words,
    suit_of,
)
from scorekeeper.i18n import N_, _
from scorekeeper.present.cells import MARKS, UNKNOWN
from scorekeeper.text.numbers import TENTHS, read_number

DASHES = ("-", "--", "–", "—")
_YES = {"yes", "y", "true", "1", "x", "✓", "✔", "हो", "हाँ", "हां", "হ্যাঁ"}
_CROSSED_OUT = ("x", "×", "n/a")
_NO = {"no", "n", "false", "0"}
_ROUND = re.compile(r"(\D*?) ?(['+]?\d.*?)(?:st|nd|rd|th)?[):]?")
_COUNT = r"(\d{1,2}|[-–—?])"
_JOINER = r" ?(?:[/\\|:>→x×=_~]|->|=>) ?|[-–—]| [-–—] | (?=\d\d?$)| ?[(\[](?=\d\d?[)\]])"
_ENTRY = re.compile(rf"'?{_COUNT}(?:{_JOINER}){_COUNT}[)\]]?(?:(?: ?[=:/|→] ?| |(?=\())(.+))?")
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d?-[A-Za-z]{3}|[A-Za-z]{3}-\d\d|\d+/\d+/\d{4}")
SIGNS = {sign: kind for kind, (sign, _meaning) in MARKS.items()}
# The field that each sign fills in. The other marks follow from the numbers.
_MARKED = {"*": "blind", "†": "foul", "±": "adjusted", "•": "corrected"}
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("@"))}  # Digits and signs.
_LONGEST = 40
_NOISE = Decimal("1e-6")  # A spreadsheet's sums come out as 10.199999999999999.
_MOST_COUNTED = 999


def is_blank(cell: str) -> bool:
    return not cell or cell in DASHES


@lru_cache(maxsize=4096)
def units(cell: str, scale: int) -> int | None:
    """A cell's number in units of 1/scale, or None where it is no whole number of them."""
    text = cell.translate(_FULL_WIDTH).removeprefix("'")
    text = re.sub(r"^\([-−–]?(.*)\)$", r"-\1", text)  # A circled miss.
    number = read_number(re.sub(r"^([\d.,]+)[-−–]$", r"-\1", text))
    if number is None or abs(number * scale - round(number * scale)) >= _NOISE:
        return None
    return round(number * scale)


@lru_cache(maxsize=4096)
def round_number(cell: str) -> int | None:
    """The 3 of "3", "3.", "Round 3", "3rd round", "Third" or "III"; None for any other text."""
    words = cell.rstrip(":.)♠♥♦♣").split() if len(cell) <= _LONGEST else []
    cell = " ".join(w for w in words if w != "=" and not _is_round_word(w))
    if not (match := _ROUND.fullmatch(cell)):
        return number_in_words(cell)
    return units(match[2], 1) if not match[1] or _is_round_word(match[1]) else None


def _is_round_word(word: str) -> bool:
    is_short = word.lower().rstrip(". -") in ("r", "hand")
    return is_short or meaning_of(word) in ("round", "game", "cards")


def cards_in(text: str) -> str:
    """The 5 of "5 cards, hearts"."""
    counted = re.findall(r"(\d+) ([^\s,\d]+)", text)
    return next((count for count, word in counted if meaning_of(word) == "cards"), "")


@lru_cache(maxsize=4096)
def _parts(cell: str) -> tuple[tuple[str, str], ...]:
    """The fields of a cell such as "3/4", "3-4 3.1*", "(4)" or "out"."""
    plain = cell.translate(_FULL_WIDTH).rstrip("".join(SIGNS) + " ")
    found = [(_MARKED[sign], "yes") for sign in _MARKED if sign in cell[len(plain) :]]
    for word, points in ((plain, ""), plain.rpartition(" ")[::2]):
        if meaning_of(word) == "out" and (not points or units(points, TENTHS) is not None):
            return (*found, ("out", "yes"), *([("points", points)] if points else []))
    if not (match := _ENTRY.fullmatch(plain)) or _DATE.fullmatch(plain):
        return () if plain.lower() in _CROSSED_OUT else (*found, ("points", plain))
    call, tricks, points = match.groups("")
    if call.isdecimal() and tricks.isdecimal() and int(tricks) >= int(call):
        points = points.strip("()")  # These only set the points apart.
    fields = ("call", call), ("tricks", tricks), ("points", points)
    return (*found, *((field, text) for field, text in fields if not is_blank(text)))


def fields_in(cell: str, field: str, *, is_sum: bool) -> Iterable[tuple[str, str]]:
    """What a cell holds, given what its titles say that it holds."""
    key = field.split()
    if field == "trumps":
        return [(field, suit)] if (suit := suit_of(cell)) else [("remark", cell)]
    if field == "cards":
        suits = [("trumps", suit)] if (suit := suit_of(cell.lstrip("0123456789"))) else []
        return [(field, str(round_number(cell) or cell)), *suits]
    if field == "marks":
        return _marks(cell).items()
    if len(key) > 1 and len(pieces := KEY_GAP.split(cell)) == len(key):
        return [pair for pair in zip(key, pieces, strict=True) if not is_blank(pair[1])]
    is_mixed = len(key) > 1 or field in ("entry", "points") or meaning_of(cell) == "out"
    return _parts(cell) if is_mixed and not is_sum else [(field, cell)]


def _marks(cell: str) -> dict[str, str]:
    """The fields of a cell such as "blind, adjusted by -2.5"."""
    found = {}
    for word in re.split(r"[,;] ", cell):
        if amount := filled_in(N_("adjusted by {points}"), word):
            found["adjust"] = amount["points"]
        elif (field := field_of(word) or _MARKED.get(word)) in ("blind", "foul", "corrected"):
            found[str(field)] = "yes"
        elif not is_worked_out(word):
            found["remark"] = word
    return found


@lru_cache(maxsize=4096)
def is_figure(cell: str) -> bool:
    if not cell or len(cell) > _LONGEST:
        return False
    fields = dict(_parts(cell))
    if fields.keys() & {"call", "tricks", "out"} or _DATE.fullmatch(cell):
        return True
    return all(units(piece, 100) is not None for piece in fields.get("points", "").split("/"))


def is_entry(cell: str) -> bool:
    """Whether it may stand in a round, under a player's name."""
    return is_figure(cell) or is_blank(cell) or cell.lower() in _CROSSED_OUT


def is_zero(cell: str) -> bool:
    return units(cell, TENTHS) == 0


def count(cell: str) -> int | None:
    """A call or a number of tricks. An empty cell is None, never 0."""
    if is_blank(cell) or cell == UNKNOWN:
        return None
    number = 0 if cell.lower() == "nil" else units(cell, 1)
    if number is not None and 0 <= number <= _MOST_COUNTED:
        return number
    raise Refused(_("“{text}” is not a number of tricks.", text=excerpt(cell)))


def points(cell: str) -> int:
    """In tenths."""
    if is_blank(cell):
        return 0
    if _DATE.fullmatch(cell):
        raise Refused(
            _(
                "The spreadsheet has turned this cell into the date “{text}”. "
                "Format the cells as text, and type them again.",
                text=cell,
            )
        )
    if (tenths := units(cell, TENTHS)) is None:
        raise Refused(_("“{text}” is not a number with one decimal at most.", text=excerpt(cell)))
    return tenths


def mark(cell: str) -> bool:
    word = cell.casefold()
    if word in _YES or word in _NO or is_blank(word):
        return word in _YES
    raise Refused(_("“{text}” should be “{yes}” or empty.", text=excerpt(cell), yes="yes"))


def agrees(cell: str, tenths: int, *, missed: bool = False) -> bool:
    """Whether a file's own figure is this one. A ring round a miss need not mean a minus."""
    return tenths == units(cell, TENTHS) or (missed and tenths == units(cell.strip("()"), TENTHS))


def is_circled(cell: str) -> bool:
    return bool(re.fullmatch(r"\([^-−–]*\)", cell))
