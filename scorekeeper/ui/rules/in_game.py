"""A game's own rules: reading them, and changing them after a look at the new totals."""

from collections.abc import Callable
from functools import partial

import flet as ft

from scorekeeper.errors import Refused
from scorekeeper.game import entry
from scorekeeper.game.legality import check_no_correction
from scorekeeper.i18n import _
from scorekeeper.present.rule_change import advice, consequences
from scorekeeper.present.scoresheet import Scoresheet, Standing
from scorekeeper.rules import Rules
from scorekeeper.rules.presets import as_changed
from scorekeeper.text.numbers import money_text
from scorekeeper.ui.kit.controls import (
    announced,
    button,
    card,
    figure_row,
    heading,
    list_card,
    list_row,
    note,
    sum_text,
)
from scorekeeper.ui.kit.forms import problem_text
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.rules.editor import Editor
from scorekeeper.ui.rules.help import Help
from scorekeeper.ui.rules.summary import game_summary_card
from scorekeeper.ui.sheet.game_screen import GameScreen
from scorekeeper.ui.shell.screen import Context


class GameRules(GameScreen):
    slug = "rules"

    def draw_game(self, sheet: Scoresheet) -> ft.Control:
        game = sheet.game
        rows = [
            list_row(_("Change the rules"), self.do(change_rules, self), icon=ft.Icons.TUNE),
            list_row(
                _("How to play"),
                self.go(Help, game.rules, sheet.tally.dealt_to),
                icon=ft.Icons.HELP_OUTLINE,
            ),
        ]
        return frame(self, sheet.title, [game_summary_card(sheet.tally), list_card(rows)])


def change_rules(origin: GameScreen) -> None:
    game = origin.sheet.game
    check_no_correction(game)

    def preview(rules: Rules) -> None:
        origin.open(_Preview, origin, as_changed(rules, game.rules))

    origin.open(Editor, game.rules, _("See the new totals"), preview, origin.sheet.tally.dealt_to)


class _Preview(GameScreen):
    slug = "preview"

    def __init__(self, context: Context, origin: GameScreen, rules: Rules) -> None:
        super().__init__(context, origin.game_id)
        self._origin, self._rules = origin, rules

    def draw_game(self, sheet: Scoresheet) -> ft.Control:
        title = _("With the new rules")
        try:
            with self.session.roster.people.naming():
                after = self.session.scoresheet(entry.change_rules(sheet.game, self._rules))
        except Refused as error:
            body = [card(problem_text(str(error))), note(advice(sheet.game, self._rules))]
            back = button(_("Back to the rules"), self.do(self.leave))
            return frame(self, title, body, foot=[back])
        body = [
            _before_and_after(sheet, after, lambda side: side.total.spoken),
            *(announced(sum_text(line, 15)) for line in consequences(sheet, after)),
            note(after.result),
        ]
        if list(map(_money, after.by_seat)) != list(map(_money, sheet.by_seat)):
            body += [heading(_("Money")), _before_and_after(sheet, after, _money)]
        body += [
            note(_("Every round is scored again. Undo takes the change back.")),
            heading(_("In plain words")),
            game_summary_card(after.tally),
        ]
        return frame(self, title, body, foot=[button(_("Apply"), self.do(self._apply), "filled")])

    async def _apply(self) -> None:
        await self.move(partial(entry.change_rules, rules=self._rules))
        self.nav.leave(self._origin)


def _money(side: Standing) -> str:
    return side.money or money_text(0)


def _before_and_after(
    before: Scoresheet, after: Scoresheet, figure: Callable[[Standing], str]
) -> ft.Control:
    rows = zip(after.names, before.by_seat, after.by_seat, strict=True)
    return card(*(figure_row(name, f"{figure(old)} → {figure(new)}") for name, old, new in rows))
