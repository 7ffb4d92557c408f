"""Kill a scorer at random moments, and check the folder against what it acknowledged.

python -m tests.storage.kills [KILLS] [SEED]
"""

import asyncio
import json
import multiprocessing
import random
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from scorekeeper.club.library import Backup, Person
from scorekeeper.game import entry, undo
from scorekeeper.game.edits import new_author
from scorekeeper.game.model import new_id
from scorekeeper.game.undo import Record
from scorekeeper.rules import Rules
from scorekeeper.session import Session
from scorekeeper.storage import DiskFolder, archives
from scorekeeper.sync.upgrade import FORMAT
from tests.tables import NAMES, REFERENCE, game_of, random_number

_KILLS_A_FOLDER = 10
_RELEASED = sorted((Path(__file__).parent / "stores").glob("format-1*/data"))
_LAST_SECONDS = 0.03  # At most, between the last message waited for and the kill.
_NEW_GAME = "new"  # Stands for the id of a game that is being started.
_TEMPLATE = game_of(REFERENCE)


def formats(path):
    return {json.loads(file.read_bytes())["format"] for file in path.glob("*.json")}


def entries(game):
    return game.rounds, game.hand, game.ended


def _can_finish(game):
    return game.rounds and not game.correction


class Scorer:
    """The child. It says what each change will come to, makes it, and says that it is saved."""

    def __init__(self, path, seed, pipe):
        self._path, self._rng, self._pipe = path, random.Random(seed), pipe
        pipe.send(("open", {}))
        self._session = Session(DiskFolder(path))
        self._ids = [game.id for game in self._session.games()]
        pipe.send(None)

    async def upgrade(self):
        """All of it at once, where the app would spread it over several games."""
        session = self._session
        if formats(self._path) != {FORMAT}:
            await self._do("upgrade", {}, session.saver.run(lambda: session._store.upgrade(1000)))

    async def _do(self, kind, outcome, change):
        self._pipe.send((kind, outcome))
        result = await change
        self._pipe.send(result if kind == "start" else None)
        return result

    async def work(self):
        if self._rng.random() < 0.5:
            await self.upgrade()
        jobs = {
            self._tap: 24,
            self._start: 3,
            self._restore: 1,
            self._merge: 2,
            self._delete: 1,
            self._put_back: 1,
        }
        while True:
            await self._rng.choices(list(jobs), list(jobs.values()))[0]()

    async def _tap(self):
        if not (sheet := self._session.game_in_play()) or sheet.game.correction:
            return await self._start()
        game = sheet.game
        move = partial(entry.enter, number=random_number(self._rng, game))
        await self._do("tap", {game.id: entries(move(game))}, self._session.move(game.id, move))
        return None

    async def _start(self):
        """Ends a game first, so that there is one to archive."""
        session = self._session
        if self._ids and _can_finish(game := session.sheet(self._rng.choice(self._ids)).game):
            outcome = {game.id: entries(entry.finish(game))}
            await self._do("finish", outcome, session.move(game.id, entry.finish))
        start = session.start(NAMES[:4], Rules(), 0)
        self._ids.append(await self._do("start", {_NEW_GAME: entries(game_of())}, start))

    async def _restore(self):
        """New games all through the history, some unfinished, and a newer copy of one of ours."""
        rng = self._rng
        games = [
            replace(_TEMPLATE, id=new_id(rng.randrange(10**12)), rounds=_TEMPLATE.rounds[:rounds])
            for rounds in rng.choices([2, 5, 5, 5, 5, 5], k=6)
        ]
        added = [game.id for game in games]
        if self._ids:
            ours = self._session.sheet(rng.choice(self._ids)).game
            if ours.rounds:
                moved = entry.adjust(ours, 0, 0, rng.randint(1, 9999))
                games.append(undo.advance(Record(ours), moved, new_author()).game)
        outcome = {game.id: entries(game) for game in games}
        await self._do("restore", outcome, self._session.restore(Backup(tuple(games))))
        self._ids += added

    async def _merge(self):
        one, other = (Person(key, key) for key in (new_id(), new_id()))
        outcome = {one.id: one.id, other.id: other.id}
        await self._do("restore", outcome, self._session.restore(Backup(people=(one, other))))
        await self._do("merge", {one.id: other.id}, self._session.roster.merge(one.id, other.id))

    async def _delete(self):
        if self._ids:
            game_id = self._ids.pop(self._rng.randrange(len(self._ids)))
            await self._do("delete", {game_id: None}, self._session.delete(game_id))

    async def _put_back(self):
        session = self._session
        for item in [item for item in session.deleted.all() if not item.replaced][:1]:
            if not session.sheet((game := item.record.game).id):
                await self._do(
                    "put back", {game.id: entries(game)}, session.deleted.put_back(item.id)
                )
                self._ids.append(game.id)


def score(path, seed, pipe):
    archives.ARCHIVE_SIZE = 4  # So that archives split all the time.
    asyncio.run(Scorer(path, seed, pipe).work())


class Ledger:
    """What was acknowledged: by id, a game's entries or the person that a player counts as."""

    def __init__(self):
        self.saved = {}
        self.before_tap = {}  # What Undo must go back to, where a game's last change was a tap.
        self.deleted = set()
        self.doing = None
        self.acknowledged = 0

    def hear(self, message):
        if isinstance(message, tuple):
            self.doing = message
            return
        kind, outcome = self.doing
        for key, value in outcome.items():
            self._note(kind, message if key == _NEW_GAME else key, value)
        self.doing = None
        self.acknowledged += kind != "open"

    def _note(self, kind, key, value):
        before = self.saved.get(key)
        if value != before or kind != "tap":
            self.before_tap[key] = before if kind == "tap" else None
        self.saved[key] = value

    def check(self, session):
        """The change under way may have been kept or not. All else must be as acknowledged."""
        kind, maybe = self.doing or ("nothing", {})
        games = list(session.games())
        found = {game.id: entries(game) for game in games}
        assert len(found) == len(games), "A game is there twice"
        kept = {item.record.game.id for item in session.deleted.all() if item.record}
        gone = (self.saved.keys() | self.deleted) - found.keys()
        self.deleted = {key for key in gone if not session.roster.person(key)}
        assert self.deleted <= kept, "A deleted game cannot be had back"
        assert not session.damage, session.damage
        assert all(session.roster.person(key) for game in games for key in game.players)

        new = found.keys() - self.saved.keys() - maybe.keys()
        assert len(new) <= (kind == "start"), "A game came from nowhere"
        maybe = maybe | dict.fromkeys(new, maybe.get(_NEW_GAME))
        for key in (self.saved | maybe).keys() - {_NEW_GAME}:
            person, saved = session.roster.person(key), self.saved.get(key)
            value = person.id if person else found.get(key)
            assert value in (saved, maybe.get(key, saved)), f"{key} is wrong after a kill in {kind}"
            if value != saved:
                self._note(kind, key, value)

        if (sheet := session.game_in_play()) and (before := self.before_tap.get(sheet.game.id)):
            asyncio.run(session.undo(sheet.game.id))
            assert entries(session.sheet(sheet.game.id).game) == before, "Undo went astray"
        self.doing = None
        return kind


def _kill_once(context, path, rng, ledger):
    ours, theirs = context.Pipe(duplex=False)
    child = context.Process(target=score, args=(path, rng.random(), theirs))
    child.start()
    theirs.close()
    try:
        for _message in range(rng.choice([1, 3, *[rng.randint(2, 40)] * 8])):
            ledger.hear(ours.recv())
        time.sleep(rng.uniform(0, rng.choice([_LAST_SECONDS, _LAST_SECONDS / 6])))
    finally:
        child.kill()
        child.join()
    assert child.exitcode == -signal.SIGKILL, "The scorer failed by itself"
    with ours, suppress(EOFError, OSError):  # Its last message may be cut short.
        while True:
            ledger.hear(ours.recv())


def kill(times, seed):
    """Gives how many kills came during each kind of change, and how many changes were saved."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["scorekeeper.session", "tests.tables"])
    rng, during, acknowledged = random.Random(seed), Counter(), 0
    while during.total() < times:
        with tempfile.TemporaryDirectory() as name:
            path, copy, ledger = Path(name, "data"), Path(name, "copy"), Ledger()
            shutil.copytree(rng.choice(_RELEASED), path)
            ledger.saved = {game.id: entries(game) for game in Session(DiskFolder(path)).games()}
            for _kill in range(min(_KILLS_A_FOLDER, times - during.total())):
                _kill_once(context, path, rng, ledger)
                # Checking repairs a folder, and the next scorer should meet it as it was left.
                shutil.copytree(path, copy)
                during[ledger.check(Session(DiskFolder(copy)))] += 1
                shutil.rmtree(copy)
            acknowledged += ledger.acknowledged
    return during, acknowledged


if __name__ == "__main__":
    times, seed = [*map(int, sys.argv[1:]), *(1000, 1)[len(sys.argv) - 1 :]]
    during, acknowledged = kill(times, seed)
    print(f"{times} kills, {acknowledged} acknowledged changes, none lost.")
    print("Killed during:", ", ".join(f"{kind} {n}" for kind, n in during.most_common()))
