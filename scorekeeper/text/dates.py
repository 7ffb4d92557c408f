"""Dates in the reader's calendar: Gregorian, or Bikram Sambat."""

from contextlib import suppress
from datetime import date, datetime, time

from scorekeeper.i18n import N_, _, current_locale, digits

MONTHS = (
    *(N_("January"), N_("February"), N_("March"), N_("April"), N_("May"), N_("June")),
    *(N_("July"), N_("August"), N_("September"), N_("October"), N_("November"), N_("December")),
)
# Offered in Nepali alone, so these are not translated.
BIKRAM_MONTHS = (
    *("वैशाख", "जेठ", "असार", "साउन", "भदौ", "असोज"),
    *("कात्तिक", "मंसिर", "पुस", "माघ", "फागुन", "चैत"),
)
EARLIEST, LATEST = date(1971, 1, 1), date(2043, 12, 31)  # Within what both calendars can show.
_LONGEST_MONTH = 32  # In Bikram Sambat.


def day_of(stamp: int) -> date:
    return datetime.fromtimestamp(stamp / 1000).date()


def stamp_of(day: date, at: time = time.min) -> int:
    return round(datetime.combine(day, at).timestamp() * 1000)


def on_day(stamp: int, day: date) -> int:
    """The same time of day, on another date."""
    return stamp_of(day, datetime.fromtimestamp(stamp / 1000).time())


def _is_bikram(day: date) -> bool:
    return current_locale.get().bikram_sambat and EARLIEST <= day <= LATEST


def day_parts(day: date) -> tuple[int, int, int]:
    """The year, month and day as the reader counts them."""
    if _is_bikram(day):
        import nepali_datetime  # type: ignore[import-untyped]  # Kept out of the start.

        shown = nepali_datetime.date.from_datetime_date(day)
        return shown.year, shown.month, shown.day
    return day.year, day.month, day.day


def day_from(year: int, month: int, day: int) -> date | None:
    """The reverse of `day_parts`. None where there is no such day, or none that can be set."""
    with suppress(ValueError, OverflowError):
        if current_locale.get().bikram_sambat:
            import nepali_datetime

            found: date = nepali_datetime.date(year, month, day).to_datetime_date()
        else:
            found = date(year, month, day)
        return found if EARLIEST <= found <= LATEST else None
    return None


def month_of(day: date, later: int = 0) -> list[date]:
    """The days that can be set in the reader's month, or in the one that many months later."""
    year, month, _number = day_parts(day)
    year, before = divmod(12 * year + month - 1 + later, 12)
    days = (day_from(year, before + 1, number) for number in range(1, _LONGEST_MONTH + 1))
    return [found for found in days if found]


def _month_name(day: date, month: int) -> str:
    return BIKRAM_MONTHS[month - 1] if _is_bikram(day) else _(MONTHS[month - 1])


def month_text(day: date) -> str:
    year, month, _number = day_parts(day)
    return f"{_month_name(day, month)} {digits(year)}"


def day_text(day: date) -> str:
    year, month, number = day_parts(day)
    return _("{day} {month} {year}", day=number, month=_month_name(day, month), year=year)


def date_text(stamp: int) -> str:
    return day_text(day_of(stamp))


def time_text(stamp: int) -> str:
    return digits(f"{datetime.fromtimestamp(stamp / 1000):%H:%M}")
