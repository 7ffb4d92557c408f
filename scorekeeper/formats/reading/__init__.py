"""Reading a scoresheet, in whatever layout it was kept.

`read_table` needs no rules: `finding` picks the table out of the file's lines, `heading` says what
its columns are, `body` places each figure and `margins` reads what stands around it. `game_from`
then applies rules: `rounds` makes the rounds, and `checking` holds the file's figures against ours.
`fitting` looks for rules that suit the sheet better.
"""

from dataclasses import dataclass
from datetime import time

from msgspec.structs import replace

from scorekeeper.club.people import Player
from scorekeeper.errors import Refused, excerpt
from scorekeeper.formats.reading.body import Body
from scorekeeper.formats.reading.checking import Difference, differences
from scorekeeper.formats.reading.finding import find_table
from scorekeeper.formats.reading.lines import at_line
from scorekeeper.formats.reading.margins import read_margins
from scorekeeper.formats.reading.rounds import may_be_running_totals, rounds_of, spread
from scorekeeper.formats.reading.table import Table
from scorekeeper.game.legality import check_table
from scorekeeper.game.model import new_game, new_id
from scorekeeper.game.points_only import scores_alone
from scorekeeper.game.tally import tally_of
from scorekeeper.i18n import _
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.rules import BadRule, Rules
from scorekeeper.text.dates import stamp_of

_NOON = time(12)  # Keeps its day when the game goes to a phone in another time zone.


@dataclass(frozen=True)
class Imported:
    sheet: Scoresheet
    unread: list[str]
    differences: list[Difference]

    @property
    def warnings(self) -> list[str]:
        return [*self.unread, *map(str, self.differences)]


def read_sheet(data: bytes, rules: Rules) -> Imported:
    """Raises Refused, naming the line or the round at fault."""
    return game_from(read_table(data), rules)


def read_table(data: bytes) -> Table:
    found = find_table(data)
    body = Body(found.heading, found.below)
    read_margins(found, body)
    return body.table


def game_from(table: Table, rules: Rules) -> Imported:
    names, cells = table.names, [spread(round) for round in table.rounds]
    is_counted = any(field in ("call", "tricks") for each in cells for _seat, field in each)
    if not is_counted and not scores_alone(rules):
        raise Refused(
            _("With partners or bags, the calls and tricks are needed as well as the points.")
        )
    try:
        check_table(rules, names)
    except BadRule as error:
        raise Refused(_("The rules do not fit this table. {problem}", problem=error)) from None
    except Refused as error:
        raise at_line(table.line, error) from None
    try:
        rounds = rounds_of(rules, cells, names)
    except Refused as error:
        # A player's column that was left out may be the real cause.
        raise Refused(" ".join([str(error), *table.unread[:1]])) from None
    cells = cells[: len(rounds)]
    players = tuple(Player(new_id(), name) for name in names)
    game = replace(
        new_game(tuple(player.id for player in players), rules),
        rounds=rounds,
        dated=stamp_of(table.day, _NOON) if table.day else None,
    )
    remarks = [text for each in cells for (_seat, field), text in each.items() if field == "remark"]
    unread = [_("The mark “{text}” was not read.", text=excerpt(t)) for t in dict.fromkeys(remarks)]
    sheet = Scoresheet(tally_of(game), players)
    found = list(differences(sheet, cells, table.totals))
    if (found or not table.totals) and may_be_running_totals(rules, cells, names):
        unread.append(
            _("Each line was read as one round's points, but they may be running totals.")
        )
    return Imported(sheet, [*table.unread, *unread], found)
