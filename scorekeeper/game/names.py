"""Players' names: tidied, and told apart."""

import unicodedata
from collections.abc import Sequence

from scorekeeper.i18n import _
from scorekeeper.rules import MAX_NAME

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


def tidy(name: str) -> str:
    return " ".join(name.translate(_UNSEEN).split())


def name_key(name: str) -> str:
    """Equal for two ways of typing the same name."""
    return unicodedata.normalize("NFC", tidy(name).casefold())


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
    """For a space that cuts a name at `most` letters. Names that start alike lose their middle."""
    shown = []
    for seat, name in enumerate(names):
        others = (other.casefold() for at, other in enumerate(names) if at != seat)
        alike = max((_alike(name.casefold(), other) for other in others), default=0)
        # A vowel sign means nothing without the letter before it.
        while 0 < alike < len(name) and unicodedata.category(name[alike])[0] == "M":
            alike -= 1
        differs = name[alike:].lstrip()[:2]
        needs_it = len(name) > most and alike >= most - 2 and differs
        shown.append(f"{name[: max(1, most - 3)].rstrip()}…{differs}" if needs_it else name)
    return shown
