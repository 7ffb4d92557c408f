"""The errors whose text is written for the user."""


class Refused(ValueError):
    """Bad input. The message names the cause, and nothing was changed."""


def excerpt(text: str, most: int = 60) -> str:
    """A piece of the user's own text, short and safe enough to quote in a one-line message."""
    shown = "".join(c if c.isprintable() or c in "\u200c\u200d" else "?" for c in text[:most])
    return shown + "…" if len(text) > most else shown
