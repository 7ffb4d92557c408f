"""The reader's language and digits. Every text for people goes through `_`."""

import gettext
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import NamedTuple
from unicodedata import bidirectional

LOCALES = Path(__file__).parent / "locales"
LANGUAGES = {"en": "English", "ne": "नेपाली", "hi": "हिन्दी", "bn": "বাংলা"}
_RIGHTWARDS = "\u200e"
_DIGITS = {
    language: str.maketrans("0123456789", native)
    for language, native in {"ne": "०१२३४५६७८९", "hi": "०१२३४५६७८९", "bn": "০১২৩৪৫৬৭৮৯"}.items()
}


class Locale(NamedTuple):
    language: str = "en"
    native_digits: bool = False
    currency: str = ""  # The sign on an amount.
    bikram_sambat: bool = False
    text_zoom: float = 1  # How much the app enlarges text, beyond what the device does.


ENGLISH = Locale()
# A context variable, since one server serves phones in several languages at once.
current_locale = ContextVar("current_locale", default=ENGLISH)


@contextmanager
def using_locale(chosen: Locale) -> Iterator[None]:
    token = current_locale.set(chosen)
    try:
        yield
    finally:
        current_locale.reset(token)


def best_language(preferred: Iterable[str]) -> str:
    """The first of a device's language codes that the app has."""
    return next((code for code in preferred if code in LANGUAGES), "en")


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    return gettext.translation("scorekeeper", LOCALES, [language], fallback=True)


def digits(number: object) -> str:
    """A number, or text made of numbers, in the reader's digits. Never pass a name."""
    language, native = current_locale.get()[:2]
    return str(number).translate(_DIGITS.get(language, {})) if native else str(number)


def in_line(words: str) -> str:
    """Safe beside figures: words that run leftwards, as Urdu does, go between two unseen marks.

    Without the marks they would pull in the figure after them, or turn the whole line round.
    """
    if words.isascii() or not any(bidirectional(letter) in ("R", "AL") for letter in words):
        return words
    return f"{_RIGHTWARDS}{words.strip(_RIGHTWARDS)}{_RIGHTWARDS}"


def _filled(value: object) -> object:
    if isinstance(value, int):
        return digits(value)
    return in_line(value) if isinstance(value, str) else value


def _fill(text: str, values: dict[str, object]) -> str:
    return text.format_map({field: _filled(value) for field, value in values.items()})


def _(message: str, /, **values: object) -> str:
    """Translate, then fill in `{fields}`. Numbers take the reader's digits; words go `in_line`."""
    return _fill(_catalogue(current_locale.get().language).gettext(message), values)


def ngettext(one: str, many: str, n: int, /, **values: object) -> str:
    """As `_`, with the plural form for `n`, which also fills `{n}`."""
    return _fill(
        _catalogue(current_locale.get().language).ngettext(one, many, n), {"n": n, **values}
    )


def N_(message: str) -> str:
    """Mark text that is declared now and translated when it is shown."""
    return message


def join(names: Iterable[str]) -> str:
    *others, last = map(in_line, names)
    return _("{others} and {last}", others=", ".join(others), last=last) if others else last
