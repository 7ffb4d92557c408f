"""Everything else that can be done with a game: a short menu, and two longer lists under it."""

from collections.abc import Callable, Iterator
from functools import partial

import flet as ft

from scorekeeper.game import entry, rearranging
from scorekeeper.game.model import Game
from scorekeeper.i18n import _
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.text.dates import date_text
from scorekeeper.ui.club.evening import Evening
from scorekeeper.ui.kit.controls import list_card, list_row
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.play.hand import HandScreen, last_round_offer
from scorekeeper.ui.play.invite import Invite
from scorekeeper.ui.play.marks import Marks
from scorekeeper.ui.play.rounds import Rounds
from scorekeeper.ui.play.when import GameDate, GameEvening
from scorekeeper.ui.play.who_plays import WhoPlays
from scorekeeper.ui.rules.help import Help
from scorekeeper.ui.rules.in_game import change_rules
from scorekeeper.ui.share.hand_over import HandOver
from scorekeeper.ui.share.screen import Share
from scorekeeper.ui.sheet.game_screen import GameScreen
from scorekeeper.ui.shell.actions import Handler
from scorekeeper.ui.shell.screen import Context


class _Menu(GameScreen):
    def __init__(self, context: Context, game_id: str, open_round: int | None = None) -> None:
        """`open_round` is the past round that is on the pad."""
        super().__init__(context, game_id)
        self._open_round = open_round

    def _instead(self, screen: Callable[..., GameScreen], *args: object) -> Handler:
        """Opens a screen in this one's place, so that it leads straight back to the game."""
        return self.do(lambda: self.nav.replace(screen(self.context, self.game_id, *args)))

    def _round_rows(self) -> list[ft.Control]:
        marks, hand = (self._instead(screen, self._open_round) for screen in (Marks, HandScreen))
        return [
            list_row(_("Foul, adjustment or redeal"), marks, icon=ft.Icons.OUTLINED_FLAG),
            list_row(_("Cards and trumps"), hand, icon=ft.Icons.STYLE_OUTLINED),
        ]


class GameMenu(_Menu):
    slug = "menu"

    def draw_game(self, sheet: Scoresheet) -> ft.Control:
        icons, more = ft.Icons, self._instead(_More, self._open_round)
        rows = [
            list_row(_("Who plays"), self._instead(WhoPlays), icon=icons.GROUP_OUTLINED),
            list_row(_("Share or hand over"), self._instead(_Sharing), icon=icons.IOS_SHARE),
            *(self._ending(sheet) if self._open_round is None else self._round_rows()),
            list_row(
                _("How to play"),
                self.go(Help, sheet.game.rules, sheet.tally.dealt_to),
                icon=icons.HELP_OUTLINE,
            ),
            list_row(_("More"), more, icon=icons.MORE_HORIZ),
        ]
        return frame(self, _("This game"), [list_card(rows)])

    def _ending(self, sheet: Scoresheet) -> Iterator[ft.Control]:
        for label, on_click in last_round_offer(self, sheet):
            yield list_row(label, on_click, icon=ft.Icons.LAST_PAGE)
        if sheet.tally.rows and not sheet.tally.finished:
            finish = self.do(self.move_and_leave, entry.finish)
            yield list_row(_("Finish the game now"), finish, icon=ft.Icons.SPORTS_SCORE)


class _Sharing(GameScreen):
    slug = "send"

    def draw_game(self, sheet: Scoresheet) -> ft.Control:
        game, icons, go = sheet.game, ft.Icons, self.go
        rows = [
            list_row(_("Share the scoresheet"), go(Share, game.id), icon=icons.IOS_SHARE),
            list_row(
                _("Hand over"), go(HandOver, game.evening), icon=icons.SEND_TO_MOBILE_OUTLINED
            ),
        ]
        if self.context.host.watch_link:
            invite = go(Invite, game.id)
            rows.append(list_row(_("Let the others watch"), invite, icon=icons.QR_CODE))
        return frame(self, _("Share or hand over"), [list_card(rows)])


class _More(_Menu):
    slug = "more"

    def draw_game(self, sheet: Scoresheet) -> ft.Control:
        game, icons = sheet.game, ft.Icons
        evening = self.go(Evening, game.evening)
        playing = [
            *self._round_rows(),
            list_row(_("Change the rules"), self.do(change_rules, self), icon=icons.TUNE),
            list_row(_("This evening"), evening, icon=icons.NIGHTS_STAY_OUTLINED),
        ]
        delete = list_row(_("Delete this game"), self.do(self._delete), icon=icons.DELETE_OUTLINE)
        lists = playing, list(self._repairs(game)), [delete]
        return frame(self, _("More"), [list_card(rows) for rows in lists])

    def _repairs(self, game: Game) -> Iterator[ft.Control]:
        icons, rounds = ft.Icons, self._instead(Rounds, self._open_round)
        date, evening = self.go(GameDate, game.id), self.go(GameEvening, game.id)
        yield list_row(_("Add or remove a round"), rounds, icon=icons.PLAYLIST_ADD)
        yield list_row(_("Set the date"), date, date_text(game.when), icons.EVENT_OUTLINED)
        yield list_row(_("Move to another evening"), evening, icon=icons.DRIVE_FILE_MOVE_OUTLINED)
        if game.rules.stakes.on and not game.on_account:
            owe = self.do(self._put_on_account)
            yield list_row(_("Add its money to the debts"), owe, icon=icons.PAYMENTS_OUTLINED)
        count = self.do(self.move_and_leave, entry.count_again if game.uncounted else entry.abandon)
        if game.uncounted:
            yield list_row(_("Count this game"), count, icon=icons.CHECK)
        else:
            yield list_row(_("Keep this game without counting"), count, icon=icons.BLOCK)

    async def _put_on_account(self) -> None:
        await self.move_and_leave(rearranging.put_on_account)
        undo = partial(self.session.undo, self.game_id)
        self.notices.say(_("Its money is still owed"), undo, brief=True)

    async def _delete(self) -> None:
        key = await self.session.delete(self.game_id)
        of_games = (screen for screen in self.nav.stack if isinstance(screen, GameScreen))
        self.nav.leave(next(screen for screen in of_games if screen.game_id == self.game_id))
        undo = partial(self.session.deleted.put_back, key)
        self.notices.say(_("Game moved to Recently deleted."), undo)
