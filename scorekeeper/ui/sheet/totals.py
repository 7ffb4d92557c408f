"""How each side stands, in words, for the sheet, the table display and the result."""

from typing import NamedTuple

from scorekeeper.game.outlook import Outlook
from scorekeeper.game.tally import Sheet
from scorekeeper.i18n import _
from scorekeeper.present.words import bags_text, place_text, side_name
from scorekeeper.text.numbers import money_text, points_text, with_minus


class Total(NamedTuple):
    seats: range
    name: str
    points: int
    figure: str
    place: int  # 0 before the first round, and in a game that is not counted.
    leads: bool
    gap: int  # To the leader, once the end is in sight.
    money: str
    notes: tuple[str, ...]  # Its bags, and who gets the place of a seat that changed hands.

    @property
    def label(self) -> str:
        return _("{name} total {points}", name=self.name, points=points_text(self.points))

    def told(self, *more: str) -> str:
        """All but the points, for a screen reader."""
        place = _("{place} place", place=place_text(self.place)) if self.place else ""
        behind = _("{points} behind", points=points_text(self.gap)) if self.gap else ""
        standing = _("in the lead") if self.leads else place
        parts = ", ".join(filter(None, [standing, behind, self.money, *self.notes, *more]))
        return f"{self.name}: {parts}" if parts else ""


def totals_of(sheet: Sheet, outlook: Outlook | None = None) -> tuple[Total, ...]:
    game, names, totals = sheet.game, sheet.game.names, []
    placed, fixed = bool(sheet.rows) and not game.uncounted, game.rules.has_tenths
    for side in game.sides:
        first = side[0]
        points, place = sheet.totals[first], sheet.places[first] * placed
        notes = [bags_text(sheet.bags[first])] if game.rules.bags.on and not sheet.finished else []
        if sheet.counts and game.takeovers:
            kept = (
                game.owners[seat].name for seat in side if game.owners[seat] != game.players[seat]
            )
            notes += [_("for {name}", name=name) for name in kept]
        totals.append(
            Total(
                side,
                side_name(names, side),
                points,
                with_minus(points_text(points, fixed=fixed)),
                place,
                place == 1 and not sheet.finished and max(sheet.places) > 1,
                outlook.gaps[first] if outlook else 0,
                money_text(sheet.amounts[first].money, signed=True) if sheet.amounts else "",
                tuple(notes),
            )
        )
    return tuple(totals)
