"""Picking the rules for a game."""

from collections.abc import Callable
from itertools import chain, islice

import flet as ft

from scorekeeper.rules import PRESETS, Rules, same_game, title
from scorekeeper.rules.presets import CardGame, card_game
from scorekeeper.session import Session
from scorekeeper.ui.kit.controls import choice, stack, wrap
from scorekeeper.ui.rules.game_choice import game_choice
from scorekeeper.ui.shell.screen import Screen

_LOOKED_AT = 200  # The latest games. A tap must not wait for years of them to be read.


def last_rules(session: Session, game: CardGame) -> Rules:
    """As that card game was last played."""
    played = (one.rules for one in islice(session.games(), _LOOKED_AT))
    latest_first = chain([session.settings.last_rules], played)
    found = next((rules for rules in latest_first if card_game(rules) == game), game.usual)
    return session.rule_sets.current(found)


def rules_choice(screen: Screen, chosen: Rules, on_choose: Callable[[Rules], object]) -> ft.Control:
    """A card game, and one of its sets of rules."""

    def choose(game: CardGame) -> object:
        return on_choose(chosen if game == card_game(chosen) else last_rules(screen.session, game))

    games = game_choice(screen, card_game(chosen), choose)
    return stack(games, set_choice(screen, chosen, on_choose), spacing=12)


def set_choice(screen: Screen, chosen: Rules, on_choose: Callable[[Rules], object]) -> ft.Control:
    """The saved sets and presets of one card game. Hidden where there is only one."""
    saved, game = screen.session.rule_sets, card_game(chosen)
    sets = [*saved.all(), *PRESETS.values()]
    # Rules changed in mid-game are in no saved set.
    for rules in (saved.current(screen.session.settings.last_rules), chosen):
        if not any(same_game(rules, known) for known in sets):
            sets.insert(0, rules)
    sets = [rules for rules in sets if card_game(rules) == game]

    def option(rules: Rules) -> ft.Control:
        # A tap on the chosen one keeps the length that was typed for it.
        is_chosen = same_game(chosen, rules)
        return choice(title(rules), is_chosen, screen.do(on_choose, chosen if is_chosen else rules))

    return wrap(*map(option, sets), visible=len(sets) > 1)
