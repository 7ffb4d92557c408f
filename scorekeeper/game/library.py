"""What is kept beside the games: people, settings, and a backup of it all."""

from typing import Literal

from scorekeeper.game.model import Game, Id, Stamp, Value
from scorekeeper.rules import Rules


class Person(Value, frozen=True):
    """A player across games. Games keep the id, so a new name reaches all of them at once."""

    id: Id
    name: str
    last_played: Stamp = 0
    merged_into: Id | None = None


class Settings(Value, frozen=True):
    language: str = ""  # Empty: the device's.
    native_digits: bool = False
    theme: Literal["system", "light", "dark"] = "system"
    last_rules: Rules = Rules()
    open_game: Id | None = None
    backup_asked: Stamp = 0  # When a backup was last made, or put off.


class Backup(Value, frozen=True):
    """Everything on a device, or one game on its way to another."""

    games: tuple[Game, ...] = ()
    people: tuple[Person, ...] = ()
    rule_sets: tuple[Rules, ...] = ()
    settings: Settings | None = None
