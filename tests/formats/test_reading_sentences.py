"""Calls and tricks that were typed in words."""

import pytest

from scorekeeper.errors import Refused
from tests.formats.test_reading_layouts import NAMES, PAPER, ROUNDS, read


def said(form, names=NAMES):
    """Each round's sentences."""
    return [
        [form.format(*each) for each in zip(names, one.calls, one.tricks, strict=True)]
        for one in ROUNDS
    ]


def in_blocks(rounds):
    return "".join(f"Round {n}\n" + "\n".join(lines) + "\n" for n, lines in enumerate(rounds, 1))


def in_lines(rounds):
    return "".join(f"Round {n}: {', '.join(lines)}\n" for n, lines in enumerate(rounds, 1))


def unnumbered(rounds):
    return "\n".join(line for lines in rounds for line in lines)


@pytest.mark.parametrize("layout", [in_blocks, in_lines, unnumbered])
@pytest.mark.parametrize(
    "form",
    [
        "{} called {} got {}",
        "{}: Bid {}, Won {}",
        "{} - call: {} tricks: {}",
        "{} called {} but took only {} tricks.",
        "{0} won {2} and called {1}",
        "{} {} got {}",
        "{} {} कल {} हात",
        "{} ने {} कॉल {} हाथ",
        "{}  has called {}  & got {}",
        "{} also bid {} - won {}",
        "{0} {2} tricks {1} call",
    ],
)
def test_sentences_give_the_game(form, layout):
    found = read(layout(said(form)))
    assert (found.sheet.names, found.sheet.game.rounds, found.warnings) == (NAMES, ROUNDS, [])


@pytest.mark.parametrize(
    ("layout", "old", "new"),
    [
        (in_lines, ", Puja", " and Puja"),
        (in_lines, ", Puja", ", and then Puja"),
        (in_blocks, "Puja called 3", "and Puja called 3"),
        (unnumbered, "Om called 5", "Then Om only called 5"),
    ],
)
def test_a_linking_word_is_no_part_of_a_name(layout, old, new):
    found = read(layout(said("{} called {} got {}")).replace(old, new))
    assert (found.sheet.names, found.sheet.game.rounds, found.warnings) == (NAMES, ROUNDS, [])


@pytest.mark.parametrize("words", ["sorry Om", "Om blind", "Om dealt and"])
def test_a_stray_word_beside_a_name_makes_no_new_player(words):
    text = in_blocks(said("{} called {} got {}")).replace("Om called 3", f"{words} called 3")
    with pytest.raises(Refused, match=f"Are {words} and Om one player"):
        read(text)


def test_each_may_send_her_own_sentence():
    found = read(unnumbered(said("[22/10/2025, 21:14] {}: I called {} and got {}")))
    assert (found.sheet.names, found.sheet.game.rounds, found.warnings) == (NAMES, ROUNDS, [])


@pytest.mark.parametrize("name", ["Mira Rai", "Player 1"])
def test_a_name_may_have_two_words(name):
    names = (name, *NAMES[1:])
    assert read(in_blocks(said("{} called {} got {}", names))).sheet.names == names


@pytest.mark.parametrize("points", [" = 2.5", " (2.5)", ", points 2.5", " 2.5"])
def test_points_after_a_sentence_are_checked(points):
    text = in_blocks(said("{} called {} got {}")).replace("got 3", f"got 3{points}", 1)
    assert read(text).warnings == ["Round 1, Mira: the file has 2.5, but the rules give 2.1."]


@pytest.mark.parametrize("gap", [",", ", ", " "])
def test_numbered_titles_are_no_sentence(gap):
    text = "Player,Bid 1,Won 1,Bid 2,Won 2\nMira,2,3,4,4\nNabin,3,3,1,3\nOm,5,4,3,3\nPuja,2,3,3,3"
    assert read(text.replace(",", gap * 2 if gap == " " else gap)).sheet.game.rounds == ROUNDS


def test_a_word_that_is_not_known_is_no_part_of_a_name():
    with pytest.raises(Refused, match="“Mira said 2 got 3” were not understood"):
        read(in_blocks(said("{} said {} got {}")))


def test_calls_and_tricks_on_lines_of_their_own_are_named():
    with pytest.raises(Refused, match="“Mira called 2” were not understood"):
        read(unnumbered([said("{0} called {1}")[0], said("{0} got {2}")[0]]))


def test_one_mistyped_sentence_is_the_one_that_is_blamed():
    text = in_blocks(said("{} called {} got {}")).replace("Nabin called 1", "Nabin caled 1")
    with pytest.raises(Refused, match=r"Round 2: Nabin has no call.*“Nabin caled 1 got 3”"):
        read(text)


def test_one_sentence_is_too_few_players():
    with pytest.raises(Refused, match="players, not 1"):
        read("Sita called 3 got 4")


def test_a_sentence_below_a_table_is_a_remark():
    found = read(f"{PAPER}Mira called 3 got 4")
    assert found.sheet.game.rounds == ROUNDS
    assert "line 4" in found.warnings[0]


@pytest.mark.parametrize("layout", [in_blocks, unnumbered])
def test_other_words_are_refused_with_a_form_that_is_read(layout):
    with pytest.raises(Refused, match=r"“Mira said 2 and managed 3” were not understood.*Asha 3/4"):
        read(layout(said("{} said {} and managed {}")))
    assert read(layout(said("{} {}/{}"))).sheet.game.rounds == ROUNDS
