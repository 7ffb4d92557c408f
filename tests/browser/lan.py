"""A live table on an origin that browsers do not trust, as a Wi-Fi address is.

They trust all of loopback, but not a name that leads there. Run as a script, this is `scorekeeper`
on a computer that has that name.
"""

import socket
import sys

NAME = "table.test"
SCOREKEEPER_ON_LAN = [sys.executable, "-P", __file__]


def chromium_on_lan():
    from tests.browser.driver import NO_WEBGL, ONLY_LOOPBACK, chromium

    return chromium(*NO_WEBGL, f"--host-resolver-rules=MAP {NAME} 127.0.0.1, {ONLY_LOOPBACK}")


def visit(phone, link):
    """Open a link of the table, which the phone would otherwise take for an outside host."""
    phone.page.route(f"http://{NAME}:*/**", lambda route: route.continue_())
    phone.page.goto(link)
    assert phone.page.evaluate("isSecureContext") is False
    return phone


if __name__ == "__main__":
    from scorekeeper.cli import main
    from scorekeeper.hosting.server import run

    run.lan_addresses = lambda: [NAME]
    create_server = socket.create_server
    socket.create_server = lambda address: create_server(("127.0.0.1", address[1]))
    sys.exit(main())
