"""Fields, switches and steppers."""

from collections.abc import Awaitable, Callable
from functools import cache, partial
from typing import Any

import flet as ft

from scorekeeper.errors import Refused
from scorekeeper.i18n import _
from scorekeeper.ui.kit.controls import CENTER, announced, icon_button, note, stack, text
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.actions import Actions, Handler
from scorekeeper.ui.shell.screen import Screen
from scorekeeper.ui.shell.text_size import field_sizes


def problem_text(problem: str) -> ft.Control:
    return announced(text(problem, 13, theme.MISS, strong=True))


@cache
def _borders() -> dict[ft.ControlState, ft.InputBorder]:
    def border(width: int, color: str) -> ft.OutlineInputBorder:
        return ft.OutlineInputBorder(side=ft.BorderSide(width, color), border_radius=theme.RADIUS)

    return {
        ft.ControlState.ERROR: border(2, theme.MISS),
        ft.ControlState.FOCUSED: border(2, theme.ACCENT),
        ft.ControlState.DEFAULT: border(1, theme.EDGE),
    }


def field(
    actions: Actions, value: str, on_change: Callable[[str], Any], across: float = 12, **more: Any
) -> ft.Control:
    return _field(actions, value, on_change, across, **(field_sizes() | more))


@ft.component
def _field(
    actions: Actions, value: str, on_change: Callable[[str], Any], across: float, **more: Any
) -> ft.Control:
    """Reports each keystroke, so nothing waits on Enter.

    `value` lags behind a quick typist, so it is put in the field only where it is not an echo.
    """
    box: ft.MutableRef[ft.TextField] = ft.use_ref(None)
    echo = ft.use_ref(value)

    async def changed(event: ft.Event[ft.TextField]) -> None:
        echo.current = typed = event.data or ""
        await actions.run(on_change, typed)

    shown = box.current.value if box.current and value == echo.current else value
    echo.current = value
    box.current = drawn = ft.TextField(
        shown,
        on_change=changed,
        filled=True,
        fill_color=theme.CARD,
        border=_borders(),
        content_padding=ft.Padding.symmetric(horizontal=across, vertical=12),
        error_max_lines=3,
        autocorrect=False,
        **more,
    )
    return drawn


number_field = partial(field, text_align=CENTER, keyboard_type=ft.KeyboardType.NUMBER)


class Typed:
    """A field that keeps what is typed in it, and shows why that was refused."""

    def __init__(self, screen: Screen, value: str = "") -> None:
        self._screen, self.value = screen, value
        self.problem: str | None = None

    def draw(self, label: str, **more: Any) -> ft.Control:
        actions = self._screen.actions
        return field(actions, self.value, self._type, label=label, error=self.problem, **more)

    def _type(self, value: str) -> None:
        self.value, self.problem = value, None

    def do(self, action: Callable[..., Awaitable[None]], *args: object) -> Handler:
        """A tap's handler, whose refusal goes under the field."""
        return self._screen.do(self._attempt, action, *args)

    async def _attempt(self, action: Callable[..., Awaitable[None]], *args: object) -> None:
        try:
            await action(*args)
        except Refused as error:
            self.problem = str(error)


def at_top(box: ft.Control) -> ft.Control:
    """A field that comes first on its screen needs room for its raised label."""
    return ft.Container(box, padding=ft.Padding.only(top=6))


def labelled(label: str, hint: str, **more: Any) -> ft.Control:
    return stack(text(label), *([note(hint)] if hint else []), spacing=0, **more)


def switch(label: str, on: bool, on_click: Handler, hint: str = "") -> ft.Control:
    toggle = ft.Switch(value=on, on_change=on_click, height=theme.TARGET)
    return ft.MergeSemantics(content=ft.Row([labelled(label, hint, expand=True), toggle]))


def stepper(
    screen: Screen,
    label: str,
    typed: str,
    on_type: Callable[[str], Any],
    on_step: Callable[[int], Any],
    hint: str = "",
) -> ft.Control:
    """A number that can be typed, or stepped without a keyboard."""
    actions, scale = screen.actions, screen.viewport.text_scale
    box = number_field(actions, typed, on_type, 2, width=max(60, 11 * len(typed) + 14) * scale)

    def step(by: int) -> Handler:
        return actions.key((label, by), partial(on_step, by))

    steps = [
        icon_button(ft.Icons.REMOVE, _("{option}: less", option=label), step(-1)),
        ft.MergeSemantics(content=ft.Semantics(content=box, label=label)),
        icon_button(ft.Icons.ADD, _("{option}: more", option=label), step(1)),
    ]
    if scale > 1.3:
        return stack(labelled(label, hint), ft.Row(steps, spacing=0), spacing=4)
    return ft.Row([labelled(label, hint, expand=True), *steps], spacing=0)
