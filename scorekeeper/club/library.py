"""What is kept beside the games: people, rule sets, payments, seasons and settings."""

from datetime import date
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, field
from msgspec.structs import replace

from scorekeeper.game.edits import CellKey, Edits, noted
from scorekeeper.game.model import Count, Game, Id, Stamp, Value
from scorekeeper.game.undo import Record
from scorekeeper.rules import Rules

Ranking = Literal["wins", "money", "points", "place"]
Listing = Literal["shown", "hidden", "removed"]


class Person(Value, frozen=True):
    """A player across games. Games keep only the id, so a new name reaches all of them at once."""

    id: Id
    name: str
    last_played: Stamp = 0
    merged_into: Id | None = None
    # The name that she had in common with a player here when she was received. They were merged,
    # unless the table said that they are two.
    matched_as: str = ""
    edits: Edits = field(default_factory=dict)
    listing: Listing = "shown"


class Payment(Value, frozen=True):
    """Money that one member of a group gave another, or forgave her. The app moves none."""

    id: Id
    payer: Id
    payee: Id
    money: Annotated[int, Meta(gt=0, le=10**15)]  # Hundredths.
    at: Stamp
    evening: Id  # One of the group's. If that evening moves to another group, so does this.
    after: (
        Id  # The account's latest game at the time. Unlike a clock, it is the same on every phone.
    )
    forgiven: bool = False
    unticked: bool = False  # It stays, so that another phone's copy does not bring it back.
    in_full: bool = False  # Forgiven in format 2, whose own rule has already set the amount.
    updated: Stamp = 0  # When it was unticked, or ticked again.


class GroupRecord(Value, frozen=True):
    """What is stored of a group. Its members are whoever played its evenings."""

    id: Id
    name: str = ""
    merged_into: Id | None = None
    edits: Edits = field(default_factory=dict)
    # By phone, the number of the latest hand-over that we know of, and that we have all of.
    heard: dict[str, Count] = field(default_factory=dict)
    whole: dict[str, Count] = field(default_factory=dict)
    left: tuple[Id, ...] = ()  # Groups that it was parted from, whose other phones must be told.

    @property
    def lacking(self) -> dict[str, int]:
        """The hand-overs that we know of, and do not have all of."""
        return {phone: n for phone, n in self.heard.items() if n > self.whole.get(phone, 0)}


class Placing(Value, frozen=True):
    """The group that an evening belongs to."""

    id: Id  # The evening's.
    group: Id
    guessed: bool = False  # It came without one, and was sorted by its players.
    left: tuple[Id, ...] = ()  # Groups that its games were in, whose other phones must be told.
    edits: Edits = field(default_factory=dict)


class Remainder(Value, frozen=True):
    """The part of an account that did not fit a hand-over, in brief."""

    until: Stamp  # All that changed later is in the hand-over.
    count: Count
    digest: str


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


Edited = TypeVar("Edited", Game, Person, GroupRecord, Placing, Season, RuleSet)


def edited(record: Edited, author: str, cell: CellKey, **changes: object) -> Edited:
    """The record with these changes, logged as an edit of that cell."""
    return replace(record, edits=noted(record.edits, author, [cell]), **changes)


class Deletion(Value, frozen=True):
    """What stays of a deleted game or rule set, so that an old copy does not bring it back."""

    id: Id
    seen: dict[str, Count] = field(default_factory=dict)  # How much of each log of edits it had.
    evening: Id | None = None  # A game's, so that a hand-over of its group tells of it.
    at: Stamp = 0
    on_account: bool = False  # It was a game for money.


class Discarded(Value, frozen=True):
    """One game, rule set or season in Recently deleted."""

    id: Id
    at: Stamp
    replaced: bool = False  # Another copy took its place.
    record: Record | None = None
    rule_set: RuleSet | None = None
    season: Season | None = None


class Bench(Value, frozen=True):
    """What the table has said of who is waiting to play in an evening. The games tell the rest."""

    evening: Id
    added: tuple[Id, ...] = ()
    gone: tuple[Id, ...] = ()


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
    group: Id | None = None  # The one that Home and the lists follow.
    rank_by: Ranking = "wins"
    bench: Bench | None = None
    phone: str = ""  # Tells this device's hand-overs from others'.
    hand_overs: Count = 0  # The number of its latest.
    text_size: Literal["normal", "large", "largest"] = "normal"


class Backup(Value, frozen=True):
    """Everything on a device, or one game on its way to another."""

    games: tuple[Game, ...] = ()
    people: tuple[Person, ...] = ()
    rule_sets: tuple[RuleSet, ...] = ()
    settings: Settings | None = None
    deletions: tuple[Deletion, ...] = ()
    payments: tuple[Payment, ...] = ()
    seasons: tuple[Season, ...] = ()
    groups: tuple[GroupRecord, ...] = ()  # Each with its whole account, but for any `remainder`.
    placings: tuple[Placing, ...] = ()
    other_groups: tuple[GroupRecord, ...] = ()  # Where parts of those have gone. Without accounts.
    remainder: Remainder | None = None
    unread: tuple[str, ...] = ()  # Why each game that was left out of a file could not be read.

    @property
    def is_of_a_device(self) -> bool:
        """What is sent to another phone has no setting but the currency."""
        return bool(self.settings and self.settings != Settings(currency=self.settings.currency))
