"""The play screen, the table display and the result, for Call Break and for its cousins."""

import random

import pytest
from msgspec.structs import replace

from scorekeeper.formats.csv_writer import write_csv
from scorekeeper.rules import PRESETS, from_mapping
from scorekeeper.ui.kit.frame import BAR
from scorekeeper.ui.play.pad_room import pad_room
from scorekeeper.ui.shell.viewport import Viewport
from tests.tables import NAMES, REFERENCE, game_of, play_random, random_game, sheet_of, tap
from tests.ui.apps import RULES, asynchronous, latest, name_players, open_with, restart, starts
from tests.ui.headless import walk


def keys(app):
    return [
        int(name) for name in map(str, range(27)) if name in app.read() and is_enabled(app, name)
    ]


def is_enabled(app, name):
    try:
        return bool(app.button(name))
    except AssertionError:
        return False


@asynchronous
async def test_kachuful_shows_its_hand_and_greys_the_hook(tmp_path):
    app = await open_with(tmp_path, game_of((), PRESETS["kachuful"], first_dealer=3))
    assert app.says("1 card, Spades") and keys(app) == [0, 1]
    await app.tap(0, 0, 0)
    assert keys(app) == [0] and app.says("The calls may not add up to 1.")
    await app.tap(0)
    assert app.says("0 called, 1 spare")
    await app.tap(1, 0, 0, 0)
    app = await restart(app)
    assert app.says("2 cards, Diamonds") and app.says("Round 2 of 15")
    assert app.says("Round 1, Bikash: called 0, took 0, 10 points")


@asynchronous
async def test_partners_share_a_total_and_their_bags_and_a_cell_says_why(tmp_path):
    app = await open_with(tmp_path, game_of((), PRESETS["spades"], first_dealer=3))
    await app.tap("Blind")
    assert keys(app) == [0]
    await app.tap(0, 3, 4, 3, 1, 4, 4, 4)
    assert app.says("Asha & Chandra total -159") and app.says("Bikash & Dipa: in the lead, 2 bags")
    await app.tap(starts("Round 1, Dipa: bid 3, took 4, 62 points"))
    assert app.says("Round 1: bid 6, took 8: 60 + 2")


@asynchronous
async def test_a_call_is_changed_from_the_tricks_pad_in_two_touches(tmp_path):
    app = await open_with(tmp_path, tap(game_of(first_dealer=3), 3, 2, 4, 3))
    assert app.says("12 called, 1 spare")
    await app.tap("Change the call", 5)
    assert latest(app).game.hand.calls == (5, 2, 4, 3)
    assert app.says("Tricks for Asha") and app.says("14 called, 1 over")


@asynchronous
async def test_everyone_keeps_a_standing_when_the_lead_changes(tmp_path):
    app = await open_with(tmp_path, game_of(REFERENCE[:1], first_dealer=2))
    assert app.says("Chandra: in the lead")
    await app.tap(9, 1, 1, 1, 9, 2, 1, 1)
    assert app.says("Asha: in the lead") and app.says("Chandra: 2nd place")


@asynchronous
async def test_the_result_gives_way_to_the_sheet_and_comes_back_after_more_play(tmp_path):
    app = await open_with(tmp_path, game_of(REFERENCE[:4], first_dealer=3))
    await app.tap(*REFERENCE[4][0], *REFERENCE[4][1])
    assert app.says("by 0.9, from 3rd place with a round to go")
    await app.tap("Sheet", starts("Round 1, Asha"), "Done")
    assert app.says("Round 1, Asha") and not app.says("by 0.9")
    await app.tap("Undo", REFERENCE[4][1][3])
    assert app.says("by 0.9")


def test_keys_hold_their_places_and_stay_48_wide_up_to_26_cards():
    for cards in range(1, 27):
        game = game_of((), {"deal": {"cards": cards}}, NAMES[:2])
        for size in ((320, 568), (360, 640), (640, 360), (740, 360), (1280, 800)):
            room = pad_room(Viewport(*size), game)
            assert sorted(n for n in room.numbers if n is not None) == list(range(cards + 1))
            assert (room.width - 10) / room.across - 6 >= 48
            assert BAR + room.height <= size[1]


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 12))]
)
@asynchronous
async def test_any_rules_at_any_table_can_be_drawn_in_play_and_at_the_end(tmp_path, seed):
    game = random_game(seed, 0)
    game = replace(play_random(random.Random(seed), game, 2), played_past=2)
    app = await open_with(tmp_path, game)
    await app.tap("Table display", "Back", "Menu", "Finish the game now")
    await app.tap("Share", "More ways", starts("The full sheet"), "Back", "Back", "Back", "Sheet")
    assert sum(" total " in line for line in app.read()) == game.rules.side_count(game.seats)


@asynchronous
async def test_a_sheet_is_imported_with_the_tables_own_hand(tmp_path):
    rules = from_mapping({"based_on": "kachuful", "deal": {"cards": 2}})
    game = game_of([((0,) * 4, (cards, 0, 0, 0)) for cards in (1, 2, 1)], rules)
    app = await open_with(tmp_path)
    await app.tap("Receive")
    await app.pick("Choose a file", "k.csv", write_csv(sheet_of(game)))
    await app.tap("Kachuful")
    await app.type("Largest hand", "2")
    await app.tap("Import")
    assert (latest(app).tally.totals, latest(app).tally.finished) == ((0, 300, 300, 300), True)


@asynchronous
async def test_the_largest_hand_stepped_down_and_up_again_leaves_no_cap(tmp_path):
    app = await open_with(tmp_path)
    await app.tap("New game", "Wizard", RULES, "Largest hand: less", "Largest hand: more", "Done")
    await name_players(app, *NAMES[:4])
    await app.tap("Start")
    assert latest(app).game.rules.deal.cards == 0


@asynchronous
async def test_money_that_is_left_off_is_in_no_picture_or_file_and_stays_off(tmp_path):
    app = await open_with(tmp_path, game_of(REFERENCE, {"stakes": {"on": True, "stake": 70}}))
    await app.tap("Result", "Share")
    await app.switch("Show the money")
    await app.tap("Back", "Share")
    assert not [c for c in walk(app.page) if "Rs" in str(getattr(c, "value", ""))]
    await app.tap("Text")
    assert "Chandra" in app.sent_out("data") and "Rs" not in app.sent_out("data")
    await app.tap("More ways", "CSV")
    assert b"Chandra" in app.sent_out("src_bytes") and b"money" not in app.sent_out("src_bytes")
    await app.tap(starts("The full sheet"))
    assert not [c for c in walk(app.page) if "Rs" in str(getattr(c, "value", ""))]


@asynchronous
async def test_the_petals_fly_out_in_a_banner_that_is_not_built_afresh(tmp_path):
    app = await open_with(tmp_path, game_of(REFERENCE[:4], first_dealer=3))
    await app.tap(*REFERENCE[4][0], *REFERENCE[4][1])

    def banner():
        return next(c for c in walk(app.page) if getattr(c, "key", None) == "banner")

    def spots():
        return {c.left for c in walk(banner()) if getattr(c, "animate_position", None)}

    assert len(spots()) == 1
    await app.send(banner(), "size_change", {"w": 360, "h": 170})
    assert len(spots()) == 16 and banner().on_size_change
