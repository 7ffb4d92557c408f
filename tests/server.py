"""A real `scorekeeper serve` in its own process."""

import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit

SCOREKEEPER = [sys.executable, "-m", "scorekeeper"]


class Server:
    """Use as a context manager. `url` is the address that it printed, with its key if any."""

    def __init__(self, data, *flags, command=SCOREKEEPER, **popen):
        self.data = Path(data)
        self.port = 0
        self._command = [*command, "serve", "--no-browser", "--data", str(data), *flags]
        self._popen = popen
        self._logs = tempfile.TemporaryDirectory()
        self._out = Path(self._logs.name, "out")
        self._err = Path(self._logs.name, "err")

    def __enter__(self):
        return self.start()

    def __exit__(self, *_error):
        self.kill()
        self._logs.cleanup()

    @property
    def printed(self):
        return self._out.read_text("utf-8", "replace")

    @property
    def logged(self):
        """Standard error, over all its starts."""
        return self._err.read_text("utf-8", "replace")

    def start(self):
        """Start, on the same port and data folder as before."""
        with self._out.open("wb") as out, self._err.open("ab") as err:
            command = [*self._command, "--port", str(self.port)]
            self.process = subprocess.Popen(command, stdout=out, stderr=err, **self._popen)
        give_up = time.monotonic() + 60
        while "Ctrl+C" not in self.printed:
            if self.process.poll() is not None or time.monotonic() > give_up:
                self.kill()
                raise RuntimeError(f"The server did not start:\n{self.logged}")
            time.sleep(0.05)
        self.url = re.search(r"http://\S+", self.printed)[0]
        self.port = urlsplit(self.url).port
        return self

    def kill(self):
        """Stop it with no chance to tidy up."""
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.kill()
        self.start()
