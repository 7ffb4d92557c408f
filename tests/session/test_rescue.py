import base64
import json
from pathlib import Path

import pytest

from scorekeeper.club.people import People
from scorekeeper.errors import Refused
from scorekeeper.formats.backup import read_backup
from scorekeeper.present.scoresheet import scoresheet_of
from scorekeeper.session.rescue import as_backup

STORE = Path(__file__).parent.parent / "storage" / "stores" / "format-1"


def rescue_file(files):
    encoded = {name: base64.b64encode(data).decode() for name, data in files.items()}
    return json.dumps({"kind": "scorekeeper-rescue", "files": encoded}).encode()


def test_a_rescue_file_gives_the_games_that_a_backup_would():
    files = {file.name: file.read_bytes() for file in (STORE / "data").glob("*.json")}
    backup = (STORE / "backup.json").read_bytes()
    rescued = read_backup(as_backup(rescue_file(files)))
    expected, people = read_backup(backup), People.of(rescued.people)
    merged = (game.with_players(lambda key: people.player(key).id) for game in rescued.games)
    assert tuple(merged) == expected.games
    for game, same in zip(rescued.games, expected.games, strict=True):
        assert (
            scoresheet_of(game, people).cast == scoresheet_of(same, People.of(expected.people)).cast
        )
    assert as_backup(backup) is backup


@pytest.mark.parametrize(
    ("data", "told"),
    [
        (rescue_file({"game.json": b"{}"})[:-4], "damaged"),
        (b'{"kind": "scorekeeper-rescue", "files": {"a": 3}}', "damaged"),
        (rescue_file({"settings.json": b'{"format": 99}'}), "newer version"),
    ],
)
def test_one_that_cannot_be_read_is_refused(data, told):
    with pytest.raises(Refused, match=told):
        as_backup(data)
