"""What the screens say when money, dates and phones do not line up."""

import re
from datetime import date, timedelta
from functools import partial

import pytest

from scorekeeper.formats.handover import write_code
from scorekeeper.game import entry
from scorekeeper.rules import from_mapping
from tests.browser.screens import to_day
from tests.tables import NAMES
from tests.ui.apps import asynchronous, open_with, plain, restart, starts
from tests.ui.headless import Headless, names


async def play(app, table=NAMES[:4], stake=10, **more):
    """The last player owes the first three stakes. Gives the app on Home."""
    rules = from_mapping({"end": {"rounds": 1}, "stakes": {"on": True, "stake": stake}})
    game_id = await app.session.start(table, rules, 3, **more)
    for number in (5, 4, 3, 1) * 2:
        await app.session.move(game_id, partial(entry.enter, number=number))
    return await restart(app)


async def preview(giver, taker):
    group = (await giver.session.groups.read()).current
    parcel = await giver.session.sender.hand_over(group.id, group.evenings[-1].id)
    code = write_code(parcel.whole())
    await taker.send(taker.page, "route_change", {"route": f"/receive/{code}"})


async def hand(giver, taker):
    await preview(giver, taker)
    await taker.tap("Accept")


@asynchronous
async def test_a_payment_on_both_phones_is_asked_about(tmp_path):
    a, b = await play(await open_with(tmp_path / "a")), await open_with(tmp_path / "b")
    await hand(a, b)
    assert (b.says("Receive"), b.says("Restore"), b.says("file")) == (True, False, False)
    await b.tap("Back")
    for app in a, b:
        await app.tap(starts("Dipa owes"), "Paid in full")
    await hand(a, b)
    assert b.says("Is it the same money?")
    await b.tap("The same: count it once", "Back")
    assert not b.says("owes Dipa") and not b.says("Dipa owes")


@asynchronous
async def test_another_currency_is_asked_about(tmp_path):
    a = await play(await open_with(tmp_path / "a"))
    b = await play(await open_with(tmp_path / "b"), ("Ram", "Sita", "Hari", "Gita"))
    await b.session.change_settings(currency="$")
    await hand(a, b)
    assert b.says("played for Rs. This device shows $.")
    await b.tap("Show Rs", "Back")
    assert (b.says("Rs\xa060 up"), b.says("$")) == (True, False)


@asynchronous
async def test_money_that_is_owed_back_says_why(tmp_path):
    app = await play(await open_with(tmp_path), stake=500)
    await app.tap(starts("Dipa owes"))
    await app.type("Another amount", "1,000")
    await app.tap("Paid this amount", starts("Bikash owes"), "Forgive")
    assert "Dipa owes Asha Rs 500" in plain(app)
    await app.session.move(next(app.session.games()).id, entry.abandon)
    app = await restart(app)
    assert "Asha owes Dipa Rs 1,000" in plain(app)
    await app.tap(starts("All debts and payments"))
    assert app.says("Left out: a game that is not counted") and app.says(
        "Dipa paid more than the games now come to."
    )
    assert app.says("as no more was owed") and not app.says("owes Bikash")


@asynchronous
async def test_games_that_are_given_another_day_leave_tonight_and_meet_there(tmp_path):
    app = await play(await play(await open_with(tmp_path)))
    day = date.today() - timedelta(10)
    for evenings in 2, 1:
        await app.tap(starts("Asha wins"), "Menu", "More", starts("Set the date"))
        await app.tap(*to_day(day), "Save")
        assert len({game.evening for game in app.session.games()}) == evenings
        app = await restart(app)
        assert len(app.session.history.under_way()) == evenings - 1


@asynchronous
async def test_any_amount_passes_between_any_two_members(tmp_path):
    app = await play(await open_with(tmp_path))
    await app.tap(starts("All debts"), "Note a payment", "Paid by: Dipa", "Paid to: Bikash")
    await app.type("Amount", "thirty")
    await app.tap("Paid this amount")
    assert app.field("Amount").error == "Type an amount, such as 50 or 49.50."
    await app.type("Amount", "30")
    await app.tap("Forgive")
    assert "can be forgiven" in app.field("Amount").error
    await app.double_tap("Paid this amount")
    assert {"Bikash owes Asha Rs 40", "Dipa paid Bikash Rs 30", "-Rs 40"} <= set(plain(app))
    await app.tap(starts("Untick"))
    assert "Dipa owes Asha Rs 30" in plain(app)
    await app.tap("Undo")
    assert "Bikash owes Asha Rs 40" in plain(await restart(app))


@asynchronous
async def test_a_debt_that_is_open_in_two_tabs_is_paid_once(tmp_path):
    app = await play(await open_with(tmp_path))
    other = await Headless.open(app.session)
    for tab in app, other:
        await tab.tap(starts("Dipa owes"))
    await app.tap("Paid in full")
    assert "Dipa paid Asha Rs 30" in plain(other) and not other.says("Paid in full")


@pytest.mark.parametrize(("answer", "left"), [("Retry", 20), ("Discard it", 30)])
def test_a_part_payment_that_could_not_be_saved(tmp_path, answer, left):
    @asynchronous
    async def pay():
        app = await play(await open_with(tmp_path))
        await app.tap(starts("Dipa owes"))
        await app.type("Another amount", "10")
        app.folder.failures = 1
        await app.tap("Paid this amount", answer)
        assert app.says("Paid this amount") == (answer != "Retry")
        assert f"Dipa owes Asha Rs {left}" in plain(app)

    pay()


@asynchronous
async def test_what_is_owed_goes_out_as_text(tmp_path):
    app = await play(await open_with(tmp_path))
    await app.tap(starts("All debts"), "Share", "Text")
    assert app.sent_out("data").replace("\xa0", " ").splitlines()[1:] == [
        *("Dipa owes Asha Rs 30", "Chandra owes Asha Rs 20", "Bikash owes Asha Rs 10"),
    ]


@asynchronous
async def test_an_earlier_evening_keeps_its_own_money_and_shows_no_later_debts(tmp_path):
    app = await play(await open_with(tmp_path))
    app = await play(app, NAMES[3::-1], stake=50, join=False)
    await app.tap("Past games")
    await app.press([one for one in app.controls() if names(one)[0].startswith("Evening of")][-1])
    assert {"Asha is Rs 60 up", "All evenings together"} <= set(plain(app))
    assert not app.says(" pays ")
    await app.tap("All debts and payments")
    assert "+Rs 270" in plain(app)


@asynchronous
async def test_an_evening_is_shared_in_the_order_that_its_page_shows(tmp_path):
    app = await play(await play(await open_with(tmp_path)))
    app = await play(app, NAMES[3::-1], stake=100)
    await app.tap("Settle up")
    assert "Dipa is Rs 540 up" in plain(app)
    await app.tap("Share", "Text")
    assert "1. Dipa: +Rs\xa0540" in app.sent_out("data")


@asynchronous
async def test_homes_card_adds_up_however_many_have_played(tmp_path):
    app = await play(await open_with(tmp_path))
    for guests, places in (
        (("Esha", "Farid"), 6),
        (("Gita", "Hari"), 8),
        (("Ira", "Jo"), 10),
        (("Kiran", "Lata"), 10),
    ):
        app = await play(app, ("Asha", "Bikash", *guests))
        card = plain(app)[: plain(app).index("Result")]
        figures = re.findall(r"([+-])Rs (\d+)$", "\n".join(card), re.MULTILINE)
        assert (len(figures), sum(int("".join(one)) for one in figures)) == (places, 0)
    assert app.says("3 more")


@asynchronous
async def test_a_preview_shows_money_in_the_senders_currency(tmp_path):
    giver, taker = await play(await open_with(tmp_path / "a")), await open_with(tmp_path / "b")
    await taker.session.change_settings(currency="৳")
    await preview(giver, taker)
    assert (taker.says("Rs"), taker.says("৳")) == (True, False)
