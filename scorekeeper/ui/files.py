"""Files on their way in and out. The formats are imported on first use, to keep the start quick."""

import asyncio
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import ParamSpec, TypeVar

import flet as ft

from scorekeeper.errors import Refused, excerpt
from scorekeeper.i18n import _
from scorekeeper.rules import Rules
from scorekeeper.ui.tab import Tab
from scorekeeper.ui.widgets.kit import list_row

P = ParamSpec("P")
T = TypeVar("T")


@contextmanager
def busy(tab: Tab) -> Iterator[None]:
    """Show a progress bar meanwhile."""
    tab.busy += 1
    tab.redraw()
    try:
        yield
    finally:
        tab.busy -= 1
        tab.redraw()


async def working(tab: Tab, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Run a slow job under a progress bar, off the event loop where there are threads."""
    with busy(tab):
        if sys.platform != "emscripten":
            return await asyncio.to_thread(job, *args, **kwargs)
        await asyncio.sleep(0)  # The bar goes out first, and the page animates it by itself.
        return job(*args, **kwargs)


@contextmanager
def about(name: str) -> Iterator[None]:
    """Put the file's name on a refusal."""
    try:
        yield
    except Refused as error:
        raise Refused(f"{excerpt(name)}: {error}") from None


def can_write(key: str) -> bool:
    from scorekeeper.formats.exports import available

    return any(format.key == key for format in available())


async def send_text(tab: Tab, text: str, name: str) -> None:
    await tab.device.send_text(text, name, lambda: tab.say(_("Copied. Paste it anywhere.")))


async def send_blank_sheet(tab: Tab, rules: Rules, names: Sequence[str]) -> None:
    def write() -> bytes:
        from scorekeeper.formats.pdf import blank_pdf

        return blank_pdf(rules, names)

    await tab.device.send_file("blank-sheet.pdf", await working(tab, write), "application/pdf")


class Picker:
    """The picker opens inside the tap itself, since Safari opens one at no other time."""

    def __init__(self, tab: Tab, on_file: Callable[[str, bytes], object]) -> None:
        self._tab, self._on_file = tab, on_file
        self._service = ft.FilePicker(on_result=self._picked)

    def row(self, title: str, detail: str, icon: ft.IconData) -> ft.Control:
        action = ft.PickFiles(self._service, with_data=True, cancel_upload_on_window_blur=False)
        return list_row(title, None, detail, icon, action=action)

    async def _picked(self, event: ft.FilePickerResultEvent) -> None:
        for file in event.files[:1]:
            await self._tab.do(self._on_file, file.name, bytes(file.bytes or b""))()
