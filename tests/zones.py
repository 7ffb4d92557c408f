"""The time zone that tests live in, with the servers and browsers that they start."""

import os
import time
from contextlib import contextmanager
from datetime import UTC, datetime


def far_from_midnight():
    """A zone whose date holds for the next hour, and whose clock suggests no currency."""
    return "Etc/GMT-2" if datetime.now(UTC).hour == 23 else "UTC"


def set_zone(name):
    os.environ["TZ"] = name
    if hasattr(time, "tzset"):
        time.tzset()


@contextmanager
def in_zone(name):
    before = os.environ.get("TZ", "UTC")
    set_zone(name)
    try:
        yield
    finally:
        set_zone(before)
