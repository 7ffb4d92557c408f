"""A static host for the offline app, and a browser profile that outlives its browser."""

import threading
import time
from contextlib import suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import urlsplit

from tests.browser.driver import NO_WEBGL, PATIENCE_MS, STILL, Phone, launch_options

SUB_PATH = "/someone/scorekeeper/"
# For a `Device` whose test is not about how the screens are painted.
LIGHT = {"flags": NO_WEBGL, **STILL}
TOTALS = ("Asha total 10.2", "Bikash total 7.1", "Chandra total 13.2", "Dipa total 12.3")


class StaticHost:
    """Serves `directory` under a sub-path, and cuts off the files named in `broken`."""

    def __init__(self, directory):
        self.directory = directory
        self.broken = set()
        self.asked = []
        self._port = 0
        self._server = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_error):
        self.stop()

    @property
    def url(self):
        return f"http://127.0.0.1:{self._port}{SUB_PATH}"

    def start(self):
        host = self

        class Handler(SimpleHTTPRequestHandler):
            def do_GET(self):
                self.name = urlsplit(self.path).path.removeprefix(SUB_PATH)
                host.asked.append(self.name)
                if self.name.startswith("/"):
                    return self.send_error(404)
                self.directory, self.path = str(host.directory), f"/{self.name}"
                with suppress(ConnectionError):
                    return super().do_GET()

            def copyfile(self, source, out):
                data = source.read()
                out.write(data[: len(data) // 2] if self.name in host.broken else data)

            def log_message(self, *_arguments):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", self._port), Handler)
        self._port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
        self._server = None


class Device:
    """A phone's browser, whose storage is kept in `profile` when it is closed."""

    def __init__(self, chromium, profile, flags=(), **context):
        self._chromium = chromium
        self._profile = profile
        self._flags = flags
        self._options = {"viewport": {"width": 360, "height": 640}, "locale": "en-US", **context}
        self.context = None
        self.phones = []

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.close()

    def new_tab(self):
        if not self.context:
            self.context = self._chromium.launch_persistent_context(
                self._profile,
                **launch_options(SimpleNamespace(chromium=self._chromium), *self._flags),
                **self._options,
            )
        self.phones.append(Phone(self.context.new_page()))
        return self.phones[-1]

    def open(self, url, *stand_ins):
        phone = self.new_tab()
        for script in stand_ins:
            phone.page.add_init_script(script)
        phone.page.goto(url)
        return phone

    def close(self):
        if self.context:
            self.context.close()
        self.context = None

    def restart(self, url):
        self.close()
        return self.open(url)


def builds_with(phone, file):
    """The versions of the builds on the device that hold `file`, oldest first."""
    return phone.page.evaluate(
        """async (file) => {
            const found = [];
            for (const cacheName of await caches.keys())
                if (await caches.match(file, { cacheName })) found.push(cacheName.split(" ")[1]);
            return found;
        }""",
        file,
    )


def wait_until(phone, condition, seconds=120):
    give_up = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < give_up, "It did not happen in time"
        phone.page.wait_for_timeout(100)


def wait_for_snapshot(phone):
    """Until the work that follows a first start is done."""
    # Installing reloads the page.
    phone.page.locator("flutter-view").wait_for(state="attached", timeout=2 * PATIENCE_MS)
    wait_until(phone, lambda: builds_with(phone, "snapshot/memory"))
    wait_until(phone, lambda: builds_with(phone, "libraries.bin"))
    wait_until(phone, lambda: not builds_with(phone, "missing"))


def put_files(phone, url, folder):
    """Store a data folder's files in the browser, as the app at `url` would have."""
    phone.page.goto(f"{url}manifest.json")
    phone.page.evaluate(
        """async (texts) => {
            const { Store } = await import("./store.js");
            const encode = ([name, text]) => [name, new TextEncoder().encode(text)];
            const toJs = () => Object.fromEntries(Object.entries(texts).map(encode));
            const error = await (await Store.open()).commit({ toJs }, false);
            if (error) throw new Error(error);
        }""",
        {file.name: file.read_text("utf-8") for file in folder.glob("*.json")},
    )
    phone.page.close()
