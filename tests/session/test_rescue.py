import base64
import json
from pathlib import Path

import pytest

from scorekeeper.club.people import People
from scorekeeper.errors import Refused
from scorekeeper.formats.backup import read_backup
from scorekeeper.session.rescue import as_backup

STORE = Path(__file__).parent.parent / "storage" / "stores" / "format-1"


def rescue_file(files):
    encoded = {name: base64.b64encode(data).decode() for name, data in files.items()}
    return json.dumps({"kind": "scorekeeper-rescue", "files": encoded}).encode()


def test_a_rescue_file_gives_the_games_that_a_backup_would():
    files = {file.name: file.read_bytes() for file in (STORE / "data").glob("*.json")}
    backup = (STORE / "backup.json").read_bytes()
    rescued = read_backup(as_backup(rescue_file(files)))
    now_called = People({person.id: person for person in rescued.people}).resolve
    assert tuple(map(now_called, rescued.games)) == read_backup(backup).games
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
