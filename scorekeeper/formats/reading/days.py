"""A date, as sheets have it."""

import re
from contextlib import suppress
from datetime import date
from functools import cache

from scorekeeper.errors import Refused, excerpt
from scorekeeper.formats.reading.words import in_every_language
from scorekeeper.i18n import Locale, _, using_locale
from scorekeeper.text.dates import LATEST, MONTHS, day_from
from scorekeeper.text.names import name_key

_YEAR_FIRST = re.compile(r"(?<!\d)(\d{4})[-/.।](\d\d?)[-/.।](\d\d?)(?!\d)")
_YEAR_LAST = re.compile(r"(?<![\d./])(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?!\.?\d)")
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|[ইলরঠশ]\S?)?(?: गते| of)?"
_MONTH, _GAP = r"(?P<month>[^-/\s\d,.]{2,12})", r"[-/.,]? ?"
_YEAR = r"(?P<year>\d{4})(?: साल)?"
_IN_WORDS = [
    re.compile(rf"(?<![\d.]){_GAP.join(parts)}(?![\d:])")
    for parts in (
        *((_DAY, _MONTH, _YEAR), (_MONTH, _DAY, _YEAR), (_YEAR, _MONTH, _DAY)),
        *((_YEAR, _DAY, _MONTH), (_DAY, _MONTH, r"'?(?P<year>\d\d)")),
        *((_DAY, _MONTH, "(?P<year>)"), (_MONTH, _DAY, "(?P<year>)")),
    )
]
# The months of Bikram Sambat have no one spelling, in either script.
_BIKRAM = (
    *("[वब]ै[शस]ाख|[bv]aish?akh?a?", "ज्?य?े(ठ|ष्ठ|ष्ट)|jy?e(th|sh?th?)a?"),
    *("असार|[अआ][षस]ाढ़?|ash?a+(r|dh?|rh)a?", "साउन|श्रावण|सावन|sh?r?a+[wvu]a?n"),
    *("भदौ|भाद्र|bhad(au|ra)", "असोज|[आअ]श्विन|ash?(oj|[wv]in)", "का[तर]्तिक|कातिक|ka+[rt]?tik"),
    *("म(ं|ङ्|ङ्ग्?|ंग)[सश][िी]र|मार्ग(शीर्ष)?|mang?sh?ir|marga", "प[ुूौ][सष]|p(o?u|au|oo)sh?"),
    *("माघ|ma+gh", "फा(ल्)?गु[नण]|(f|ph)al?gun", "चैत(्र)?|chait(ra)?"),
)
_LONGEST = 400


@cache
def _months() -> dict[str, int]:
    months = {"sept": 9, "अक्तूबर": 10, "अक्टूबर": 10, "सितम्बर": 9, "नवम्बर": 11, "दिसम्बर": 12}
    for number, month in enumerate(MONTHS, 1):
        months |= dict.fromkeys([month[:3], *in_every_language(month)], number)
    return {name_key(name): number for name, number in months.items()}


def _month(word: str) -> tuple[int, bool] | None:
    """Its number, and whether it is one of Bikram Sambat."""
    if number := _months().get(name_key(word)):
        return number, False
    return next(
        ((n, True) for n, p in enumerate(_BIKRAM, 1) if re.fullmatch(p, name_key(word))), None
    )


def _day(year: int, month: int, day: int, is_bikram: bool | None = None) -> date | None:
    year += 2000 if year < 100 else 0
    # Bikram Sambat is 57 years ahead, and so past any Gregorian year that can be set.
    is_bikram = year > LATEST.year if is_bikram is None else is_bikram
    with using_locale(Locale(bikram_sambat=is_bikram)), suppress(IndexError):
        return day_from(year, month, day) if is_bikram == (year > LATEST.year) else None
    return None


def without_days(text: str) -> str:
    for pattern in (_YEAR_FIRST, _YEAR_LAST):
        text = pattern.sub(" ", text)
    for pattern in _IN_WORDS:
        text = pattern.sub(lambda match: " " if _month(match["month"]) else match[0], text)
    return text


def day_in(text: str) -> date | None:
    """Raises Refused for what looks like a date, but is not exactly one day."""
    text = text[:_LONGEST]
    worded = [match for pattern in _IN_WORDS for match in pattern.finditer(text)]
    known = [(match, found) for match in worded if (found := _month(match["month"]))]
    days: set[date | None] = set()
    if match := _YEAR_FIRST.search(text):
        days = {_day(int(match[1]), int(match[2]), int(match[3]))}
    elif known:
        match, (month, is_bikram) = known[0]
        if match["year"]:
            days = {_day(int(match["year"]), month, int(match["day"]), is_bikram)}
    elif match := _YEAR_LAST.search(text):
        one, other, year = int(match[1]), int(match[3]), int(match[4])
        days = {_day(year, one, other), _day(year, other, one)}
    elif not (match := next((m for m in worded if len(m["year"]) == 4), None)):
        return None
    if days == {None}:
        raise Refused(
            _("The date “{text}” was not read: there is no such day.", text=excerpt(match[0]))
        )
    if len(days - {None}) != 1:
        raise Refused(
            _(
                "The date “{text}” was not read: it could be several days. "
                "Write the day, the month in words and the year.",
                text=excerpt(match[0]),
            )
        )
    return (days - {None}).pop()
