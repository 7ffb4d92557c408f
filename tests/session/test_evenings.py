"""One evening, its debts, and the standings."""

import random
from asyncio import run
from collections import Counter
from datetime import date
from functools import partial

import pytest

from scorekeeper.club.library import Season
from scorekeeper.club.seasons import span_of
from scorekeeper.club.settling import Debt
from scorekeeper.club.standings import standings
from scorekeeper.errors import Refused
from scorekeeper.game import entry, model
from scorekeeper.game import rearranging as move
from scorekeeper.rules import from_mapping
from scorekeeper.text.dates import stamp_of
from tests.session.scorer import Scorer
from tests.storage.folders import FailingFolder
from tests.tables import NAMES, REFERENCE, backup_of, game_of

ONE_ROUND = from_mapping({"end": {"rounds": 1}, "stakes": {"on": True}})
# Calls and tricks that place the seats in order. They pay +60, -10, -20 and -30.
IN_ORDER = ((5, 4, 3, 1), (5, 4, 3, 1))
START = stamp_of(date(2026, 10, 20)) + 12 * 3_600_000


class Clock:
    def __init__(self, monkeypatch):
        self.now = START
        monkeypatch.setattr(model.time, "time_ns", self._tick)

    def _tick(self):
        self.now += 1
        return self.now * 10**6

    def wait(self, hours):
        self.now += int(hours * 3_600_000)


@pytest.fixture
def clock(monkeypatch):
    return Clock(monkeypatch)


@pytest.fixture
def scorer(tmp_path, clock):
    return Scorer(tmp_path / "one", FailingFolder)


def play(scorer, *names):
    scorer.start(names or NAMES[:4], ONE_ROUND)
    scorer.play([IN_ORDER])
    return scorer.game


def debts(scorer):
    found = (debt for group in scorer.session.groups.now().groups for debt in group.account.debts)
    return {(debt.payer.name, debt.payee.name): debt.money / 100 for debt in found}


def balances(group):
    return {player.name: money / 100 for player, money in group.account.balances.items()}


def tick(scorer, payer, payee, money, **how):
    """Gives the id of the payment, or of its first part."""
    pair = (scorer.session.roster.people.player(scorer.person(name).id) for name in (payer, payee))
    paid = Debt(*pair, round(money * 100))
    return run(scorer.session.payments.note(scorer.group.id, paid, **how))[0]


def pay_up(scorer, **how):
    for debt in scorer.group.account.debts:
        run(scorer.session.payments.note(scorer.group.id, debt, **how))


@pytest.mark.parametrize(
    ("hours", "names", "joins"),
    [
        (5.9, ["Ram", "Asha", "Dipa"], True),
        (6.1, NAMES[:4], False),
        (0, ["Ram", "Asha"], False),
        (0, ["Ram", "Sita"], False),
    ],
)
def test_a_new_game_joins_the_evening_under_way(scorer, clock, hours, names, joins):
    scorer.start(rules=ONE_ROUND)
    clock.wait(4)  # The six hours run from the last number, not from the start.
    scorer.play([IN_ORDER])
    first = scorer.game
    clock.wait(hours)
    scorer.restart()
    scorer.start(names)
    assert (scorer.game.evening == first.evening) == joins


def test_a_late_correction_does_not_reopen_an_evening(scorer, clock):
    first = play(scorer)
    clock.wait(48)
    scorer.correct(0, 4, field="call")
    assert play(scorer).evening != first.evening


def test_a_game_moves_to_a_later_evening_and_back_by_undo(scorer, clock):
    first = play(scorer)
    clock.wait(24)
    second, scorer.id = play(scorer), first.id
    scorer.move(move.move_to_evening, evening=second.evening)

    def games(evening):
        return [sheet.game.id for sheet in run(scorer.restart().history.evening(evening))]

    assert (games(first.evening), games(second.evening)) == ([], [first.id, second.id])
    run(scorer.session.undo(first.id))
    assert (games(first.evening), games(second.evening)) == ([first.id], [second.id])


def test_history_and_streaks_follow_a_games_date(scorer, clock):
    ids = []
    for names in (NAMES[:4], NAMES[3::-1], NAMES[:4]):
        ids.append(play(scorer, *names).id)
        clock.wait(24)
    asha, scorer.id = scorer.person("Asha").id, ids[1]
    assert scorer.career(asha, run(scorer.session.history.results())).longest_streak == 1
    scorer.move(move.set_date, stamp=START - 1000)
    scorer.start(["Ram", "Sita"])  # The others go to the archive.
    history = scorer.restart().history
    assert scorer.career(asha, run(history.results([asha]))).streak == 2
    assert [result.game.id for result in run(history.results([asha]))] == [ids[1], ids[0], ids[2]]
    assert history.recent(9)[-1].game.id == ids[1]


def test_a_part_payment_is_carried_and_a_late_correction_gives_the_right_balance(scorer, clock):
    first = play(scorer)
    tick(scorer, "Dipa", "Asha", 10)
    tick(scorer, "Bikash", "Asha", 10)
    assert debts(scorer) == {("Dipa", "Asha"): 20, ("Chandra", "Asha"): 20}

    clock.wait(24)
    play(scorer, "Dipa", "Asha", "Bikash", "Eshan")
    owed = {"Dipa": 40, "Asha": 30, "Bikash": -20, "Chandra": -20, "Eshan": -30}
    assert (balances(scorer.group), len(debts(scorer))) == (owed, 3)

    scorer.id = first.id
    scorer.correct(0, 4, 5, 3, 1)  # Asha missed: Bikash +90, Chandra -10, Dipa -20, Asha -60.
    balance = Counter()
    for (payer, payee), money in debts(scorer).items():
        balance.update({payer: -money, payee: money})
    assert balance == {"Asha": -90, "Bikash": 80, "Chandra": -10, "Dipa": 50, "Eshan": -30}


def test_unticking_and_forgiving(scorer):
    play(scorer)
    key = tick(scorer, "Dipa", "Asha", 30)
    tick(scorer, "Chandra", "Asha", 20, forgiven=True)
    run(scorer.session.payments.untick(key))
    scorer.restart()
    assert debts(scorer) == {("Dipa", "Asha"): 30, ("Bikash", "Asha"): 10}
    tick(scorer, "Dipa", "Asha", 30)
    assert debts(scorer) == {("Bikash", "Asha"): 10}


def test_games_from_before_payments_were_kept_leave_no_debt(scorer):
    run(scorer.session.restore(backup_of(game_of(REFERENCE, {"stakes": {"on": True}}))))
    assert debts(scorer) == {}


def test_a_balance_names_a_game_that_a_correction_reopened(scorer):
    scorer.start(rules=from_mapping({"end": {"rounds": 0, "target": 5}, "stakes": {"on": True}}))
    scorer.play([IN_ORDER])
    scorer.correct(0, 4, field="call")
    group = scorer.group
    table = standings(group.people, group.results())
    assert [game.id for game in (*table.left_out, *group.account.left_out)] == [scorer.id] * 2
    assert debts(scorer) == {}


@pytest.mark.parametrize("seed", range(15))
def test_debts_add_up_to_zero_and_equal_results_less_payments(scorer, clock, seed):
    rng, session = random.Random(seed), scorer.session
    for _step in range(30):
        games, group, luck = list(session.games()), scorer.group, rng.random()
        clock.wait(rng.choice([0.1, 0.1, 24, -30]))
        if luck < 0.35 or not games:
            play(scorer, *rng.sample([*NAMES, "Ram", "Sita"], 4))
        elif luck < 0.65 and (owed := group.account.debts):
            debt = rng.choice(owed)
            paid = debt._replace(money=rng.choice([debt.money, rng.randint(1, debt.money)]))
            run(session.payments.note(group.id, paid, forgiven=rng.random() < 0.2))
            rest = set(owed) - {debt} | {debt._replace(money=debt.money - paid.money)}
            assert set(scorer.group.account.debts) == {one for one in rest if one.money}
        elif luck < 0.72 and group.payments:
            run(session.payments.untick(rng.choice(group.payments).id))
        else:
            scorer.id = rng.choice(games).id
            rng.choice(
                [
                    lambda: scorer.correct(0, *rng.sample(IN_ORDER[1], 4)),
                    lambda: scorer.move(entry.abandon),
                    partial(scorer.move, move.move_to_evening, evening=rng.choice(games).evening),
                    lambda: run(session.delete(scorer.id)),
                ]
            )()

        club = session.groups.now()
        for group in club.groups:
            expected, found = Counter(), Counter()
            for game in (one for one in session.games() if club.group_of(one.evening) is group):
                sheet = session.sheet(game.id)
                for player, side in zip(sheet.players, sheet.tally.by_seat, strict=True):
                    expected[player.id] += side.money
            for payment in (one for one in group.payments if not one.unticked):
                money = group.account.counts_as[payment.id]
                assert 0 <= money <= payment.money if payment.forgiven else money == payment.money
                expected.update({payment.payer: money, payment.payee: -money})
            for payer, payee, money in group.account.debts:
                assert money > 0
                assert {payer, payee} <= set(group.members)
                found.update({payer.id: -money, payee.id: money})
            assert (found, found.total()) == (expected, 0)


def test_standings_for_a_season_count_games_from_another_phone(scorer, clock, tmp_path):
    play(scorer)
    clock.wait(48)
    other = Scorer(tmp_path / "two", FailingFolder)
    play(other, "Bikash", "Ram", "Asha", "Sita")
    run(
        other.session.seasons.save(
            Season("a" * 20, "Dashain", date(2026, 10, 21), date(2026, 10, 22))
        )
    )
    scorer.receive(other)
    run(scorer.session.groups.merge(other.group.id, scorer.group.id))

    def table(span=None):
        return standings(scorer.group.people, scorer.group.results(span))

    def rows(span=None):
        return [
            (r.rank, r.player.name, r.games, r.wins, r.average_place, r.money // 100, r.points)
            for r in table(span).rows
        ]

    assert rows()[:3] == [
        (1, "Bikash", 2, 1, 1.5, 50, 90),
        (2, "Asha", 2, 1, 2, 40, 80),
        (3, "Ram", 1, 0, 2, -10, 40),
    ]
    (dashain,) = scorer.session.seasons.all()
    assert [row[1] for row in rows(span_of(dashain))] == ["Bikash", "Ram", "Asha", "Sita"]
    assert table().points_compare
    scorer.start()
    scorer.play(REFERENCE)
    assert not table().points_compare


def test_a_removed_player_returns_with_a_game_and_one_with_games_can_only_be_hidden(
    scorer, tmp_path
):
    play(scorer)
    roster, asha = scorer.session.roster, scorer.person("Asha").id
    with pytest.raises(Refused, match="can only be hidden"):
        run(roster.list_as(asha, "removed"))
    key = run(scorer.session.delete(scorer.id))
    run(roster.list_as(asha, "removed"))
    other = Scorer(tmp_path / "two", FailingFolder)
    other.receive(scorer)
    assert other.people == scorer.people == ["Bikash", "Chandra", "Dipa"]
    run(scorer.session.deleted.put_back(key))
    other.receive(scorer)
    assert other.people == scorer.people == list(NAMES[:4])
