"""A game with its undo and redo steps."""

from msgspec.structs import replace

from scorekeeper.game.model import Game, Round, Value
from scorekeeper.game.sheet import shared_start

MAX_STEPS = 200


class Step(Value, frozen=True):
    """A game as it was, less its players and the rounds that it shares with its neighbour."""

    game: Game
    head: int = 0  # Rounds shared at the start,
    tail: int = 0  # and at the end.


class Record(Value, frozen=True):
    game: Game
    undo: tuple[Step, ...] = ()
    redo: tuple[Step, ...] = ()


def _step(to: Game, start: Game) -> Step:
    head = shared_start(to.rounds, start.rounds)
    tail = shared_start(to.rounds[head:][::-1], start.rounds[head:][::-1])
    own = to.rounds[head : len(to.rounds) - tail]
    return Step(replace(to, players=(), rounds=own), head, tail)


def _follow(step: Step, start: Game) -> Game:
    rounds = start.rounds
    rounds = rounds[: step.head] + step.game.rounds + rounds[len(rounds) - step.tail :]
    return replace(step.game, players=start.players, rounds=rounds)


def _pending(game: Game) -> Round | None:
    fix = game.correction
    return fix.draft if fix and fix.draft.entries() != game.rounds[fix.index].entries() else None


def _entered(game: Game) -> tuple[Game, Round | None]:
    """All but the place of the focus, which is not worth an undo step."""
    return replace(game, focus=None, correction=None), _pending(game)


def _revised(game: Game, last: Game, now: int) -> Game:
    # Both only rise, whatever the clock says, so that a backup can tell the newer copy.
    return replace(game, revision=last.revision + 1, updated=max(now, last.updated))


def push(record: Record, game: Game) -> Record:
    """Put `game` in the place of the record's own, as one step that can be undone."""
    return Record(game, (*record.undo[1 - MAX_STEPS :], _step(record.game, game)))


def advance(record: Record, game: Game, now: int) -> Record:
    """Record a move."""
    if _entered(game) == _entered(record.game):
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
