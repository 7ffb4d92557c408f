"""Picking a card game, and each game's own choices, editor, help and record."""

import pytest
from msgspec.structs import replace

from scorekeeper.game.model import Takeover
from scorekeeper.rules import PRESETS, Rules, from_mapping, options, title
from scorekeeper.rules.presets import CARD_GAMES
from tests.tables import NAMES, REFERENCE, game_of, player_called
from tests.ui.apps import asynchronous, latest, name_players, open_with, restart, starts

each_game = pytest.mark.parametrize("game", CARD_GAMES[1:], ids=lambda game: game.presets[0])
KACHUFUL_ROUND = [((1, 0, 0, 1), (1, 0, 0, 0))]


@asynchronous
async def test_a_call_break_table_sees_no_other_games_options(tmp_path):
    theirs = from_mapping({"name": "Diwali", "based_on": "kachuful"})
    app = await open_with(tmp_path, sets=[theirs, Rules(name="Friday")])
    await app.tap("New game")
    assert {"Game: Call Break", "Call Bridge", "Friday", "Rounds"} <= set(app.read())
    assert not any(map(app.says, ("Diwali", "Largest hand", "nil", "Partners sit")))
    assert app.says("anticlockwise")
    await app.tap("Kachuful")
    assert (app.says("Diwali"), app.says(", clockwise")) == (True, True)
    assert not any(map(app.says, ("Friday", "Call Bridge", "Target points")))


@each_game
@asynchronous
async def test_one_touch_picks_a_game(tmp_path, game):
    app = await open_with(tmp_path)
    await app.tap("New game", game.name)
    await name_players(app, *NAMES[:4])
    await app.tap("Start")
    assert latest(app).game.rules == game.usual


@asynchronous
async def test_each_game_keeps_its_last_choices(tmp_path):
    app = await open_with(tmp_path)
    await app.tap("New game", "Kachuful", "Largest hand: less", "A made call scores: 10 × call")
    await app.tap("From round to round, hands go: Down", "Wizard", "Kachuful")
    assert "7 rounds" in app.read()
    assert not app.says("Kachuful, house rules")
    await name_players(app, *NAMES[:4])
    await app.tap("Start")
    chosen = latest(app).game.rules
    assert (title(chosen), chosen.points.per_call, chosen.deal.cards) == ("Kachuful", 100, 7)
    await app.tap("Back", "New game")
    assert "Game: Kachuful" in app.read()
    await app.tap("Call Break", "The last table", "Start")
    app = await restart(app)
    await app.tap("Back", "New game", "Kachuful", "The last table", "Start")
    assert latest(app).game.rules == chosen


@asynchronous
async def test_the_largest_hand_is_the_one_that_this_table_gets(tmp_path):
    app = await open_with(tmp_path)
    await app.tap("New game", "Wizard", "Largest hand: more")
    assert app.field("Largest hand").value == "15"
    await app.tap("One fewer")
    assert app.field("Largest hand").value == "20"
    await app.tap(*["Add a player"] * 7, "Largest hand: less")
    assert (app.field("Largest hand").value, "5 rounds" in app.read()) == ("5", True)
    await name_players(app, *NAMES)
    await app.tap("Start")
    assert (latest(app).game.seats, latest(app).game.planned_rounds) == (10, 5)


@asynchronous
async def test_set_up_shows_who_is_paired_with_whom(tmp_path):
    app = await open_with(tmp_path)
    await app.tap("New game", "Add a player", "Partnership Spades")
    assert app.says("Pairs need an even number")
    await app.tap("One fewer")
    await name_players(app, *NAMES[:4])
    assert {"Asha & Chandra", "Bikash & Dipa"} <= set(app.read())
    await app.tap("Add a pair")
    assert {"Asha & Dipa", "Chandra & Player 6"} <= set(app.read())
    await app.switch("Play for stakes")
    assert (app.says("each partner pays"), app.says("4th place")) == (True, False)


@asynchronous
async def test_pairs_for_stakes_at_a_table_too_small_are_only_refused(tmp_path):
    app = await open_with(tmp_path)
    await app.tap("New game", "One fewer", "Partnership Spades", "Set house rules")
    await app.switch("Play for stakes")
    assert app.says("Pairs need an even number")


@pytest.mark.parametrize("game", CARD_GAMES, ids=lambda game: game.presets[0])
@asynchronous
async def test_the_editor_reaches_every_option_that_matters(tmp_path, game):
    app = await open_with(tmp_path)
    await app.tap("New game", game.name, "Set house rules")
    matter = [option for option in options().values() if option.matters(game.usual)]
    assert {o.spec.label for o in matter if o.key in game.common} <= set(app.read())
    await app.tap(*{option.section_label for option in matter if option.key not in game.common})
    assert {option.spec.label for option in matter} <= set(app.read())


@asynchronous
async def test_editing_trumps_a_loss_a_trick_and_the_rounds_of_a_pattern(tmp_path):
    app = await open_with(tmp_path)
    await app.tap("New game", "Oh Hell", "Set house rules", "The deal", "The end")
    assert {"Not fixed", "0 means once through the hands"} <= set(app.read())
    await app.tap("Trumps: Hearts", "Trumps: No trumps", "Trumps: Clubs", "Rounds: less")
    await app.tap(*["Points for each trick taken in a miss: less"] * 3)
    await app.tap("A made call of 0 scores: Its own points", "Save")
    (saved,) = app.session.rule_sets.all()
    assert (saved.deal.trumps, saved.end.rounds) == (("hearts", "none", "clubs"), 18)
    assert (saved.points.per_trick_missed, saved.points.zero_call) == (-20, 10)


@asynchronous
async def test_help_tells_of_one_game_at_a_time(tmp_path):
    app = await open_with(tmp_path)
    await app.tap("How to play")
    assert all(map(app.says, ("Call Bridge", "A blind call is", "Nil is", "A foul is")))
    assert not any(map(app.says, ("hook", "Jester", "bag")))
    for name, word in (("Kachuful", "hook"), ("Wizard", "Jester"), ("Partnership Spades", "bag")):
        await app.tap(name)
        assert (app.says(word), app.says("Call Bridge")) == (True, False)


@asynchronous
async def test_a_player_has_a_record_for_each_game(tmp_path):
    first = game_of(REFERENCE)
    second = replace(
        game_of(KACHUFUL_ROUND, PRESETS["kachuful"]), players=first.players, ended=True
    )
    app = await open_with(tmp_path, first, second)
    await app.tap("Players", "Asha")
    assert {"Game: Kachuful", "Games: 1", "Wins: 1", "1 of 1"} <= set(app.read())
    await app.tap("Call Break")
    assert {"Games: 1", "Wins: 0", "4 of 5", "Cautious caller"} <= set(app.read())
    assert not app.says("Wizard")


@asynchronous
async def test_a_player_who_gave_up_her_seat_still_sees_her_calls(tmp_path):
    left = Takeover(0, 1, player_called("Esha"))
    app = await open_with(tmp_path, replace(game_of(REFERENCE), takeovers=(left,)))
    await app.tap("Players", starts("Esha"))
    assert {"Calls made", "1 of 1"} <= set(app.read())


@asynchronous
async def test_a_name_that_is_taken_is_told_as_its_owner_spells_it(tmp_path):
    app = await open_with(tmp_path, game_of(REFERENCE))
    await app.tap("Players", "Dipa", "Rename")
    await app.type("Name", "asha")
    await app.tap("Save")
    assert app.field("Name").error.startswith("Asha is here already.")
