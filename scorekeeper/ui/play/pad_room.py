"""How large the pad is and where its keys are, which holds unless a hand outgrows it."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from scorekeeper.game.model import Game
from scorekeeper.rules import MIN_SEATS
from scorekeeper.rules.hands import sizes_for
from scorekeeper.ui.kit.frame import BAR
from scorekeeper.ui.play.prompt import prompt_height
from scorekeeper.ui.shell.theme import TARGET
from scorekeeper.ui.shell.viewport import Viewport

GAP = 6
WIDEST, _PORTRAIT_WIDEST = 1040, 640  # Of the whole play screen.
_ACROSS, _ROWS, _EDGES = 5, 4, 10
_KEY = TARGET + GAP


class PadRoom(NamedTuple):
    numbers: tuple[int | None, ...]  # None is a gap. Undo follows the last.
    across: int
    key_height: float
    width: float
    height: float  # With the prompt.


def pad_room(viewport: Viewport, game: Game) -> PadRoom:
    return _room(viewport, _highest_key(game), game.rules.calls.min == 0)


def _highest_key(game: Game) -> int:
    """The largest hand that the game has had or can foresee, so that the pad never shrinks back."""
    rounds = (*game.rounds, game.hand, *([game.correction.draft] if game.correction else []))
    deals = {(len(round.out), round.cards or 0) for round in rounds}
    deals.add((len(game.away) + game.takes_turns, 0))
    deal, starters = game.rules.deal, game.plan.starters
    return max(
        max(cards, *sizes_for(deal, starters, max(MIN_SEATS, game.seats - out)))
        for out, cards in deals
    )


@lru_cache(maxsize=16)
def _room(viewport: Viewport, most: int, zero_first: bool) -> PadRoom:
    """Upright, the width limits the keys in a row. On its side, the height limits the rows."""
    keys, prompt = most + 2, prompt_height(viewport)
    if viewport.landscape:
        free, whole = viewport.height - BAR - prompt - 6, min(viewport.width, WIDEST)
        across = max(_ACROSS, ceil(keys / min(_ROWS, max(1, free // _KEY))))
        width = max(320, min(400, whole * 0.42), min(across * _KEY + _EDGES, whole * 0.62))
        rows = ceil(keys / across)
        key_height = min(72, (free - 24) // rows - GAP)
    else:
        width = min(viewport.width, _PORTRAIT_WIDEST)
        across = max(_ACROSS, min(int((width - _EDGES) / _KEY), ceil(keys / _ROWS)))
        rows = ceil(keys / across)
        key_height = min(64, (viewport.height - 40) // (4 * rows))
    across, key_height = ceil(keys / rows), max(TARGET, key_height)
    gaps = (None,) * (rows * across - keys)
    numbers = (*range(most + 1), *gaps) if zero_first else (*range(1, most + 1), *gaps, 0)
    return PadRoom(numbers, across, key_height, width, prompt + rows * (key_height + GAP) + 2)
