"""The kinds of value that an option can hold.

Each kind turns a value as a file writes it into the value as it is held (`read`, which raises
Refused for a wrong one) and back (`write`).
"""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from scorekeeper.errors import Refused
from scorekeeper.i18n import _, digits
from scorekeeper.text.numbers import HUNDREDTHS, TENTHS, to_number, to_units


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


@dataclass(frozen=True)
class WordOrNumber:
    labels: Mapping[str, str]
    number: Number
    number_choice: str  # The untranslated label for choosing a number, and for the number itself.
    number_label: str

    def read(self, value: object) -> int | str:
        try:
            return Choice(self.labels).read(value) if _word(value) else self.number.read(value)
        except Refused:
            words, high = _quoted(self.labels), self.number.high
            raise Refused(
                _("Must be {words} or a whole number up to {high}.", words=words, high=high)
                if self.number.scale == 1
                else _("Must be {words} or a number up to {high}.", words=words, high=high)
            ) from None

    def write(self, value: int | str) -> int | float | str:
        return value if isinstance(value, str) else self.number.write(value)


@dataclass(frozen=True)
class Numbers:
    each: Number
    most: int
    least: int = 1

    def read(self, value: object) -> tuple[int, ...]:
        if not isinstance(value, list | tuple) or not self.least <= len(value) <= self.most:
            told = _(
                "Must be a list of {least} to {most} numbers.", least=self.least, most=self.most
            )
            raise Refused(told)
        return tuple(self.each.read(item) for item in value)

    def write(self, value: tuple[int, ...]) -> list[Any]:
        return [self.each.write(item) for item in value]


@dataclass(frozen=True)
class Choices:
    """Words in an order, which may repeat. There may be none."""

    each: Choice
    most: int

    def read(self, value: object) -> tuple[str, ...]:
        if not isinstance(value, list | tuple) or len(value) > self.most:
            raise Refused(_("Must be a list of at most {most} words.", most=self.most))
        return tuple(self.each.read(item) for item in value)

    def write(self, value: tuple[str, ...]) -> list[str]:
        return list(value)


Kind = Flag | Number | Choice | WordOrNumber | Numbers | Choices
