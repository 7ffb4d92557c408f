"""The real screens on a real Flet session, with no browser: patches are encoded and counted."""

import asyncio
from dataclasses import fields, is_dataclass

import flet as ft
import msgpack
from flet.controls.context import _context_page
from flet.messaging import protocol
from flet.messaging.connection import Connection
from flet.messaging.protocol import MessageAction
from flet.messaging.session import Session as FletSession
from flet.pubsub.pubsub_hub import PubSubHub

from scorekeeper.ui.app import open_app
from scorekeeper.ui.host import Host

_encode = protocol.configure_encode_object_for_msgpack(ft.BaseControl)


def walk(value):
    if isinstance(value, list):
        for item in value:
            yield from walk(item)
    elif isinstance(value, ft.BaseControl) and is_dataclass(value):
        yield value
        for field in fields(value):
            if field.name in ("content", "controls", "views"):
                yield from walk(getattr(value, field.name))


def names(control):
    """What a screen reader would be given, in order."""
    if isinstance(control, ft.Semantics) and control.exclude_semantics:
        return [control.label] if control.label else []
    own = getattr(control, "semantics_label", None)
    if own or isinstance(control, ft.Text):
        return [own or control.value]
    inside = [getattr(control, "content", None), *getattr(control, "controls", [])]
    return [name for child in inside if isinstance(child, ft.BaseControl) for name in names(child)]


class Headless(Connection):
    """`calls` lists what was asked of the device; `sent` counts the bytes of patches."""

    def __init__(self):
        super().__init__()
        self.loop, self.page_url = asyncio.get_running_loop(), ""
        self.pubsubhub = PubSubHub(self.loop)
        self.flet = FletSession(self)
        self.page = self.flet.page
        self.calls, self.sent = [], 0

    @classmethod
    async def open(cls, session, host=None, size=(360, 640), platform=ft.PagePlatform.LINUX):
        app = cls()
        app.flet.apply_page_patch({"width": size[0], "height": size[1], "web": True})
        app.page.platform = platform
        msgpack.packb(app.flet.get_page_patch(), default=_encode)
        _context_page.set(app.page)
        ft.context.reset_auto_update()
        await open_app(app.page, session, host or Host())
        probe = next(c for c in walk(app.page) if getattr(c, "on_size_change", None))
        await app.send(probe, "size_change", {"w": 4, "h": 16})
        return app

    def send_message(self, message):
        assert message.action != MessageAction.SESSION_CRASHED, message.body
        self.sent += len(msgpack.packb([message.action, message.body], default=_encode))
        if message.action == MessageAction.INVOKE_METHOD:
            call = message.body
            self.calls.append(call.name)
            # As a device that allows nothing would answer.
            error = None if call.name in ("push_route", "focus") else "Not allowed"
            answer = self.flet.handle_invoke_method_results
            self.loop.call_soon(answer, call.control_id, call.call_id, None, error)

    async def settle(self):
        """Until the app has nothing left to do."""
        while True:
            await asyncio.sleep(0)
            if not self.loop._ready:
                return

    async def type(self, label, value):
        box = next(c for c in walk(self.page) if isinstance(c, ft.TextField) and c.label == label)
        self.flet.apply_patch(box._i, {"value": value})
        await self.send(box, "change", value)

    def read(self):
        return names(self.page.views[0])

    def button(self, name):
        buttons = (c for c in walk(self.page) if isinstance(c, ft.TextButton) and not c.disabled)
        found = next((b for b in buttons if names(b)[:1] == [str(name)]), None)
        assert found, f"No button {name!r} in {self.read()}"
        return found

    async def send(self, control, event, data=None):
        await asyncio.create_task(self.flet.dispatch_event(control._i, event, data))
        await self.settle()

    async def tap(self, *names):
        for name in names:
            await self.send(self.button(name), "click")
