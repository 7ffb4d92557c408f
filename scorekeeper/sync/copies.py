"""Two copies of one game: combining them, or finding that only the table can choose."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from scorekeeper.errors import Refused
from scorekeeper.game import cells, entry
from scorekeeper.game.cells import MINOR, SEATS, Cells, letters
from scorekeeper.game.edits import ANY_CELL, KEPT, UNKNOWN, CellKey, joined, noted, unseen
from scorekeeper.game.legality import check_game
from scorekeeper.game.model import Game, Round, now
from scorekeeper.game.next_round import without_leavers

_NUMBERS, _SCORING_MARKS = letters("calls", "tricks"), letters("adjust", "blind", "foul")
# Besides the rounds' own cells, these mean something else once seats or rounds have moved.
_BY_POSITION = {
    UNKNOWN,
    *letters("players", "takeovers", "correction", "away", "unplaced", "last_round"),
}


class _Disagreement(Exception):
    pass


class _Parting:
    """What each copy has changed since the two parted."""

    def __init__(self, ours: Game, theirs: Game) -> None:
        self.ours, self.theirs = unseen(ours.edits, theirs.edits), unseen(theirs.edits, ours.edits)
        self._lengths = len(ours.rounds), len(theirs.rounds)
        self._is_unknown = ANY_CELL in self.ours | self.theirs
        self._rounds = [{number for number, _field in side} for side in (self.ours, self.theirs)]

    def worked_on(self, number: int) -> list[bool]:
        """Whether we, and whether they, have changed something in a round."""
        return [number in rounds for rounds in self._rounds]

    def combine(self, number: int, ours: Cells, theirs: Cells) -> Cells:
        fields = ours.keys() | theirs.keys()
        picked = {f: self._pick(number, f, ours.get(f), theirs.get(f)) for f in fields}
        return {field: value for field, value in picked.items() if value is not None}

    def _pick(self, number: int, field: str, ours: Any, theirs: Any) -> Any:
        if ours == theirs:
            return ours
        we_changed, they_changed = (
            (number, field) in changed or ANY_CELL in changed
            for changed in (self.ours, self.theirs)
        )
        if we_changed != they_changed:
            later = theirs if they_changed else ours
            # One took a number back, as in a redeal, while the other played that round on.
            if later is None and number and field[0] in _NUMBERS and all(self.worked_on(number)):
                raise _Disagreement
            return later
        if ours is not None and theirs is not None:
            if field not in MINOR:
                raise _Disagreement
            # Any rule will do, if both phones follow it.
            return max(zip(self._lengths, (ours, theirs), strict=True))[1]
        # In a scored round, having no foul or adjustment says as much as having one.
        our_rounds, their_rounds = self._lengths
        empty_one_is_scored = 0 < number <= (their_rounds if theirs is None else our_rounds)
        if self._is_unknown and empty_one_is_scored and field[0] in _SCORING_MARKS:
            raise _Disagreement
        return theirs if ours is None else ours


def combine(ours: Game, theirs: Game) -> Game | None:
    """One game with the changes of both, or None where they disagree.

    They disagree where both put different values in one cell, where their changes make no legal
    game together, and where a scored round would be dropped.
    """
    both = _having_seen(ours, theirs)
    parting = _Parting(ours, theirs)
    only_ours = bool(parting.ours) and not parting.theirs
    if ours.seats != theirs.seats:  # Somebody has joined, so no cell is where it was.
        if parting.theirs and not parting.ours and len(theirs.rounds) >= len(ours.rounds):
            return _having_seen(theirs, ours)
        return both if only_ours else None
    if SEATS in parting.theirs and ours.players != theirs.players:
        if SEATS in parting.ours:
            return None
        both = replace(both, players=theirs.players)
    if cells.entered(ours) == cells.entered(theirs):
        return both
    if only_ours and (
        ANY_CELL in parting.ours or cells.changes(theirs, ours).keys() <= {SEATS, *parting.ours}
    ):
        return both
    try:
        return _combined(both, theirs, parting)
    except (_Disagreement, Refused):
        return None


def _combined(ours: Game, theirs: Game, parting: _Parting) -> Game:
    whole = parting.combine(0, cells.game_cells(ours), cells.game_cells(theirs))
    game, scored = cells.with_game_cells(ours, whole), max(len(ours.rounds), len(theirs.rounds))
    # Where one copy has moved rounds or seats, the other's changes would land in the wrong cells.
    unmoved = parting.theirs if game.layout == ours.layout else parting.ours
    misplaced = any(number or field in _BY_POSITION for number, field in unmoved)
    if ours.layout != theirs.layout and misplaced:
        raise _Disagreement
    rounds = [*ours.rounds, ours.hand, *[Round.empty(ours.seats)] * (scored - len(ours.rounds))]
    for index, our, their in cells.differing_rounds(ours, theirs):
        picked = parting.combine(index + 1, cells.round_cells(our), cells.round_cells(their))
        rounds[index] = cells.round_from(picked, ours.seats)
    *on_sheet, hand = rounds
    game = replace(game, rounds=tuple(on_sheet), hand=hand)
    check_game(game)
    game = without_leavers(game)

    if game.ended:
        # It cannot end where one copy ended it, if the other has gone further without knowing.
        went_on = parting.worked_on(scored + 1) if game.mid_round else [False, False]
        ended_here = [copy.ended and len(copy.rounds) == scored for copy in (ours, theirs)]
        if not any(ended_here) or any(
            on and not over for on, over in zip(went_on, ended_here, strict=True)
        ):
            raise _Disagreement
    return entry.score_hand(_with_draft_up_to_date(game, ours, theirs))


def _with_draft_up_to_date(game: Game, *copies: Game) -> Game:
    """A half-made correction keeps its own numbers, and takes the rest from the combined round."""
    fix = game.correction
    if fix is None or fix.inserts:
        return game
    source = next(copy for copy in copies if copy.correction == fix)
    old, draft, new = map(
        cells.round_cells, (source.rounds[fix.index], fix.draft, game.rounds[fix.index])
    )
    own = {field: value for field, value in draft.items() if value != old.get(field)}
    if any(new.get(field) not in (old.get(field), value) for field, value in own.items()):
        raise _Disagreement
    game = entry.with_draft(game, fix.index, cells.round_from(new | own, game.seats))
    check_game(game)
    return game


def choose(winner: Game, loser: Game, author: str) -> Game:
    """The table's answer. It counts as a later change than both, so it is not asked again."""
    return kept(_having_seen(winner, loser), author, cells.changes(loser, winner))


def kept(game: Game, author: str, decided: Iterable[CellKey] = ()) -> Game:
    """A game that the table has chosen to keep. It is among the newest changes, and so is sent."""
    edits = noted(game.edits, author, {KEPT, *decided})
    return replace(game, edits=edits, updated=max(now(), game.updated))


def loses_entries(old: Game, new: Game) -> bool:
    """Whether `new` does more than carry `old` on."""
    return any(
        (was is not None or 0 < number <= len(old.rounds)) and field not in MINOR
        for (number, field), was in cells.changes(old, new).items()
        if (number, field) != SEATS
    )


def _having_seen(game: Game, other: Game) -> Game:
    edits, updated = joined(game.edits, other.edits), max(game.updated, other.updated)
    last_number = max(game.last_number, other.last_number)
    return replace(game, edits=edits, updated=updated, last_number=last_number)
