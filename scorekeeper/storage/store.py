"""What a data folder holds, and which game is in which file.

A game in play has a small file of its own, with its undo steps. Finished games move to archives.
Every move writes the new place before it clears the old, and a reader knows which of two copies
counts, so a kill at any moment loses nothing.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping

from msgspec.structs import asdict, replace
from tinydb import where
from tinydb.queries import QueryInstance, QueryLike

from scorekeeper.club.library import (
    Deletion,
    GroupRecord,
    Payment,
    Person,
    Placing,
    RuleSet,
    Season,
    Settings,
)
from scorekeeper.game.model import FIRST_ID, Game, Takeover
from scorekeeper.game.undo import Record, Steps
from scorekeeper.storage.archives import PAST_ALL, Archives
from scorekeeper.storage.checked_file import Damage
from scorekeeper.storage.discards import Discards
from scorekeeper.storage.documents import Displaced
from scorekeeper.storage.files import PEOPLE, Files
from scorekeeper.storage.folder import Folder

_SETTINGS, _RULE_SETS, _DELETIONS = "settings", "rule-sets", "deletions"
_GROUPS, _PLACINGS = "groups", "placings"


def in_evening(evening: str) -> QueryInstance:
    query: QueryInstance = where("evening") == evening
    return query


def played_by(player_ids: Iterable[str]) -> QueryInstance:
    ids = frozenset(player_ids)
    seated = where("players").test(_seats_any, ids)  # type: ignore[arg-type]
    return seated | where("takeovers").test(_gave_up_a_seat, ids)  # type: ignore[arg-type]


def _gave_up_a_seat(takeovers: Iterable[Takeover], ids: frozenset[str]) -> bool:
    return bool(takeovers) and any(takeover.player in ids for takeover in takeovers)


def _seats_any(players: Iterable[str], ids: frozenset[str]) -> bool:
    return not ids.isdisjoint(players)


class Store:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.damage: list[Damage] = []
        self._reported: set[Damage] = set()
        self._flushing = False
        self.forget()

    def forget(self) -> None:
        """Drop what is held in memory, to read again what the folder really has."""
        self._files = files = Files(self.folder, self.damage, self._reported)
        self._live = files.found("game-([0-9a-f]{20})")
        self._archives = Archives(files)
        self.discards = Discards(files)
        self._replaced: dict[str, Record | None] = {}  # What the unflushed saves took the place of.

    async def flush(self) -> None:
        self._flushing = True
        try:
            await self.folder.flush()
        finally:
            self._flushing, self._replaced = False, {}

    def upgrade(self, most: int) -> None:
        self._files.upgrade(most)

    @property
    def people(self) -> Mapping[str, Person]:
        return self._files[PEOPLE][Person].all()

    def save_people(self, people: Iterable[Person]) -> None:
        self._files[PEOPLE].change(Person, {person.id: person for person in people})

    def last_names(self) -> dict[str, str]:
        return self._files.last_names()

    @property
    def rule_sets(self) -> Mapping[str, RuleSet]:
        return self._files[_RULE_SETS][RuleSet].all()

    def save_rule_sets(self, sets: Iterable[RuleSet]) -> None:
        """All of them, in order."""
        file, wanted = self._files[_RULE_SETS], {one.id: one for one in sets}
        if list(wanted.values()) != list(self.rule_sets.values()):
            with file.transaction():
                file[RuleSet].remove(self.rule_sets)
                file[RuleSet].put(wanted)

    @property
    def deletions(self) -> Mapping[str, Deletion]:
        return self._files[_DELETIONS][Deletion].all()

    def save_deletions(self, deletions: Iterable[Deletion]) -> None:
        self._files[_DELETIONS].change(Deletion, {one.id: one for one in deletions})

    @property
    def payments(self) -> Mapping[str, Payment]:
        return self._files["payments"][Payment].all()

    def save_payments(self, payments: Iterable[Payment]) -> None:
        self._files["payments"].change(Payment, {one.id: one for one in payments})

    @property
    def groups(self) -> Mapping[str, GroupRecord]:
        return self._files[_GROUPS][GroupRecord].all()

    @property
    def placings(self) -> Mapping[str, Placing]:
        return self._files[_PLACINGS][Placing].all()

    def save_groups(
        self, groups: Iterable[GroupRecord] = (), placings: Iterable[Placing] = ()
    ) -> None:
        self._files[_GROUPS].change(GroupRecord, {one.id: one for one in groups})
        self._files[_PLACINGS].change(Placing, {one.id: one for one in placings})

    @property
    def seasons(self) -> Mapping[str, Season]:
        return self._files["seasons"][Season].all()

    def save_seasons(self, seasons: Iterable[Season]) -> None:
        self._files["seasons"].change(Season, {one.id: one for one in seasons})

    @property
    def settings(self) -> Settings:
        return self._files[_SETTINGS][Settings].all().get(_SETTINGS) or Settings()

    def change_settings(self, **changes: object) -> None:
        if (settings := replace(self.settings, **changes)) != self.settings:
            self._files[_SETTINGS].change(Settings, {_SETTINGS: settings})

    def record(self, game_id: str) -> Record | None:
        if game_id in self._live:
            file = self._files[f"game-{game_id}"]
            if game := file[Game].all().get(game_id):
                steps = file[Steps].all().get(game_id) or Steps()
                return Record(game, steps.undo, steps.redo)
        game = self._archives.get(game_id)
        return Record(game) if game else None

    def kept_record(self, game_id: str) -> Record | None:
        """As `record`, without a save that the device has yet to confirm."""
        if self._flushing and game_id in self._replaced:
            return self._replaced[game_id]
        return self.record(game_id)

    def is_live(self, game_id: str) -> bool:
        return game_id in self._live

    def live_ids(self, after: str = "") -> list[str]:
        """Of the games outside the archives, newest first."""
        return sorted((game_id for game_id in self._live if game_id > after), reverse=True)

    def pages(self, query: QueryLike | None = None, since: str = FIRST_ID) -> Iterator[list[Game]]:
        """The games that match, newest first, reading one archive for each page.

        Games may be saved, archived or deleted meanwhile: none that stays is missed or repeated.
        """
        end = PAST_ALL
        while end > since:
            start = self._archives.start_before(end)
            found = self._archives.games(start, query)
            for game_id in [game_id for game_id in self._live if start <= game_id < end]:
                table = self._files[f"game-{game_id}"][Game]
                if table.all():
                    found.pop(game_id, None)
                    found |= table.search(query)
            yield [found[game_id] for game_id in sorted(found, reverse=True) if game_id < end]
            end = start

    def games(self, query: QueryLike | None = None) -> Iterator[Game]:
        return (game for page in self.pages(query) for game in page)

    @property
    def displaced_ids(self) -> Collection[str]:
        """Of the games that are not where their ids would put them, by date or by evening."""
        return self._files["displaced"][Displaced].all().keys()

    def displaced(self, query: QueryLike | None = None) -> list[Game]:
        games = (record.game for key in self.displaced_ids if (record := self.record(key)))
        return [game for game in games if query is None or query(asdict(game))]

    def _note_displaced(self, games: Iterable[Game]) -> None:
        """Before the games are written, so that the list is never short."""
        if ids := [game.id for game in games if game.dated is not None or game.id < game.evening]:
            self._files["displaced"].change(Displaced, dict.fromkeys(ids, Displaced()))

    def page_count(self) -> int:
        return len(self._archives)

    def save(self, record: Record) -> None:
        game_id = record.game.id
        self._note_displaced([record.game])
        before, file = self.record(game_id), self._files[f"game-{game_id}"]
        with file.transaction():
            file[Game].put({game_id: record.game})
            file[Steps].put({game_id: Steps(record.undo, record.redo)})
        self._live.add(game_id)
        self._replaced.setdefault(game_id, before)

    def archive(self, games: Iterable[Game], *, sparingly: bool = False) -> None:
        games = list(games)
        self._note_displaced(games)
        self._archives.add(games, sparingly=sparingly)
        for game in games:
            self._drop_live(game.id)

    def _drop_live(self, game_id: str) -> None:
        if game_id in self._live:
            self._files.delete(f"game-{game_id}")
            self._live.remove(game_id)

    def delete(self, *game_ids: str) -> None:
        # The archive's copy is the older, so it goes first.
        self._archives.remove(game_ids)
        for game_id in game_ids:
            self._drop_live(game_id)
