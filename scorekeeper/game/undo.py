"""A game with its undo and redo steps."""

from msgspec.structs import replace

from scorekeeper.game.model import MAX_COUNT, Correction, Game, Round, Spot, Value
from scorekeeper.game.sheet import shared_start
from scorekeeper.rules import Rules

MAX_STEPS = 200


class Step(Value, frozen=True):
    """All that a move can change in a game, less what it shares with its neighbour."""

    hand: Round
    first_dealer: int = 0
    focus: Spot | None = None
    correction: Correction | None = None
    ended: bool = False
    played_past: int = 0
    rules: Rules | None = None  # None: the neighbour's.
    head: int = 0  # Rounds shared at the start,
    rounds: tuple[Round, ...] = ()  # its own,
    tail: int = 0  # and those shared at the end.


_KEPT_WHOLE = ("hand", "first_dealer", "focus", "correction", "ended", "played_past")


class Record(Value, frozen=True):
    game: Game
    undo: tuple[Step, ...] = ()
    redo: tuple[Step, ...] = ()


def _step(to: Game, start: Game) -> Step:
    head = shared_start(to.rounds, start.rounds)
    tail = shared_start(to.rounds[head:][::-1], start.rounds[head:][::-1])
    return Step(
        **{field: getattr(to, field) for field in _KEPT_WHOLE},
        rules=None if to.rules == start.rules else to.rules,
        head=head,
        rounds=to.rounds[head : len(to.rounds) - tail],
        tail=tail,
    )


def _follow(step: Step, start: Game) -> Game:
    shared = start.rounds
    return replace(
        start,
        **{field: getattr(step, field) for field in _KEPT_WHOLE},
        rules=step.rules or start.rules,
        rounds=shared[: step.head] + step.rounds + shared[len(shared) - step.tail :],
    )


def _pending(game: Game) -> Round | None:
    fix = game.correction
    return fix.draft if fix and fix.draft.entries() != game.rounds[fix.index].entries() else None


def entered(game: Game) -> tuple[Game, Round | None]:
    """All but the place of the focus, which is not worth an undo step."""
    return replace(game, focus=None, correction=None), _pending(game)


def _revised(game: Game, last: Game, now: int) -> Game:
    # Both only rise, whatever the clock says, so that a backup can tell the newer copy.
    revision = min(last.revision + 1, MAX_COUNT)
    return replace(game, revision=revision, updated=max(now, last.updated))


def push(record: Record, game: Game) -> Record:
    """Put `game` in the place of the record's own, as one step that can be undone."""
    return Record(game, (*record.undo[1 - MAX_STEPS :], _step(record.game, game)))


def advance(record: Record, game: Game, now: int) -> Record:
    """Record a move."""
    if entered(game) == entered(record.game):
        return replace(record, game=game)
    return push(record, _revised(game, record.game, now))


def undo(record: Record, now: int) -> Record:
    if not record.undo:
        return record
    game = _revised(_follow(record.undo[-1], record.game), record.game, now)
    return Record(game, record.undo[:-1], (*record.redo, _step(record.game, game)))


def redo(record: Record, now: int) -> Record:
    back = undo(Record(record.game, record.redo, record.undo), now)
    return Record(back.game, back.redo, back.undo)
