"""Finding the data folder, and keeping it to one process."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from scorekeeper.errors import Refused
from scorekeeper.i18n import _
from scorekeeper.session import Session
from scorekeeper.storage.folder import DiskFolder

_LOCK = "open.lock"
# Not in the lock file itself, which Windows lets nobody else read.
_ADDRESS = "open.address"


def default_folder() -> Path:
    chosen = os.environ.get("SCOREKEEPER_DATA") or os.environ.get("FLET_APP_STORAGE_DATA")
    return Path(chosen) if chosen else platformdirs.user_data_path("scorekeeper", appauthor=False)


@contextmanager
def claim(folder: Path) -> Iterator[Session]:
    """The folder's games, which no other process can open until the block ends."""
    lock = FileLock(folder / _LOCK, timeout=0, mode=0o600)
    try:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            _acquire(lock, folder)
            session = Session(DiskFolder(folder))
        except OSError as error:
            reason = _("it is not a folder") if folder.is_file() else error.strerror
            raise Refused(
                _("Games cannot be kept in {folder}: {reason}.", folder=folder, reason=reason)
            ) from error
        yield session
    finally:
        lock.release()


def _acquire(lock: FileLock, folder: Path) -> None:
    try:
        lock.acquire()
    except Timeout:
        raise Refused(_already_open(folder)) from None
    except OSError:
        # A read-only folder still opens, since nobody can overwrite anything in it.
        if os.access(folder, os.W_OK):
            raise
    with suppress(OSError):
        (folder / _ADDRESS).unlink()


def _already_open(folder: Path) -> str:
    try:
        address = (folder / _ADDRESS).read_text("ascii", "replace")
    except OSError:
        return _(
            "Scorekeeper is already open in a window, on the games in {folder}.", folder=folder
        )
    return _("Scorekeeper is already open at {address}", address=address)


def leave_address(folder: Path, address: str) -> None:
    """Tell a second process where this one is served."""
    write_private(folder / _ADDRESS, address.encode())


def write_private(path: Path, data: bytes) -> None:
    """Write a file for this user's eyes only, where the folder can be written at all."""
    with suppress(OSError):
        path.touch(mode=0o600)
        path.write_bytes(data)
