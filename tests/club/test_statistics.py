import pytest
from msgspec.structs import replace

from scorekeeper.club.statistics import Career, Rivalry, careers, result_of
from scorekeeper.game.tally import tally_of
from scorekeeper.present.career_words import calling_style, form_text, rivalry_text
from tests.formats.test_out import office_game
from tests.tables import REFERENCE, game_of, who_played

TIE = [((3, 3, 2, 4), (4, 6, 2, 1)), ((3, 3, 2, 4), (5, 3, 2, 3))]
TABLE = game_of()
PEOPLE = who_played(TABLE)
PLAYERS = tuple(map(PEOPLE.player, TABLE.players))


def records(*games):
    results = [
        result_of(tally_of(replace(game, players=TABLE.players, ended=True))) for game in games
    ]
    return [one for player in PLAYERS for one in careers(PEOPLE, player.id, results).values()]


def test_a_players_record():
    asha, bikash, chandra, _dipa = records(game_of(TIE), game_of(TIE), game_of(REFERENCE))
    assert (asha.games, asha.wins, bikash.wins, asha.places_added) == (3, 2, 2, 5)
    assert (asha.made, asha.calls, asha.over) == (8, 9, -7)
    assert (asha.streak, asha.longest_streak, chandra.streak) == (0, 2, 1)
    assert asha.rivals[PLAYERS[1]] == Rivalry(ahead=1, level=2, behind=0)


def test_points_on_different_scales_are_kept_apart():
    forty_one = {"points": {"per_call": 10, "per_extra": 1}}
    renamed = {"name": "Ours", "stakes": {"on": True}}
    asha = records(game_of(TIE), game_of(REFERENCE, renamed), game_of(TIE, forty_one))[0]
    assert sorted(total for total, _game in asha.best.values()) == [102, 630]


def test_rounds_without_calls_or_play_are_no_calls_made():
    rules = {"calls": {"free_first_round": True}, "unplayed": {"on": True}}
    rounds = [((None,) * 4, (4, 3, 3, 3)), ((2, 2, 2, 2), (None,) * 4)]
    assert records(game_of(rounds, rules))[0].calls == 0


def test_only_rounds_that_were_played_and_places_that_were_given_count():
    game = office_game()
    people, results = who_played(game), [result_of(tally_of(game))]
    found = [list(careers(people, player, results).values()) for player in game.players]
    [asha], _bikash, _chandra, [left_out], [late], never_played = found
    counted = [(one.calls, one.games) for one in (asha, left_out, late)]
    assert (counted, never_played, left_out.money) == ([(5, 1), (4, 0), (2, 1)], [], 0)
    assert {rival.name for rival in asha.rivals} == {"Bikash", "Chandra", "Esha"}


def test_partners_are_not_rivals():
    asha = records(*[game_of(TIE, {"based_on": "spades"})] * 2)[0]
    assert set(asha.rivals) == {PLAYERS[1], PLAYERS[3]}


def test_the_rival_is_the_one_with_whom_results_are_split():
    asha, bikash, chandra, _dipa = PLAYERS
    met = {asha: Rivalry(9, 0, 0), bikash: Rivalry(3, 0, 2), chandra: Rivalry(0, 1, 0)}
    assert Career(rivals=met).rival == bikash
    assert Career(rivals={chandra: met[chandra]}).rival is None
    assert rivalry_text(met[bikash], "Dipa", "Bikash") == "Dipa was ahead in 3 of 5 games"
    assert rivalry_text(met[chandra], "Dipa", "Chandra") == "All square after 1 game"
    assert rivalry_text(Rivalry(1, 1, 2), "Dipa", "Ram") == "Ram was ahead in 2 of 4 games"


@pytest.mark.parametrize(
    ("over", "told"),
    [
        (-24, ("Cautious caller", "On balance, a trick to spare every 4 rounds")),
        (-190, ("Cautious caller", "About 2 tricks to spare a round")),
        (0, ("Balanced caller", "Takes about as many tricks as called")),
        (70, ("Bold caller", "About 1 trick short a round")),
    ],
)
def test_calling_in_words(over, told):
    assert calling_style(Career(calls=100, over=over)) == told
    assert calling_style(Career(calls=4, over=over)) is None


def test_form_in_words():
    asha, _bikash, chandra, dipa = records(game_of(REFERENCE), game_of(TIE), game_of(TIE))
    assert list(map(form_text, (asha, chandra, dipa))) == [
        "Won the last 2 games",
        "Won 1 of the last 3 games",
        "No win in the last 3 games",
    ]
