import asyncio

from scorekeeper.ui.shell.host import OfflineApp


def offline_app(address="https://example.org/", on_home_screen=False):
    """One on an Android phone, with all of it downloaded."""
    return OfflineApp(address, "android", on_home_screen, lambda: True, lambda: asyncio.sleep(0))
