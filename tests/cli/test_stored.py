"""`scorekeeper export` and `scorekeeper restore`."""

import csv
import io
import json
import tracemalloc
from asyncio import run
from datetime import datetime

import pytest
from openpyxl import load_workbook

from scorekeeper.cli import main
from scorekeeper.formats import history
from scorekeeper.hosting.data_folder import claim
from scorekeeper.storage import DiskFolder, Store
from tests.benchmarks.generate import game_of_length
from tests.formats.samples import AWKWARD_NAMES, marked_game
from tests.session.scorer import Scorer
from tests.session.test_evenings import pay_up, play, tick
from tests.storage.folders import files
from tests.tables import REFERENCE, backup_of


@pytest.fixture
def scorer(tmp_path):
    """A finished game with every mark, a deleted one, and one in play."""
    scorer = Scorer(tmp_path / "data")
    run(scorer.session.restore(backup_of(marked_game(AWKWARD_NAMES))))
    run(scorer.session.delete(scorer.start(["Ram", "Sita"])))
    scorer.start()
    scorer.play(REFERENCE[:2])
    return scorer


@pytest.fixture
def command(capsysbinary):
    def command(*arguments, status=0):
        assert main(list(map(str, arguments))) == status
        out, err = capsysbinary.readouterr()
        return err.decode() if status else out

    return command


def games_of(path):
    return {name: data for name, data in files(path).items() if name != "open.lock"}


@pytest.mark.parametrize("kind", ["json", "csv"])
def test_a_long_history_is_never_held_whole(tmp_path, command, kind):
    Store(DiskFolder(tmp_path / "data")).archive(game_of_length(20, seed) for seed in range(60))

    def peak(*options):
        tracemalloc.start()
        try:
            command("export", "--data", tmp_path / "data", "--output", tmp_path / "out", *options)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak("--format", kind)  # This one fills the caches.
    to_read_the_games = peak("--format", "accounts")
    assert peak("--format", kind) - to_read_the_games < (tmp_path / "out").stat().st_size / 2


def test_json_lists_each_game_oldest_first_and_writes_nothing(scorer, command):
    before = games_of(scorer.path)
    finished, in_play = json.loads(command("export", "--data", scorer.path))
    assert (finished["totals"], finished["money"]) == ([10.2, 4.6, 18.2, 8.2], [-2, -6, 12, -4])
    assert (finished["date"], finished["rules"]["stakes"]["stake"]) == ("2026-10-24", 2)
    assert (in_play["id"], in_play["evening"], in_play["finished"]) == (scorer.id, scorer.id, False)
    assert games_of(scorer.path) == before


def test_accounts_say_who_owes_what_in_each_group_and_json_names_each_games(tmp_path, command):
    scorer = Scorer(tmp_path)
    play(scorer, "Ram", "Sita", "Hari", "Asha")
    pay_up(scorer)
    office = scorer.group.id
    play(scorer)
    tick(scorer, "Chandra", "Asha", 19.5)
    run(scorer.session.groups.rename(scorer.group.id, "Family"))
    found = json.loads(command("export", "--data", tmp_path, "--format", "accounts"))
    accounts = {account.pop("id"): account for account in found}
    assert accounts[scorer.group.id] == {
        "name": "Family",
        "complete": True,
        "balances": {"Asha": 40.5, "Chandra": -0.5, "Bikash": -10, "Dipa": -30},
        "debts": [
            {"payer": payer, "payee": "Asha", "money": money}
            for payer, money in (("Dipa", 30), ("Bikash", 10), ("Chandra", 0.5))
        ],
    }
    assert (accounts[office]["debts"], any(accounts[office]["balances"].values())) == ([], False)
    games = json.loads(command("export", "--data", tmp_path))
    assert [game["group"] for game in games] == [office, scorer.group.id]


def test_csv_has_a_row_for_each_player_in_each_round(scorer, command):
    text = command("--data", scorer.path, "export", "--format", "CSV").decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert len(rows) == (5 + 2) * 4
    assert [row["Player"] for row in rows[:4]] == ["'=1+1", *AWKWARD_NAMES[1:]]
    wanted = {"Round": "2", "Call": "5", "Tricks": "4", "Points": "-7.5", "Adjust": "-2.5"}
    assert wanted.items() <= rows[5].items()
    paid = [(row["Round"], row["Place"], row["Money"]) for row in rows if row["Money"]]
    assert paid == [("5", "2", "-2"), ("5", "4", "-6"), ("5", "1", "12"), ("5", "3", "-4")]


def test_xlsx_keeps_names_as_text_and_goes_on_to_another_worksheet(
    scorer, command, tmp_path, monkeypatch
):
    monkeypatch.setattr(history, "MOST_ROWS", 20)
    command("export", "--data", scorer.path, "--output", tmp_path / "games.xlsx")
    first, second = load_workbook(tmp_path / "games.xlsx")
    assert (first.max_row, second.max_row) == (21, 9)
    row = [cell.value for cell in first[2]]
    assert row[:8] == [datetime(2026, 10, 24), "Call Break, house rules", 1, "=1+1", 3, 3, 3, 3]
    assert first["D2"].data_type == "s"


def test_a_backup_goes_out_and_comes_in_and_a_dispute_keeps_ours(scorer, command, tmp_path):
    file, other = tmp_path / "backup.json", tmp_path / "other"
    export = "export", "--format", "backup", "--output", file, "--data"
    command(*export, scorer.path)
    assert b"2 games added.\n10 players added." in command("restore", file, "--data", other)
    assert command("export", "--data", other) == command("export", "--data", scorer.path)

    there = Scorer(other)
    there.id = scorer.id
    there.correct(0, 4, field="call")
    scorer.correct(0, 2, field="call")
    command(*export, other)
    told = command("restore", file, "--data", scorer.path).decode()
    assert "disagree: Asha, Bikash, Chandra and Dipa · " in told and scorer.id in told
    replaced = [item.record.game for item in scorer.restart().deleted.all() if item.replaced]
    assert [game.rounds[0].calls[0] for game in (scorer.game, *replaced)] == [2, 4]


def test_bad_input_is_named_and_changes_nothing(scorer, command, tmp_path):
    before, bad, missing = games_of(scorer.path), tmp_path / "bad.json", tmp_path / "missing"
    bad.write_bytes(command("export", "--data", scorer.path))
    assert command("restore", bad, "--data", missing, status=2).startswith(f"{bad}: This is not a")
    assert "No such file" in command("restore", missing, "--data", scorer.path, status=2)
    assert "does not exist" in command("export", "--data", missing, status=2)
    command("export", "--data", scorer.path, "--format", "backup", "--output", bad)
    assert "This is a backup" in command("export", "--data", scorer.path, "--output", bad, status=2)
    for name in ("backup.json", "games.pdf"):
        assert "--format" in command("export", "--data", scorer.path, "--output", name, status=2)
    own = scorer.path / "players.json"
    assert "being read" in command("export", "--data", scorer.path, "--output", own, status=2)
    with claim(scorer.path):
        assert "already open" in command("export", "--data", scorer.path, status=2)
    assert (games_of(scorer.path), missing.exists()) == (before, False)
