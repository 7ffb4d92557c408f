"""Games hold only ids, yet their players' names outlive the file that lists them."""

import errno
import shutil
from asyncio import run
from pathlib import Path

import pytest

from scorekeeper.game import rearranging as move
from scorekeeper.storage import DiskFolder
from tests.session.scorer import Scorer
from tests.storage.folders import FailingFolder, files
from tests.tables import NAMES, REFERENCE, backup_of, game_of

STORES = Path(__file__).parent / "stores"


class WithoutSpares(DiskFolder):
    needs_spares = False


class ReadOnly(DiskFolder):
    def write(self, name, data, *, sync=True):
        raise OSError(errno.EROFS, "Read-only file system")

    def remove(self, name):
        raise OSError(errno.EROFS, "Read-only file system")


def give_seat(scorer, how, seat, name):
    run(scorer.session.seat(scorer.id, name, lambda game, player: how(game, seat, player)))


def write_todays_store(path):
    """An archived game, a deleted one, and one in play with a takeover and a new name."""
    scorer = Scorer(path)
    scorer.start(["Ram", "Sita", "Gita", "Asha"])
    scorer.play(REFERENCE)
    run(scorer.session.delete(scorer.start(["Mina", "Tara"])))
    scorer.start()
    scorer.play(REFERENCE[:1])
    give_seat(scorer, move.take_over, 2, "Esha")
    run(scorer.session.roster.rename(scorer.person("Asha").id, "Usha"))
    scorer.tap(3)


def store(path, format):
    if format == 3:
        write_todays_store(path)
    else:
        shutil.copytree(STORES / f"format-{format}" / "data", path)
    return path


def lose_players(path, how="missing"):
    for file in path.glob("players.json*"):
        if how == "missing":
            file.unlink()
        else:
            file.write_bytes(b"torn")


def casts(session):
    """Newest game first, the names of all who took part."""
    sheets = map(session.scoresheet, session.games())
    return [" ".join(player.name for player in sheet.cast) for sheet in sheets]


# Each goes by the last name that was saved with a game of hers. Merges are lost with the list.
CASTS = {
    1: ["Asha Bikash Chandra Dipa", "Asha di लक्ष्मी", "Asha Bikash Chandra Dipa"],
    2: [
        "Gita Chandra Farah Dipa Asha",
        "Ramu Hari",
        "Asha Bikash Chandra Esha Dipa",
        "Asha Ram Sita",
        "Asha Bikash Chandra Dipa",
    ],
    3: ["Usha Bikash Esha Dipa Chandra", "Ram Sita Gita Usha"],
}
each_format = pytest.mark.parametrize("format", CASTS)


@each_format
@pytest.mark.parametrize("how", ["missing", "garbled"])
@pytest.mark.parametrize("folder", [DiskFolder, WithoutSpares, ReadOnly])
def test_the_games_keep_their_names_and_can_be_backed_up(tmp_path, format, how, folder):
    path = store(tmp_path / "data", format)
    games = list(Scorer(path).session.games())
    if not folder.needs_spares:
        for spare in path.glob("*.spare"):
            spare.unlink()
    lose_players(path, how)
    before = files(path)

    scorer = Scorer(path, folder)
    assert (list(scorer.session.games()), casts(scorer.session)) == (games, CASTS[format])
    other = Scorer(tmp_path / "other")
    assert other.receive(scorer).unread == ()
    assert casts(other.session) == casts(scorer.restart()) == CASTS[format]
    if folder is ReadOnly:
        assert files(path) == before
    else:
        listed = {person.id for person in scorer.session.roster.known()}
        assert listed == {player for game in games for player in game.everyone}


@each_format
def test_a_new_game_seats_the_same_people_and_the_list_can_be_lost_again(tmp_path, format):
    path = store(tmp_path / "data", format)
    lose_players(path)
    scorer = Scorer(path)
    table = scorer.session.game_in_play()
    for _game in range(3):  # Each start rewrites a few old files.
        scorer.start(table.seated_names)
        assert scorer.game.players == table.game.players
    lose_players(path)
    assert casts(scorer.restart())[3:] == CASTS[format]


@pytest.mark.parametrize(("format", "names"), [(2, ("Gita", "Hari")), (3, ("Mina", "Tara"))])
def test_a_deleted_game_comes_back_with_its_names(tmp_path, format, names):
    path = store(tmp_path / "data", format)
    lose_players(path)
    scorer = Scorer(path)
    (item,) = scorer.session.deleted.all()
    run(scorer.session.deleted.put_back(item.id))
    assert scorer.restart().sheet(item.record.game.id).names == names
    assert set(names) <= set(scorer.people)


def test_two_who_had_one_name_stay_two_people_if_they_have_met(tmp_path):
    scorer = Scorer(tmp_path / "data")
    game_id = scorer.start(["Asha", "Ram"])
    run(scorer.session.roster.rename(scorer.person("Ram").id, "Usha"))
    scorer.start(["Ram", "Sita"])
    scorer.id = game_id
    give_seat(scorer, move.replace_player, 0, "Ram")
    run(scorer.session.roster.rename(scorer.person("Ram").id, "Hari"))
    run(scorer.session.roster.rename(scorer.person("Usha").id, "Ram"))
    scorer.start(["Ram", "Sita"])
    lose_players(scorer.path)
    assert sorted(scorer.restart().sheet(game_id).names) == ["Ram", "Ram 2"]
    assert scorer.people == ["Ram", "Ram 2", "Sita"]


def test_if_they_have_not_they_are_taken_for_one_and_can_be_taken_apart(tmp_path):
    scorer = Scorer(tmp_path / "data")
    scorer.start(["Asha", "Ram"])
    run(scorer.session.roster.rename(scorer.person("Asha").id, "Usha"))
    scorer.start(["Asha", "Ram"])
    lose_players(scorer.path)
    roster = scorer.restart().roster
    (twin,) = roster.people.merged_into(scorer.person("Asha").id)
    run(roster.take_apart(twin.id))
    assert scorer.people == ["Asha", "Asha 2", "Ram"]


COMINGS = {
    "a takeover": lambda scorer: give_seat(scorer, move.take_over, 1, "Ram"),
    "a restore": lambda scorer: run(scorer.session.restore(backup_of(game_of(names=NAMES[-2:])))),
    "a game put back": lambda scorer: run(
        scorer.session.deleted.put_back(scorer.session.deleted.all()[0].id)
    ),
}


@pytest.mark.parametrize("somebody_comes", COMINGS.values(), ids=COMINGS)
def test_all_come_back_with_the_first_who_is_added_once_there_is_room(tmp_path, somebody_comes):
    path = store(tmp_path / "data", 3)
    everyone = {(person.id, person.name) for person in Scorer(path).session.roster.known()}
    lose_players(path)
    folder = FailingFolder(path)
    folder.failures = 1000
    scorer = Scorer(path, lambda path: folder)
    scorer.id, folder.failures = scorer.session.game_in_play().game.id, 0

    somebody_comes(scorer)
    listed = {(person.id, person.name) for person in scorer.restart().roster.known()}
    assert {name for _id, name in everyone - listed} <= {"Mina", "Tara"}  # Of the deleted game.
    assert "Ram 2" not in scorer.people
