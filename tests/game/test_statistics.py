from msgspec.structs import replace

from scorekeeper.game.sheet import sheet_of
from scorekeeper.game.statistics import Rivalry, career, result_of
from tests.tables import REFERENCE, game_of

TIE = [((3, 3, 2, 4), (4, 6, 2, 1)), ((3, 3, 2, 4), (5, 3, 2, 3))]
PLAYERS = game_of().players


def careers(*games):
    results = [result_of(sheet_of(replace(game, players=PLAYERS, ended=True))) for game in games]
    return [career(player.id, results) for player in PLAYERS]


def test_a_players_record():
    asha, bikash, chandra, _dipa = careers(game_of(TIE), game_of(TIE), game_of(REFERENCE))
    assert (asha.games, asha.wins, bikash.wins, asha.average_place) == (3, 2, 2, 5 / 3)
    assert (asha.made, asha.calls, asha.over) == (8, 9, -7)
    assert (asha.streak, asha.longest_streak, chandra.streak) == (0, 2, 1)
    assert asha.rivals[PLAYERS[1]] == Rivalry(ahead=1, level=2, behind=0)


def test_points_on_different_scales_are_kept_apart():
    forty_one = {"points": {"per_call": 10, "per_extra": 1}}
    renamed = {"name": "Ours", "stakes": {"on": True}}
    asha = careers(game_of(TIE), game_of(REFERENCE, renamed), game_of(TIE, forty_one))[0]
    assert sorted(total for total, _game in asha.best.values()) == [102, 630]


def test_rounds_without_calls_or_play_are_no_calls_made():
    rules = {"calls": {"free_first_round": True}, "unplayed": {"on": True}}
    rounds = [((None,) * 4, (4, 3, 3, 3)), ((2, 2, 2, 2), (None,) * 4)]
    assert careers(game_of(rounds, rules))[0].calls == 0
