"""Turns away other sites, and keeps our page from reaching them."""

from collections.abc import Collection

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from scorekeeper.i18n import _


def _safety_headers(host: str) -> dict[str, str]:
    return {
        # Older Safari does not count a websocket as 'self'.
        "Content-Security-Policy": (
            "default-src 'self' 'unsafe-inline' 'wasm-unsafe-eval' blob: data:; "
            f"connect-src 'self' ws://{host} blob: data:; "
            "object-src 'none'; form-action 'none'; frame-ancestors 'none'"
        ),
        "Cross-Origin-Resource-Policy": "same-origin",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
        "X-Frame-Options": "DENY",
    }


class Guard:
    def __init__(self, app: ASGIApp, names: Collection[str]) -> None:
        self._app = app
        self._names = names

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        is_socket = scope["type"] == "websocket"
        # A browser names its origin for every socket, but not for every page.
        origin = headers.get("origin", None if is_socket else f"http://{host}")

        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_safety_headers(host))
            await send(message)

        if self._is_ours(host) and origin == f"http://{host}":
            await self._app(scope, receive, send_safely)
        elif is_socket:
            await WebSocketClose()(scope, receive, send)
        else:
            refusal = _("Scorekeeper answers only at the address that it printed.")
            await PlainTextResponse(refusal, 403)(scope, receive, send)

    def _is_ours(self, host: str) -> bool:
        """Any port will do, as a tunnel may change it. A foreign name may be DNS rebinding."""
        name, colon, port = host.partition(":")
        return name in self._names and (not colon or port.isdecimal())
