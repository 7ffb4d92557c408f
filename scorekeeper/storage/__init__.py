"""Keeping games on the device. The only importer of TinyDB."""

from scorekeeper.storage.folder import DiskFolder, Folder
from scorekeeper.storage.sealed import FORMAT, Damage, NewerData
from scorekeeper.storage.store import Store

__all__ = ["FORMAT", "Damage", "DiskFolder", "Folder", "NewerData", "Store"]
