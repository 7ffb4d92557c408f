"""What is said above the screen. It never covers the pad or times out."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from scorekeeper.errors import Refused
from scorekeeper.i18n import _

_log = logging.getLogger(__name__)


class Message(NamedTuple):
    text: str
    problem: bool = False
    undo: Callable[[], object] | None = None


@dataclass
class Notices:
    message: Message | None = None  # Until the next action.
    undoable: Message | None = None  # Until it is answered or replaced, or a game is opened.
    busy: int = 0  # Slow jobs under way.

    def say(
        self, text: str, undo: Callable[[], object] | None = None, *, brief: bool = False
    ) -> None:
        """An offer to undo stays, unless it is `brief`."""
        if undo and not brief:
            self.undoable = Message(text, undo=undo)
        else:
            self.message = Message(text, undo=undo)


def explain(error: Exception) -> str:
    if isinstance(error, Refused):
        return str(error)
    _log.error("Unexpected failure", exc_info=error)
    if isinstance(error, OSError):
        return _("The stored games could not be read.")
    return _("Something went wrong. What was saved is safe.")
