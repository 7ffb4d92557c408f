"""How each game is played, how this table scores it, and how to keep score."""

from functools import partial

import flet as ft

from scorekeeper.i18n import _
from scorekeeper.present.how_to_play import example_round, how_to_play
from scorekeeper.present.words import rules_title
from scorekeeper.rules import USUAL_SEATS, Rules
from scorekeeper.rules.presets import card_game
from scorekeeper.rules.wording import in_table_words
from scorekeeper.ui.kit.controls import card, heading, note, text
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.rules.game_choice import game_choice
from scorekeeper.ui.rules.summary import summary_card
from scorekeeper.ui.sheet.still_sheet import still_sheet
from scorekeeper.ui.shell.screen import Context, Screen

_INSET = 6


def _keeping_score(rules: Rules) -> list[str]:
    told = {
        _(
            "Tap each call on the light pad, then each player's tricks on the green one. There "
            "the white key is the player's own call, and the marigold key makes the tricks add "
            "up."
        ): True,
        _("Tap any cell to see how it was scored or to correct it."): True,
        _("For a blind call, tap “Blind” before the number."): rules.has_blind,
        _(
            "A foul is a slip in play, such as not following suit. Mark it with the flag: the "
            "call counts as missed, whatever was taken. The tricks must still add up."
        ): True,
        _(
            "On a keyboard, type the numbers and hold Shift to add ten. The arrows move, and "
            "Backspace undoes."
        ): True,
    }
    return [in_table_words(rules, paragraph) for paragraph, holds in told.items() if holds]


class Help(Screen):
    slug = "help"

    def __init__(
        self, context: Context, rules: Rules | None = None, seats: int = USUAL_SEATS
    ) -> None:
        """It opens on those rules, or on the last ones played."""
        super().__init__(context)
        self._rules = rules or self.session.rule_sets.current(self.session.settings.last_rules)
        self._game, self._seats = card_game(self._rules), seats

    def draw(self) -> ft.Control:
        rules, seats = self._rules, self._seats
        if self._game != card_game(rules):
            rules, seats = self.session.rule_sets.last_played(self._game), USUAL_SEATS
        body = [
            game_choice(self, self._game, partial(setattr, self, "_game")),
            *map(text, how_to_play(rules)),
            self._round(rules),
            heading(_("Rules: {name}", name=rules_title(rules))),
            summary_card(rules, seats),
            heading(_("Keeping score")),
            *map(text, _keeping_score(rules)),
        ]
        return frame(self, _("How to play"), body)

    def _round(self, rules: Rules) -> ft.Control:
        if (sheet := example_round(rules)) is None:
            return ft.Container(visible=False)
        picture = still_sheet(self.viewport, sheet, self.viewport.column - 2 * _INSET - 2, 1)
        key = _("Under each score are the call and the tricks. A miss is circled.")
        caption = note(in_table_words(rules, key))
        return card(picture, ft.Container(caption, padding=_INSET), padding=_INSET, spacing=2)
