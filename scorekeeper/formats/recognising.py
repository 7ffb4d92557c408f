"""Which reader a file or a pasted text is for. That reader then checks it, and may refuse it."""

import re

from scorekeeper.formats.handover import holds_code
from scorekeeper.formats.incoming import Wanted
from scorekeeper.formats.limits import MAX_CODE
from scorekeeper.rules import Rules

_KEY = "|".join(Rules.__struct_fields__)
# A section of house rules, or one of their keys with its value.
_RULES_LINE = re.compile(rf"\s*(\[({_KEY})\]\s*(#.*)?$|({_KEY})(\.\w+)?\s*=\s*[\"'{{\[\w-])")
_JSON_OR_ADDRESS = re.compile(r"\s*(\{|https?://\S+\s*$)")


def reader_for(name: str, data: bytes) -> Wanted:
    """`name` is the file's, and empty for a text. A chat app may have changed it."""
    start = data[: 4 * MAX_CODE].decode("utf-8-sig", "replace")
    if name.lower().endswith(".json") or _JSON_OR_ADDRESS.match(start) or holds_code(start):
        return "backup"
    if name.lower().endswith(".toml") or any(map(_RULES_LINE.match, start.splitlines())):
        return "rules"
    return "sheet"
