"""What every screen is, and what it has to work with."""

from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass, field

import flet as ft

from scorekeeper.session import Session
from scorekeeper.ui.shell.actions import Actions, Handler
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.shell.host import Host
from scorekeeper.ui.shell.navigation import Navigation
from scorekeeper.ui.shell.notices import Notices
from scorekeeper.ui.shell.viewport import Viewport


@dataclass(frozen=True)
class Context:
    """The parts of one window or browser tab."""

    session: Session
    host: Host
    device: Device
    nav: "Navigation[Screen]"
    actions: Actions
    notices: Notices
    viewport: Callable[[], Viewport]
    reload: Callable[[], None]  # Runs the top screen's `load` again.
    game_screen: "Callable[[Context, str], Screen]"  # Given here, as most screens lead to it.
    drafts: dict[str, str] = field(default_factory=dict)  # Typing that outlives its screen.


class Screen:
    """Drawn afresh after every action and every saved change; Flet sends only what differs."""

    slug = ""  # Its part of the address.
    on_key: Callable[[ft.KeyboardEvent], Awaitable[None]] | None = None

    def __init__(self, context: Context) -> None:
        self.context, self.session, self.nav = context, context.session, context.nav
        self.actions, self.notices = context.actions, context.notices
        self.do, self.at = context.actions.do, context.actions.at

    @property
    def viewport(self) -> Viewport:
        return self.context.viewport()

    @property
    def keeps_awake(self) -> bool:
        return False

    @property
    def layout(self) -> Hashable:
        """Changes whenever the controls that name their own place move."""
        return None

    def draw(self) -> ft.Control:
        """Controls for the present state, which it leaves as it is."""
        raise NotImplementedError

    def follow(self) -> None:
        """Bring the screen's own state up to date. Runs on showing, and after each saved change."""

    async def load(self) -> None:
        """As `follow`, for work that is too slow to wait for."""

    def backed_out(self) -> None:
        """The user has left by a back button."""

    def open(self, screen: "Callable[..., Screen]", *args: object) -> None:
        self.nav.open(screen(self.context, *args))

    def go(self, screen: "Callable[..., Screen]", *args: object) -> Handler:
        """A tap's handler that opens `screen(context, *args)`."""
        return self.do(self.open, screen, *args)

    def leave(self) -> None:
        self.nav.leave(self)

    async def show_game(self, game_id: str, *, above: bool = False) -> None:
        """Go to a game: straight from home or, with `above`, on top of this screen."""
        self.notices.undoable = None  # Above a game, Undo would seem to be about that game.
        below = self.nav.stack if above else self.nav.stack[:1]
        self.nav.reset(*below, self.context.game_screen(self.context, game_id))
        await self.session.resume(game_id)
