"""One screen's entry of numbers into one game: its cursor, and what each key does."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Literal

from scorekeeper.errors import Refused
from scorekeeper.game import entry
from scorekeeper.game.cells import differing_rounds
from scorekeeper.game.legality import check_no_correction
from scorekeeper.game.model import Field, Game
from scorekeeper.game.turn import Cursor, Turn, cursor_after, point_at, round_on_pad, turn_of
from scorekeeper.i18n import _
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.present.words import mended_text
from scorekeeper.session.saving import NotSaved
from scorekeeper.session.session import Session


class NumberEntry:
    """The cursor holds until something else changes the game. Moving it saves nothing."""

    def __init__(self, session: Session, game_id: str) -> None:
        self._session, self._game_id = session, game_id
        self._cursor: Cursor | None = None
        self._revision: int | None = None
        # For each key given to the open past round: the cursor before it, and if it was saved.
        self._keys: list[tuple[Cursor, bool]] = []
        self._undone: list[tuple[Cursor, list[tuple[Cursor, bool]]]] = []  # For Redo to return to.
        self._asked: tuple[Scoresheet, Cursor | None, Turn] | None = None  # A tap asks many times.
        self._lock = asyncio.Lock()

    @property
    def sheet(self) -> Scoresheet:
        if sheet := self._session.sheet(self._game_id):
            return sheet
        raise Refused(_("This game has been deleted."))

    @property
    def cursor(self) -> Cursor | None:
        return self._cursor if self._revision == self.sheet.game.revision else None

    @property
    def turn(self) -> Turn | None:
        """What the pad is asking for. None where the game is gone, or over with no cell open."""
        if (sheet := self._session.sheet(self._game_id)) is None:
            return None
        cursor = self._cursor if self._revision == sheet.game.revision else None
        if self._asked is None or self._asked[0] is not sheet or self._asked[1] != cursor:
            self._asked = sheet, cursor, turn_of(sheet.game, cursor)
        turn = self._asked[2]
        return None if sheet.tally.finished and not turn.past else turn

    @asynccontextmanager
    async def _in_order(self) -> AsyncIterator[None]:
        """One key at a time. None may take the place of one that could not be saved."""
        saver = self._session.saver
        given_up = saver.given_up
        if saver.failure and self._lock.locked():
            raise NotSaved
        async with self._lock:
            if saver.given_up != given_up:
                raise NotSaved
            yield

    def _place(self, cursor: Cursor | None, keys: list[tuple[Cursor, bool]] | None = None) -> None:
        self._cursor, self._revision = cursor, self.sheet.game.revision
        self._keys, self._undone = (keys or []) if cursor else [], []

    async def enter(self, number: int) -> None:
        async with self._in_order():
            turn, cursor, before = self.turn, self.cursor, self.sheet.game
            if turn is None:  # The tap was on its way when the game ended.
                return
            if turn.is_mended and number not in turn.legal:
                raise Refused(mended_text(turn.index))
            keys = self._keys if cursor else []
            await self._session.move(
                self._game_id, partial(entry.enter, number=number, cursor=cursor)
            )
            game = self.sheet.game
            key = (
                Cursor(turn.index, turn.spot, turn.entered, turn.is_mended),
                game.revision != before.revision,
            )
            self._place(cursor_after(turn, game), [*keys, key] if turn.past else [])

    async def end_count(self, how: Literal["none", "made"]) -> None:
        async with self._in_order():
            await self._session.move(self._game_id, partial(entry.end_count, how=how))
            self._place(None)

    async def mark_blind(self, on: bool) -> None:
        async with self._in_order():
            turn, cursor = self.turn, self.cursor
            if turn:
                blind = partial(
                    entry.mark, index=turn.index, seat=turn.spot.seat, which="blind", on=on
                )
                await self._session.move(self._game_id, blind)
                self._place(cursor)

    async def point(self, index: int, seat: int, field: Field | None = None) -> None:
        """A tap on a cell. In a past round it opens that round, to be read or corrected."""
        async with self._in_order():
            game, turn = self.sheet.game, self.turn
            if not 0 <= index <= len(game.rounds) or seat in round_on_pad(game, index).out:
                return
            if turn and turn.index == index:
                spot = point_at(game, index, seat, field or turn.spot.field).spot
                self._place(Cursor(index, spot, turn.entered), self._keys if self.cursor else [])
            else:
                check_no_correction(game)
                self._place(point_at(game, index, seat, field))

    async def close(self) -> None:
        """Back to the round in hand. Numbers that do not add up are dropped, and no others."""
        async with self._in_order():
            if self.sheet.game.correction:
                await self._session.move(self._game_id, entry.cancel_correction)
            self._place(None)

    async def undo(self) -> None:
        async with self._in_order():
            turn = self.turn
            if (after := self.cursor) and self._keys:
                (*keys, (cursor, was_saved)), undone = self._keys, self._undone
                if was_saved:
                    await self._session.undo(self._game_id)
                    undone = [*undone, (after, self._keys)]
                self._place(cursor, keys)
                self._undone = undone
            elif turn and turn.past and not self.sheet.game.correction:
                self._place(None)
            else:
                before = self.sheet.game
                await self._session.undo(self._game_id)
                self._place(_where_undone(before, self.sheet.game))

    async def redo(self) -> None:
        async with self._in_order():
            undone = self._undone if self.cursor else []
            await self._session.redo(self._game_id)
            if undone:
                self._place(*undone[-1])
                self._undone = undone[:-1]


def _where_undone(before: Game, after: Game) -> Cursor | None:
    """On the number that Undo took out of the round in hand, so that the next key replaces it."""
    if before.seats != after.seats:
        return None
    index = len(after.rounds)
    fields: tuple[Field, ...] = ("call", "tricks")
    spots = [
        point_at(after, index, seat, field)
        for at, old, new in differing_rounds(before, after)
        for field in fields
        for seat in range(after.seats)
        if at == index and old.numbers(field)[seat] != new.numbers(field)[seat]
    ]
    return spots[0] if len(spots) == 1 and spots[0].spot != turn_of(after).spot else None
