"""A long run of short walks: python -m tests.walk STEPS [SEED]"""

import argparse
import sys
import time
import traceback

from tests.walk.walk import LENGTH, Walk

_MOVES_SHOWN = 25


def failure_of(walk, steps):
    try:
        walk.run(steps)
    except Exception as error:
        return error
    return None


def _kind(error):
    return type(error), str(error).partition("\n")[0]


def shortened(seed, error):
    """The walk and its failure, without the steps that play no part in it."""
    steps = list(range(LENGTH))
    for size in (16, 4, 1):
        for at in reversed(range(0, len(steps), size)):
            fewer = steps[:at] + steps[at + size :]
            if _kind(failure_of(Walk(seed), fewer)) == _kind(error):
                steps = fewer
    walk = Walk(seed)
    return walk, failure_of(walk, steps)


def report(walk, error):
    traceback.print_exception(error, limit=-3, file=sys.stdout)
    print(f"Seed {walk.seed} fails. Its last moves:", *walk.log[-_MOVES_SHOWN:], sep="\n  ")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("steps", type=int)
    parser.add_argument("seed", type=int, nargs="?", default=0, help="of the first walk")
    parser.add_argument("--shorten", action="store_true", help="cut a failing walk down")
    options = parser.parse_args()

    walks = -(-options.steps // LENGTH)
    for seed in range(options.seed, options.seed + walks):
        walk = Walk(seed)
        if error := failure_of(walk, range(LENGTH)):
            report(*(shortened(seed, error) if options.shorten else (walk, error)))
            return 1
    print(f"{walks * LENGTH} steps in {walks} walks hold, in {time.process_time():.0f} s of work.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
