"""What the app says after a game."""

import pytest

from scorekeeper.present.highlights import story
from tests.tables import REFERENCE, game_of, sheet_of

EVEN = ((3, 3, 3, 3), (4, 3, 3, 3))


@pytest.mark.parametrize(
    ("rounds", "told"),
    [
        (REFERENCE, "by 0.9, from 3rd place with a round to go"),
        ([EVEN] * 5, "by 0.5, without missing a call"),
        ([EVEN] * 2, "by 0.2, in front from the first round"),
        (
            [((3, 3, 3, 3), (2, 4, 4, 3)), ((9, 1, 1, 1), (10, 1, 1, 1)), EVEN],
            "by 2.1, in front from round 2",
        ),
        ([((3, 3, 3, 3), (5, 5, 3, 0))], "on 3.2 each"),
        ([EVEN], "by 0.1"),
        ([((3, 3, 3, 3), (5, 5, 3, 0)), EVEN], "by 0.1, from a tie with a round to go"),
        ([((5, 5, 5, 5), (4, 3, 3, 3)), EVEN, EVEN], "by 0.2, in front from round 2"),
    ],
)
def test_the_story_of_a_win_is_true(rounds, told):
    assert story(sheet_of(game_of(rounds, {"end": {"rounds": len(rounds)}}))) == told
