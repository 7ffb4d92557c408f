"""The QR code that gives the other players a live view."""

import flet as ft

from scorekeeper.i18n import _
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.ui.kit.controls import CENTER, apart, note, text
from scorekeeper.ui.kit.frame import BAR, frame
from scorekeeper.ui.kit.qr_code import qr_code, qr_png
from scorekeeper.ui.sheet.game_screen import GameScreen


class Invite(GameScreen):
    slug = "invite"

    def draw_game(self, sheet: Scoresheet) -> ft.Control:
        assert self.context.host.watch_link
        link = self.context.host.watch_link(sheet.game.evening)
        viewport = self.viewport
        size = min(viewport.column, 360, viewport.height - BAR - 16)
        about = _(
            "On the same Wi-Fi, scan this to follow this evening's games. "
            "Watchers cannot change anything."
        )
        body = [
            *([qr_code(png, size)] if (png := qr_png(link)) else []),
            text(about, text_align=CENTER),
            apart(note(link, text_align=CENTER)),
        ]
        return frame(self, _("Let the others watch"), body)
