"""What every screen is: a function from the present state to controls."""

from collections.abc import Awaitable, Callable, Hashable
from typing import TYPE_CHECKING, Any, ClassVar, ParamSpec

import flet as ft

if TYPE_CHECKING:
    from scorekeeper.ui.tab import Tab

P = ParamSpec("P")


class Screen:
    """Drawn afresh after every action and every saved change; Flet sends only what differs."""

    slug: ClassVar[str] = ""  # Its part of the address.
    keeps_awake = False
    on_key: Callable[[ft.KeyboardEvent], Awaitable[None]] | None = None

    def __init__(self, tab: "Tab") -> None:
        self.tab = tab
        self._drawn: dict[Hashable, tuple[Any, ft.Control]] = {}
        self._drawing: dict[Hashable, tuple[Any, ft.Control]] = {}

    def draw(self) -> ft.Control:
        raise NotImplementedError

    async def load(self) -> None:
        """Fetch what is too slow for `draw`. Runs on showing, and after each saved change."""

    def backed_out(self) -> None:
        """The user has left by a back button."""

    def redraw(self, *, afresh: bool) -> ft.Control:
        if afresh:
            self._drawn = {}
        self._drawing = {}
        control = self.draw()
        # A part that was reused hides the parts inside it, and they are still on the screen.
        self._drawn = {
            slot: held
            for slot, held in self._drawn.items()
            if isinstance(slot, tuple) and self._drawing.get(slot[0]) is self._drawn.get(slot[0])
        } | self._drawing
        return control

    def part(
        self,
        slot: str | tuple[str, int],
        draw: Callable[P, ft.Control],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> ft.Control:
        """`draw(*args)`, or the same control as last time while the arguments are equal.

        Flet skips a control that it has seen, which is what makes a tap cheap. Use the result in
        a list of controls. The slot `(name, n)` is for a part inside the part `name`.
        """
        held = self._drawn.get(slot)
        if held is None or held[0] != (draw, args, kwargs):
            held = (draw, args, kwargs), draw(*args, **kwargs)
            held[1].key = str(slot)
        self._drawing[slot] = held
        return held[1]
