"""An evening: what was won and lost in it, and apart from that, what is owed."""

import flet as ft

from scorekeeper.club.account import is_on_account
from scorekeeper.club.groups import Club, Group
from scorekeeper.club.settling import settle_up
from scorekeeper.club.standings import Standings, standings
from scorekeeper.club.statistics import Result
from scorekeeper.i18n import _
from scorekeeper.present.accounts import debt_text, group_name
from scorekeeper.present.standings import leaves_out
from scorekeeper.present.words import games_text
from scorekeeper.text.dates import date_text, time_text
from scorekeeper.ui.club.debts import PAYS, all_debts_row, debt_rows, hand_over_button
from scorekeeper.ui.club.incomplete import incomplete
from scorekeeper.ui.club.left_out import left_out
from scorekeeper.ui.club.on_top import top_card
from scorekeeper.ui.club.share_table import ShareTable
from scorekeeper.ui.club.standings_table import balance_lines
from scorekeeper.ui.groups.move import MoveEvening
from scorekeeper.ui.kit.controls import (
    apart,
    button,
    card,
    empty_state,
    figure_row,
    heading,
    list_card,
    list_row,
    note,
    progress,
    stack,
    text,
)
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.kit.pager import Pager
from scorekeeper.ui.kit.section import section
from scorekeeper.ui.setup.screen import SetUp
from scorekeeper.ui.sheet.game_row import game_row
from scorekeeper.ui.shell.screen import Context, Screen

_DEBTS = 6


class Evening(Screen):
    slug = "evening"

    def __init__(self, context: Context, evening: str) -> None:
        super().__init__(context)
        self._id, self._pager = evening, Pager(self)
        self._club: Club | None = None

    async def load(self) -> None:
        self._club = await self.session.groups.read()

    def draw(self) -> ft.Control:
        if (club := self._club) is None:
            return frame(self, _("Evening"), [progress(_("Reading the games"))])
        evening, group = club.evenings.get(self._id), club.group_of(self._id)
        if evening is None or group is None:
            gone = empty_state(ft.Icons.NIGHTS_STAY_OUTLINED, _("This evening has no games."))
            return frame(self, _("Evening"), [gone])
        table, day = standings(club.people, evening.results), date_text(evening.began)
        body = [
            *self._won_and_lost(table),
            *left_out(self, table.left_out),
            *incomplete(self, group),
            *(self._owed(group, table, evening.results) if table.for_money else []),
            heading(_("Games")),
            *self._pager.draw(evening.results[::-1], self._game),
            *self._move(club, group),
        ]
        last, ways = self.session.scoresheet(evening.results[-1].game), []
        size = self.viewport.capped(15, 1.2)
        if last.tally.finished and group.evenings[-1] is evening:
            label, set_up = _("Next game with other players"), self.go(SetUp, last.game)
            ways.append(button(label, set_up, "key", across=4, size=size, expand=3))
        if table.rows:
            share = self.go(ShareTable, day, _("Evening"), table.ranked_by("money"))
            ways.append(button(_("Share"), share, "filled", across=4, size=size, expand=1))
        actions = [hand_over_button(self, group.id, self._id)]
        return frame(self, day, body, actions=actions, foot=[ft.Row([*ways])] if ways else [])

    def _won_and_lost(self, table: Standings) -> list[ft.Control]:
        if not table.rows:
            waiting = _("Wins, and money if you play for stakes, will add up here as games finish.")
            return [note(waiting)]
        covers = [_("Won and lost")] if table.for_money else []
        covers.append(games_text(table.games))
        covers += [leaves_out(len(table.left_out))] if table.left_out else []
        return [
            top_card(self.viewport, table.ranked_by("money"), " · ".join(covers)),
            card(*balance_lines(self.viewport, table), padding=12, spacing=6),
        ]

    def _owed(self, group: Group, table: Standings, results: list[Result]) -> list[ft.Control]:
        off_account = [one.game for one in results if one.has_money and not one.game.on_account]
        if not any(is_on_account(result.game) for result in results):
            return self._settled_at_the_table(table)
        debts = group.account.debts
        # The debts are those of today, so an earlier evening only points to them.
        theirs = []
        if group.evenings[-1].id == self._id:
            played = {row.player for row in table.rows}
            theirs = [debt for debt in debts if played & {debt.payer, debt.payee}][:_DEBTS]
        rows = debt_rows(self, group, theirs, PAYS)
        if not debts:
            rows.append(ft.Container(apart(text(_("Nobody owes anything."))), padding=12))
        rows.append(all_debts_row(self, group, len(debts) - len(theirs) if theirs else 0))
        covers = _("All evenings together") if len(group.evenings) > 1 else ""
        return [section(_("Still owed"), covers, rows), *left_out(self, off_account)]

    def _settled_at_the_table(self, table: Standings) -> list[ft.Control]:
        if not (debts := settle_up({row.player: row.money for row in table.rows})):
            return []
        lines = (apart(text(debt_text(debt, PAYS.whole))) for debt in debts)
        why = note(_("These games leave no debt to tick off."))
        return [heading(_("Settle up")), card(*lines), why]

    def _game(self, result: Result) -> ft.Control:
        sheet, game = self.session.scoresheet(result.game), result.game
        show = self.do(self.show_game, game.id, above=True)
        row = game_row(self.viewport, sheet, time_text(game.when), show)
        if not sheet.tally.has_money:
            return row
        why = [figure_row(side.name, side.money, sheet.reason(side)) for side in sheet.by_place]
        return stack(row, ft.Container(stack(*why), padding=ft.Padding(14, 0, 14, 14)), spacing=0)

    def _move(self, club: Club, group: Group) -> list[ft.Control]:
        if len(club.groups) > 1:
            title, about = _("Move to another group"), _("Group: {name}", name=group_name(group))
        elif len(group.evenings) > 1:
            title, about = _("Keep apart from the other evenings"), ""
        else:
            return []
        move = self.go(MoveEvening, club, self._id)
        return [list_card([list_row(title, move, about, ft.Icons.CALL_SPLIT)])]
