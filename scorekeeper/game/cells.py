"""A game as separate cells: the smallest things that one phone can change and another keep.

Each field has a letter, which stands for it in the stored logs of edits and so can never change.
"""

from itertools import zip_longest
from typing import Any

from msgspec.structs import fields, replace

from scorekeeper.game.edits import CellKey
from scorekeeper.game.model import Game, Round, shared_start

Cells = dict[str, Any]  # By letter and, in a round, seat. An empty cell is left out.

# What is entered for a game as a whole,
GAME_FIELDS = {
    "rules": "r",
    "first_dealer": "g",
    "correction": "w",
    "ended": "e",
    "played_past": "p",
    "layout": "l",
    "takeovers": "o",
    "dated": "y",
    "evening": "v",
    "uncounted": "u",
    "on_account": "m",
    "away": "A",
    "takes_turns": "I",
    "unplaced": "U",
    "last_round": "L",
}
# for a round as a whole, for each seat of a round, and as a list of the seats that carry a mark.
ROUND_FIELDS = {"dealer": "d", "cards": "H", "trumps": "T"}
SEAT_FIELDS = {"calls": "c", "tricks": "t", "adjust": "a", "points": "n"}
SEAT_MARKS = {"blind": "b", "foul": "f", "corrected": "x", "out": "O"}
# Two phones may give one person different ids, so who sits where is not part of `entered`.
_PLAYERS = "s"
SEATS: CellKey = (0, _PLAYERS)

_LETTERS = GAME_FIELDS | ROUND_FIELDS | SEAT_FIELDS | SEAT_MARKS | {"players": _PLAYERS}
_DEFAULTS = {field.name: field.default for field in fields(Game)}


def letters(*names: str) -> frozenset[str]:
    return frozenset(_LETTERS[name] for name in names)


# Two copies that differ in these alone do not disagree about the score.
MINOR = letters("dealer", "trumps", "first_dealer", "played_past", "evening", "dated")


def nothing_in(name: str) -> int | None:
    """What a seat's field holds where nothing was entered."""
    return 0 if name == "adjust" else None


def round_cells(round: Round) -> Cells:
    cells = {letter: getattr(round, name) for name, letter in ROUND_FIELDS.items()}
    cells = {letter: value for letter, value in cells.items() if value is not None}
    for name, letter in SEAT_FIELDS.items():
        for seat, value in enumerate(getattr(round, name)):
            if value != nothing_in(name):
                cells[f"{letter}{seat}"] = value
    for name, letter in SEAT_MARKS.items():
        for seat in getattr(round, name):
            cells[f"{letter}{seat}"] = True
    return cells


def round_from(cells: Cells, seats: int) -> Round:
    entered = {name: cells.get(letter) for name, letter in ROUND_FIELDS.items()}
    for name, letter in SEAT_FIELDS.items():
        keys = [f"{letter}{seat}" for seat in range(seats)]
        if any(key in cells for key in keys):
            entered[name] = tuple(cells.get(key, nothing_in(name)) for key in keys)
    for name, letter in SEAT_MARKS.items():
        entered[name] = tuple(seat for seat in range(seats) if f"{letter}{seat}" in cells)
    return replace(Round.empty(seats), **entered)


def game_cells(game: Game) -> Cells:
    return {
        letter: value
        for name, letter in GAME_FIELDS.items()
        if (value := getattr(game, name)) != _DEFAULTS[name]
    }


def with_game_cells(game: Game, cells: Cells) -> Game:
    values = {name: cells.get(letter, _DEFAULTS[name]) for name, letter in GAME_FIELDS.items()}
    return replace(game, **values)


def entered(game: Game) -> tuple[Cells, tuple[Round, ...], Round]:
    """All that was entered. It is equal for two such copies, however each came by it."""
    return game_cells(game), game.rounds, game.hand


def differing_rounds(one: Game, other: Game) -> list[tuple[int, Round, Round]]:
    """Each round's index and its two versions. The round in hand counts as a round."""
    start, empty = shared_start(one.rounds, other.rounds), Round.empty(one.seats)
    ours, theirs = ((*game.rounds[start:], game.hand) for game in (one, other))
    pairs = enumerate(zip_longest(ours, theirs, fillvalue=empty), start)
    return [(index, old, new) for index, (old, new) in pairs if old != new]


def numbers_wiped(old: Game, new: Game) -> bool:
    """Whether fewer calls and trick counts are entered than were."""

    def count(round: Round) -> int:
        return sum(number is not None for number in round.calls + round.tricks)

    return (
        sum(count(after) - count(before) for _at, before, after in differing_rounds(old, new)) < 0
    )


def changes(old: Game, new: Game) -> dict[CellKey, Any]:
    """The cells that differ, each with its old value: None where it was empty."""
    whole = [{_PLAYERS: game.players} | game_cells(game) for game in (old, new)]
    pairs = [(0, whole[0], whole[1])]
    for index, before, after in differing_rounds(old, new):
        pairs.append((index + 1, round_cells(before), round_cells(after)))
    return {
        (number, field): was.get(field)
        for number, was, now in pairs
        for field in was.keys() | now.keys()
        if was.get(field) != now.get(field)
    }
