"""The app's entry in the browser, called by web/worker.js."""

import random
from typing import Protocol

import flet as ft

from scorekeeper.hosting.phone.folder import BrowserFolder, Database
from scorekeeper.session import Session
from scorekeeper.storage import NewerData
from scorekeeper.ui.app import open_app
from scorekeeper.ui.host import Host
from scorekeeper.ui.notice import show_notice


class Browser(Protocol):
    store: Database
    keeps_storage: bool
    can_share: bool

    def drawn(self) -> None:
        """Take the loading screen away."""


def start(browser: Browser) -> None:
    random.seed()  # Every start from one snapshot would otherwise draw the same dealers.
    folder = BrowserFolder(browser.store)

    async def main(page: ft.Page) -> None:
        try:
            session = Session(folder)
        except NewerData as refusal:
            show_notice(page, refusal.__str__)
        else:
            folder.mid_round = lambda: session.mid_round
            host = Host(storage_is_kept=browser.keeps_storage, can_share=browser.can_share)
            await open_app(page, session, host)
        finally:
            browser.drawn()

    ft.run(main, assets_dir=None)
