"""A scoresheet as JSON, for other programs: English keys and words in any language."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import msgspec

from scorekeeper.formats.history import day_of
from scorekeeper.game.model import Game
from scorekeeper.game.tally import Row, Sheet
from scorekeeper.i18n import ENGLISH, using_locale
from scorekeeper.present.words import why_amount
from scorekeeper.rules import to_mapping
from scorekeeper.rules.hands import tricks_in, trumps_in
from scorekeeper.text.numbers import HUNDREDTHS, to_number


def write_json(sheet: Sheet) -> bytes:
    return f"{_object(sheet, {})}\n".encode()


def write_history_json(sheets: Iterable[Sheet]) -> bytes:
    games = (_object(s, {"id": s.game.id, "evening": s.game.evening}).encode() for s in sheets)
    return b"[%s]\n" % b",\n".join(games)


def _object(sheet: Sheet, first: dict[str, Any]) -> str:
    game, amounts = sheet.game, sheet.amounts
    with using_locale(ENGLISH):
        reasons = amounts and [why_amount(amount, game.rules.stakes) for amount in amounts]
    document = first | {
        "players": game.names,
        "sides": [list(side) for side in game.sides],
        "date": day_of(game),
        "rounds": [_round(game, row) for row in sheet.rows],
        "totals": [to_number(total) for total in sheet.totals],
        "places": sheet.places,
        "finished": sheet.finished,
        "counted": sheet.counts,
        "winners": sheet.winners,
        "takeovers": [
            {
                "seat": one.seat,
                "player": one.player.name,
                "last_round": one.until,
                "keeps_result": one.keeps_result,
            }
            for one in game.takeovers
        ],
        "money": amounts and [to_number(amount.money, HUNDREDTHS) for amount in amounts],
        "money_reasons": reasons,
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


def _round(game: Game, row: Row) -> dict[str, Any]:
    scores, index = row.scores, row.number - 1
    return {
        "cards": tricks_in(game.rules, game.seats, index),
        "trumps": trumps_in(game.rules, index),
        "calls": row.round.calls,
        "tricks": row.round.tricks,
        "points": [to_number(points) for points in row.points],
        "totals": [to_number(total) for total in row.totals],
        "bags": row.bags,
        "missed": [score.missed for score in scores],
        "blind": [score.blind for score in scores],
        "foul": [score.foul for score in scores],
        "adjust": [to_number(score.adjust) for score in scores],
        "corrected": [seat in row.round.corrected for seat in range(len(scores))],
    }
