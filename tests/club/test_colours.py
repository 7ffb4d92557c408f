import random

from scorekeeper.club.colours import COLOURS, badges, newcomer_id
from scorekeeper.club.people import Player
from scorekeeper.game.model import new_id
from scorekeeper.text.names import told_apart


def table(*names):
    return [Player(new_id(), name) for name in names]


def test_no_two_at_a_table_share_a_colour_whatever_their_ids_and_seats():
    rng = random.Random(1)
    for _table in range(50):
        players = table(*"ABCDEFGHIJ"[: rng.randint(2, 10)])
        shown = dict(zip(players, badges(players), strict=True))
        assert len({badge.colour for badge in shown.values()}) == len(players)
        rng.shuffle(players)
        assert dict(zip(players, badges(players), strict=True)) == shown


def test_the_first_ten_people_each_keep_a_colour_at_every_table():
    ids = []
    for _person in COLOURS:
        ids.append(newcomer_id([], ids))
    people = [Player(player_id, "Asha") for player_id in ids]
    assert [badges([person])[0].colour for person in people] == list(COLOURS)


def test_initials_grow_where_two_share_one_and_never_end_in_half_a_conjunct():
    names = "Mohammad Hussain", "Mohammad Rahman", "asha", "Anil", "प्रिया", "सीता", "🙂"
    initials = [badge.initial for badge in badges(table(*names))]
    assert initials == ["MH", "MR", "As", "An", "प", "सी", "🙂"]


def test_long_names_give_way_to_a_word_of_their_own():
    names = (
        "Mohammad Hussain",
        "Mohammad Rahman",
        "Bishnu Prasad",
        "Ram K",
        "लक्ष्मीप्रसाद",
        "लक्ष्मीप्रिया",
    )
    assert told_apart(names, 7) == ["Hussain", "Rahman", "Bishnu", "Ram K", "ल…सा", "ल…प्रि"]
