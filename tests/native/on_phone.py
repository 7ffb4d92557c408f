"""Runs in the phone's Python, with only the layout's files to import: FOLDER TOUR.

It ends with an error at the first thing that goes wrong, a screen's logged apology included.
"""

import asyncio
import importlib.util
import logging
import os
import runpy
import sys
import tempfile
from pathlib import Path

FOLDER = Path(sys.argv[1])


class CompiledModules:
    """As on Android, where they lie apart from their packages."""

    def find_spec(self, name, _path, _target=None):
        file = next((f for f in (FOLDER / "lib").iterdir() if f.stem == name), None)
        return file and importlib.util.spec_from_file_location(name, file)


def enter_as_the_app_does():
    """Up to where Flet would wait for its client."""
    import flet

    started = []
    flet.run = lambda main, **_options: started.append(main)
    runpy.run_module("main", run_name="__main__")
    assert started
    assert Path(sys.modules["scorekeeper.i18n"].__file__) == FOLDER / "app/i18n.pyc"


sys.path[:0] = [str(FOLDER / part) for part in ("app", "extract", "sitepackages.zip")]
sys.path.append(str(Path(__file__).parents[2]))  # For `tests`. The entry takes `scorekeeper`.
sys.meta_path.insert(0, CompiledModules())
errors = logging.Handler(logging.ERROR)
errors.emit = lambda record: (print(errors.format(record), flush=True), os._exit(1))
logging.getLogger().addHandler(errors)

with tempfile.TemporaryDirectory() as data:
    os.environ |= {"FLET_PLATFORM": "android", "FLET_APP_STORAGE_DATA": data}
    enter_as_the_app_does()
    tour = getattr(importlib.import_module("tests.native.tours"), sys.argv[2])
    asyncio.run(tour(Path(data)))
