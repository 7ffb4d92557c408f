"""Who is winning: tonight, in a season, and of all time."""

import flet as ft

from scorekeeper.club.library import Season
from scorekeeper.club.people import Player
from scorekeeper.club.seasons import span_of
from scorekeeper.club.standings import Standings, game_standings
from scorekeeper.game.model import now
from scorekeeper.i18n import _
from scorekeeper.present.words import games_text
from scorekeeper.rules.presets import CardGame
from scorekeeper.text.dates import date_text, day_text
from scorekeeper.ui.club.left_out import left_out
from scorekeeper.ui.club.on_top import top_card
from scorekeeper.ui.club.players import PlayerPage
from scorekeeper.ui.club.season import SeasonEditor
from scorekeeper.ui.club.share_table import ShareTable
from scorekeeper.ui.club.standings_table import standing_lines
from scorekeeper.ui.kit.controls import button, choice, empty_state, list_card, note, progress, wrap
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.actions import Handler
from scorekeeper.ui.shell.screen import Context, Screen

_ALL_TIME = "all"
_PAGE = 12


class StandingsScreen(Screen):
    slug = "standings"

    def __init__(self, context: Context) -> None:
        """Opens on the season that is running, or else on all time."""
        super().__init__(context)
        running = self.session.seasons.running()
        self._scope = running.id if running else _ALL_TIME
        self._game: CardGame | None = None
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
        group = await self.session.groups.current()
        results = group.results(span) if group else []
        self._table = game_standings(self.session.roster.people, results, self._game)

    def _show(self, scope: str) -> None:
        self._scope, self._table, self._shown = scope, None, _PAGE
        self.context.reload()

    def _pick(self, game: CardGame) -> None:
        self._game, self._shown = game, _PAGE
        self.context.reload()

    def _titles(self, table: Standings) -> tuple[str, str]:
        """What the table is of, and its days."""
        if season := self._season:
            days = _("{first} to {last}", first=day_text(season.first), last=day_text(season.last))
            return season.name, days
        return _("All time"), date_text(now())

    def _picker(self, table: Standings) -> list[ft.Control]:
        games = [
            choice(game.name, game == table.card_game, self.do(self._pick, game))
            for game in table.played
        ]
        return [ft.Divider(height=1, color=theme.RULE), wrap(*games)] if len(games) > 1 else []

    def draw(self) -> ft.Control:
        scopes = {_ALL_TIME: _("All time")} | {s.id: s.name for s in self.session.seasons.all()}
        choices = [
            choice(name, key == self._scope, self.do(self._show, key))
            for key, name in scopes.items()
        ]
        new = button(
            f"+ {_('New season')}",
            self.go(SeasonEditor, None, self._show),
            "plain",
            name=_("New season"),
            across=8,
            size=self.viewport.capped(14, 1.1),
        )
        body: list[ft.Control] = [wrap(*choices)]
        table, foot = self._table, []
        parts = [progress(_("Reading the games"))] if table is None else self._parts(table)
        body += self._picker(table) if table else []
        if season := self._season:
            parts.append(button(_("Change this season"), self.go(SeasonEditor, season, self._show)))
        if table and table.rows:
            foot.append(
                button(_("Share"), self.go(ShareTable, *self._titles(table), table), "filled")
            )
        return frame(self, _("Standings"), [*body, *parts], actions=[new], foot=foot)

    def _parts(self, table: Standings) -> list[ft.Control]:
        if not table.rows:
            none = empty_state(
                ft.Icons.LEADERBOARD_OUTLINED, _("The table fills as games are finished.")
            )
            return [none, *left_out(self, table.left_out)]
        parts = [
            top_card(self.viewport, table, f"{games_text(table.games)} · {self._titles(table)[1]}"),
            list_card(standing_lines(self.viewport, table, self._shown, self._on_tap)),
        ]
        if len(table.rows) > self._shown:
            parts.append(
                button(_("Show more"), self.do(setattr, self, "_shown", self._shown + _PAGE))
            )
        about = _("Ranked by wins, then by average place.")
        if not table.points_compare:
            about += f" {_('Points are left off, as these games were scored in different ways.')}"
        return [*parts, *left_out(self, table.left_out), note(about)]

    def _on_tap(self, player: Player) -> Handler:
        return self.go(PlayerPage, player.id)
