"""The games of one data folder, shared by every screen that shows them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice

from msgspec.structs import replace

from scorekeeper.club.bench import Change, next_table
from scorekeeper.club.evening import is_under_way
from scorekeeper.club.library import Backup, Settings
from scorekeeper.club.people import Player
from scorekeeper.errors import Refused
from scorekeeper.game import entry, undo
from scorekeeper.game.attendance import take_turns
from scorekeeper.game.legality import check_names, check_table
from scorekeeper.game.model import Game, new_game, now
from scorekeeper.game.undo import Record
from scorekeeper.i18n import _, current_locale
from scorekeeper.present.scoresheet import Scoresheet, scoresheet_of
from scorekeeper.rules import Rules
from scorekeeper.session import discarding
from scorekeeper.session.bench import Waiting
from scorekeeper.session.deleted import RecentlyDeleted
from scorekeeper.session.groups import Groups
from scorekeeper.session.history import History
from scorekeeper.session.importing import Importer
from scorekeeper.session.pacing import Progress, read_all, unwatched
from scorekeeper.session.payments import Payments
from scorekeeper.session.receiving import Choices, Receiver
from scorekeeper.session.restore import Restored, Restorer
from scorekeeper.session.roster import Roster
from scorekeeper.session.rule_sets import RuleSets
from scorekeeper.session.saving import Saver
from scorekeeper.session.seasons import Seasons
from scorekeeper.session.sending import Sender
from scorekeeper.storage import Damage, Folder, Store
from scorekeeper.text.names import name_key, tidy

Move = Callable[[Game], Game]

_SHEETS_HELD = 16
_TIDIED_AT_ONCE = 4  # Files archived, and files upgraded, as a game starts.


def _open(sheets: Iterable[Scoresheet | None]) -> Iterator[Scoresheet]:
    return (sheet for sheet in sheets if sheet and sheet.tally.is_open)


def _keys(names: Sequence[str]) -> list[str]:
    return [name_key(name) for name in names]


class Session:
    def __init__(self, folder: Folder) -> None:
        """Raises NewerData, having changed nothing, for a later version's folder."""
        self._store = Store(folder)
        self.saver = Saver(self._store)
        self.roster = Roster(self._store, self.saver)
        self.rule_sets = RuleSets(self._store, self.saver)
        self.history = History(self._store, self.roster)
        self.groups = Groups(self._store, self.saver, self.roster, self.history)
        self.payments = Payments(self._store, self.saver, self.groups)
        self.receiver = Receiver(self._store, self.saver, self.roster, self.groups)
        self.seasons = Seasons(self._store, self.saver)
        self.sender = Sender(self._store, self.saver, self.roster, self.groups)
        self.waiting = Waiting(self._store, self.saver, self.roster, self.history)
        self.importer = Importer(self.roster, self.history, self.groups)
        self.deleted = RecentlyDeleted(self._store, self.saver, self.roster)
        self.restorer = Restorer(
            self._store,
            self.saver,
            self.roster,
            self.rule_sets,
            self.groups,
            self.payments,
            self.receiver,
        )
        self._sheets: dict[str, Scoresheet] = {}
        # Each new game, by the game that it follows, so that two tabs' Rematch is one game.
        self._started: dict[str | None, str] = {}
        self.game_in_play()
        with suppress(OSError):  # Tried again before anybody is added.
            self.roster.recover()

    @property
    def settings(self) -> Settings:
        return self._store.settings

    @property
    def damage(self) -> list[Damage]:
        """Files found damaged so far. Clear the list once the user has been told."""
        return self._store.damage

    @property
    def mid_round(self) -> bool:
        """Counts a change that is being saved, as the answer is stored with it."""
        sheet = self._to_open_on(lambda game_id: self._sheet_of(self._store.record(game_id)))
        return sheet is not None and sheet.game.mid_round

    def sheet(self, game_id: str | None) -> Scoresheet | None:
        """The game as it is saved."""
        return self._sheet_of(self._store.kept_record(game_id)) if game_id else None

    def _sheet_of(self, record: Record | None) -> Scoresheet | None:
        if record is None:
            return None
        game, held = record.game, self._sheets.pop(record.game.id, None)
        self._sheets[game.id] = sheet = scoresheet_of(game, self.roster.people, held)
        if len(self._sheets) > _SHEETS_HELD:
            del self._sheets[next(iter(self._sheets))]
        return sheet

    def scoresheet(self, game: Game) -> Scoresheet:
        """Of any game, stored or not, under the names in use here."""
        return scoresheet_of(game, self.roster.people)

    def steps(self, game_id: str) -> tuple[bool, bool]:
        """Whether the game has a step to undo, and one to redo."""
        record = self._store.kept_record(game_id) or self._record(game_id)
        return bool(record.undo), bool(record.redo)

    def games(self) -> Iterator[Game]:
        """Every game, newest first, read as far as the caller goes."""
        return self._store.games()

    def in_play(self) -> Iterator[Scoresheet]:
        """The games that wait for a number, newest first."""
        return _open(map(self.sheet, self._store.live_ids()))

    def game_in_play(self) -> Scoresheet | None:
        """The game to open on: the last one touched or, if that is over, a later one."""
        return self._to_open_on(self.sheet)

    def _to_open_on(self, sheet: Callable[[str], Scoresheet | None]) -> Scoresheet | None:
        last = sheet(self.settings.open_game) if self.settings.open_game else None
        if last and last.tally.is_open:
            return last
        later = self._store.live_ids(after=last.game.id if last else "")
        return next(_open(map(sheet, later)), None)

    async def resume(self, game_id: str) -> None:
        """Open on this game from now on, if it is still being played."""
        sheet = self.sheet(game_id)
        if sheet and sheet.tally.is_open and not self.saver.failure:
            await self.saver.run(lambda: self._open_on(game_id), quietly=True)

    def _open_on(self, game_id: str) -> None:
        if self.settings.open_game != game_id:
            with suppress(OSError):  # No reason to turn a number away.
                self._store.change_settings(open_game=game_id)

    def rematch_of(self, game_id: str) -> str | None:
        """The game that was started from this one's result, while nothing is scored in it."""
        sheet = self._unscored(game_id)
        return sheet.game.id if sheet else None

    def _unscored(self, after: str | None) -> Scoresheet | None:
        sheet = self.sheet(self._started.get(after))
        return sheet if sheet and not sheet.game.rounds and not sheet.game.ended else None

    def _twin(self, after: Game | None, names: Sequence[str], rules: Rules) -> Scoresheet | None:
        """This very game, if it has been started already and nothing is scored in it."""
        later = map(self.sheet, self._store.live_ids(after.id)) if after else [self._unscored(None)]
        for sheet in filter(None, later):
            is_fresh = not sheet.game.rounds and not sheet.game.ended
            if is_fresh and (sheet.game.rules, _keys(sheet.seated_names)) == (rules, _keys(names)):
                return sheet
        return None

    def _record(self, game_id: str) -> Record:
        if record := self._store.record(game_id):
            return record
        raise Refused(_("This game has been deleted."))

    async def _revise(self, game_id: str, step: Callable[[Record, str], Record]) -> None:
        def change() -> None:
            before = self._record(game_id)
            with self.roster.people.naming():
                after = step(before, self.saver.author)
            if after is not before:
                if after.game.everyone != before.game.everyone:
                    self.roster.adopt((), [after.game])  # Undo may bring back a removed player.
                if after.game.evening != before.game.evening:
                    self.groups.follow_game(before.game.evening, after.game.evening)
                # The game's own write comes last, so that a retry never repeats a saved move.
                self._open_on(game_id)
                self._store.save(after)

        await self.saver.run(change)

    async def move(self, game_id: str, move: Move) -> None:
        """Apply a move to the game as it stands when its turn comes. Raises Refused or NotSaved."""

        await self._revise(game_id, partial(self._apply, move))

    def _apply(self, move: Move, record: Record, author: str) -> Record:
        moved = move(record.game)
        if len(moved.rounds) < len(record.game.rounds):
            self._store.discards.add([discarding.discarded(Record(record.game), replaced=True)])
        return undo.advance(record, moved, author)

    async def seat(self, game_id: str, name: str, move: Callable[[Game, str], Game]) -> None:
        """A move that brings in the person of that name, who may be new."""
        check_names([tidy(name)])

        def step(record: Record, author: str) -> Record:
            self.roster.recover()
            (player,) = self.roster.seat([name])
            seated = self.roster.people.id_in(record.game, player.id)
            after = self._apply(lambda game: move(game, seated), record, author)
            self.roster.enrol([player])
            return after

        await self._revise(game_id, step)

    async def undo(self, game_id: str) -> None:
        await self._revise(game_id, undo.undo)

    async def redo(self, game_id: str) -> None:
        await self._revise(game_id, undo.redo)

    async def start(
        self,
        names: Sequence[str],
        rules: Rules,
        first_dealer: int,
        *,
        after: Game | None = None,
        join: bool = True,
        group: str | None = None,
        instead_of: Rules | None = None,
        in_turn: bool = False,
    ) -> str:
        """Start a game, and give its id. It joins its group's evening under way, if `join`.

        `after` is the game whose result it was started from. `group` is a group's id or NEW_GROUP:
        by default it is that game's group, or else the one that has most of these players.
        `instead_of` is the saved set that the rules stand in for, in this game only.
        With `in_turn`, one sits out each round.
        """
        check_table(rules, [tidy(name) for name in names])
        follows, dealer = after.id if after else None, first_dealer % len(names)

        def change() -> str:
            # Rematch in each of two tabs, or Start again after Retry, makes one game.
            if twin := self._twin(after, names, rules):
                self._deal_first(self._record(twin.game.id), dealer)
                self._started[follows] = twin.game.id
                return twin.game.id
            self.roster.recover()
            newest = next(self._store.games(), None)
            players = self.roster.seat(names)
            group_id, evening = self._sitting(players, after, group, join=join)
            game = new_game(
                tuple(player.id for player in players),
                rules,
                dealer,
                evening=evening,
                after=newest.id if newest else None,
            )
            game = replace(game, on_account=True)
            if in_turn:
                with suppress(Refused):  # The rules may not suit a table of one fewer.
                    game = take_turns(game)
            self.roster.enrol(players)
            if evening is None:
                self.groups.place(game.evening, group_id := group_id or game.evening)
            self._tidy_up()
            with suppress(OSError):
                self._note_start(game, group_id, after, instead_of)
            self._store.save(Record(game))
            if after:
                self._drop_false_start(after, game)
            self._started[follows] = game.id
            return game.id

        game_id = await self.saver.run(change)
        self._started.pop(None, None)  # The caller has this one, so the next start is a new game.
        return game_id

    def _drop_false_start(self, after: Game, game: Game) -> None:
        """The table thought again, so the blank game that it first started from `after` goes."""
        if sheet := self._unscored(after.id):
            first = sheet.game
            is_blank = not (first.hand.has_numbers or first.hand.adjust or first.correction)
            if is_blank and set(first.players) & set(game.players):
                with suppress(OSError):
                    discarding.delete(self._store, [self._record(first.id)])

    def _sitting(
        self, players: Sequence[Player], after: Game | None, chosen: str | None, *, join: bool
    ) -> tuple[str | None, str | None]:
        """The ids of the group and the evening that a new game joins, where it starts neither."""
        if after and chosen is None:  # A rematch does not wait for the whole history.
            placing = self._store.placings.get(after.evening)
            if join and is_under_way(after, now()):
                return placing.group if placing else None, after.evening
            if placing:
                return placing.group, self.groups.under_way(placing.group) if join else None
        club = self.groups.settled()
        group = club.group(chosen) if chosen else club.group_for(players, after)
        evening = group.under_way(now()) if group and join else None
        return group.id if group else None, evening.id if evening else None

    def _note_start(
        self, game: Game, group_id: str | None, after: Game | None, instead_of: Rules | None
    ) -> None:
        settings, rules = self.settings, game.rules
        is_rematch = after and after.id == settings.open_game and after.rules == rules
        if is_rematch and settings.last_rules.name:
            instead_of = settings.last_rules  # Rules for one game do not become the usual ones.
        currency = settings.currency or (current_locale.get().currency if rules.stakes.on else "")
        self._store.change_settings(
            last_rules=instead_of or rules, open_game=game.id, currency=currency, group=group_id
        )

    def _deal_first(self, record: Record, dealer: int) -> None:
        """The game before may have played on since this one was started."""
        self._open_on(record.game.id)
        if not record.game.mid_round and record.game.dealer(0) != dealer:
            game = entry.set_dealer(record.game, dealer)
            self._store.save(Record(undo.advance(record, game, self.saver.author).game))

    def _tidy_up(self) -> None:
        """Archiving ends a game's undo steps, so it waits for a new game. None of it is urgent."""
        with suppress(OSError, Refused):
            sheets = filter(None, map(self.sheet, self._store.live_ids()))
            over = islice((sheet for sheet in sheets if not sheet.tally.is_open), _TIDIED_AT_ONCE)
            self._store.archive(self._record(sheet.game.id).game for sheet in over)
            self.deleted.drop_expired()
            self._store.upgrade(_TIDIED_AT_ONCE)

    async def rematch(self, game_id: str, change: Change | None = None) -> str:
        """The same rules and, but for `change`, table. The deal moves on as for another round."""
        game = self._record(game_id).game
        table, dealer = next_table(self.roster.people, game, change or Change())
        in_turn = game.takes_turns and len(table) == len(game.present)
        names = [player.name for player in table]
        return await self.start(names, game.rules, dealer, after=game, in_turn=in_turn)

    async def delete(self, game_id: str) -> str:
        """Gives its key in Recently deleted."""

        def change() -> str:
            record = self._record(game_id)
            discarding.delete(self._store, [record])
            return discarding.discarded(record).id

        return await self.saver.run(change)

    async def change_settings(self, **changes: object) -> None:
        await self.saver.run(lambda: self._store.change_settings(**changes))

    def backup(self) -> Backup:
        return self.sender.everything()

    async def backup_gradually(self) -> Backup:
        """Leaves the event loop free while the files are read."""
        await read_all(self._store)
        return self.backup()

    async def restore(
        self, backup: Backup, progress: Progress = unwatched, choices: Choices | None = None
    ) -> Restored:
        """Merge in a backup that has been checked. An imported sheet comes in this way too."""
        return await self.restorer.restore(backup, progress, choices)
