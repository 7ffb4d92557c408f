"""Faults that the walk has found, each cut down to its few steps."""

from asyncio import run

from msgspec.structs import replace

from scorekeeper.game.model import Round, Takeover
from scorekeeper.game.rearranging import replace_player
from tests.session.scorer import Scorer
from tests.tables import game_of


def test_a_replacement_reaches_the_other_phone_while_the_two_players_are_merged(tmp_path):
    one, other = Scorer(tmp_path / "one"), Scorer(tmp_path / "other")
    other.id = one.start(["Asha", "Bikash"])
    other.receive(one)
    run(one.session.seat(one.id, "Ram", lambda game, player: replace_player(game, 0, player)))
    asha, ram = one.person("Asha"), one.person("Ram")
    run(one.session.roster.merge(ram.id, asha.id))
    other.receive(one)

    run(one.session.roster.take_apart(ram.id))
    other.receive(one)
    assert other.sheet.names == one.sheet.names == ("Ram", "Bikash")


def test_a_player_who_moved_to_a_seat_that_nobody_played_has_one_line_in_the_result():
    game = replace(
        game_of(names=("Asha", "Bikash", "Chandra")),
        players=("asha", "bikash", "chandra"),
        rounds=(Round((None, 3, 3), (None, 8, 5), out=(0,)),),
        takeovers=(Takeover(2, 1, "asha"), Takeover(0, 1, "dipa")),
    )
    assert game.owners(finished=True) == ("dipa", "bikash", "asha")
