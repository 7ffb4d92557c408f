"""A seat's result belongs to somebody who played it, and the deal goes round the table."""

import pytest
from msgspec.structs import replace

from scorekeeper.club.standings import standings
from scorekeeper.club.statistics import careers, result_of
from scorekeeper.errors import Refused
from scorekeeper.formats.history import write_history_csv, write_history_xlsx
from scorekeeper.game import attendance, entry
from scorekeeper.game import rearranging as move
from scorekeeper.game.legality import check_game
from scorekeeper.game.model import Round, Takeover
from scorekeeper.game.tally import tally_of
from scorekeeper.present.highlights import story
from scorekeeper.present.notes import attendance_lines, takeover_lines
from scorekeeper.rules import from_mapping
from tests.formats.samples import export, read_sheet
from tests.tables import (
    NAMES,
    REFERENCE,
    game_of,
    places,
    play,
    player_called,
    sheet_of,
    tap,
    who_played,
)
from tests.walk.checks import formats_agree

ESHA = player_called("Esha")
# Each round keeps the seats in order, so they end on +60, -10, -20 and -30.
IN_ORDER = ((4, 3, 2, 1), (4, 4, 3, 2))
MONEY = {"Asha": 6000, "Bikash": -1000, "Chandra": -2000, "Dipa": -3000}


def for_stakes(**end):
    return from_mapping({"end": end, "stakes": {"on": True}})


def by_finish(seat):
    return entry.finish(move.take_over(game_of([IN_ORDER] * 2, for_stakes()), seat, ESHA))


def by_finish_after_her_first_call(seat):
    game = move.take_over(game_of([IN_ORDER] * 2, for_stakes()), seat, ESHA)
    return entry.finish(tap(game, 3, 3, 3, 3))


def by_a_forgotten_round(seat):
    game = move.take_over(game_of([IN_ORDER] * 2, for_stakes(rounds=3)), seat, ESHA)
    game = move.begin_forgotten_round(game, 1)
    order = game.calling_order(1)
    return tap(game, *(numbers[at] for numbers in IN_ORDER for at in order))


def by_fewer_rounds(seat):
    game = move.take_over(game_of([IN_ORDER] * 2, for_stakes()), seat, ESHA)
    return entry.change_rules(game, for_stakes(rounds=2))


def short_of_the_target(seat):
    rounds = [IN_ORDER, ((3, 3, 2, 1), IN_ORDER[1])]
    return move.take_over(game_of(rounds, for_stakes(rounds=0, target=8)), seat, ESHA)


def by_a_correction(seat):
    return tap(short_of_the_target(seat), 4, at=(1, 0, "call"))


def by_ending_it_there(seat):
    game = tap(play(short_of_the_target(seat), (5, 3, 2, 1), IN_ORDER[1]), 4, at=(1, 0, "call"))
    assert tally_of(game).over_after == 2
    return entry.end_after(game, 2)


each_ending = pytest.mark.parametrize(
    "ended",
    [
        by_finish,
        by_finish_after_her_first_call,
        by_ending_it_there,
        by_a_forgotten_round,
        by_fewer_rounds,
        by_a_correction,
    ],
)


@each_ending
@pytest.mark.parametrize("seat", [0, 3], ids=["the winner's seat", "the loser's"])
def test_a_newcomer_who_never_plays_has_no_place_money_or_record(ended, seat):
    game = ended(seat)
    check_game(game)
    sheet, people = sheet_of(game), who_played(game)
    assert (sheet.names, sheet.result, takeover_lines(sheet)) == (NAMES[:4], "Asha wins", [])
    assert {side.name: side.side.money for side in sheet.sides} == MONEY

    results = [result_of(sheet.tally)]
    assert {row.player.name: row.money for row in standings(people, results).rows} == MONEY
    assert careers(people, ESHA, results) == {}


@each_ending
def test_the_result_cannot_be_given_to_a_newcomer_who_never_played(ended):
    game = ended(0)
    assert move.claimants(tally_of(game), 0) == [game.players_in(0)[0]]
    with pytest.raises(Refused):
        move.give_result(game, 0, ESHA)


def test_the_newcomer_still_has_the_seat_if_the_table_plays_on():
    game = entry.finish(play(entry.play_on(by_finish(0)), *IN_ORDER))
    assert sheet_of(game).result == "Esha wins"
    assert takeover_lines(sheet_of(game)) == ["Esha took over from Asha in round 3."]


def test_a_seat_has_one_name_when_the_one_who_left_keeps_the_result():
    game = play(move.take_over(game_of([IN_ORDER], for_stakes(rounds=2)), 0, ESHA), *IN_ORDER)
    sheet = sheet_of(move.give_result(game, 0, game.players_in(0)[0]))
    assert (sheet.names, sheet.result) == (NAMES[:4], "Asha wins")
    assert [line.cells[0].player.name for line in sheet.lines()] == ["Asha", "Esha"]


def test_one_who_was_the_last_to_play_two_seats_takes_the_result_of_one():
    game = game_of([IN_ORDER], for_stakes())
    asha = game.players[0]
    game = attendance.sit_out(move.take_over(game, 0, ESHA), 0)
    game = entry.finish(tap(move.take_over(game, 3, asha), 4, 4, 4, 7, 5, 5))
    assert game.played_by(3)[-1] == asha
    assert sheet_of(game).names == NAMES[:4]


def the_only_one_in_two_seats(calls, tricks):
    """Asha wins round 1. Esha takes her seat and leaves, and Asha plays on in an unused seat."""
    seats = len(calls)
    game = game_of((), for_stakes(), (*NAMES[:seats], "Farah"))
    asha = game.players[0]
    game = play(attendance.sit_out(game, seats), (*calls, None), (*tricks, None))
    game = attendance.leave(move.take_over(move.take_over(game, 0, ESHA), seats, asha), 0)
    return entry.finish(play(game, (None, *calls), (None, *tricks)))


def test_one_who_alone_played_two_seats_has_the_result_of_the_one_that_she_played_last():
    game = the_only_one_in_two_seats(*IN_ORDER)
    check_game(game)
    sheet, people = sheet_of(game), who_played(game)
    assert [(side.name, side.place, side.side.money) for side in sheet.sides] == [
        ("Esha", 0, 0),
        ("Bikash", 1, 6000),
        ("Chandra", 2, -1000),
        ("Dipa", 3, -2000),
        ("Asha", 4, -3000),
    ]
    assert attendance_lines(sheet)[:3] == [
        "Asha left after round 1.",
        "Asha played two seats, and only one has a place.",
        "Esha is left out of the result.",
    ]
    results = [result_of(sheet.tally)]
    (career,) = careers(people, game.players[4], results).values()
    assert (career.games, career.calls, career.money, len(career.rivals)) == (1, 2, -3000, 3)
    assert [row.games for row in standings(people, results).rows] == [1] * 4
    assert careers(people, ESHA, results) == {}
    formats_agree(sheet)


@pytest.mark.parametrize("format", ["csv", "xlsx", "text"])
def test_a_seat_that_was_given_up_is_read_back_with_no_place(format):
    game = the_only_one_in_two_seats(*IN_ORDER)
    assert places(read_sheet(export(game, format), game.rules).sheet.tally) == (0, 1, 2, 3, 4)


def test_the_winner_was_in_front_though_a_seat_that_was_given_up_ends_above_her():
    game = the_only_one_in_two_seats((3, 4, 2, 1), (3, 5, 3, 2))
    last = Round((None, 2, 2, 8, 5), (None, 1, 1, 7, 4), out=(0,))
    sheet = sheet_of(replace(game, rounds=(game.rounds[0], last)))
    assert (sheet.result, story(sheet)) == ("Bikash wins", "by 2, in front from the first round")


def test_two_are_still_placed_when_one_of_them_played_two_seats():
    game = the_only_one_in_two_seats((4, 3), (9, 4))
    assert places(tally_of(game)) == (0, 1, 2)
    with pytest.raises(Refused, match="two must stay in"):
        attendance.leave_out(game, 2)


def test_a_seat_keeps_its_place_if_an_earlier_player_can_take_the_other():
    """Asha and then Bikash played the last seat, and each went on to another."""
    played = Round((1, 1, 1), (5, 6, 6))
    game = replace(
        game_of(names=NAMES[:3]),
        players=("asha", "bikash", "esha"),
        rounds=(played, played, Round((1, 1, None), (6, 7, None), out=(2,))),
        takeovers=(
            *(Takeover(2, 1, "asha"), Takeover(0, 1, "chandra")),
            *(Takeover(2, 2, "bikash"), Takeover(1, 2, "dipa")),
        ),
    )
    assert (game.owners(finished=True), game.given_up()) == (("asha", "dipa", "bikash"), [])


def back_on_a_new_seat(**end):
    game = game_of([IN_ORDER], for_stakes(**end))
    asha = game.players[0]
    return attendance.join(play(move.take_over(game, 0, ESHA), *IN_ORDER), asha, "lowest")


def test_one_who_gave_up_her_seat_can_join_on_a_new_one():
    game = play(back_on_a_new_seat(rounds=3), (1,) * 5, (2,) * 5)
    sheet = sheet_of(game)
    assert sheet.tally.finished
    assert (sheet.names, places(sheet.tally)) == (("Esha", *NAMES[1:4], "Asha"), (1, 2, 3, 4, 4))
    (career,) = careers(who_played(game), game.players[4], [result_of(sheet.tally)]).values()
    assert (career.games, career.calls, career.money) == (1, 2, -3500)
    formats_agree(sheet)


def test_the_table_of_all_games_names_her_once_in_each_round():
    sheet = sheet_of(play(back_on_a_new_seat(rounds=3), (1,) * 5, (2,) * 5))
    rows = [line.split(",") for line in write_history_csv([sheet]).decode().splitlines()]
    assert [row[2:5] for row in rows if row[3] in ("Asha", "")] == [
        ["1", "Asha", "4"],
        ["1", "", "out"],
        ["2", "Asha", "out"],
        ["3", "Asha", "1"],
    ]
    for write in (write_history_csv, write_history_xlsx):
        found = read_sheet(write([sheet]), sheet.game.rules).sheet
        seat = found.names.index("Asha")
        assert [round.calls[seat] for round in found.game.rounds] == [4, None, 1]


def test_an_adjustment_is_read_back_into_its_seat_after_its_player_has_moved():
    game = entry.adjust(play(back_on_a_new_seat(rounds=3), (1,) * 5, (2,) * 5), 0, 0, 20)
    found = read_sheet(export(game, "text"), game.rules).sheet
    assert found.tally.totals == tally_of(game).totals


@pytest.mark.parametrize("format", ["xlsx", "text"])
def test_a_late_arrival_who_moved_to_another_seat_is_read_back(format):
    game = play(attendance.join(game_of([IN_ORDER]), ESHA), (1,) * 5, (2,) * 5)
    game = move.take_over(move.take_over(game, 4, player_called("Farah")), 0, ESHA)
    game = play(game, (1,) * 5, (2,) * 5)
    assert read_sheet(export(game, format), game.rules).sheet.game.rounds == game.rounds


def test_nobody_is_said_to_have_played_no_round_for_a_second_seat_that_she_never_played():
    sheet = sheet_of(entry.finish(back_on_a_new_seat()))
    assert (places(sheet.tally), attendance_lines(sheet)) == ((1, 2, 3, 4, 0), [])


def test_nobody_plays_two_seats_of_one_round():
    game = back_on_a_new_seat()
    with pytest.raises(Refused, match="has another seat"):
        check_game(replace(game, rounds=(Round((1,) * 5, (2,) * 5), game.rounds[1])))
    with pytest.raises(Refused, match="has another seat"):
        move.take_over(game, 0, game.players[4])


@pytest.mark.parametrize(
    "sit_down", [attendance.join, lambda game, player: move.take_over(game, 1, player)]
)
def test_one_who_keeps_a_seats_result_does_not_lose_it_by_sitting_down_elsewhere(sit_down):
    game = game_of([IN_ORDER], for_stakes())
    asha = game.players[0]
    game = move.give_result(move.take_over(game, 0, ESHA), 0, asha)
    with pytest.raises(Refused, match="keeps another seat's place and money"):
        sit_down(game, asha)
    assert asha in sit_down(move.give_result(game, 0, ESHA), asha).players
    assert move.take_over(game, 0, asha).takeovers == ()


def dealers(game):
    """Of each round, and last of the one in hand."""
    sheet = sheet_of(game)
    assert game.dealers() == [game.dealer(index) for index in range(len(game.rounds) + 1)]
    return [sheet.players_in(index)[seat].name for index, seat in enumerate(game.dealers())]


def after_bikash_and_dipa_swap(rounds):
    return move.swap_seats(game_of(rounds, first_dealer=3), 1, 3)


@pytest.mark.parametrize("index", [1, 2])
def test_after_a_swap_either_copy_of_a_round_can_be_removed(index):
    game = move.remove_round(after_bikash_and_dipa_swap([*REFERENCE[:2], REFERENCE[1]]), index)
    right = after_bikash_and_dipa_swap(REFERENCE[:2])
    assert dealers(game) == dealers(right) == ["Dipa", "Asha", "Dipa"]
    assert game.rounds == right.rounds


def put_in(game, index):
    return move.with_round_put_in(game, index, Round((3, 3, 3, 3), (3, 3, 4, 3)))


@pytest.mark.parametrize("passes", ["forward", "backward"])
@pytest.mark.parametrize("calls", [(), (3,)], ids=["before the deal", "after it"])
@pytest.mark.parametrize(("rounds", "index"), [(3, 0), (3, 1), (3, 2), (4, 0), (4, 3)])
def test_a_forgotten_round_gives_the_same_dealers_before_a_swap_and_after(
    rounds, index, calls, passes
):
    rules = {"end": {"rounds": 0}, "deal": {"passes": passes}}
    short = tap(game_of(REFERENCE[:rounds], rules, first_dealer=3), *calls)
    right = move.swap_seats(put_in(short, index), 1, 3)
    assert dealers(put_in(move.swap_seats(short, 1, 3), index)) == dealers(right)


@pytest.mark.parametrize("index", [0, 1])
def test_after_an_early_swap_nobody_deals_twice_for_a_round_that_is_put_in(index):
    short = after_bikash_and_dipa_swap(REFERENCE[:2])
    game = tap(move.begin_forgotten_round(short, index), 3, 3, 3, 3, 4, 3, 3, 3)
    assert dealers(game)[:2] == ["Dipa", "Asha"]
    assert sorted(dealers(game)) == list(NAMES[:4])
    assert dealers(move.remove_round(game, index)) == dealers(short)


def test_a_dealer_whom_the_table_chose_stays_with_the_round():
    game = play(entry.set_dealer(game_of(REFERENCE[:2], first_dealer=3), 2), *REFERENCE[2])
    assert dealers(move.remove_round(game, 1)) == ["Dipa", "Chandra", "Dipa"]
