"""The games of one data folder, shared by every tab that shows them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import takewhile

from msgspec.structs import replace

from scorekeeper.errors import Refused
from scorekeeper.game import undo
from scorekeeper.game.evening import evening_after
from scorekeeper.game.legality import check_table
from scorekeeper.game.library import Backup, Settings
from scorekeeper.game.model import Game, new_game, now
from scorekeeper.game.names import tidy
from scorekeeper.game.sheet import Sheet, sheet_of
from scorekeeper.game.undo import Record
from scorekeeper.i18n import _
from scorekeeper.rules import Rules
from scorekeeper.session.history import History
from scorekeeper.session.restore import Restored, restore
from scorekeeper.session.roster import Roster
from scorekeeper.session.rule_sets import RuleSets
from scorekeeper.session.saving import Saver, Undo
from scorekeeper.storage import Damage, Folder, Store

Move = Callable[[Game], Game]

_SHEETS_HELD = 8


class Session:
    def __init__(self, folder: Folder) -> None:
        """Raises NewerData, having changed nothing, for a later version's folder."""
        self._store = Store(folder)
        self.saver = Saver(self._store)
        self.roster = Roster(self._store, self.saver)
        self.rule_sets = RuleSets(self._store, self.saver)
        self.history = History(self._store, self.roster)
        self._sheets: dict[str, Sheet] = {}
        self._rematches: dict[str, str] = {}
        self.game_in_play()

    @property
    def settings(self) -> Settings:
        return self._store.settings

    @property
    def damage(self) -> list[Damage]:
        """Files found damaged so far. Clear the list once the user has been told."""
        return self._store.damage

    @property
    def mid_round(self) -> bool:
        sheet = self.game_in_play()
        return sheet is not None and sheet.game.mid_round

    def sheet(self, game_id: str | None) -> Sheet | None:
        record = self._store.record(game_id) if game_id else None
        if record is None:
            return None
        game, held = self.roster.resolve(record.game), self._sheets.pop(record.game.id, None)
        self._sheets[game.id] = sheet = held if held and held.game is game else sheet_of(game, held)
        if len(self._sheets) > _SHEETS_HELD:
            del self._sheets[next(iter(self._sheets))]
        return sheet

    def steps(self, game_id: str) -> tuple[bool, bool]:
        """Whether the game has a step to undo, and one to redo."""
        record = self._record(game_id)
        return bool(record.undo), bool(record.redo)

    def games(self) -> Iterator[Game]:
        """Every game, newest first, read as far as the caller goes."""
        return map(self.roster.resolve, self._store.games())

    def in_play(self) -> Iterator[Sheet]:
        """The unfinished games, newest first."""
        sheets = (self.sheet(game.id) for game in self._store.live_games())
        return (sheet for sheet in sheets if sheet and not sheet.finished)

    def game_in_play(self) -> Sheet | None:
        """The game to open on: the last one touched or, if that is over, a later one."""
        last = self.sheet(self.settings.open_game)
        if last and not last.finished:
            return last
        later = takewhile(lambda sheet: not last or sheet.game.id > last.game.id, self.in_play())
        return next(later, None)

    def rematch_of(self, game_id: str) -> str | None:
        """The game that was started from this one's result, while nothing is scored in it."""
        sheet = self.sheet(self._rematches.get(game_id))
        return sheet.game.id if sheet and not sheet.rows else None

    def _record(self, game_id: str) -> Record:
        if record := self._store.record(game_id):
            return record
        raise Refused(_("This game has been deleted."))

    def _save(self, record: Record) -> None:
        # The game's own write comes last, so that a retry never repeats a saved move.
        settings = self.settings
        if settings.open_game != record.game.id:
            last = self.sheet(settings.open_game)
            if last and last.finished:
                with suppress(OSError, Refused):  # It is as safe where it is.
                    self._store.archive([self._record(last.game.id).game])
            self._store.save_settings(replace(settings, open_game=record.game.id))
        self._store.save(record)

    async def _revise(self, game_id: str, step: Callable[[Record], Record]) -> None:
        def change() -> None:
            before = self._record(game_id)
            if (after := step(before)) != before:
                self._save(after)

        await self.saver.run(change)

    async def move(self, game_id: str, move: Move) -> None:
        """Apply a move to the game as it stands when its turn comes. Raises Refused or NotSaved."""

        def step(record: Record) -> Record:
            # Messages use today's names; the stored ones stay, so that a merge can be undone.
            moved = move(self.roster.resolve(record.game))
            return undo.advance(record, replace(moved, players=record.game.players), now())

        await self._revise(game_id, step)

    async def undo(self, game_id: str) -> None:
        await self._revise(game_id, lambda record: undo.undo(record, now()))

    async def redo(self, game_id: str) -> None:
        await self._revise(game_id, lambda record: undo.redo(record, now()))

    async def start(
        self, names: Sequence[str], rules: Rules, first_dealer: int, *, after: Game | None = None
    ) -> str:
        """Start a game, and give its id. `after` is the last game of the evening that it joins."""
        check_table(rules, [tidy(name) for name in names])

        def change() -> str:
            # A double tap on Rematch, or one in each of two tabs, makes one game.
            twin = self.sheet(self.rematch_of(after.id)) if after else None
            if twin and (twin.game.names, twin.game.rules) == (tuple(names), rules):
                return twin.game.id
            newest = next(self._store.games(), None)
            game = new_game(
                self.roster.seat(names),
                rules,
                first_dealer % len(names),
                evening=evening_after(after, now()) if after else None,
                after=newest.id if newest else None,
            )
            self.roster.enrol(game.players)
            self._store.save_settings(replace(self.settings, last_rules=rules))
            self._save(Record(game))
            if after:
                self._rematches[after.id] = game.id
            return game.id

        return await self.saver.run(change)

    async def rematch(self, game_id: str) -> str:
        """The same table and rules. The deal moves on, as it would for another round."""
        game = self.roster.resolve(self._record(game_id).game)
        return await self.start(game.names, game.rules, game.dealer(len(game.rounds)), after=game)

    async def delete(self, game_id: str) -> Undo:
        record = self._record(game_id)
        await self.saver.run(lambda: self._store.delete(game_id))

        def put_back() -> None:
            if self._store.record(game_id) is None:
                self._store.save(record)

        return lambda: self.saver.run(put_back)

    async def change_settings(self, **changes: object) -> None:
        await self.saver.run(lambda: self._store.save_settings(replace(self.settings, **changes)))

    def backup(self, game_id: str | None = None) -> Backup:
        """Everything, or one game."""
        if game_id:
            return Backup(games=(self.roster.resolve(self._record(game_id).game),))
        people = tuple(self._store.people.all().values())
        return Backup(tuple(self.games()), people, tuple(self.rule_sets.all()), self.settings)

    async def restore(
        self, backup: Backup, progress: Callable[[float], None] = lambda share: None
    ) -> Restored:
        """Merge in a backup that has been checked. An imported sheet comes in this way too."""
        return await restore(self._store, self.saver, self.roster, self.rule_sets, backup, progress)
