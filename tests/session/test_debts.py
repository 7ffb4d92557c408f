"""Debts through corrections and hand-overs. Dipa owes Asha 30, Chandra 20 and Bikash 10."""

import csv
import io
from asyncio import run
from functools import partial

import pytest
from openpyxl import load_workbook

from scorekeeper.club.standings import standings
from scorekeeper.errors import Refused
from scorekeeper.formats.exports import FORMATS, HISTORY_FORMATS
from scorekeeper.formats.handover import read_code, write_code
from scorekeeper.formats.limits import MAX_LINK
from scorekeeper.game import entry
from scorekeeper.game import rearranging as move
from scorekeeper.rules import from_mapping
from scorekeeper.session.receiving import Agreement
from tests.session.scorer import Scorer
from tests.session.test_evenings import (
    IN_ORDER,
    ONE_ROUND,
    Clock,
    balances,
    debts,
    pay_up,
    play,
    tick,
)
from tests.storage.folders import FailingFolder
from tests.tables import NAMES

THREE_ROUNDS = from_mapping({"end": {"rounds": 3}, "stakes": {"on": True}})
OTHERS = {("Chandra", "Asha"): 20, ("Bikash", "Asha"): 10}
DIPA = "Dipa", "Asha"
DAY = 24 * 3_600_000


@pytest.fixture
def clock(monkeypatch):
    return Clock(monkeypatch)


@pytest.fixture
def a(tmp_path, clock):
    return Scorer(tmp_path / "a", FailingFolder)


@pytest.fixture
def b(tmp_path, clock):
    return Scorer(tmp_path / "b", FailingFolder)


def hand(giver, taker, backup=None):
    """Tonight's hand-over, as a link."""
    code = write_code(backup or giver.hand_over().within(MAX_LINK))
    taker.id = giver.id
    return run(taker.session.restore(read_code(code)))


def answer(phone, done, *, same_money):
    (doubt,) = done.ticked_twice
    run(phone.session.payments.settle_doubt(doubt, same_money=same_money))


def esha_takes_over(phone, seat=0, name="Esha"):
    run(phone.session.seat(phone.id, name, lambda game, new: move.take_over(game, seat, new)))


def test_earlier_debts_go_with_an_evenings_first_unfinished_game(a, b, clock):
    play(a)
    tick(a, *DIPA, 10)
    clock.wait(24)
    a.start(rules=ONE_ROUND)
    hand(a, b)
    assert debts(b) == OTHERS | {DIPA: 20}


def test_winnings_are_owed_again_when_the_winner_has_paid_someone_back(a):
    play(a)
    tick(a, *DIPA, 30)
    a.move(entry.abandon)
    tick(a, "Asha", "Dipa", 30)
    a.move(entry.count_again)
    assert debts(a) == OTHERS | {DIPA: 30}


@pytest.mark.parametrize("change", [entry.play_on, entry.abandon])
def test_a_game_without_a_result_goes_with_its_payments_and_is_named(a, b, change):
    play(a)
    tick(a, *DIPA, 30)
    a.move(change)
    hand(a, b)
    assert debts(b) == {("Asha", "Dipa"): 30}
    assert [game.id for game in b.group.account.left_out] == [a.id]


def test_forgiving_makes_nobody_a_creditor(a):
    a.start(rules=ONE_ROUND)
    a.play([((5, 4, 3, 2), (5, 4, 3, 1))])
    tick(a, *DIPA, 50, forgiven=True)
    tick(a, *DIPA, 10)
    a.correct(0, 1, seat=3, field="call")  # She made it after all, and owed 30.
    assert debts(a) == OTHERS
    run(a.session.delete(a.id))
    assert debts(a) == {("Asha", "Dipa"): 10}


def test_a_forgiven_debt_stays_so_when_she_wins_the_next_game(a):
    play(a)
    tick(a, *DIPA, 30, forgiven=True)
    play(a, "Dipa", "Asha", "Bikash", "Chandra")
    assert sum(money for (_payer, payee), money in debts(a).items() if payee == "Dipa") == 60


@pytest.mark.parametrize("days", [-3, 3])
def test_a_payment_follows_its_game_to_another_evening(a, days):
    game = play(a)
    tick(a, *DIPA, 30, forgiven=True)
    a.move(move.set_date, stamp=game.when + days * DAY)
    a.move(move.move_to_evening, evening="0" * 20)
    assert debts(a) == OTHERS


@pytest.mark.parametrize("hours", [0, 24])
def test_one_payment_ticked_on_both_phones_after_another_game_is_asked_about(a, b, clock, hours):
    play(a)
    hand(a, b)
    clock.wait(hours)
    play(b)
    tick(a, *DIPA, 30)
    tick(b, *DIPA, 30)
    done = hand(b, a)
    assert debts(a)[DIPA] == 30
    answer(a, done, same_money=True)
    assert not hand(a, b).ticked_twice
    assert debts(a)[DIPA] == debts(b)[DIPA] == 30


@pytest.mark.parametrize(
    ("here", "there", "same_money", "left"),
    [([10, 20], 30, True, None), ([10], 10, True, 20), ([10], 10, False, 10)],
)
def test_two_phones_that_each_answer_agree(a, b, here, there, same_money, left):
    play(a)
    hand(a, b)
    for money in here:
        tick(a, *DIPA, money)
    tick(b, *DIPA, there)
    for phone, done in (a, hand(b, a)), (b, hand(a, b)):
        answer(phone, done, same_money=same_money)
    assert not hand(a, b).ticked_twice + hand(b, a).ticked_twice
    assert debts(a) == debts(b) == OTHERS | ({DIPA: left} if left else {})


def test_an_untick_travels_and_takes_no_other_payment_with_it(a, b):
    play(a)
    hand(a, b)
    run(a.session.payments.untick(tick(a, *DIPA, 30)))
    real = tick(b, *DIPA, 30)
    assert not hand(a, b).ticked_twice + hand(b, a).ticked_twice
    assert debts(a) == debts(b) == OTHERS
    run(a.session.payments.untick(real))
    hand(b, a)
    hand(a, b)
    assert debts(a)[DIPA] == debts(b)[DIPA] == 30


def test_an_earlier_evenings_payment_is_not_taken_for_tonights(a, b, clock):
    play(a)
    pay_up(a)
    clock.wait(24)
    play(a)
    hand(a, b)
    tick(b, *DIPA, 30)
    assert (hand(b, a).ticked_twice, debts(a)) == ((), OTHERS)


@pytest.mark.parametrize("hours", [0, 24])
def test_a_hand_over_tells_of_a_deleted_game(a, b, clock, hours):
    first = play(a)
    clock.wait(hours)
    play(a)
    hand(a, b)
    run(b.session.delete(first.id))
    assert [one.id for one in hand(b, a).deleted_there] == [first.id]


def test_a_shared_result_leaves_no_debt_when_a_game_joins_its_evening(a, b):
    shared = play(a)
    run(b.session.restore(a.session.sender.game(a.id, on_account=False)))
    assert play(b).evening == shared.evening
    assert debts(b) == OTHERS | {DIPA: 30}


def test_a_correction_makes_no_debt_between_strangers(a, clock):
    first = play(a)
    tick(a, *DIPA, 30)
    clock.wait(24)
    play(a, "Ram", "Sita", "Hari", "Asha")
    a.id = first.id
    a.correct(0, 4, seat=2, field="call")
    owed = debts(a)
    assert {pair for pair in owed if "Ram" in pair} == {
        (n, "Ram") for n in ("Sita", "Hari", "Asha")
    }
    assert owed["Asha", "Ram"] == 30


def test_the_same_newcomer_on_both_phones_is_no_disagreement(a, b):
    a.start(rules=THREE_ROUNDS)
    a.play([IN_ORDER])
    hand(a, b)
    for name in "Esha", "Ram":
        for phone in a, b:
            esha_takes_over(phone, name=name)
            phone.play([IN_ORDER])
        assert not hand(a, b).disputed + hand(b, a).disputed
    assert debts(a) == debts(b)


def test_a_payment_is_dated_by_the_clock_and_not_by_its_game(a, clock):
    a.move(move.set_date, stamp=play(a).when + 365 * DAY)
    tick(a, *DIPA, 30)
    assert (a.group.payments[0].at <= clock.now, debts(a)) == (True, OTHERS)


@pytest.mark.parametrize("letters", [MAX_LINK, 1000])
def test_a_debt_that_the_other_phone_ticks_off_is_not_asked_for_again(a, b, clock, letters):
    play(a)
    clock.wait(7 * 24)
    a.start(rules=ONE_ROUND)
    hand(a, b, a.hand_over().within(letters))
    tick(b, "Chandra", "Asha", 20)
    b.play([IN_ORDER])
    assert hand(b, a, b.hand_over().within(letters)).agreement == Agreement()
    assert debts(a) == debts(b) == {DIPA: 60, ("Chandra", "Asha"): 20, ("Bikash", "Asha"): 20}


@pytest.mark.parametrize(
    "clear", [pay_up, partial(pay_up, forgiven=True), lambda phone: phone.move(entry.abandon)]
)
def test_last_weeks_cleared_debts_are_not_added_to_tonights(a, b, clock, clear):
    play(a)
    hand(a, b)
    hand(b, a)
    clear(a)
    clock.wait(7 * 24)
    play(a)
    assert hand(a, b).agreement == Agreement()
    assert debts(a) == debts(b) == OTHERS | {DIPA: 30}


@pytest.mark.parametrize("on_account", [True, False])
def test_taking_the_incoming_copy_of_a_game_keeps_its_money_owed(a, b, on_account):
    a.start(rules=ONE_ROUND)
    hand(a, b)
    a.tap(2)
    b.play([IN_ORDER])
    (theirs,) = hand(b, a, b.session.sender.game(b.id, on_account=on_account)).disputed
    run(a.session.restorer.settle_dispute(theirs, take_theirs=True))
    hand(a, b)
    assert debts(a) == debts(b) == OTHERS | {DIPA: 30}


def test_a_later_evening_does_not_change_what_an_evening_shows(a, clock):
    def first_evening():
        table = standings(a.group.people, a.group.evenings[0].results)
        return {row.player.name: row.money / 100 for row in table.rows}

    play(a)
    pay_up(a)
    clock.wait(24)
    play(a, "Dipa", "Chandra", "Bikash", "Asha")
    assert first_evening() == {"Asha": 60, "Bikash": -10, "Chandra": -20, "Dipa": -30}
    assert balances(a.group) == {"Dipa": 60, "Chandra": -10, "Bikash": -20, "Asha": -30}


@pytest.mark.parametrize("theirs", [NAMES[:4], ("Ram", "Sita", "Hari", "Asha")])
def test_a_payment_stays_with_whoever_made_it_when_two_are_taken_apart(a, b, clock, theirs):
    play(a)
    clock.wait(24)
    play(b, *theirs)
    hand(b, a)
    for group in a.session.groups.now().groups:
        for debt in group.account.debts:
            run(a.session.payments.note(group.id, debt))
    (merged,) = a.session.roster.people.merged_into(a.person("Asha").id)
    run(a.session.roster.take_apart(merged.id))
    assert debts(a) == {}


def test_a_payment_may_be_more_than_is_owed_or_go_to_another_member(a):
    play(a)
    tick(a, "Bikash", "Asha", 10.5)
    tick(a, "Dipa", "Bikash", 30)
    assert balances(a.group) == {"Asha": 49.5, "Chandra": -20, "Bikash": -29.5}


@pytest.mark.parametrize(
    ("payer", "money", "forgiven", "message"),
    [
        ("Asha", 5, False, "from one member"),
        ("Ram", 5, False, "from one member"),
        ("Dipa", 0, False, "Type an amount"),
        ("Dipa", 10**10, False, "Type an amount"),
        ("Dipa", 31, True, "No more than .*30 can be forgiven"),
    ],
)
def test_a_payment_that_cannot_be_is_refused(a, payer, money, forgiven, message):
    play(a, "Ram", "Sita", "Hari", "Gita")
    play(a)
    with pytest.raises(Refused, match=message):
        tick(a, payer, "Asha", money, forgiven=forgiven)
    assert a.group.payments == []


def test_exports_give_the_money_to_the_player_who_kept_it(a):
    a.start(rules=THREE_ROUNDS)
    a.play([IN_ORDER])
    esha_takes_over(a)
    a.play([IN_ORDER] * 2)
    a.move(move.give_result, seat=0, player=a.game.takeovers[0].player)

    def rows(data):
        return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))

    history = rows(HISTORY_FORMATS["csv"].write([a.sheet]))
    assert [row["Player"] for row in history if row["Money"]] == [
        "Asha",
        "Bikash",
        "Chandra",
        "Dipa",
    ]
    assert rows(FORMATS["csv"].write(a.sheet))[-1]["Asha money"] == "60"
    assert load_workbook(io.BytesIO(FORMATS["xlsx"].write(a.sheet))).active["B3"].value == "Asha"


@pytest.mark.parametrize(("names", "index"), [(["Esha"], 0), (["Esha", "Asha"], 1)])
def test_a_takeover_goes_with_the_only_round_that_a_player_played(a, names, index):
    a.start()
    for name in names:
        a.play([IN_ORDER])
        esha_takes_over(a, name=name)
    a.play([IN_ORDER])
    a.move(partial(move.remove_round, index=index))
    assert (a.game.takeovers, a.sheet.names[0]) == ((), names[-1])
