import random
import tempfile
from itertools import count, islice
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import asdict, replace
from tinydb import TinyDB

from scorekeeper.club.library import Person, RuleSet, Settings
from scorekeeper.game import entry, undo
from scorekeeper.game.model import Game
from scorekeeper.game.turn import point_at, turn_of
from scorekeeper.game.undo import Record, Step
from scorekeeper.storage import DiskFolder, Store, archives
from tests.storage.folders import FailingFolder, files, put_files
from tests.tables import game_of, play_random, random_game, random_number, tap


@pytest.fixture
def small_archives(monkeypatch):
    monkeypatch.setattr(archives, "ARCHIVE_SIZE", 4)


def numbered(numbers):
    game = game_of()
    return [replace(game, id=f"{number:020x}") for number in numbers]


def ids(games):
    return [int(game.id, 16) for game in games]


@settings(max_examples=25)
@given(st.integers(0, 2**32), st.text(min_size=1))
def test_save_then_load_changes_nothing(seed, name):
    rng, game = random.Random(seed), random_game(seed)
    record = undo.advance(Record(game), play_random(rng, game, 1), "a")
    key = max(turn_of(record.game, point_at(record.game, 1, 1)).legal)
    record = undo.advance(record, tap(record.game, key, at=(1, 1)), "a")
    for _tap in range(rng.randint(1, 4)):
        record = undo.advance(
            record, entry.enter(record.game, random_number(rng, record.game)), "b"
        )
    record = undo.undo(record, "b")
    archived, rules = random_game(seed + 1), replace(game.rules, name=name)
    person = Person(game.id, name, seed, archived.id)
    saved_set = RuleSet(game.id, rules)
    chosen = Settings("ne", True, "dark", rules, game.id, seed)

    with tempfile.TemporaryDirectory() as path:
        store = Store(FailingFolder(Path(path)))
        store.save(record)
        store.archive([archived])
        store.save_people([person])
        store.save_rule_sets([saved_set])
        store.change_settings(**asdict(chosen))

        store = Store(DiskFolder(Path(path)))
        assert (store.record(game.id), store.record(archived.id)) == (record, Record(archived))
        assert (store.people, store.rule_sets) == ({game.id: person}, {game.id: saved_set})
        assert (store.settings, store.damage) == (chosen, [])


def test_an_undo_step_holds_every_field_that_a_move_can_change():
    unmoved = {"id", "started", "updated", "revision", "edits", "last_number"}
    assert set(Game.__struct_fields__) - set(Step.__struct_fields__) == unmoved


def test_what_is_inside_the_checksum_is_a_plain_tinydb_file(tmp_path):
    Store(DiskFolder(tmp_path)).change_settings(theme="dark")
    inside = (tmp_path / "settings.json").read_bytes().partition(b'"tables":')[2][:-1]
    (tmp_path / "plain").write_bytes(inside)
    with TinyDB(tmp_path / "plain") as database:
        assert database.storage.read() == {"settings": {"settings": {"theme": "dark"}}}


def test_archives_stay_small_in_whatever_order_games_come(tmp_path, small_archives):
    numbers = random.Random(1).sample(range(1, 1000), 60)
    store = Store(FailingFolder(tmp_path))
    for game in numbered(numbers):
        store.archive([game])
    assert ids(Store(DiskFolder(tmp_path)).games()) == sorted(numbers, reverse=True)
    assert max(data.count(b'"evening"') for data in files(tmp_path).values()) == 5


def test_a_split_cut_short_at_any_write_loses_and_repeats_nothing(tmp_path, small_archives):
    store, old, new = Store(FailingFolder(tmp_path)), [10, 20, 30, 40, 50], range(11, 22, 2)
    store.archive(numbered(old))
    for game in numbered(new):
        store.save(Record(game))
    before = files(tmp_path)
    for writes in count():
        put_files(tmp_path, before)
        folder = FailingFolder(tmp_path)
        folder.left, folder.failures = writes, 1000
        try:
            Store(folder).archive(numbered(new))
            break
        except OSError:
            store = Store(FailingFolder(tmp_path))
            assert ids(store.games()) == sorted([*old, *new], reverse=True)
            # A copy that the split left behind must not bring a deleted game back.
            store.delete(f"{50:020x}")
            assert 50 not in ids(Store(DiskFolder(tmp_path)).games())
    assert writes > 10


@pytest.mark.parametrize("seed", range(4))
def test_a_reader_in_mid_history_sees_each_game_once(tmp_path, small_archives, seed):
    rng, store = random.Random(seed), Store(FailingFolder(tmp_path))
    there = numbered(range(10, 200, 10))
    store.archive(there[::2])
    for game in there[1::2]:
        store.save(Record(game))
    seen = []
    for game in store.games():
        seen += ids([game])
        store.archive(numbered(rng.sample(range(1, 200, 2), 2)) + rng.sample(there, 2))
        store.save(Record(rng.choice(there)))
        if rng.random() < 0.2:
            store.forget()
    assert seen == sorted(set(seen), reverse=True)
    assert set(ids(there)) <= set(seen)


def test_the_newest_games_are_found_without_reading_the_rest(tmp_path, small_archives):
    Store(FailingFolder(tmp_path)).archive(numbered(range(1, 41)))
    read = set()

    class Watched(DiskFolder):
        def read(self, name):
            read.add(name.removesuffix(".spare"))
            return super().read(name)

    assert ids(islice(Store(Watched(tmp_path)).games(), 2)) == [40, 39]
    assert len(read) == 1


def test_a_half_written_file_is_swept_away_and_other_files_are_not(tmp_path):
    put_files(tmp_path, {"settings.json.tmp": b"{", "notes.tmp": b"mine", "game-1.json": b"?"})
    assert list(Store(DiskFolder(tmp_path)).games()) == []
    assert set(files(tmp_path)) == {"notes.tmp", "game-1.json"}
