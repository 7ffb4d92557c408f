"""A named run of days, for the standings."""

from datetime import timedelta

from scorekeeper.club.library import Season
from scorekeeper.errors import Refused
from scorekeeper.game.legality import check_names
from scorekeeper.i18n import _
from scorekeeper.text.dates import EARLIEST, LATEST, stamp_of
from scorekeeper.text.names import tidy


def check_season(season: Season) -> None:
    check_names([season.name])
    if season.name != tidy(season.name):
        raise Refused(_("A name holds characters that cannot be shown."))
    if not EARLIEST <= season.first <= season.last <= LATEST:
        raise Refused(_("The last day cannot come before the first."))


def span_of(season: Season) -> range:
    """The stamps of its days."""
    return range(stamp_of(season.first), stamp_of(season.last + timedelta(days=1)))
