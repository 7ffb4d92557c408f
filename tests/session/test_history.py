"""Long histories, and games that come from elsewhere."""

import asyncio
from asyncio import run
from functools import partial

import pytest
from msgspec.structs import replace

from scorekeeper.club.library import Backup, Person
from scorekeeper.club.statistics import result_of
from scorekeeper.formats.backup import read_backup, write_backup
from scorekeeper.game import entry
from scorekeeper.session import pacing
from tests.benchmarks.generate import store_of
from tests.session.scorer import Scorer
from tests.tables import REFERENCE, game_of, people_of


@pytest.fixture
def scorer(tmp_path):
    scorer = Scorer(tmp_path / "one")
    scorer.start()
    return scorer


@pytest.fixture
def tiny_slices(monkeypatch):
    monkeypatch.setattr(pacing, "_SECONDS", 0)


def live_files(scorer):
    return len(list(scorer.path.glob("game-*.json")))


def test_history_follows_the_games_through_a_rename_and_a_delete(tmp_path, tiny_slices):
    played = store_of(tmp_path, 300, seed=1)
    session = Scorer(tmp_path).session
    history, player = session.history, played[0].players[0]
    assert [result.game for result in run(history.results())] == played
    evening = [game for game in played if game.evening == played[199].evening]
    assert [sheet.game for sheet in run(history.evening(evening[0].id))] == evening

    run(session.roster.rename(player, "Zubin"))
    run(session.delete(played[1].id))
    sheets = [session.scoresheet(game) for game in session.games()]
    assert run(history.results()) == [result_of(s.tally) for s in reversed(sheets)]
    hers = [sheet for sheet in sheets if "Zubin" in sheet.names]
    assert [result.game for result in run(history.results([player]))] == [s.game for s in hers][
        ::-1
    ]
    assert run(session.importer.candidates(["Zubin"])) == hers[:100]


def test_taps_go_in_during_long_jobs(scorer, tmp_path, tiny_slices):
    store_of(tmp_path / "two", 30, seed=2)
    backup, session = Scorer(tmp_path / "two").session.backup(), scorer.session

    async def with_a_tap(job):
        running = asyncio.ensure_future(job)
        await asyncio.sleep(0)
        await session.move(scorer.id, partial(entry.enter, number=3))
        assert not running.done()
        return await running

    assert run(with_a_tap(session.restore(backup))).added == 30
    run(with_a_tap(session.history.results()))
    stranger = next(p for p in session.roster.known() if p.name not in scorer.sheet.names)
    run(session.restore(Backup(people=(Person("0" * 20, "Newcomer"),))))
    run(with_a_tap(session.roster.merge("0" * 20, stranger.id)))
    made = run(with_a_tap(session.backup_gradually()))
    assert (len(made.games), made.games[0].hand.calls) == (31, (3, 3, 3, 3))


def test_a_finished_game_keeps_its_undo_until_a_new_one_starts(scorer):
    other = scorer.id
    scorer.start()
    scorer.play(REFERENCE)
    run(scorer.session.move(other, partial(entry.enter, number=3)))
    assert scorer.session.steps(scorer.id) == (True, False)
    scorer.start()
    assert live_files(scorer) == 2


def test_a_finished_game_that_comes_back_is_archived_again(scorer):
    scorer.play(REFERENCE)
    first = scorer.game
    scorer.start()
    run(scorer.session.deleted.put_back(run(scorer.session.delete(first.id))))
    scorer.restart()
    scorer.start()
    assert (live_files(scorer), scorer.restart().sheet(first.id).game.rounds) == (2, first.rounds)


def test_a_backup_at_the_limits_of_the_format_does_not_spoil_the_store(scorer):
    latest = 32_000_000_000_000
    game = replace(game_of(), id="f" * 20, revision=2**53, started=latest, updated=latest)
    person = Person("e" * 20, "Zubin", last_played=latest)
    run(
        scorer.session.restore(
            read_backup(write_backup(Backup((game,), (*people_of(game), person))))
        )
    )
    scorer.id = game.id
    scorer.tap(3)
    scorer.start()
    games = list(scorer.restart().games())
    assert (len(games), games[0].mid_round, scorer.session.damage) == (3, True, [])
