"""The Standings screen, its seasons, and the list of players."""

import io
from datetime import date, time

import flet as ft
import pytest
from msgspec.structs import replace
from openpyxl import load_workbook

from scorekeeper.club.library import Season
from scorekeeper.text.dates import stamp_of
from tests.club.test_standings import one_round, pairs_game
from tests.tables import REFERENCE, game_of
from tests.ui.apps import asynchronous, open_with, plain, restart
from tests.ui.headless import walk

OFFICE = ("Ram", "Sita", "Hari", "Gita")
TIHAR = Season("a" * 20, "Tihar", date(2025, 2, 25), date(2025, 3, 1))


def dated(game, day, at=time(20), **more):
    return replace(game, dated=stamp_of(day, at), **more)


def ranked(app):
    return [line.split(":")[0] for line in plain(app) if line[:1].isdigit() and ": " in line]


async def with_money(path):
    games = [one_round(5, 4, 3, 1, stake=10) for _game in range(2)]
    return await open_with(path, *games, one_round(1, 4, 3, 5, stake=100))


@asynchronous
async def test_the_ranking_is_remembered_and_home_follows_it(tmp_path):
    app = await with_money(tmp_path)
    await app.tap("Standings")
    assert ranked(app)[0] == "1. Asha"
    await app.tap("Money")
    app = await restart(app)
    assert ranked(app) == ["1. Dipa", "2. Bikash", "3. Asha"]
    await app.tap("Standings")
    assert ranked(app) == ["1. Dipa", "2. Bikash", "3. Asha", "4. Chandra"]
    assert {"Dipa is Rs 540 up", "Ranked by money won and lost."} <= set(plain(app))


@asynchronous
async def test_text_and_spreadsheet_keep_the_ranking_and_the_money_switch(tmp_path):
    app = await with_money(tmp_path)
    await app.tap("Standings", "Money", "Share", "Excel")
    rows = list(load_workbook(io.BytesIO(app.sent_out("src_bytes"))).active.values)
    assert [row[:2] for row in rows[3:5]] == [(1, "Dipa"), (2, "Bikash")]
    await app.tap("Text")
    assert "1. Dipa: +Rs\xa0540, 1 win" in app.sent_out("data")
    await app.switch("Show the money")
    await app.tap("Text")
    assert "1. Asha: 2 wins, 3 games\n" in app.sent_out("data")
    assert "Rs" not in app.sent_out("data")


@asynchronous
async def test_standings_follow_the_group_and_name_it_only_among_several(tmp_path):
    family, office = game_of(REFERENCE), game_of(REFERENCE, names=OFFICE)
    app = await open_with(tmp_path / "one", family)
    await app.session.groups.rename((await app.session.groups.read()).current.id, "Family")
    await app.tap("Standings")
    assert not app.says("Family")

    app = await open_with(tmp_path / "two", family, office)
    group = (await app.session.groups.read()).group_of(family.evening)
    await app.session.groups.rename(group.id, "Family")
    await app.tap("Standings")
    assert (ranked(app)[0], len(ranked(app))) == ("1. Hari", 4)
    await app.session.change_settings(group=group.id)
    await app.settle()
    assert (ranked(app)[0], len(ranked(app)), app.says("Family")) == ("1. Chandra", 4, True)
    await app.tap("Share", "Text")
    assert app.sent_out("data").startswith("Standings · Family · All time")


@asynchronous
async def test_tonight_opens_the_evening_and_is_offered_only_while_one_is_under_way(tmp_path):
    app = await open_with(tmp_path / "now", game_of(REFERENCE))
    await app.tap("Standings", "Tonight")
    assert "Hand over" in app.read()
    app = await open_with(tmp_path / "then", dated(game_of(REFERENCE), TIHAR.first))
    await app.tap("Standings")
    assert "Tonight" not in app.read()


@pytest.mark.parametrize(("began", "players"), [(date(2025, 3, 1), 4), (date(2025, 2, 24), 0)])
@asynchronous
async def test_a_season_takes_an_evening_whole_by_the_day_that_it_began(tmp_path, began, players):
    first = dated(game_of(REFERENCE), began, time(23, 10))
    second = replace(game_of(REFERENCE), dated=first.dated + 70 * 60_000, evening=first.evening)
    app = await open_with(tmp_path, first, second)
    await app.session.seasons.save(TIHAR)
    await app.tap("Standings", "Tihar")
    assert (len(ranked(app)), app.says("Chandra: 2 wins")) == (players, bool(players))


@asynchronous
async def test_pairs_have_their_record_on_screen_and_in_the_spreadsheet(tmp_path):
    app = await open_with(tmp_path, pairs_game(4, 2, 4, 3))
    await app.tap("Standings")
    assert "Asha & Chandra 1–0 Bikash & Dipa" in app.read()
    await app.tap("Share", "Excel")
    rows = load_workbook(io.BytesIO(app.sent_out("src_bytes"))).active.values
    assert "Asha & Chandra 1–0 Bikash & Dipa" in [row[0] for row in rows]


@pytest.mark.parametrize(("size", "grows"), [(4, False), (8, False), (24, True), (26, True)])
@asynchronous
async def test_the_picture_grows_to_hold_a_club_of_24(tmp_path, size, grows):
    club = [f"Member {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"[:size]]
    tables = (club[first : first + 4] for first in range(0, size - 2, 2))
    app = await open_with(tmp_path, *(game_of(REFERENCE, names=table) for table in tables))
    await app.tap("Standings", "Share")
    card = next(c for c in walk(app.page) if isinstance(c, ft.Screenshot)).content
    words = [c.value for c in walk(card) if isinstance(c, ft.Text)]
    assert len(set(words) & set(club)) == min(size, 24)
    assert (card.height > 450, any("and 2 more" in one for one in words)) == (grows, size > 24)


@asynchronous
async def test_a_deleted_season_can_be_put_back_later(tmp_path):
    app = await open_with(tmp_path, game_of(REFERENCE))
    await app.session.seasons.save(TIHAR)
    await app.tap("Standings", "Tihar", "Change this season", "Delete this season", "Undo")
    assert ("Tihar" in app.read(), app.session.deleted.all()) == (True, [])
    await app.tap("Tihar", "Change this season", "Delete this season")
    app = await restart(app)
    assert app.session.seasons.all() == []
    await app.tap("Recently deleted", "Tihar")
    assert "25 February 2025 to 1 March 2025" in app.read()
    await app.tap("Put back")
    assert [replace(one, edits={}) for one in app.session.seasons.all()] == [TIHAR]


@asynchronous
async def test_a_season_deleted_on_another_phone_can_be_put_back_on_both(tmp_path):
    ours, theirs = [(await open_with(tmp_path / name)).session for name in "ab"]
    await ours.seasons.save(TIHAR)
    await theirs.restore(ours.backup())
    await theirs.seasons.delete(TIHAR.id)
    await ours.restore(theirs.backup())
    (item,) = ours.deleted.all()
    assert (ours.seasons.all(), item.season.name) == ([], "Tihar")
    await ours.deleted.put_back(item.id)
    await theirs.restore(ours.backup())
    assert ([one.name for one in theirs.seasons.all()], theirs.deleted.all()) == (["Tihar"], [])


@asynchronous
async def test_last_played_follows_the_date_of_a_game(tmp_path):
    app = await open_with(tmp_path, dated(game_of(REFERENCE), date(2025, 3, 1)))
    game_id = await app.session.start(["Ram", "Asha", "Dipa"], game_of().rules, 0)
    await app.session.move(game_id, lambda game: dated(game, date(2024, 5, 2)))
    await app.tap("Players")
    lines = plain(app)
    assert lines[lines.index("Last played 1 March 2025") + 1] in (
        "Asha",
        "Bikash",
        "Chandra",
        "Dipa",
    )
    assert lines[-2:] == ["Last played 2 May 2024", "Ram"]
