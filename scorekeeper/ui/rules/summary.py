"""A set of rules in sentences, with its worked examples."""

import flet as ft

from scorekeeper.game.tally import Tally
from scorekeeper.present.summary import Topic, game_summary, summary
from scorekeeper.rules import USUAL_SEATS, Rules
from scorekeeper.ui.kit.controls import apart, card, stack, sum_text, text
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.part import Part


def _topic(topic: Topic) -> ft.Control:
    parts = [
        apart(text(topic.heading, 14, theme.ACCENT, strong=True), header=True),
        apart(text(" ".join(topic.sentences))),
    ]
    if topic.examples:
        worked = [apart(sum_text(e, 14, strong=True)) for e in topic.examples]
        parts.append(
            ft.Container(
                stack(*worked, spacing=2),
                padding=ft.Padding.only(left=10),
                border=ft.Border.only(left=ft.BorderSide(2, theme.RULE)),
            )
        )
    return stack(*parts, spacing=5)


@Part
def summary_card(rules: Rules, seats: int = USUAL_SEATS) -> ft.Control:
    return card(*map(_topic, summary(rules, seats)), spacing=16)


def game_summary_card(tally: Tally) -> ft.Control:
    return card(*map(_topic, game_summary(tally)), spacing=16)
