"""A TinyDB storage whose file has a format version, a checksum and a spare copy."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple
from zlib import crc32

import msgspec
from tinydb.storages import Storage

from scorekeeper.errors import Refused
from scorekeeper.i18n import _
from scorekeeper.storage.folder import Folder

FORMAT = 1
SPARE = ".spare"

Tables = dict[str, dict[str, Any]]


class NewerData(Refused):
    def __str__(self) -> str:
        return _(
            "These games were saved by a newer version of Scorekeeper. "
            "Update the app to open them. Nothing has been changed."
        )


class Damage(NamedTuple):
    file: str
    kept_as: str
    recovered: bool  # Its other copy was whole, so nothing is lost.


class _Version(msgspec.Struct):
    format: int


class _Seal(_Version):
    crc32: int
    tables: msgspec.Raw


class SealedFile(Storage):
    """Holds the tables in memory. `write` changes only those, and `commit` saves them."""

    def __init__(
        self, folder: Folder, name: str, shape: Any, report: Callable[[Damage], None]
    ) -> None:
        self._folder, self._name, self._shape, self._report = folder, name, shape, report
        self._copies = [name, name + SPARE] if folder.needs_spares else [name]
        self._tables: Tables | None = None
        self._to_set_aside: dict[str, bytes] = {}

    def read(self) -> Tables:
        if self._tables is None:
            self._tables = self._load()
        return self._tables

    def write(self, data: Tables) -> None:
        self._tables = data

    def commit(self) -> None:
        tables = msgspec.json.encode(self.read())
        try:
            self._save(msgspec.json.encode(_Seal(FORMAT, crc32(tables), msgspec.Raw(tables))))
        except OSError:
            self._tables = None
            raise

    def delete(self) -> None:
        self.read()  # Newer or damaged data must be noticed before anything is removed.
        self._tables = None
        self._save(None)

    def _save(self, data: bytes | None) -> None:
        for name, damaged in list(self._to_set_aside.items()):
            self._folder.write(name, damaged)
            del self._to_set_aside[name]
        if data is None:
            # The spare goes first: left alone, it would bring the file back.
            for name in reversed(self._copies):
                self._folder.remove(name)
            return
        self._folder.write(self._name, data)
        for spare in self._copies[1:]:
            with suppress(OSError):  # The change is saved, and must not be reported as failed.
                self._folder.write(spare, data, sync=False)

    def _unseal(self, data: bytes) -> Tables | None:
        try:
            if msgspec.json.decode(data, type=_Version).format > FORMAT:
                raise NewerData
            seal = msgspec.json.decode(data, type=_Seal)
            if seal.format != FORMAT or seal.crc32 != crc32(memoryview(seal.tables)):
                return None
            tables: Tables = msgspec.json.decode(seal.tables, type=self._shape)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            return None
        return tables

    def _load(self) -> Tables:
        copies = {name: self._folder.read(name) for name in self._copies}
        opened = {data: self._unseal(data) for data in set(copies.values()) if data is not None}
        whole = next((d for d in copies.values() if d is not None and opened[d] is not None), None)
        for name, data in copies.items():
            if data is not None and opened[data] is None:
                kept_as = f"{name}.damaged-{crc32(data):08x}"
                self._to_set_aside[kept_as] = data
                self._report(Damage(name, kept_as, recovered=whole is not None))
        if any(data != whole for data in copies.values()):
            with suppress(OSError):  # On a full or read-only disk, the next save tries again.
                self._save(whole)
        return (opened[whole] if whole else None) or {}
