"""A game with its undo and redo steps."""

from msgspec.structs import replace

from scorekeeper.game.cells import GAME_FIELDS, changes
from scorekeeper.game.edits import noted
from scorekeeper.game.model import (
    MAX_COUNT,
    Correction,
    Game,
    Id,
    Round,
    Stamp,
    Takeover,
    Value,
    now,
    shared_start,
)
from scorekeeper.rules import Rules

MAX_STEPS = 200


class Step(Value, frozen=True):
    """All that a move can change in a game, less what it shares with its neighbour."""

    hand: Round
    first_dealer: int = 0
    correction: Correction | None = None
    ended: bool = False
    played_past: int = 0
    rules: Rules | None = None  # None: the neighbour's.
    head: int = 0  # Rounds shared at the start,
    rounds: tuple[Round, ...] = ()  # its own,
    tail: int = 0  # and those shared at the end.
    players: tuple[Id, ...] | None = None  # None: the neighbour's, as for the evening.
    evening: Id | None = None
    takeovers: tuple[Takeover, ...] = ()
    layout: str = ""
    dated: Stamp | None = None
    uncounted: bool = False
    on_account: bool | None = None  # None: the neighbour's.
    away: tuple[int, ...] = ()
    takes_turns: bool = False
    unplaced: tuple[int, ...] = ()
    last_round: int = 0

    def rounds_beside(self, shared: tuple[Round, ...]) -> tuple[Round, ...]:
        return shared[: self.head] + self.rounds + shared[len(shared) - self.tail :]


_KEPT_IF_CHANGED = ("rules", "players", "evening", "on_account")
_KEPT_WHOLE = ("hand", *(field for field in GAME_FIELDS if field not in _KEPT_IF_CHANGED))


class Steps(Value, frozen=True):
    """A game's undo and redo steps, as they are stored beside it."""

    undo: tuple[Step, ...] = ()
    redo: tuple[Step, ...] = ()


class Record(Value, frozen=True):
    game: Game
    undo: tuple[Step, ...] = ()
    redo: tuple[Step, ...] = ()


def _step(to: Game, start: Game) -> Step:
    head = shared_start(to.rounds, start.rounds)
    tail = shared_start(to.rounds[head:][::-1], start.rounds[head:][::-1])
    return Step(
        **{field: getattr(to, field) for field in _KEPT_WHOLE},
        **{f: getattr(to, f) for f in _KEPT_IF_CHANGED if getattr(to, f) != getattr(start, f)},
        head=head,
        rounds=to.rounds[head : len(to.rounds) - tail],
        tail=tail,
    )


def _follow(step: Step, start: Game) -> Game:
    return replace(
        start,
        **{field: getattr(step, field) for field in _KEPT_WHOLE},
        **{f: getattr(step, f) for f in _KEPT_IF_CHANGED if getattr(step, f) is not None},
        rounds=step.rounds_beside(start.rounds),
    )


def _next_revision(game: Game) -> int:
    return (game.revision + 1) % MAX_COUNT


def _changed_by(author: str, game: Game, last: Game) -> Game:
    edits = noted(last.edits, author, changes(last, game))
    updated = max(now(), last.updated)
    moved_on = game.hand != last.hand or len(game.rounds) != len(last.rounds)
    played_on = moved_on and game.layout == last.layout
    stamps = {"updated": updated, "last_number": updated if played_on else last.last_number}
    return replace(game, edits=edits, revision=_next_revision(last), **stamps)


def in_place_of(record: Record, game: Game) -> Record:
    """A copy from elsewhere. It has no steps, or one Undo would take a whole restore back."""
    return Record(replace(game, revision=_next_revision(record.game)))


def advance(record: Record, game: Game, author: str) -> Record:
    """Record a move, as one step that can be undone."""
    if game == record.game:
        return record
    steps = (*record.undo[1 - MAX_STEPS :], _step(record.game, game))
    return Record(_changed_by(author, game, record.game), steps)


def undo(record: Record, author: str) -> Record:
    if not record.undo:
        return record
    game = _changed_by(author, _follow(record.undo[-1], record.game), record.game)
    return Record(game, record.undo[:-1], (*record.redo, _step(record.game, game)))


def redo(record: Record, author: str) -> Record:
    if not record.redo:
        return record
    back = undo(Record(record.game, record.redo, record.undo), author)
    return Record(back.game, back.redo, back.undo)
