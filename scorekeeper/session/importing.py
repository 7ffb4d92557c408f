"""What becomes of a sheet that is typed in or read from a file."""

from collections.abc import Iterable, Sequence
from datetime import date, time

from msgspec.structs import replace

from scorekeeper.club.library import Backup, Person
from scorekeeper.club.people import Player
from scorekeeper.game.model import Game, now
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.rules.model import Rules
from scorekeeper.rules.presets import PRESETS
from scorekeeper.session.history import History
from scorekeeper.session.roster import Roster
from scorekeeper.text.dates import stamp_of
from scorekeeper.text.names import name_key

_COMPARED = 100  # Recent games that an imported one may be a copy of.
_NOON = time(12)  # Keeps its day when the game goes to a phone in another time zone.


def with_length(rules: Rules, rounds: int, numbered: int | None) -> Rules:
    """The rules with the sheet's own length. A short one may still be in play."""
    if not rules.end.rounds:
        return rules
    usual = min(rules.end.rounds, PRESETS[rules.based_on].end.rounds or rules.end.rounds)
    return replace(rules, end=replace(rules.end, rounds=numbered or max(rounds, usual)))


def is_owed(day: date | None, twin: Game | None) -> bool:
    """An earlier day's money was settled then, and a game that is here already is owed once."""
    return day == date.today() and twin is None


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


class Importer:
    def __init__(self, roster: Roster, history: History) -> None:
        self._roster, self._history = roster, history

    async def candidates(self, names: Sequence[str]) -> list[Scoresheet]:
        """The games that a sheet with these names could be a copy of."""
        people = [person.id for person in self._roster.matching(names[0])]
        return await self._history.games_of(people, 0, _COMPARED)

    def evening_for(self, players: Iterable[Player], day: date | None) -> str | None:
        return self._history.evening_for(players) if day == date.today() else None

    def backup_of(self, game: Game, shown: Sequence[Player], day: date, *, joins: bool) -> Backup:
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
            evening=(joins and self.evening_for(players, day)) or game.evening,
        )
        newcomers = (one for one in players if name_key(one.name) not in known)
        return Backup((game,), tuple(Person(*player, game.when) for player in newcomers))
