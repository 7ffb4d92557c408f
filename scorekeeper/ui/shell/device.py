"""The phone's own services. Each is used where the device allows it, and skipped where not."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import chain, count
from pathlib import Path

import flet as ft

from scorekeeper.errors import Refused
from scorekeeper.i18n import _, best_language
from scorekeeper.ui.shell.theme import CARD, CELL, TARGET

# What Flet raises when the client refuses a call or never answers it.
_REFUSALS = (RuntimeError, TimeoutError)
_PATIENCE = 5
# Of our kinds of file, those that Chrome's share sheet takes. Safari's takes any.
_CHROME_SHARES = (".png", ".pdf", ".csv", ".txt")


async def _locales(page: ft.Page) -> list[ft.Locale]:
    with suppress(*_REFUSALS):
        if info := await asyncio.wait_for(page.get_device_info(), _PATIENCE):
            return info.locales
    return []


async def device_language(page: ft.Page) -> str:
    return best_language(locale.language_code or "" for locale in await _locales(page))


async def device_region(page: ft.Page) -> str:
    return next((locale.country_code for locale in await _locales(page) if locale.country_code), "")


def _write_new(wanted: Path, data: bytes) -> Path:
    """Never over another file: a name that is taken gets a number."""
    wanted.parent.mkdir(parents=True, exist_ok=True)
    numbered = (wanted.with_stem(f"{wanted.stem}-{number}") for number in count(2))
    path = next(path for path in chain([wanted], numbered) if not path.exists())
    with path.open("xb") as file:
        file.write(data)
    return path


class Device:
    """Services are made on first use, to keep them out of the start."""

    def __init__(self, page: ft.Page, *, can_share: bool, downloads: Path | None) -> None:
        self._page, self.can_share, self._downloads = page, can_share, downloads
        self._wants_wake_lock = False  # Asked for, and refused so far.
        self._wakelock, self._haptics = cache(ft.Wakelock), cache(ft.HapticFeedback)
        self._clipboard, self._share = cache(ft.Clipboard), cache(ft.Share)
        self._saver = cache(ft.FilePicker)

    async def keep_awake(self, awake: bool) -> None:
        self._wants_wake_lock = awake
        with suppress(*_REFUSALS):
            await (self._wakelock().enable() if awake else self._wakelock().disable())
            self._wants_wake_lock = False

    @property
    def has_haptics(self) -> bool:
        return bool(self._page.platform and self._page.platform.is_mobile())

    async def click(self) -> None:
        """A key of the pad was tapped."""
        if self._wants_wake_lock:  # An iPhone grants its first one only just after a tap.
            await self.keep_awake(True)
        with suppress(*_REFUSALS):
            await self._haptics().selection_click()

    async def buzz(self) -> None:
        """A key of the pad did not count."""
        with suppress(*_REFUSALS):
            await self._haptics().vibrate()

    async def send_file(self, name: str, data: bytes, mime: str) -> None:
        """Through the share sheet where there is one, and as a saved file elsewhere."""
        if not self.can_share:
            await self._download(name, data)
            return
        if self._page.web and not self._is_apple:
            if name.endswith(".json"):  # We know our own files by what is in them.
                name, mime = f"{name}.txt", "text/plain"
            if not name.endswith(_CHROME_SHARES):
                await self._download_instead(name, data)
                return
        await self._share_file(name, data, mime)

    async def save_file(self, name: str, data: bytes) -> bool:
        """False where the user backed out, which a browser's download never tells."""
        # A download can leave an app on an iPhone's home screen with no way back.
        if self.can_share and self._page.web and self._page.platform == ft.PagePlatform.IOS:
            mime = "application/json" if name.endswith(".json") else "text/plain"
            return await self._share_file(name, data, mime)
        return await self._download(name, data)

    async def send_text(self, text: str, name: str, copied: Callable[[], None]) -> None:
        """Share it, or copy it, or failing both save it as a file."""
        if self.can_share:
            with suppress(*_REFUSALS):
                await self._share().share_text(
                    text,
                    share_position_origin=self._middle,
                    download_fallback_enabled=False,
                    mail_to_fallback_enabled=False,
                )
                return
        with suppress(*_REFUSALS):
            await self._clipboard().set(text)
            copied()
            return
        await self.save_file(name, text.encode())

    @property
    def _is_apple(self) -> bool:
        return bool(self._page.platform and self._page.platform.is_apple())

    @property
    def _middle(self) -> ft.Offset:
        """An iPad's share sheet has to point at something."""
        return ft.Offset((self._page.width or 0) / 2, (self._page.height or 0) / 2)

    async def _share_file(self, name: str, data: bytes, mime: str) -> bool:
        """Whether the file left the app."""

        async def share() -> bool:
            result = await self._share().share_files(
                [ft.ShareFile(data=data, mime_type=mime, name=name)],
                share_position_origin=self._middle,
                download_fallback_enabled=False,
                mail_to_fallback_enabled=False,
            )
            return result.status != ft.ShareResultStatus.DISMISSED

        with suppress(*_REFUSALS):
            return await share()
        if not self._page.web:
            return await self._download(name, data)
        # A browser shares only within five seconds of a tap, and the file may have taken longer.
        if not await self._ask(_("The file is ready."), _("Share"), _("Cancel")):
            return False
        with suppress(*_REFUSALS):
            return await share()
        if self._page.platform == ft.PagePlatform.IOS:
            raise Refused(_("The file could not be saved."))
        return await self._download_instead(name, data)

    async def _download(self, name: str, data: bytes) -> bool:
        try:
            path = await self._saver().save_file(file_name=name, src_bytes=data)
        except _REFUSALS:
            if self._downloads is None:
                raise Refused(_("The file could not be saved.")) from None
            await self._save_without_dialog(self._downloads / name, data)
            return True
        return self._page.web or path is not None

    async def _save_without_dialog(self, wanted: Path, data: bytes) -> None:
        cause = _("The file dialog did not work.")
        if self._page.platform == ft.PagePlatform.LINUX:
            cause += " " + _(
                "Install xdg-desktop-portal, or run “scorekeeper serve” to use a browser."
            )
        try:
            path = _write_new(wanted, data)
        except OSError:
            raise Refused(f"{_('The file could not be saved.')} {cause}") from None
        saved = _("The file is saved as {path}", path=path)
        await self._ask(f"{saved}\n\n{cause}", _("OK"))

    async def _download_instead(self, name: str, data: bytes) -> bool:
        saved = await self._download(name, data)
        if self._page.web:
            told = _("This browser cannot share that file, so it is in your downloads.")
            await self._ask(told, _("OK"))
        return saved

    async def _ask(self, message: str, yes: str, no: str | None = None) -> bool:
        """Show a message over the screen, and wait for a tap."""
        answer: asyncio.Future[bool] = asyncio.get_running_loop().create_future()

        def settle(choice: bool) -> None:
            if not answer.done():
                answer.set_result(choice)

        roomy = replace(CELL, padding=12)
        refuse = ft.TextButton(no, on_click=lambda: settle(False), height=TARGET, style=roomy)
        actions: list[ft.Control] = [
            *([refuse] if no else []),
            ft.FilledButton(yes, on_click=lambda: settle(True), height=TARGET),
        ]
        dialog = ft.AlertDialog(
            content=ft.Text(message, size=16),
            actions=actions,
            bgcolor=CARD,
            on_dismiss=lambda: settle(False),
        )
        self._page.show_dialog(dialog)
        try:
            return await answer
        finally:
            self._page.pop_dialog()
