"""A club with something on every screen, and the taps that lead to each."""

import random

from msgspec.structs import replace

from scorekeeper.club.library import Backup, Deletion, Person
from scorekeeper.formats.backup import write_backup
from scorekeeper.game import entry
from scorekeeper.rules import from_mapping
from scorekeeper.ui.shell.host import Host
from tests.formats.samples import CLEAN
from tests.storage.folders import files, put_files
from tests.tables import NAMES, REFERENCE, backup_of, game_of
from tests.ui.apps import asynchronous, open_with, starts
from tests.ui.hosts import offline_app

FLAG = "Foul, adjustment or redeal"
FRIDAY = from_mapping({"name": "Friday", "stakes": {"on": True}, "blind": {"on": True}})
STRANGERS = game_of([((6, 7), (6, 7))], {"end": {"rounds": 1}}, ("Ram", "Sita"))
ABANDONED = [entry.abandon(game_of(names=NAMES[2:4])) for _game in range(3)]
FINISHED = replace(game_of(REFERENCE, FRIDAY), on_account=True)
DELETED = game_of(REFERENCE[:1], names=NAMES[2:6])
IN_PLAY = game_of(REFERENCE[:2], FRIDAY, first_dealer=1)
OTHER_COPY = replace(IN_PLAY, rounds=IN_PLAY.rounds[::-1], edits={"other": "*"})
FILES = {
    "disputed": backup_of(OTHER_COPY),
    "renamed": Backup(people=(Person(STRANGERS.players[0], "Ramesh"),)),
    "deleted": Backup(deletions=(Deletion(STRANGERS.id),)),
    "same": backup_of(FINISHED),
}
OFFLINE_APP = offline_app()
RESULT = ["Back", starts("Chandra wins")]
OTHER_GROUP = ["Back", "Players", starts("Group: "), "Ram and Sita"]
RAM = [*OTHER_GROUP, "Ram"]
# The taps that lead from the play screen to each screen, in each of its states.
ROUTES = [
    [],
    [3],
    [3, 3, 3],
    [3, 3, 3, 3, 4, 3, 3],
    [starts("Round 1, Asha")],
    [starts("Round 1, Asha"), 5],
    [3, FLAG],
    [FLAG, "Asha: Adjust"],
    ["Table display"],
    ["Menu"],
    ["Menu", "More"],
    ["Menu", "More", "Cards and trumps"],
    ["Menu", "Share or hand over"],
    ["Menu", "Who plays", "Someone joins", "Ram"],
    [3, 3, 3, 3, 13],
    ["Menu", "Share or hand over", "Let the others watch"],
    ["Menu", "More", "Delete this game"],
    ["Menu", "More", "Change the rules", "Stakes"],
    ["Menu", "More", "Change the rules", "See the new totals"],
    [starts("Round 3 of 5")],
    RESULT,
    [*RESULT, "Sheet"],
    [*RESULT, "Change who plays"],
    [*RESULT, "Share"],
    [*RESULT, "Share", "More ways"],
    [*RESULT, "Share", "More ways", "The full sheet as a picture"],
    [*RESULT, "Settle up"],
    ["Back", "How to play"],
    ["Back", "New game", *NAMES[:4]],
    ["Back", "New game", starts("Rules: "), "Friday", "Rounds: more"],
    ["Back", "New game", "Kachuful", starts("Rules: ")],
    ["Back", "Past games"],
    ["Back", "Players"],
    [*OTHER_GROUP, "Sita", "Merge with another player", "Asha", "Merge"],
    [*RAM, "Rename"],
    [*RAM, "Merge with another player"],
    [*RAM, "Merge with another player", "Asha"],
    ["Back", "House rules"],
    ["Back", "House rules", "Friday"],
    ["Back", "House rules", "Friday", "Edit"],
    ["Back", "Settings"],
    ["Back", "Settings", "Export all games"],
    ["Back", "Receive", ("Choose a file", CLEAN.encode())],
    ["Back", "Receive", ("Choose a file", b"[calls]\nmin = 2")],
    *(["Back", "Receive", ("Choose a file", write_backup(b)), "Accept"] for b in FILES.values()),
    ["Chandra"],
    ["Chandra", "Fix the spelling"],
    ["Chandra", "Someone takes over"],
    ["Menu", "More", "Add or remove a round"],
    ["Menu", "More", "Add or remove a round", "Put in a forgotten round 1"],
    ["Menu", "More", "Set the date"],
    ["Menu", "More", "Move to another evening"],
    ["Menu", "Share or hand over", "Hand over"],
    [*RESULT, "Share", "Link"],
    ["Back"],
    ["Back", starts("Bikash owes")],
    ["Back", starts("Bikash owes"), "Paid in full", "All debts and payments"],
    ["Back", starts("This account may be incomplete")],
    ["Back", "All debts and payments", "Share"],
    ["Back", "All debts and payments", "Note a payment"],
    ["Back", starts("Group: ")],
    ["Back", starts("Group: "), starts("Name or merge")],
    [*RESULT, "Settle up", "Move to another group"],
    ["Back", "Standings", "All time"],
    ["Back", "Standings", "All time", starts("Leaves out")],
    ["Back", "Standings", "All time", "Share"],
    ["Back", "Standings", "New season"],
    ["Back", "Standings", "New season", "First day"],
    ["Back", "Receive"],
    ["Back", "Receive", ("Choose a file", write_backup(FILES["same"]))],
    ["Back", "Put it on a phone"],
    ["Back", "Settings", "Currency"],
    ["Back", "Recently deleted"],
    ["Back", "Recently deleted", starts("Chandra, Dipa")],
    ["Back", "Recently deleted", "Empty this list"],
]


def club_files(path):
    @asynchronous
    async def fill(path):
        app = await open_with(
            path, STRANGERS, *ABANDONED, FINISHED, DELETED, IN_PLAY, sets=[FRIDAY]
        )
        await app.session.delete(DELETED.id)
        await app.session.resume(IN_PLAY.id)
        record = (await app.session.groups.read()).current.records[0]
        await app.session.restore(Backup(groups=(replace(record, heard={"another": 1}),)))

    fill(path)
    return files(path)


async def arrive(path, stored, route):
    random.seed(1)
    put_files(path, stored)
    app = await open_with(
        path,
        host=Host(
            watch_link="http://table/{}".format,
            offline_app=OFFLINE_APP,
            link_address=OFFLINE_APP.address,
        ),
    )
    for step in route:
        await (app.pick(step[0], "file", step[1]) if isinstance(step, tuple) else app.tap(step))
    return app
