"""Sending an evening or a season out: as a card or text for a chat, or as a spreadsheet."""

import flet as ft

from scorekeeper.club.standings import Standings
from scorekeeper.i18n import _
from scorekeeper.present.words import games_text
from scorekeeper.ui.club.table_card import table_card
from scorekeeper.ui.kit import files
from scorekeeper.ui.kit.controls import button
from scorekeeper.ui.kit.files import money_switch
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.share import share_card
from scorekeeper.ui.shell.screen import Context, Screen


class ShareTable(Screen):
    slug = "share"

    def __init__(self, context: Context, title: str, about: str, table: Standings) -> None:
        super().__init__(context)
        self._title, self._table = title, table
        self._about = f"{table.card_game.name} · {about}" if table.card_game else about
        self._shot = ft.Ref[ft.Screenshot]()

    @property
    def _shown(self) -> Standings:
        return self._table if self.session.settings.shares_money else self._table.without_money()

    @property
    def _covers(self) -> str:
        return f"{self._about} · {games_text(self._table.games)}"

    def draw(self) -> ft.Control:
        body = [money_switch(self)] if self._table.for_money else []
        body.append(table_card(self.viewport, self._title, self._about, self._shown, self._shot))
        ways = [
            button("Excel", self.do(self._send_table), "tinted", across=4, expand=True),
            button(_("Text"), self.do(self._send_text), "tinted", across=4, expand=True),
            button(_("Picture"), self.do(self._send_picture), "filled", across=4, expand=True),
        ]
        return frame(self, _("Share"), body, foot=[ft.Row([*ways])])

    async def _send(self, extension: str, data: bytes, mime: str) -> None:
        from scorekeeper.formats.exports import titled_file_name

        name = titled_file_name(f"{_('Standings')} {self._title}", extension)
        await self.context.device.send_file(name, data, mime)

    async def _send_picture(self) -> None:
        await self._send("png", await files.capture(self._shot, share_card.WIDTH), "image/png")

    async def _send_text(self) -> None:
        from scorekeeper.formats.standings_table import standings_text

        words = standings_text(self._title, self._covers, self._shown)
        await files.send_text(self.context, words, "standings.txt")

    async def _send_table(self) -> None:
        from scorekeeper.formats.exports import FORMATS
        from scorekeeper.formats.standings_table import write_standings_xlsx

        parts = self._title, self._covers, self._shown, self.session.roster.people
        data = await files.working(self.context, write_standings_xlsx, *parts)
        await self._send("xlsx", data, FORMATS["xlsx"].mime)
