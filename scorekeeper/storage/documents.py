"""The tables that a file can hold, and their documents as bytes."""

from typing import Any

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import asdict

from scorekeeper.club.library import (
    Deletion,
    Discarded,
    GroupRecord,
    Payment,
    Person,
    Placing,
    RuleSet,
    Season,
    Settings,
)
from scorekeeper.game.compact import compact
from scorekeeper.game.model import Game, Value
from scorekeeper.game.undo import Record, Steps
from scorekeeper.sync.upgrade import RecordReader

Tables = dict[str, dict[str, dict[str, Any]]]  # As TinyDB has them: by table, id and field.


class LastName(Value, frozen=True):
    """What a player was called when a file was saved. It is read only if the players' is lost."""

    name: str


class Displaced(Value, frozen=True):
    """Marks a game that its id does not place: it was given a date, or moved to a later evening."""


KINDS: dict[str, type[Value]] = {
    "games": Game,
    "steps": Steps,
    "players": Person,
    "rule_sets": RuleSet,
    "deletions": Deletion,
    "discarded": Discarded,
    "settings": Settings,
    "payments": Payment,
    "seasons": Season,
    "groups": GroupRecord,
    "placings": Placing,
    "displaced": Displaced,
    "names": LastName,
}
TABLES = {kind: table for table, kind in KINDS.items()}

_File = msgspec.defstruct(
    "_File", [(table, dict[str, Raw], {}) for table in KINDS], forbid_unknown_fields=True
)
# Format 1 had one table a file, and only the file's name said what was in it.
_FORMAT_1_KINDS: dict[str, type[Value]] = {
    "game": Record,
    "archive": Game,
    "players": Person,
    "rule": RuleSet,
    "settings": Settings,
}


class _Item(Struct):
    value: Raw


def encode_tables(tables: Tables) -> bytes:
    """Through each table's own type, which leaves the defaults out."""
    return msgspec.json.encode(
        {
            table: {key: KINDS[table](**document) for key, document in documents.items()}
            for table, documents in tables.items()
        }
    )


def decode_tables(data: Raw, format: int, file_name: str) -> Tables:
    reader = RecordReader(format)
    tables = _format_1_tables(reader, data, file_name) if format == 1 else _tables(reader, data)
    if reader.names:
        tables[TABLES[LastName]] = {key: {"name": name} for key, name in reader.names.items()}
    return tables


def _tables(reader: RecordReader, data: Raw) -> Tables:
    shared: dict[Any, Any] = {}

    def document(table: str, raw: Raw) -> dict[str, Any]:
        record = reader.read(KINDS[table], raw)
        return asdict(compact(record, shared) if isinstance(record, Game) else record)

    return {
        table: {key: document(table, raw) for key, raw in found.items()}
        for table, found in asdict(msgspec.json.decode(data, type=_File)).items()
        if found
    }


def _format_1_tables(reader: RecordReader, data: Raw, file_name: str) -> Tables:
    kind = _FORMAT_1_KINDS.get(file_name.removesuffix(".json").partition("-")[0], Value)
    items = msgspec.json.decode(data, type=dict[str, dict[str, _Item]]).get("items", {})
    tables: Tables = {}
    for key, item in items.items():
        read = reader.read(kind, item.value)
        records = [read.game, Steps(read.undo, read.redo)] if isinstance(read, Record) else [read]
        for record in records:
            tables.setdefault(TABLES[type(record)], {})[getattr(record, "id", key)] = asdict(record)
    return tables
