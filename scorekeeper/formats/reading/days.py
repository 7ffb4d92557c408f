"""A date, as sheets have it."""

import re
from contextlib import suppress
from datetime import date
from difflib import get_close_matches
from functools import cache, lru_cache

from scorekeeper.errors import Refused, excerpt
from scorekeeper.formats.reading.words import in_every_language
from scorekeeper.i18n import Locale, _, using_locale
from scorekeeper.text.dates import LATEST, MONTHS, day_from
from scorekeeper.text.names import name_key

_YEAR_FIRST = re.compile(r"(?<!\d)(\d{4})( ?[-/.।] ?|(?=[01]\d{3}\b))(\d\d?)\2(\d\d?)(?!\d)")
_YEAR_LAST = re.compile(r"(?<![\d./])(\d\d?)( [-/.] |[-/.] ?)(\d\d?)\2(\d{4}|\d\d)(?!\.?\d)")
_NUMBER = r"(?<![\d:])(?:\d{4}|\d\d?)(?![\d:]|\.\d)(?:st|nd|rd|th|[ইলরঠশ]\S?| गते| साल)?"
_GAP = r"[-/.,॰']? ?(?:of |the |')?"
# A word, with up to two numbers on each side.
_IN_WORDS = re.compile(
    rf"((?:{_NUMBER}{_GAP}){{0,2}})([^-/\s\d,.॰]{{2,}})(?=((?:{_GAP}{_NUMBER}){{0,2}}))"
)
# The months of Bikram Sambat have no one spelling, in either script.
_BIKRAM = (
    *("[वब]ै[शस]ाख|[bv]aish?akh?a?", "ज्?य?े(ठ|ष्ठ|ष्ट)|jy?e(th|sh?th?)a?"),
    *("असार|[अआ][षस]ाढ़?|ash?a+(r|dh?|rh)a?", "साउन|श्रावण|सावन|sh?r?a+[wvu]a?n"),
    *("भदौ|भाद्र|bhad(au|ra)", "असोज|[आअ]श्विन|ash?(oj|[wv]in)", "का[तर]्तिक|कातिक|ka+[rt]?th?ik"),
    *("म(ं|ङ्|ङ्ग्?|ंग)[सश][िी]र|मार्ग(शीर्ष)?|mang?sh?ir|marga", "प[ुूौ][सष]|p(o?u|au|oo)sh?"),
    *("माघ|ma+gh", "फा(ल्)?गु[नण]|(f|ph)al?gun", "चैत(्र)?|chait(ra)?"),
)
_OF_THE_FILE = re.compile(r"(?i)\b(export|print|generat|download|saved|updated|modified|backup)")
_LONGEST = 400


@cache
def _months() -> dict[str, int]:
    months = {"sept": 9, "अक्तूबर": 10, "अक्टू": 10}
    for number, month in enumerate(MONTHS, 1):
        months |= dict.fromkeys([month[:3], *in_every_language(month)], number)
    return {name_key(name): number for name, number in months.items()}


@lru_cache(maxsize=4096)
def _month(word: str, *, has_year: bool) -> tuple[int, bool] | None:
    """Its number, and whether it is one of Bikram Sambat. Beside a year, spelling may be loose."""
    is_loose = has_year and len(word) > 5
    for name in get_close_matches(word, _months(), 1, 0.75) if is_loose else {word} & {*_months()}:
        return _months()[name], False
    for number, spellings in enumerate(_BIKRAM, 1):
        if re.fullmatch(spellings, word):
            return number, True
    return None


def _day(year: int, month: int, day: int, is_bikram: bool | None = None) -> date | None:
    year += 2000 if year < 100 else 0
    # Bikram Sambat is 57 years ahead, and so past any Gregorian year that can be set.
    is_bikram = year > LATEST.year if is_bikram is None else is_bikram
    with using_locale(Locale(bikram_sambat=is_bikram)), suppress(IndexError):
        return day_from(year, month, day) if is_bikram == (year > LATEST.year) else None
    return None


def days_in(text: str) -> tuple[str, set[date | None]] | None:
    """The part that looks like a date, and each day that it may be: None for no real one."""
    text, vague = text[:_LONGEST], None
    if match := _YEAR_FIRST.search(text):
        return match[0], {_day(int(match[1]), int(match[3]), int(match[4]))}
    for match in _IN_WORDS.finditer(text):
        before, after = ([int(n) for n in re.findall(r"\d+", match[side])] for side in (1, 3))
        is_month_first = len(after) == 2 and after[1] > 1000
        numbers = after if is_month_first else [*before[::-1], *after]
        days, years = [n for n in numbers if n < 100], [n for n in numbers if n > 1000]
        month = _month(name_key(match[2]), has_year=bool(years)) if numbers else None
        years = years or (after if len(before) == len(after) == 1 else [])
        if month and days and years:
            return match[0] + match[3], {_day(years[0], month[0], days[0], month[1])}
        if month or (days and max(numbers) > 1000):
            vague = vague or (match[0] + match[3], set[date | None]())
    if match := _YEAR_LAST.search(text):
        one, other, year = int(match[1]), int(match[3]), int(match[4])
        return match[0], {_day(year, one, other), _day(year, other, one)}
    return (text, set()) if re.fullmatch(r"\d\d?[-/]\d\d?", text) else vague


def is_day(text: str) -> bool:
    """Whether it has a whole date. Without a long year, "1/1/11" may be a call and its points."""
    return bool(re.search(r"\d{4}", text) and (found := days_in(text)) and any(found[1]))


def day_in(text: str) -> date | None:
    """Raises Refused for what looks like a date, but is not exactly one day of play."""
    if not (found := days_in(text)):
        return None
    part, days = excerpt(found[0]), found[1]
    if _OF_THE_FILE.search(text):
        raise Refused(_("The date “{text}” was not read: it is the file's own.", text=part))
    if len(days - {None}) == 1:
        return (days - {None}).pop()
    if days == {None}:
        raise Refused(_("The date “{text}” was not read: there is no such day.", text=part))
    raise Refused(
        _(
            "The date “{text}” was not read: it could be several days. "
            "Write the day, the month in words and the year.",
            text=part,
        )
    )
