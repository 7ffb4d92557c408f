"""Two copies of a game, a player or a rule set."""

from asyncio import run

import pytest
from msgspec.structs import replace

from scorekeeper.club.library import Backup, Person
from scorekeeper.formats.backup import read_backup, write_backup
from scorekeeper.game import entry, model, rearranging
from scorekeeper.game.cells import entered
from scorekeeper.rules import from_mapping
from scorekeeper.session import Restored, Session
from scorekeeper.session.receiving import Agreement
from scorekeeper.storage import DiskFolder
from tests.benchmarks.generate import game_of_length, store_of
from tests.session.scorer import Scorer
from tests.storage.folders import FailingFolder, files
from tests.tables import REFERENCE, winners


@pytest.fixture
def a(tmp_path):
    scorer = Scorer(tmp_path / "a", FailingFolder)
    scorer.start()
    scorer.play(REFERENCE[:1])
    return scorer


@pytest.fixture
def b(tmp_path, a):
    """Has been sent round 1."""
    scorer = Scorer(tmp_path / "b", FailingFolder)
    scorer.receive(a)
    scorer.id = a.id
    return scorer


def exchange(a, b, times=1):
    return [phone.receive(other) for _time in range(times) for phone, other in ((a, b), (b, a))]


def set_aside(scorer):
    return [item.record.game for item in scorer.session.deleted.all()]


def undo(scorer, times):
    for _time in range(times):
        run(scorer.session.undo(scorer.id))


@pytest.mark.parametrize("stray", [3, 5, None])
def test_a_copy_that_carries_ours_on_is_taken_whatever_we_undid_or_our_clock_says(
    a, b, stray, monkeypatch
):
    b.play(REFERENCE[1:])
    monkeypatch.setattr(model.time, "time_ns", lambda: 4 * 10**18)
    if stray:  # B's own next number is 5.
        a.tap(stray)
        undo(a, 1)
    ahead = Agreement(ahead=(a.group.id,) if stray else ())
    assert a.receive(b) == Restored(updated=1, agreement=ahead)
    assert (a.sheet.tally.totals, set_aside(a)) == ((102, 71, 132, 123), [])


def test_a_correction_here_and_more_rounds_there_are_combined(a, b):
    a.correct(0, 4, field="call")
    b.play(REFERENCE[1:])
    exchange(a, b)
    assert a.sheet.tally.totals == b.sheet.tally.totals == (32, 71, 132, 123)
    assert [game.rounds[0].calls[0] for game in set_aside(b)] == [3]


def test_a_finished_game_is_not_replaced_by_a_shorter_one_with_more_taps(a, b):
    a.play(REFERENCE[1:])
    b.play(REFERENCE[1:4])
    for _time in range(10):
        b.tap(1, 1, 1)
        undo(b, 3)
    assert a.receive(b) == Restored(kept=1, agreement=Agreement(ahead=(a.group.id,)))
    assert winners(a.sheet) == ("Chandra",)


def test_rounds_that_were_taken_back_there_are_not_dropped_unasked(a, b):
    b.play(REFERENCE[1:])
    a.receive(b)
    undo(b, 8)
    assert len(a.receive(b).disputed) == 1
    assert winners(a.sheet) == ("Chandra",)


def test_changes_to_different_cells_give_the_same_sheet_on_both(a, b):
    a.correct(0, 2, field="call")
    b.correct(0, 3, 4, seat=2)
    b.move(entry.adjust, index=0, seat=0, tenths=-20)
    assert not any(done.disputed for done in exchange(a, b))
    assert entered(a.game) == entered(b.game)
    assert a.sheet.tally.totals == (1, 21, -40, 31)
    held = files(a.path), files(b.path)
    assert exchange(a, b) == [Restored(same=1)] * 2
    assert (files(a.path), files(b.path)) == held


def test_a_half_made_correction_takes_in_the_other_phones_correction(a, b):
    b.correct(0, 2, field="call")
    a.correct(0, 4, seat=1)
    a.receive(b)
    a.tap(3)
    assert (a.game.rounds[0].calls[0], a.game.rounds[0].tricks) == (2, (3, 4, 3, 3))


def test_undo_does_not_take_a_whole_restore_back(a, b):
    b.play(REFERENCE[1:4])
    a.receive(b)
    undo(a, 1)
    assert (len(a.sheet.tally.rows), a.session.steps(a.id)) == (4, (False, False))


def test_half_a_round_on_each_phone_makes_a_round(a, b):
    a.tap(3, 3, 3, 3)
    b.receive(a)
    a.correct(1, 4)
    a.correct(1, 3, seat=1)
    b.correct(1, 3, seat=2)
    b.correct(1, 3, seat=3)
    a.receive(b)
    assert a.game.rounds[1].tricks == (4, 3, 3, 3)


def same_cell(a, b):
    a.correct(0, 2, field="call")
    b.correct(0, 4, field="call")


def tricks_that_do_not_add_up_together(a, b):
    a.correct(0, 4, 2)
    b.correct(0, 2, 5, seat=1)


def finished_here_and_played_on_there(a, b):
    a.move(entry.finish)
    b.play(REFERENCE[1:3])


def redealt_here_and_played_there(a, b):
    a.tap(3, 3, 3, 3)
    b.receive(a)
    a.move(entry.redeal)
    b.tap(4)


def redealt_in_mid_call(a, b):
    a.tap(3, 2)
    b.receive(a)
    a.move(entry.redeal)
    a.tap(5)
    b.tap(4, 3)


def finished_here_and_in_mid_round_there(a, b):
    a.move(entry.finish)
    b.move(entry.adjust, index=1, seat=0, tenths=-20)


def a_seat_moved_here_and_a_correction_there(a, b):
    a.move(rearranging.swap_seats, one=0, other=3)
    b.correct(0, 2, field="call")


def other_rules(a, b):
    a.move(entry.change_rules, rules=from_mapping({"end": {"rounds": 3}}))
    b.move(entry.change_rules, rules=from_mapping({"end": {"rounds": 7}}))


DISPUTES = [
    same_cell,
    tricks_that_do_not_add_up_together,
    finished_here_and_played_on_there,
    redealt_here_and_played_there,
    redealt_in_mid_call,
    finished_here_and_in_mid_round_there,
    a_seat_moved_here_and_a_correction_there,
    other_rules,
]


@pytest.mark.parametrize("take_theirs", [False, True])
@pytest.mark.parametrize("part_ways", DISPUTES)
def test_copies_that_disagree_are_asked_about_once_and_the_other_is_kept(
    a, b, part_ways, take_theirs
):
    part_ways(a, b)
    ours, theirs = entered(a.game), entered(b.game)
    for _twice in range(2):
        (disputed,) = a.receive(b).disputed
        assert (entered(a.game), list(map(entered, set_aside(a)))) == (ours, [theirs])

    run(a.session.restorer.settle_dispute(disputed, take_theirs=take_theirs))
    chosen, other = (theirs, ours) if take_theirs else (ours, theirs)
    a.restart()
    assert (entered(a.game), list(map(entered, set_aside(a)))) == (chosen, [other])
    assert not a.receive(b).disputed
    assert entered(a.game) == chosen

    run(a.session.deleted.put_back(a.session.deleted.all()[0].id))
    assert (entered(a.game), list(map(entered, set_aside(a)))) == (other, [chosen])


def test_a_renamed_player_and_a_newcomer_with_her_old_name_are_two_people(a, b):
    run(a.session.roster.rename(a.person("Asha").id, "Asha K"))
    a.start(["Asha K", "Asha"])
    b.receive(a)
    assert b.people == a.people == ["Asha", "Asha K", "Bikash", "Chandra", "Dipa"]
    assert b.session.sheet(a.id).names == ("Asha K", "Asha")


@pytest.mark.parametrize("b_came_first", [False, True])
def test_so_they_are_where_the_other_phone_had_its_own_player_of_that_name(tmp_path, b_came_first):
    a, b = Scorer(tmp_path / "a"), Scorer(tmp_path / "b")
    for phone in (b, a) if b_came_first else (a, b):
        phone.start(["Asha", "Ram"])
    b.receive(a)
    assert b.people == ["Asha", "Ram"]
    run(a.session.roster.rename(a.person("Asha").id, "Asha K"))
    a.start(["Asha K", "Asha"])
    exchange(b, a, 2)
    assert a.people == b.people == ["Asha", "Asha K", "Ram"]
    assert [b.names_in(game) for game in b.session.games()] == [
        ("Asha K", "Asha"),
        *[("Asha K", "Ram")] * 2,
    ]


@pytest.mark.parametrize("order", [(0, 1), (1, 0), (0, 1, 0)])
def test_a_new_phone_ends_with_todays_names_and_merges(a, tmp_path, order):
    a.start(["Ram K", "Sita"])
    backups = [write_backup(a.session.backup())]
    run(a.session.roster.rename(a.person("Sita").id, "Gita"))
    run(a.session.roster.merge(a.person("Ram K").id, a.person("Asha").id))
    backups.append(write_backup(a.session.backup()))
    new = Scorer(tmp_path / "new")
    assert not any(new.restore(backups[at]).other_names for at in order)
    assert new.people == a.people
    assert new.names_in(next(new.session.games())) == ("Asha", "Gita")

    twin = new.session.roster.people.merged_into(new.person("Asha").id)[0]
    run(new.session.roster.take_apart(twin.id))
    a.receive(new)
    assert a.sheet.names == ("Ram K", "Gita")


def test_two_new_names_for_one_player_are_asked_about(a, b):
    run(a.session.roster.rename(a.person("Asha").id, "Asha K"))
    run(b.session.roster.rename(b.person("Asha").id, "Asha di"))
    for _twice in range(2):  # It is asked until it is answered.
        ((theirs,),) = a.receive(b).other_names
    assert b.receive(a).other_names
    assert (a.sheet.names[0], theirs.name) == ("Asha K", "Asha di")
    run(a.session.roster.settle_name([theirs], theirs.name))
    assert not any(done.other_names for done in exchange(a, b))
    assert a.sheet.names[0] == b.sheet.names[0] == "Asha di"


def test_a_merge_is_taken_apart_when_a_game_shows_that_the_two_have_met(a, b):
    a.start(["Ram", "Sita"])
    b.receive(a)
    b.start(["Ram", "Asha"])
    run(a.session.roster.merge(a.person("Ram").id, a.person("Asha").id))
    exchange(a, b)
    assert a.people == b.people == ["Asha", "Bikash", "Chandra", "Dipa", "Ram", "Sita"]


def test_merges_made_the_other_way_round_on_two_phones_are_one_merge(a, b):
    a.start(["Ram", "Sita"])
    b.receive(a)
    run(a.session.roster.merge(a.person("Ram").id, a.person("Asha").id))
    run(b.session.roster.merge(b.person("Asha").id, b.person("Ram").id))
    exchange(a, b)
    assert (a.people, len(a.people)) == (b.people, 5)
    people = a.session.roster.people
    (twin,) = people.merged_into(people.person(a.game.players[0]).id)
    run(a.session.roster.take_apart(twin.id))
    assert len(a.people) == 6


def stakes(scorer):
    return [(rules.name, rules.stakes.stake // 100) for rules in scorer.session.rule_sets.all()]


def edit_stake(scorer, stake):
    rules = from_mapping({"name": "Friday", "stakes": {"stake": stake}})
    run(scorer.session.rule_sets.save(rules, "Friday"))


def test_an_edited_rule_set_stays_one_set(a, b):
    edit_stake(a, 5)
    b.receive(a)
    edit_stake(b, 50)
    exchange(a, b, 5)
    assert stakes(a) == stakes(b) == [("Friday", 50)]
    assert [item.rule_set.rules.stakes.stake for item in a.session.deleted.all()] == [500]


@pytest.mark.parametrize("shared", [False, True])
def test_a_rule_set_edited_on_both_phones_becomes_two_and_each_keeps_its_own_name(a, b, shared):
    if shared:
        edit_stake(a, 5)
        b.receive(a)
    edit_stake(a, 20)
    edit_stake(b, 50)
    exchange(a, b, 5)
    assert stakes(a) == [("Friday", 20), ("Friday 2", 50)]
    assert stakes(b) == [("Friday", 50), ("Friday 2", 20)]


@pytest.mark.parametrize("delete", [False, True])
def test_a_deletion_reaches_the_other_phone_only_by_its_answer(a, b, delete):
    edit_stake(a, 5)
    b.receive(a)
    run(a.session.delete(a.id))
    run(a.session.rule_sets.delete(a.session.rule_sets.all()[0]))
    assert a.receive(b) == Restored(deleted=1, set_aside=1)
    assert (a.sheet, stakes(a), len(a.session.deleted.all())) == (None, [], 2)

    asked = b.receive(a).deleted_there
    assert (len(asked), len(b.sheet.tally.rows)) == (2, 1)
    run(b.session.restorer.settle_deletions(asked, delete=delete))
    assert not any(done.deleted_there for done in exchange(a, b, 2))
    for phone in (a, b):
        assert (phone.sheet is None, stakes(phone) == []) == (delete, delete)
        assert len(phone.session.deleted.all()) == 2 * delete


def test_a_deleted_game_comes_back_if_the_other_phone_played_on(a, b):
    run(a.session.delete(a.id))
    b.play(REFERENCE[1:2])
    assert not b.receive(a).deleted_there
    assert a.receive(b).added == 1
    assert len(a.sheet.tally.rows) == 2


class CountingFolder(DiskFolder):
    written = 0

    def write(self, name, data, *, sync=True):
        self.written += len(data)
        super().write(name, data, sync=False)


def long_games(count):
    game = game_of_length(2000, seed=1)
    return [replace(game, id=f"{number + 1:020x}", ended=True) for number in range(count)]


@pytest.mark.parametrize(
    "case", ["long games", "an empty store", "in between", "a few in between", "older", "corrected"]
)
def test_a_restore_writes_at_most_five_times_its_size(tmp_path, case):
    games = long_games(12) if case == "long games" else store_of(tmp_path / "all", 1200, seed=3)
    corrected = (entry.adjust(game, 0, 0, 10) for game in games[::3] if game.rounds)
    here, arriving = {
        "long games": ([], games),
        "an empty store": ([], games),
        "in between": (games[::2], games[1::2]),
        "a few in between": (set_less := [g for n, g in enumerate(games) if n % 40], games[::40]),
        "older": (set_less[-300:], games[:800]),
        "corrected": (games, (replace(game, edits={"b": " 1:a0x0"}) for game in corrected)),
    }[case]
    folder = CountingFolder(tmp_path / "here")
    ids = sorted({player for game in games for player in game.everyone})
    people = tuple(Person(key, f"Player {number}") for number, key in enumerate(ids))
    run(Session(folder).restore(Backup(tuple(here), people if here else ())))
    data, folder.written = write_backup(Backup(tuple(arriving), people)), 0
    backup = read_backup(data)
    run(Session(folder).restore(backup))

    assert len(data) < folder.written <= 5 * len(data)
    expected = {game.id: entered(game) for game in (*here, *backup.games)}
    assert {game.id: entered(game) for game in Session(folder).games()} == expected
