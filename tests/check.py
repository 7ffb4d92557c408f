"""Install what the tests need into .venv, then run every check: `python3 tests/check.py`.

Needs only Python. Arguments go to pytest, which uses every core unless given `-n0`. It tests WebKit
and Firefox where it finds them, and its summary names those that it skipped.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TOOLS = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin")
INSTALL = ["python", "-m", "pip", "install", "--quiet", "-c", "requirements.lock", "-e", ".[dev]"]
CHECKS = [
    ["ruff", "check"],
    ["ruff", "format", "--check"],
    ["mypy"],
    ["lint-imports"],
    # A file's tests share what it sets up. conftest.py orders the files.
    ["pytest", "--numprocesses=auto", "--dist=loadfile", "--no-loadscope-reorder", *sys.argv[1:]],
]


def passes(tool, *arguments):
    print("$", tool, *arguments, flush=True)
    return subprocess.run([TOOLS / tool, *arguments], cwd=ROOT, check=False).returncode == 0


def main():
    if not TOOLS.exists():
        venv.create(TOOLS.parent, with_pip=True, symlinks=os.name != "nt")
    if not passes(*INSTALL):
        sys.exit("The packages could not be installed.")
    failed = [" ".join(check) for check in CHECKS if not passes(*check)]
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")
    print("All checks passed.")


if __name__ == "__main__":
    main()
