"""A field that is added to a game must reach merging, swapping seats and Undo."""

from msgspec.structs import fields

from scorekeeper.game import cells
from scorekeeper.game.edits import KEPT
from scorekeeper.game.model import Game, Round
from scorekeeper.game.undo import Step

# No move sets these, so they are neither merged as cells nor undone.
BOOKKEEPING = {"id", "started", "updated", "revision", "edits", "last_number"}
HANDLED_BY_NAME = {"players", "rounds", "hand"}
ROUND_TABLES = cells.ROUND_FIELDS | cells.SEAT_FIELDS | cells.SEAT_MARKS


def names(kind):
    return {field.name for field in fields(kind)}


def test_each_field_of_a_game_has_a_cell():
    odd = (names(Game) - BOOKKEEPING - HANDLED_BY_NAME) ^ cells.GAME_FIELDS.keys()
    assert not odd, (
        f"Give {sorted(odd)} a new letter in GAME_FIELDS of game/cells.py, or two phones will not "
        "merge it, and a field in Step of game/undo.py. If no move sets it, list it in BOOKKEEPING."
    )


def test_each_field_of_a_game_can_be_undone():
    odd = (names(Game) - BOOKKEEPING) ^ (names(Step) - {"head", "tail"})
    assert not odd, (
        f"Give {sorted(odd)} a field of the same name and default in Step of game/undo.py, or Undo "
        "will not take it back. If no move sets it, list it in BOOKKEEPING."
    )


def test_a_step_that_was_stored_before_a_field_came_gives_the_games_default():
    defaults = {field.name: field.default for field in fields(Game)}
    for field in fields(Step):
        if field.name in cells.GAME_FIELDS and field.default is not None:
            assert field.default == defaults[field.name], (
                f"Give {field.name} the same default in Step of game/undo.py as in Game."
            )


def test_each_field_of_a_round_has_a_cell():
    odd = names(Round) ^ ROUND_TABLES.keys()
    assert not odd, (
        f"Give {sorted(odd)} a new letter in game/cells.py, or merging and swapping seats will "
        "miss it: in ROUND_FIELDS if it is one value for the round, in SEAT_FIELDS if it has one "
        "for each seat, or in SEAT_MARKS if it lists seats."
    )


def test_no_two_fields_share_a_letter():
    tables = cells.GAME_FIELDS, cells.ROUND_FIELDS, cells.SEAT_FIELDS, cells.SEAT_MARKS
    letters = [letter for table in tables for letter in table.values()] + [cells.SEATS[1], KEPT[1]]
    shared = sorted({letter for letter in letters if letters.count(letter) > 1})
    assert not shared, f"Choose another letter in game/cells.py: {shared} is taken."
