"""The kinds of value that an option can hold.

Each kind turns a value as a file writes it into the value as it is held (`read`, which raises
Refused for a wrong one) and back (`write`).
"""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from scorekeeper.errors import Refused
from scorekeeper.i18n import N_, _, digits
from scorekeeper.rules.numbers import HUNDREDTHS, TENTHS, to_number, to_units


@dataclass(frozen=True)
class Flag:
    def read(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise Refused(_("Must be true or false."))
        return value

    def write(self, value: bool) -> bool:
        return value


@dataclass(frozen=True)
class Number:
    """Held in units of 1/scale. The bounds are as a file writes them."""

    low: float
    high: float
    scale: int = 1

    def read(self, value: object) -> int:
        is_number = isinstance(value, int | float | Decimal) and not isinstance(value, bool)
        units = to_units(value, self.scale) if is_number else None  # type: ignore[arg-type]
        if units is None or not self.low <= units / self.scale <= self.high:
            raise Refused(self.wanted())
        return units

    def write(self, value: int) -> int | float:
        return to_number(value, self.scale)

    def wanted(self) -> str:
        low, high = digits(self.low), digits(self.high)
        if self.scale == 1:
            return _("Must be a whole number from {low} to {high}.", low=low, high=high)
        return _(
            "Must be a number from {low} to {high}, in steps of {step}.",
            low=low,
            high=high,
            step=digits(1 / self.scale),
        )


def points(low: float, high: float) -> Number:
    return Number(low, high, TENTHS)


def money(low: float, high: float) -> Number:
    return Number(low, high, HUNDREDTHS)


def _word(value: object) -> str | None:
    return value.strip().lower() if isinstance(value, str) else None


def _quoted(words: Mapping[str, str]) -> str:
    return ", ".join(f'"{word}"' for word in words)


@dataclass(frozen=True)
class Choice:
    labels: Mapping[str, str]  # The word in a file, and its untranslated label.

    def read(self, value: object) -> str:
        word = _word(value)
        if word is None or word not in self.labels:
            raise Refused(_("Must be one of {words}.", words=_quoted(self.labels)))
        return word

    def write(self, value: str) -> str:
        return value


class Extras:
    """How many extra tricks a call may have: one of two words, or a count."""

    labels: Mapping[str, str] = {"any": N_("Any number"), "under-double": N_("Under double")}

    def __init__(self, most: int) -> None:
        self.count = Number(0, most)

    def read(self, value: object) -> int | str:
        try:
            return Choice(self.labels).read(value) if _word(value) else self.count.read(value)
        except Refused:
            raise Refused(
                _(
                    "Must be {words} or a whole number up to {high}.",
                    words=_quoted(self.labels),
                    high=self.count.high,
                )
            ) from None

    def write(self, value: int | str) -> int | str:
        return value


@dataclass(frozen=True)
class Numbers:
    each: Number
    most: int

    def read(self, value: object) -> tuple[int, ...]:
        if not isinstance(value, list | tuple) or not 1 <= len(value) <= self.most:
            raise Refused(_("Must be a list of 1 to {most} numbers.", most=self.most))
        return tuple(self.each.read(item) for item in value)

    def write(self, value: tuple[int, ...]) -> list[Any]:
        return [self.each.write(item) for item in value]


Kind = Flag | Number | Choice | Extras | Numbers
