"""The one reader and the one writer of numbers.

Points are held as whole tenths and money as whole hundredths, so that sums are exact.
"""

import re
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache

from scorekeeper.i18n import current_locale, digits

TENTHS = 10
HUNDREDTHS = 100

_LARGEST, _LONGEST = 10**12, 40
_MINUS = re.compile(r"(?<![^\s(\u200e])-")
_TYPED_SIGNS = str.maketrans({"−": "-", "–": "-", "—": "-", "٫": "."})
_PLAIN = re.compile(r"[-+]?(\d*\.?\d+|\d+\.)([eE][-+]?\d{1,2})?")
# 1,000 and 1,00,000.5; then 1.000,5 and 1.000.000. A lone point is always a decimal point.
_COMMAS = re.compile(r"[-+]?(?!0)\d{1,3}(,\d{2,3})*,\d{3}(\.\d*)?")
_POINTS = re.compile(r"[-+]?(?!0)\d{1,3}(\.\d{2,3})*\.\d{3}(,\d*|\.\d{3})")
_SPACES = re.compile(r"(?<=^[-+]) |(?<=\d)[\s'’](?=\d{3}\b)")  # As in "- 5" and "1 200".
_IN_LAKHS = ("Rs", "₹", "৳", "रु", "रू", "Tk", "Nu.")


@lru_cache(maxsize=4096)
def read_number(typed: str) -> Decimal | None:
    """A number as people type it: in any script's digits, with a point or a comma, or in groups."""
    if len(typed) > _LONGEST:
        return None
    text = _SPACES.sub("", typed.strip().translate(_TYPED_SIGNS))
    if _COMMAS.fullmatch(text):
        text = text.replace(",", "")
    elif _POINTS.fullmatch(text):
        text = text.replace(".", "")
    text = text.replace(",", ".")
    return Decimal(text) if _PLAIN.fullmatch(text) else None


def to_units(value: Decimal | float, scale: int) -> int | None:
    """`value` in tenths or hundredths; None where it is not a whole number of them."""
    exact = Decimal(str(value))
    if not exact.is_finite() or exact.copy_abs() > _LARGEST:
        return None
    units = round(exact * scale)
    return units if Decimal(units) / scale == exact else None


def to_number(units: int, scale: int = TENTHS) -> int | float:
    """The number for a file: 3, not 3.0."""
    return units // scale if units % scale == 0 else units / scale


def points_text(tenths: int, *, fixed: bool = False, signed: bool = False) -> str:
    """Points in the reader's digits. `fixed` keeps the .0, so that a column lines up."""
    sign = "+" if signed and tenths > 0 else ""
    return digits(f"{sign}{tenths / TENTHS:.1f}" if fixed else f"{sign}{to_number(tenths)}")


def average_text(total: int, count: int) -> str:
    """To one decimal place. A half goes up, as it does on paper."""
    return digits((Decimal(total) / count).quantize(Decimal("0.1"), ROUND_HALF_UP))


def money_text(hundredths: int, *, signed: bool = False) -> str:
    """With its currency sign, and grouped as is usual for that currency."""
    whole, part = divmod(abs(hundredths), HUNDREDTHS)
    sign = "-" if hundredths < 0 else "+" if signed and hundredths else ""
    currency = current_locale.get().currency
    grouped = f"{whole:,}"
    if currency in _IN_LAKHS:
        grouped = re.sub(r"(?<=\d)(?=(\d\d)*\d{3}$)", ",", str(whole))
    # A sign of several letters stands apart from its number, as in "Rs 60".
    gap = "\u00a0" if len(currency) > 1 else ""
    return f"{sign}{currency}{gap}{digits(f'{grouped}.{part:02}' if part else grouped)}"


def with_minus(figures: str) -> str:
    """Real minus signs, for figures that are looked at and not copied. A hyphen stays one."""
    return _MINUS.sub("−", figures)
