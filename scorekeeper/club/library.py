"""What is kept beside the games: people, rule sets, payments, seasons and settings."""

from datetime import date
from typing import Annotated, Literal

from msgspec import Meta, field

from scorekeeper.game.edits import Edits
from scorekeeper.game.model import Count, Game, Id, Stamp, Value
from scorekeeper.game.undo import Record
from scorekeeper.rules import Rules

Listing = Literal["shown", "hidden", "removed"]


class Person(Value, frozen=True):
    """A player across games. Games keep only the id, so a new name reaches all of them at once."""

    id: Id
    name: str
    last_played: Stamp = 0
    merged_into: Id | None = None
    matched_as: str = ""  # Where a restore made the merge: the name that the two had in common.
    edits: Edits = field(default_factory=dict)
    listing: Listing = "shown"


class Payment(Value, frozen=True):
    """Money that was ticked off. The app moves none."""

    id: Id
    payer: Id
    payee: Id
    money: Annotated[int, Meta(gt=0, le=10**15)]  # Hundredths.
    at: Stamp
    evening: Id  # Whose settling up it was ticked off in,
    after: Id  # and the last game that this covered.
    forgiven: bool = False
    unticked: bool = False  # It stays, so that another phone's copy does not bring it back.


class Season(Value, frozen=True):
    """A named run of days, both ends included."""

    id: Id
    name: str
    first: date
    last: date
    deleted: bool = False
    edits: Edits = field(default_factory=dict)


class RuleSet(Value, frozen=True):
    """Saved house rules. The id stays the same through edits, and from phone to phone."""

    id: Id
    rules: Rules
    edits: Edits = field(default_factory=dict)


class Deletion(Value, frozen=True):
    """What stays of a deleted game or rule set, so that an old copy does not bring it back."""

    id: Id
    seen: dict[str, Count] = field(default_factory=dict)  # How much of each log of edits it had.
    evening: Id | None = None  # A game's, so that handing the evening over tells of it.


class Discarded(Value, frozen=True):
    """One game or rule set in Recently deleted."""

    id: Id
    at: Stamp
    replaced: bool = False  # Another copy took its place.
    record: Record | None = None
    rule_set: RuleSet | None = None


class Settings(Value, frozen=True):
    language: str = ""  # Empty: the device's.
    native_digits: bool = False
    theme: Literal["system", "light", "dark"] = "system"
    last_rules: Rules = Rules()
    open_game: Id | None = None
    backup_asked: Stamp = 0  # When a backup was last made, or put off.
    currency: str = ""  # The sign. Empty: that of the device's region.
    bikram_sambat: bool = False
    shares_money: bool = True  # In pictures and files.


class Backup(Value, frozen=True):
    """Everything on a device, or one game on its way to another."""

    games: tuple[Game, ...] = ()
    people: tuple[Person, ...] = ()
    rule_sets: tuple[RuleSet, ...] = ()
    settings: Settings | None = None
    deletions: tuple[Deletion, ...] = ()
    payments: tuple[Payment, ...] = ()
    seasons: tuple[Season, ...] = ()
    unread: tuple[str, ...] = ()  # Why each game that was left out of a file could not be read.
