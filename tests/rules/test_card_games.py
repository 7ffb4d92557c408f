import pytest

from scorekeeper.present.how_to_play import example_round, how_to_play
from scorekeeper.rules import PRESETS, check, from_mapping, options, title
from scorekeeper.rules.presets import CARD_GAMES


@pytest.mark.parametrize("game", CARD_GAMES, ids=lambda game: game.presets[0])
def test_what_a_game_declares_exists_and_can_be_played(game):
    keys = [key for key in game.common if isinstance(key, str)]
    assert set(keys) <= options().keys() and all(map(game.owns, keys))
    assert set(game.foreign) <= {*options(), *(option.section for option in options().values())}
    for preset in map(PRESETS.get, game.presets):
        assert all(how_to_play(preset)) and len(example_round(preset).tally.rows) == 1
    for choice in game.choices:
        if isinstance(choice, str):
            assert options()[choice].matters(game.usual)
            continue
        assert choice.chosen(game.usual)
        for way in choice.ways:
            check(rules := choice.choose(game.usual, way))
            assert (choice.chosen(rules), title(rules)) == (way, game.name)


def test_every_preset_belongs_to_one_game():
    assert sorted(preset for game in CARD_GAMES for preset in game.presets) == sorted(PRESETS)


@pytest.mark.parametrize(
    ("mapping", "called"),
    [
        ({"based_on": "kachuful", "deal": {"cards": 5, "pattern": "down"}}, "Kachuful"),
        ({"based_on": "kachuful", "points": {"made": 5}}, "Kachuful, house rules"),
        ({"based_on": "spades", "nil": {"helps_partner": True}}, "Partnership Spades"),
        ({"deal": {"cards": 5}}, "Call Break, house rules"),
    ],
)
def test_only_a_games_own_choices_leave_its_name_alone(mapping, called):
    assert title(from_mapping(mapping)) == called
