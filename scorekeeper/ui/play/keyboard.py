"""What the keys of a real keyboard mean on the play screen."""

import flet as ft

from scorekeeper.game.turn import round_on_pad, turn_of
from scorekeeper.session import NumberEntry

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


async def move_cursor(entry: NumberEntry, key: str) -> None:
    (down, right), sheet = ARROWS[key], entry.sheet
    turn = entry.turn or turn_of(sheet.game)
    if turn.index + down < 0:
        return
    if not sheet.tally.finished or turn.index + down < len(sheet.tally.rows):
        index = turn.index + down
        columns = [seat for side in sheet.sides for seat in side.seats]
        start, out = columns.index(turn.spot.seat) + right, round_on_pad(sheet.game, index).out
        onward = (columns[(start + by * (right or 1)) % len(columns)] for by in range(len(columns)))
        await entry.point(index, next(seat for seat in onward if seat not in out))
    elif not sheet.game.correction:
        await entry.close()
