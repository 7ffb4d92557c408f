"""The entry for `flet build`.

Flet takes the icon, splash and fonts only from an `assets` folder beside the entry, so the
package's own folder is built as the app. A build renames that folder; this gives the name back.
"""

import sys
from pathlib import Path
from types import ModuleType

if __name__ == "__main__":
    package = sys.modules["scorekeeper"] = ModuleType("scorekeeper")
    package.__path__ = [str(Path(__file__).parent)]

    from scorekeeper.hosting.window import open_native

    open_native()
