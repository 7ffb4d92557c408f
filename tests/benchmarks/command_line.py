"""`scorekeeper score` and `export`, each as a whole process."""

import subprocess

from scorekeeper.formats.exports import FORMATS
from tests.benchmarks.figures import EVENINGS, LENGTHS, Figure, Stopwatch, club_name
from tests.benchmarks.generate import game_of_length
from tests.server import SCOREKEEPER
from tests.tables import sheet_of


def measure(data):
    yield from _scoring(data)
    yield from _accounts(data)


def _accounts(data):
    for evenings in EVENINGS:
        watch = Stopwatch()
        command = [*SCOREKEEPER, "export", "--format", "accounts", "--data", data.club(evenings)]
        for _run in range(3):
            with watch:
                subprocess.run(command, capture_output=True, check=True)
        label = f"Command line: the accounts of {club_name(evenings)}"
        yield Figure(label, watch.median / 1000, "s", 1 if evenings == EVENINGS[0] else None)


def _scoring(data):
    for rounds in LENGTHS:
        sheet = data.work / "sheet.csv"
        sheet.write_bytes(FORMATS["csv"].write(sheet_of(game_of_length(rounds, data.seed))))
        watches = {key: Stopwatch() for key in FORMATS}
        for key, watch in [*watches.items()] * 3:
            with watch:
                command = [*SCOREKEEPER, "score", sheet, "--format", key]
                subprocess.run(command, capture_output=True, check=True)
        slowest = max(watches, key=lambda key: watches[key].median)
        for key in dict.fromkeys(["text", slowest]):
            label = f"Command line: {rounds:,} rounds as {key}"
            yield Figure(
                label, watches[key].median / 1000, "s", 1 if rounds == LENGTHS[0] else None
            )
