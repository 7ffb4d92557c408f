"""Reading a stored record of any released format, for the store and for backups alike.

A new field with a default, a rule option included, needs nothing here: older records just lack it.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any, TypeVar, cast

import msgspec
from msgspec.structs import asdict, replace

from scorekeeper.club.library import Discarded, Payment, Person, RuleSet
from scorekeeper.club.people import NO_NAME
from scorekeeper.game.edits import UNKNOWN, Edits
from scorekeeper.game.model import Correction, Game, Id, Round, Takeover, Value, id_from
from scorekeeper.game.undo import Record, Step, Steps
from scorekeeper.rules.model import Rules
from scorekeeper.text.names import MAX_NAME, name_key, tidy

T = TypeVar("T")

FORMAT = 3


def is_from_later_release(error: Exception) -> bool:
    """For data whose checksum is right, so that an unknown field is no accident."""
    return isinstance(error, msgspec.ValidationError) and "unknown field" in str(error)


class RecordReader:
    """Reads the records of one file. Old games held names, which it gathers in `names`, by id."""

    def __init__(self, format: int) -> None:
        self.names: dict[str, str] = {}
        self._upgrades: dict[type, tuple[type, Callable[[Any], Any]]] = {}
        if format == 2:
            self._upgrades = {
                Game: (_Game2, self._game),
                Steps: (_Steps2, self._steps),
                Discarded: (_Discarded2, self._discarded),
                Payment: (Payment, lambda old: replace(old, in_full=old.forgiven)),
            }
        elif format == 1:
            self._upgrades = {
                Game: (_Game1, lambda old: self._game(_game_2(old))),
                Record: (_Record1, lambda old: self._record(_record_2(old))),
                Person: (Person, lambda old: replace(old, name=_visible(old.name))),
                RuleSet: (Rules, _rule_set),
            }

    def read(self, kind: type[T], data: bytes | msgspec.Raw) -> T:
        """One record as it is held today. Raises what `msgspec.json.decode` raises."""
        if kind not in self._upgrades:
            return msgspec.json.decode(data, type=kind)
        old_kind, upgrade = self._upgrades[kind]
        return cast(T, upgrade(msgspec.json.decode(data, type=old_kind)))

    def _id(self, player: "_Player2") -> str:
        self.names[player.id] = _visible(player.name)
        return player.id

    def _without_names(self, old: "_Game2 | _Step2") -> dict[str, Any]:
        players = None if old.players is None else tuple(map(self._id, old.players))
        takeovers = tuple(
            Takeover(one.seat, one.until, self._id(one.player), one.keeps_result)
            for one in old.takeovers
        )
        return asdict(old) | {"players": players, "takeovers": takeovers}

    def _game(self, old: "_Game2") -> Game:
        return Game(**self._without_names(old))

    def _steps(self, old: "_Steps2 | _Record2") -> Steps:
        undo, redo = (
            tuple(Step(**self._without_names(step)) for step in steps)
            for steps in (old.undo, old.redo)
        )
        return Steps(undo, redo)

    def _record(self, old: "_Record2") -> Record:
        steps = self._steps(old)
        return Record(self._game(old.game), steps.undo, steps.redo)

    def _discarded(self, old: "_Discarded2") -> Discarded:
        record = self._record(old.record) if old.record else None
        return Discarded(old.id, old.at, old.replaced, record, old.rule_set)


class _Player2(Value, frozen=True):
    id: Id
    name: str


class _Takeover2(Takeover, frozen=True):
    player: _Player2  # type: ignore[assignment]


class _Game2(Game, frozen=True):
    players: tuple[_Player2, ...]  # type: ignore[assignment]
    takeovers: tuple[_Takeover2, ...] = ()


class _Step2(Step, frozen=True):
    players: tuple[_Player2, ...] | None = None  # type: ignore[assignment]
    takeovers: tuple[_Takeover2, ...] = ()


class _Steps2(Value, frozen=True):
    undo: tuple[_Step2, ...] = ()
    redo: tuple[_Step2, ...] = ()


class _Record2(_Steps2, frozen=True, kw_only=True):
    game: _Game2


class _Discarded2(Discarded, frozen=True):
    record: _Record2 | None = None  # type: ignore[assignment]


class _Correction1(Value, frozen=True):
    """Format 1 stored any past round that was open, changed or not."""

    index: int
    before: Round
    draft: Round
    entered: tuple[int, ...] = ()


class _Focus1(Value, frozen=True):
    seat: int
    field: str


class _Game1(_Game2, frozen=True):
    focus: _Focus1 | None = None
    correction: _Correction1 | None = None  # type: ignore[assignment]


class _Step1(_Step2, frozen=True):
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


@lru_cache(maxsize=1024)
def _visible(name: str) -> str:
    """Format 1 let direction marks into a name, and took a name of nothing else."""
    return tidy(name)[:MAX_NAME] if name_key(name) else NO_NAME


def _game_2(old: _Game1) -> _Game2:
    game = _Game2(**_without_screen_state(old, old.rounds))
    edits = _no_ancestry(game.rules, game.rounds, game.hand, game.correction, game.ended)
    return replace(game, edits=edits, last_number=game.updated)


def _steps_2(steps: Sequence[_Step1], rounds: tuple[Round, ...]) -> Iterator[_Step2]:
    for step in reversed(steps):
        rounds = step.rounds_beside(rounds)
        yield _Step2(**_without_screen_state(step, rounds))


def _record_2(old: _Record1) -> _Record2:
    undo, redo = (tuple(_steps_2(steps, old.game.rounds))[::-1] for steps in (old.undo, old.redo))
    return _Record2(undo, redo, game=_game_2(old.game))


def _rule_set(old: Rules) -> RuleSet:
    """Format 1 knew a set by its name alone."""
    return RuleSet(id_from(old.name.casefold()), old, _no_ancestry(old))
