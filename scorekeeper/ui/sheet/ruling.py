"""How a sheet is ruled: what all of its lines share."""

from collections.abc import Callable
from typing import NamedTuple

from scorekeeper.club.colours import Badge
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.rules import Rules
from scorekeeper.rules.hands import largest_hand
from scorekeeper.ui.shell.actions import Handler
from scorekeeper.ui.shell.viewport import Viewport

OnCell = Callable[[int, int], Handler]  # From a round's index and a seat.
GROWTH = 1.5  # The most that a sheet's figures grow with the text size, so that rounds still fit.
LEAST_SEAT = 45  # Seven fit a phone that is 360 wide.
_NARROW = 80


class Ruling(NamedTuple):
    viewport: Viewport
    rules: Rules
    names: tuple[str, ...]
    badges: tuple[Badge, ...]
    sides: tuple[range, ...]  # The columns that are drawn, from the left: partners sit together.
    usual_cards: int  # Where no pattern changes them.
    gutter: float  # For the round's number and its hand.
    seat: float
    figure: float = 18  # The size of a score, where it fits.
    height: float | None = None  # Of a line. With none, the lines share out the room.
    on_cell: OnCell | None = None
    on_hand: Callable[[int], Handler] | None = None  # From a round's index.

    @property
    def narrow(self) -> bool:
        """Whether a seat's column has no room for a badge beside its name."""
        return self.seat < _NARROW * min(self.viewport.text_scale, 1.15)

    @property
    def width(self) -> float:
        return self.gutter + self.seat * sum(map(len, self.sides))


def ruling_of(viewport: Viewport, sheet: Scoresheet, width: float) -> Ruling:
    game, deal = sheet.game, sheet.game.rules.deal
    has_hands = deal.varies or any(r.out or r.cards or r.trumps for r in (*game.rounds, game.hand))
    gutter = 32 if has_hands or len(game.rounds) >= 99 else 22
    seat, cards = (width - gutter) / game.seats, largest_hand(deal, game.plan.starters)
    sides = tuple(game.rules.seats_by_side(game.seats))
    return Ruling(viewport, game.rules, sheet.names, sheet.badges, sides, cards, gutter, seat)
