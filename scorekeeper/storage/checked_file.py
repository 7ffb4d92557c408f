"""A TinyDB storage whose file has a format version, a checksum and a spare copy."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple
from zlib import crc32

import msgspec
from tinydb.storages import Storage

from scorekeeper.errors import Refused
from scorekeeper.i18n import _
from scorekeeper.storage.documents import Tables, decode_tables, encode_tables
from scorekeeper.storage.folder import Folder
from scorekeeper.sync.upgrade import FORMAT, is_from_later_release

SPARE = ".spare"
_GARBLED = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)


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


class _Envelope(_Version):
    crc32: int
    tables: msgspec.Raw


def _checksum(tables: bytes | memoryview, format: int) -> int:
    # It starts from the format, so that no two formats agree on one for the same tables.
    return crc32(tables, format - 1)


class CheckedFile(Storage):
    """Holds the tables in memory. `write` changes only those, and `commit` saves them."""

    def __init__(self, folder: Folder, name: str, report: Callable[[Damage], None]) -> None:
        self._folder, self._name, self._report = folder, name, report
        self._copies = [name, name + SPARE] if folder.needs_spares else [name]
        self._tables: Tables | None = None
        self._unsaved: Tables | None = None
        self.format: int | None = None  # Of the file as it was read. None: there is no file.
        self._unreadable: OSError | None = None
        self._repairs: dict[str, bytes | None] = {}  # In order. None removes the file.

    def read(self) -> Tables:
        if self._tables is None:
            self._tables = self._load()
        return self._unsaved or dict(self._tables)  # A copy, as TinyDB changes what it is given.

    def write(self, data: Tables) -> None:
        self._unsaved = data

    def roll_back(self) -> None:
        self._unsaved = None

    def commit(self) -> None:
        """Save the tables. If this raises, a reader finds what was there before."""
        held, self._unsaved = self.read(), None
        tables = encode_tables(held)
        envelope = _Envelope(FORMAT, _checksum(tables, FORMAT), msgspec.Raw(tables))
        data = msgspec.json.encode(envelope)
        self._repair()
        if self.format:
            # The spare goes first, so that it never lacks a change that was reported as saved.
            self._write_spare(data)
            self._folder.write(self._name, data)
        else:
            # A spare by itself would count as the file, so here it goes last.
            self._folder.write(self._name, data)
            with suppress(OSError):
                self._write_spare(data)
        self._tables, self.format, self._repairs = held, FORMAT, {}

    def delete(self) -> None:
        self.read()  # Newer or damaged data must be noticed before anything is removed.
        self._repair()
        for name in reversed(self._copies):  # Left alone, the spare would bring the file back.
            self._folder.remove(name)
        self._tables = None

    def _write_spare(self, data: bytes) -> None:
        for spare in self._copies[1:]:
            self._folder.write(spare, data, sync=False)

    def _repair(self) -> None:
        """Set damaged copies aside, and only then make the copies agree.

        Each save checks this again: the disk may have been full, or a flush may have failed.
        """
        if self._unreadable:  # It cannot be set aside, so it must not be replaced.
            raise self._unreadable
        for name, data in self._repairs.items():
            if self._folder.read(name) == data:
                continue
            if data is None:
                self._folder.remove(name)
            else:
                self._folder.write(name, data)

    def _read_copies(self) -> tuple[dict[str, bytes], list[str]]:
        """The copies that are there, and the names of those that the device cannot read."""
        found, unreadable, self._unreadable = {}, [], None
        for name in self._copies:
            try:
                if (data := self._folder.read(name)) is not None:
                    found[name] = data
            except OSError as error:
                self._unreadable = error
                unreadable.append(name)
        return found, unreadable

    def _load(self) -> Tables:
        copies, unreadable = self._read_copies()
        opened = {data: self._open(data) for data in set(copies.values())}
        whole = next((data for data in copies.values() if opened[data]), None)
        damaged = {name: data for name, data in copies.items() if not opened[data]}
        if any(_is_newer(data, beside=whole) for data in damaged.values()):
            raise NewerData

        kept_as = {name: f"{name}.damaged-{crc32(data):08x}" for name, data in damaged.items()}
        self.format, tables = (whole and opened[whole]) or (None, {})
        self._repairs = {kept_as[name]: data for name, data in damaged.items()}
        self._repairs |= {name: whole for name in self._copies if copies.get(name) != whole}
        try:
            self._repair()
        except OSError:
            kept_as = {}
        for name in (*damaged, *unreadable):
            self._report(Damage(name, kept_as.get(name, name), recovered=whole is not None))
        return tables

    def _open(self, data: bytes) -> tuple[int, Tables] | None:
        """The format and the tables, or None where the bytes are damaged."""
        try:
            envelope = msgspec.json.decode(data, type=_Envelope)
            if not (1 <= envelope.format <= FORMAT and _is_whole(envelope, envelope.format)):
                return None
            return envelope.format, decode_tables(envelope.tables, envelope.format, self._name)
        except _GARBLED as error:
            if is_from_later_release(error):
                raise NewerData from None
            return None


def _is_whole(envelope: _Envelope, format: int) -> bool:
    return envelope.crc32 == _checksum(memoryview(envelope.tables), format)


def _is_newer(data: bytes, beside: bytes | None) -> bool:
    with suppress(*_GARBLED):
        # Beside a whole copy, a later format around one of our checksums is only a garbled digit.
        envelope = msgspec.json.decode(data, type=_Envelope)
        if beside and any(_is_whole(envelope, format) for format in range(1, FORMAT + 1)):
            return False
    with suppress(*_GARBLED):
        return msgspec.json.decode(data, type=_Version).format > FORMAT
    return False
