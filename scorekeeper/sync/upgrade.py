"""Reading a stored record of any released format, for the store and for backups alike.

A new field with a default, a rule option included, needs nothing here: older records just lack it.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar, cast

import msgspec
from msgspec.structs import asdict, replace

from scorekeeper.club.library import Person, RuleSet
from scorekeeper.game.edits import UNKNOWN, Edits
from scorekeeper.game.model import Correction, Game, Player, Round, Value, id_from
from scorekeeper.game.undo import Record, Step
from scorekeeper.rules import Rules
from scorekeeper.text.names import distinct, name_key, tidy

T = TypeVar("T")

FORMAT = 2


def read_record(kind: type[T], data: bytes | msgspec.Raw, format: int) -> T:
    """One record as it is held today. Raises what `msgspec.json.decode` raises."""
    if format == 1 and kind in _FROM_FORMAT_1:
        old_kind, upgrade = _FROM_FORMAT_1[kind]
        return cast(T, upgrade(msgspec.json.decode(data, type=old_kind)))
    return msgspec.json.decode(data, type=kind)


def is_from_later_release(error: Exception) -> bool:
    """For data whose checksum is right, so that an unknown field is no accident."""
    return isinstance(error, msgspec.ValidationError) and "unknown field" in str(error)


class _Correction1(Value, frozen=True):
    """Format 1 stored any past round that was open, changed or not."""

    index: int
    before: Round
    draft: Round
    entered: tuple[int, ...] = ()


class _Focus1(Value, frozen=True):
    seat: int
    field: str


class _Game1(Game, frozen=True):
    focus: _Focus1 | None = None
    correction: _Correction1 | None = None  # type: ignore[assignment]


class _Step1(Step, frozen=True):
    focus: _Focus1 | None = None
    correction: _Correction1 | None = None  # type: ignore[assignment]


class _Record1(Value, frozen=True):
    game: _Game1
    undo: tuple[_Step1, ...] = ()
    redo: tuple[_Step1, ...] = ()


def _without_screen_state(old: _Game1 | _Step1, rounds: Sequence[Round]) -> dict[str, Any]:
    fields, fix = asdict(old), old.correction
    del fields["focus"]
    if fix:
        # A draft that added up was on the sheet already, less its tricks if it went unplayed.
        on_sheet = any(
            round.calls == fix.draft.calls
            and (round.tricks == fix.draft.tricks or None in round.tricks)
            for round in rounds[fix.index : fix.index + 1]
        )
        fields["correction"] = None if on_sheet else Correction(fix.index, fix.draft)
    return fields


def _no_ancestry(*entered: object) -> Edits:
    """Equal copies get the same author, so they share a past. Any others have none in common."""
    return {id_from(*entered)[:8]: UNKNOWN}


def _visible(name: str) -> str:
    """Format 1 let direction marks into a name, and took a name of nothing else."""
    return name if name.isascii() else tidy(name) if name_key(name) else "?"


def _game(old: _Game1) -> Game:
    game = Game(**_without_screen_state(old, old.rounds))
    players, names = game.players, game.names
    if not all(map(str.isascii, names)):
        visible = distinct([_visible(name) for name in names])
        players = tuple(map(Player, [player.id for player in players], visible))
    edits = _no_ancestry(game.rules, game.rounds, game.hand, game.correction, game.ended)
    return replace(game, players=players, edits=edits, last_number=game.updated)


def _steps(steps: Sequence[_Step1], rounds: tuple[Round, ...]) -> Iterator[Step]:
    for step in reversed(steps):
        rounds = step.rounds_beside(rounds)
        yield Step(**_without_screen_state(step, rounds))


def _record(old: _Record1) -> Record:
    undo, redo = (tuple(_steps(steps, old.game.rounds))[::-1] for steps in (old.undo, old.redo))
    return Record(_game(old.game), undo, redo)


def _person(old: Person) -> Person:
    return replace(old, name=_visible(old.name))


def _rule_set(old: Rules) -> RuleSet:
    """Format 1 knew a set by its name alone."""
    return RuleSet(id_from(old.name.casefold()), old, _no_ancestry(old))


_FROM_FORMAT_1: dict[type, tuple[type, Callable[[Any], Any]]] = {
    Game: (_Game1, _game),
    Record: (_Record1, _record),
    Person: (Person, _person),
    RuleSet: (Rules, _rule_set),
}
