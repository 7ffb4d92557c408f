"""What becomes of a sheet that is typed in or read from a file."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, time
from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.club.library import Backup, Person
from scorekeeper.club.people import Player
from scorekeeper.game.model import Game, now
from scorekeeper.present.scoresheet import Scoresheet, scoresheet_of
from scorekeeper.rules.model import Rules
from scorekeeper.rules.presets import PRESETS
from scorekeeper.session.groups import Groups
from scorekeeper.session.history import History
from scorekeeper.session.roster import Roster
from scorekeeper.text.dates import day_of, stamp_of
from scorekeeper.text.names import name_key

_COMPARED = 100  # Recent games that an imported one may be a copy of.
_NOON = time(12)  # Keeps its day when the game goes to a phone in another time zone.

Evenings = dict[str, set[Player]]  # Who played in each, the latest first.


def with_length(rules: Rules, rounds: int, numbered: int | None) -> Rules:
    """The rules with the sheet's own length. A short one may still be in play."""
    if not rules.end.rounds:
        return rules
    usual = min(rules.end.rounds, PRESETS[rules.based_on].end.rounds or rules.end.rounds)
    return replace(rules, end=replace(rules.end, rounds=numbered or max(rounds, usual)))


def twin_of(sheet: Scoresheet, others: Iterable[Scoresheet]) -> Game | None:
    """A game that this one copies: with the same points, or the same numbers under other rules."""
    points, numbers = _points(sheet), _numbers(sheet)
    as_long = (one for one in others if len(one.game.rounds) == len(sheet.game.rounds))
    twins = (one for one in as_long if _points(one) == points or _numbers(one) == numbers)
    return next((one.game for one in twins), None)


def _points(sheet: Scoresheet) -> dict[str, object]:
    """By name, since a copy may list the players in another order."""
    rows, seats = sheet.tally.rows, enumerate(sheet.names)
    return {name_key(name): [row.points[seat] for row in rows] for seat, name in seats}


def _numbers(sheet: Scoresheet) -> dict[str, object]:
    return {
        name_key(name): [
            (r.calls[seat], r.tricks[seat], r.written(seat)) for r in sheet.game.rounds
        ]
        for seat, name in enumerate(sheet.names)
    }


class Offered(NamedTuple):
    """An evening that an imported game could join."""

    evening: str
    players: set[Player]
    is_likely: bool  # It joins unless the user says otherwise.


def evening_offered(
    evenings: Evenings, players: Iterable[Player], *, is_dated: bool
) -> Offered | None:
    """The one with most of these players. Where the date is only a guess, one is too few."""
    table = set(players)
    best = max(evenings, key=lambda evening: len(evenings[evening] & table), default=None)
    if best is None:
        return None
    return Offered(best, evenings[best], len(evenings[best] & table) >= (1 if is_dated else 2))


class Importer:
    def __init__(self, roster: Roster, history: History, groups: Groups) -> None:
        self._roster, self._history, self._groups = roster, history, groups

    async def candidates(self, names: Sequence[str]) -> list[Scoresheet]:
        """The games that a sheet with these names could be a copy of."""
        people = [person.id for person in self._roster.matching(names[0])]
        latest = (await self._history.results(people))[-_COMPARED:]
        return [scoresheet_of(one.game, self._roster.people) for one in reversed(latest)]

    def evenings_under_way(self) -> Evenings:
        return self._history.under_way()

    async def past_evenings(self) -> dict[date, Evenings]:
        """By the day on which each began."""
        found: dict[date, Evenings] = defaultdict(dict)
        club = await self._groups.read()
        for evening in reversed(club.evenings.values()):
            players = set(map(club.people.player, evening.player_ids))
            found[day_of(evening.began)][evening.id] = players
        return found

    def backup_of(
        self, game: Game, shown: Sequence[Player], day: date, evening: str | None
    ) -> Backup:
        """The game as it is to be restored. `shown` are its players as the preview had them."""
        # Another tab may have added one of these people meanwhile.
        known = self._roster.people.named()
        found = [known.get(name_key(player.name), player) for player in shown]
        players = [Player(one.id, one.name) for one in found]
        game = replace(
            game,
            players=tuple(player.id for player in players),
            started=now(),
            updated=now(),
            dated=None if day == date.today() else stamp_of(day, _NOON),
            evening=evening or game.evening,
        )
        newcomers = (one for one in players if name_key(one.name) not in known)
        return Backup((game,), tuple(Person(*player, game.when) for player in newcomers))
