"""The table's saved house rules, by name."""

from collections.abc import Container, Iterable
from itertools import count

from msgspec.structs import replace

from scorekeeper.game.names import name_key, tidy
from scorekeeper.i18n import _
from scorekeeper.rules import MAX_NAME, BadRule, Rules, check, title
from scorekeeper.session.saving import Saver, Undo
from scorekeeper.storage import Store


def _free_name(name: str, taken: Container[str]) -> str:
    numbered = (f"{name[: MAX_NAME - 6].rstrip()} {n}" if n > 1 else name for n in count(1))
    return next(candidate for candidate in numbered if name_key(candidate) not in taken)


class RuleSets:
    def __init__(self, store: Store, saver: Saver) -> None:
        self._store, self._saver = store, saver

    def all(self) -> list[Rules]:
        return [rules for _key, rules in sorted(self._store.rule_sets.all().items())]

    def free_name(self, rules: Rules) -> str:
        """A name for a copy of these rules that no saved set has."""
        return _free_name(rules.name or _("Our rules"), self._store.rule_sets.all())

    async def save(self, rules: Rules, replacing: str | None = None) -> Rules:
        """Save a set, in the place of the one named `replacing`. Raises BadRule."""
        rules = replace(rules, name=tidy(rules.name))
        key, old = name_key(rules.name), name_key(replacing or "")

        def change() -> None:
            check(rules)
            if not key:
                raise BadRule("name", _("A name is needed."))
            if key != old and key in self._store.rule_sets.all():
                raise BadRule("name", _("Another set has this name."))
            self._follow(old, rules)
            self._store.rule_sets.change({key: rules}, remove=[old])

        await self._saver.run(change)
        return rules

    async def delete(self, rules: Rules) -> Undo:
        def change() -> None:
            self._follow(name_key(rules.name), Rules())
            self._store.rule_sets.change({}, remove=[name_key(rules.name)])

        async def undo() -> None:
            await self.add(rules)

        await self._saver.run(change)
        return undo

    async def add(self, rules: Rules) -> bool:
        """Take in a set from a file. False where we have it already."""
        return bool(await self._saver.run(lambda: self.adopt([rules])))

    def adopt(self, sets: Iterable[Rules]) -> int:
        """Add sets without replacing ours: another under a taken name gets a number.

        Runs inside a change. Returns how many are new.
        """
        ours = dict(self._store.rule_sets.all())
        known = len(ours)
        for rules in sets:
            name = tidy(rules.name) or title(rules)[:MAX_NAME]
            differing = {k for k, our in ours.items() if replace(our, name=rules.name) != rules}
            name = _free_name(name, differing)
            ours.setdefault(name_key(name), replace(rules, name=name))
        if len(ours) > known:
            self._store.rule_sets.change(ours)
        return len(ours) - known

    def _follow(self, key: str, rules: Rules) -> None:
        """Keep the next game's default in step with the set that it came from."""
        settings = self._store.settings
        if key and name_key(settings.last_rules.name) == key:
            self._store.save_settings(replace(settings, last_rules=rules))
