"""Picking a card game in one touch."""

from collections.abc import Callable, Sequence

import flet as ft

from scorekeeper.rules.presets import CARD_GAMES, CardGame
from scorekeeper.ui.kit.choice_row import Key, choice_row
from scorekeeper.ui.shell.screen import Screen


def game_choice(
    screen: Screen,
    chosen: CardGame,
    on_choose: Callable[[CardGame], object],
    games: Sequence[CardGame] = CARD_GAMES,
) -> ft.Control:
    keys = [
        Key(game.short_name, game == chosen, screen.do(on_choose, game), game.name)
        for game in games
    ]
    return choice_row(screen.viewport, keys, "games")
