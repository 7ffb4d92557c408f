"""Picking the rules for a game."""

from collections.abc import Callable

import flet as ft

from scorekeeper.rules import Rules, same_game
from scorekeeper.rules.presets import CardGame, card_game, title_within_game
from scorekeeper.ui.kit.controls import choice, stack, wrap
from scorekeeper.ui.rules.game_choice import game_choice
from scorekeeper.ui.shell.screen import Screen


def rules_choice(screen: Screen, chosen: Rules, on_choose: Callable[[Rules], object]) -> ft.Control:
    """A card game, and one of its sets of rules."""

    def choose(game: CardGame) -> object:
        return on_choose(
            chosen if game == card_game(chosen) else screen.session.rule_sets.last_played(game)
        )

    games = game_choice(screen, card_game(chosen), choose)
    return stack(games, set_choice(screen, chosen, on_choose), spacing=12)


def set_choice(screen: Screen, chosen: Rules, on_choose: Callable[[Rules], object]) -> ft.Control:
    """The saved sets and presets of one card game. Hidden where there is only one."""
    sets = screen.session.rule_sets.offered(chosen)

    def option(rules: Rules) -> ft.Control:
        # A tap on the chosen one keeps the length that was typed for it.
        is_chosen = same_game(chosen, rules)
        pick = screen.do(on_choose, chosen if is_chosen else rules)
        return choice(title_within_game(rules), is_chosen, pick)

    return wrap(*map(option, sets), visible=len(sets) > 1)
