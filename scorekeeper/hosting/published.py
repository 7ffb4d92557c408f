"""The address of the published offline app, for the links of a host that has none of its own."""

import os
from pathlib import Path

# A packaged app has no environment to set, so its build writes this.
_FILE = Path(__file__).with_suffix(".txt")


def published_address() -> str | None:
    """None where no https address is set."""
    address = os.environ.get("SCOREKEEPER_LINK_ADDRESS") or (
        _FILE.read_text("utf-8") if _FILE.exists() else ""
    )
    address = address.strip().partition("#")[0]
    return f"{address.rstrip('/')}/" if address.startswith("https://") else None
