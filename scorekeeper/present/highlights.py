"""What there is to tell about a finished game: the margin, and one thing that really happened."""

from scorekeeper.game.tally import Side, Tally, bonus_wins, places_after
from scorekeeper.i18n import _
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.present.words import place_text
from scorekeeper.rules.wording import in_table_words
from scorekeeper.text.numbers import points_text

_WORTH_TELLING = 3  # Rounds.


def story(sheet: Scoresheet) -> str:
    """For example "by 0.9, from 3rd place with a round to go"."""
    tally = sheet.tally
    if not tally.counts or not tally.rows:
        return ""
    winner, last = tally.leaders[0], tally.rows[-1].scores
    for seat in winner.seats:
        if bonus_wins(tally.game.rules, score := last[seat]):
            call = score.pooled[0] if score.pooled else score.call
            return in_table_words(
                tally.game.rules, _("outright, by making a call of {call}", call=call)
            )
    if len(tally.leaders) > 1:
        return _("on {points} each", points=points_text(winner.total))
    margin = winner.total - max(side.total for side in tally.sides if side.place > 1)
    by, highlight = points_text(margin), _highlight(tally, winner)
    if highlight:
        return _("by {points}, {highlight}", points=by, highlight=highlight)
    return _("by {points}", points=by)


def _highlight(tally: Tally, winner: Side) -> str:
    rows, first = tally.rows, winner.seats[0]
    if len(rows) < 2:
        return ""
    standings = [places_after(tally.game.rules, row) for row in rows[:-1]]
    standings.append([side.place for side in tally.sides])  # Without any seat that was given up.
    places = [standing[first] for standing in standings]
    ahead = [one[first] == 1 and one.count(1) == 1 for one in standings]
    played = [row for row in rows if first not in row.round.out]
    scores = [row.scores[seat] for row in played for seat in winner.seats]
    long_enough = len(played) >= _WORTH_TELLING
    if not places[-2]:  # The last round was her first.
        return ""
    if places[-2] > 1:
        return _("from {place} place with a round to go", place=place_text(places[-2]))
    if long_enough and all(
        score.outcome != "missed" and score.call is not None for score in scores
    ):
        return in_table_words(tally.game.rules, _("without missing a call"))
    if not ahead[-2]:
        return _("from a tie with a round to go")
    if all(ahead):
        return _("in front from the first round")
    since = max(index for index, alone in enumerate(ahead) if not alone) + 2
    return _("in front from round {number}", number=since)
