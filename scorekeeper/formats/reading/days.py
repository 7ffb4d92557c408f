"""A date, as sheets have it."""

import re
from contextlib import suppress
from datetime import date
from functools import cache

from scorekeeper.errors import Refused, excerpt
from scorekeeper.formats.reading.words import in_every_language
from scorekeeper.i18n import Locale, _, using_locale
from scorekeeper.text.dates import BIKRAM_MONTHS, LATEST, MONTHS, day_from
from scorekeeper.text.names import name_key

_YEAR_FIRST = re.compile(r"(?<!\d)(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)")
_YEAR_LAST = re.compile(r"(?<![\d.])(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?![\d.])")
_DAY, _MONTH = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<month>[^-\s\d,.]{3,12})\.?"
_IN_WORDS = [
    re.compile(rf"(?<!\d){_DAY}[- ]{_MONTH},?[- ](?P<year>\d{{4}}|\d\d)(?!\d)"),
    re.compile(rf"{_MONTH} {_DAY},? (?P<year>\d{{4}})(?!\d)"),
]
_LONGEST = 400


@cache
def _months() -> dict[str, int]:
    months = {name: number for number, name in enumerate(BIKRAM_MONTHS, 1)} | {"sept": 9}
    for number, month in enumerate(MONTHS, 1):
        months |= dict.fromkeys([month[:3], *in_every_language(month)], number)
    return {name_key(name): number for name, number in months.items()}


def _day(year: int, month: int, day: int) -> date | None:
    year += 2000 if year < 100 else 0
    # Bikram Sambat is 57 years ahead, and so past any Gregorian year that can be set.
    with using_locale(Locale(bikram_sambat=year > LATEST.year)), suppress(IndexError):
        return day_from(year, month, day)
    return None


def without_days(text: str) -> str:
    for pattern in (_YEAR_FIRST, _YEAR_LAST):
        text = pattern.sub(" ", text)
    for pattern in _IN_WORDS:
        text = pattern.sub(lambda m: " " if name_key(m["month"]) in _months() else m[0], text)
    return text


def day_in(text: str) -> date | None:
    """Raises Refused for a date that may be either of two days, or is none."""
    text = text[:_LONGEST]
    if match := _YEAR_FIRST.search(text):
        return _only(match[0], _day(*map(int, match.groups())))
    for match in (match for pattern in _IN_WORDS for match in pattern.finditer(text)):
        if month := _months().get(name_key(match["month"])):
            return _only(match[0], _day(int(match["year"]), month, int(match["day"])))
    if match := _YEAR_LAST.search(text):
        one, other, year = int(match[1]), int(match[3]), int(match[4])
        return _only(match[0], _day(year, one, other), _day(year, other, one))
    return None


def _only(text: str, *readings: date | None) -> date:
    days = {day for day in readings if day}
    if not days:
        raise Refused(
            _("The date “{text}” was not read: there is no such day.", text=excerpt(text))
        )
    if len(days) > 1:
        raise Refused(
            _(
                "The date “{text}” was not read: the day and the month could be either way "
                "round. Write the month in words.",
                text=excerpt(text),
            )
        )
    return days.pop()
