"""The table's saved house rules. The screens know them by name, and two phones by id."""

from collections.abc import Iterable
from itertools import chain, islice

from msgspec.structs import replace

from scorekeeper.club.library import Backup, RuleSet
from scorekeeper.game.edits import CellKey, noted
from scorekeeper.game.model import id_from, new_id
from scorekeeper.i18n import _
from scorekeeper.rules import BadRule, Rules, check, same_game, title
from scorekeeper.rules.presets import PRESETS, CardGame, as_changed, card_game, without_stakes
from scorekeeper.session import discarding
from scorekeeper.session.saving import Saver, saved
from scorekeeper.storage import Store
from scorekeeper.sync.exchange import combine_rule_sets
from scorekeeper.text.names import MAX_NAME, distinct, name_key, tidy

_RULES: CellKey = (0, "r")
_LOOKED_AT = 200  # The latest games. A tap must not wait for years of them to be read.


class RuleSets:
    def __init__(self, store: Store, saver: Saver) -> None:
        self._store, self._saver = store, saver

    def _by_name(self) -> dict[str, tuple[Rules, RuleSet]]:
        """Each set as it is shown and as it is stored: two of one name are told apart."""
        stored = list(self._store.rule_sets.values())
        names = distinct([tidy(one.rules.name) or title(one.rules) for one in stored])
        return {
            name_key(name): (replace(one.rules, name=name), one)
            for name, one in zip(names, stored, strict=True)
        }

    def all(self) -> list[Rules]:
        return [rules for _key, (rules, _stored) in sorted(self._by_name().items())]

    def named(self, name: str) -> Rules | None:
        found = self._by_name().get(name_key(name))
        return found[0] if found else None

    def backup_of(self, rules: Rules) -> Backup:
        """A saved set, on its way to another phone."""
        found = self._by_name().get(name_key(rules.name))
        return Backup(rule_sets=(found[1],) if found else ())

    def current(self, rules: Rules) -> Rules:
        """Rules that a game was played by, to offer again. A set is offered as it is saved."""
        if kept := self.named(rules.name) if rules.name else None:
            # The name may have gone to a set for another card game since.
            return kept if card_game(kept) == card_game(rules) else replace(rules, name="")
        if not rules.name and not rules.stakes.on and not card_game(rules).usual.stakes.doubles:
            return without_stakes(rules)  # Earlier releases doubled, unseen, in every card game.
        return rules

    def as_played(self, rules: Rules) -> Rules:
        """A saved set that is changed for one game does not lend that game its name."""
        return as_changed(rules, self.named(rules.name) or rules)

    def last_played(self, game: CardGame) -> Rules:
        """The rules to offer for a card game: those that it was last played by."""
        played = (one.rules for one in islice(self._store.games(), _LOOKED_AT))
        latest_first = chain([self._store.settings.last_rules], played)
        return self.current(next((r for r in latest_first if card_game(r) == game), game.usual))

    def offered(self, chosen: Rules) -> list[Rules]:
        """The saved sets and presets of the chosen card game, and rules that are in neither."""
        sets = [*self.all(), *PRESETS.values()]
        for rules in (self.current(self._store.settings.last_rules), chosen):
            if not any(same_game(rules, known) for known in sets):
                sets.insert(0, rules)
        return [rules for rules in sets if card_game(rules) == card_game(chosen)]

    def free_name(self, rules: Rules) -> str:
        """A name for a copy of these rules that no saved set has."""
        return distinct([*(one.name for one in self.all()), rules.name or _("Our rules")])[-1]

    @saved
    def save(self, rules: Rules, replacing: str | None = None) -> Rules:
        """Save a set, in the place of the one named `replacing`. Raises BadRule."""
        rules = replace(rules, name=tidy(rules.name))
        check(rules)
        key, old_key, sets = name_key(rules.name), name_key(replacing or ""), self._by_name()
        if not key:
            raise BadRule("name", _("A name is needed."))
        if key != old_key and key in sets:
            raise BadRule("name", _("Another set has this name."))
        self._follow(old_key, rules)
        self._put(rules, sets[old_key][1] if old_key in sets else None)
        return rules

    def _put(self, rules: Rules, old: RuleSet | None = None) -> None:
        store = self._store
        if old is None:
            # Two phones that each make a set of one name have then made the same set.
            set_id = id_from(rules.name.casefold())
            was_used = set_id in store.rule_sets or set_id in store.deletions
            old = RuleSet(new_id() if was_used else set_id, rules)
        elif old.rules == rules:
            return
        elif replace(old.rules, name=rules.name) != rules:
            store.discards.add([discarding.discarded(old, replaced=True)])
        new = RuleSet(old.id, rules, noted(old.edits, self._saver.author, [_RULES]))
        store.save_rule_sets({**store.rule_sets, new.id: new}.values())

    @saved
    def delete(self, rules: Rules) -> str | None:
        """Gives its key in Recently deleted."""
        found = self._by_name().get(name_key(rules.name))
        if found is None:
            return None
        self._follow(name_key(rules.name), Rules())
        discarding.delete(self._store, sets=[found[1]])
        return discarding.discarded(found[1]).id

    @saved
    def add(self, rules: Rules) -> bool:
        """Take in a set from a rules file. False where we have it already."""
        rules = replace(rules, name=tidy(rules.name) or title(rules)[:MAX_NAME])
        name = name_key(rules.name)
        for key, (ours, _stored) in self._by_name().items():
            is_namesake = name in (key, key.rstrip("0123456789").rstrip())
            if is_namesake and replace(ours, name=rules.name) == rules:
                return False
        self._put(replace(rules, name=self.free_name(rules)))
        return True

    def adopt(self, theirs: Iterable[RuleSet]) -> tuple[int, int]:
        """Take in a backup's sets. Runs inside a change. Gives how many were added and updated."""
        store = self._store
        ours = list(store.rule_sets.values())
        sets = combine_rule_sets(ours, theirs, lambda one: discarding.is_deleted(store, one))
        in_use = {one.rules for one in sets}
        replaced = [one for one in ours if one.rules not in in_use]
        store.discards.add(discarding.discarded(one, replaced=True) for one in replaced)
        store.save_rule_sets(sets)
        for old in replaced:
            if new := store.rule_sets.get(old.id):
                self._follow(name_key(old.rules.name), new.rules)
        return max(0, len(sets) - len(ours)), len(replaced)

    def _follow(self, key: str, rules: Rules) -> None:
        """Keep the next game's default in step with the set that it came from."""
        if key and name_key(self._store.settings.last_rules.name) == key:
            self._store.change_settings(last_rules=rules)
