"""The stake at set-up, with all that it can come to."""

import flet as ft

from scorekeeper.game.stakes import worst_case
from scorekeeper.i18n import _, current_locale
from scorekeeper.rules import options
from scorekeeper.text.numbers import money_text, points_text
from scorekeeper.ui.kit.controls import announced, button, card, stack, text
from scorekeeper.ui.kit.forms import labelled, switch
from scorekeeper.ui.rules.currency import Currency
from scorekeeper.ui.rules.form import RulesForm
from scorekeeper.ui.shell.screen import Screen

_DOUBLED = 2


def stakes_card(screen: Screen, form: RulesForm, seats: int) -> ft.Control:
    stakes, declared = form.rules.stakes, options()
    parts = [form.control(declared["stakes.on"])]
    if stakes.on:

        def doubling(key: str, label: str) -> ft.Control:
            times = declared[key].get(form.rules)
            toggle = screen.do(form.set, declared[key], 1 if times > 1 else _DOUBLED)
            hint = _("times {times}", times=times) if times > _DOUBLED else ""
            return switch(label, times > 1, toggle, hint)

        sign = current_locale.get().currency
        currency = button(sign, screen.go(Currency), name=_("Currency: {sign}", sign=sign))
        worst = _(
            "The most that one player can lose in a game is {money}.",
            money=money_text(worst_case(stakes, max(2, form.rules.side_count(seats)))),
        )
        points = points_text(stakes.winner_from)
        big_win = _("Double for all if the winner has {points} or more", points=points)
        parts += [
            form.control(declared["stakes.stake"]),
            ft.Row([labelled(_("Currency"), "", expand=True), currency]),
            form.control(declared["stakes.by_place"]),
            doubling("stakes.below_zero_times", _("Double for a player below zero")),
            doubling("stakes.winner_times", big_win),
            announced(text(worst, strong=True)),
        ]
    padding = ft.Padding(14, 0, 14, 14 if stakes.on else 0)
    return card(ft.Container(stack(*parts), padding=padding), padding=0, key="stakes")
