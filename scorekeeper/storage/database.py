"""One TinyDB database, in one file, whose documents come and go as typed records."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Generic, TypeVar, cast

from msgspec.structs import asdict
from tinydb import TinyDB
from tinydb.queries import QueryLike
from tinydb.table import Document, Table

from scorekeeper.game.model import Value
from scorekeeper.storage.checked_file import CheckedFile, Damage
from scorekeeper.storage.documents import TABLES
from scorekeeper.storage.folder import Folder
from scorekeeper.sync.upgrade import FORMAT

T = TypeVar("T", bound=Value)


class _Table(Table):
    document_id_class = str  # type: ignore[assignment]


class _TinyDB(TinyDB):
    table_class = _Table


class Records(Generic[T]):
    """A table. Change it only inside its database's `transaction`."""

    def __init__(self, table: Table, kind: type[T]) -> None:
        self._table, self._kind = table, kind
        self._all: dict[str, T] | None = None

    def all(self) -> Mapping[str, T]:
        """By id, in the order of writing. It is the same mapping until the table changes."""
        if self._all is None:
            self._all = {str(doc.doc_id): self._kind(**doc) for doc in self._table}
        return self._all

    def get(self, key: str) -> T | None:
        document = self._table.get(doc_id=cast(int, key))
        return None if document is None else self._kind(**document)

    def search(self, query: QueryLike | None) -> Mapping[str, T]:
        if query is None:
            return self.all()
        return {str(doc.doc_id): self._kind(**doc) for doc in self._table.search(query)}

    def put(self, records: Mapping[str, T]) -> None:
        # Not `upsert`, which changes a document in place, where a failed save could not undo it.
        self.remove(records)
        self._table.insert_multiple(
            Document(asdict(record), cast(int, key)) for key, record in records.items()
        )

    def remove(self, keys: Iterable[str]) -> None:
        self._table.remove(doc_ids=cast(list[int], keys))
        self.clear_cache()

    def clear_cache(self) -> None:
        self._all = None
        self._table.clear_cache()


class Database:
    def __init__(
        self,
        folder: Folder,
        name: str,
        report: Callable[[Damage], None],
        before_saving: Callable[["Database"], None],
    ) -> None:
        self._tinydb = _TinyDB(folder, f"{name}.json", report, storage=CheckedFile)
        self._file = cast(CheckedFile, self._tinydb.storage)
        self._before_saving = before_saving
        self._tables: dict[type, Records[Any]] = {}

    def __getitem__(self, kind: type[T]) -> Records[T]:
        if kind not in self._tables:
            self._tables[kind] = Records(self._tinydb.table(TABLES[kind], cache_size=2), kind)
        return self._tables[kind]

    @property
    def is_outdated(self) -> bool:
        """Whether it has been read, and found in an older format."""
        return self._file.format not in (None, FORMAT)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Save the block's changes in one write: all or nothing."""
        try:
            yield
            self._before_saving(self)
            self._file.commit()
        except BaseException:
            self._file.roll_back()
            for table in self._tables.values():
                table.clear_cache()
            raise

    def change(self, kind: type[T], put: Mapping[str, T], remove: Iterable[str] = ()) -> None:
        """One transaction on one table. Nothing is written where nothing would change."""
        table = self[kind]
        held = table.all()
        changed = {key: record for key, record in put.items() if held.get(key) != record}
        gone = [key for key in remove if key in held]
        if changed or gone:
            with self.transaction():
                table.remove(gone)
                table.put(changed)

    def upgrade(self) -> None:
        """Write the file again, in today's format."""
        with self.transaction():
            pass

    def delete(self) -> None:
        self._file.delete()
