"""A scoresheet as JSON, for other programs: English keys and words in any language."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

import msgspec

from scorekeeper.club.groups import Club, Group
from scorekeeper.i18n import ENGLISH, using_locale
from scorekeeper.present.accounts import group_name
from scorekeeper.present.cells import Line
from scorekeeper.present.notes import seat_changes
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.rules import to_mapping
from scorekeeper.text.numbers import HUNDREDTHS, to_number


def write_json(sheet: Scoresheet) -> bytes:
    return f"{_object(sheet, {})}\n".encode()


def history_json(sheets: Iterable[Scoresheet], club: Club) -> Iterator[bytes]:
    """A game at a time, as the whole can be ten times the size of a backup."""
    yield b"["
    for number, sheet in enumerate(sheets):
        game, group = sheet.game, club.group_of(sheet.game.evening)
        ids = {"id": game.id, "evening": game.evening, "group": group and group.id}
        yield b",\n" * bool(number) + _object(sheet, ids).encode()
    yield b"]\n"


def write_accounts(club: Club) -> bytes:
    """Who owes what in each group, the oldest group first."""
    with using_locale(ENGLISH):
        groups = [_account(group) for group in sorted(club.groups, key=lambda group: group.id)]
    return msgspec.json.format(msgspec.json.encode(groups)) + b"\n"


def _account(group: Group) -> dict[str, Any]:
    account = group.account
    return {
        "id": group.id,
        "name": group_name(group),
        "complete": group.is_complete,
        "balances": {
            who.name: to_number(money, HUNDREDTHS) for who, money in account.balances.items()
        },
        "debts": [
            {"payer": payer.name, "payee": payee.name, "money": to_number(money, HUNDREDTHS)}
            for payer, payee, money in account.debts
        ],
    }


def _object(sheet: Scoresheet, first: dict[str, Any]) -> str:
    game, tally, seats = sheet.game, sheet.tally, sheet.by_seat
    with using_locale(ENGLISH):
        reasons = [sheet.reason(side) for side in seats]
    document = first | {
        "players": sheet.names,
        "sides": [list(side.seats) for side in sheet.sides],
        "date": sheet.day,
        "rounds": [_round(line) for line in sheet.lines()],
        "totals": [side.total.number for side in seats],
        "places": [side.side.place or None for side in seats],
        "finished": tally.finished,
        "counted": tally.counts,
        "winners": [player.name for player in sheet.winners],
        "takeovers": [
            {
                "seat": change.seat,
                "player": change.old.name,
                "taken_by": change.new.name,
                "last_round": change.after,
                "keeps_result": change.keeps_result,
            }
            for change in seat_changes(sheet)
        ],
        "money": [side.money_number or 0 for side in seats] if tally.has_money else None,
        "money_reasons": reasons if tally.has_money else None,
        "rules": _rules(game.rules),
    }
    members = (f'  "{key}": {_value(key, value)}' for key, value in document.items())
    return "{\n" + ",\n".join(members) + "\n}"


_rules = lru_cache(maxsize=32)(to_mapping)


def _value(key: str, value: Any) -> str:
    """A line for each key and each round: an indenting encoder gives one to every number."""
    if key == "rounds" and value:
        return "[\n" + ",\n".join(f"    {_line(row)}" for row in value) + "\n  ]"
    return _line(value)


def _line(value: Any) -> str:
    return msgspec.json.format(msgspec.json.encode(value), indent=0).decode()


def _round(line: Line) -> dict[str, Any]:
    cells = line.cells
    marks = [{mark.kind: to_number(mark.tenths) for mark in cell.marks} for cell in cells]
    return {
        "cards": line.hand.tricks,
        "trumps": line.hand.trumps,
        "calls": [cell.call for cell in cells],
        "tricks": [cell.tricks for cell in cells],
        "points": [cell.points_number for cell in cells],
        "totals": [total.number for total in line.totals],
        "out": [cell.is_out for cell in cells],
        "bags": line.row.bags,
        "missed": [cell.missed for cell in cells],
        **{kind: [kind in each for each in marks] for kind in ("blind", "foul", "corrected")},
        **{kind: [each.get(kind, 0) for each in marks] for kind in ("adjust", "penalty")},
    }
