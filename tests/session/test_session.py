import asyncio
import errno
from asyncio import run
from functools import partial

import pytest
from msgspec.structs import replace

from scorekeeper.club.library import Backup
from scorekeeper.club.standings import standings
from scorekeeper.errors import Refused
from scorekeeper.game import entry, model
from scorekeeper.rules import BadRule, Rules, from_mapping
from scorekeeper.session import NotSaved, Restored
from scorekeeper.storage import DiskFolder
from tests.session.scorer import Scorer
from tests.tables import REFERENCE


@pytest.fixture
def scorer(tmp_path):
    scorer = Scorer(tmp_path / "one")
    scorer.start()
    return scorer


def test_a_restart_opens_on_the_half_entered_round_and_can_undo(scorer):
    scorer.tap(3, 2, 4, 3, 3, 3)
    assert scorer.restart().game_in_play().game.hand.tricks == (3, 3, None, None)
    run(scorer.session.undo(scorer.id))
    assert scorer.game.hand.tricks == (3, None, None, None)
    run(scorer.restart().redo(scorer.id))
    assert scorer.game.hand.tricks == (3, 3, None, None)


class SlowFolder(DiskFolder):
    async def flush(self):
        await asyncio.sleep(0.001)


def test_quick_taps_land_in_order(tmp_path):
    scorer = Scorer(tmp_path, SlowFolder)
    scorer.start()

    async def all_at_once():
        moves = (partial(entry.enter, number=number) for number in (2, 3, 4, 1))
        await asyncio.gather(*(scorer.session.move(scorer.id, move) for move in moves))

    run(all_at_once())
    assert scorer.game.hand.calls == (2, 3, 4, 1)


class FullFolder(DiskFolder):
    full = False

    def write(self, name, data, *, sync=True):
        if FullFolder.full:
            raise OSError(errno.ENOSPC, "No space left on device")
        super().write(name, data, sync=sync)


def test_a_failed_save_shows_nothing_as_done_and_counts_once_when_retried(tmp_path, monkeypatch):
    scorer = Scorer(tmp_path, FullFolder)
    scorer.start()
    scorer.tap(3)
    monkeypatch.setattr(FullFolder, "full", True)
    with pytest.raises(NotSaved):
        scorer.tap(4)
    assert "no room" in scorer.session.saver.failure
    assert scorer.game.hand.calls == (3, None, None, None)

    monkeypatch.setattr(FullFolder, "full", False)
    with pytest.raises(NotSaved):
        scorer.tap(5)  # It would have taken the lost number's place.
    run(scorer.session.saver.retry())
    run(scorer.session.saver.retry())
    assert scorer.restart().game_in_play().game.hand.calls == (3, 4, None, None)


def test_a_double_tap_on_rematch_makes_one_game(scorer):
    scorer.play(REFERENCE)
    first = scorer.game
    assert run(scorer.session.rematch(first.id)) == run(scorer.session.rematch(first.id))
    second, again = scorer.restart().games()
    assert (again, second.players, second.evening) == (first, first.players, first.id)
    assert second.first_dealer == first.dealer(5)
    assert scorer.session.game_in_play().game == second


def test_a_rematch_days_later_starts_a_new_evening(scorer, monkeypatch):
    scorer.play(REFERENCE)
    later = scorer.game.started + 3 * 86_400_000
    monkeypatch.setattr(model.time, "time_ns", lambda: later * 10**6)
    rematch = run(scorer.session.rematch(scorer.id))
    assert scorer.session.sheet(rematch).game.evening == rematch


def test_several_games_can_be_in_play_and_the_last_touched_opens(scorer):
    first, second = scorer.id, scorer.start(["Ram", "Sita"])
    scorer.id = first
    scorer.tap(3)
    assert [sheet.game.id for sheet in scorer.restart().in_play()] == [second, first]
    assert scorer.session.game_in_play().game.id == first


def test_a_clock_set_back_keeps_games_in_order(scorer, monkeypatch):
    first = scorer.game
    monkeypatch.setattr(model.time, "time_ns", lambda: 10**9)
    second = scorer.start()
    assert [game.id for game in scorer.restart().games()] == [second, first.id]


def test_a_late_correction_reaches_the_stakes_the_evening_and_the_statistics(scorer):
    scorer.start(rules=from_mapping({"end": {"rounds": 1}, "stakes": {"on": True, "stake": 2}}))
    scorer.move(entry.adjust, index=0, seat=0, tenths=169)
    scorer.play([((3, 3, 2, 2), (4, 4, 3, 2))])
    rematch = run(scorer.session.rematch(scorer.id))

    def seen():
        history = scorer.session.history
        asha = scorer.career(scorer.game.players[0], run(history.results()))
        (evening,) = scorer.group.evenings
        return standings(scorer.group.people, evening.results).rows[0].money, *(
            t for t, _g in asha.best.values()
        )

    assert seen() == (2400, 200)
    scorer.correct(0, 3, 5, 3, 2)
    assert seen() == (1200, 199)
    assert scorer.restart().game_in_play().game.id == rematch


def test_a_player_keeps_one_identity_and_a_new_name_reaches_past_games(scorer):
    asha = scorer.sheet.players[0]
    scorer.start(["Ram", " asha "])
    assert scorer.sheet.players[1] == asha
    with pytest.raises(Refused, match="Ram is here already"):
        run(scorer.session.roster.rename(asha.id, "ram"))
    run(scorer.session.roster.rename(asha.id, "आशा"))
    assert [scorer.names_in(game)[:2] for game in scorer.restart().games()] == [
        ("Ram", "आशा"),
        ("आशा", "Bikash"),
    ]
    for typed, games in (("आश", 2), ("BIK", 1)):
        people = [person.id for person in scorer.session.roster.matching(typed)]
        assert len(run(scorer.session.history.results(people))) == games


def test_merging_two_who_never_met_can_be_undone(scorer):
    asha, bikash = scorer.sheet.players[:2]
    scorer.start(["Asha di", "Ram"])
    with pytest.raises(Refused, match="played each other"):
        run(scorer.session.roster.merge(asha.id, bikash.id))
    twin = scorer.sheet.players[0]
    run(scorer.session.roster.merge(twin.id, asha.id))
    scorer.tap(3)
    assert scorer.sheet.players[0] == asha
    run(scorer.restart().roster.take_apart(twin.id))
    assert scorer.sheet.names == ("Asha di", "Ram")


def test_editing_a_saved_set_changes_the_next_game_and_no_past_one(scorer):
    sets = scorer.session.rule_sets
    ours = run(sets.save(from_mapping({"name": "Ours", "nil": {"on": True}})))
    scorer.start(rules=ours)
    edited = run(sets.save(Rules(name="Tihar"), replacing="Ours"))
    assert (scorer.game.rules, scorer.session.settings.last_rules, sets.all()) == (
        ours,
        edited,
        [edited],
    )
    with pytest.raises(BadRule, match="name: Another set"):
        run(sets.save(replace(ours, name="tihar")))
    assert [run(sets.add(replace(ours, name="Tihar"))) for _twice in range(2)] == [True, False]
    assert [rules.name for rules in sets.all()] == ["Tihar", "Tihar 2"]


def test_a_backup_fills_an_empty_app_and_twice_adds_nothing(scorer, tmp_path):
    scorer.play(REFERENCE)
    scorer.start(["Ram", "Asha"])
    run(scorer.session.rule_sets.save(Rules(name="Ours")))
    run(scorer.session.change_settings(language="ne"))
    backup, other = scorer.session.backup(), Scorer(tmp_path / "two")
    assert run(other.session.restore(backup)) == Restored(
        added=2, players=5, rule_sets=1, settings=True
    )
    assert run(other.session.restore(backup)) == Restored(same=2)
    restored = other.restart().backup()
    assert replace(restored, people=()) == replace(backup, people=())
    assert sorted(restored.people, key=repr) == sorted(backup.people, key=repr)


def test_another_phone_takes_over_and_an_older_copy_never_wins(scorer, tmp_path):
    scorer.tap(3, 2)
    older, other = scorer.session.sender.game(scorer.id), Scorer(tmp_path / "two")
    other.start(["asha", "Ram"])
    their_asha = other.sheet.players[0]
    run(other.session.restore(older))
    other.id = scorer.id
    other.tap(4)
    assert other.session.roster.person(their_asha.id).id == other.sheet.players[0].id
    assert run(other.session.restore(older)) == Restored(kept=1)

    assert run(scorer.session.restore(other.session.sender.game(other.id))) == Restored(updated=1)
    assert (scorer.game.hand.calls, scorer.sheet.names[0]) == ((3, 2, 4, None), "Asha")


def test_an_empty_backup_changes_nothing(scorer):
    assert run(scorer.session.restore(Backup())) == Restored()
