"""The rules that a table plays by."""

from scorekeeper.rules.model import MAX_ROUNDS, MAX_SEATS, MIN_SEATS, USUAL_SEATS, Rules
from scorekeeper.rules.options import BadRule, check, from_mapping, options, to_mapping
from scorekeeper.rules.playable import conflicts
from scorekeeper.rules.presets import PRESETS, same_game, title

__all__ = [
    "MAX_ROUNDS",
    "MAX_SEATS",
    "MIN_SEATS",
    "PRESETS",
    "USUAL_SEATS",
    "BadRule",
    "Rules",
    "check",
    "conflicts",
    "from_mapping",
    "options",
    "same_game",
    "title",
    "to_mapping",
]
