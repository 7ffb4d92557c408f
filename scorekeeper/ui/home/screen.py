"""Home: tonight, what is owed, the season, and the way to everything else."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import flet as ft

from scorekeeper.club.evening import is_under_way
from scorekeeper.club.groups import Club, Group
from scorekeeper.club.library import Discarded
from scorekeeper.club.seasons import span_of
from scorekeeper.club.standings import Standings, game_standings, standings
from scorekeeper.club.statistics import Result, result_of
from scorekeeper.game.model import now
from scorekeeper.i18n import _
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.present.standings import leaves_out
from scorekeeper.present.words import games_text
from scorekeeper.text.dates import date_text
from scorekeeper.ui.club.debts import Debts, all_debts_row, debt_rows
from scorekeeper.ui.club.evening import Evening
from scorekeeper.ui.club.incomplete import incomplete
from scorekeeper.ui.club.standings import StandingsScreen
from scorekeeper.ui.club.standings_table import standing_lines
from scorekeeper.ui.groups.switch import GroupList, group_button
from scorekeeper.ui.home.frame import felt_viewport, home_frame
from scorekeeper.ui.home.install import install_rows
from scorekeeper.ui.home.tonight import SoFar, tonight_card
from scorekeeper.ui.home.welcome import welcome
from scorekeeper.ui.kit.banners import banner
from scorekeeper.ui.kit.controls import button, list_card, list_row
from scorekeeper.ui.kit.section import section
from scorekeeper.ui.share.hand_over import HandOver
from scorekeeper.ui.sheet.game_row import game_row
from scorekeeper.ui.shell.screen import Context, Screen
from scorekeeper.ui.transfer.backups import make_backup
from scorekeeper.ui.transfer.deleted import Deleted

_IN_PLAY, _FINISHED, _DEBTS, _PLACES = 10, 2, 2, 3
_BADGED_DEBTS = 6  # Their players' badges are told apart together.
_REMIND_AFTER = 7 * 24 * 60 * 60 * 1000


class _Past(NamedTuple):
    """What takes the whole history to work out."""

    club: Club
    season: str | None  # The name of the one that is running.
    table: Standings


def _leading(sheets: list[Scoresheet]) -> Scoresheet | None:
    """The game for the felt: tonight's, sooner than one that was left open long ago."""
    return min(sheets, key=lambda sheet: not is_under_way(sheet.game, now()), default=None)


class Home(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._evenings: dict[str, SoFar] = {}  # The one on the felt.
        self._past: _Past | None = None

    def _in_play(self) -> list[Scoresheet]:
        """Of every group, with the one last touched first."""
        sheets = islice(self.session.in_play(), _IN_PLAY)
        return sorted(sheets, key=lambda sheet: sheet.game.id != self.session.settings.open_game)

    def _latest(self, in_play: list[Scoresheet]) -> tuple[Scoresheet | None, list[Scoresheet]]:
        """The current group's game for the felt, and its last few that are finished."""
        session, most = self.session, len(in_play) + _FINISHED
        if self._past and (group := self._past.club.current):
            ours = [one for one in in_play if self._past.club.group_of(one.game.evening) is group]
            newest = (session.sheet(one.game.id) for one in group.results()[-most:][::-1])
            recent = [sheet for sheet in newest if sheet]
        else:  # The felt does not wait for the whole history.
            history, chosen = session.history, session.settings.group
            ours = [one for one in in_play if history.may_be_in(one.game, chosen)]
            recent = [one for one in history.recent(most) if history.may_be_in(one.game, chosen)]
        finished = [sheet for sheet in recent if not sheet.tally.is_open][:_FINISHED]
        return _leading([*ours, *finished]), finished

    def _add_up(self, results: Sequence[Result]) -> None:
        first, table = results[0].game, standings(self.session.roster.people, results)
        self._evenings = {first.evening: SoFar(first.when, table)}

    async def load(self) -> None:
        session = self.session
        if self._past is None and (sheet := self._latest(self._in_play())[0]):
            if sheets := await session.history.evening(sheet.game.evening):
                self._add_up([result_of(one.tally) for one in sheets])
            self.actions.redraw()
        club, season = await session.groups.read(), session.seasons.running()
        group = club.current
        results = group.results(span_of(season) if season else None) if group else []
        table = game_standings(club.people, results).ranked_by(session.settings.rank_by)
        self._past = _Past(club, season.name if season else None, table)
        if (sheet := self._latest(self._in_play())[0]) and sheet.game.evening in club.evenings:
            self._add_up(club.evenings[sheet.game.evening].results)

    def draw(self) -> ft.Control:
        in_play, past = self._in_play(), self._past
        leading, finished = self._latest(in_play)
        title = group_button(self, past.club if past else None)
        others = self._games(_("In play"), [sheet for sheet in in_play if sheet is not leading])
        # What was paid for a game is owed back once the game is deleted.
        owed = self._owed(past.club.current) if past and past.club.current else []
        if leading is None:
            first = [] if next(self.session.games(), None) else welcome(self)
            return home_frame(self, [*first, *others, *owed, *self._rest()], title=title)
        body = [*self._backup_reminder(finished), *others]
        # All that follows comes at once, so that nothing is pushed from under a finger.
        if past:
            body += [*owed, *self._season(past)]
            body += [*self._games(_("Finished"), finished), *self._rest()]
        return home_frame(self, [self._tonight(leading)], body, title)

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
        so_far, under_way = self._evenings.get(game.evening), is_under_way(game, now())
        return tonight_card(felt_viewport(self), sheet, so_far, buttons, under_way=under_way)

    def _games(self, title: str, sheets: list[Scoresheet]) -> list[ft.Control]:
        rows = [
            game_row(self.viewport, one, self._day(one), self.do(self.show_game, one.game.id))
            for one in sheets
        ]
        return [section(title, "", rows)] if rows else []

    def _day(self, sheet: Scoresheet) -> str:
        """That of its evening, however late it ran."""
        evening = self._past.club.evenings.get(sheet.game.evening) if self._past else None
        return date_text(evening.began if evening else sheet.game.when)

    def _owed(self, group: Group) -> list[ft.Control]:
        warning, account = incomplete(self, group), group.account
        if not account.debts:
            return warning
        rows = debt_rows(self, group, account.debts[:_BADGED_DEBTS])[:_DEBTS]
        rows.append(all_debts_row(self, group, len(account.debts[_DEBTS:])))
        covers = leaves_out(len(account.left_out)) if account.left_out else ""
        return [*warning, section(_("Still owed"), covers, rows)]

    def _season(self, past: _Past) -> list[ft.Control]:
        if not (table := past.table).rows:
            return []
        game = [table.card_game.name] if table.card_game and len(table.played) > 1 else []
        whole = self.go(StandingsScreen)
        rows = standing_lines(self.viewport, table, _PLACES, lambda player: whole)
        covers = " · ".join([*game, games_text(table.games)])
        return [section(past.season or _("All time"), covers, rows)]

    def _rest(self) -> list[ft.Control]:
        session, icons, rows = self.session, ft.Icons, install_rows(self)
        if deleted := session.deleted.all():
            icon = icons.RESTORE_FROM_TRASH_OUTLINED
            rows.append(list_row(_("Recently deleted"), self.go(Deleted), icon=icon))
            if self._past:  # First, or the welcome would push it off a small screen.
                rows = [*self._untold(self._past.club, deleted), *rows]
        if self._past and (group := self._past.club.current):
            if not group.account.debts and not all(one.unticked for one in group.payments):
                show = self.go(Debts, group.id)
                rows.append(list_row(_("Payments"), show, icon=icons.PAYMENTS_OUTLINED))
            # Merging can leave one group, which must still be there to take apart.
            if len(self._past.club.groups) == 1 and (group.name or len(group.records) > 1):
                rows.append(list_row(_("Groups"), self.go(GroupList), icon=icons.GROUPS_OUTLINED))
        return [list_card(rows)] if rows else []

    def _untold(self, club: Club, deleted: list[Discarded]) -> Iterator[ft.Control]:
        """A group whose last game was deleted has no other page to be handed over from."""
        # A deletion that is older than its copy here was made on the other phone.
        made_at = {deletion.id: deletion.at for deletion in club.deletions}
        last_deleted = {
            club.head_of(item.record.game.evening): item.record.game
            for item in reversed(deleted)
            if item.record and made_at.get(item.record.game.id, 0) >= item.at
        }
        for key, game in last_deleted.items():
            group = club.emptied.get(key)
            if group and (self.session.settings.phone or any(one.heard for one in group.records)):
                told = _(
                    "Tell the other phone that this game was deleted: {game}",
                    game=self.session.scoresheet(game).description,
                )
                show = self.go(HandOver, None, key)
                yield list_row(_("Hand over"), show, told, ft.Icons.SEND_TO_MOBILE_OUTLINED)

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
