"""Every later release must open these files and find these values. Never write them again."""

import shutil
from asyncio import run
from pathlib import Path

import pytest
from msgspec import Struct
from msgspec.structs import fields

from scorekeeper.club.library import Backup, Person, Settings
from scorekeeper.formats.backup import read_backup
from scorekeeper.game.model import Game, Round
from scorekeeper.game.turn import Spot, turn_of
from scorekeeper.game.undo import Record, Step
from scorekeeper.rules import Rules, from_mapping
from tests.session.scorer import Scorer
from tests.tables import NAMES, REFERENCE, amounts, winners

STORE = Path(__file__).parent / "stores" / "format-1"
LIVE, SHORT, FIRST = "019b7ab863183917ba6a", "019b7ab828800839ed87", "019b7ab77ca0c5cfb6be"
DASHAIN = {
    "name": "Dashain",
    "based_on": "call-bridge",
    "calls": {"min_total": 5},
    "points": {"per_extra": 0.1, "max_extra": "under-double", "miss_loses": "shortfall"},
    "blind": {"on": True},
    "nil": {"on": True},
    "stakes": {"on": True, "stake": 2.5},
}
# Files leave these out, so to change one is to change stored games. New fields may be added.
DEFAULTS = {
    Rules: {
        "name": "",
        "based_on": "call-break",
        "calls.min": 1,
        "calls.max": 13,
        "calls.min_total": 0,
        "calls.free_first_round": False,
        "points.per_call": 10,
        "points.per_extra": 1,
        "points.max_extra": "any",
        "points.miss_loses": "call",
        "bonus.on": False,
        "bonus.from_call": 8,
        "bonus.points": 130,
        "bonus.max_extra": "any",
        "bonus.wins_game": False,
        "blind.on": False,
        "blind.min_call": 5,
        "blind.made_times": 2,
        "blind.missed_times": 1,
        "nil.on": False,
        "nil.points": 100,
        "unplayed.on": False,
        "unplayed.up_to_total": 9,
        "unplayed.bonus": 1,
        "unplayed.in_last_round": False,
        "end.rounds": 5,
        "end.target": 0,
        "end.ties": "share",
        "deal.passes": "forward",
        "stakes.on": False,
        "stakes.stake": 1000,
        "stakes.by_place": (1, 2, 3, 4, 5),
        "stakes.below_zero_times": 2,
        "stakes.winner_from": 200,
        "stakes.winner_times": 2,
    },
    Round: {"blind": (), "foul": (), "adjust": (), "corrected": ()},
    Game: {
        "revision": 0,
        "first_dealer": 0,
        "rounds": (),
        "correction": None,
        "ended": False,
        "played_past": 0,
    },
    Step: {
        "first_dealer": 0,
        "correction": None,
        "ended": False,
        "played_past": 0,
        "rules": None,
        "head": 0,
        "rounds": (),
        "tail": 0,
    },
    Record: {"undo": (), "redo": ()},
    Person: {"last_played": 0, "merged_into": None},
    Backup: {"games": (), "people": (), "rule_sets": (), "settings": None},
}
DEFAULTS[Settings] = {
    "language": "",
    "native_digits": False,
    "theme": "system",
    "open_game": None,
    "backup_asked": 0,
    **{f"last_rules.{key}": value for key, value in DEFAULTS[Rules].items()},
}


def flat(name, value):
    if not isinstance(value, Struct):
        return {name: value}
    parts = (flat(f"{name}.{field}", getattr(value, field)) for field in value.__struct_fields__)
    return {key: leaf for part in parts for key, leaf in part.items()}


@pytest.mark.parametrize("kind", DEFAULTS)
def test_what_the_files_leave_out_still_means_the_same(kind):
    defaults = {}
    for field in fields(kind):
        if not field.required:
            defaults |= flat(field.name, field.default)
    assert {key: defaults.get(key, "gone") for key in DEFAULTS[kind]} == DEFAULTS[kind]


@pytest.fixture
def scorer(tmp_path):
    scorer = Scorer(shutil.copytree(STORE / "data", tmp_path / "data"))
    scorer.id = LIVE
    return scorer


@pytest.mark.parametrize("source", ["store", "backup"])
def test_the_games_players_rules_and_settings_are_all_there(scorer, tmp_path, source):
    session, dashain = scorer.session, from_mapping(DASHAIN)
    if source == "backup":
        session = Scorer(tmp_path / "empty").session
        run(session.restore(read_backup((STORE / "backup.json").read_bytes())))
    live, short, first = (session.sheet(game.id) for game in session.games())

    assert (first.game.id, first.names, first.game.rules) == (FIRST, NAMES[:4], Rules())
    assert first.game.rounds == tuple(Round(*round) for round in REFERENCE)
    assert (first.tally.totals, winners(first)) == ((102, 71, 132, 123), ("Chandra",))
    assert (first.game.started, first.game.updated) == (1_767_290_404_000, 1_767_290_445_000)
    assert (first.game.revision, first.game.first_dealer) == (40, 3)

    assert (short.game.id, short.game.rules) == (SHORT, dashain)
    assert short.players[0] == first.players[0]
    assert short.game.rounds == (Round((6, 4), (7, 6), (0,), (1,), (0, -25), (1,)),)
    assert (short.tally.totals, short.game.ended, short.game.played_past) == ((121, -65), True, 1)
    assert amounts(short.tally) == [500, -500]

    assert session.game_in_play() == live
    assert (live.game.id, live.game.evening, live.tally.totals) == (LIVE, FIRST, (31, 20, 40, 30))
    assert live.game.hand == Round((4, 5, 2, 3), (None, None, 1, 2))

    assert [person.name for person in session.roster.known()] == [*NAMES[:4], "लक्ष्मी"]
    assert session.roster.person("019b7ab820b0e32a3534").name == "Asha"
    assert session.rule_sets.all() == [dashain]
    assert session.settings == Settings("ne", True, "dark", dashain, LIVE, 1_767_290_000_000)
    assert session.damage == []


def test_the_game_in_play_can_be_undone_to_its_start_and_played_on(scorer):
    def step(way, times):
        for _time in range(times):
            run(way(LIVE))
        return scorer.game

    undo, redo = scorer.session.undo, scorer.session.redo
    assert step(undo, 6).rules.end.rounds == 3
    assert step(undo, 1).rules == Rules()
    assert turn_of(step(undo, 1)).spot == Spot(1, "tricks")
    assert scorer.game.correction.draft.tricks == (4, 3, 4, 3)
    assert (step(undo, 9).rounds, scorer.game.mid_round) == ((), False)
    assert step(redo, 18).hand.tricks == (6, None, 1, 2)
    scorer.tap(4)
    assert scorer.restart().sheet(LIVE).tally.totals == (73, -30, 20, 0)
