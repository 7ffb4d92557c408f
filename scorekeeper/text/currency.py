"""The sign on an amount."""

from datetime import datetime, timedelta

from scorekeeper.errors import Refused
from scorekeeper.i18n import _
from scorekeeper.text.names import tidy

COMMON = ("Rs", "₹", "৳", "$", "£", "€")
_LONGEST = 4
_REGIONS = {
    "Rs": "NP PK LK MU",
    "₹": "IN",
    "৳": "BD",
    "Nu.": "BT",
    "$": "US CA AU NZ SG HK",
    "£": "GB",
    "€": "AT BE CY DE ES FI FR GR HR IE IT MT NL PT",
    "AED": "AE",
    "QR": "QA",
    "SR": "SA",
    "KD": "KW",
    "RM": "MY",
}
_CLOCKS = {timedelta(hours=5.75): "Rs", timedelta(hours=5.5): "₹", timedelta(hours=6): "৳"}
_LANGUAGES = {"hi": "₹", "bn": "৳"}


def default_currency(region: str, language: str, offset: timedelta | None = None) -> str:
    """Many phones in South Asia keep the maker's English, so that only the clock tells."""
    by_clock = _CLOCKS.get(offset or datetime.now().astimezone().utcoffset() or timedelta())
    if by_clock and region in ("", "US", "GB"):
        return by_clock
    by_region = (sign for sign, regions in _REGIONS.items() if region in regions.split())
    return next(by_region, _LANGUAGES.get(language, "Rs"))


def check_currency(sign: str) -> None:
    if len(sign) > _LONGEST or sign != tidy(sign) or any(c.isdigit() or c in "+-=" for c in sign):
        raise Refused(
            _("A currency sign has at most {most} letters, and no digits.", most=_LONGEST)
        )
