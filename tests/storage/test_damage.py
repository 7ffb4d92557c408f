"""Files that are cut short, garbled, unreadable or from a later version."""

import errno
import random
from asyncio import run
from contextlib import suppress

import pytest

from scorekeeper.game import entry
from scorekeeper.session import NotSaved
from scorekeeper.storage import DiskFolder, NewerData
from scorekeeper.sync.upgrade import FORMAT
from tests.session.scorer import Scorer
from tests.storage.folders import FailingFolder, contents, files, lived_in, put_files

KINDS = ["game", "archive", "players", "rule-sets", "settings"]
NEWER = b'{"format":%d,"crc32":"another kind","tables":{"items":{}}}' % (FORMAT + 1)


@pytest.fixture
def scorer(tmp_path):
    return lived_in(tmp_path)


def name_of(kind, scorer):
    (file,) = scorer.path.glob(f"{kind}*.json")
    return file.name


def spoiled(data):
    rng = random.Random(len(data))
    yield from (b"", data[:1], data[: len(data) // 2], data[:-1], bytes(len(data)), data + data)
    yield from (b"{}", b"null", b"[" * 100_000, rng.randbytes(len(data)))
    for digit in (*range(FORMAT), FORMAT + 1):
        yield data.replace(b'"format":%d' % FORMAT, b'"format":%d' % digit)
    for _flip in range(12):
        flipped = bytearray(data)
        flipped[rng.randrange(len(data))] ^= 1 << rng.randrange(8)
        yield bytes(flipped)


@pytest.mark.parametrize("copy", ["", ".spare"])
@pytest.mark.parametrize("kind", KINDS)
def test_one_damaged_copy_is_set_aside_and_nothing_is_lost(scorer, kind, copy):
    name, whole, held = name_of(kind, scorer) + copy, files(scorer.path), contents(scorer.session)
    for data in spoiled(whole[name]):
        put_files(scorer.path, whole | {name: data})
        assert contents(scorer.restart()) == held
        (damage,) = scorer.session.damage
        assert (damage.file, damage.recovered) == (name, True)
        assert files(scorer.path) == whole | {damage.kept_as: data}
    run(scorer.session.undo(scorer.id))
    assert scorer.game.hand.tricks == (3, None, None, None)


@pytest.mark.parametrize("copy", ["", ".spare"])
@pytest.mark.parametrize("kind", KINDS)
def test_a_missing_copy_is_made_again(scorer, kind, copy):
    whole, held = files(scorer.path), contents(scorer.session)
    (scorer.path / (name_of(kind, scorer) + copy)).unlink()
    assert contents(scorer.restart()) == held
    assert files(scorer.path) == whole


@pytest.mark.parametrize("kind", KINDS)
def test_with_both_copies_damaged_the_rest_opens_and_play_goes_on(scorer, kind):
    name, whole = name_of(kind, scorer), files(scorer.path)
    live, archived = scorer.session.games()
    table = scorer.sheet.players
    players = {(person.id, person.name) for person in scorer.session.roster.known()}
    broken = {name: whole[name][:-9], name + ".spare": whole[name][9:]}
    put_files(scorer.path, whole | broken)

    session = scorer.restart()
    left = {"game": (archived,), "archive": (live,)}.get(kind, (live, archived))
    assert contents(session).games == left
    assert {(person.id, person.name) for person in session.roster.known()} == players
    assert [damage.recovered for damage in session.damage] == [False, False]
    kept = {damage.kept_as: broken[damage.file] for damage in session.damage}

    scorer.start()
    scorer.tap(5)
    assert scorer.sheet.players == table
    assert contents(scorer.restart()).games == (scorer.game, *left)
    assert kept.items() <= files(scorer.path).items()
    assert scorer.session.damage == []


def test_players_come_back_though_the_disk_was_full_when_their_file_was_lost(scorer):
    table = scorer.sheet.players
    for file in scorer.path.glob("players*"):
        file.write_bytes(b"?")
    folder = FailingFolder(scorer.path)
    folder.failures = 1000
    again = Scorer(scorer.path, lambda path: folder)
    folder.failures = 0
    again.start()
    assert again.sheet.players == table


def test_a_damaged_file_stays_in_place_until_there_is_room_to_set_it_aside(scorer):
    file = scorer.path / name_of("game", scorer)
    file.write_bytes(b"torn")
    folder = FailingFolder(scorer.path)
    folder.failures = 1000
    session = Scorer(scorer.path, lambda path: folder).session
    with pytest.raises(NotSaved):
        run(session.move(scorer.id, lambda game: entry.enter(game, 4)))
    assert [file.read_bytes(), *(d.kept_as for d in session.damage)] == [b"torn", file.name]

    folder.failures = 0
    run(session.saver.retry())
    assert scorer.restart().game_in_play().game.hand.tricks == (3, 3, 4, None)
    assert [kept.read_bytes() for kept in scorer.path.glob("*.damaged-*")] == [b"torn"]


@pytest.mark.parametrize("writes", range(3))
def test_the_spare_has_every_tap_that_was_acknowledged(scorer, writes):
    folder = FailingFolder(scorer.path)
    session = Scorer(scorer.path, lambda path: folder).session
    folder.left, folder.failures = writes, 1
    with suppress(NotSaved):
        run(session.move(scorer.id, lambda game: entry.enter(game, 4)))
    shown = session.sheet(scorer.id)
    (scorer.path / name_of("game", scorer)).write_bytes(b"")
    assert scorer.restart().sheet(scorer.id) == shown


def test_a_file_that_the_device_cannot_read_is_never_replaced(scorer):
    name, whole, game = name_of("game", scorer), files(scorer.path), scorer.game

    class BadSector(DiskFolder):
        def read(self, asked):
            if asked == name:
                raise OSError(errno.EIO, "Input/output error")
            return super().read(asked)

    session = Scorer(scorer.path, BadSector).session
    assert (session.game_in_play().game, session.damage) == (game, [(name, name, True)])
    with pytest.raises(NotSaved):
        run(session.undo(game.id))
    assert files(scorer.path) == whole


@pytest.mark.parametrize("copies", [[""], [".spare"], ["", ".spare"]])
@pytest.mark.parametrize("kind", ["settings", "players", "game"])
def test_a_later_versions_folder_is_refused_untouched(scorer, kind, copies):
    newer = files(scorer.path) | {name_of(kind, scorer) + copy: NEWER for copy in copies}
    put_files(scorer.path, newer)
    with pytest.raises(NewerData) as refusal:
        scorer.restart()
    assert "newer version" in str(refusal.value)
    assert files(scorer.path) == newer


@pytest.mark.parametrize("kind", ["archive", "rule-sets"])
def test_a_later_versions_file_met_in_mid_play_is_never_written(scorer, kind):
    name, backup = name_of(kind, scorer), scorer.session.backup()
    newer = {name: NEWER, name + ".spare": NEWER}
    put_files(scorer.path, files(scorer.path) | newer)
    session = scorer.restart()
    scorer.tap(4, 3)
    scorer.move(entry.finish)
    with pytest.raises(NewerData):
        run(session.restore(backup))
    with pytest.raises(NewerData):
        session.backup()
    for change in (
        lambda: session.rematch(scorer.id),
        lambda: session.delete(backup.games[1].id),
        lambda: session.rule_sets.delete(backup.rule_sets[0].rules),
    ):
        with suppress(NewerData):
            run(change())
    assert newer.items() <= files(scorer.path).items()
    assert (len(scorer.restart().sheet(scorer.id).tally.rows), session.damage) == (1, [])
