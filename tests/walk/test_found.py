"""Faults that the walk has found, each cut down to its few steps."""

from asyncio import run

from scorekeeper.game.rearranging import replace_player
from tests.session.scorer import Scorer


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
