"""Names and seats that change hands, through a session on a real folder."""

from asyncio import run

import pytest

from scorekeeper.errors import Refused
from scorekeeper.formats.handover import read_code, write_code
from scorekeeper.game import entry
from scorekeeper.game import rearranging as move
from scorekeeper.present.notes import takeover_lines
from tests.session.scorer import Scorer
from tests.tables import NAMES, REFERENCE


@pytest.fixture
def scorer(tmp_path):
    scorer = Scorer(tmp_path / "one")
    scorer.start()
    scorer.play(REFERENCE[:1])
    return scorer


def give_seat(scorer, how, seat, name):
    run(scorer.session.seat(scorer.id, name, lambda game, player: how(game, seat, player)))


def played(scorer, index):
    return tuple(cell.player.name for cell in scorer.sheet.line(index).cells)


def rename(scorer):
    run(scorer.session.roster.rename(scorer.person("Asha").id, "Usha"))


def merge(scorer):
    run(scorer.session.start(["Usha", "Ram"], scorer.game.rules, 0))
    run(scorer.session.roster.merge(scorer.person("Asha").id, scorer.person("Usha").id))


@pytest.mark.parametrize("how", [move.replace_player, move.take_over])
@pytest.mark.parametrize("make_her_usha", [rename, merge])
def test_a_new_player_under_an_old_name_is_backed_up_and_handed_over(
    scorer, tmp_path, make_her_usha, how
):
    make_her_usha(scorer)
    give_seat(scorer, how, 1, "Asha")
    by_backup, by_code = Scorer(tmp_path / "backup"), Scorer(tmp_path / "code")
    assert by_backup.receive(scorer).unread == ()
    evening = scorer.hand_over().whole()
    assert run(by_code.session.restore(read_code(write_code(evening)))).unread == ()
    for phone in (scorer, by_backup, by_code):
        sheet = phone.restart().sheet(scorer.id)
        assert sheet.names == ("Usha", "Asha", "Chandra", "Dipa")
        assert (sheet.cast, sheet.tally.totals) == (scorer.sheet.cast, (30, 21, 40, 30))


@pytest.mark.parametrize("names", [["Ram", "Ram K"], ["Ram K", "Ram"]])
def test_the_name_of_a_removed_player_is_free(scorer, names):
    for name in names:
        give_seat(scorer, move.replace_player, 0, name)
    give_seat(scorer, move.replace_player, 0, "Ram K")
    roster, ram_k = scorer.session.roster, scorer.person("Ram K").id
    run(roster.list_as(scorer.person("Ram").id, "removed"))
    run(roster.rename(ram_k, "Ram"))
    assert scorer.restart().sheet(scorer.id).names[0] == "Ram"
    assert scorer.people == [*NAMES[:4], "Ram"]
    scorer.start(["Ram", "Asha"])
    assert scorer.game.players[0] == ram_k


def test_undo_lists_a_player_again_who_was_replaced_and_removed(scorer):
    chandra = scorer.person("Chandra").id
    give_seat(scorer, move.replace_player, 2, "Esha")
    run(scorer.session.roster.list_as(chandra, "removed"))
    assert "Chandra" not in scorer.people
    run(scorer.session.undo(scorer.id))
    assert scorer.restart().sheet(scorer.id).names == NAMES[:4]
    assert (scorer.person("Chandra").id, scorer.person("Chandra").listing) == (chandra, "shown")


def test_redo_does_so_too(scorer):
    give_seat(scorer, move.replace_player, 2, "Esha")
    run(scorer.session.undo(scorer.id))
    run(scorer.session.roster.list_as(scorer.person("Esha").id, "removed"))
    run(scorer.session.redo(scorer.id))
    assert scorer.sheet.players[2].id == scorer.person("Esha").id


def test_a_player_who_left_can_take_another_seat(scorer, tmp_path):
    give_seat(scorer, move.take_over, 0, "Esha")
    scorer.play(REFERENCE[1:2])
    give_seat(scorer, move.take_over, 1, "Asha")
    scorer.play(REFERENCE[2:])
    assert [played(scorer, index)[:2] for index in range(3)] == [
        ("Asha", "Bikash"),
        ("Esha", "Bikash"),
        ("Esha", "Asha"),
    ]
    assert scorer.sheet.names == ("Esha", "Asha", "Chandra", "Dipa")
    asha = scorer.career(scorer.person("Asha").id, run(scorer.session.history.results()))
    assert (asha.games, dict(asha.places), asha.calls) == (1, {4: 1}, 4)
    with pytest.raises(Refused, match="Asha has another seat"):
        scorer.move(move.give_result, seat=0, player=scorer.person("Asha").id)

    other = Scorer(tmp_path / "two")
    other.receive(scorer)
    assert other.session.sheet(scorer.id).lines() == scorer.sheet.lines()


def test_a_player_who_is_still_seated_cannot(scorer):
    with pytest.raises(Refused, match="Chandra has another seat"):
        give_seat(scorer, move.take_over, 0, "Chandra")
    assert (scorer.sheet.names, scorer.game.takeovers) == (NAMES[:4], ())


def test_a_past_round_goes_by_the_name_of_whoever_played_it(scorer):
    give_seat(scorer, move.take_over, 0, "Esha")
    scorer.move(entry.adjust, index=0, seat=0, tenths=-10)
    assert scorer.sheet.line(0).cells[0].label.startswith("Round 1, Asha: ")
    for index, name in enumerate(("Asha", "Esha")):
        with pytest.raises(Refused, match=f"{name} called blind"):
            scorer.move(lambda game, index=index: entry.mark(game, index, 0, "blind", True))


@pytest.mark.parametrize(
    ("how", "rounds"), [(move.replace_player, 0), (move.replace_player, 2), (move.take_over, 0)]
)
def test_a_seat_that_is_set_back_to_its_first_player_has_no_takeover(scorer, how, rounds):
    give_seat(scorer, move.take_over, 0, "Esha")
    scorer.play(REFERENCE[1 : 1 + rounds])
    give_seat(scorer, how, 0, "Asha")
    assert (scorer.game.takeovers, takeover_lines(scorer.sheet)) == ((), [])
    assert scorer.sheet.names == played(scorer, rounds) == NAMES[:4]


def test_a_player_who_comes_back_to_her_seat_did_not_play_the_rounds_between(scorer):
    for name, round in zip(("Esha", "Asha"), REFERENCE[1:], strict=False):
        give_seat(scorer, move.take_over, 0, name)
        scorer.play([round])
    assert [played(scorer, index)[0] for index in range(3)] == ["Asha", "Esha", "Asha"]
