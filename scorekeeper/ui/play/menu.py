"""Everything else that can be done with a game."""

from functools import partial

import flet as ft

from scorekeeper.game import entry, rearranging
from scorekeeper.i18n import _
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.session import Move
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
        game, icons = sheet.game, ft.Icons
        marks, rounds = self.do(self._replace, Marks), self.do(self._replace, Rounds)
        this_game = [
            list_row(_("Foul, adjustment or redeal"), marks, icon=icons.OUTLINED_FLAG),
            list_row(_("Share the scoresheet"), self.go(Share, game.id), icon=icons.IOS_SHARE),
            list_row(
                _("Hand over"), self.go(HandOver, game.evening), icon=icons.SEND_TO_MOBILE_OUTLINED
            ),
        ]
        if self.context.host.watch_link:
            this_game.append(
                list_row(_("Let the others watch"), self.go(Invite, game.id), icon=icons.QR_CODE)
            )
        this_game += [
            list_row(
                _("This evening"), self.go(Evening, game.evening), icon=icons.NIGHTS_STAY_OUTLINED
            ),
            list_row(_("Change the rules"), self.do(change_rules, self), icon=icons.TUNE),
        ]
        if sheet.tally.rows and not sheet.tally.finished:
            finish = self.do(self._move_and_leave, entry.finish)
            this_game.append(list_row(_("Finish the game now"), finish, icon=icons.SPORTS_SCORE))
        counting = (
            list_row(
                _("Count this game"),
                self.do(self._move_and_leave, entry.count_again),
                icon=icons.CHECK,
            )
            if game.uncounted
            else list_row(
                _("Keep it without counting"),
                self.do(self._move_and_leave, entry.abandon),
                icon=icons.BLOCK,
            )
        )
        this_game += [
            counting,
            list_row(_("Delete this game"), self.do(self._delete), icon=icons.DELETE_OUTLINE),
        ]
        mending = [
            list_row(_("Add or remove a round"), rounds, icon=icons.PLAYLIST_ADD),
            list_row(
                _("Set the date"),
                self.go(GameDate, game.id),
                date_text(game.when),
                icons.EVENT_OUTLINED,
            ),
            list_row(
                _("Move to another evening"),
                self.go(GameEvening, game.id),
                icon=icons.DRIVE_FILE_MOVE_OUTLINED,
            ),
        ]
        if game.rules.stakes.on and not game.on_account:
            owe = self.do(self._put_on_account)
            mending.append(
                list_row(_("Add its money to the debts"), owe, icon=icons.PAYMENTS_OUTLINED)
            )

        body = [list_card(this_game), list_card(mending)]
        if not sheet.tally.finished:
            dealer = game.dealer(len(sheet.tally.rows))
            seats = [
                choice(
                    name,
                    seat == dealer,
                    self.do(self._move_and_leave, partial(entry.set_dealer, seat=seat)),
                    _("{name} deals", name=name),
                )
                for seat, name in enumerate(sheet.seated_names)
            ]
            body += [heading(_("Dealer for this round")), wrap(*seats)]
        return frame(self, _("This game"), [*body, *chart_card(self.viewport, sheet)])

    def _replace(self, screen: type[Marks | Rounds]) -> None:
        self.nav.replace(screen(self.context, self.game_id, self._open_round))

    async def _move_and_leave(self, move: Move) -> None:
        await self.move(move)
        self.leave()

    async def _put_on_account(self) -> None:
        await self._move_and_leave(rearranging.put_on_account)
        undo = partial(self.session.undo, self.game_id)
        self.notices.say(_("Its money is still owed"), undo, brief=True)

    async def _delete(self) -> None:
        key = await self.session.delete(self.game_id)
        nav = self.nav
        nav.leave(
            next(s for s in nav.stack if isinstance(s, GameScreen) and s.game_id == self.game_id)
        )
        self.notices.say(
            _("Game moved to Recently deleted."), partial(self.session.deleted.put_back, key)
        )
