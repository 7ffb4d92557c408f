"""`scorekeeper score`: score a sheet with no window and no stored data."""

import sys
from pathlib import Path

from msgspec.structs import replace

from scorekeeper.cli import files
from scorekeeper.errors import Refused
from scorekeeper.formats.exports import FORMATS, Format
from scorekeeper.formats.limits import MAX_RULES_BYTES, MAX_SHEET_BYTES
from scorekeeper.formats.reading.choosing import SheetFile
from scorekeeper.formats.reading.fitting import better_rules, rules_text
from scorekeeper.formats.rules_file import read_rules
from scorekeeper.game.tally import tally_of
from scorekeeper.i18n import N_, _
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.rules import PRESETS, Rules


def _hint(better: Rules, seats: int) -> str:
    if better in PRESETS.values():
        return _("It fits --rules {preset} better.", preset=better.based_on)
    return _("The sheet fits {rules} better.", rules=rules_text(better, seats))


def score_sheet(file: str, rules_name: str, key: str | None, output: str) -> None:
    files.print_in_utf_8()
    format = _format(key, output)
    with files.about(rules_name):
        rules = _rules(rules_name)
    with files.about(file):
        opened = SheetFile(files.read(file, MAX_SHEET_BYTES))
        verdict = opened.verdict(rules)
        better = better_rules(opened, verdict, rules)
        hints = [_hint(better, len(verdict.table.names))] if better and verdict.table else []
        try:
            imported = verdict.unasked()
        except Refused as error:
            raise Refused(" ".join([str(error), *hints])) from None
    # For a sheet with no date, today's would be a guess.
    sheet = Scoresheet(tally_of(replace(imported.sheet.game, started=0)), imported.sheet.cast)
    with files.about(output):
        files.write(format.write(sheet), output, inputs=(file, rules_name))

    warnings = [*imported.warnings, *hints]
    if sheet.tally.over_after:
        over = N_("By these rules the game was over after round {number}. Every round is counted.")
        warnings.append(_(over, number=sheet.tally.over_after))
    for warning in warnings:
        told = _("{file}: warning: {text}", file=files.shown(file), text=warning)
        print(told, file=sys.stderr)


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
