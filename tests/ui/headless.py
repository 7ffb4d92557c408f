"""The real screens on a real Flet session, with no browser: patches are encoded and counted."""

import asyncio
import re

import flet as ft
import msgpack
from flet.components.component import Component
from flet.controls.context import _context_page
from flet.messaging import protocol
from flet.messaging.connection import Connection
from flet.messaging.protocol import MessageAction
from flet.messaging.session import Session as FletSession
from flet.pubsub.pubsub_hub import PubSubHub

from scorekeeper.ui.app import open_app
from scorekeeper.ui.shell import double_tap
from scorekeeper.ui.shell.host import Host

_encode = protocol.configure_encode_object_for_msgpack(ft.BaseControl)


class Clock:
    """Stands in for the double-tap guard's, so that no test waits or depends on its own speed."""

    now = 0.0

    def __call__(self):
        return self.now


clock = double_tap.monotonic = Clock()


def children(control):
    if isinstance(control, Component):
        held = [control._b]
    elif isinstance(control, ft.Page):
        held = [control.views]  # Its `controls` are those of the first view, over again.
    else:
        held = [getattr(control, name, None) for name in ("content", "controls")]
    for value in held:
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ft.BaseControl) and getattr(child, "visible", True):
                yield child


def walk(control, *, enabled_only=False):
    """What is on the screen. As in Flutter, a disabled control disables all that is inside it."""
    if not (enabled_only and getattr(control, "disabled", False)):
        yield control
        for child in children(control):
            yield from walk(child, enabled_only=enabled_only)


def names(control):
    """What a screen reader would be given, in order."""
    if isinstance(control, ft.Semantics) and control.exclude_semantics:
        return [control.label] if control.label else []
    own = getattr(control, "semantics_label", None)
    if isinstance(control, ft.TextButton) and isinstance(control.content, str):
        own = control.content
    if own == "" and isinstance(control, ft.Text):
        return []
    if own or isinstance(control, ft.Text):
        return [own or control.value]
    return [name for child in children(control) for name in names(child)]


def _is_called(control, name):
    own = names(control)[0]
    return name.search(own) if isinstance(name, re.Pattern) else own == str(name)


class Headless(Connection):
    """`calls` lists what was asked of the device; `sent` counts the bytes of patches."""

    def __init__(self):
        super().__init__()
        self.loop, self.page_url = asyncio.get_running_loop(), ""
        self.pubsubhub = PubSubHub(self.loop)
        self.flet = FletSession(self)
        self.page = self.flet.page
        self.calls, self.arguments, self.sent = [], [], 0
        self._jobs = vars(self.loop).setdefault("jobs", set())  # Of every phone in the test.
        self.loop.run_in_executor = self._run_in_thread

    def _run_in_thread(self, *job):
        running = type(self.loop).run_in_executor(self.loop, *job)
        self._jobs.add(running)
        running.add_done_callback(self._jobs.discard)
        return running

    @classmethod
    async def open(
        cls,
        session,
        host=None,
        size=(360, 640),
        platform=ft.PagePlatform.LINUX,
        route="/",
        screens=open_app,
    ):
        app = cls()
        app.session = session
        app.flet.apply_page_patch(
            {"width": size[0], "height": size[1], "web": True, "route": route}
        )
        app.page.platform = platform
        msgpack.packb(app.flet.get_page_patch(), default=_encode)
        _context_page.set(app.page)
        ft.context.reset_auto_update()
        await screens(app.page, session, host or Host())
        probe = next(c for c in walk(app.page) if getattr(c, "on_size_change", None))
        await app.send(probe, "size_change", {"w": 4, "h": 16})
        return app

    def send_message(self, message):
        assert message.action != MessageAction.SESSION_CRASHED, message.body
        self.sent += len(msgpack.packb([message.action, message.body], default=_encode))
        if message.action == MessageAction.INVOKE_METHOD:
            call = message.body
            self.calls.append(call.name)
            self.arguments.append(call.args)
            # As a device that allows nothing would answer.
            error = None if call.name in ("push_route", "focus", "confirm_pop") else "Not allowed"
            answer = self.flet.handle_invoke_method_results
            self.loop.call_soon(answer, call.control_id, call.call_id, None, error)

    async def settle(self):
        """Until the app has nothing left to do, on this thread or another."""
        while True:
            await asyncio.sleep(0)
            if self._jobs:
                await asyncio.wait(self._jobs)
            elif not self.loop._ready:
                return

    async def close(self):
        await self.flet.disconnect(0)
        self.flet.close()

    def read(self):
        return names(self.page.views[0])

    def says(self, words):
        return any(words in line for line in self.read())

    def controls(self):
        """All that a finger could use. The pad's touch areas only repeat its keys."""
        usable = (c for c in walk(self.page, enabled_only=True) if not isinstance(c, ft.Container))
        return [c for c in usable if getattr(c, "on_click", None) or isinstance(c, ft.Switch)]

    def button(self, name):
        """By its first line, whole or as a compiled pattern. A disabled one is not found."""
        buttons = (c for c in self.controls() if isinstance(c, ft.TextButton))
        found = next((button for button in buttons if _is_called(button, name)), None)
        assert found, f"No enabled button {name!r} in {self.read()}"
        return found

    def _labelled(self, kind, label):
        for control in walk(self.page, enabled_only=True):
            inside = [c for c in walk(control) if isinstance(c, kind)]
            is_row = isinstance(control, ft.MergeSemantics) and names(control)[:1] == [label]
            if inside and (is_row or getattr(control, "label", None) == label):
                return inside[0]
        raise AssertionError(f"No {kind.__name__} {label!r} in {self.read()}")

    def sent_out(self, key):
        """What the device was last given under that name: text to copy, or a file's bytes."""
        return next(args[key] for args in self.arguments[::-1] if args and key in args)

    def fields(self):
        return [c.value for c in walk(self.page) if isinstance(c, ft.TextField | ft.Switch)]

    def field(self, label):
        return self._labelled(ft.TextField, label)

    async def type(self, label, value):
        box = self.field(label)
        self.flet.apply_patch(box._i, {"value": value})
        await self.send(box, "change", value)

    async def switch(self, label):
        await self.press(self._labelled(ft.Switch, label))

    async def send(self, control, event, data=None):
        await asyncio.create_task(self.flet.dispatch_event(control._i, event, data))
        await self.settle()

    async def press(self, control, after=1.0):
        """Tap a control, that many seconds after the last tap."""
        assert any(control is usable for usable in self.controls()), "It cannot be tapped"
        clock.now += after
        await self.send(control, "change" if isinstance(control, ft.Switch) else "click")

    async def tap(self, *names, after=1.0):
        for name in names:
            await self.press(self.button(name), after)

    async def double_tap(self, name):
        """Two taps that arrive together, before the app has answered the first."""
        button, clock.now = self.button(name), clock.now + 1
        await asyncio.gather(*(self.flet.dispatch_event(button._i, "click", None) for _ in "12"))
        await self.settle()

    async def key(self, key, *, ctrl=False, shift=False):
        event = {"key": key, "ctrl": ctrl, "shift": shift, "alt": False, "meta": False}
        await self.send(self.page, "keyboard_event", event)

    async def pick(self, row, name, data):
        """Answer the file picker that a row opens."""
        buttons = (c for c in walk(self.page) if isinstance(c, ft.TextButton) and c.action)
        action = next(button for button in buttons if _is_called(button, row)).action
        file = {"id": 0, "name": name, "size": len(data), "path": None, "bytes": data}
        await self.send(self.flet.index[action.service_id], "result", {"files": [file]})
