"""One round's hand: its trumps, its cards, and whether the game ends with it."""

from functools import partial

import flet as ft

from scorekeeper.game import attendance, entry
from scorekeeper.game.model import Hand, Round
from scorekeeper.game.turn import round_on_pad
from scorekeeper.i18n import _, digits
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.present.words import cards_text
from scorekeeper.rules.hands import most_cards
from scorekeeper.rules.model import SUITS
from scorekeeper.ui.kit.controls import button, choice, heading, note, tappable, text, wrap
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.kit.suit import suit_mark
from scorekeeper.ui.sheet.game_screen import GameScreen
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.actions import Handler
from scorekeeper.ui.shell.screen import Context


def last_round_offer(screen: GameScreen, sheet: Scoresheet) -> list[tuple[str, Handler]]:
    """To end with the round in hand, or not after all. Nothing where the rules end it anyway."""
    game = sheet.game
    hand = game.dealt(len(game.rounds))
    if sheet.tally.finished or hand.is_last_by_rules:
        return []
    label = _("Do not end with this round") if hand.is_last else _("Make this the last round")
    move = partial(entry.make_last_round, on=not hand.is_last)
    return [(label, screen.do(screen.move_and_leave, move))]


class HandScreen(GameScreen):
    slug = "hand"

    def __init__(self, context: Context, game_id: str, index: int | None = None) -> None:
        """With no index, it is about the latest round."""
        super().__init__(context, game_id)
        self._index = len(self.sheet.game.rounds) if index is None else index

    def draw_game(self, sheet: Scoresheet) -> ft.Control:
        game, in_hand = sheet.game, len(sheet.tally.rows)
        index = max(0, min(self._index, in_hand - sheet.tally.finished))
        round = round_on_pad(game, index)
        hand, most = game.dealt(index, round), most_cards(game.rules.deal, len(round.playing))
        body = [
            heading(_("Trumps")),
            wrap(*(self._suit(suit, hand, round) for suit in SUITS)),
            heading(_("Cards each")),
            wrap(*(self._cards(cards, hand) for cards in range(1, most + 1))),
            note(
                _("Only this round changes.")
                if index == in_hand
                else _("With other cards, the pad asks for this round's tricks again.")
            ),
        ]
        offers = last_round_offer(self, sheet) if index == in_hand else []
        foot = [button(label, on_click) for label, on_click in offers]
        return frame(self, _("Round {number}", number=index + 1), body, foot=foot)

    def _suit(self, suit: str, hand: Hand, round: Round) -> ft.Control:
        """A tap on the suit that was noted rubs it out."""
        chosen, noted = suit == hand.trumps, None if suit == round.trumps else suit
        move = partial(attendance.set_trumps, index=hand.index, trumps=noted)
        mark = suit_mark(suit, 18, theme.ON_ACCENT if chosen else theme.INK)
        words = ft.Row([mark, text(_(SUITS[suit]), 14, strong=chosen)], spacing=6, tight=True)
        on_click = self.do(self.move_and_leave, move)
        key = tappable(words, on_click, "filled" if chosen else "outlined", 12)
        return ft.MergeSemantics(content=ft.Semantics(content=key, selected=chosen))

    def _cards(self, cards: int, hand: Hand) -> ft.Control:
        move = partial(attendance.set_cards, index=hand.index, cards=cards)
        on_click = self.do(self.move_and_leave, move)
        key = choice(digits(cards), cards == hand.tricks, on_click, cards_text(cards))
        return ft.Container(key, width=56 * self.viewport.text_scale)
