"""Ranking a table, and the records of pairs."""

import pytest
from msgspec.structs import replace

from scorekeeper.club.people import People
from scorekeeper.club.standings import standings
from scorekeeper.club.statistics import result_of
from scorekeeper.formats.standings_table import standings_text
from scorekeeper.game.tally import tally_of
from scorekeeper.i18n import Locale, using_locale
from scorekeeper.present.standings import pair_lines, table_lines, who_is_on_top
from scorekeeper.rules import PRESETS
from tests.browser.screens import club_backup
from tests.tables import NAMES, REFERENCE, game_of

SPADES = replace(PRESETS["spades"], end=replace(PRESETS["spades"].end, rounds=1, target=0))


def one_round(*tricks, stake=None):
    """Everybody makes the call, so the points are the tricks."""
    stakes = {"on": True, "stake": stake} if stake else {}
    return game_of([(tricks, tricks)], {"end": {"rounds": 1}, "stakes": stakes})


def table_of(*games):
    people = People.of(club_backup(*games).people)
    return standings(people, (result_of(tally_of(game)) for game in games))


def four_leaders():
    return table_of(
        one_round(5, 4, 3, 1, stake=10),
        one_round(5, 4, 3, 1, stake=10),
        one_round(1, 4, 3, 5, stake=100),
        one_round(1, 2, 9, 1),
    )


@pytest.mark.parametrize(
    ("rank_by", "headline", "lines"),
    [
        ("wins", "Asha is on top", "1 Asha 2 wins|2 Chandra 1 win|3 Dipa 1 win|4 Bikash 0 wins"),
        ("money", "Dipa is $540 up", "1 Dipa +$540|2 Bikash -$120|3 Asha -$180|4 Chandra -$240"),
        ("points", "Chandra is on top", "1 Chandra 18|2 Bikash 14|3 Asha 12|4 Dipa 8"),
        ("place", "Bikash is on top", "1 Bikash 2.0|2 Asha 2.3|3 Chandra 2.5|4 Dipa 3.0"),
    ],
)
def test_each_ranking_has_its_own_leader_and_figure(rank_by, headline, lines):
    table = four_leaders().ranked_by(rank_by)
    with using_locale(Locale(currency="$")):
        assert "|".join(f"{x.rank} {x.name} {x.figure}" for x in table_lines(table)) == lines
        assert who_is_on_top(table) == headline


def test_equal_figures_share_a_rank():
    table = table_of(one_round(5, 3, 3, 2)).ranked_by("points")
    assert [row.rank for row in table.rows] == [1, 2, 2, 4]


def test_a_table_that_lacks_the_figure_is_ranked_by_wins():
    mixed = table_of(one_round(5, 4, 3, 1), game_of(REFERENCE))
    assert mixed.rankings == ["wins", "place"]
    assert mixed.ranked_by("money") == mixed.ranked_by("points") == mixed


def test_hidden_money_does_not_show_in_the_order_either():
    table = four_leaders().ranked_by("money").without_money()
    assert (table.rank_by, who_is_on_top(table)) == ("wins", "Asha is on top")


def pairs_game(*tricks, names=NAMES[:4]):
    return game_of([(tricks, tricks)], SPADES, names)


def test_partners_are_one_pair_wherever_they_sit():
    turned = ("Dipa", "Chandra", "Bikash", "Asha")
    games = [pairs_game(2, 4, 3, 4), pairs_game(2, 4, 3, 4), pairs_game(4, 2, 4, 3)]
    games += [pairs_game(2, 4, 3, 4, names=turned), pairs_game(2, 4, 3, 4, names=turned)]
    games.append(pairs_game(2, 4, 3, 4, names=("Asha", "Chandra", "Bikash", "Dipa")))
    assert [line.text for line in pair_lines(table_of(*games))] == [
        "Asha & Chandra 3–2 Bikash & Dipa",
        "Chandra & Dipa 1–0 Asha & Bikash",
    ]


def test_a_level_game_goes_to_neither_pair():
    two_rounds = replace(SPADES, end=replace(SPADES.end, rounds=2, ties="share"))
    level = game_of([((4, 2, 4, 3),) * 2, ((2, 4, 3, 4),) * 2], two_rounds)
    (line,) = pair_lines(table_of(level))
    assert line.text == "Asha & Chandra 0–0 Bikash & Dipa, 1 game level"


def test_the_text_for_a_chat_says_what_it_covers():
    table = table_of(pairs_game(4, 2, 4, 3), game_of([], SPADES))
    assert standings_text("Dashain", "1 game", table).splitlines() == [
        *("Standings · Dashain", "1 game", ""),
        *("1. Asha: 1 win, 1 game", "1. Chandra: 1 win, 1 game"),
        *("3. Bikash: 0 wins, 1 game", "3. Dipa: 0 wins, 1 game", ""),
        *("Asha & Chandra 1–0 Bikash & Dipa", ""),
        *("Ranked by wins, then by average place.", "Leaves out 1 game"),
    ]
