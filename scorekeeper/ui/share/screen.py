"""Sending a game's scoresheet, or the game itself."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import flet as ft

from scorekeeper.i18n import _
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.ui.kit import files
from scorekeeper.ui.kit.controls import button, list_card, list_row, named
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.share.hand_over import HandOver, Send
from scorekeeper.ui.share.share_card import WIDTH
from scorekeeper.ui.sheet.game_screen import GameScreen
from scorekeeper.ui.shell.part import Part
from scorekeeper.ui.shell.screen import Context
from scorekeeper.ui.shell.viewport import Viewport

_FORMATS = {"pdf": "PDF", "xlsx": "Excel", "csv": "CSV", "json": "JSON"}


@Part
def _card(viewport: Viewport, sheet: Scoresheet, shot: ft.Ref[Any]) -> ft.Control:
    from scorekeeper.ui.share.game_card import game_card

    return game_card(viewport, sheet, shot)


@Part
def _whole_sheet(viewport: Viewport, sheet: Scoresheet, shot: ft.Ref[Any]) -> ft.Control:
    from scorekeeper.ui.share.picture import picture

    captured = ft.Screenshot(content=picture(viewport, sheet), ref=shot)
    return named(_("The scoresheet as a picture"), captured, image=True, container=True)


class _Sharing(GameScreen):
    """Shows a picture of the game, and sends it."""

    def __init__(self, context: Context, game_id: str) -> None:
        super().__init__(context, game_id)
        self._shot = ft.Ref[ft.Screenshot]()

    @property
    def _shared(self) -> Scoresheet:
        return self.sheet if self.session.settings.shares_money else self.sheet.without_money()

    async def _send(self, extension: str, data: bytes, mime: str) -> None:
        from scorekeeper.formats.exports import file_name

        await self.context.device.send_file(file_name(self.sheet, extension), data, mime)

    async def _picture(self, width: float) -> None:
        await self._send("png", await files.capture(self._shot, width), "image/png")


class _SheetPicture(_Sharing):
    slug = "sheet"

    def draw_game(self, sheet: Scoresheet) -> ft.Control:
        send = button(_("Picture"), self.do(self._picture, self.viewport.column), "filled")
        whole = _whole_sheet(self.viewport, self._shared, self._shot)
        return frame(self, _("The full sheet"), [whole], foot=[send])


class Share(_Sharing):
    slug = "share"

    def __init__(self, context: Context, game_id: str) -> None:
        super().__init__(context, game_id)
        self._formats = [key for key in _FORMATS if files.can_write(key)]

    def draw_game(self, sheet: Scoresheet) -> ft.Control:
        wide = partial(button, across=2, size=self.viewport.capped(15, 1.4), expand=True)
        picture = wide(_("Picture"), self.do(self._picture, WIDTH), "filled")
        as_files = [wide(_FORMATS[key], self.do(self._file, key), "key") for key in self._formats]
        body = [
            ft.Row([picture, wide(_("Text"), self.do(self._text), "filled")], spacing=8),
            ft.Row([*as_files], spacing=8),
            *([files.money_switch(self)] if sheet.game.rules.stakes.on else []),
            _card(self.viewport, self._shared, self._shot),
            list_card(list(self._other_ways(sheet))),
        ]
        return frame(self, _("Share"), body)

    def _other_ways(self, sheet: Scoresheet) -> Iterator[ft.Control]:
        game, icons = sheet.game, ft.Icons
        whole = self.go(_SheetPicture, game.id)
        yield list_row(_("The full sheet as a picture"), whole, icon=icons.GRID_ON)
        this_game = partial(self.session.sender.game, game.id, on_account=False)
        link = self.go(Send, _("This game as a link"), sheet.result, this_game)
        yield list_row(
            _("This game as a link"), link, _("It opens the sheet in the app"), icons.LINK
        )
        hand_over = self.go(HandOver, game.evening)
        about = _("The whole evening, to score on another phone")
        yield list_row(_("Hand over"), hand_over, about, icons.SEND_TO_MOBILE_OUTLINED)
        if "pdf" in self._formats:
            blank = self.do(files.send_blank_sheet, self.context, game.rules, sheet.seated_names)
            yield list_row(_("Blank sheet to print"), blank, icon=icons.PRINT_OUTLINED)

    async def _text(self) -> None:
        from scorekeeper.formats.chat import chat_text
        from scorekeeper.formats.exports import file_name

        await files.send_text(self.context, chat_text(self._shared), file_name(self.sheet, "txt"))

    async def _file(self, key: str) -> None:
        from scorekeeper.formats.exports import FORMATS

        format = FORMATS[key]
        data = await files.working(self.context, format.write, self._shared)
        await self._send(format.extension, data, format.mime)
