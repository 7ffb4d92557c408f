"""Picking a card game in one touch."""

from collections.abc import Callable, Sequence

import flet as ft

from scorekeeper.i18n import _
from scorekeeper.rules.presets import CARD_GAMES, CardGame
from scorekeeper.ui.kit.choice_row import Key, choice_row
from scorekeeper.ui.shell.screen import Screen


def game_choice(
    screen: Screen,
    chosen: CardGame,
    on_choose: Callable[[CardGame], object],
    games: Sequence[CardGame] = CARD_GAMES,
) -> ft.Control:
    def key(game: CardGame) -> Key:
        # Its usual preset, which may be on the screen too, has the same name.
        name = _("Game: {name}", name=game.name) if game == chosen else None
        return Key(game.name, game == chosen, screen.do(on_choose, game), name)

    return choice_row(screen.viewport, list(map(key, games)), "games")
