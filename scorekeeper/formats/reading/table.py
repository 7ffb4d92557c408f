"""What a sheet says under one set of guesses, before any rules are applied to it."""

from dataclasses import dataclass, field
from datetime import date

# The text of each cell that is not empty, by seat and field. The seat is None for a sum, and for
# the round's cards and trumps.
Cells = dict[tuple[int | None, str], str]
Choices = frozenset[tuple[str, int]]  # By key, each option that is not the plainest.


@dataclass
class Table:
    names: list[str] = field(default_factory=list)
    rounds: list[Cells] = field(default_factory=list)
    totals: list[tuple[int, Cells]] = field(default_factory=list)  # After so many rounds.
    length: int | None = None  # Where rounds are numbered beyond those that were played.
    day: date | None = None
    unplaced: list[int] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)  # A warning for each part that was left out.
    guessed: list[str] = field(default_factory=list)  # And for each guess that may surprise.
    advice: str = ""  # Where no option is the plainest: how to leave only one.
    line: int = 1  # Of the heading.


class Guesses:
    """Wherever a file can be read in several ways, the reader asks here which to follow."""

    def __init__(self, choices: Choices) -> None:
        self._choices = dict(choices)
        self.doubts: dict[str, int] = {}  # How many options each has.
        self.open: set[str] = set()  # Their other options are tried even where none is at fault.

    def pick(self, key: str, options: int = 2, *, is_open: bool = False) -> int:
        self.doubts[key] = options
        if is_open:
            self.open.add(key)
        return self._choices.get(key, 0) % options
