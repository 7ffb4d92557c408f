"""What the scorer's screen and a watcher's have in common: one game, under its own title bar."""

from functools import partial

import flet as ft

from scorekeeper.errors import Refused
from scorekeeper.game.cells import numbers_wiped
from scorekeeper.game.turn import Turn
from scorekeeper.i18n import N_, _, ngettext
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.session import Move
from scorekeeper.text.numbers import points_text
from scorekeeper.ui.kit.controls import empty_state, line, named, stack, tappable
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.actions import Handler
from scorekeeper.ui.shell.screen import Context, Screen
from scorekeeper.ui.shell.viewport import Viewport


class GameScreen(Screen):
    """A screen about one game, which another tab may change or delete at any time."""

    def __init__(self, context: Context, game_id: str) -> None:
        super().__init__(context)
        self.game_id = game_id

    @property
    def is_being_played(self) -> bool:
        sheet = self.session.sheet(self.game_id)
        return sheet is not None and not sheet.tally.finished

    def draw(self) -> ft.Control:
        if sheet := self.session.sheet(self.game_id):
            return self.draw_game(sheet)
        return frame(self, "", [empty_state(ft.Icons.DELETE_OUTLINE, _gone())])

    def draw_game(self, sheet: Scoresheet) -> ft.Control:
        raise NotImplementedError

    @property
    def sheet(self) -> Scoresheet:
        if sheet := self.session.sheet(self.game_id):
            return sheet
        raise Refused(_gone())

    async def move(self, move: Move, *, leave: bool = False) -> None:
        """Whatever move wipes numbers says so, and offers Undo."""
        before = self.sheet.game
        await self.session.move(self.game_id, move)
        if leave:
            self.leave()
        after = self.sheet.game
        if numbers_wiped(before, after):
            rounds = len(before.rounds) - len(after.rounds)
            told = _("Numbers were cleared from this round.")
            if rounds > 0:
                told = ngettext(
                    "{n} round was taken off the sheet.",
                    "{n} rounds were taken off the sheet.",
                    rounds,
                )
            self.notices.say(told, partial(self.session.undo, self.game_id), brief=True)

    async def move_and_leave(self, move: Move) -> None:
        await self.move(move, leave=True)


def _gone() -> str:
    return _("This game has been deleted.")


def game_titles(sheet: Scoresheet, turn: Turn | None = None) -> tuple[str, str]:
    rules = sheet.game.rules
    stage = _("Game over") if sheet.tally.finished else sheet.progress
    if turn and turn.past:
        doing = N_("Adding round {number}") if turn.inserts else N_("Correcting round {number}")
        stage = _(doing, number=turn.index + 1)
    if rules.end.target:
        # The target comes first, as a long title is cut at its end.
        points = points_text(rules.end.target)
        return stage, _("To {points} · {game}", points=points, game=sheet.title)
    return stage, sheet.title


def rules_button(
    viewport: Viewport, width: float, stage: str, game: str, on_click: Handler
) -> ft.Control:
    """The title of a game, which opens its rules."""
    capped = viewport.capped
    name = line(game, capped(12, 1.2), theme.ACCENT, expand=True, expand_loose=True)
    about = ft.Row([name, ft.Icon(ft.Icons.INFO_OUTLINE, size=14, color=theme.ACCENT)], spacing=4)
    size = viewport.shrunk(capped(17, 1.2), stage, width - 8)
    words = stack(line(stage, size, strong=True), about, spacing=0)
    label = _("{round}. Rules: {game}", round=stage, game=game)
    title = tappable(named(label, words, expand=True), on_click, "bare", 4)
    return ft.MergeSemantics(content=title, expand=True)
