"""A choice between a few ways to play, each of which may set several options."""

from collections.abc import Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from scorekeeper.rules.model import Rules


def with_held(rules: Rules, values: Mapping[str, object]) -> Rules:
    """Values are as the rules hold them, and are not checked."""
    for key, value in values.items():
        section, name = key.split(".")
        rules = replace(rules, **{section: replace(getattr(rules, section), **{name: value})})
    return rules


@dataclass(frozen=True, eq=False)
class Ways:
    label: str
    ways: Mapping[str, Mapping[str, object]]  # Each way's untranslated label, and what it sets.
    is_whole: bool = False  # There is no other way, so its options need no controls of their own.

    @property
    def keys(self) -> set[str]:
        return {key for values in self.ways.values() for key in values}

    def chosen(self, rules: Rules) -> str | None:
        """None for house rules that play it some other way."""
        return next((way for way in self.ways if self.choose(rules, way) == rules), None)

    def choose(self, rules: Rules, way: str) -> Rules:
        return with_held(rules, self.ways[way])
