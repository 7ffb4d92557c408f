"""What the app says near the end of a game."""

from scorekeeper.game.outlook import outlook_of
from scorekeeper.game.tally import tally_of
from scorekeeper.present.outlook_words import what_it_takes
from tests.tables import REFERENCE, game_of, sheet_of, tap

EVEN = ((3, 3, 3, 3), (4, 3, 3, 3))


def said(game):
    tally, names = tally_of(game), sheet_of(game).names
    return [what_it_takes(tally, outlook_of(tally), side.seats[0], names) for side in tally.sides]


def test_before_the_last_calls():
    game = game_of(REFERENCE[:4], first_dealer=3)  # 12.2, 3.1, 8.1, 10.3, and Asha calls first.
    assert said(game)[:2] == ["1.9 ahead of Dipa", "9.1 behind Asha: making 10 closes the gap"]
    assert said(tap(game, 5))[1:3] == [
        "No call beats Asha making 5",
        "Making 10 beats Asha making 5",
    ]


def test_with_the_calls_in_and_as_the_tricks_are_counted():
    game = tap(game_of(REFERENCE[:4], first_dealer=3), 2, 4, 5, 2)
    assert said(game) == [
        "Wins with 2 or more, or with 0 or 1 if Chandra and Dipa miss",
        "Cannot win",
        "Wins with 5 or more if Asha misses",
        "Wins with 2 or more if Asha and Chandra miss",
    ]
    assert said(tap(game, 1, 4)) == [
        "Cannot win",
        "Cannot win",
        "Wins with 5 or more",
        "Wins with 4 or more",
    ]
    assert said(tap(game, 2)) == ["Sure to win", "Cannot win", "Cannot win", "Cannot win"]


def test_a_target_and_partners():
    bridge = game_of([EVEN] * 15, {"based_on": "call-bridge"})
    assert said(bridge)[0] == "Making 5 reaches 50"
    spades = game_of([EVEN] * 7, {"based_on": "spades"})
    assert said(spades) == ["73 to go", "80 to go"]
    # An eleventh trick would be their tenth bag.
    assert said(tap(spades, 4, 4, 4, 2))[0] == "Wins with 8 to 10 between them"


def test_a_win_that_may_be_shared_says_so():
    game = tap(game_of((), {"end": {"rounds": 1}}, first_dealer=0), 3, 3, 3, 3, 4, 4)
    assert said(game)[3] == "Wins with 4 or more (may be a tie)"


def test_the_floor_ends_the_game_and_the_outlook_sees_it_coming():
    game = tap(game_of((), {"based_on": "spades", "end": {"floor": 100}}), 1, 6, 1, 6)
    first, second = map(outlook_of(tally_of(game)).chance, (0, 1))
    assert (first.certain, second.certain) == ((), tuple(range(2, 14)))
    assert sheet_of(tap(game, 1, 6, 1, 5)).result == "Bikash and Dipa win"
