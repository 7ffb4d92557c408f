"""The app in a window of its own, or in the browser where no window can be had."""

import os
import signal
import socket
import sys
from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path

import flet as ft
import platformdirs
from flet.utils import get_bool_env_var, is_linux_server, is_mobile

from scorekeeper.errors import Refused
from scorekeeper.fonts import FONTS
from scorekeeper.hosting.data_folder import claim, default_folder
from scorekeeper.hosting.published import published_address
from scorekeeper.i18n import _
from scorekeeper.session import Session
from scorekeeper.ui.app import open_app
from scorekeeper.ui.kit.notice import show_notice
from scorekeeper.ui.shell.host import Host

_DOWNLOAD_PATIENCE_SECONDS = 4
# Upright, as the score pad is, and low enough for a small laptop.
_SIZE, _LEAST_SIZE = (440, 720), (340, 480)


def native_host() -> Host:
    on_phone = is_mobile()
    return Host(
        can_share=on_phone,
        link_address=published_address(),
        downloads=None if on_phone else platformdirs.user_downloads_path(),
    )


async def _open(page: ft.Page, session: Session) -> None:
    if not is_mobile():
        page.window.width, page.window.height = _SIZE
        page.window.min_width, page.window.min_height = _LEAST_SIZE
        page.update()  # At once, or the client's report of its own size would overwrite these.
    await open_app(page, session, native_host())


def open_window(folder: Path) -> None:
    # Left to itself, Flet would start a server open to the whole network, or run pip.
    no_window = is_linux_server() or get_bool_env_var("FLET_FORCE_WEB_SERVER")
    if not no_window and find_spec("flet_desktop"):
        with claim(folder) as session:
            if _window_opened(session):
                return
        print(_("No window could be opened, so the app opens in a browser."), file=sys.stderr)

    from scorekeeper.hosting.server.run import serve

    serve(folder)


def _window_opened(session: Session) -> bool:
    """Show a window until it is closed."""
    # Under `flet run` the window is not ours to open.
    opened = "FLET_DISPLAY_URL_PREFIX" in os.environ

    async def draw(page: ft.Page) -> None:
        nonlocal opened
        opened = True
        await _open(page, session)

    with ExitStack() as afterwards:
        # Flet leaves its handlers behind, and downloads the window's program with no time limit.
        for number in (signal.SIGINT, signal.SIGTERM):
            afterwards.callback(signal.signal, number, signal.getsignal(number))
        afterwards.callback(socket.setdefaulttimeout, socket.getdefaulttimeout())
        socket.setdefaulttimeout(_DOWNLOAD_PATIENCE_SECONDS)
        try:
            ft.run(draw, assets_dir=str(FONTS.parent))
        except Exception:  # A download, an archive or a program can fail in many ways.
            if opened:
                raise
    return opened


def open_native() -> None:
    """Run inside a packaged app, which has no terminal to print a refusal on."""
    with ExitStack() as stack:
        try:
            session = stack.enter_context(claim(default_folder()))
        except Refused as refusal:
            message = str(refusal)

            async def draw(page: ft.Page) -> None:
                show_notice(page, lambda: message)
        else:

            async def draw(page: ft.Page) -> None:
                await _open(page, session)

        ft.run(draw, assets_dir=str(FONTS.parent))
