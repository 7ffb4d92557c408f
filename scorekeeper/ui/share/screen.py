"""Sending a game's scoresheet, or the game itself."""

from functools import partial
from typing import Any

import flet as ft

from scorekeeper.i18n import _
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.ui.kit import files
from scorekeeper.ui.kit.controls import button, list_card, list_row, named
from scorekeeper.ui.kit.files import money_switch
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.share.hand_over import HandOver, Send
from scorekeeper.ui.share.share_card import WIDTH
from scorekeeper.ui.sheet.game_screen import GameScreen
from scorekeeper.ui.shell.actions import Handler
from scorekeeper.ui.shell.part import Part
from scorekeeper.ui.shell.screen import Context
from scorekeeper.ui.shell.viewport import Viewport


@Part
def _card(viewport: Viewport, sheet: Scoresheet, shot: ft.Ref[Any]) -> ft.Control:
    from scorekeeper.ui.share.game_card import game_card

    return game_card(viewport, sheet, shot)


@Part
def _whole_sheet(viewport: Viewport, sheet: Scoresheet, shot: ft.Ref[Any]) -> ft.Control:
    from scorekeeper.ui.share.picture import picture

    captured = ft.Screenshot(content=picture(viewport, sheet), ref=shot)
    return named(_("The scoresheet as a picture"), captured, image=True, container=True)


def _as_shared(screen: GameScreen) -> Scoresheet:
    return screen.sheet if screen.session.settings.shares_money else screen.sheet.without_money()


async def _send(screen: GameScreen, extension: str, data: bytes, mime: str) -> None:
    from scorekeeper.formats.exports import file_name

    await screen.context.device.send_file(file_name(screen.sheet, extension), data, mime)


class _SheetPicture(GameScreen):
    slug = "sheet"

    def __init__(self, context: Context, game_id: str) -> None:
        super().__init__(context, game_id)
        self._shot = ft.Ref[ft.Screenshot]()

    def draw_game(self, sheet: Scoresheet) -> ft.Control:
        send = button(_("Picture"), self.do(self._picture), "filled")
        whole = _whole_sheet(self.viewport, _as_shared(self), self._shot)
        return frame(self, _("The full sheet"), [whole], foot=[send])

    async def _picture(self) -> None:
        await _send(self, "png", await files.capture(self._shot, self.viewport.column), "image/png")


class Share(GameScreen):
    slug = "share"

    def __init__(self, context: Context, game_id: str) -> None:
        super().__init__(context, game_id)
        self._shot = ft.Ref[ft.Screenshot]()
        self._has = {key: files.can_write(key) for key in ("pdf", "xlsx", "csv", "json")}

    def draw_game(self, sheet: Scoresheet) -> ft.Control:
        game, icons = sheet.game, ft.Icons
        labels = {"pdf": "PDF", "xlsx": "Excel", "csv": "CSV", "json": "JSON"}

        def wide(label: str, on_click: Handler, main: bool = False) -> ft.Control:
            size = self.viewport.capped(15, 1.4)
            return button(
                label, on_click, "filled" if main else "key", across=2, size=size, expand=True
            )

        this_game = partial(self.session.sender.game, game.id, on_account=False)
        result = self.go(Send, _("This game as a link"), sheet.result, this_game)
        rows = [
            list_row(
                _("The full sheet as a picture"),
                self.go(_SheetPicture, game.id),
                icon=icons.GRID_ON,
            ),
            list_row(
                _("This game as a link"), result, _("It opens the sheet in the app"), icons.LINK
            ),
            list_row(
                _("Hand over"),
                self.go(HandOver, game.evening),
                _("The whole evening, to score on another phone"),
                icons.SEND_TO_MOBILE_OUTLINED,
            ),
        ]
        if self._has["pdf"]:
            blank = self.do(files.send_blank_sheet, self.context, game.rules, sheet.seated_names)
            rows.append(list_row(_("Blank sheet to print"), blank, icon=icons.PRINT_OUTLINED))
        body = [
            ft.Row(
                [
                    wide(_("Picture"), self.do(self._picture), True),
                    wide(_("Text"), self.do(self._text), True),
                ],
                spacing=8,
            ),
            ft.Row(
                [
                    wide(labels[key], self.do(self._file, key))
                    for key, has in self._has.items()
                    if has
                ],
                spacing=8,
            ),
            *([money_switch(self)] if game.rules.stakes.on else []),
            _card(self.viewport, _as_shared(self), self._shot),
            list_card(rows),
        ]
        return frame(self, _("Share"), body)

    async def _picture(self) -> None:
        await _send(self, "png", await files.capture(self._shot, WIDTH), "image/png")

    async def _text(self) -> None:
        from scorekeeper.formats.chat import chat_text
        from scorekeeper.formats.exports import file_name

        await files.send_text(
            self.context, chat_text(_as_shared(self)), file_name(self.sheet, "txt")
        )

    async def _file(self, key: str) -> None:
        from scorekeeper.formats.exports import FORMATS

        format = FORMATS[key]
        await _send(
            self,
            format.extension,
            await files.working(self.context, format.write, _as_shared(self)),
            format.mime,
        )
