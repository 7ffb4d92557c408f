"""Home, the standings and the lists that it leads to."""

from datetime import date, time

from msgspec.structs import replace

from scorekeeper.i18n import in_line
from scorekeeper.rules.presets import PRESETS
from scorekeeper.text.dates import stamp_of
from scorekeeper.ui.club.history import PAGE
from tests.tables import REFERENCE, game_of
from tests.ui.apps import asynchronous, open_with, plain, starts
from tests.ui.test_the_table import for_stakes

STAKES = {"stakes": {"on": True}}
ONE_ROUND = {"end": {"rounds": 1}}


def evening(*games):
    first = games[0]
    return [
        replace(game, players=first.players, evening=first.evening, on_account=True)
        for game in games
    ]


@asynchronous
async def test_the_first_screen_offers_the_language(tmp_path):
    app = await open_with(tmp_path)
    await app.tap("नेपाली")
    assert (app.session.settings.language, app.says("New game")) == ("ne", False)


@asynchronous
async def test_home_leads_with_tonight_then_debts_then_the_table(tmp_path):
    app = await open_with(
        tmp_path, *evening(game_of(REFERENCE, STAKES), game_of(REFERENCE[:2], STAKES))
    )
    await app.tap("Back")
    wanted = [
        *("Tonight · Round 3 of 5", "Chandra is Rs 60 up", "Money after 1 game", "Continue"),
        *("Still owed", "Leaves out 1 game", "All time", "1. Chandra: 1 win", "New game"),
    ]
    assert [line for line in plain(app) if line in wanted] == wanted
    await app.tap("Continue")
    assert app.says("to call")


@asynchronous
async def test_a_game_left_open_long_ago_does_not_lead_home(tmp_path):
    old = replace(game_of(REFERENCE[:1]), dated=stamp_of(date(2025, 3, 1)))
    app = await open_with(tmp_path, old, game_of(REFERENCE))
    await app.tap("Back")
    assert {"Tonight · Finished", "In play", "Round 2 of 5"} <= set(plain(app))


@asynchronous
async def test_without_stakes_home_shows_the_game(tmp_path):
    app = await open_with(tmp_path, game_of(REFERENCE[:1]))
    await app.tap("Back")
    assert {"Chandra is ahead", "Chandra 4.0"} <= set(plain(app))


@asynchronous
async def test_standings_keep_card_games_apart(tmp_path):
    spades = PRESETS["spades"]
    spades = replace(spades, end=replace(spades.end, rounds=1, target=0))
    other = game_of([((4, 2, 4, 2), (4, 3, 4, 2))], spades)
    app = await open_with(tmp_path, *evening(game_of(REFERENCE), other))
    await app.tap("Standings")
    assert (app.says("1. Chandra: 1 win, 1 game"), app.says("Asha: 0 wins")) == (True, True)
    await app.tap("Partnership Spades")
    assert app.says("1. Asha: 1 win, 1 game")


@asynchronous
async def test_one_card_game_has_no_picker_and_one_point_is_singular(tmp_path):
    app = await open_with(tmp_path, game_of([((1, 4, 4, 4), (1, 4, 4, 4))], ONE_ROUND))
    await app.tap("Standings")
    assert "Call Break" not in app.read()
    assert "4. Asha: 0 wins, 1 game, average place 4.0, 1 point" in app.read()


@asynchronous
async def test_an_evening_across_midnight_has_one_date_on_every_page(tmp_path):
    start = stamp_of(date(2025, 3, 1), time(23, 30))
    games = evening(*(game_of(REFERENCE) for _ in range(PAGE + 2)))
    dated = [replace(game, dated=start + 20 * 60_000 * n) for n, game in enumerate(games)]
    app = await open_with(tmp_path, *dated)
    await app.tap("Past games")
    assert app.says("Evening of 1 March 2025")
    await app.tap("Older", starts("Evening of 1 March 2025"))
    assert "1 March 2025" in app.read()


@asynchronous
async def test_a_search_with_no_match_says_so(tmp_path):
    app = await open_with(tmp_path, game_of(REFERENCE))
    await app.tap("Past games")
    await app.type("Search by player", "Zed")
    assert app.says("No game has a player of that name.")


def test_only_a_name_that_runs_leftwards_is_marked():
    assert [in_line(name) for name in ("Asha", "आशा", "عائشہ")] == [
        "Asha",
        "आशा",
        "\u200eعائشہ\u200e",
    ]


@asynchronous
async def test_money_paid_for_the_only_game_is_owed_back_once_it_is_deleted(tmp_path):
    app = await for_stakes(tmp_path)
    await app.tap("Settle up", starts("Dipa pays"), "Paid in full", "Back")
    await app.tap("Menu", "Delete this game")
    assert app.says("Still owed")


@asynchronous
async def test_the_offer_to_undo_a_deletion_does_not_follow_into_another_game(tmp_path):
    app = await open_with(tmp_path, game_of(REFERENCE[:1]), game_of(REFERENCE[:2]))
    await app.tap("Menu", "Delete this game")
    assert app.says("Game moved to Recently deleted.")
    await app.tap("Continue")
    assert not app.says("Game moved to Recently deleted.")
