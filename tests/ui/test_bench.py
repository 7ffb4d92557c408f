"""More people than seats: who gives way between games."""

import pytest

from scorekeeper.game import attendance, entry
from scorekeeper.rules import from_mapping
from tests.tables import NAMES, game_of
from tests.ui.apps import asynchronous, latest, open_with, restart, starts

ONE_ROUND = from_mapping({"end": {"rounds": 1}})
ROUND = ((5, 4, 3, 1),) * 2  # The last seat comes last.


async def at_result(path, game=None):
    app = await open_with(path, game or game_of([ROUND], ONE_ROUND))
    await app.tap("Result")
    return app


async def add(app, *names):
    await app.tap("Change who plays")
    for name in names:
        await app.type("Someone else is waiting", name)
        await app.tap("Add")
    await app.tap("Back")


async def play(app, *tricks):
    order = latest(app).game.calling_order(0)
    await app.tap(*[tricks[seat] for seat in order] * 2)


@asynchronous
async def test_last_place_gives_way_to_whoever_has_waited_longest(tmp_path):
    app = await at_result(tmp_path)
    assert not app.says(" in")
    await add(app, "Esha", "Farah", "Gita")

    await app.tap("Dipa out, Esha in")
    assert latest(app).names == ("Asha", "Bikash", "Chandra", "Esha")
    await play(app, 1, 4, 3, 5)
    await app.tap("Asha out, Farah in")
    await play(app, 4, 1, 3, 5)
    app = await restart(app)
    await app.tap("Result", "Bikash out, Gita in")
    await play(app, 4, 3, 1, 5)
    await app.tap("Chandra out, Dipa in")

    assert latest(app).names == ("Farah", "Gita", "Dipa", "Esha")
    assert len({game.evening for game in app.session.games()}) == 1


@asynchronous
async def test_the_table_can_choose_who_and_say_who_has_gone(tmp_path):
    app = await at_result(tmp_path)
    await add(app, "Esha", "Farah", "Gita")
    await app.tap("Change who plays", "Esha has gone home", "Asha out", "Gita in")
    assert app.says("Asha out, Gita in")
    await app.tap("Bikash out", "Farah in", "Asha and Bikash out, Gita and Farah in")
    assert latest(app).names == ("Gita", "Farah", "Chandra", "Dipa")

    await play(app, 5, 4, 3, 1)
    await app.tap("Change who plays")
    assert [line for line in app.read() if "gone home" in line] == [
        "Bikash has gone home",
        "Asha has gone home",
    ]


@asynchronous
async def test_somebody_at_the_table_cannot_wait(tmp_path):
    app = await at_result(tmp_path)
    await app.tap("Change who plays")
    await app.type("Someone else is waiting", "asha")
    await app.tap("Add")
    assert app.field("Someone else is waiting").error == "Asha is at the table."


@asynchronous
async def test_a_double_tap_starts_one_game(tmp_path):
    app = await at_result(tmp_path)
    await add(app, "Esha")
    await app.double_tap("Dipa out, Esha in")
    assert len(list(app.session.games())) == 2


@asynchronous
async def test_a_pair_gives_way_together(tmp_path):
    rules = from_mapping({"based_on": "spades", "end": {"rounds": 1}})
    app = await at_result(tmp_path, game_of([ROUND], rules))
    await add(app, "Esha", "Farah")
    await app.tap("Bikash and Dipa out, Esha and Farah in")
    assert latest(app).names == ("Asha", "Esha", "Chandra", "Farah")


@asynchronous
async def test_a_leaver_is_not_dealt_into_the_rematch(tmp_path):
    rules = from_mapping({"end": {"rounds": 2}})
    game = attendance.leave(game_of([((2,) * 5,) * 2], rules, NAMES[:5]), 1)
    app = await open_with(tmp_path, game)
    order = game.calling_order(1)
    await app.tap(*[(5, 0, 4, 3, 1)[seat] for seat in order] * 2, "Rematch")
    assert latest(app).names == ("Asha", "Chandra", "Dipa", "Eshan")


@asynchronous
async def test_a_rematch_is_found_again_after_a_restart_but_not_once_it_is_abandoned(tmp_path):
    app = await at_result(tmp_path)
    first = latest(app).game.id
    await app.tap("Rematch")
    rematch = latest(app).game.id
    app = await restart(app)
    assert await app.session.rematch(first) == rematch

    await app.session.move(rematch, entry.abandon)
    assert await app.session.rematch(first) != rematch


@asynchronous
async def test_the_next_game_does_not_start_without_a_name_that_was_typed(tmp_path):
    app = await at_result(tmp_path)
    await app.tap("Change who plays")
    await app.type("Someone else is waiting", "Hari")
    assert not app.says("Rematch")
    await app.tap("Add Hari", "Dipa out, Hari in")
    assert latest(app).names == (*NAMES[:3], "Hari")


@pytest.mark.parametrize(("calls", "games"), [((), 2), ((3,), 3)])
@asynchronous
async def test_a_rematch_by_mistake_leaves_no_blank_game(tmp_path, calls, games):
    app = await at_result(tmp_path)
    await add(app, "Hari")
    await app.tap("Rematch", *calls, "Back", starts("Asha wins"), "Dipa out, Hari in")
    assert app.says("Hari total 0")
    assert len(list((await restart(app)).session.games())) == games


@asynchronous
async def test_an_odd_table_of_pairs_is_refused_in_plain_words(tmp_path):
    rules = from_mapping({"end": {"rounds": 1}, "teams": {"on": True}})
    app = await at_result(tmp_path, game_of([ROUND], rules))
    await app.tap("Change who plays", "Asha out")
    await app.press(app.controls()[-1])
    assert "Pairs need an even number of players, from 4." in app.read()
