"""Putting the offline app on this phone's home screen, and on a friend's phone."""

import flet as ft

from scorekeeper.i18n import N_, _
from scorekeeper.ui.kit.controls import CENTER, apart, card, heading, list_row, note, text
from scorekeeper.ui.kit.files import still_downloading
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.kit.qr_code import qr_code, qr_png
from scorekeeper.ui.shell.host import System
from scorekeeper.ui.shell.screen import Screen

_CODE_SIZE = 240
_HOW: dict[System, str] = {
    "ios": N_(
        "Tap the browser's Share button, then Add to Home Screen. Games scored here do not follow:"
        " make a backup here, and restore it there."
    ),
    "android": N_("Open the browser's menu, then tap Install app or Add to Home screen."),
    "other": N_("Look for Install in the browser's address bar or menu, or bookmark this page."),
}


def install_rows(screen: Screen) -> list[ft.Control]:
    """The row that leads here, in the offline app only."""
    if screen.context.host.offline_app is None:
        return []
    return [list_row(_("Put it on a phone"), screen.go(Install), icon=ft.Icons.INSTALL_MOBILE)]


class Install(Screen):
    slug = "install"

    def draw(self) -> ft.Control:
        app = self.context.host.offline_app
        assert app
        here = _("The app is on your home screen.") if app.on_home_screen else _(_HOW[app.system])
        download = (
            _("All downloaded. The app now works offline.")
            if app.is_complete()
            else still_downloading()
        )
        body = [
            heading(_("On this device")),
            card(text(here), note(download)),
            heading(_("On a friend's phone")),
            text(_("Scan this with the camera. They get the app, and none of your games.")),
            *([qr_code(png, _CODE_SIZE)] if (png := qr_png(app.address)) else []),
            apart(note(app.address, text_align=CENTER)),
        ]
        return frame(self, _("Put it on a phone"), body)
