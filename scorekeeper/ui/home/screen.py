"""Home: tonight, what is owed, the season, and the way to everything else."""

from itertools import islice
from typing import NamedTuple

import flet as ft

from scorekeeper.club.evening import is_under_way
from scorekeeper.club.groups import Group
from scorekeeper.club.seasons import span_of
from scorekeeper.club.standings import Standings, game_standings, standings
from scorekeeper.club.statistics import result_of
from scorekeeper.game.model import now
from scorekeeper.i18n import _
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.present.standings import leaves_out
from scorekeeper.present.words import games_text, more_text
from scorekeeper.text.dates import date_text
from scorekeeper.ui.club.debts import Debts, debt_rows
from scorekeeper.ui.club.evening import Evening
from scorekeeper.ui.club.standings import StandingsScreen
from scorekeeper.ui.club.standings_table import standing_lines
from scorekeeper.ui.home.frame import felt_viewport, home_frame
from scorekeeper.ui.home.install import install_rows
from scorekeeper.ui.home.tonight import tonight_card
from scorekeeper.ui.home.welcome import welcome
from scorekeeper.ui.kit.banners import banner
from scorekeeper.ui.kit.controls import button, list_card, list_row, note, tappable, text
from scorekeeper.ui.kit.section import section
from scorekeeper.ui.sheet.game_row import game_row
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.screen import Context, Screen
from scorekeeper.ui.transfer.backups import make_backup
from scorekeeper.ui.transfer.deleted import Deleted

_IN_PLAY, _FINISHED, _DEBTS, _PLACES = 10, 2, 2, 3
_BADGED_DEBTS = 6  # Their players' badges are told apart together.
_REMIND_AFTER = 7 * 24 * 60 * 60 * 1000


class _Past(NamedTuple):
    """What takes the whole history to work out."""

    ledger: Group | None
    season: str | None  # The name of the one that is running.
    table: Standings


def _leading(sheets: list[Scoresheet]) -> Scoresheet | None:
    """The game for the felt: tonight's, sooner than one that was left open long ago."""
    return min(sheets, key=lambda sheet: not is_under_way(sheet.game, now()), default=None)


class Home(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._balances: dict[str, Standings] = {}  # Of the evening on the felt.
        self._past: _Past | None = None

    def _latest(self) -> tuple[list[Scoresheet], list[Scoresheet]]:
        """The games in play, with the one last touched first, and the last few finished."""
        in_play = list(islice(self.session.in_play(), _IN_PLAY))
        in_play.sort(key=lambda sheet: sheet.game.id != self.session.settings.open_game)
        recent = self.session.history.recent(len(in_play) + _FINISHED)
        return in_play, [sheet for sheet in recent if not sheet.tally.is_open][:_FINISHED]

    async def load(self) -> None:
        session, (in_play, finished) = self.session, self._latest()
        if sheet := _leading([*in_play, *finished]):
            sheets = await session.history.evening(sheet.game.evening)
            self._balances = {
                sheet.game.evening: standings(
                    session.roster.people, (result_of(one.tally) for one in sheets)
                )
            }
            self.actions.redraw()
        ledger, season = await session.groups.current(), session.seasons.running()
        table = game_standings(
            session.roster.people,
            ledger.results(span_of(season) if season else None) if ledger else [],
        )
        self._past = _Past(ledger, season.name if season else None, table)

    def draw(self) -> ft.Control:
        in_play, finished = self._latest()
        if not (leading := _leading([*in_play, *finished])):
            # What was paid for a game is owed back once the game is deleted.
            owed = self._owed(self._past.ledger) if self._past else []
            return home_frame(self, [*welcome(self), *owed, *self._rest()])
        body = [
            *self._backup_reminder(finished),
            *self._games(_("In play"), [sheet for sheet in in_play if sheet is not leading]),
        ]
        # All that follows comes at once, so that nothing is pushed from under a finger.
        if past := self._past:
            body += [*self._owed(past.ledger), *self._season(past)]
            body += [*self._games(_("Finished"), finished), *self._rest()]
        return home_frame(self, [self._tonight(leading)], body)

    def _tonight(self, sheet: Scoresheet) -> ft.Control:
        game, show = sheet.game, self.do(self.show_game, sheet.game.id)
        size = self.viewport.capped(16, 1.4)
        buttons = [button(_("Continue"), show, "marigold", size=size, expand=True)]
        if not sheet.tally.is_open:
            label = _("Settle up") if game.rules.stakes.on else _("Evening")
            evening = self.go(Evening, game.evening)
            buttons = [
                button(_("Result"), show, "white", size=size, across=6, expand=True),
                button(label, evening, "marigold", size=size, across=6, expand=True),
            ]
        balance, under_way = self._balances.get(game.evening), is_under_way(game, now())
        return tonight_card(felt_viewport(self), sheet, balance, buttons, under_way=under_way)

    def _games(self, title: str, sheets: list[Scoresheet]) -> list[ft.Control]:
        rows = [
            game_row(
                self.viewport, one, date_text(one.game.when), self.do(self.show_game, one.game.id)
            )
            for one in sheets
        ]
        return [section(title, "", rows)] if rows else []

    def _owed(self, ledger: Group | None) -> list[ft.Control]:
        if not ledger or not (debts := ledger.account.debts):
            return []
        rows = debt_rows(self, ledger, debts[:_BADGED_DEBTS])[:_DEBTS]
        more = len(debts[_DEBTS:])
        rest = more_text(more) if more else ""
        words = text(_("All debts and payments"), 14, theme.ACCENT, strong=True, expand=True)
        line = ft.Row([words, note(rest, visible=bool(rest))], expand=True)
        rows.append(tappable(line, self.go(Debts), "row", 12))
        covers = leaves_out(len(ledger.account.left_out)) if ledger.account.left_out else ""
        return [section(_("Still owed"), covers, rows)]

    def _season(self, past: _Past) -> list[ft.Control]:
        if not (table := past.table).rows:
            return []
        game = [table.card_game.name] if table.card_game and len(table.played) > 1 else []
        whole = self.go(StandingsScreen)
        rows = standing_lines(self.viewport, table, _PLACES, lambda player: whole, brief=True)
        covers = " · ".join([*game, games_text(table.games)])
        return [section(past.season or _("All time"), covers, rows)]

    def _rest(self) -> list[ft.Control]:
        session, icons, rows = self.session, ft.Icons, install_rows(self)
        if session.deleted.all():
            icon = icons.RESTORE_FROM_TRASH_OUTLINED
            rows.append(list_row(_("Recently deleted"), self.go(Deleted), icon=icon))
        if self._past and self._past.ledger and self._past.ledger.payments:
            rows.append(list_row(_("Payments"), self.go(Debts), icon=icons.PAYMENTS_OUTLINED))
        return [list_card(rows)] if rows else []

    def _backup_reminder(self, finished: list[Scoresheet]) -> list[ft.Control]:
        asked = self.session.settings.backup_asked
        unsaved = any(sheet.game.updated > asked for sheet in finished)
        if self.context.host.storage_is_kept or not unsaved or now() - asked < _REMIND_AFTER:
            return []
        later = self.do(lambda: self.session.change_settings(backup_asked=now()))
        return [
            banner(
                _(
                    "This browser may clear your games when space runs short. A backup keeps them"
                    " safe."
                ),
                (_("Later"), later),
                (_("Make a backup"), self.do(make_backup, self.context)),
            )
        ]
