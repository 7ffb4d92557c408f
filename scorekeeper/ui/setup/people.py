"""The known players, as one-tap choices."""

from collections.abc import Iterable

from scorekeeper.club.library import Person
from scorekeeper.text.names import name_key


def completions(people: Iterable[Person], typed: str, taken: Iterable[str], most: int) -> list[str]:
    """The names in which a word starts with what was typed. A hidden one is not offered."""
    wanted, seated = name_key(typed), {name_key(name) for name in taken}
    names = (person.name for person in people if person.listing == "shown")
    free = [name for name in names if name_key(name) not in seated]
    return [name for name in free if f" {wanted}" in f" {name_key(name)}"][:most]
