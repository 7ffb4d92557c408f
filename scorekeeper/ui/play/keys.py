"""What the keys of a real keyboard mean on the play screen."""

from collections.abc import Callable

import flet as ft

from scorekeeper.game import entry
from scorekeeper.game.model import Game
from scorekeeper.game.turn import turn_of

ARROWS = {"Arrow Left": (0, -1), "Arrow Right": (0, 1), "Arrow Up": (-1, 0), "Arrow Down": (1, 0)}
_SHIFTED_DIGITS = ")!@#$%^&*("


def number_of(event: ft.KeyboardEvent) -> int | None:
    """Shift adds ten, since waiting for a second digit would need a timer."""
    key = event.key.removeprefix("Numpad ")
    if len(key) != 1 or event.ctrl or event.meta or event.alt:
        return None
    if key.isdecimal():
        return int(key) + 10 * event.shift
    return 10 + _SHIFTED_DIGITS.index(key) if event.shift and key in _SHIFTED_DIGITS else None


def arrow_move(key: str, *, finished: bool) -> Callable[[Game], Game]:
    down, right = ARROWS[key]

    def move(game: Game) -> Game:
        turn = turn_of(game)
        if finished and turn.index + down >= len(game.rounds):
            return entry.close_correction(game)
        return entry.point_at(game, turn.index + down, (turn.spot.seat + right) % game.seats)

    return move
