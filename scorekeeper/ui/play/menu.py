"""Everything else that can be done with a game."""

from collections.abc import Iterator
from functools import partial

import flet as ft

from scorekeeper.game import entry, rearranging
from scorekeeper.game.model import Game
from scorekeeper.i18n import _
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.text.dates import date_text
from scorekeeper.ui.club.evening import Evening
from scorekeeper.ui.kit.controls import choice, heading, list_card, list_row, wrap
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.play.invite import Invite
from scorekeeper.ui.play.marks import Marks
from scorekeeper.ui.play.rounds import Rounds
from scorekeeper.ui.play.when import GameDate, GameEvening
from scorekeeper.ui.rules.in_game import change_rules
from scorekeeper.ui.share.hand_over import HandOver
from scorekeeper.ui.share.screen import Share
from scorekeeper.ui.sheet.chart import chart_card
from scorekeeper.ui.sheet.game_screen import GameScreen
from scorekeeper.ui.shell.screen import Context


class GameMenu(GameScreen):
    slug = "menu"

    def __init__(self, context: Context, game_id: str, open_round: int | None = None) -> None:
        super().__init__(context, game_id)
        self._open_round = open_round

    def draw_game(self, sheet: Scoresheet) -> ft.Control:
        body = [list_card(list(self._playing(sheet))), list_card(list(self._mending(sheet.game)))]
        if not sheet.tally.finished:
            body += [heading(_("Dealer for this round")), wrap(*self._dealers(sheet))]
        return frame(self, _("This game"), [*body, *chart_card(self.viewport, sheet)])

    def _playing(self, sheet: Scoresheet) -> Iterator[ft.Control]:
        game, icons, go = sheet.game, ft.Icons, self.go
        marks, hand_over = self.do(self._replace, Marks), go(HandOver, game.evening)
        yield list_row(_("Foul, adjustment or redeal"), marks, icon=icons.OUTLINED_FLAG)
        yield list_row(_("Share the scoresheet"), go(Share, game.id), icon=icons.IOS_SHARE)
        yield list_row(_("Hand over"), hand_over, icon=icons.SEND_TO_MOBILE_OUTLINED)
        if self.context.host.watch_link:
            yield list_row(_("Let the others watch"), go(Invite, game.id), icon=icons.QR_CODE)
        yield list_row(
            _("This evening"), go(Evening, game.evening), icon=icons.NIGHTS_STAY_OUTLINED
        )
        yield list_row(_("Change the rules"), self.do(change_rules, self), icon=icons.TUNE)
        if sheet.tally.rows and not sheet.tally.finished:
            finish = self.do(self.move_and_leave, entry.finish)
            yield list_row(_("Finish the game now"), finish, icon=icons.SPORTS_SCORE)
        count = self.do(self.move_and_leave, entry.count_again if game.uncounted else entry.abandon)
        if game.uncounted:
            yield list_row(_("Count this game"), count, icon=icons.CHECK)
        else:
            yield list_row(_("Keep it without counting"), count, icon=icons.BLOCK)
        yield list_row(_("Delete this game"), self.do(self._delete), icon=icons.DELETE_OUTLINE)

    def _mending(self, game: Game) -> Iterator[ft.Control]:
        icons, rounds = ft.Icons, self.do(self._replace, Rounds)
        date, evening = self.go(GameDate, game.id), self.go(GameEvening, game.id)
        yield list_row(_("Add or remove a round"), rounds, icon=icons.PLAYLIST_ADD)
        yield list_row(_("Set the date"), date, date_text(game.when), icons.EVENT_OUTLINED)
        yield list_row(_("Move to another evening"), evening, icon=icons.DRIVE_FILE_MOVE_OUTLINED)
        if game.rules.stakes.on and not game.on_account:
            owe = self.do(self._put_on_account)
            yield list_row(_("Add its money to the debts"), owe, icon=icons.PAYMENTS_OUTLINED)

    def _dealers(self, sheet: Scoresheet) -> Iterator[ft.Control]:
        dealer = sheet.game.dealer(len(sheet.tally.rows))
        for seat, name in enumerate(sheet.seated_names):
            deal = self.do(self.move_and_leave, partial(entry.set_dealer, seat=seat))
            yield choice(name, seat == dealer, deal, _("{name} deals", name=name))

    def _replace(self, screen: type[Marks | Rounds]) -> None:
        self.nav.replace(screen(self.context, self.game_id, self._open_round))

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
