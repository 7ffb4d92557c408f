"""Showing the top screen on a Flet page, and passing the page's events on."""

import asyncio
import contextvars
from collections.abc import Callable, Hashable

import flet as ft

from scorekeeper.club.library import Settings
from scorekeeper.i18n import Locale, using_locale
from scorekeeper.session import Session
from scorekeeper.text.currency import default_currency
from scorekeeper.ui.shell.actions import Actions
from scorekeeper.ui.shell.device import Device, device_language, device_region
from scorekeeper.ui.shell.double_tap import DoubleTapGuard
from scorekeeper.ui.shell.host import Host
from scorekeeper.ui.shell.navigation import Address, Navigation
from scorekeeper.ui.shell.notices import Message, Notices, explain
from scorekeeper.ui.shell.page_style import PageState, style_page
from scorekeeper.ui.shell.part import apology, or_apology
from scorekeeper.ui.shell.screen import Context, Screen
from scorekeeper.ui.shell.text_size import zoom_for
from scorekeeper.ui.shell.viewport import TextScaleProbe, Viewport
from scorekeeper.ui.shell.wake_lock import WakeLock


@ft.component
def _root(draw: Callable[[], ft.Control]) -> ft.Control:
    return or_apology(draw)


class Display:
    def __init__(
        self,
        page: ft.Page,
        session: Session,
        host: Host,
        *,
        settings: Callable[[], Settings],
        game_screen: Callable[[Context, str], Screen],
        banners: Callable[[Screen], list[ft.Control]] = lambda screen: [],
        linked: Callable[[Context, str], Screen | None] = lambda context, route: None,
        failed: Callable[[Screen, Exception], ft.Control] = lambda screen, error: apology(error),
    ) -> None:
        """`linked` gives the screen for an address that was sent from elsewhere.

        `failed` gives what is shown in place of a screen that cannot be drawn.
        """
        ft.context.disable_auto_update()
        self._linked, self._failed = linked, failed
        self._page, self._settings, self._banners = page, settings, banners
        self._nav = nav = Navigation[Screen](self._moved)
        self._notices = notices = Notices()
        guard = DoubleTapGuard(self._layout, lambda: (notices.message, session.saver.failure))
        self._actions = Actions(notices, guard, self._locale, self._redraw)
        device = Device(page, can_share=host.can_share, downloads=host.downloads)
        self.context = Context(
            session,
            host,
            device,
            nav,
            self._actions,
            notices,
            lambda: self._viewport.zoomed(self._zoom()),
            self._reload,
            game_screen,
        )
        self._address, self._state = Address(page, nav), PageState(page)
        self._wake_lock = WakeLock(device, self._actions)
        self._probe = TextScaleProbe(self._laid_out)
        self._viewport, self._device_language = Viewport(), "en"
        self._currency = default_currency("", "en")
        self._root: ft.Control | None = None
        self._is_broken = False  # The top screen could not be drawn, so it is asked nothing more.
        self._due: asyncio.Handle | None = None
        self._loading: asyncio.Task[None] | None = None
        # Another tab's change redraws this one, and Flet finds its page through the context.
        self._variables = contextvars.copy_context()

    async def open(self, *screens: Screen) -> None:
        page, context = self._page, self.context
        style_page(page)
        page.on_resize = page.on_media_change = self._resized
        page.on_close = context.session.saver.subscribe(self._changed)
        page.on_app_lifecycle_state_change = self._wake_lock.app_state_changed
        page.on_route_change = self._address_changed
        page.on_keyboard_event = self._key
        page.views[0].on_confirm_pop = self._system_back
        self._device_language = context.host.language or await device_language(page)
        self._viewport = Viewport.of(page, self._probe.scale)
        self._nav.reset(*screens)
        self._drawn()
        self._set_state()
        with using_locale(self._locale()):
            page.render(self._layers)
        if not self._settings().currency:
            self._actions.spawn(self._find_currency)

    def _layers(self) -> list[ft.Control]:
        self._root = _root(self._controls)
        layers: list[ft.Control] = [self._probe.control, ft.SafeArea(content=self._root)]
        return [ft.Stack(layers, fit=ft.StackFit.EXPAND, expand=True)]

    def _controls(self) -> ft.Control:
        screen = self._nav.top
        try:
            drawn, self._is_broken = screen.draw(), False
        except Exception as error:
            drawn, self._is_broken = self._failed(screen, error), True
        body = ft.Container(drawn, expand=True, key=f"screen {self._nav.moves}")
        stretch = ft.CrossAxisAlignment.STRETCH
        return ft.Column([*self._banners(screen), body], spacing=0, horizontal_alignment=stretch)

    def _locale(self) -> Locale:
        settings = self._settings()
        language, currency = settings.language or self._device_language, settings.currency
        bikram_sambat = settings.bikram_sambat and language == "ne"
        currency = currency or self._currency
        return Locale(language, settings.native_digits, currency, bikram_sambat, self._zoom())

    def _zoom(self) -> float:
        return zoom_for(self._settings().text_size, self._probe.scale)

    async def _find_currency(self) -> None:
        """The device is slow to tell its region, so the start does not wait for it."""
        await self._address.painted.wait()
        sign = default_currency(await device_region(self._page), self._locale().language)
        if sign != self._currency:
            self._currency = sign
            self._redraw()

    def _layout(self) -> Hashable:
        return self._nav.top, self._is_broken or self._nav.top.layout

    @property
    def _connected(self) -> bool:
        return self._root is not None and self._page.session.connection is not None

    def _redraw(self) -> None:
        """Draw once, as soon as the running handler is done."""
        if self._due is None:
            self._due = asyncio.get_running_loop().call_soon(self._draw, context=self._variables)

    def _drawn(self) -> None:
        if self._due:
            self._due.cancel()
        self._due = None

    def _draw(self) -> None:
        self._drawn()
        if self._root and self._connected:
            with using_locale(self._locale()):
                self._root.update()
            self._follow()

    def _follow(self) -> None:
        """Bring the device into line with what is shown."""
        if self._set_state():
            self._page.update()
        self._wake_lock.set(not self._is_broken and self._nav.top.keeps_awake)

    def _set_state(self) -> bool:
        at_home = len(self._nav.stack) == 1
        return self._state.set(self._settings().theme, self._locale().language, at_home)

    def _reload(self) -> None:
        if self._loading:
            self._loading.cancel()
        screen = self._nav.top
        if type(screen).load is not Screen.load:
            self._loading = self._actions.spawn(self._actions.run, screen.load)
        try:
            screen.follow()
        except Exception as error:  # At the start, this would keep the app from opening.
            with using_locale(self._locale()):
                self._notices.message = Message(explain(error), problem=True)
        self._redraw()

    def _changed(self) -> None:
        if self._connected:
            self._reload()

    def _moved(self) -> None:
        self._notices.message = None
        self._reload()
        self._actions.spawn(self._address.follow)

    def _resized(self) -> None:
        self._viewport = Viewport.of(self._page, self._probe.scale)
        self._redraw()

    def _laid_out(self) -> None:
        self._address.painted.set()
        self._resized()

    async def _key(self, event: ft.KeyboardEvent) -> None:
        if self._nav.stack and self._nav.top.on_key:
            await self._actions.run(self._nav.top.on_key, event)
        elif self._nav.stack and event.key == "Escape":
            await self._actions.run(self._nav.back)

    async def _address_changed(self, event: ft.RouteChangeEvent) -> None:
        await self._actions.run(self._go_to, event.route)

    def _go_to(self, route: str) -> None:
        nav = self._nav
        self._address.changed(route)
        if nav.stack and nav.route != route and (screen := self._linked(self.context, route)):
            nav.reset(nav.stack[0], screen)

    async def _system_back(self) -> None:
        await self._actions.run(self._nav.back)
        await self._page.views[0].confirm_pop(False)
