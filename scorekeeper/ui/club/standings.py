"""Who is winning in the current group: in a season, and of all time."""

import flet as ft

from scorekeeper.club.groups import Group
from scorekeeper.club.library import Season
from scorekeeper.club.people import Player
from scorekeeper.club.seasons import span_of
from scorekeeper.club.standings import Standings, game_standings
from scorekeeper.game.model import now
from scorekeeper.i18n import _, in_line
from scorekeeper.present.accounts import group_name
from scorekeeper.present.standings import RANKINGS, pair_lines, ranking_text, season_days
from scorekeeper.present.words import games_text
from scorekeeper.rules.presets import CardGame
from scorekeeper.text.dates import date_text
from scorekeeper.ui.club.evening import Evening
from scorekeeper.ui.club.left_out import left_out
from scorekeeper.ui.club.on_top import top_card
from scorekeeper.ui.club.players import PlayerPage
from scorekeeper.ui.club.season import SeasonEditor
from scorekeeper.ui.club.share_table import ShareTable
from scorekeeper.ui.club.standings_table import pair_row, standing_lines
from scorekeeper.ui.kit.choice_row import Key, choice_row
from scorekeeper.ui.kit.controls import (
    button,
    card,
    choice,
    empty_state,
    heading,
    list_card,
    note,
    progress,
    wrap,
)
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.shell.actions import Handler
from scorekeeper.ui.shell.screen import Context, Screen

_ALL_TIME = "all"
_PAGE = 24


class StandingsScreen(Screen):
    slug = "standings"

    def __init__(self, context: Context) -> None:
        """Opens on the season that is running, or else on all time."""
        super().__init__(context)
        running = self.session.seasons.running()
        self._scope = running.id if running else _ALL_TIME
        self._game: CardGame | None = None
        self._group: Group | None = None
        self._group_name = ""  # Only where there are several.
        self._table: Standings | None = None
        self._shown = _PAGE

    @property
    def _season(self) -> Season | None:
        return next((one for one in self.session.seasons.all() if one.id == self._scope), None)

    def follow(self) -> None:
        if self._season is None:
            self._scope = _ALL_TIME

    async def load(self) -> None:
        span = span_of(season) if (season := self._season) else None
        club = await self.session.groups.read()
        self._group = group = club.current
        self._group_name = group_name(group) if group and len(club.groups) > 1 else ""
        results = group.results(span) if group else []
        self._table = game_standings(self.session.roster.people, results, self._game)

    def _show(self, scope: str) -> None:
        self._scope, self._table, self._shown = scope, None, _PAGE
        self.context.reload()

    def _pick(self, game: CardGame) -> None:
        self._game, self._shown = game, _PAGE
        self.context.reload()

    def _days(self) -> str:
        return season_days(season) if (season := self._season) else date_text(now())

    def _share(self, table: Standings) -> None:
        title = season.name if (season := self._season) else _("All time")
        if self._group_name:
            title = f"{in_line(self._group_name)} · {in_line(title)}"
        self.open(ShareTable, title, self._days(), table)

    def _scopes(self) -> ft.Control:
        scopes = {_ALL_TIME: _("All time")} | {s.id: s.name for s in self.session.seasons.all()}
        choices = [
            choice(name, key == self._scope, self.do(self._show, key))
            for key, name in scopes.items()
        ]
        if self._group and (tonight := self._group.under_way(now())):
            choices.insert(0, choice(_("Tonight"), False, self.go(Evening, tonight.id)))
        return wrap(*choices)

    def _games(self, table: Standings) -> list[ft.Control]:
        games = [
            Key(game.short_name, game == table.card_game, self.do(self._pick, game), game.name)
            for game in table.played
        ]
        return [choice_row(self.viewport, games, "games")] if len(games) > 1 else []

    def _rankings(self, table: Standings) -> ft.Control:
        change = self.session.change_settings
        keys = [
            Key(_(RANKINGS[one]), one == table.rank_by, self.do(change, rank_by=one))
            for one in table.rankings
        ]
        return choice_row(self.viewport, keys, "rankings")

    def draw(self) -> ft.Control:
        new = button(
            f"+ {_('New season')}",
            self.go(SeasonEditor, None, self._show),
            "plain",
            name=_("New season"),
            across=8,
            size=self.viewport.capped(14, 1.1),
        )
        body = [heading(self._group_name)] if self._group_name else []
        body.append(self._scopes())
        foot = []
        if self._table is None:
            body.append(progress(_("Reading the games")))
        else:
            table = self._table.ranked_by(self.session.settings.rank_by)
            body += [*self._games(table), *self._parts(table)]
            if table.rows:
                foot.append(button(_("Share"), self.do(self._share, table), "filled"))
        if season := self._season:
            body.append(button(_("Change this season"), self.go(SeasonEditor, season, self._show)))
        return frame(self, _("Standings"), body, actions=[new], foot=foot)

    def _parts(self, table: Standings) -> list[ft.Control]:
        if not table.rows:
            none = empty_state(
                ft.Icons.LEADERBOARD_OUTLINED, _("The table fills as games are finished.")
            )
            return [none, *left_out(self, table.left_out)]
        parts = [
            top_card(self.viewport, table, f"{games_text(table.games)} · {self._days()}"),
            self._rankings(table),
            list_card(standing_lines(self.viewport, table, self._shown, self._on_tap)),
        ]
        if len(table.rows) > self._shown:
            parts.append(
                button(_("Show more"), self.do(setattr, self, "_shown", self._shown + _PAGE))
            )
        if pairs := [pair_row(pair, self.viewport.capped(14, 1.5)) for pair in pair_lines(table)]:
            parts += [heading(_("Pair against pair")), card(*pairs, spacing=14)]
        about = ranking_text(table)
        if not table.points_compare:
            about += f" {_('Points are left off, as these games were scored in different ways.')}"
        return [*parts, *left_out(self, table.left_out), note(about)]

    def _on_tap(self, player: Player) -> Handler:
        return self.go(PlayerPage, player.id)
