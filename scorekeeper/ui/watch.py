"""A live view of an evening, for the other players. Nothing here can change it."""

from collections.abc import Callable

import flet as ft

from scorekeeper.club.library import Settings
from scorekeeper.game.outlook import outlook_of
from scorekeeper.game.turn import turn_of
from scorekeeper.i18n import _
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.session import Session
from scorekeeper.ui.kit.controls import (
    CENTER,
    announced,
    column,
    empty_state,
    icon_button,
    note,
    stack,
    text,
)
from scorekeeper.ui.kit.frame import BAR, frame, side_margin
from scorekeeper.ui.play.prompt import STRIP, hand_strip, question, win_strip
from scorekeeper.ui.play.scoreboard import Scoreboard
from scorekeeper.ui.rules.summary import game_summary_card
from scorekeeper.ui.sheet.game_screen import GameScreen, game_titles, rules_button
from scorekeeper.ui.sheet.grid import Grid
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.display import Display
from scorekeeper.ui.shell.host import Host
from scorekeeper.ui.shell.screen import Context

_WIDEST, _FOOT = 720, 64


class _Following(GameScreen):
    """Asks again, after each change, which game to show."""

    def __init__(self, context: Context, which_game: Callable[[], str]) -> None:
        super().__init__(context, which_game())
        self._which_game = which_game

    def follow(self) -> None:
        self.game_id = self._which_game()

    def draw(self) -> ft.Control:
        if self.game_id:
            return super().draw()
        told = _(
            "The game was moved to another evening, or deleted. Ask the scorer for a new link."
        )
        return frame(self, "", [empty_state(ft.Icons.INFO_OUTLINE, told)])


class _Watch(_Following):
    def __init__(self, context: Context, which_game: Callable[[], str]) -> None:
        super().__init__(context, which_game)
        self._grid = Grid(self)

    def follow(self) -> None:
        shown = self.game_id
        super().follow()
        if self.game_id != shown:  # Each game opens on its latest rounds.
            self._grid = Grid(self)
        if self.is_being_played:
            self._grid.slide.follow(turn_of(self.sheet.game).spot.seat)

    @property
    def keeps_awake(self) -> bool:
        return self.is_being_played

    def draw_game(self, sheet: Scoresheet) -> ft.Control:
        viewport = self.viewport
        width = min(viewport.width, _WIDEST)
        rules, board = self.go(_Rules, self._which_game), self.go(_Board, self._which_game)
        bar = [
            ft.Container(width=8),
            rules_button(viewport, width - 56, *game_titles(sheet), rules),
            icon_button(ft.Icons.SCOREBOARD_OUTLINED, _("Table display"), board),
        ]
        turn = None if sheet.tally.finished else turn_of(sheet.game)
        size = viewport.capped(18, 1.3)
        doing = (
            question(viewport, sheet, turn, width - 20, text_align=CENTER)
            if turn
            else announced(text(sheet.result, size, strong=True, text_align=CENTER))
        )
        foot = stack(doing, note(_("You are watching"), text_align=CENTER), spacing=0)
        outlook = outlook_of(sheet.tally)
        above = hand_strip(viewport, sheet.game, turn.index) if turn else []
        below = win_strip(viewport, sheet, outlook, turn.spot.seat) if turn else []
        height = viewport.height - BAR - _FOOT - STRIP * (len(above) + bool(outlook))
        return column(
            ft.Row(bar, spacing=0, height=BAR),
            *above,
            self._grid.draw(sheet, turn, outlook, width, height),
            *below,
            ft.Container(foot, bgcolor=theme.TRAY, padding=10),
            margin=ft.Margin.symmetric(horizontal=side_margin(self, width)),
        )


class _Board(_Following, Scoreboard):
    pass


class _Rules(_Following):
    slug = "rules"

    def draw_game(self, sheet: Scoresheet) -> ft.Control:
        return frame(self, sheet.title, [game_summary_card(sheet.tally)])


async def watch_evening(page: ft.Page, session: Session, evening: str) -> None:
    def which_game() -> str:
        """The last that was started or played in, as a game may play on after its rematch began."""
        games = session.history.stored_evening(evening)[::-1]
        return max(games, key=lambda game: max(game.started, game.last_number)).id if games else ""

    def screen(context: Context, _game_id: str = "") -> _Watch:
        return _Watch(context, which_game)

    # A watcher's phone has its own language and look, whatever the scorer chose.
    display = Display(
        page,
        session,
        Host(),
        settings=lambda: Settings(currency=session.settings.currency),
        game_screen=screen,
    )
    await display.open(screen(display.context))
