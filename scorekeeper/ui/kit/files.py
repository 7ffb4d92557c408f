"""Files on their way in and out. The formats are imported on first use, to keep the start quick."""

import asyncio
import inspect
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import ParamSpec, TypeVar

import flet as ft

from scorekeeper.errors import Refused, excerpt
from scorekeeper.i18n import _
from scorekeeper.rules import Rules
from scorekeeper.rules.presets import without_stakes
from scorekeeper.ui.kit.controls import list_row, note
from scorekeeper.ui.kit.forms import switch
from scorekeeper.ui.shell.actions import Actions
from scorekeeper.ui.shell.host import Host
from scorekeeper.ui.shell.screen import Context, Screen

P = ParamSpec("P")
T = TypeVar("T")

_PICTURE_WIDTH = 1080  # Pixels.


@contextmanager
def busy(context: Context) -> Iterator[None]:
    """Show a progress bar meanwhile."""
    context.notices.busy += 1
    context.actions.redraw()
    try:
        yield
    finally:
        context.notices.busy -= 1
        context.actions.redraw()


async def working(context: Context, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Run a slow job under a progress bar, off the event loop.

    The offline app has no threads, and runs the job again if it first has to unpack a library.
    """
    with busy(context):
        if (app := context.host.offline_app) is None:
            return await asyncio.to_thread(job, *args, **kwargs)
        await asyncio.sleep(0)  # The bar goes out first, and the page animates it by itself.
        with suppress(ModuleNotFoundError):  # A hand-over or a backup needs no library.
            return job(*args, **kwargs)
        if not app.is_complete():
            raise Refused(still_downloading())
        await app.unpack_libraries()
        return job(*args, **kwargs)


def still_downloading() -> str:
    return _("Part of the app is still to be downloaded. PDF and Excel need that part.")


@contextmanager
def about(name: str) -> Iterator[None]:
    """Put the file's name on a refusal. A pasted text has none."""
    try:
        yield
    except Refused as error:
        raise Refused(f"{excerpt(name)}: {error}" if name else str(error)) from None


async def capture(shot: ft.Ref[ft.Screenshot], width: float) -> bytes:
    """A picture that is drawn that wide, as a PNG."""
    try:
        if shot.current:
            return await shot.current.capture(pixel_ratio=_PICTURE_WIDTH / width)
    except RuntimeError:
        pass
    raise Refused(_("The picture could not be made."))


def can_write(context: Context, key: str) -> bool:
    """The offline app has every library, but unpacks them only when a job needs them."""
    from scorekeeper.formats.exports import FORMATS

    return context.host.offline_app is not None or FORMATS[key].is_available


def pdf_advice(context: Context) -> list[ft.Control]:
    """Where to get a PDF, in a build that lacks the libraries for one."""
    told = _(
        "This app cannot make a PDF. Send the game as a link to the web app, and share it from"
        " there."
    )
    return [] if can_write(context, "pdf") else [note(told)]


def money_switch(screen: Screen) -> ft.Control:
    """The one switch for all that is shared to be read."""
    shown = screen.session.settings.shares_money
    toggle = screen.do(screen.session.change_settings, shares_money=not shown)
    return switch(_("Show the money"), shown, toggle, _("In pictures, text and files"))


async def send_text(context: Context, text: str, name: str) -> None:
    copied = _("Copied. Paste it anywhere.")
    await context.device.send_text(text, name, lambda: context.notices.say(copied))


async def send_blank_sheet(context: Context, rules: Rules, names: Sequence[str]) -> None:
    def write() -> bytes:
        from scorekeeper.formats.pdf.sheets import blank_pdf

        shown = rules if context.session.settings.shares_money else without_stakes(rules)
        return blank_pdf(shown, names)

    data = await working(context, write)
    await context.device.send_file("blank-sheet.pdf", data, "application/pdf")


class Picker:
    """The picker opens inside the tap itself, since Safari opens one at no other time."""

    def __init__(
        self, actions: Actions, host: Host, on_file: Callable[[str, bytes], object]
    ) -> None:
        self._actions, self._host, self._on_file = actions, host, on_file
        self._service = ft.FilePicker(on_result=self._picked)
        self._in_browser = ft.context.page.web

    def row(self, title: str, detail: str, icon: ft.IconData) -> ft.Control:
        # A native picker would load a film whole, so there we read the file ourselves.
        action = ft.PickFiles(
            self._service, with_data=self._in_browser, cancel_upload_on_window_blur=False
        )
        return list_row(title, None, detail, icon, action=action)

    async def _picked(self, event: ft.FilePickerResultEvent) -> None:
        for file in event.files[:1]:
            await self._actions.perform(self._take, file)

    async def _take(self, file: ft.FilePickerFile) -> None:
        if (data := await self._read(file)) is None:
            with about(file.name):
                raise Refused(_("The file could not be read."))
        if inspect.isawaitable(taking := self._on_file(file.name, data)):
            await taking

    async def _read(self, file: ft.FilePickerFile) -> bytes | None:
        if self._host.read_picked:
            return await self._host.read_picked()
        if self._in_browser:
            return bytes(file.bytes or b"")
        return await asyncio.to_thread(_read_start, file.path or "")


def _read_start(path: str) -> bytes | None:
    """Only far enough for a file that is too large to be refused."""
    from scorekeeper.formats.limits import MAX_BACKUP_BYTES

    try:
        with Path(path).open("rb") as file:
            return file.read(MAX_BACKUP_BYTES + 1)
    except OSError:
        return None
