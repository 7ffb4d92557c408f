"""Players' names: tidied, and told apart."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from scorekeeper.i18n import _

MAX_NAME = 60
VIRAMA = 9  # The combining class of the sign that joins two consonants.
# Controls, lone surrogates and the marks that flip the direction of the text around a name.
_UNSEEN = dict.fromkeys(
    [
        *range(0x20),
        *range(0x7F, 0xA0),
        *range(0x202A, 0x202F),
        *range(0x2066, 0x206A),
        *range(0xD800, 0xE000),
        *(0x200B, 0xFEFF, 0xFFFE, 0xFFFF),
    ],
    " ",
)
# Direction marks and other characters with no width, which come along with pasted text.
_NO_WIDTH = dict.fromkeys([0xAD, 0x61C, 0x200E, 0x200F, *range(0x2060, 0x2065)])
# Joiners, variation selectors and fillers change how a name looks, but not whose it is.
_SHAPING = re.compile(
    "[\u034f\u115f\u1160\u180b-\u180f\u200c\u200d\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0000-\U000e01ef]"
)


def tidy(name: str) -> str:
    return " ".join(name.translate(_UNSEEN).translate(_NO_WIDTH).split())


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """Equal for two ways of typing the same name, and empty for a name that shows nothing."""
    return unicodedata.normalize("NFC", tidy(_SHAPING.sub("", name)).casefold())


def distinct(names: Sequence[str]) -> list[str]:
    """The names, with a number after each one that repeats an earlier one."""
    taken, found = {name_key(name) for name in names}, []
    last_number: dict[str, int] = {}
    for name in names:
        key, shown = name_key(name), name
        if key in last_number:
            while name_key(shown) in taken:
                last_number[key] += 1
                shown = f"{name[: MAX_NAME - 7].rstrip()} {last_number[key]}"
            taken.add(name_key(shown))
        last_number.setdefault(key, 1)
        found.append(shown)
    return found


def name_problems(names: Sequence[str]) -> dict[int, str]:
    """Why these names cannot share a table, by seat."""
    problems = {}
    keys = [name_key(name) for name in names]
    for seat, name in enumerate(names):
        if not keys[seat]:
            problems[seat] = _("A name is needed.")
        elif len(name) > MAX_NAME:
            problems[seat] = _("A name can have {most} characters at most.", most=MAX_NAME)
        elif keys[seat] in keys[:seat]:
            problems[seat] = _("Two players are called {name}. Add an initial.", name=name)
    return problems


def _alike(one: str, other: str) -> int:
    shortest = min(len(one), len(other))
    return next((at for at in range(shortest) if one[at] != other[at]), shortest)


def told_apart(names: Sequence[str], most: int) -> list[str]:
    """For a space that cuts a name at `most` letters. A long name gives way to its first or last
    word, if that is its own. Names that still start alike lose their middle."""
    return list(_told_apart(tuple(names), most))


@lru_cache(maxsize=32)
def _told_apart(names: tuple[str, ...], most: int) -> list[str]:
    words = [name.casefold().split() for name in names]

    def one_word(seat: int, name: str) -> str:
        others = {word for at, other in enumerate(words) if at != seat for word in other}
        first, *rest = name.split() or [""]
        own = [word for word in (first, *rest[-1:]) if word.casefold() not in others]
        return own[0] if len(name) > most and own and len(own[0]) > 2 else name

    shorter, shown = [one_word(*seated) for seated in enumerate(names)], []
    for seat, name in enumerate(shorter):
        others = (other.casefold() for at, other in enumerate(names) if at != seat)
        alike = max((_alike(name.casefold(), other) for other in others), default=0)
        rest = name[_letter_start(name, alike) :].lstrip()
        whole = (end for end in range(2, len(rest)) if _letter_start(rest, end) == end)
        differs = rest[: next(whole, None)]
        start = name[: _letter_start(name, max(1, most - 4)) or 1].rstrip()
        needs_it = len(name) > most and alike >= most - 2 and differs
        shown.append(f"{start}…{differs}" if needs_it else name)
    return shown


def shortened(name: str, most: int) -> str:
    return name if len(name) <= most else f"{name[: _letter_start(name, most - 1)].rstrip()}…"


def _letter_start(name: str, at: int) -> int:
    """A vowel sign, or the second half of a conjunct, means nothing without what comes before."""
    while 0 < at < len(name) and (
        unicodedata.category(name[at])[0] == "M" or unicodedata.combining(name[at - 1]) == VIRAMA
    ):
        at -= 1
    return at
