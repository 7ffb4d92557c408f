"""`scorekeeper score`: score a CSV sheet with no window and no stored data."""

import argparse
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace

from scorekeeper.errors import Refused, excerpt
from scorekeeper.formats.csv_reader import read_sheet
from scorekeeper.formats.exports import FORMATS, Format, available
from scorekeeper.formats.limits import MAX_RULES_BYTES, MAX_SHEET_BYTES
from scorekeeper.formats.rules_file import read_rules
from scorekeeper.game.sheet import sheet_of
from scorekeeper.i18n import _
from scorekeeper.rules import PRESETS, Rules

_STREAM = "-"
_LONGEST_PATH = 300


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sheet", metavar="SHEET", help=_("a CSV file, or - for standard input"))
    parser.add_argument(
        "--rules",
        default=Rules().based_on,
        metavar="PRESET|FILE",
        help=_(
            "a TOML file, or one of {presets}; the first by default", presets=", ".join(PRESETS)
        ),
    )
    parser.add_argument(
        "--format",
        type=str.lower,
        choices=list(FORMATS),
        help=_("by default that of the output file's extension, or else text"),
    )
    parser.add_argument(
        "--output", default=_STREAM, metavar="FILE", help=_("write here, not to standard output")
    )


def run(args: argparse.Namespace) -> None:
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace")
    format = _format(args.format, args.output)
    with _about(args.rules):
        rules = _rules(args.rules)
    with _about(args.sheet):
        imported = read_sheet(_read(args.sheet, MAX_SHEET_BYTES), rules)
    # A CSV does not say when the game was played, and today's date would be a guess.
    sheet = sheet_of(replace(imported.game, started=0))
    with _about(args.output):
        _write(format.write(sheet), args.output, inputs=(args.sheet, args.rules))

    warnings = list(imported.warnings)
    if sheet.over_after:
        warnings.append(
            _(
                "By these rules the game was over after round {number}. Every round is counted.",
                number=sheet.over_after,
            )
        )
    for warning in warnings:
        print(_("{file}: warning: {text}", file=_shown(args.sheet), text=warning), file=sys.stderr)


def _shown(path: str) -> str:
    return excerpt(path, _LONGEST_PATH)


@contextmanager
def _about(path: str) -> Iterator[None]:
    try:
        yield
    except Refused as error:
        raise Refused(f"{_shown(path)}: {error}") from None
    except OSError as error:
        raise Refused(f"{_shown(path)}: {error.strerror}.") from None


def _format(key: str | None, output: str) -> Format:
    by_extension = {f".{format.extension}": format for format in FORMATS.values()}
    format = FORMATS[key] if key else by_extension.get(Path(output).suffix.lower(), FORMATS["text"])
    if format not in available():
        needs = ", ".join(format.needs)
        raise Refused(_("Writing {format} needs {packages}.", format=format.key, packages=needs))
    if format.binary and output == _STREAM and sys.stdout.isatty():
        raise Refused(
            _("A terminal cannot show {format}. Name a file with --output.", format=format.key)
        )
    return format


def _rules(name: str) -> Rules:
    if preset := PRESETS.get(name.lower()):
        return preset
    try:
        return read_rules(_read(name, MAX_RULES_BYTES))
    except FileNotFoundError:
        raise Refused(
            _("There is no such file or preset. Presets: {presets}.", presets=", ".join(PRESETS))
        ) from None


def _read(path: str, most: int) -> bytes:
    """One byte past the limit is enough for the reader to refuse the file."""
    if path == _STREAM:
        return sys.stdin.buffer.read(most + 1)
    with Path(path).open("rb") as file:
        return file.read(most + 1)


def _write(data: bytes, output: str, inputs: tuple[str, ...]) -> None:
    if output == _STREAM:
        try:
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()
        except BrokenPipeError:
            # The reader, `head` say, has had enough. Python would complain again on its way out.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return
    path = Path(output)
    if path.exists() and any(Path(name).exists() and path.samefile(name) for name in inputs):
        raise Refused(_("This file is being read. Choose another name for the output."))
    path.write_bytes(data)
