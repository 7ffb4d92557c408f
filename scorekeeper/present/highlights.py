"""What there is to tell about a finished game: the margin, and one thing that really happened."""

from scorekeeper.game.tally import Sheet, places_after
from scorekeeper.i18n import _
from scorekeeper.present.words import place_text
from scorekeeper.text.numbers import points_text

_WORTH_TELLING = 3  # Rounds.


def story(sheet: Sheet) -> str:
    """For example "by 0.9, from 3rd place with a round to go"."""
    if not sheet.counts or not sheet.rows:
        return ""
    if sheet.tied_first:
        return _("on {points} each", points=points_text(sheet.totals[sheet.leaders[0]]))
    winner = sheet.leaders[0]
    behind = (total for total, place in zip(sheet.totals, sheet.places, strict=True) if place > 1)
    margin = sheet.totals[winner] - max(behind)
    if margin <= 0:
        return _("with a bonus call")
    by, highlight = points_text(margin), _highlight(sheet, winner)
    if highlight:
        return _("by {points}, {highlight}", points=by, highlight=highlight)
    return _("by {points}", points=by)


def _highlight(sheet: Sheet, winner: int) -> str:
    game, rows = sheet.game, sheet.rows
    if len(rows) < 2:
        return ""
    standings = [places_after(game.rules, row.totals, row.scores) for row in rows]
    places = [standing[winner] for standing in standings]
    partners = len(game.sides[winner])
    ahead = [standing[winner] == 1 and standing.count(1) == partners for standing in standings]
    scores = [row.scores[seat] for row in rows for seat in game.sides[winner]]
    long_enough = len(rows) >= _WORTH_TELLING
    if places[-2] > 1:
        return _("from {place} place with a round to go", place=place_text(places[-2]))
    if long_enough and all(
        score.outcome != "missed" and score.call is not None for score in scores
    ):
        return _("without missing a call")
    if not ahead[-2]:
        return _("from a tie with a round to go")
    if all(ahead):
        return _("in front from the first round")
    since = max(index for index, alone in enumerate(ahead) if not alone) + 2
    return _("in front from round {number}", number=since)
