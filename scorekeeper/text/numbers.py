"""Points are held as whole tenths and money as whole hundredths, so that sums are exact."""

import re
from decimal import Decimal

from scorekeeper.i18n import current_locale, digits

TENTHS = 10
HUNDREDTHS = 100
_LARGEST = 10**12
_MINUS = re.compile(r"(?<![^\s(\u2066-\u2069])-")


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


def money_text(hundredths: int, *, signed: bool = False) -> str:
    whole, part = divmod(abs(hundredths), HUNDREDTHS)
    sign = "-" if hundredths < 0 else "+" if signed and hundredths else ""
    currency = current_locale.get().currency
    # A sign of several letters stands apart from its number, as in "Rs 60".
    gap = "\u00a0" if len(currency) > 1 else ""
    return f"{sign}{currency}{gap}{digits(f'{whole}.{part:02}' if part else whole)}"


def with_minus(figures: str) -> str:
    """Real minus signs, for figures that are looked at and not copied. A hyphen stays one."""
    return _MINUS.sub("−", figures)
