"""Groups on screen: a family and an office on one phone."""

from msgspec.structs import replace

from scorekeeper.club.library import Backup
from scorekeeper.rules import Rules
from scorekeeper.session.groups import NEW_GROUP
from tests.tables import NAMES
from tests.ui.apps import asynchronous, name_players, open_with, plain, restart, starts
from tests.ui.test_debts import play

OFFICE = ("Ram", "Sita", "Hari", "Gita")


async def two_groups(path):
    """On Home, which follows the office."""
    app = await play(await play(await open_with(path)), OFFICE, stake=100)
    for group, name in zip(app.session.groups.now().groups, ("Office", "Family"), strict=True):
        await app.session.groups.rename(group.id, name)
    return await restart(app)


def games_by_group(app):
    return {group.name: len(group.results()) for group in app.session.groups.now().groups}


@asynchronous
async def test_someone_with_one_group_never_meets_the_idea(tmp_path):
    app = await play(await play(await open_with(tmp_path)), join=False)
    seen = app.read()
    for way in ["Settle up"], [starts("All debts")], ["Past games"], ["New game", "The last table"]:
        await app.tap(*way)
        seen += app.read()
        await app.tap("Back")
    assert "group" not in " ".join(seen).lower()


@asynchronous
async def test_set_up_says_that_strangers_start_a_group_and_one_touch_changes_it(tmp_path):
    app = await play(await open_with(tmp_path))
    await app.tap("New game")
    await name_players(app, *OFFICE)
    assert app.says("New group") and not app.says("Joins the evening")
    await app.tap(starts("Group: Asha"))
    assert app.says("Joins the evening")
    await app.double_tap("Start")
    assert games_by_group(app) == {"": 2}


@asynchronous
async def test_set_up_follows_the_names_unless_a_group_is_chosen(tmp_path):
    app = await two_groups(tmp_path)
    await app.tap("New game")
    assert "Ram" in app.read() and "Asha" not in app.read()
    await name_players(app, *NAMES[:4])
    await app.tap("Start", "Back", "New game")
    assert games_by_group(app) == {"Family": 2, "Office": 1}
    await app.tap("Group: Office", "The last table")
    assert app.field("Player 1").value == "Ram"
    await app.tap("New group", "Start")
    assert games_by_group(app) == {"Family": 2, "Office": 1, "": 1}


@asynchronous
async def test_home_and_past_games_follow_the_group_across_a_restart(tmp_path):
    app = await two_groups(tmp_path)
    assert app.says("Gita owes Ram") and not app.says("Asha")
    await app.tap("Group: Office", "Family")
    app = await restart(app)
    assert app.says("Dipa owes Asha") and not app.says("Ram")
    await app.tap("Past games")
    assert app.says("Asha wins") and not app.says("Ram")
    await app.tap("Group: Family", "Office")
    assert app.says("Ram wins") and not app.says("Asha")


@asynchronous
async def test_a_game_in_play_in_another_group_stays_on_home(tmp_path):
    app = await two_groups(tmp_path)
    await app.session.start(OFFICE, Rules(), 3)
    await app.settle()
    await app.tap("Group: Office", "Family")
    assert app.says("Asha is Rs") and app.says("In play")
    await app.tap(starts("Round 1"))
    assert app.says("Ram to call")


@asynchronous
async def test_groups_are_named_merged_and_parted_again(tmp_path):
    app = await two_groups(tmp_path)
    await app.tap("Group: Office", "Name or merge Office")
    await app.type("Name of the group", "Work")
    await app.tap("Save", "Name or merge Work", "Family")
    assert games_by_group(app) == {"Work": 2}
    await app.tap("Undo")
    assert games_by_group(app) == {"Work": 1, "Family": 1}
    await app.double_tap("Family")
    app = await restart(app)
    await app.tap("Groups", "Name or merge Work", "Take apart: Family")
    assert games_by_group(app) == {"Work": 1, "Family": 1}


@asynchronous
async def test_an_evening_moves_with_its_money_and_back(tmp_path):
    app = await two_groups(tmp_path)
    await app.tap("Settle up", "Move to another group", "Family")
    assert games_by_group(app) == {"Family": 2}
    await app.tap("Undo")
    assert games_by_group(app) == {"Family": 1, "Office": 1}


@asynchronous
async def test_home_stays_with_tonight_when_it_moves(tmp_path):
    app = await play(await play(await open_with(tmp_path)), stake=50, join=False)
    await app.tap("Settle up", "Keep apart from the other evenings", "New group", "Back")
    assert "Asha is Rs 300 up" in plain(app)


@asynchronous
async def test_two_groups_of_the_same_players_can_be_told_apart(tmp_path):
    app = await play(await play(await open_with(tmp_path)), stake=50, group=NEW_GROUP)
    await app.tap("Group: Asha, Bikash, Chandra and Dipa (2)", "Asha, Bikash, Chandra and Dipa")
    assert "Asha is Rs 60 up" in plain(app)


@asynchronous
async def test_a_search_finds_someone_who_plays_only_in_another_group(tmp_path):
    app = await two_groups(tmp_path)
    await app.tap("Past games")
    await app.type("Search by player", "dipa")
    assert app.says("Asha wins") and not app.says("Ram wins")


@asynchronous
async def test_an_evening_of_the_only_group_can_be_kept_apart(tmp_path):
    app = await play(await play(await open_with(tmp_path)), stake=50, join=False)
    await app.tap("Settle up", "Keep apart from the other evenings")
    await app.double_tap("New group")
    assert "Dipa pays Asha Rs 150" in plain(app)
    assert len(app.session.groups.now().groups) == 2


@asynchronous
async def test_an_incomplete_account_says_so_beside_the_figures_until_it_is_accepted(tmp_path):
    app, warning = await play(await open_with(tmp_path)), "This account may be incomplete"
    (record,) = app.session.groups.now().groups[0].records
    await app.session.restore(Backup(groups=(replace(record, heard={"another": 1}),)))
    app = await restart(app)
    for way in "Settle up", starts("All debts"):
        assert app.says(warning)
        await app.tap(way)
    await app.tap("Share", "Text", "Back")
    assert warning in app.sent_out("data")
    await app.tap(warning)
    assert app.says("Send a file")
    await app.tap("Accept the account as it is")
    assert app.says("Still owed") and not app.says(warning)
    assert not (await restart(app)).says(warning)
