"""One TinyDB file of typed values, by our own ids."""

from collections.abc import Callable, Iterable, Mapping
from types import GenericAlias
from typing import Generic, TypeVar, cast

from tinydb import TinyDB
from tinydb.table import Document, Table

from scorekeeper.storage.folder import Folder
from scorekeeper.storage.sealed import Damage, SealedFile

T = TypeVar("T")


class _Table(Table):
    document_id_class = str  # type: ignore[assignment]
    default_query_cache_capacity = 0


class _Database(TinyDB):
    table_class = _Table


class Shelf(Generic[T]):
    def __init__(
        self, folder: Folder, name: str, kind: type[T], report: Callable[[Damage], None]
    ) -> None:
        # Tables, of documents by id, each with the one field "value".
        shape = GenericAlias(
            dict, (str, GenericAlias(dict, (str, GenericAlias(dict, (str, kind)))))
        )
        database = _Database(folder, name, shape, report, storage=SealedFile)
        self._file = cast(SealedFile, database.storage)
        self._table = database.table("items", cache_size=0)
        self._values: dict[str, T] | None = None

    def all(self) -> Mapping[str, T]:
        if self._values is None:
            self._values = {str(doc.doc_id): doc["value"] for doc in self._table}
        return self._values

    def change(self, put: Mapping[str, T], remove: Iterable[str] = ()) -> None:
        """Add, replace and remove values in one write: all or nothing."""
        stale = [key for key in {*put, *remove} if key in self.all()]
        if not stale and not put:
            return
        self._values = None
        if stale:
            self._table.remove(doc_ids=cast(list[int], stale))
        self._table.insert_multiple(Document({"value": v}, cast(int, k)) for k, v in put.items())
        self._file.commit()

    def delete(self) -> None:
        self._values = None
        self._file.delete()
