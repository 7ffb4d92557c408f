"""Every later release must open these files and find these values. Never write them again."""

import shutil
from asyncio import run
from pathlib import Path

import pytest

from scorekeeper.formats.handover import read_code
from scorekeeper.game.model import Round
from tests.session.scorer import Scorer
from tests.storage.test_format_2 import games

STORE = Path(__file__).parent / "stores" / "format-3"
LIVE = "01a2e077de9c1e647ff2"
# Oldest first. In the second, Esha took over from Bikash. In the third, Farah joined on the lowest
# total and Chandra sat a round out.
GAMES = [
    (("Ram", "Sita", "Hari", "Gita"), (82, 62, 42, 20), [6000, -1000, -2000, -3000]),
    (("Asha", "Esha", "Chandra", "Dipa"), (82, 62, 42, 20), [6000, -1000, -2000, -3000]),
    (("Asha", "Bikash", "Chandra", "Dipa", "Farah"), (71, 1, 21, 41, 32), []),
]
# Dipa has paid Asha 10, and Asha has forgiven Chandra 5.
ACCOUNTS = [
    ("Cousins", {"Asha": 4500, "Esha": -1000, "Chandra": -1500, "Dipa": -2000}),
    ("", {"Ram": 6000, "Sita": -1000, "Hari": -2000, "Gita": -3000}),
]
PEOPLE = ["Asha", "Bikash", "Chandra", "Dipa", "Esha", "Farah", "Gita", "Hari", "Ram", "Sita"]


def accounts(scorer):
    return [
        (group.name, {player.name: money for player, money in group.account.balances.items()})
        for group in scorer.session.groups.now().groups
    ]


@pytest.fixture
def scorer(tmp_path):
    return Scorer(shutil.copytree(STORE / "data", tmp_path / "data"))


@pytest.mark.parametrize("source", ["store", "backup"])
def test_the_games_players_groups_and_seasons_are_all_there(scorer, tmp_path, source):
    if source == "backup":
        scorer = Scorer(tmp_path / "empty")
        scorer.restore((STORE / "backup.json").read_bytes())
    session, settings = scorer.session, scorer.session.settings

    assert (games(scorer), accounts(scorer), scorer.people) == (GAMES, ACCOUNTS, PEOPLE)
    assert session.game_in_play().game.hand == Round((None, 4, 2, None, None), (None,) * 5)
    assert [season.name for season in session.seasons.all()] == ["Tihar"]
    assert [rules.name for rules in session.rule_sets.all()] == ["Family"]
    assert (settings.currency, settings.theme, settings.text_size) == ("Rs", "dark", "large")
    assert session.damage == []


def test_a_deleted_game_can_be_put_back(scorer):
    (item,) = scorer.session.deleted.all()
    run(scorer.session.deleted.put_back(item.id))
    assert (("Ram", "Sita", "Hari", "Gita"), (41, 31, 21, 10), []) in games(scorer)


def test_sitting_out_and_joining_can_be_undone(scorer):
    for _step in range(12):
        run(scorer.session.undo(LIVE))
    assert games(scorer)[-1] == (("Asha", "Bikash", "Chandra", "Dipa"), (41, 31, 21, 10), [])


def test_its_hand_over_code_opens(tmp_path):
    scorer = Scorer(tmp_path)
    run(scorer.session.restore(read_code((STORE / "code.txt").read_text())))
    assert (games(scorer), accounts(scorer)) == (GAMES[1:], ACCOUNTS[:1])
    assert scorer.group.is_complete
