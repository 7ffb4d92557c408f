"""Work that is done once on the phone, so that later starts are quick.

It needs the browser's own Python, which the machine that builds the site cannot be asked to have.
"""

import gc
import re
from importlib import import_module
from pathlib import Path

import flet

import scorekeeper

_PACKAGE = Path(scorekeeper.__file__).parent
# The standard library stays as source, so what the exports need of it is compiled here, once.
_FOR_EXPORTS = (
    "argparse",
    "csv",
    "fractions",
    "html.parser",
    "tomllib",
    "unittest.mock",
    "urllib.request",
    "xml.etree.ElementTree",
)


def import_app() -> None:
    """Import all that the screens use, ready for a snapshot of Python's memory."""
    for module in ("scorekeeper.hosting.phone.app", *_FOR_EXPORTS):
        import_module(module)
    # Flet imports each control at its first use, which would be at every start.
    source = "".join(file.read_text(encoding="utf-8") for file in _PACKAGE.rglob("*.py"))
    for name in set(re.findall(r"\bft\.(\w+)", source)):
        getattr(flet, name, None)
    gc.collect()
    gc.freeze()
