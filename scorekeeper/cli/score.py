"""`scorekeeper score`: score a sheet with no window and no stored data."""

import argparse
import sys
from pathlib import Path

from msgspec.structs import replace

from scorekeeper.cli import files
from scorekeeper.errors import Refused
from scorekeeper.formats.exports import FORMATS, Format
from scorekeeper.formats.limits import MAX_RULES_BYTES, MAX_SHEET_BYTES
from scorekeeper.formats.reading import game_from, read_table
from scorekeeper.formats.reading.fitting import better_rules, rules_text
from scorekeeper.formats.rules_file import read_rules
from scorekeeper.game.tally import tally_of
from scorekeeper.i18n import _
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.rules import PRESETS, Rules


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "sheet", metavar="SHEET", help=_("an XLSX, CSV or text file, or - for standard input")
    )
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
        "--output",
        default=files.STREAM,
        metavar="FILE",
        help=_("write here, not to standard output"),
    )


def _hint(better: Rules, seats: int) -> str:
    if better in PRESETS.values():
        return _("It fits --rules {preset} better.", preset=better.based_on)
    return _("The sheet fits {rules} better.", rules=rules_text(better, seats))


def run(args: argparse.Namespace) -> None:
    files.print_in_utf_8()
    format = _format(args.format, args.output)
    with files.about(args.rules):
        rules = _rules(args.rules)
    with files.about(args.sheet):
        table = read_table(files.read(args.sheet, MAX_SHEET_BYTES))
        better = better_rules(table, rules)
        hints = [_hint(better, len(table.names))] if better else []
        try:
            imported = game_from(table, rules)
        except Refused as error:
            raise Refused(" ".join([str(error), *hints])) from None
    # For a sheet with no date, today's would be a guess.
    sheet = Scoresheet(tally_of(replace(imported.sheet.game, started=0)), imported.sheet.cast)
    with files.about(args.output):
        files.write(format.write(sheet), args.output, inputs=(args.sheet, args.rules))

    warnings = [*imported.warnings, *hints]
    if sheet.tally.over_after:
        warnings.append(
            _(
                "By these rules the game was over after round {number}. Every round is counted.",
                number=sheet.tally.over_after,
            )
        )
    for warning in warnings:
        print(
            _("{file}: warning: {text}", file=files.shown(args.sheet), text=warning),
            file=sys.stderr,
        )


def _format(key: str | None, output: str) -> Format[Scoresheet]:
    by_extension = {f".{format.extension}": format for format in FORMATS.values()}
    format = FORMATS[key] if key else by_extension.get(Path(output).suffix.lower(), FORMATS["text"])
    files.check_output(format, output)
    return format


def _rules(name: str) -> Rules:
    if preset := PRESETS.get(name.lower()):
        return preset
    try:
        return read_rules(files.read(name, MAX_RULES_BYTES))
    except FileNotFoundError:
        raise Refused(
            _("There is no such file or preset. Presets: {presets}.", presets=", ".join(PRESETS))
        ) from None
