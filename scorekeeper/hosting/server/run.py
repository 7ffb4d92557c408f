"""`scorekeeper serve`: start the server and say where it is."""

import asyncio
import os
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import Route, WebSocketRoute

from scorekeeper.errors import Refused
from scorekeeper.hosting import client
from scorekeeper.hosting.data_folder import claim, leave_address
from scorekeeper.hosting.server.address import LOOPBACK, lan_addresses, listen
from scorekeeper.hosting.server.connections import Connections
from scorekeeper.hosting.server.guard import Guard
from scorekeeper.hosting.server.keys import Keys
from scorekeeper.hosting.server.site import Site
from scorekeeper.hosting.server.stream import PIECE_BYTES
from scorekeeper.i18n import _


def serve(
    folder: Path, *, port: int | None = None, browser: bool = True, lan: str | None = None
) -> None:
    """Serve until interrupted. `lan` is the address for a live table, or "" to find one."""
    addresses = [LOOPBACK] if lan is None else [lan] if lan else lan_addresses()
    if not addresses:
        raise Refused(
            _("This computer is not on a home network. Join the Wi-Fi, or use --lan ADDRESS.")
        )
    host, *others = addresses
    with claim(folder) as session, listen(host, port) as listener:
        address = f"http://{host}:{listener.getsockname()[1]}/"
        keys = None if lan is None else Keys(folder, address)
        link = keys.scorer_link() if keys else address
        connections = Connections(session, keys)
        app = Guard(_routes(connections, over_wifi=bool(keys)), {host, "localhost"})
        leave_address(folder, link)
        print(_("Scorekeeper is open at {address}", address=link))
        if keys:
            _invite(link, others)
        print(_("Games are kept in {folder}. Press Ctrl+C to stop.", folder=folder), flush=True)
        if browser and not keys and _has_screen():
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        with suppress(KeyboardInterrupt):
            asyncio.run(_run(app, connections, listener))


def _has_screen() -> bool:
    """Without one, Python would fill the terminal with a text browser."""
    screens = ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY")
    return sys.platform != "linux" or any(name in os.environ for name in screens)


def _routes(connections: Connections, *, over_wifi: bool) -> Starlette:
    site = Site(connections, client.files())
    return Starlette(
        routes=[
            WebSocketRoute("/ws", connections.join),
            Route("/", site.page),
            Route("/{name:path}", site.file),
        ],
        # On one computer, packing only slows the first page. Higher levels gain a few per cent.
        middleware=[Middleware(GZipMiddleware, compresslevel=4)] if over_wifi else [],
    )


def _invite(link: str, other_addresses: list[str]) -> None:
    import segno

    print(_("Scan this with the scorer's phone. Anyone who has it can change the games."))
    # Half blocks make a smaller code, where the terminal has them.
    segno.make_qr(link).terminal(compact=sys.stdout.encoding.lower() == "utf-8", border=2)
    for address in other_addresses:
        print(_("If the phone cannot open it, try --lan {address}", address=address))


async def _run(app: Guard, connections: Connections, listener: socket.socket) -> None:
    config = uvicorn.Config(
        app,
        lifespan="off",
        # Lower levels log each address, keys and all.
        log_level="error",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=2,
        ws_max_size=PIECE_BYTES + 1,
        ws_ping_interval=None,  # The stream has its own heartbeat.
    )
    clock = asyncio.create_task(connections.keep_time())
    await uvicorn.Server(config).serve([listener])
    clock.cancel()
