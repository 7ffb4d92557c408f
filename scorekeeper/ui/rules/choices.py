"""The two or three choices that tables differ on, as set-up asks them."""

import flet as ft

from scorekeeper.i18n import _
from scorekeeper.rules import options
from scorekeeper.rules.presets import card_game
from scorekeeper.rules.ways import Ways
from scorekeeper.ui.kit.controls import card, choice, stack, wrap
from scorekeeper.ui.kit.forms import labelled
from scorekeeper.ui.rules.form import RulesForm
from scorekeeper.ui.shell.screen import Screen


def choices_card(screen: Screen, form: RulesForm, but: str = "") -> ft.Control:
    """`but` is the key of an option that the screen shows elsewhere."""

    def pick(ways: Ways, way: str) -> None:
        form.rules = ways.choose(form.rules, way)

    def one_of(ways: Ways) -> ft.Control:
        label, chosen = _(ways.label), ways.chosen(form.rules)
        picks = (
            choice(_(way), way == chosen, screen.do(pick, ways, way), f"{label}: {_(way)}")
            for way in ways.ways
        )
        return stack(labelled(label, ""), wrap(*picks), spacing=6, key=ways.label)

    # House rules may have taken a choice away.
    asked = [
        form.control(options()[one]) if isinstance(one, str) else one_of(one)
        for one in card_game(form.rules).choices
        if one != but
        if (options()[one].matters(form.rules) if isinstance(one, str) else one.chosen(form.rules))
    ]
    return card(*asked, spacing=10, key="choices", visible=bool(asked))
