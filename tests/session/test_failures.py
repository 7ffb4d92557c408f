"""Every change, with its save failing at each write in turn, on a disk and in a browser."""

import asyncio
from asyncio import run
from functools import partial
from itertools import count
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from scorekeeper.club.settling import Debt
from scorekeeper.game import entry
from scorekeeper.game.rearranging import move_to_evening
from scorekeeper.hosting.phone.folder import BrowserFolder
from scorekeeper.rules import Rules
from scorekeeper.session import NotSaved, Session
from scorekeeper.session.groups import NEW_GROUP
from tests.storage.folders import FailingFolder, files, lived_in, put_files
from tests.tables import NAMES, REFERENCE, backup_of, game_of

FOUR = partial(entry.enter, number=4)
ARRIVING = backup_of(game_of(REFERENCE, names=("Mina", "Ram", "Tara", "Uma")), game_of())
CHANGES = {
    "tap": lambda s, live, old: s.move(live.id, FOUR),
    "undo": lambda s, live, old: s.undo(live.id),
    "tap in an archived game": lambda s, live, old: s.move(
        old.id, lambda game: entry.adjust(game, 0, 0, game.rounds[0].adjustment(0) + 10)
    ),
    "start": lambda s, live, old: s.start(["Mina", "Ram"], Rules(name="Ours"), 0),
    "rematch": lambda s, live, old: s.rematch(old.id),
    "delete": lambda s, live, old: s.delete(live.id),
    "delete an archived game": lambda s, live, old: s.delete(old.id),
    "rename": lambda s, live, old: s.roster.rename(old.players[0], "Ramesh"),
    "merge": lambda s, live, old: s.roster.merge(old.players[0], live.players[0]),
    "rule set": lambda s, live, old: s.rule_sets.save(Rules(name="New"), replacing="Ours"),
    "delete a rule set": lambda s, live, old: s.rule_sets.delete(Rules(name="Ours")),
    "restore": lambda s, live, old: s.restore(ARRIVING),
    "name a group": lambda s, live, old: s.groups.rename(group_of(s, old).id, "Family"),
    "merge groups": lambda s, live, old: s.groups.merge(group_of(s, old).id, group_of(s, live).id),
    "move an evening": lambda s, live, old: s.groups.move_evening(old.evening, NEW_GROUP),
    "move a game": lambda s, live, old: s.move(
        old.id, partial(move_to_evening, evening=live.evening)
    ),
    "pay": lambda s, live, old: s.payments.note(
        group_of(s, old).id, Debt(*group_of(s, old).members[:2], 500)
    ),
}


def group_of(session, game):
    return session.groups.now().group_of(game.evening)


class Database:
    """Stands in for IndexedDB, which keeps a transaction whole or not at all, a moment later."""

    left = failures = 0

    def __init__(self, stored):
        self.files = {name: data for name, data in stored.items() if name.endswith(".json")}

    def names(self):
        return list(self.files)

    def read(self, name):
        data = self.files.get(name)
        return None if data is None else SimpleNamespace(to_bytes=lambda: data)

    async def commit(self, changes, mid_round):
        files = {name: data for name, data in (self.files | changes).items() if data is not None}
        await asyncio.sleep(0.001)
        if self.left:
            self.left -= 1
        elif self.failures:
            self.failures -= 1
            return "QuotaExceededError"
        self.files, self.mid_round = files, mid_round
        return ""


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    return files(lived_in(tmp_path_factory.mktemp("stored")).path)


def games(session):
    """Less the ids and stamps, which differ from one try to the next."""
    sheets = map(session.scoresheet, session.games())
    return sorted(repr((sheet.names, sheet.game.rounds, sheet.game.hand)) for sheet in sheets)


def shown(session):
    names = sorted(person.name for person in session.roster.known())
    groups = sorted(
        (one.name, len(one.results()), len(one.records), len(one.payments))
        for one in session.groups.now().groups
    )
    return games(session), names, groups, session.rule_sets.all(), len(session.deleted.all())


@pytest.mark.parametrize("failures", [1, 1000])
@pytest.mark.parametrize("place", ["disk", "browser"])
@pytest.mark.parametrize("name", CHANGES)
def test_a_failed_change_is_not_shown_and_counts_once_on_retry(
    tmp_path, stored, name, place, failures
):
    def fresh():
        if place == "browser":
            database = Database(stored)
            return database, lambda: Session(BrowserFolder(database))
        put_files(tmp_path, stored)
        folder = FailingFolder(tmp_path)
        return folder, lambda: Session(folder)

    session = fresh()[1]()
    change, before, found = CHANGES[name], games(session), list(session.games())
    run(change(session, *found))
    after = shown(session)

    for writes in count():
        device, start = fresh()
        session = start()
        device.left, device.failures = writes, failures
        try:
            run(change(session, *found))
        except NotSaved:
            device.failures = 0
            assert shown(session) == shown(start())
            assert name == "restore" or games(session) == before
            run(session.saver.retry())
            if name in ("restore", "start", "rematch"):  # Their screens are still there to tap.
                run(change(session, *found))
        else:
            if device.failures == failures:
                break
        device.failures = 0
        assert shown(session) == shown(start()) == after
    assert writes > 0


def test_a_tap_shows_only_once_the_browser_has_kept_it(stored):
    database = Database(stored)
    folder = BrowserFolder(database)
    session = Session(folder)
    folder.mid_round = lambda: session.mid_round
    game = session.game_in_play().game

    async def watch(move):
        before = session.sheet(game.id)
        saving = asyncio.create_task(session.move(game.id, move))
        await asyncio.sleep(0)
        assert session.sheet(game.id) == before
        await saving
        assert session.sheet(game.id) != before
        return database.mid_round

    assert run(watch(FOUR))
    assert not run(watch(partial(entry.enter, number=3)))


def test_taps_queued_behind_a_failed_one_do_not_take_its_place(stored):
    database = Database(stored)
    session = Session(BrowserFolder(database))
    game_id = run(session.start(NAMES[:4], Rules(), 3))
    database.left, database.failures = 1, 1

    async def all_at_once():
        taps = (session.move(game_id, partial(entry.enter, number=n)) for n in (2, 3, 4, 1))
        return await asyncio.gather(*taps, return_exceptions=True)

    assert [isinstance(done, NotSaved) for done in run(all_at_once())] == [False, *[True] * 3]
    run(session.saver.retry())
    assert Session(BrowserFolder(database)).sheet(game_id).game.hand.calls == (2, 3, None, None)


def test_damage_found_during_a_flush_is_still_set_aside(stored):
    database = Database(stored | {"rule-sets.json": b"torn"})
    session = Session(BrowserFolder(database))

    async def look_during_a_tap():
        saving = asyncio.create_task(session.move(session.settings.open_game, FOUR))
        await asyncio.sleep(0)
        assert session.rule_sets.all() == []
        await saving
        await session.rule_sets.save(Rules(name="New"))

    run(look_during_a_tap())
    assert database.files[session.damage[0].kept_as] == b"torn"


def test_undoing_a_delete_brings_back_the_tap_that_was_queued_before_it(stored):
    session = Session(BrowserFolder(Database(stored)))
    game = session.game_in_play().game

    async def quickly():
        taps = (session.move(game.id, partial(entry.enter, number=n)) for n in (4, 3))
        *_taps, key = await asyncio.gather(*taps, session.delete(game.id))
        await session.deleted.put_back(key)

    run(quickly())
    assert session.sheet(game.id).game.rounds == (replace(game.hand, tricks=(3, 3, 4, 3)),)
