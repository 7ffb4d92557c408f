from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from scorekeeper.club.people import Player
from scorekeeper.club.settling import MOST_EXACT, settle_up
from scorekeeper.club.standings import standings
from scorekeeper.club.statistics import result_of
from scorekeeper.game import entry
from scorekeeper.game.model import Round
from scorekeeper.game.stakes import worst_case
from scorekeeper.game.tally import tally_of
from scorekeeper.present.words import why_amount
from tests.tables import REFERENCE, amounts, game_of, play, player_called, random_game, who_played


def ending(totals, stake):
    """A game of one round that ends on these totals."""
    adjust = tuple(round(10 * t) - base for t, base in zip(totals, (31, 30, 30, 30), strict=True))
    rules = {"end": {"rounds": 1}, "stakes": {"on": True, "stake": stake}}
    return tally_of(game_of([Round((3, 3, 3, 3), (4, 3, 3, 3), adjust=adjust)], rules))


@pytest.mark.parametrize(
    ("totals", "stake", "money"),
    [
        ((18.4, 15.7, 12.2, 8.9), 1, [6, -1, -2, -3]),
        ((18.4, 15.7, 12.2, 8.9), 5, [30, -5, -10, -15]),
        ((18.4, 15.7, 12.2, -1.5), 2, [18, -2, -4, -12]),
        ((18.4, 15.7, -3, -4), 2, [22, -2, -8, -12]),
        ((18.4, 15.7, 12.2, 0), 2, [12, -2, -4, -6]),
        ((20, 15.7, 12.2, 8.9), 2, [24, -4, -8, -12]),
        ((19.9, 15.7, 12.2, 8.9), 2, [12, -2, -4, -6]),
        ((21, 15.7, 12.2, -1.5), 2, [36, -4, -8, -24]),
        ((15, 15, 9, 4), 5, [12.5, 12.5, -10, -15]),
        ((15, 9, 9, 4), 5, [30, -7.5, -7.5, -15]),
        ((5, 5, 5, 5), 5, [0, 0, 0, 0]),
    ],
)
def test_what_each_seat_wins_or_pays(totals, stake, money):
    assert [amount / 100 for amount in amounts(ending(totals, stake))] == money


def test_no_money_moves_before_the_end_or_without_stakes():
    assert amounts(tally_of(game_of(REFERENCE[:4], {"stakes": {"on": True}}))) is None
    assert amounts(tally_of(game_of(REFERENCE))) is None


def test_an_amount_says_why():
    tally = ending((18.4, 15.7, -3, -4), 2)
    why = why_amount(tally.sides[2].amount, tally.game.rules.stakes)
    assert why == "3rd place, 2 stakes, doubled for finishing below zero"


@given(st.integers(0, 10**9))
def test_money_adds_up_to_zero_and_ties_share_alike(seed):
    game = random_game(seed, rounds=1)
    rules = replace(game.rules, stakes=replace(game.rules.stakes, on=True))
    seats = tally_of(replace(game, rules=rules, ended=True)).by_seat
    assert sum(side.money for side in seats) == 0
    assert all(bool(side.amount) == bool(side.place) for side in seats)
    assert all(abs(a.money - b.money) <= 1 for a, b in combinations(seats, 2) if a.place == b.place)


def test_an_evening_follows_players_from_seat_to_seat():
    first, second = ending((15, 15, 9, 4), 5), ending((18, 15, 12, 8), 5)
    asha, bikash, chandra, _dipa = first.game.players
    swapped = chandra, player_called("Eshan"), asha, bikash
    second = tally_of(replace(second.game, players=swapped))
    table = standings(who_played(first.game, second.game), map(result_of, [first, second]))
    assert [(s.player.name, s.games, s.wins, s.money) for s in table.ranked_by("money").rows] == [
        ("Chandra", 2, 1, 2000),
        ("Asha", 2, 1, 250),
        ("Bikash", 2, 1, -250),
        ("Eshan", 1, 0, -500),
        ("Dipa", 1, 0, -1500),
    ]


def fewest_payments(owed):
    """By trying every way of passing the first debt on."""
    if not owed:
        return 0
    first, *rest = owed
    if first == 0:
        return fewest_payments(rest)
    return 1 + min(
        fewest_payments([*rest[:i], o + first, *rest[i + 1 :]]) for i, o in enumerate(rest)
    )


@given(
    st.one_of(
        st.lists(st.integers(-6, 6), max_size=6),
        st.lists(st.integers(1, 99), min_size=20, max_size=30),
    )
)
def test_settling_up_clears_the_balance_in_the_fewest_payments(owed):
    owed = [*owed, -sum(owed)]
    balance = Counter({Player(str(n), str(n)): money for n, money in enumerate(owed)})
    payments = settle_up(balance)
    for payer, payee, money in payments:
        assert money > 0
        balance[payer] += money
        balance[payee] -= money
    assert not any(balance.values())
    assert len(payments) == (fewest_payments(owed) if len(owed) <= MOST_EXACT else len(owed) - 1)


@pytest.mark.parametrize(
    ("preset", "money"),
    [
        ("kachuful", [60, -10, -20, -30]),
        ("oh-hell", [60, -10, -20, -30]),
        ("wizard", [60, -10, -20, -30]),
        ("spades", [10, -10, 10, -10]),
        ("call-break", [180, -20, -40, -120]),
    ],
)
def test_only_call_break_doubles_for_a_big_win_or_a_total_below_zero(preset, money):
    game = game_of((), {"based_on": preset, "stakes": {"on": True}})
    game = play(game, (1, 1, 1, 1), (game.dealt(0).tricks, 0, 0, 0))
    for seat, tenths in enumerate((3000, 2000, 1000, -3000)):
        game = entry.adjust(game, 0, seat, tenths)
    tally = tally_of(entry.finish(game))
    assert min(tally.totals) < 0 < game.rules.stakes.winner_from <= max(tally.totals)
    assert [amount / 100 for amount in amounts(tally)] == money
    assert worst_case(game.rules.stakes, len(tally.sides)) == -100 * min(money)
