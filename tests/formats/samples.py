"""Sheets and games that the format tests share."""

from msgspec.structs import replace

from scorekeeper.formats.exports import FORMATS
from scorekeeper.formats.reading.choosing import SheetFile
from scorekeeper.rules import PRESETS
from tests.tables import NAMES, REFERENCE, game_of, sheet_of

CLEAN = "Round," + ",".join(f"{name} call,{name} tricks" for name in NAMES[:4]) + "\n"
for number, (calls, tricks) in enumerate(REFERENCE, 1):
    CLEAN += f"{number}," + ",".join(f"{c},{t}" for c, t in zip(calls, tricks, strict=True)) + "\n"

AWKWARD_NAMES = ("=1+1", 'Ram, "Dai"', "../x", "लक्ष्मी")


def marked_game(names=NAMES[:4]):
    """The reference game for stakes, with each mark in it. It ends 10.2, 4.6, 18.2, 8.2."""
    game = game_of(REFERENCE, {"stakes": {"on": True, "stake": 2}, "blind": {"on": True}}, names)
    rounds = list(game.rounds)
    rounds[1] = replace(rounds[1], foul=(3,), adjust=(0, -25, 0, 0), corrected=(2,))
    rounds[4] = replace(rounds[4], blind=(2,))
    noon = 1_792_843_200_000  # 24 October 2026, in all but the farthest time zones.
    return replace(game, rounds=tuple(rounds), started=noon - 7_200_000)


URDU_NAMES = ("علی", "Bikash", "عائشہ خان", "زید")


def bagged_game(names=NAMES[:4]):
    """Spades. Bikash makes a nil in round 1, and Asha's side pays for its bags in round 2."""
    rounds = [((2, 0, 2, 3), (5, 0, 5, 3)), ((2, 2, 3, 2), (4, 2, 5, 2))]
    return game_of(rounds, PRESETS["spades"], names)


def outright_game(names=NAMES[:4]):
    """The first seat wins at once, by making a call of 8."""
    rules = {"bonus": {"on": True, "from_call": 8, "wins_game": True}, "stakes": {"on": True}}
    return game_of([REFERENCE[0], ((8, 1, 2, 3), (8, 1, 2, 2))], rules, names)


def read_sheet(data, rules):
    """As the command line reads it, with nobody to ask."""
    return SheetFile(data).verdict(rules).unasked()


def export(game, key):
    return FORMATS[key].write(sheet_of(game))
