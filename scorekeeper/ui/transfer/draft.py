"""What is typed on Receive. It stays there until it has been taken in."""

from scorekeeper.ui.shell.screen import Context

DRAFT = "scoresheet"


def draft_as_file(context: Context) -> bytes:
    return context.drafts.get(DRAFT, "").encode("utf-8-sig", "replace")


def clear_draft(context: Context, taken: bytes) -> None:
    """What came as a file or a link, or from another app, leaves the typing as it is."""
    if taken == draft_as_file(context):
        context.drafts.pop(DRAFT, None)
