"""Groups: which one a game joins, rearranging them, and what another phone is told."""

from asyncio import run
from datetime import date, time

import pytest
from msgspec.structs import replace

from scorekeeper.club.library import Backup, Season
from scorekeeper.club.seasons import span_of
from scorekeeper.errors import Refused
from scorekeeper.game import entry
from scorekeeper.session import Session
from scorekeeper.session.groups import NEW_GROUP
from scorekeeper.session.receiving import Agreement, Choices
from scorekeeper.text.dates import day_of, stamp_of
from tests.benchmarks.generate import store_of
from tests.session.scorer import Scorer
from tests.session.test_debts import DIPA, OTHERS, hand
from tests.session.test_evenings import ONE_ROUND, Clock, balances, debts, play, tick
from tests.storage.folders import FailingFolder
from tests.tables import NAMES

OFFICE = "Ram", "Sita", "Hari", "Asha"
FAMILY_OWES = {"Asha": 60, "Bikash": -10, "Chandra": -20, "Dipa": -30}
OFFICE_OWES = {"Ram": 60, "Sita": -10, "Hari": -20, "Asha": -30}
SHORT = 1000  # Letters: an evening of one game, and a few more.


@pytest.fixture
def clock(monkeypatch):
    return Clock(monkeypatch)


@pytest.fixture
def a(tmp_path, clock):
    return Scorer(tmp_path / "a", FailingFolder)


@pytest.fixture
def b(tmp_path, clock):
    return Scorer(tmp_path / "b", FailingFolder)


def groups(phone):
    """The one that played last comes first."""
    return run(phone.session.groups.read()).groups


def accounts(phone):
    return [balances(group) for group in groups(phone)]


def weeks(phone, clock, count):
    games = []
    for _week in range(count):
        clock.wait(7 * 24)
        games.append(play(phone))
    return games


def in_part(giver, taker):
    backup = giver.hand_over().within(SHORT)
    assert backup.remainder
    return hand(giver, taker, backup)


def test_one_player_in_common_does_not_mix_two_groups_money(a):
    play(a)
    play(a, *OFFICE)
    assert accounts(a) == [OFFICE_OWES, FAMILY_OWES]
    play(a, "Gita", "Asha", "Bikash", "Ram")
    assert len(groups(a)) == 2


def test_set_up_can_choose_the_group_or_start_one(a):
    family = play(a).evening
    run(a.session.start(NAMES[:4], ONE_ROUND, 0, group=NEW_GROUP))
    assert a.group.id != family
    run(a.session.start(OFFICE, ONE_ROUND, 0, group=family))
    assert (a.group.id, len(a.group.results()), len(groups(a))) == (family, 2, 2)


def test_groups_are_named_merged_and_parted(a):
    family, office = play(a).evening, play(a, *OFFICE).evening
    run(a.session.groups.rename(family, " Family "))
    with pytest.raises(Refused):
        run(a.session.groups.rename(family, "x" * 500))
    run(a.session.groups.merge(family, office))
    run(a.session.groups.merge(office, family))
    a.restart()
    assert (a.group.name, accounts(a)) == ("Family", [FAMILY_OWES | OFFICE_OWES | {"Asha": 30}])
    tick(a, *DIPA, 30)
    run(a.session.groups.take_apart(family))
    assert [group.name for group in groups(a)] == ["", "Family"]
    assert accounts(a) == [OFFICE_OWES, {"Asha": 30, "Bikash": -10, "Chandra": -20}]


def test_an_evening_moves_with_its_payments_and_back(a, clock):
    first, second = weeks(a, clock, 2)
    tick(a, *DIPA, 30)
    run(a.session.groups.move_evening(second.evening, NEW_GROUP))
    assert accounts(a) == [{"Asha": 30, "Bikash": -10, "Chandra": -20}, FAMILY_OWES]
    run(a.session.groups.move_evening(second.evening, first.evening))
    assert accounts(a) == [{"Asha": 90, "Bikash": -20, "Dipa": -30, "Chandra": -40}]


def test_games_on_both_sides_of_midnight_have_one_date_and_one_season(a, clock):
    day = day_of(clock.now)
    clock.now = stamp_of(day, time(23, 10))
    play(a)
    clock.wait(7 / 6)
    assert day_of(play(a).when) != day
    (evening,) = a.group.evenings
    season = Season("a" * 20, "Dashain", date(2026, 10, 1), day)
    assert (day_of(evening.began), len(a.group.results(span_of(season)))) == (day, 2)


@pytest.mark.parametrize("hours", [0, 48])
def test_a_rematch_does_not_read_the_whole_history(tmp_path, clock, hours):
    class Watched(FailingFolder):
        def read(self, name):
            read.add(name)
            return super().read(name)

    read = set()
    oldest = store_of(tmp_path, 700, seed=1)[0]
    phone = Scorer(tmp_path, Watched)
    first = play(phone)
    clock.wait(hours)
    read.clear()
    rematch = run(phone.restart().rematch(first.id))
    assert f"archive-{'0' * 20}.json" not in read
    assert phone.session.sheet(oldest.id)
    assert phone.group.results()[-1].game.id == rematch
    assert (phone.group.evenings[-1].id == first.evening) == (hours == 0)


def test_a_rematch_of_an_old_game_joins_its_groups_evening_under_way(a, clock):
    old, tonight = weeks(a, clock, 2)
    assert a.session.sheet(run(a.session.rematch(old.id))).game.evening == tonight.evening


def test_a_new_phone_says_that_its_account_is_incomplete_until_it_has_the_whole(a, b, clock):
    weeks(a, clock, 12)
    assert in_part(a, b).agreement == Agreement(incomplete=(a.group.id,))
    b.restart()
    assert not b.group.is_complete
    assert hand(a, b, a.hand_over().whole()).agreement == Agreement()
    assert (b.group.is_complete, debts(b)) == (True, debts(a))


def test_an_incomplete_account_stays_so_on_a_third_phone_unless_the_table_trusts_it(
    a, b, clock, tmp_path
):
    third = Scorer(tmp_path / "third", FailingFolder)
    weeks(a, clock, 12)
    in_part(a, b)
    assert hand(b, third).agreement.incomplete
    assert not hand(b, a).agreement.incomplete
    run(third.session.groups.trust(third.group.id))
    assert third.group.is_complete


@pytest.mark.parametrize("links", [0, 1])
def test_the_file_that_mends_an_account_mends_an_evening_that_was_moved_out(a, b, clock, links):
    tonight = weeks(a, clock, 12)[-1]
    in_part(a, b)
    run(b.session.groups.move_evening(tonight.evening, NEW_GROUP))
    for _link in range(links):
        in_part(a, b)
    assert [group.is_complete for group in groups(b)] == [False, False]
    hand(a, b, a.hand_over().whole())
    assert [group.is_complete for group in groups(b)] == [True, True]


def test_that_file_does_not_mend_a_group_that_has_a_gap_of_its_own(a, b, clock):
    for _week in range(12):
        clock.wait(7 * 24)
        office = play(a, *OFFICE).evening
    in_part(a, b)
    tonight = weeks(a, clock, 12)[-1]
    in_part(a, b)
    run(b.session.groups.move_evening(tonight.evening, b.session.groups.now().head_of(office)))
    hand(a, b, a.hand_over().whole())
    assert {group.id for group in groups(b) if group.is_complete} == {a.group.id}


def test_an_old_link_raises_no_alarm(a, b, clock):
    first, *_others = weeks(a, clock, 12)
    old = a.hand_over().within(SHORT)
    run(a.session.delete(first.id))
    hand(a, b)
    assert not hand(a, b, old).agreement.incomplete
    assert b.group.is_complete


def test_a_full_phone_still_tells_the_other_what_it_lacks(a, b, clock):
    play(a)
    hand(a, b)
    weeks(a, clock, 12)
    folder = FailingFolder(a.path)
    a.session, folder.left, folder.failures = Session(folder), 0, 1000
    in_part(a, b)
    assert not b.group.is_complete


def test_a_change_to_something_old_goes_with_the_newest(a, b, clock):
    first = play(a)
    key = tick(a, *DIPA, 30)
    tonight = weeks(a, clock, 12)[-1]
    hand(a, b)
    run(a.session.payments.untick(key))
    a.id = first.id
    a.move(entry.abandon)
    a.id = tonight.id
    assert in_part(a, b).agreement == Agreement()
    assert debts(a) == debts(b)


CHANGES = {
    "a payment": lambda phone, old: tick(phone, *DIPA, 5),
    "a deletion": lambda phone, old: run(phone.session.delete(old.id)),
    "a correction": lambda phone, old: run(phone.session.move(old.id, entry.abandon)),
    "a move": lambda phone, old: run(phone.session.groups.move_evening(old.evening, NEW_GROUP)),
    "a merge": lambda phone, old: run(
        phone.session.roster.merge(phone.person("Ram").id, phone.person("Dipa").id)
    ),
}


@pytest.mark.parametrize("name", CHANGES)
def test_a_phone_with_a_change_that_the_sender_lacks_says_to_send_it_back(a, b, clock, name):
    old = play(a, "Asha", "Bikash", "Chandra", "Ram")
    weeks(a, clock, 1)
    hand(a, b)
    CHANGES[name](b, old)
    assert hand(a, b).agreement == Agreement(ahead=(a.group.id,))
    done = hand(b, a)
    run(a.session.restorer.settle_deletions(done.deleted_there, delete=True))
    assert hand(a, b).agreement == Agreement()
    assert accounts(a) == accounts(b)


def test_the_deletion_of_a_groups_only_game_is_sent_back(a, b):
    game = play(a)
    hand(a, b)
    run(b.session.delete(game.id))
    assert (groups(b), b.group) == ([], None)
    assert hand(a, b).agreement == Agreement(ahead=(a.group.id,))
    done = hand(b, a, run(b.session.sender.hand_over(a.group.id)).whole())
    run(a.session.restorer.settle_deletions(done.deleted_there, delete=True))
    assert groups(a) == []


def test_a_group_that_an_evening_has_come_to_is_not_taken_to_be_whole(a, b, clock):
    office = play(a, *OFFICE).evening
    first, _tonight = weeks(a, clock, 2)
    hand(a, b)
    run(a.session.groups.rename(office, "Office"))
    run(a.session.groups.move_evening(first.evening, office))
    hand(a, b)
    assert [(one.name, one.is_complete) for one in groups(b)] == [("", True), ("Office", False)]
    hand(a, b, a.hand_over(office).whole())
    hand(a, b)
    assert all(group.is_complete for group in groups(b))
    assert accounts(a) == accounts(b)


@pytest.mark.parametrize("sent", [0, 1])
def test_either_half_of_a_parted_group_tells_of_the_parting(a, b, sent):
    family, office = evenings = play(a).evening, play(a, *OFFICE).evening
    run(a.session.groups.merge(office, family))
    hand(a, b)
    run(a.session.groups.take_apart(office))
    hand(a, b, a.hand_over(evenings[sent]).whole())
    assert accounts(b) == [OFFICE_OWES, FAMILY_OWES]


def test_the_preview_names_each_match_and_a_different_player_stays_apart(a, b, clock):
    play(a)
    clock.wait(24)
    play(b)
    backup = b.hand_over().whole()
    matches = run(a.session.receiver.matches(backup))
    assert sorted((x.name, y.name) for x, y in matches.players) == [(n, n) for n in NAMES[:4]]
    assert [(x.id, y.id) for x, y in matches.groups] == [(b.group.id, a.group.id)]
    choices = Choices(frozenset({b.person("Dipa").id, b.group.id}))
    run(a.session.restore(backup, choices=choices))
    assert (a.people, len(groups(a))) == ([*NAMES[:4], "Dipa 2"], 2)


def test_a_clubs_other_tables_can_join_tonight(a, tmp_path):
    ours = play(a)
    for names in (("Ram", "Sita", "Hari", "Gita"), ("Tara", "Uma", "Mina", "Indu")):
        table = Scorer(tmp_path / names[0], FailingFolder)
        play(table, *names)
        tick(table, names[3], names[0], 30)
        backup = table.hand_over().whole()
        theirs, tonight = run(a.session.receiver.matches(backup)).tonight
        run(a.session.restore(backup, choices=Choices(evenings=(theirs.id, tonight.id))))
    (group,) = groups(a)
    assert [(one.id, len(one.results)) for one in group.evenings] == [(ours.evening, 3)]
    assert (len(group.members), len(group.payments)) == (12, 2)


def test_evenings_without_a_group_are_sorted_by_two_shared_players_in_any_order(a, b, clock):
    tables = [NAMES[:4], OFFICE, NAMES[4:8], ("Asha", "Bikash", "Eshan", "Farah")]
    for names in tables:
        clock.wait(24)
        play(a, *names)
    everything = a.session.backup()
    run(b.session.restore(Backup(everything.games, everything.people)))
    assert [len(group.evenings) for group in groups(b)] == [3, 1]
    assert accounts(b)[1] == OFFICE_OWES
    ids = [group.id for group in groups(b)]
    play(b, *OFFICE)  # The sorting is stored, and stays.
    b.restart()
    assert [group.id for group in groups(b)] == ids[::-1]


def test_forgiving_from_before_groups_counts_for_what_it_did_then(a, b):
    a.start(rules=ONE_ROUND)
    a.play([((5, 4, 3, 2), (5, 4, 3, 1))])
    tick(a, *DIPA, 60, forgiven=True)
    a.correct(0, 1, seat=3, field="call")  # She owed only 30.
    everything = a.session.backup()
    old = tuple(replace(one, in_full=True) for one in everything.payments)
    run(b.session.restore(Backup(everything.games, everything.people, payments=old)))
    assert debts(b) == OTHERS
