"""A player's record in words."""

from typing import NamedTuple

from scorekeeper.club.statistics import Career, Rivalry
from scorekeeper.i18n import _, ngettext
from scorekeeper.present.words import place_text

_ENOUGH_CALLS = 5
_LEANS = 0.2  # Tricks a round, between call and take.
_RECENT = 5


class Style(NamedTuple):
    name: str
    why: str


def calling_style(career: Career) -> Style | None:
    """None until there are enough calls to judge by."""
    if career.calls < _ENOUGH_CALLS:
        return None
    lean = abs(career.over) / career.calls
    if lean < _LEANS:
        return Style(_("Balanced caller"), _("Takes about as many tricks as called"))
    tricks, rounds = max(1, round(lean)), round(1 / lean)
    if career.over < 0:
        why = (
            _("On balance, a trick to spare every {rounds} rounds", rounds=rounds)
            if rounds > 1
            else ngettext(
                "About {n} trick to spare a round", "About {n} tricks to spare a round", tricks
            )
        )
        return Style(_("Cautious caller"), why)
    why = (
        _("On balance, a trick short every {rounds} rounds", rounds=rounds)
        if rounds > 1
        else ngettext("About {n} trick short a round", "About {n} tricks short a round", tricks)
    )
    return Style(_("Bold caller"), why)


def form_text(career: Career) -> str:
    """Of a player who has finished a game."""
    recent = list(career.form)[-_RECENT:]
    if career.streak > 1:
        return _("Won the last {games} games", games=career.streak)
    if len(recent) == 1:
        return _("{place} place in the only game so far", place=place_text(recent[0]))
    if 1 not in recent:
        return _("No win in the last {games} games", games=len(recent))
    return _("Won {wins} of the last {games} games", wins=recent.count(1), games=len(recent))


def rivalry_text(score: Rivalry, own: str, other: str) -> str:
    """For example "Asha was ahead in 3 of 5 games", of whichever has the upper hand."""
    if score.ahead == score.behind:
        return ngettext("All square after {n} game", "All square after {n} games", score.games)
    name, ahead = (own, score.ahead) if score.ahead > score.behind else (other, score.behind)
    return ngettext(
        "{name} was ahead in {some} of {n} game",
        "{name} was ahead in {some} of {n} games",
        score.games,
        name=name,
        some=ahead,
    )
