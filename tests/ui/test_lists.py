"""Past games, Players, Share, and picking a date."""

import re
from datetime import date, timedelta

import pytest

from scorekeeper.i18n import Locale, using_locale
from scorekeeper.text.dates import EARLIEST, LATEST, day_of, month_of
from tests.browser.screens import to_day
from tests.tables import REFERENCE, game_of
from tests.ui.apps import asynchronous, latest, open_with, plain, starts
from tests.ui.headless import names
from tests.ui.test_standings import dated

OFFICE = ("Ram", "Sita", "Hari", "Gita")


def buttons(app):
    return list(dict.fromkeys(names(control)[0] for control in app.controls()))


@asynchronous
async def test_share_leads_with_three_ways_and_keeps_the_rest_a_touch_away(tmp_path):
    app = await open_with(tmp_path, game_of(REFERENCE))
    await app.tap("Result", "Share")
    assert buttons(app) == ["Back", "More ways", "Picture", "Text", "Link"]
    await app.tap("More ways")
    assert {"PDF", "Excel", "CSV", "JSON", "Hand over", "Blank sheet to print"} < set(buttons(app))
    assert not app.says("cannot make a PDF")


@asynchronous
async def test_players_follow_the_group_and_a_merge_can_reach_anyone(tmp_path):
    app = await open_with(tmp_path, game_of(REFERENCE, names=OFFICE), game_of(REFERENCE))
    await app.tap("Players")
    assert names(app.button("Chandra")) == ["Chandra", "1 game", "1 win"]
    assert "Ram" not in buttons(app)
    await app.tap(starts("Group: "), starts("Ram"))
    assert set(OFFICE) < set(buttons(app)) and "Asha" not in buttons(app)
    await app.tap("Ram", "Merge with another player")
    assert {"Asha", "Sita"} < set(buttons(app))


@asynchronous
async def test_a_past_game_is_read_out_with_every_total(tmp_path):
    app = await open_with(tmp_path, game_of(REFERENCE))
    await app.tap("Past games")
    assert "Chandra 13.2 · Dipa 12.3 · Asha 10.2 · Bikash 7.1" in plain(app)


@asynchronous
async def test_a_day_still_to_come_cannot_be_picked_for_a_game(tmp_path):
    app = await open_with(tmp_path, game_of(REFERENCE[:1]))
    await app.tap("Menu", "More", "Set the date")
    days = [name for name in buttons(app) if re.fullmatch(r"\d+ \w+ \d+", name)]
    assert len(days) == date.today().day
    assert not {"A month later", "A year later"} & set(buttons(app))


@asynchronous
async def test_a_day_is_picked_in_bikram_sambat(tmp_path):
    app = await open_with(tmp_path, dated(game_of(REFERENCE[:1]), date(2025, 7, 20)))
    await app.tap("Menu", "More", "Set the date")
    await app.session.change_settings(language="ne", bikram_sambat=True)
    await app.settle()
    assert "साउन 2082" in app.read()
    await app.tap("एक महिना अघि", re.compile("^32 असार 2082$|^2082 असार 32"))
    await app.session.change_settings(language="en")
    await app.settle()
    await app.tap("Save")
    assert day_of(latest(app).game.when) == date(2025, 7, 16)


@asynchronous
async def test_a_seasons_days_are_picked_and_its_name_waits(tmp_path):
    app = await open_with(tmp_path, game_of(REFERENCE))
    first = date.today() - timedelta(400)
    await app.tap("Standings", "New season")
    await app.type("Name of the season", "Tihar")
    await app.tap("First day", *to_day(first))
    assert app.field("Name of the season").value == "Tihar"
    await app.tap("Last day", "Back", "Save")
    [season] = app.session.seasons.all()
    assert (season.first, season.last) == (first, date.today() + timedelta(14))


@pytest.mark.parametrize("bikram_sambat", [False, True])
def test_the_months_hold_every_day_once_and_end_with_the_calendar(bikram_sambat):
    with using_locale(Locale("ne", bikram_sambat=bikram_sambat)):
        days = [day for later in range(24) for day in month_of(EARLIEST, later)]
        assert days == [EARLIEST + timedelta(n) for n in range(len(days))]
        assert month_of(LATEST)[-1] == LATEST
        assert month_of(EARLIEST, -1) == month_of(LATEST, 1) == month_of(LATEST, 12) == []
