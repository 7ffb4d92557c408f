import asyncio
import json
import re

import pytest
from msgspec.structs import replace

from scorekeeper.club.library import Backup, Deletion, Person, RuleSet, Settings
from scorekeeper.errors import Refused
from scorekeeper.formats import backup as backups
from scorekeeper.formats.backup import read_backup, read_backup_gradually, write_backup
from scorekeeper.formats.limits import MAX_BACKUP_BYTES, MAX_GAMES
from scorekeeper.game.model import MAX_ADJUST, Round, new_id
from scorekeeper.rules import MAX_ROUNDS, Rules, from_mapping
from scorekeeper.rules.model import Calls
from tests.formats.samples import AWKWARD_NAMES, export, marked_game
from tests.tables import NAMES, REFERENCE, backup_of, game_of, people_of, random_game, tap

GAME, ASHA, OURS = game_of(REFERENCE), Person(new_id(), "Asha", 5), Rules(name="Ours")
SET = RuleSet(new_id(), OURS, {"a": " 0:r"})
GAMES = (
    marked_game(AWKWARD_NAMES),
    tap(game_of(REFERENCE[:2]), 3, 4),
    tap(GAME, 5, at=(1, 0)),
    *map(random_game, range(10)),
)
WHOLE = Backup(
    games=GAMES,
    people=(ASHA, Person(new_id(), "आशा", merged_into=ASHA.id), *people_of(*GAMES)),
    rule_sets=(SET,),
    deletions=(Deletion(new_id(), {"a": 5}),),
    settings=Settings("ne", True, "dark", OURS),
)
DATA = write_backup(WHOLE)


@pytest.mark.parametrize("backup", [WHOLE, Backup(), backup_of(GAME)])
def test_a_backup_comes_back_whole(backup):
    assert read_backup(write_backup(backup)) == backup


def test_the_largest_game_comes_back():
    seats = tuple(range(len(NAMES)))
    round = Round((5,) * 10, (5, *[0] * 9), seats, seats, (-MAX_ADJUST,) * 10, seats, 5)
    backup = backup_of(game_of([round] * MAX_ROUNDS, from_mapping({"blind": {"on": True}}), NAMES))
    assert read_backup(write_backup(backup)) == backup


def test_an_editor_may_indent_the_file():
    text = json.dumps(json.loads(DATA), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert read_backup(text.encode("utf-8-sig")) == WHOLE


def test_reading_gradually_lets_other_work_run(monkeypatch):
    monkeypatch.setattr(backups, "_SLICE", 0)
    told = []

    async def main():
        reading, turns = asyncio.create_task(read_backup_gradually(DATA, told.append)), 0
        while not reading.done():
            turns += 1
            await asyncio.sleep(0)
        return reading.result(), turns

    backup, turns = asyncio.run(main())
    assert backup == WHOLE
    assert turns > len(WHOLE.games)
    assert told == sorted(told) and (told[0], told[-1]) == (0, 1)


def sealed(**parts):
    return write_backup(Backup(**parts))


REFUSED = [
    (b"", "empty"),
    (b"[1, 2]", "not a backup"),
    (export(GAME, "csv"), "not a backup"),
    (export(GAME, "json"), "This is a JSON scoresheet, which is for other programs"),
    (DATA[:-40], "cut off"),
    (DATA.replace(b"Bikash", b"Bikesh"), "checksum"),
    (b'{"kind":"scorekeeper-backup","format":4,"new":[]}', "newer version"),
    (DATA.replace(b'"format":3,', b""), "format version"),
    (sealed(games=(game_of([((3,) * 4, (3,) * 4)]),)), "Game 1: Round 1: The tricks add up to 12"),
    (sealed(games=(replace(GAME, first_dealer=9),)), "Game 1: The game's entries do not match"),
    (sealed(games=(replace(GAME, id="../x"),)), "$.id"),
    (sealed(people=(ASHA, ASHA)), "Player 2: It is in the file twice"),
    (sealed(people=(replace(ASHA, name=" "),)), "Player 1: A name is needed"),
    (sealed(people=(replace(ASHA, name="A\x1b"),)), "Player 1: A name holds characters"),
    (sealed(rule_sets=(SET, SET)), "Rule set 2: It is in the file twice"),
    (sealed(rule_sets=(RuleSet(SET.id, Rules(calls=Calls(min=99))),)), "Rule set 1: calls.min"),
    (sealed(settings=Settings(language="../x")), "Settings: There is no language"),
    (sealed(settings=Settings(last_rules=Rules(based_on="x"))), "Settings: based_on"),
]


@pytest.mark.parametrize(("data", "message"), REFUSED, ids=[message for _data, message in REFUSED])
def test_a_bad_backup_is_refused_with_its_cause_and_place(data, message):
    with pytest.raises(Refused, match=re.escape(message)):
        read_backup(data)


def test_a_doubtful_game_is_named_and_costs_the_backup_no_other():
    slip = game_of([((3,) * 4, (3,) * 4)])
    read = read_backup(sealed(games=(slip, GAME, GAME, replace(GAME, id="../x"))))
    assert read.games == (GAME,)
    assert read.unread[:2] == (
        "Game 1: Round 1: The tricks add up to 12, not 13.",
        "Game 3: It is in the file twice.",
    )
    assert read.unread[2].startswith("Game 4: ")


def test_an_oversized_file_is_refused():
    with pytest.raises(Refused, match="limit of 64 MB"):
        read_backup(DATA.ljust(MAX_BACKUP_BYTES + 1))


def test_a_backup_that_could_not_be_restored_is_not_written():
    with pytest.raises(Refused, match=f"at most {MAX_GAMES} games"):
        sealed(games=(GAME,) * (MAX_GAMES + 1))
    with pytest.raises(Refused, match="limit of 64 MB"):
        sealed(games=(game_of(REFERENCE * 400),) * 1000)
