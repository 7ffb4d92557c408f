"""Whatever is done to a file, a reader gives a one-line refusal or valid data."""

import io
import json
import random
import zipfile
from collections import Counter
from zlib import crc32

from scorekeeper.club.library import Backup, RuleSet, Settings
from scorekeeper.club.people import People
from scorekeeper.errors import Refused
from scorekeeper.formats.backup import read_backup, write_backup
from scorekeeper.formats.chat import chat_text
from scorekeeper.formats.exports import FORMATS
from scorekeeper.formats.rules_file import read_rules, write_rules
from scorekeeper.game.legality import check_game
from scorekeeper.game.model import new_id
from scorekeeper.game.turn import turn_of
from scorekeeper.present.scoresheet import scoresheet_of
from scorekeeper.present.summary import summary
from scorekeeper.rules import Rules, check
from tests.formats import layouts
from tests.formats.samples import AWKWARD_NAMES, CLEAN, export, marked_game, read_sheet
from tests.tables import REFERENCE, game_of, people_of, sheet_of, tap

TRIES = 1500
GAME = marked_game(AWKWARD_NAMES)
PIECES = [
    *",;\t\"'\n\r =.-[]{}#\0\ufeff\x1b²३",
    *("1e99", "nan", "9" * 400, "Total", " call", "true", "0x", "1979-05-27", "\\ud800"),
]
VALUES = [None, True, -1, 0, 1, 7, 2**63, 10**400, 0.5, "", "x", "\x00", [], [0], [9] * 4, {}]


def garble(rng, data):
    data = bytearray(data)
    for _change in range(rng.choice([1, 1, 2, 5])):
        start = rng.randrange(len(data) + 1)
        end = start + rng.choice([0, 0, 1, 1, 8, len(data)])
        copied = data[(source := rng.randrange(len(data) + 1)) : source + 30]
        data[start:end] = rng.choice([b"", rng.randbytes(1), rng.choice(PIECES).encode(), copied])
    return bytes(data)


def outcomes(read, make, verify):
    seen = Counter()
    for seed in range(TRIES):
        try:
            value = read(make(random.Random(seed)))
        except Refused as refusal:
            assert len(str(refusal).splitlines()) == 1 and len(str(refusal)) < 400
            seen["refused"] += 1
        else:
            verify(value)
            seen["read"] += 1
    return seen


def verify_sheet(sheet):
    check_game(sheet.game)
    turn_of(sheet.game)
    assert read_sheet(FORMATS["csv"].write(sheet), sheet.game.rules).sheet.names == sheet.names
    assert sheet.names[0] in FORMATS["text"].write(sheet).decode()


def test_garbled_sheets():
    files = [CLEAN.encode(), CLEAN.replace(",", ";").encode("utf-16"), export(GAME, "csv")]
    seen = outcomes(
        lambda data: read_sheet(data, GAME.rules).sheet,
        lambda rng: garble(rng, rng.choice(files)),
        verify_sheet,
    )
    assert seen["read"] and seen["refused"]


def test_garbled_layouts_and_workbooks():
    sheet = sheet_of(game_of(REFERENCE))
    files = [layouts.saved(layout(sheet)) for layout in (*layouts.WHOLE, *layouts.BY_POINTS)]
    files += [export(GAME, "text"), chat_text(sheet).encode()]
    with zipfile.ZipFile(io.BytesIO(export(GAME, "xlsx"))) as book:
        parts = {name: book.read(name) for name in book.namelist()}

    def make(rng):
        if rng.random() < 0.9:
            return garble(rng, rng.choice(files))
        file, spoilt = io.BytesIO(), rng.choice(list(parts))
        with zipfile.ZipFile(file, "w") as book:
            for name, data in parts.items():
                book.writestr(name, garble(rng, data) if name == spoilt else data)
        return file.getvalue()

    seen = outcomes(lambda data: read_sheet(data, GAME.rules).sheet, make, verify_sheet)
    assert seen["read"] and seen["refused"]


def test_garbled_rules():
    def verify(rules):
        check(rules)
        assert summary(rules) and read_rules(write_rules(rules)) == rules

    seen = outcomes(read_rules, lambda rng: garble(rng, write_rules(GAME.rules)), verify)
    assert seen["read"] and seen["refused"]


BACKUP = Backup(
    (tap(GAME, 5, at=(1, 0)),),
    people_of(GAME),
    (RuleSet(new_id(), Rules(name="Ours")),),
    Settings("hi", last_rules=GAME.rules),
)


def test_a_garbled_backup_is_never_read_as_something_else():
    def verify(backup):
        assert backup == BACKUP

    assert outcomes(read_backup, lambda rng: garble(rng, write_backup(BACKUP)), verify)["refused"]


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def test_wrong_values_under_a_right_checksum():
    def compact(value):
        return json.dumps(value, separators=(",", ":")).encode()

    def make(rng):
        file = json.loads(write_backup(BACKUP))
        holder, key = rng.choice(list(places(file["contents"])))
        holder[key] = rng.choice(VALUES)
        return compact(file | {"crc32": crc32(compact(file["contents"]))})

    def verify(backup):
        assert read_backup(write_backup(backup)) == backup
        for game in backup.games:
            verify_sheet(scoresheet_of(game, People.of(backup.people)))

    seen = outcomes(read_backup, make, verify)
    assert seen["read"] and seen["refused"]
