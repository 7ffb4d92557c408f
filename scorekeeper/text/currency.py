"""The sign on an amount."""

from datetime import datetime, timedelta

from scorekeeper.errors import Refused
from scorekeeper.i18n import _
from scorekeeper.text.names import tidy

COMMON = ("Rs", "₹", "৳", "$", "£", "€", "¥")
_LONGEST = 4
_REGIONS = {
    "Rs": "NP PK LK MU SC",
    "₹": "IN",
    "৳": "BD",
    "$": "US CA AU NZ SG HK TW MX AR CL CO FJ BN",
    "£": "GB",
    "€": "AT BE BG CY DE EE ES FI FR GR HR IE IT LT LU LV MT NL PT SI SK",
    "¥": "JP CN",
    "kr": "DK IS NO SE",
    "Nu.": "BT",
    "Rf": "MV",
    "RM": "MY",
    "Rp": "ID",
    "R": "ZA",
    "R$": "BR",
    "QR": "QA",
    "SR": "SA",
    "KD": "KW",
    "BD": "BH",
    "KSh": "KE",
    "zł": "PL",
    "lei": "RO",
    **{
        code: code[:2]  # A currency's code begins with its country's.
        for code in (
            *("AED", "AFN", "CHF", "CZK", "EGP", "HUF", "ILS", "JOD", "KRW", "MMK"),
            *("NGN", "OMR", "PHP", "RUB", "THB", "TRY", "UAH", "VND"),
        )
    },
}
_SIGNS = {region: sign for sign, regions in _REGIONS.items() for region in regions.split()}
# By hours ahead of UTC, the country where a phone with that clock most likely is.
_SOUTH_ASIA: dict[float, str] = {5: "PK", 5.5: "IN", 5.75: "NP", 6: "BD"}
_CLOCKS = _SOUTH_ASIA | {4: "AE", 4.5: "AF", 6.5: "MM", 9: "JP"}
_LANGUAGES = {"ne": "NP", "hi": "IN", "bn": "BD"}


def default_currency(region: str, language: str, offset: timedelta | None = None) -> str:
    """A phone's region often only came with its language, and then the clock tells more."""
    if offset is None:
        offset = datetime.now().astimezone().utcoffset() or timedelta()
    hours = offset / timedelta(hours=1)
    if region in ("", "US", "GB"):  # The maker's English, which is kept all over the world.
        region = _CLOCKS.get(hours, region)
    elif (
        region in _SOUTH_ASIA.values() or _SOUTH_ASIA.get(hours) == "NP"
    ):  # Nepal's clock is its own.
        region = _SOUTH_ASIA.get(hours, region)
    if region not in _SIGNS:
        region = _LANGUAGES.get(language, "US" if region else "NP")
    return _SIGNS[region]


def check_currency(sign: str) -> None:
    if len(sign) > _LONGEST or sign != tidy(sign) or any(c.isdigit() or c in "+-=" for c in sign):
        raise Refused(
            _("A currency sign has at most {most} letters, and no digits.", most=_LONGEST)
        )
