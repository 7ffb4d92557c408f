"""What is deleted, merged or replaced can be had back."""

import pytest
from msgspec.structs import replace

from scorekeeper.club.library import Backup
from scorekeeper.formats.backup import write_backup
from scorekeeper.game import model
from scorekeeper.rules import Rules
from scorekeeper.session.discarding import DAY
from tests.session.scorer import Scorer
from tests.storage.folders import files
from tests.tables import REFERENCE, game_of
from tests.ui.apps import asynchronous, latest, name_players, open_with, restart, starts, totals

MARCH, DECEMBER = 1_773_576_000_000, 1_797_336_000_000  # The 15th, at noon, in 2026.


def game(*names, started=MARCH):
    return replace(game_of([((6, 7), (6, 7))], {"end": {"rounds": 1}}, names), started=started)


def people(app):
    return sorted(person.name for person in app.session.roster.known())


async def merge(app, one, other):
    await app.tap("Players", one, "Merge with another player", other, "Merge")


@asynchronous
async def test_a_deleted_game_comes_back_after_other_deletions_and_a_restart(tmp_path):
    games = game("Ram", "Sita"), game_of(REFERENCE[:2])
    app = await open_with(tmp_path, *games, sets=[Rules(name="Ours")])
    await app.tap(
        3, "Menu", "More", "Delete this game", "House rules", "Ours", "Delete these rules", "Back"
    )
    await merge(app, "Ram", "Asha")
    app = await restart(app)
    await app.tap(
        "Recently deleted", "Ours", "Put back", "Asha, Bikash, Chandra and Dipa", "Put back"
    )
    assert (totals(app), app.says("called 3")) == ([5, -2.9, 7.1, 5.1], True)
    await app.tap("Undo")
    assert not latest(app).game.mid_round
    assert (app.session.rule_sets.all(), app.session.deleted.all()) == ([Rules(name="Ours")], [])


@pytest.mark.parametrize("writes", range(5))
@asynchronous
async def test_a_delete_that_was_saved_by_retry_can_be_undone(tmp_path, writes):
    app = await open_with(tmp_path, game_of(REFERENCE[:2]))
    await app.tap("Menu", "More")
    app.folder.left, app.folder.failures = writes, 1000
    await app.tap("Delete this game")
    app.folder.failures = 0
    await app.tap("Retry")
    assert app.says("Game moved to Recently deleted.") and not app.says("Continue")
    await app.tap("Recently deleted", "Asha, Bikash, Chandra and Dipa", "Put back")
    assert len(latest(app).tally.rows) == 2


@asynchronous
async def test_a_merge_that_was_saved_by_retry_can_be_taken_apart(tmp_path):
    app = await open_with(tmp_path, game("Ram", "Sita"), game("Ram K", "Gita"))
    await app.tap("Players", "Ram K", "Merge with another player", "Ram")
    app.folder.failures = 1
    await app.tap("Merge", "Retry")
    app = await restart(app)
    await app.tap("Players", "Ram", "Take apart: Ram K")
    assert people(app) == ["Gita", "Ram", "Ram K", "Sita"]


@pytest.mark.parametrize("with_ancestry", [True, False])
def test_undoing_a_delete_beats_an_earlier_copy_that_was_restored_meanwhile(
    tmp_path, with_ancestry
):
    scorer = Scorer(tmp_path)
    scorer.start()
    scorer.play(REFERENCE[:1])
    earlier = scorer.session.backup()
    if not with_ancestry:
        earlier = Backup((replace(scorer.game, edits={"format 1": "*"}),))
    scorer.play(REFERENCE[1:4])

    @asynchronous
    async def delete_restore_undo():
        app = await open_with(tmp_path)
        await app.tap("Menu", "More", "Delete this game", "Receive")
        await app.pick("Choose a file", "earlier.json", write_backup(earlier))
        await app.tap("Accept", "Undo")

    delete_restore_undo()
    assert len(scorer.restart().sheet(scorer.id).tally.rows) == 4


@asynchronous
async def test_recently_deleted_keeps_things_for_30_days_or_until_it_is_emptied(
    tmp_path, monkeypatch
):
    app = await open_with(tmp_path, game_of(REFERENCE[:2]), sets=[Rules(name="Ours")])
    start = model.time.time_ns()
    await app.tap("Menu", "More", "Delete this game")
    monkeypatch.setattr(model.time, "time_ns", lambda: start + 29 * DAY * 10**6 + 10**12)
    await app.tap("House rules", "Ours", "Delete these rules", "Back", "Recently deleted")
    assert (app.says("Deleted · 1 day left"), app.says("Deleted · 30 days left")) == (True, True)

    monkeypatch.setattr(model.time, "time_ns", lambda: start + 31 * DAY * 10**6)
    await app.session.start(["Ram", "Sita"], Rules(), 0)
    await app.settle()
    assert not any(b'"tricks":[3,3,4,3]' in data for data in files(tmp_path).values())
    await app.tap("Empty this list", "Cancel", "Empty this list", "Delete for good")
    assert list(tmp_path.glob("deleted-*")) == []


@asynchronous
async def test_a_merge_shows_whom_it_joins_and_keeps_the_later_date(tmp_path):
    games = game("Ram", "Sita"), game("Ram K", "Gita", started=DECEMBER)
    app = await open_with(tmp_path, *games)
    await app.tap("Players", "Ram K", "Merge with another player", "Ram")
    assert app.says("1 game · Last played 15 December 2026")
    assert app.says("The games of Ram K will count as those of Ram.")
    await app.tap("Merge", "Back")
    shown = app.read()
    assert shown[shown.index("Ram") - 1] == "Last played 15 December 2026"


@asynchronous
async def test_two_who_have_met_are_not_offered_a_merge(tmp_path):
    app = await open_with(tmp_path, game("Ram", "Sita"))
    await app.tap("Players", "Ram", "Merge with another player", "Sita")
    assert (app.says("have played each other"), "Merge" in app.read()) == (True, False)


@asynchronous
async def test_two_taps_on_merge_are_undone_by_one_undo(tmp_path):
    app = await open_with(tmp_path, game("Ram", "Sita"), game("Ram K", "Gita"))
    await app.tap("Players", "Ram K", "Merge with another player", "Ram")
    await app.double_tap("Merge")
    assert people(app) == ["Gita", "Ram", "Sita"]
    await app.tap("Undo")
    assert people(app) == ["Gita", "Ram", "Ram K", "Sita"]


@asynchronous
async def test_two_people_can_be_told_apart_after_a_merge_a_rename_and_undo(tmp_path):
    app = await open_with(tmp_path, game("Chandra", "Ram"), game("Esha", "Sita"))
    await merge(app, "Esha", "Chandra")
    await app.tap("Rename")
    await app.type("Name", "Esha")
    await app.tap("Save", "Undo")
    assert people(app) == ["Esha", "Esha 2", "Ram", "Sita"]
    assert {app.session.scoresheet(game).names[0] for game in app.session.games()} == {
        "Esha",
        "Esha 2",
    }


@asynchronous
async def test_a_players_past_games_are_his_alone(tmp_path):
    games = (game(name, "Gita") for name in ("Ram", "Ramesh", "Sitaram"))
    app = await open_with(tmp_path, *games)
    await app.tap("Players", starts("Group: "), "Ram and Gita", "Ram", "Past games")
    assert [line.split()[3] for line in app.read() if line.startswith("Gita\xa07")] == ["Ram"]


@pytest.mark.parametrize("mark", ["\u200e", "\u200f", "\u061c", "\u2060", "\u200d", "\u3164"])
@asynchronous
async def test_an_invisible_mark_makes_no_second_player_and_no_name(tmp_path, mark):
    app = await open_with(tmp_path, game("Ram", "Sita"))
    await app.tap("New game", "One fewer", "One fewer")
    await name_players(app, f"Ram{mark}", mark)
    await app.tap("Start")
    assert app.field("Player 2").error == "A name is needed."
    await app.type("Player 2", f"{mark}Sita")
    await app.tap("Start")
    assert (people(app), latest(app).seated_names) == (["Ram", "Sita"], ("Ram", "Sita"))


@pytest.mark.parametrize(
    ("answer", "call", "other"), [("Keep the copy here", 2, 4), ("Take the incoming copy", 4, 2)]
)
def test_a_restore_names_the_game_shows_the_rounds_that_differ_and_asks(
    tmp_path, answer, call, other
):
    here, there = Scorer(tmp_path / "here"), Scorer(tmp_path / "there")
    there.id = here.start()
    here.play(REFERENCE[:3])
    there.receive(here)
    here.correct(1, 2, seat=1, field="call")
    there.correct(1, 4, seat=1, field="call")

    @asynchronous
    async def restore():
        app = await open_with(here.path)
        await app.tap("Back", "Receive")
        await app.pick("Choose a file", "there.json", write_backup(there.session.backup()))
        await app.tap("Accept")
        assert app.says("Asha, Bikash, Chandra and Dipa · ")
        assert [line for line in app.read() if line.startswith("Round ")] == [
            "Round 2, Here: Bikash called 2, took 4",
            "Round 2, Incoming: Bikash called 4, took 4",
        ]
        await app.tap(answer)
        assert latest(app).game.rounds[1].calls[1] == call
        await app.tap("Recently deleted", "Asha, Bikash, Chandra and Dipa", "Use this copy")
        assert app.says(f"Round 2, Bikash: called {other}")

    restore()
