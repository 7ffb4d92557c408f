"""Reading and writing the files that a command names."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from scorekeeper.errors import Refused, excerpt
from scorekeeper.formats.exports import Format
from scorekeeper.i18n import _

STREAM = "-"
_LONGEST_PATH = 300


def print_in_utf_8() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def shown(path: str) -> str:
    return excerpt(path, _LONGEST_PATH)


@contextmanager
def about(path: str) -> Iterator[None]:
    """Put the file's name on a refusal."""
    try:
        yield
    except Refused as error:
        raise Refused(f"{shown(path)}: {error}") from None
    except OSError as error:
        raise Refused(f"{shown(path)}: {error.strerror}.") from None


def check_output(format: Format[Any], output: str) -> None:
    name = format.extension
    if not format.is_available:
        needs = ", ".join(format.needs)
        raise Refused(_("Writing {format} needs {packages}.", format=name, packages=needs))
    if format.binary and output == STREAM and sys.stdout.isatty():
        raise Refused(_("A terminal cannot show {format}. Name a file with --output.", format=name))


def read(path: str, most: int) -> bytes:
    """One byte past the limit is enough for the reader to refuse the file."""
    if path == STREAM:
        return sys.stdin.buffer.read(most + 1)
    with Path(path).open("rb") as file:
        return file.read(most + 1)


def write(data: bytes | Iterator[bytes], output: str, inputs: tuple[str, ...] = ()) -> None:
    pieces = [data] if isinstance(data, bytes) else data
    if output == STREAM:
        try:
            sys.stdout.buffer.writelines(pieces)
            sys.stdout.buffer.flush()
        except BrokenPipeError:
            # The reader, `head` say, has had enough. Python would complain again on its way out.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return
    path = Path(output)
    if path.exists() and any(Path(name).exists() and path.samefile(name) for name in inputs):
        raise Refused(_("This file is being read. Choose another name for the output."))
    with path.open("wb") as file:
        file.writelines(pieces)
