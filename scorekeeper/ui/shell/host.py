"""What differs between the places where the app runs, as the screens need to know it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

System = Literal["ios", "android", "other"]


@dataclass(frozen=True)
class OfflineApp:
    """The app that a browser has installed from a static site."""

    address: str
    system: System
    on_home_screen: bool
    is_complete: Callable[[], bool]  # False while part of it is still to be downloaded.
    unpack_libraries: Callable[[], Awaitable[None]]  # For PDF and Excel, once they are downloaded.


class Shared(NamedTuple):
    """What another app has sent to this one, through the system's share sheet."""

    name: str  # Empty for a text.
    data: bytes


@dataclass(frozen=True)
class Host:
    # Gives the read-only address of an evening, by its id. None where nobody can watch.
    watch_link: Callable[[str], str] | None = None
    # False where the browser may clear the games, so that the app asks for backups.
    storage_is_kept: bool = True
    # False where the platform has no share sheet, so that files are saved instead.
    can_share: bool = False
    # Reads the file that was just picked, where the host is quicker at it than Flet.
    # It gives None for one that cannot be read.
    read_picked: Callable[[], Awaitable[bytes | None]] | None = None
    # The device's language, where the host knows it. Asking the device slows the start.
    language: str | None = None
    offline_app: OfflineApp | None = None
    # The address that links open: that of the offline app. None where there is none to name.
    link_address: str | None = None
    # What the app was opened to take in.
    shared: Shared | None = None
    # Where a desktop window saves a file when it has no file dialog.
    downloads: Path | None = None
