"""Seats that move or change hands, and rounds that come and go."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.club.standings import standings
from scorekeeper.club.statistics import Career, careers, result_of
from scorekeeper.errors import Refused
from scorekeeper.game import entry, undo
from scorekeeper.game import rearranging as move
from scorekeeper.game.cells import entered
from scorekeeper.game.legality import check_game
from scorekeeper.game.tally import tally_of
from tests.formats.samples import export
from tests.tables import (
    REFERENCE,
    amounts,
    game_of,
    play,
    player_called,
    random_game,
    sheet_of,
    tap,
    totals,
    who_played,
    winners,
)

ESHA = player_called("Esha")
FOR_STAKES = {"stakes": {"on": True}}


def by_player(game):
    sheet, dealers = tally_of(game), [game.players[seat] for seat in game.dealers()[:-1]]
    columns = zip(*(row.scores for row in sheet.rows), strict=True)
    return dict(zip(game.players, columns, strict=True)), dealers


@given(st.integers(0, 10**9))
def test_numbers_and_dealers_follow_their_players_and_undo_brings_all_back(seed):
    game = random_game(seed)
    if game.rules.teams.on:
        return  # Other partners make other scores.
    swapped = move.swap_seats(game, *random.Random(seed).sample(range(game.seats), 2))
    check_game(swapped)
    assert (by_player(swapped), swapped.players != game.players) == (by_player(game), True)
    back = undo.undo(undo.advance(undo.Record(game), swapped, "a"), "a").game
    assert (entered(back), back.players) == (entered(game), game.players)


def with_a_substitute():
    game = move.take_over(game_of(REFERENCE[:2], FOR_STAKES), 2, ESHA)
    for round in REFERENCE[2:]:
        game = play(game, *round)
    return game


def record_of(game, player):
    (found,) = careers(who_played(game), player, [result_of(tally_of(game))]).values() or [Career()]
    return found.games, found.wins, found.money, found.calls, found.made


def test_a_seat_keeps_its_points_and_each_call_counts_for_whoever_made_it():
    game = with_a_substitute()
    chandra = game.takeovers[0].player
    assert (totals(game), winners(sheet_of(game))) == ([10.2, 7.1, 13.2, 12.3], ("Esha",))
    assert (record_of(game, ESHA), record_of(game, chandra)) == (
        (1, 1, 6000, 3, 2),
        (0, 0, 0, 2, 2),
    )

    game = move.give_result(game, 2, chandra)
    assert (record_of(game, ESHA), record_of(game, chandra)) == (
        (0, 0, 0, 3, 2),
        (1, 1, 6000, 2, 2),
    )
    assert standings(who_played(game), [result_of(tally_of(game))]).rows[0].player.id == chandra
    assert winners(sheet_of(move.give_result(game, 2, ESHA))) == ("Esha",)


def test_the_sheet_shows_the_change():
    assert "Esha took over from Chandra in round 3." in export(with_a_substitute(), "text").decode()


def test_nobody_has_two_seats_and_a_takeover_can_be_mended():
    before = game_of(REFERENCE[:2])
    game = move.take_over(before, 2, ESHA)
    for taken in (game.players[0], ESHA):
        with pytest.raises(Refused, match="has another seat"):
            move.take_over(game, 1, taken)
    with pytest.raises(Refused, match="has another seat"):
        move.replace_player(game, 1, before.players[2])  # She would have played two at once.
    assert move.take_over(game, 2, before.players[2]) == before
    assert move.take_over(game, 2, player_called("Farah")).takeovers == game.takeovers


def test_a_round_entered_twice_is_removed_and_a_forgotten_one_put_in():
    twice = game_of([*REFERENCE[:2], *REFERENCE[1:4]])
    assert move.remove_round(twice, 2).rounds == game_of(REFERENCE[:4]).rounds

    short = move.take_over(
        tap(game_of([REFERENCE[0], *REFERENCE[2:4]], first_dealer=2), 5), 0, ESHA
    )
    calls, tricks = REFERENCE[1]
    half = tap(move.begin_forgotten_round(short, 1), *calls, tricks[0])
    assert (totals(half), entry.cancel_correction(half)) == (totals(short), short)
    whole = tap(half, *tricks[1:])
    assert (whole.rounds, whole.hand) == (game_of(REFERENCE[:4]).rounds, short.hand)
    assert (whole.correction, whole.takeovers[0].until) == (None, 4)


def test_where_hands_change_the_cards_are_why_a_round_does_not_move():
    deal = {"deal": {"pattern": "down"}}
    game = game_of([REFERENCE[0], ((3, 3, 3, 3), (3, 3, 3, 3))], deal)
    with pytest.raises(Refused, match="own number of cards, so round 2 cannot move"):
        move.remove_round(game, 0)


def test_a_round_that_the_rules_tie_to_its_place_does_not_move():
    game = game_of(
        [((None,) * 4, (4, 3, 3, 3)), REFERENCE[1]], {"calls": {"free_first_round": True}}
    )
    with pytest.raises(Refused, match="round 2 cannot move"):
        move.remove_round(game, 0)
    with pytest.raises(Refused, match="round 1 cannot move"):
        move.begin_forgotten_round(game, 0)


def test_an_abandoned_game_counts_towards_nothing():
    game = entry.abandon(game_of(REFERENCE[:2], FOR_STAKES))
    tally = tally_of(game)
    assert (tally.finished, winners(sheet_of(game)), amounts(tally)) == (True, (), None)
    assert record_of(game, game.players[0]) == (0,) * 5
    assert standings(who_played(game), [result_of(tally)]).left_out == [game]
    assert winners(sheet_of(entry.count_again(game))) == ("Chandra",)
