"""Every later release must open these files and find these values. Never write them again."""

import shutil
from asyncio import run
from collections import Counter
from pathlib import Path

import pytest

from scorekeeper.formats.handover import read_code
from scorekeeper.game.model import Round
from tests.session.scorer import Scorer
from tests.tables import amounts

STORE = Path(__file__).parent / "stores" / "format-2"
LIVE = "01a24e0151983e6e9b70"
# Oldest id first: who gets each seat's result, the totals and the money.
GAMES = [
    (("Usha", "Bikash", "Chandra", "Dipa"), (102, 71, 132, 123), [-2000, -3000, 6000, -1000]),
    (("Usha", "Ram", "Sita"), (220, 100, 100), [3000, -1500, -1500]),
    (("Usha", "Bikash", "Chandra", "Dipa"), (102, 71, 132, 123), [-2000, -3000, 6000, -1000]),
    (("Ram", "Hari"), (-60, 44), []),
    (("Gita", "Chandra", "Farah", "Dipa"), (30, 40, 21, 30), []),
]
# What its debts came to.
BALANCES = {
    "Chandra": 10000,
    "Usha": -1000,
    "Dipa": -1000,
    "Ram": -1500,
    "Sita": -1500,
    "Bikash": -5000,
}
PEOPLE = ["Bikash", "Chandra", "Dipa", "Esha", "Farah", "Gita", "Hari", "Ram", "Sita", "Usha"]


def games(scorer):
    sheets = [scorer.session.sheet(game.id) for game in scorer.session.games()][::-1]
    return [(sheet.names, sheet.tally.totals, amounts(sheet.tally) or []) for sheet in sheets]


def balances(scorer):
    added = Counter()
    for group in scorer.session.groups.now().groups:
        added.update({player.name: money for player, money in group.account.balances.items()})
    return dict(added)


@pytest.fixture
def scorer(tmp_path):
    scorer = Scorer(shutil.copytree(STORE / "data", tmp_path / "data"))
    scorer.id = LIVE
    return scorer


@pytest.mark.parametrize("source", ["store", "backup"])
def test_the_games_players_debts_and_seasons_are_all_there(scorer, tmp_path, source):
    if source == "backup":
        scorer = Scorer(tmp_path / "empty")
        scorer.restore((STORE / "backup.json").read_bytes())
    session = scorer.session

    assert (games(scorer), balances(scorer), scorer.people) == (GAMES, BALANCES, PEOPLE)
    assert session.game_in_play().game.hand == Round((None, 4, 2, None), (None,) * 4)
    assert [season.name for season in session.seasons.all()] == ["Tihar"]
    assert [rules.name for rules in session.rule_sets.all()] == ["Family"]
    assert (session.settings.currency, session.settings.theme) == ("Rs", "dark")
    assert session.damage == []


def test_a_deleted_game_can_be_put_back(scorer):
    (item,) = scorer.session.deleted.all()
    run(scorer.session.deleted.put_back(item.id))
    assert (("Gita", "Hari"), (61, 42), []) in games(scorer)


def test_changes_of_seat_can_be_undone(scorer):
    for _step in range(5):
        run(scorer.session.undo(LIVE))
    assert games(scorer)[-1] == (("Usha", "Bikash", "Chandra", "Dipa"), (30, 21, 40, 30), [])


def test_its_hand_over_code_opens(tmp_path):
    scorer = Scorer(tmp_path)
    run(scorer.session.restore(read_code((STORE / "code.txt").read_text())))
    assert games(scorer) == [GAMES[0], GAMES[2], GAMES[4]]


def test_a_backup_in_which_an_old_name_went_to_a_new_player_restores(tmp_path):
    scorer = Scorer(tmp_path)
    done = scorer.restore((STORE / "namesakes-backup.json").read_bytes())
    assert (done.added, done.unread) == (2, ())
    assert [names for names, _totals, _money in games(scorer)] == [
        ("Usha", "Bikash", "Chandra", "Dipa"),
        ("Usha", "Asha", "Chandra", "Dipa"),
    ]
