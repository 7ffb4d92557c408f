"""An evening's games, its running balance, and settling up."""

import flet as ft

from scorekeeper.club.groups import Group
from scorekeeper.club.standings import Standings, standings
from scorekeeper.club.statistics import result_of
from scorekeeper.i18n import _
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.present.standings import leaves_out
from scorekeeper.present.words import games_text
from scorekeeper.text.dates import date_text, time_text
from scorekeeper.ui.club.debts import debt_rows
from scorekeeper.ui.club.left_out import left_out
from scorekeeper.ui.club.on_top import top_card
from scorekeeper.ui.club.share_table import ShareTable
from scorekeeper.ui.club.standings_table import balance_lines
from scorekeeper.ui.kit import files
from scorekeeper.ui.kit.controls import (
    button,
    card,
    empty_state,
    figure_row,
    heading,
    list_card,
    note,
    progress,
    stack,
)
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.setup.screen import SetUp
from scorekeeper.ui.share.hand_over import HandOver
from scorekeeper.ui.sheet.game_row import game_row
from scorekeeper.ui.shell.part import Part
from scorekeeper.ui.shell.screen import Context, Screen
from scorekeeper.ui.shell.viewport import Viewport

_GAMES_SHOWN = 30


class Evening(Screen):
    slug = "evening"

    def __init__(self, context: Context, evening: str) -> None:
        super().__init__(context)
        self._evening = evening
        self._sheets: list[Scoresheet] | None = None
        self._ledger: Group | None = None

    async def load(self) -> None:
        sheets = await self.session.history.evening(self._evening)
        on_account = any(sheet.game.on_account and sheet.game.rules.stakes.on for sheet in sheets)
        ledger = (await self.session.groups.read()).group_of(self._evening) if on_account else None
        self._sheets, self._ledger = sheets, ledger

    def draw(self) -> ft.Control:
        sheets = self._sheets
        if not sheets:
            gone = empty_state(ft.Icons.NIGHTS_STAY_OUTLINED, _("This evening has no games."))
            return frame(
                self, _("Evening"), [progress(_("Reading the games")) if sheets is None else gone]
            )
        last = sheets[-1]
        swap = (
            [button(_("Next game with other players"), self.go(SetUp, last.game))]
            if last.tally.finished
            else []
        )
        hand_over = button(
            _("Hand over"),
            self.go(HandOver, self._evening),
            "plain",
            across=8,
            size=self.viewport.capped(15, 1.1),
        )
        body = [_body(self, self.viewport, sheets, self._ledger)]
        return frame(self, date_text(sheets[0].game.when), body, actions=[hand_over], foot=swap)

    def _table(self, sheets: list[Scoresheet]) -> Standings:
        return standings(self.session.roster.people, (result_of(sheet.tally) for sheet in sheets))

    def body(
        self, viewport: Viewport, sheets: list[Scoresheet], ledger: Group | None
    ) -> ft.Control:
        table = self._table(sheets)
        rows = balance_lines(viewport, table)
        waiting = _("Wins, and money if you play for stakes, will add up here as games finish.")
        body = [
            *([_banner(viewport, table)] if rows else []),
            *(self._settling(table, ledger, sheets) if table.for_money else []),
            heading(_("Balance") if table.for_money else _("Wins")),
            card(*rows, spacing=10) if rows else note(waiting),
            *left_out(self, table.left_out),
            *(
                [button(_("Share a picture"), self.do(self._show_card, sheets), "tinted")]
                if rows
                else []
            ),
            heading(_("Games")),
        ]
        return stack(*body, *map(self._game, sheets[::-1][:_GAMES_SHOWN]), spacing=12)

    def _settling(self, table, group, sheets):
        debts = group.account.debts if group else []
        return [heading(_("Still owed")), list_card(debt_rows(self, group, debts))] if debts else []

    def _game(self, sheet: Scoresheet) -> ft.Control:
        game = sheet.game
        show = self.do(self.show_game, game.id, above=True)
        rows = [game_row(self.viewport, sheet, time_text(game.when), show)]
        if sheet.tally.has_money:
            why = [figure_row(side.name, side.money, sheet.reason(side)) for side in sheet.by_place]
            rows.append(ft.Container(stack(*why), padding=14))
        return list_card(rows)

    def _show_card(self, sheets: list[Scoresheet]) -> None:
        table = self._table(sheets)
        self.open(ShareTable, date_text(sheets[0].game.when), _("Evening"), table)

    async def _share(self, when: int, lines: list[str]) -> None:
        title = f"{_('Settle up')}, {date_text(when)}"
        await files.send_text(self.context, "\n".join([title, *lines]), "settle-up.txt")


_body = Part(Evening.body)


def _banner(viewport: Viewport, table: Standings) -> ft.Control:
    covers = [
        games_text(table.games),
        *([leaves_out(len(table.left_out))] if table.left_out else []),
    ]
    return top_card(viewport, table, " · ".join(covers), by_money=table.for_money)
