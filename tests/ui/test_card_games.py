"""Picking a card game, and each game's own choices, editor, help and record."""

from functools import partial

import pytest
from msgspec.structs import replace

from scorekeeper.game.model import Takeover
from scorekeeper.rules import PRESETS, Rules, from_mapping, options, title
from scorekeeper.rules.presets import CARD_GAMES, HIGH_CALL
from scorekeeper.rules.wording import in_table_words
from tests.tables import NAMES, REFERENCE, game_of, player_called
from tests.ui.apps import RULES, asynchronous, latest, name_players, open_with, restart, starts

each_game = pytest.mark.parametrize("game", CARD_GAMES[1:], ids=lambda game: game.presets[0])
KACHUFUL_ROUND = [((1, 0, 0, 1), (1, 0, 0, 0))]


@asynchronous
async def test_a_call_break_table_sees_no_other_games_options(tmp_path):
    theirs = from_mapping({"name": "Diwali", "based_on": "kachuful"})
    app = await open_with(tmp_path, sets=[theirs, Rules(name="Friday")])
    await app.tap("New game")
    assert app.says("anticlockwise")
    await app.tap(RULES, "Calls", "Points", "The deal")
    assert {"Standard", "Classic Call Break", "Friday", "Rounds"} <= set(app.read())
    assert not any(map(app.says, ("Diwali", "hook", "Nil", "Bags", "Trumps", "hands go")))
    await app.tap("Back", "Kachuful")
    assert app.says(", clockwise")
    await app.tap(RULES)
    assert app.says("Diwali")
    assert not any(map(app.says, ("Friday", "Call Bridge", "Bonus", "Blind", "Partners")))


@asynchronous
async def test_rules_that_use_another_games_option_show_it(tmp_path):
    app = await open_with(tmp_path, sets=[from_mapping({"name": "Friday", "nil": {"on": True}})])
    await app.tap("New game", RULES, "Friday", "Nil")
    await app.switch("Allow nil")
    assert "Allow nil" in app.read()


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
    await app.tap(
        "New game", "Kachuful", RULES, "Largest hand: less", "A made call scores: 10 × call"
    )
    await app.tap("From round to round, hands go: Down", "Done", "Wizard", "Kachuful")
    assert "7 to 1 cards · made: 10 × call · the hook · 7 rounds" in app.read()
    assert not app.says("Kachuful, house rules")
    await name_players(app, *NAMES[:4])
    await app.tap("Start")
    chosen = latest(app).game.rules
    assert (title(chosen), chosen.points.per_call, chosen.deal.cards) == ("Kachuful", 100, 7)
    await app.tap("Back", "New game")
    assert app.says("7 to 1 cards")
    await app.tap("Call Break", "The last table", "Start")
    app = await restart(app)
    await app.tap("Back", "New game", "Kachuful", "The last table", "Start")
    assert latest(app).game.rules == chosen


@asynchronous
async def test_the_largest_hand_is_the_one_that_this_table_gets(tmp_path):
    app = await open_with(tmp_path)
    await app.tap("New game", "Wizard", RULES, "Largest hand: more")
    assert app.field("Largest hand").value == "15"
    await app.tap("Done", "One fewer", RULES)
    assert app.field("Largest hand").value == "20"
    await app.tap("Done", *["Add a player"] * 7, RULES, "Largest hand: less")
    assert (app.field("Largest hand").value, "5 rounds" in app.read()) == ("5", True)
    await app.tap("Done")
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
    await app.tap("New game", "One fewer", "Partnership Spades", RULES)
    await app.switch("Play for stakes")
    assert app.says("Pairs need an even number")


@pytest.mark.parametrize("game", CARD_GAMES, ids=lambda game: game.presets[0])
@asynchronous
async def test_the_editor_reaches_every_option_that_matters(tmp_path, game):
    app = await open_with(tmp_path)
    await app.tap("New game", game.name, RULES, "Show other games' options")
    whole = {key for key in HIGH_CALL.keys if HIGH_CALL in game.common}
    matter = [o for o in options().values() if o.matters(game.usual) and o.key not in whole]

    said = partial(in_table_words, game.usual)

    def unseen(listed):
        labels = ({said(o.spec.label), said((o.spec.switch or o.spec).label)} for o in listed)
        return [either for either in labels if either.isdisjoint(app.read())]

    assert not unseen(o for o in matter if o.key in game.common)
    await app.tap(*{said(o.section_label) for o in matter if o.key not in game.common})
    assert not unseen(matter)
    assert not app.says("0 means")


@pytest.mark.parametrize("game", ["Partnership Spades", "Wizard"])
@asynchronous
async def test_the_editor_of_a_game_of_bids_never_says_call(tmp_path, game):
    app = await open_with(tmp_path)
    await app.tap("New game", game, RULES, "Show other games' options", "Bids", "Points")
    await app.type("Highest bid", "99")
    assert app.says("Highest bid: ")
    assert [line for line in app.read() if "call" in line.lower()] == []


@asynchronous
async def test_a_game_of_bids_says_bid_but_leaves_names_alone(tmp_path):
    rules = from_mapping({"based_on": "spades", "calls": {"min_total": 8}})
    names = ("Callum", "Bikash", "Chandra", "Dipa")
    app = await open_with(tmp_path, game_of((), rules, names, first_dealer=3))
    assert app.says("Callum to bid")
    await app.tap(1, 1, 1, 1)
    assert app.says("The bids make 4, under 8: redeal.")


@asynchronous
async def test_the_help_for_a_game_of_bids_says_bid(tmp_path):
    app = await open_with(tmp_path)
    await app.tap("How to play", "Wizard")
    assert app.says("bids the number of tricks") and app.says("Tap each bid")
    assert [line for line in app.read() if "call" in line] == []


@asynchronous
async def test_written_out_hands_a_late_hook_and_a_flat_loss_are_edited_and_described(tmp_path):
    app = await open_with(tmp_path)
    await app.tap("New game", "Kachuful", RULES, "Points", "The deal")
    await app.type("Cards in each round", "5, 3 1")
    await app.type("Smallest hand with the hook", "3")
    await app.type("Flat points lost on a miss", "5")
    told = "The hands go: 5, 3, 1 cards.", "in hands of 3 or more", "loses a flat 5"
    assert all(map(app.says, told))
    await app.tap("Done")
    assert all(map(app.says, ("5, 3, 1 cards", "hook from 3 cards", "a flat 5 off for a miss")))
    await name_players(app, *NAMES[:4])
    await app.tap("Start")
    rules = latest(app).game.rules
    assert (rules.deal.hands, rules.calls.hook_from, rules.points.missed) == ((5, 3, 1), 3, 50)


@asynchronous
async def test_editing_trumps_a_loss_a_trick_and_the_rounds_of_a_pattern(tmp_path):
    app = await open_with(tmp_path)
    await app.tap("New game", "Oh Hell", RULES, "Points", "The deal", "The end")
    assert {"Not fixed", "Otherwise once through the hands"} <= set(app.read())
    await app.switch("A set number of rounds")
    await app.type("Name of these rules", "Ours")
    await app.tap("Trumps: Hearts", "Trumps: No trumps", "Trumps: Clubs", "Rounds: less")
    await app.tap(*["Points for each trick taken in a miss: less"] * 3)
    await app.tap("A made call of 0 scores: Its own points", "Done")
    (saved,) = app.session.rule_sets.all()
    assert (saved.deal.trumps, saved.end.rounds) == (("hearts", "none", "clubs"), 18)
    assert (saved.points.per_trick_missed, saved.points.zero_call) == (-20, 10)


@asynchronous
async def test_help_tells_of_one_game_at_a_time(tmp_path):
    app = await open_with(tmp_path)
    await app.tap("How to play")
    assert all(map(app.says, ("Spades are always trumps", "Call 4, take 6: 4.2", "A foul is")))
    assert not any(map(app.says, ("last to call", "Jester", "bag", "blind")))
    words = ("Kachuful", "last to call"), ("Wizard", "Jester"), ("Partnership Spades", "bag")
    for name, word in words:
        await app.tap(name)
        assert (app.says(word), app.says("4.2")) == (True, False)


@pytest.mark.parametrize("way", [["Menu"], ["Back"]])
@asynchronous
async def test_help_and_its_picture_follow_the_tables_own_scoring(tmp_path, way):
    app = await open_with(tmp_path)
    await app.tap("New game", "Oh Hell", RULES, "A made call scores: 10 × call", "Done")
    await name_players(app, *NAMES[:4])
    await app.tap("Start", *way, "How to play")
    assert app.says("A made call scores 10 a trick called.")
    assert app.says("Asha total 20")


@asynchronous
async def test_a_player_has_a_record_for_each_game(tmp_path):
    first = game_of(REFERENCE)
    second = replace(
        game_of(KACHUFUL_ROUND, PRESETS["kachuful"]), players=first.players, ended=True
    )
    app = await open_with(tmp_path, first, second)
    await app.tap("Players", "Asha")
    assert {"Kachuful", "Games: 1", "Wins: 1", "1 of 1"} <= set(app.read())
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
