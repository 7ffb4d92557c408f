"""Two phones' screens: what a hand-over carries, and what the other phone says of it."""

from functools import partial

import pytest
from msgspec.structs import replace

from scorekeeper.formats.handover import read_code
from scorekeeper.game import entry
from scorekeeper.game.model import new_id, now
from scorekeeper.rules import from_mapping
from tests.tables import NAMES, REFERENCE, game_of
from tests.ui.apps import asynchronous, open_with, restart, starts
from tests.ui.test_debts import hand, play
from tests.ui.test_debts import preview as offer

STAKES = from_mapping({"stakes": {"on": True}})
WEEK = 7 * 86_400_000


def played(weeks_ago=0, names=NAMES[:4], rounds=REFERENCE):
    at = now() - weeks_ago * WEEK
    key = new_id(at)
    game = game_of(rounds, STAKES, names)
    return replace(game, id=key, evening=key, started=at, updated=at, on_account=True)


async def hand_over(app, way="Send the code"):
    """From a game's screen."""
    await app.tap("Menu", starts("Share"), starts("Hand over"), way)
    return app.sent_out("data" if way == "Send the code" else "src_bytes")


async def preview(app, code):
    await app.tap("Receive")
    await app.type("Or paste a link, or type a sheet", code)
    await app.tap("Open")


def balances(app):
    groups = app.session.groups.now().groups
    return [{who.name: money for who, money in one.account.balances.items()} for one in groups]


async def sent_by(path, *games):
    app = await open_with(path, *games)
    await app.tap("Result")
    return app, await hand_over(app)


@asynchronous
async def test_a_phone_that_lacks_older_games_says_so_until_it_has_the_file(tmp_path):
    table = played().players
    games = (replace(played(weeks), players=table) for weeks in range(150))
    sender, code = await sent_by(tmp_path / "a", *games)
    assert sender.says("Only the file is sure to hold the older games.")
    assert len(code.split()[-1]) <= 4000 and 1 < len(read_code(code).games) < 150
    await sender.tap("Send a file")
    whole = sender.sent_out("src_bytes")

    app = await open_with(tmp_path / "b")
    await preview(app, code)
    await app.tap("Accept")
    assert app.says("The account here may be incomplete") and not app.says("Send it back")

    await app.tap("Back", "Receive")
    await app.pick("Choose a file", "evening.json", whole)
    await app.tap("Accept")
    assert not app.says("may be incomplete")
    assert balances(app) == balances(sender)
    assert app.session.groups.now().groups[0].is_complete


@asynchronous
async def test_a_phone_with_a_correction_of_its_own_offers_to_send_it_back(tmp_path):
    game = played()
    _sender, code = await sent_by(tmp_path / "a", game)
    app = await open_with(tmp_path / "b")
    await preview(app, code)
    await app.tap("Accept")
    assert not app.says("Send it back")

    await app.session.move(game.id, partial(entry.adjust, index=0, seat=1, tenths=90))
    await app.tap("Back")
    await preview(app, code)
    await app.tap("Accept", "Send it back", "Send the code")
    assert read_code(app.sent_out("data")).games[0].rounds[0].adjust == (0, 90, 0, 0)


@asynchronous
async def test_the_preview_names_whom_it_matches_and_takes_no_for_an_answer(tmp_path):
    _sender, code = await sent_by(tmp_path / "a", played())
    app = await open_with(tmp_path / "b", played(1, ("Asha", "Bikash", "Chandra", "Ram")))
    await preview(app, code)
    offered = [line for line in app.read() if line.startswith("A different")]
    assert sorted(offered) == ["A different Asha", "A different Bikash", "A different Chandra"]
    assert app.says("Keep one account with the games here")

    await app.tap("A different Chandra")
    assert not app.says("Keep one account")  # Two of its four players are not most of them.
    await app.tap("Accept")
    names = sorted(person.name for person in app.session.roster.known())
    assert names == ["Asha", "Bikash", "Chandra", "Chandra 2", "Dipa", "Ram"]
    assert len(balances(app)) == 2


@asynchronous
async def test_a_clubs_other_tables_can_be_added_to_tonight(tmp_path):
    app = await open_with(tmp_path / "b", played())
    codes = [
        (await sent_by(tmp_path / names[0], played(0, names)))[1]
        for names in (NAMES[4:8], ("Kiran", "Lata", "Mina", "Nabin"))
    ]
    app = await open_with(tmp_path / "b")
    for code in codes:
        await preview(app, code)
        await app.switch("Add to tonight")
        await app.tap("Accept", "Back")

    (group,) = app.session.groups.now().groups
    assert [len(evening.results) for evening in group.evenings] == [3]
    assert len(group.account.balances) == 12
    assert group.is_complete and not app.says("may be incomplete")


def evenings(app):
    return [len(evening.results) for evening in app.session.groups.now().evenings.values()]


@asynchronous
async def test_a_table_that_was_added_to_tonight_brings_its_later_games_there(tmp_path):
    app = await play(await open_with(tmp_path / "a"))
    table = await play(await open_with(tmp_path / "b"), NAMES[4:8])
    await offer(table, app)
    await app.switch("Add to tonight")
    await app.tap("Accept")
    await hand(await play(table, NAMES[4:8]), app)
    assert evenings(app) == [3] and not app.says("may be incomplete")


@asynchronous
async def test_two_phones_that_each_scored_a_game_end_with_one_whole_evening(tmp_path):
    a, b = [await play(await open_with(tmp_path / phone)) for phone in "ab"]
    await hand(a, b)
    assert b.says("Send it back") and not b.says("may be incomplete")
    await offer(b, a)
    assert not a.says("Add to tonight")
    await a.tap("Accept")
    assert not a.says("Send it back") and not a.says("may be incomplete")
    assert (evenings(a), balances(a)) == ([2], balances(b))


@pytest.mark.parametrize("older", ["ours", "theirs"])
@asynchronous
async def test_our_player_keeps_her_name_when_a_namesake_is_received(tmp_path, older):
    tables = {"ours": NAMES[:4], "theirs": ("Asha", "Ram", "Sita", "Hari")}
    order = sorted(tables, key=lambda phone: phone != older)
    apps = {one: await play(await open_with(tmp_path / one), tables[one]) for one in order}
    app = apps["ours"]
    await offer(apps["theirs"], app)
    await app.tap("A different Asha", "Accept")
    assert not app.says("renamed")
    await app.tap("Back", starts("Group:"), starts("Asha, Bikash"))
    await offer(app, apps["theirs"])
    await apps["theirs"].tap("A different Asha", "Accept")
    await hand(apps["theirs"], app)
    restored = await open_with(tmp_path / "restored")
    await restored.session.restore(app.session.backup())
    for phone in await restart(app), restored:
        assert {frozenset(one) for one in balances(phone)} == {
            frozenset(NAMES[:4]),
            frozenset(("Asha 2", "Ram", "Sita", "Hari")),
        }


@pytest.mark.parametrize("renamed", ["player", "group"])
@asynchronous
async def test_a_new_name_is_a_change_to_send_back(tmp_path, renamed):
    a, b = await play(await open_with(tmp_path / "a")), await open_with(tmp_path / "b")
    await hand(a, b)
    group = (await b.session.groups.read()).current
    if renamed == "player":
        await b.session.roster.rename(group.members[0].id, "Usha")
    else:
        await b.session.groups.rename(group.id, "Family")
    await hand(a, b)
    assert b.says("Send it back")
    await hand(b, a)
    await hand(a, b)
    assert not a.says("Send it back") and not b.says("Send it back")


@asynchronous
async def test_a_payment_that_was_taken_back_is_not_said_to_be_noted(tmp_path):
    a, b = await play(await open_with(tmp_path / "a")), await open_with(tmp_path / "b")
    await a.tap(starts("Dipa owes"), "Paid in full")
    await hand(a, b)
    assert b.says("1 payment noted.")
    await a.tap(starts("All debts"), starts("Untick"))
    await hand(a, b)
    assert b.says("1 payment unticked.") and not b.says("noted")


@asynchronous
async def test_a_friends_result_leaves_home_with_our_own_table(tmp_path):
    app = await play(await open_with(tmp_path / "a"))
    friend = await play(await open_with(tmp_path / "b"), NAMES[4:8])
    await friend.tap("Result", "Share", "Link", "Send the code")
    assert friend.says("It adds no debt on the other phone.")
    await preview(app, friend.sent_out("data"))
    await app.tap("Accept", "Back")
    assert app.says("Dipa owes Asha")


@asynchronous
async def test_the_menu_hands_over_a_later_evening_with_the_weeks_before(tmp_path):
    last_week = played(1)
    tonight = replace(played(rounds=REFERENCE[:2]), players=last_week.players)
    app = await open_with(tmp_path, last_week, tonight)
    await app.tap("Menu", "Share or hand over", "Hand over", "Send the code")
    assert [game.id for game in read_code(app.sent_out("data")).games] == [tonight.id, last_week.id]


@asynchronous
async def test_the_deletion_of_a_groups_only_game_is_handed_over_from_home(tmp_path):
    a, b = await play(await open_with(tmp_path / "a")), await open_with(tmp_path / "b")
    await hand(a, b)
    await a.session.delete(next(a.session.games()).id)
    a, b = await restart(a), await restart(b)
    await a.tap(starts("Hand over"), "Send the code")
    await preview(b, a.sent_out("data"))
    assert b.says("Only what was deleted")
    await b.tap("Accept", "Move to Recently deleted")
    assert b.says("Moved to Recently deleted: Asha")
    assert balances(b) == [] and not b.says("may be incomplete") and not b.says("Send it back")
    b = await restart(b)
    assert b.says("Recently deleted") and not b.says("Tell the other phone")


@asynchronous
async def test_a_phone_that_has_met_no_other_is_not_asked_to_tell_of_a_deletion(tmp_path):
    app = await play(await open_with(tmp_path))
    await app.session.delete(next(app.session.games()).id)
    app = await restart(app)
    assert app.says("Recently deleted") and not app.says("Hand over")
