"""`python main.py` is the `scorekeeper` command."""

from scorekeeper.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
