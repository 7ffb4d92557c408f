"""`scorekeeper serve`, which also offers the screens of the live table and the offline app."""

import sys

from scorekeeper.cli import main
from scorekeeper.hosting.server import connections
from scorekeeper.ui.shell.host import Host
from tests.ui.hosts import offline_app

EVERYTHING = Host(
    watch_link="http://192.0.2.1:8550/watch/{}".format,
    offline_app=offline_app("https://example.org/scorekeeper/"),
    link_address="https://example.org/scorekeeper/",
)

if __name__ == "__main__":
    connections.Host = lambda **_options: EVERYTHING
    sys.exit(main())
