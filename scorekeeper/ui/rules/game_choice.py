"""Picking a card game in one touch."""

from collections.abc import Callable, Sequence

import flet as ft

from scorekeeper.i18n import _
from scorekeeper.rules.presets import CARD_GAMES, CardGame
from scorekeeper.ui.kit.controls import CENTER, Look, tappable, text, wrap
from scorekeeper.ui.shell.screen import Screen

_ROW_WIDTH = 320  # That all the games need side by side.


def game_choice(
    screen: Screen,
    chosen: CardGame,
    on_choose: Callable[[CardGame], object],
    games: Sequence[CardGame] = CARD_GAMES,
) -> ft.Control:
    """In one row where they fit, so that set-up's names stay in view."""
    viewport = screen.viewport
    in_a_row = viewport.column >= _ROW_WIDTH * viewport.text_scale

    def option(game: CardGame) -> ft.Control:
        is_chosen = game == chosen
        words = text(
            game.name,
            13 if in_a_row else viewport.capped(13, 1.4),
            strong=is_chosen,
            text_align=CENTER,
            # Its usual preset, which may be on the screen too, has the same name.
            semantics_label=_("Game: {name}", name=game.name) if is_chosen else None,
            expand=True,
            expand_loose=True,
        )
        look: Look = "filled" if is_chosen else "key"
        key = tappable(words, screen.do(on_choose, game), look, 2 if in_a_row else 10)
        share = max(6, *map(len, game.name.split())) + 2
        told = ft.Semantics(content=key, selected=is_chosen)
        return ft.MergeSemantics(content=told, expand=share if in_a_row else None)

    keys = list(map(option, games))
    return ft.Row(keys, spacing=3, key="games") if in_a_row else wrap(*keys, key="games")
