"""Picking the rules for a game."""

from collections.abc import Callable

import flet as ft

from scorekeeper.rules import PRESETS, Rules, same_game, title
from scorekeeper.ui.tab import Tab
from scorekeeper.ui.widgets.kit import choice, wrap


def rules_choice(tab: Tab, chosen: Rules, on_choose: Callable[[Rules], object]) -> ft.Control:
    sets = [*tab.session.rule_sets.all(), *PRESETS.values()]
    last = tab.session.settings.last_rules
    for rules in (last, chosen):  # Rules changed in mid-game are in no saved set.
        if not any(same_game(rules, known) for known in sets):
            sets.insert(0, rules)
    return wrap(*(choice(title(r), same_game(chosen, r), tab.do(on_choose, r)) for r in sets))
