"""The entry for `python main.py` and `flet run`."""

from scorekeeper.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
