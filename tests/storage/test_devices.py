"""Refusals that come from the operating system itself."""

import errno
import os
import subprocess
import sys
import tempfile
from asyncio import run
from pathlib import Path

import pytest

from scorekeeper.game import entry
from scorekeeper.game.turn import turn_of
from scorekeeper.session import NotSaved
from tests.session.scorer import Scorer
from tests.storage.folders import contents, files, lived_in

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Uses POSIX limits and permissions")

NOBODY = 65534


def in_child(job, path):
    code = f"from tests.storage.test_devices import *; {job.__name__}(Path(sys.argv[1]))"
    root = Path(__file__).parents[2]
    done = subprocess.run([sys.executable, "-c", code, path], cwd=root, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


def refuses_a_tap(scorer, because):
    held = contents(scorer.session)
    with pytest.raises(NotSaved):
        scorer.tap(4)
    assert because in scorer.session.saver.failure
    with pytest.raises(NotSaved):
        run(scorer.session.saver.retry())
    assert contents(scorer.session) == contents(Scorer(scorer.path).session) == held


def reopened(path):
    scorer = Scorer(path)
    scorer.id = scorer.session.game_in_play().game.id
    return scorer


def fill(file):
    with pytest.raises(OSError) as full, file.open("ab", buffering=0) as filler:
        while True:
            filler.write(bytes(4096))
    assert full.value.errno == errno.ENOSPC


@pytest.fixture
def small_disk(tmp_path):
    mount = ["mount", "-t", "tmpfs", "-o", "size=256k", "tmpfs", tmp_path]
    if sys.platform != "linux" or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("Needs the right to mount a tmpfs")
    yield tmp_path
    subprocess.run(["umount", tmp_path], check=True)


def test_a_full_disk_turns_a_tap_away_until_there_is_room(small_disk):
    scorer = lived_in(small_disk / "data")
    fill(small_disk / "filler")
    refuses_a_tap(scorer, "no room")
    (small_disk / "filler").unlink()
    run(scorer.session.saver.retry())
    assert reopened(scorer.path).game.hand.tricks == (3, 3, 4, None)


@pytest.mark.parametrize("pages", range(1, 8))
def test_play_until_the_disk_fills_keeps_all_that_was_acknowledged(small_disk, pages):
    scorer = lived_in(small_disk / "data")
    (small_disk / "room").write_bytes(bytes(pages * 4096))
    fill(small_disk / "filler")
    (small_disk / "room").unlink()
    with pytest.raises(NotSaved):
        while True:
            held = tuple(scorer.session.games())
            if scorer.sheet.tally.finished:
                scorer.start()
            elif scorer.sheet.tally.rows:
                scorer.move(entry.finish)
            else:
                completes = turn_of(scorer.game).completes
                scorer.tap(completes or 3)
    assert tuple(scorer.restart().games()) == held
    assert scorer.session.damage == []


def tap_under_a_size_limit(path):
    import resource

    scorer, (_soft, hard) = reopened(path), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (300, hard))
    refuses_a_tap(scorer, "no room")
    resource.setrlimit(resource.RLIMIT_FSIZE, (hard, hard))
    run(scorer.session.saver.retry())


def test_a_write_that_stops_half_way_leaves_no_trace(tmp_path):
    names = set(files(lived_in(tmp_path).path))
    in_child(tap_under_a_size_limit, tmp_path)
    assert set(files(tmp_path)) == names
    assert reopened(tmp_path).game.hand.tricks == (3, 3, 4, None)


def use_without_the_right_to_write(path):
    if os.getuid() == 0:  # Root may write anywhere.
        with tempfile.TemporaryDirectory() as other:
            lived_in(Path(other))  # Imports all that is needed, while that is still allowed.
        os.setuid(NOBODY)
    scorer = reopened(path)
    assert len(run(scorer.session.history.results())) == 2
    assert [damage.recovered for damage in scorer.session.damage] == [True]
    refuses_a_tap(scorer, "cannot be written to")
    for change in (scorer.start, lambda: run(scorer.session.delete(scorer.id))):
        scorer.session.saver.give_up()
        with pytest.raises(NotSaved):
            change()


def test_a_read_only_folder_opens_and_says_that_it_cannot_save():
    with tempfile.TemporaryDirectory() as name:  # Others cannot reach pytest's own folders.
        path = lived_in(Path(name)).path
        (path / "players.json").write_bytes(b"torn")
        (path / "settings.json.tmp").write_bytes(b"{")
        before = files(path)
        for file in path.iterdir():
            file.chmod(0o444)
        path.chmod(0o555)
        in_child(use_without_the_right_to_write, path)
        assert files(path) == before


def test_a_folder_that_goes_away_and_comes_back_loses_nothing(tmp_path):
    scorer = lived_in(tmp_path / "data")
    scorer.path.rename(tmp_path / "away")
    for attempt in (lambda: scorer.tap(4), lambda: run(scorer.session.saver.retry())):
        with pytest.raises(NotSaved):
            attempt()
    (tmp_path / "away").rename(scorer.path)
    run(scorer.session.saver.retry())
    assert reopened(scorer.path).game.hand.tricks == (3, 3, 4, None)


def test_an_archive_that_was_out_of_reach_is_not_taken_for_an_empty_one(tmp_path):
    scorer = lived_in(tmp_path / "data")
    scorer.tap(4, 3)
    scorer.move(entry.finish)
    games = list(scorer.session.games())
    scorer.restart()
    scorer.path.rename(tmp_path / "away")
    list(scorer.session.games())
    (tmp_path / "away").rename(scorer.path)
    scorer.start()
    assert list(scorer.restart().games())[1:] == games
