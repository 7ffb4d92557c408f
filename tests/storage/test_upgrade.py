"""Format 1 to today's. Both stores were written by release 1.0.0: never write them again."""

import json
import shutil
from asyncio import run
from itertools import count
from pathlib import Path
from zlib import crc32

import pytest
from msgspec.structs import replace

from scorekeeper.club.library import Backup
from scorekeeper.errors import Refused
from scorekeeper.formats.backup import read_backup, write_backup
from scorekeeper.game import entry
from scorekeeper.game.turn import Spot, turn_of
from scorekeeper.session import NotSaved, Restored, Session
from scorekeeper.storage import DiskFolder, NewerData
from scorekeeper.sync.upgrade import FORMAT
from tests.session.scorer import Scorer
from tests.storage.folders import FailingFolder, contents, files, lived_in, put_files
from tests.tables import winners

STORES = Path(__file__).parent / "stores"
OPEN_CELLS = STORES / "format-1-open-cells"
each_store = pytest.mark.parametrize("store", ["format-1", "format-1-open-cells"])


def opened(tmp_path, store):
    return Scorer(shutil.copytree(STORES / store / "data", tmp_path / "data"))


def backup_file(name="backup.json"):
    return read_backup((OPEN_CELLS / name).read_bytes())


def formats(path):
    return {name: json.loads(data)["format"] for name, data in files(path).items()}


@pytest.mark.parametrize("source", ["store", "backup"])
def test_changed_numbers_come_through_and_open_cells_do_not(tmp_path, source):
    if source == "store":
        session = opened(tmp_path, OPEN_CELLS.name).session
    else:
        session = Scorer(tmp_path).session
        run(session.restore(backup_file()))
    only_read, half_corrected, needs_tricks, marked_names = session.games()

    assert only_read.correction is None
    assert winners(session.sheet(only_read.id)) == ("Chandra",)
    assert half_corrected.rounds[1].tricks == (2, 4, 4, 3)
    assert half_corrected.correction.draft.tricks == (2, 5, 4, 3)
    assert (half_corrected.hand.calls[2], turn_of(half_corrected).spot) == (4, Spot(2, "tricks"))
    assert needs_tricks.correction.draft.calls == (4, 2, 2, 2)
    assert session.sheet(marked_names.id).names == ("Ram", "Ram 2", "?")
    assert marked_names.hand.calls == (5, 6, None)
    assert [(r.name, r.nil.on) for r in session.rule_sets.all()] == [
        ("Ours", False),
        ("Ours 2", True),
    ]
    assert session.damage == []
    read_backup(write_backup(session.backup()))


@each_store
def test_opening_writes_nothing(tmp_path, store):
    scorer = opened(tmp_path, store)
    contents(scorer.session)
    assert files(scorer.path) == files(STORES / store / "data")


@each_store
def test_a_store_and_its_own_backup_are_the_same_games(tmp_path, store):
    session = opened(tmp_path, store).session
    done = run(session.restore(read_backup((STORES / store / "backup.json").read_bytes())))
    assert done == Restored(same=len(list(session.games())))


def test_an_earlier_format_1_backup_takes_nothing_away(tmp_path):
    session = opened(tmp_path, OPEN_CELLS.name).session
    before = [(game.rounds, game.hand, game.correction) for game in session.games()]
    assert run(session.restore(backup_file("earlier-backup.json"))) == Restored(same=2, kept=1)
    assert [(game.rounds, game.hand, game.correction) for game in session.games()] == before


def test_a_later_format_1_backup_carries_an_earlier_one_on(tmp_path):
    session = Scorer(tmp_path).session
    run(session.restore(backup_file("earlier-backup.json")))
    assert run(session.restore(backup_file())) == Restored(added=1, updated=1, same=2)


def test_a_format_1_copy_with_other_numbers_is_asked_about(tmp_path):
    scorer = opened(tmp_path, OPEN_CELLS.name)
    scorer.id = list(scorer.session.games())[1].id
    run(scorer.session.undo(scorer.id))
    scorer.correct(0, 2, field="call")
    (theirs,) = run(scorer.session.restore(backup_file("earlier-backup.json"))).disputed
    assert (scorer.game.rounds[0].calls[0], theirs.rounds[0].calls[0]) == (2, 3)
    run(scorer.session.restorer.settle_dispute(theirs, take_theirs=False))
    assert not run(scorer.session.restore(backup_file("earlier-backup.json"))).disputed


@each_store
def test_a_disk_that_fills_at_any_write_of_the_upgrade_loses_nothing(tmp_path, store):
    original = files(STORES / store / "data")
    put_files(tmp_path, original)
    whole = contents(Session(DiskFolder(tmp_path)))
    for writes in count():
        put_files(tmp_path, original)
        folder = FailingFolder(tmp_path)
        folder.left, folder.failures = writes, 1000
        scorer = Scorer(tmp_path, lambda path, folder=folder: folder)
        try:
            for _game in range(3):
                contents(scorer.session)
                scorer.start()
        except NotSaved:
            pass
        session = Session(DiskFolder(tmp_path))
        after = contents(session)
        assert after.games[-len(whole.games) :] == whole.games
        assert (after.rule_sets, session.damage) == (whole.rule_sets, [])
        assert [(p.id, p.name) for p in after.people] == [(p.id, p.name) for p in whole.people]
        if folder.failures == 1000:
            break
    assert writes > 20
    assert set(formats(tmp_path).values()) == {FORMAT}


def test_a_rule_option_from_a_later_release_asks_for_an_update_and_is_no_damage(tmp_path):
    scorer = lived_in(tmp_path)
    backup = json.loads(write_backup(scorer.session.backup()))
    backup["contents"]["games"][0]["rules"] = {"calls": {"some_later_option": True}}
    packed = json.dumps(backup["contents"], separators=(",", ":")).encode()
    with pytest.raises(Refused, match="newer version"):
        read_backup(json.dumps(backup | {"crc32": crc32(packed)}).encode())

    tables = b'{"settings":{"settings":{"last_rules":{"calls":{"some_later_option":true}}}}}'
    data = b'{"format":2,"crc32":%d,"tables":%s}' % (crc32(tables, 1), tables)
    later = files(tmp_path) | {"settings.json": data, "settings.json.spare": data}
    put_files(tmp_path, later)
    with pytest.raises(NewerData):
        scorer.restart()
    assert files(tmp_path) == later


def test_a_foul_that_only_one_format_1_copy_has_is_asked_about(tmp_path):
    session = opened(tmp_path, OPEN_CELLS.name).session
    game = next(session.games())
    with_foul = replace(entry.mark(game, 1, 0, "foul", True), edits={"earlier": "*"})
    assert run(session.restore(Backup((with_foul,)))).disputed == (with_foul,)
    assert session.sheet(game.id).game.rounds == game.rounds


def test_an_earlier_format_1_copy_does_not_undo_a_deletion(tmp_path):
    session = opened(tmp_path, OPEN_CELLS.name).session
    run(session.delete(list(session.games())[1].id))
    assert run(session.restore(backup_file("earlier-backup.json"))).deleted == 1
    assert (len(list(session.games())), len(session.deleted.all())) == (3, 1)
