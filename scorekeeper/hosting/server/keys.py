"""Who may open what. Every key follows from one secret in the data folder."""

import hmac
import secrets
from base64 import urlsafe_b64encode
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import urlencode

from scorekeeper.hosting.data_folder import write_private

_SECRET_FILE = "table.key"
_SECRET_BYTES = 32
_KEY_BYTES = 18


class Role(NamedTuple):
    """The scorer, or a watcher of the evening with this id."""

    kind: Literal["score", "evening"]
    id: str = ""


SCORER = Role("score")


def role_asked(query: Mapping[str, str]) -> Role:
    return Role("evening", query["evening"]) if "evening" in query else SCORER


class Keys:
    def __init__(self, folder: Path, address: str) -> None:
        self._address = address
        self._secret = b""
        with suppress(OSError):
            self._secret = (folder / _SECRET_FILE).read_bytes()
        if len(self._secret) != _SECRET_BYTES:
            self._secret = secrets.token_bytes(_SECRET_BYTES)
            write_private(folder / _SECRET_FILE, self._secret)

    def scorer_link(self) -> str:
        return f"{self._address}?{urlencode({'key': self._key(SCORER)})}"

    def evening_link(self, evening: str) -> str:
        query = {"evening": evening, "key": self._key(Role("evening", evening))}
        return f"{self._address}?{urlencode(query)}"

    def role(self, query: Mapping[str, str]) -> Role | None:
        """The role that a link asks for, if its key is the right one."""
        asked = role_asked(query)
        given = query.get("key", "").encode()
        return asked if hmac.compare_digest(given, self._key(asked).encode()) else None

    def _key(self, role: Role) -> str:
        purpose = role.kind if role == SCORER else f"{role.kind} {role.id}"
        digest = hmac.digest(self._secret, purpose.encode(), "sha256")
        return urlsafe_b64encode(digest[:_KEY_BYTES]).decode()
