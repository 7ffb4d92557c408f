"""The app's entry in the browser, called by web/worker.js."""

import asyncio
import random
import traceback
from typing import Protocol

import flet as ft

from scorekeeper.hosting.phone.folder import BrowserFolder, Bytes, Database
from scorekeeper.hosting.phone.summary import summary_of
from scorekeeper.session import Session
from scorekeeper.storage import NewerData
from scorekeeper.ui.app import open_app
from scorekeeper.ui.kit.notice import show_notice
from scorekeeper.ui.shell.host import Host, OfflineApp, Shared, System


class SharedFile(Protocol):
    name: str
    data: Bytes


class Browser(Protocol):
    store: Database
    keeps_storage: bool
    can_share: bool
    language: str
    address: str
    system: System
    on_home_screen: bool
    shared: SharedFile | None

    def is_complete(self) -> bool:
        """Whether all of the app has been downloaded."""

    async def unpack_libraries(self) -> None:
        """Make those for PDF and Excel ready to import, once the app is complete."""

    async def read_picked(self) -> Bytes | None:
        """The file that was last picked, if it can be read."""

    def drawn(self) -> None:
        """Take the loading screen away."""

    def failed(self, reason: str, /) -> None:
        """Say on the loading screen that the app could not start."""


def start(browser: Browser) -> None:
    random.seed()  # Every start from one snapshot would otherwise draw the same dealers.

    async def main(page: ft.Page) -> None:
        try:
            await _open(page, browser)
        except Exception:
            browser.failed(traceback.format_exc())
        else:
            await asyncio.sleep(0)  # The first screen is drawn in the loop's next turn.
            browser.drawn()

    ft.run(main, assets_dir=None)


async def _open(page: ft.Page, browser: Browser) -> None:
    folder = BrowserFolder(browser.store)
    try:
        session = Session(folder)
    except NewerData as refusal:
        show_notice(page, refusal.__str__)
        return
    folder.mid_round = lambda: session.mid_round
    folder.summary = lambda: summary_of(session, browser.language)
    folder.keep_summary()

    async def read_picked() -> bytes | None:
        data = await browser.read_picked()
        return None if data is None else data.to_bytes()

    shared = browser.shared
    host = Host(
        link_address=browser.address,
        shared=Shared(shared.name, shared.data.to_bytes()) if shared else None,
        storage_is_kept=browser.keeps_storage,
        can_share=browser.can_share,
        language=browser.language,
        read_picked=read_picked,
        offline_app=OfflineApp(
            browser.address,
            browser.system,
            browser.on_home_screen,
            browser.is_complete,
            browser.unpack_libraries,
        ),
    )
    await open_app(page, session, host)
