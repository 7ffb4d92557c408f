"""A message in place of the app, for when it cannot open."""

from collections.abc import Callable

import flet as ft

from scorekeeper.i18n import Locale, using_locale
from scorekeeper.ui.kit.controls import empty_state
from scorekeeper.ui.shell.device import device_language
from scorekeeper.ui.shell.page_style import style_page


def show_notice(page: ft.Page, message: Callable[[], str]) -> None:
    """`message` is called in the device's language."""

    async def show() -> None:
        with using_locale(Locale(await device_language(page))):
            notice = empty_state(ft.Icons.INFO_OUTLINE, message())
        style_page(page)
        page.controls = [ft.Container(notice, alignment=ft.Alignment.CENTER, expand=True)]
        page.update()

    page.run_task(show)
