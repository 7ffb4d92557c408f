"""How each game is played, how its presets differ, and how to keep score."""

from functools import partial

import flet as ft

from scorekeeper.i18n import N_, _
from scorekeeper.present.how_to_play import HOW_TO_PLAY
from scorekeeper.present.summary import brief
from scorekeeper.rules import PRESETS, Rules, title
from scorekeeper.rules.presets import card_game
from scorekeeper.ui.kit.controls import card, heading, note, stack, text
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.rules.game_choice import game_choice
from scorekeeper.ui.shell.screen import Context, Screen

_TOPICS = {
    N_("Keeping score"): (
        N_(
            "Tap each call on the light pad, then each player's tricks on the green one. There "
            "the white key is the player's own call, and the marigold key makes the tricks add "
            "up."
        ),
        N_("If someone changes their mind, “Change call” is beside the prompt."),
        N_(
            "Under each score are the call and the tricks. A miss is circled, and a dot marks a "
            "correction."
        ),
        N_(
            "Tap any cell to see how it was scored or to correct it. Undo takes back numbers, "
            "marks and changes of seat. Deleted games are in Recently deleted."
        ),
        N_(
            "Near the end, a line above the pad says what it takes to win. The table display says"
            " it for everyone."
        ),
        N_(
            "On a keyboard, type the numbers and hold Shift to add ten. The arrows move, and "
            "Backspace undoes."
        ),
    ),
    N_("Blind, nil and fouls"): (
        N_(
            "A blind call is made before looking at the cards, and is worth more. Where your "
            "rules allow it, tap “Blind” before the number."
        ),
        N_(
            "Nil is a call to take no trick at all, for a fixed number of points won or lost. "
            "Where your rules allow it, call zero."
        ),
        N_(
            "A foul is a slip in play, such as not following suit. Mark it with the flag: the "
            "call counts as missed, whatever was taken. The tricks must still add up."
        ),
    ),
}


class Help(Screen):
    slug = "help"

    def __init__(self, context: Context, rules: Rules | None = None) -> None:
        """It opens on the game of those rules, or on the last one played."""
        super().__init__(context)
        self._game = card_game(rules or self.session.settings.last_rules)

    def draw(self) -> ft.Control:
        game = self._game
        body = [game_choice(self, game, partial(setattr, self, "_game"))]
        for topic, paragraphs in {N_("The game"): HOW_TO_PLAY[game.presets[0]], **_TOPICS}.items():
            body += [heading(_(topic)), *(text(_(paragraph)) for paragraph in paragraphs)]
        return frame(self, _("How to play"), [*body, *self._presets()])

    def _presets(self) -> list[ft.Control]:
        presets = [
            ft.MergeSemantics(
                content=stack(text(title(rules), strong=True), note(brief(rules)), spacing=2)
            )
            for rules in (PRESETS[preset] for preset in self._game.presets)
        ]
        why = _(
            "Tables disagree, so there are several presets. Any of them can be changed in"
            " House rules."
        )
        several = len(presets) > 1
        return [heading(_("Presets")), text(why), card(*presets, spacing=12)] if several else []
