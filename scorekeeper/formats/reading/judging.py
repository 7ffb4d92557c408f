"""One table held against the rules: the game that it gives, and how many faults it has."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import time
from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.club.people import Player
from scorekeeper.errors import Refused, excerpt
from scorekeeper.formats.reading.checking import Difference, in_row, in_totals
from scorekeeper.formats.reading.lines import at_line
from scorekeeper.formats.reading.rounds import is_zeros, round_of
from scorekeeper.formats.reading.table import Table
from scorekeeper.game.legality import check_seats, in_round
from scorekeeper.game.model import Plan, Round, new_game, new_id
from scorekeeper.game.points_only import scores_alone
from scorekeeper.game.tally import tally_of
from scorekeeper.i18n import _, ngettext
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.rules import BadRule, Rules, check
from scorekeeper.rules.hands import largest_hand, most_cards
from scorekeeper.text.dates import stamp_of
from scorekeeper.text.names import name_problems

ILLEGAL = 2.5  # What a round that cannot stand weighs, beside a figure that differs.
_NOON = time(12)  # Keeps its day when the game goes to a phone in another time zone.


@dataclass(frozen=True)
class Imported:
    table: Table
    sheet: Scoresheet
    notes: list[str]  # What was guessed, and what was not read.
    differences: list[Difference]

    @property
    def warnings(self) -> list[str]:
        return [*self.notes, *map(str, self.differences)]


class Reading(NamedTuple):
    table: Table | None  # None where the figures could not be placed.
    faults: float
    imported: Imported | None = None
    problem: str = ""  # The first, where it does not stand.
    illegal: int = 0  # Rounds.


def for_names(rules: Rules, names: int) -> Rules:
    """Pooled pairs may have one column each. A pair is then one player, with the table's hand."""
    if not (rules.pooled and names in (2, 3)):
        return rules
    hand, deal = largest_hand(rules.deal, 2 * names), rules.deal
    deal = deal if hand == largest_hand(deal, names) else replace(deal, cards=hand)
    return replace(rules, teams=replace(rules.teams, on=False), deal=deal)


def judge(table: Table | str, rules: Rules, patience: float) -> Reading:
    """Stops counting once the illegal rounds weigh more than `patience`."""
    if isinstance(table, str):
        return Reading(None, float("inf"), problem=table)
    rules = for_names(rules, len(table.names))
    try:
        rounds, problems = _rounds(table, rules, patience)
    except Refused as error:
        most = len(table.rounds)
        return Reading(table, ILLEGAL * (most + 1), None, str(error), most)
    players = tuple(Player(new_id(), name) for name in table.names)
    game = new_game(tuple(player.id for player in players), rules)
    dated = stamp_of(table.day, _NOON) if table.day else None
    unplaced = () if rules.teams.on else tuple(table.unplaced)
    if rounds and not most_cards(rules.deal, len(players)):  # They cannot all play the next.
        game = replace(game, hand=replace(game.hand, out=rounds[-1].out))
    sheet = Scoresheet(
        tally_of(replace(game, rounds=rounds, dated=dated, unplaced=unplaced)), players
    )
    rows = sheet.tally.rows
    by_row = [list(in_row(sheet, *each)) for each in zip(rows, table.rounds, strict=False)]
    totals = [(after, cells) for after, cells in table.totals if after <= len(rows) or not problems]
    by_total = [one for after, cells in totals for one in in_totals(sheet, after, cells)]
    notes = [*table.unread, *_notes(table, rounds)]
    # Once a round's points differ, the totals are bound to.
    slips = max(sum(min(len(each), 2) for each in by_row), len(by_total))
    faults = len(notes) + slips + ILLEGAL * len(problems)
    if problems:
        return Reading(table, faults, None, problems[0], len(problems))
    differences = [*(one for each in by_row for one in each), *by_total]
    return Reading(table, faults, Imported(table, sheet, [*table.guessed, *notes], differences))


def _rounds(table: Table, rules: Rules, patience: float) -> tuple[tuple[Round, ...], list[str]]:
    """The rounds up to the first that cannot stand, and the problem of each that cannot."""
    fields = (field for cells in table.rounds for _seat, field in cells)
    if not scores_alone(rules) and not any(field in ("call", "tricks") for field in fields):
        raise Refused(
            _("With partners or bags, the calls and tricks are needed as well as the points.")
        )
    rounds, problems, plan = list[Round](), list[str](), None
    try:
        for problem in name_problems(table.names).values():
            raise Refused(problem)
        check_seats(len(table.names))
        if rules.teams.on:
            check(rules, len(table.names))
        for index, cells in enumerate(table.rounds):
            try:
                round = round_of(rules, plan, index, cells, table.names)
            except Refused as error:
                if index and all(map(is_zeros, table.rounds[index:])):
                    break  # A template's rows, which were never played.
                problems.append(str(in_round(index, str(error))))
                if ILLEGAL * len(problems) > patience:
                    break
            else:
                plan = plan or Plan(rules, len(table.names if index else round.playing))
                rounds += [] if problems else [round]
        if plan:
            check(rules, plan.starters)
    except BadRule as error:
        raise Refused(_("The rules do not fit this table. {problem}", problem=error)) from None
    except Refused as error:
        raise at_line(table.line, error) from None
    return tuple(rounds), problems


def _notes(table: Table, rounds: tuple[Round, ...]) -> list[str]:
    marks, absent = dict[str, None](), defaultdict[int, list[int]](list)
    for number, (round, cells) in enumerate(zip(rounds, table.rounds, strict=False), 1):
        marks |= {text: None for (_seat, field), text in cells.items() if field == "remark"}
        for seat in round.out:
            absent[seat] += [] if (seat, "out") in cells else [number]
    return [_("The mark “{text}” was not read.", text=excerpt(text)) for text in marks] + [
        ngettext(
            "{name} has no figures in round {numbers}, and was read as out of it.",
            "{name} has no figures in rounds {numbers}, and was read as out of them.",
            len(numbers),
            name=table.names[seat],
            numbers=excerpt(", ".join(map(str, numbers))),
        )
        for seat, numbers in absent.items()
        if numbers
    ]
