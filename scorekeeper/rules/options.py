"""The declared options as a list, and what follows from it: checking, and plain mappings."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, get_type_hints

from msgspec.structs import replace

from scorekeeper.errors import Refused, excerpt
from scorekeeper.i18n import _
from scorekeeper.rules.kinds import Choice
from scorekeeper.rules.model import Rules, Spec
from scorekeeper.rules.playable import conflicts
from scorekeeper.rules.presets import PRESET_NAMES, PRESETS
from scorekeeper.rules.ways import with_held
from scorekeeper.text.names import MAX_NAME


class BadRule(Refused):
    def __init__(self, key: str, reason: str) -> None:
        super().__init__(f"{key}: {reason}")
        self.key, self.reason = key, reason


@dataclass(frozen=True)
class Option:
    section: str
    section_label: str
    name: str
    spec: Spec

    @property
    def key(self) -> str:
        return f"{self.section}.{self.name}"

    def get(self, rules: Rules) -> Any:
        """The value as a file writes it."""
        return self.spec.kind.write(getattr(getattr(rules, self.section), self.name))

    def set(self, rules: Rules, value: object) -> Rules:
        """Take a value as a file writes it. Raises BadRule."""
        try:
            return with_held(rules, {self.key: self.spec.kind.read(value)})
        except Refused as error:
            raise BadRule(self.key, str(error)) from None

    def matters(self, rules: Rules) -> bool:
        switched_on = self.name == "on" or getattr(getattr(rules, self.section), "on", True)
        return switched_on and self.spec.matters(rules)


@cache
def options() -> dict[str, Option]:
    """Every option by its key, in the order of declaration."""
    found = [
        Option(section, hint.__metadata__[0], name, field.__metadata__[0])
        for section, hint in get_type_hints(Rules, include_extras=True).items()
        if hasattr(hint, "__metadata__")
        for name, field in get_type_hints(hint.__origin__, include_extras=True).items()
        if hasattr(field, "__metadata__")
    ]
    return {option.key: option for option in found}


@lru_cache(maxsize=256)
def check(rules: Rules, seats: int | None = None) -> None:
    """Raise BadRule unless every value is in range and the set can be played."""
    if rules.based_on not in PRESETS:
        _preset(rules.based_on)
    _name(rules.name)
    for option in options().values():
        try:
            same = option.set(rules, option.get(rules)) == rules
        except OverflowError:
            same = False
        if not same:
            raise BadRule(option.key, _("This value is not allowed."))
    for key, reason in conflicts(rules, seats).items():
        raise BadRule(key, reason)


def _preset(based_on: object) -> Rules:
    try:
        return PRESETS[Choice(PRESET_NAMES).read(based_on)]
    except Refused as error:
        raise BadRule("based_on", str(error)) from None


def _name(name: object) -> str:
    if not isinstance(name, str) or len(name) > MAX_NAME:
        raise BadRule("name", _("Must be text of at most {most} characters.", most=MAX_NAME))
    return " ".join(name.split())


def _lowered(table: Mapping[str, object], prefix: str = "") -> dict[str, object]:
    lowered: dict[str, object] = {}
    for key, value in table.items():
        if key.lower() in lowered:
            raise BadRule(excerpt(prefix + key), _("This key is given twice."))
        lowered[key.lower()] = value
    return lowered


def from_mapping(mapping: Mapping[str, object]) -> Rules:
    """Rules from the keys of a house-rules file. Raises BadRule."""
    sections = _lowered(mapping)
    rules = _preset(sections.pop("based_on", Rules().based_on))
    rules = replace(rules, name=_name(sections.pop("name", "")))
    for section, table in sections.items():
        if not any(option.section == section for option in options().values()):
            raise BadRule(excerpt(section), _("There is no such key."))
        if not isinstance(table, Mapping):
            raise BadRule(section, _("Must be a section, written [{section}].", section=section))
        for name, value in _lowered(table, f"{section}.").items():
            key = f"{section}.{name}"
            if key not in options():
                raise BadRule(excerpt(key), _("There is no such key."))
            rules = options()[key].set(rules, value)
    check(rules)
    return rules


def to_mapping(rules: Rules) -> dict[str, Any]:
    """Every key of a house-rules file."""
    mapping: dict[str, Any] = {"name": rules.name, "based_on": rules.based_on}
    for option in options().values():
        mapping.setdefault(option.section, {})[option.name] = option.get(rules)
    return mapping
