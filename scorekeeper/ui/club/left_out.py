"""Beside a sum: the games that it does not cover."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from scorekeeper.game.model import Game
from scorekeeper.i18n import _
from scorekeeper.present.standings import leaves_out
from scorekeeper.ui.kit.controls import list_card, list_row
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.kit.pager import Pager
from scorekeeper.ui.shell.screen import Context, Screen

_NAMED_IN_PLACE = 3


def _row(screen: Screen, game: Game) -> ft.Control:
    sheet = screen.session.scoresheet(game)
    about = sheet.description
    if game.uncounted:
        title = _("Left out: a game that is not counted")
    elif sheet.tally.finished:
        title = _("Left out: a game that leaves no debt")
    else:
        title, about = _("Left out: an unfinished game"), f"{about} · {sheet.progress}"
    show = screen.do(screen.show_game, game.id, above=True)
    return list_row(title, show, about, ft.Icons.INFO_OUTLINE)


def left_out(screen: Screen, games: Sequence[Game]) -> list[ft.Control]:
    if len(games) > _NAMED_IN_PLACE:
        show = screen.go(_LeftOut, games)
        return [list_card([list_row(leaves_out(len(games)), show, icon=ft.Icons.INFO_OUTLINE)])]
    return [list_card([_row(screen, game) for game in games])] if games else []


class _LeftOut(Screen):
    slug = "left-out"

    def __init__(self, context: Context, games: Sequence[Game]) -> None:
        super().__init__(context)
        self._games, self._pager = games[::-1], Pager(self)

    def draw(self) -> ft.Control:
        body = self._pager.draw(self._games, partial(_row, self))
        return frame(self, leaves_out(len(self._games)), body)
