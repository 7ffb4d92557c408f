"""The entry for `flet build` and `flet run`.

Flet takes the icon, splash and fonts only from an `assets` folder beside the entry, so the
package's own folder is built as the app. A build renames that folder; this gives the name back.
"""

import os
import sys
from pathlib import Path
from types import ModuleType

if __name__ == "__main__":
    package = sys.modules["scorekeeper"] = ModuleType("scorekeeper")
    package.__path__ = [str(Path(__file__).parent)]

    if "FLET_PLATFORM" in os.environ:  # Only a packaged app has it.
        from scorekeeper.hosting.window import open_native

        open_native()
    else:
        from scorekeeper.cli import main

        raise SystemExit(main())
