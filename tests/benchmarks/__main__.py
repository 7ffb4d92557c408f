"""Prints the tables of docs/maintaining/performance.md.

python -m tests.benchmarks [PART ...] [--seed N]
"""

import argparse
import random
import tempfile
import time
from pathlib import Path

from tests.benchmarks import command_line, offline, python_time, served
from tests.benchmarks.figures import Data

PARTS = {"python": python_time, "served": served, "offline": offline, "cli": command_line}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="default: a new one")
args = parser.parse_args()
if unknown := set(args.parts) - set(PARTS):
    parser.error(f"no such part: {', '.join(unknown)}")

print(f"Seed {args.seed}\n\n| what | figure | target |\n|---|---|---|")
started = time.monotonic()
with tempfile.TemporaryDirectory() as work:
    data = Data(Path(work), args.seed)
    for part in args.parts or PARTS:
        for figure in PARTS[part].measure(data):
            print(figure, flush=True)
print(f"\nThe run took {(time.monotonic() - started) / 60:.1f} minutes.")
