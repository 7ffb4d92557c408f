"""The connected browsers, and what each role is shown."""

import asyncio
import re
import time
from collections.abc import Mapping
from functools import partial

import flet as ft
from starlette.websockets import WebSocket

from scorekeeper.formats.limits import KB, MAX_BACKUP_BYTES
from scorekeeper.hosting.published import published_address
from scorekeeper.hosting.server.connection import BrowserConnection
from scorekeeper.hosting.server.keys import SCORER, Keys, Role, role_asked
from scorekeeper.hosting.server.stream import HEARTBEAT_SECONDS, START_OVER, Clock
from scorekeeper.i18n import Locale, best_language
from scorekeeper.session import Session
from scorekeeper.ui.app import open_app
from scorekeeper.ui.shell.host import Host
from scorekeeper.ui.watch import watch_evening

MOST_CONNECTIONS = 24  # For each link.
# On a full link, a page that has been silent this long gives up its place to a new one.
AWAY_SECONDS = 10
FULL = 4002  # A websocket close code.
_LARGEST_MESSAGE = 64 * KB


class Connections:
    def __init__(self, session: Session, keys: Keys | None, clock: Clock = time.monotonic) -> None:
        """With no `keys`, everyone who can reach the server is the scorer."""
        self._session = session
        self._keys = keys
        self._clock = clock
        # By role as well as page, so that no link can resume another link's connection.
        self._open: dict[tuple[Role, str], BrowserConnection] = {}

    def role(self, query: Mapping[str, str]) -> Role | None:
        if self._keys:
            return self._keys.role(query)
        # A watcher's link from an earlier live table must not open the scorer's app.
        return SCORER if role_asked(query) == SCORER else None

    def locale(self, role: Role | None, languages: str) -> Locale:
        """The app's language. `languages` are the device's, as Accept-Language lists them."""
        own = best_language(re.findall(r"(?:^|,)\s*([a-z]+)", languages))
        if role != SCORER:
            return Locale(own)
        settings = self._session.settings
        return Locale(settings.language or own, settings.native_digits)

    async def join(self, socket: WebSocket) -> None:
        query = socket.query_params
        role = self.role(query)
        if role is None or "page" not in query:
            await socket.close()
            return
        await socket.accept()
        name = role, query["page"]
        received = query.get("received", "")  # Only a page that is resuming has a count.
        if name not in self._open and not received:
            await self._make_room(role)
            if len(self._of(role)) >= MOST_CONNECTIONS:
                await socket.close(FULL)
                return
            self._open[name] = self._connect(role, query)
        connection = self._open.get(name)
        if connection is None or connection.stream.is_over:
            await socket.close(START_OVER)
            return
        await connection.stream.attach(socket, int(received) if received.isdecimal() else 0)

    async def keep_time(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            await self.tick()

    async def tick(self) -> None:
        for connection in self._open.values():
            connection.stream.heartbeat()
        await self._close_ended()

    def _of(self, role: Role) -> list[BrowserConnection]:
        return [connection for name, connection in self._open.items() if name[0] == role]

    async def _close_ended(self) -> None:
        ended = [name for name, connection in self._open.items() if connection.stream.is_over]
        for connection in [self._open.pop(name) for name in ended]:
            await connection.close()

    async def _make_room(self, role: Role) -> None:
        streams = [other.stream for other in self._of(role) if not other.stream.is_over]
        if len(streams) >= MOST_CONNECTIONS:
            quietest = max(streams, key=lambda stream: stream.silence)
            if quietest.silence >= AWAY_SECONDS:
                quietest.end()
        await self._close_ended()

    def _connect(self, role: Role, query: Mapping[str, str]) -> BrowserConnection:
        return BrowserConnection(
            partial(self._draw, role, can_share="share" in query),
            locale=partial(self.locale, role, query.get("languages", "")),
            on_move=partial(self._moved, role),
            limit=_LARGEST_MESSAGE + (MAX_BACKUP_BYTES if role == SCORER else 0),
            clock=self._clock,
        )

    def _moved(self, role: Role, mover: BrowserConnection) -> None:
        """One scorer's move may change whose turn it is on another's screen."""
        if role == SCORER:
            for other in self._of(SCORER):
                if other is not mover:
                    other.outdate()

    async def _draw(self, role: Role, page: ft.Page, *, can_share: bool) -> None:
        if role == SCORER:
            watch_link = self._keys.evening_link if self._keys else None
            host = Host(
                watch_link=watch_link, can_share=can_share, link_address=published_address()
            )
            await open_app(page, self._session, host)
        else:
            await watch_evening(page, self._session, role.id)
