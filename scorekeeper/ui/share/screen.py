"""Sending a game's scoresheet, or the game itself."""

from functools import partial

import flet as ft

from scorekeeper.i18n import _
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.ui.kit import files
from scorekeeper.ui.kit.controls import button, list_card, list_row
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.share.game_card import game_card
from scorekeeper.ui.share.hand_over import HandOver, Send
from scorekeeper.ui.share.picture import picture
from scorekeeper.ui.share.share_card import WIDTH
from scorekeeper.ui.sheet.game_screen import GameScreen
from scorekeeper.ui.shell.screen import Context

_FORMATS = {"pdf": "PDF", "xlsx": "Excel", "csv": "CSV", "json": "JSON"}


class _Sharing(GameScreen):
    """Shows a picture of the game, and sends it."""

    def __init__(self, context: Context, game_id: str) -> None:
        super().__init__(context, game_id)
        self._shot = ft.Ref[ft.Screenshot]()

    @property
    def _shared(self) -> Scoresheet:
        return self.sheet if self.session.settings.shares_money else self.sheet.without_money()

    def _money_switch(self) -> list[ft.Control]:
        return [files.money_switch(self)] if self.sheet.game.rules.stakes.on else []

    async def _send(self, extension: str, data: bytes, mime: str) -> None:
        from scorekeeper.formats.exports import file_name

        await self.context.device.send_file(file_name(self.sheet, extension), data, mime)

    async def _picture(self, width: float) -> None:
        await self._send("png", await files.capture(self._shot, width), "image/png")


class _SheetPicture(_Sharing):
    slug = "sheet"

    def draw_game(self, sheet: Scoresheet) -> ft.Control:
        send = button(_("Picture"), self.do(self._picture, self.viewport.column), "filled")
        whole = picture(self.viewport, self._shared, self._shot)
        return frame(self, _("The full sheet"), [whole], foot=[send])


class Share(_Sharing):
    slug = "share"

    def draw_game(self, sheet: Scoresheet) -> ft.Control:
        size = self.viewport.capped(15, 1.4)
        wide = partial(button, across=2, size=size, expand=True)
        this_game = partial(self.session.sender.game, self.game_id, on_account=False)
        link = self.go(Send, _("This game as a link"), sheet.result, this_game)
        ways = [
            wide(_("Picture"), self.do(self._picture, WIDTH), "filled"),
            wide(_("Text"), self.do(self._text), "key"),
            wide(_("Link"), link, "key"),
        ]
        more = button(
            _("More ways"), self.go(_MoreWays, self.game_id), "plain", across=12, size=size
        )
        body = [game_card(self.viewport, self._shared, self._shot), *self._money_switch()]
        return frame(self, _("Share"), body, actions=[more], foot=[ft.Row([*ways], spacing=8)])

    async def _text(self) -> None:
        from scorekeeper.formats.chat import chat_text
        from scorekeeper.formats.exports import file_name

        await files.send_text(self.context, chat_text(self._shared), file_name(self.sheet, "txt"))


class _MoreWays(_Sharing):
    slug = "more"

    def draw_game(self, sheet: Scoresheet) -> ft.Control:
        game, icons = sheet.game, ft.Icons
        whole, hand_over = self.go(_SheetPicture, game.id), self.go(HandOver, game.evening)
        about = _("The whole evening, to score on another phone")
        rows = [
            list_row(_("The full sheet as a picture"), whole, icon=icons.GRID_ON),
            list_row(_("Hand over"), hand_over, about, icons.SEND_TO_MOBILE_OUTLINED),
        ]
        if files.can_write(self.context, "pdf"):
            blank = self.do(files.send_blank_sheet, self.context, game.rules, sheet.seated_names)
            rows.append(list_row(_("Blank sheet to print"), blank, icon=icons.PRINT_OUTLINED))
        wide = partial(button, across=2, size=self.viewport.capped(15, 1.4), expand=True)
        formats = (key for key in _FORMATS if files.can_write(self.context, key))
        as_files = [wide(_FORMATS[key], self.do(self._file, key), "key") for key in formats]
        body = [
            ft.Row([*as_files], spacing=8),
            *files.pdf_advice(self.context),
            list_card(rows),
            *self._money_switch(),
        ]
        return frame(self, _("More ways to share"), body)

    async def _file(self, key: str) -> None:
        from scorekeeper.formats.exports import FORMATS

        format = FORMATS[key]
        data = await files.working(self.context, format.write, self._shared)
        await self._send(format.extension, data, format.mime)
