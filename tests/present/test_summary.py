import random
import re

import pytest
from msgspec.structs import replace

from scorekeeper.game.entry import make_last_round
from scorekeeper.game.tally import tally_of
from scorekeeper.i18n import Locale, using_locale
from scorekeeper.present.summary import brief, game_summary, summary
from scorekeeper.rules import PRESETS, from_mapping, options
from scorekeeper.rules.kinds import Choice, Choices, Flag, Numbers, WordOrNumber
from tests.tables import REFERENCE, game_of, play_random


def words(rules, seats=4):
    return " ".join(topic.text() for topic in summary(rules, seats))


def another_value(kind, value):
    if isinstance(kind, Flag):
        return not value
    if isinstance(kind, Choice | WordOrNumber):
        return next((word for word in kind.labels if word != value), 5)
    if isinstance(kind, Choices):
        return ["hearts"]
    if isinstance(kind, Numbers):
        return [number + 1 for number in value] or [5, 3, 1]
    return value // 2 if value > 2 else value + 1


@pytest.mark.parametrize("option", options().values(), ids=list(options()))
def test_each_option_changes_the_summary(option):
    switch = options().get(f"{option.section}.on")
    switched_on = (switch.set(rules, True) if switch else rules for rules in PRESETS.values())
    rules = next(filter(option.matters, switched_on))
    changed = option.set(rules, another_value(option.spec.kind, option.get(rules)))
    assert words(changed) != words(rules)


def test_examples_come_from_the_scorer():
    assert "Call 4, take 6: 4.2." in words(PRESETS["call-break"])
    assert "Call 4, take 6: -4." in words(PRESETS["call-break-classic"])


def test_examples_fit_the_table():
    told = words(PRESETS["call-bridge"], seats=6)
    assert "calls 2 to 8 of the 8 tricks" in told
    assert "take 10" not in told


def test_of_two_sides_the_loser_pays_the_winner():
    told = words(options()["stakes.on"].set(PRESETS["spades"], True))
    assert "The loser pays the winner 1 stake." in told


def test_a_flat_loss_is_not_told_as_losing_nothing():
    told = words(options()["points.missed"].set(PRESETS["kachuful"], 5))
    assert ("loses a flat 5." in told, "loses nothing" in told) == (True, False)


@pytest.mark.parametrize("preset", ["spades", "wizard"])
@pytest.mark.parametrize(
    ("language", "call", "bid"),
    [("en", "call", "bid"), ("ne", "कल", "बिड"), ("hi", "कॉल", "बिड"), ("bn", "কল", "বিড")],
)
def test_those_who_bid_read_of_bids_where_others_read_of_calls(preset, language, call, bid):
    rules = PRESETS[preset]
    for switch in ("bonus.on", "blind.on", "unplayed.on", "calls.hook", "stakes.on"):
        rules = options()[switch].set(rules, True)

    def told(rules):
        headings = [topic.heading for topic in summary(rules)]
        return " ".join([*headings, words(rules), brief(rules)]).lower()

    with using_locale(Locale(language)):
        bids, calls = told(rules), told(replace(rules, based_on="oh-hell"))
    said = re.compile(rf"(?<!\S)({call}|{bid})")
    assert set(said.findall(calls)) == {call}
    assert said.findall(bids) == [bid] * len(said.findall(calls))


def test_a_trick_that_was_called_is_a_trick_bid():
    told = words(PRESETS["spades"])
    assert "Each player bids 1 to 13" in told
    assert "A made bid scores 10 a trick bid." in told
    assert "Bid 4, take 6: 42." in told


def game_words(game):
    return " ".join(topic.text() for topic in game_summary(tally_of(game)))


def test_a_wizard_game_that_was_cut_short_tells_the_hands_that_it_has():
    game = play_random(random.Random(1), game_of(rules=PRESETS["wizard"]), 2)
    told = game_words(make_last_round(game))
    assert "a round: 1 to 3 cards." in told and "The game lasts 3 rounds." in told


@pytest.mark.parametrize(
    ("deal", "rounds", "hands"),
    [
        ({}, 1, "1 card"),
        ({}, 5, "1 to 5 cards"),
        ({}, 8, "1 to 8 cards"),
        ({}, 11, "1 to 8 cards and back to 5"),
        ({}, 15, "1 to 8 cards and back"),
        ({}, 20, "1 to 8 cards and back"),
        ({"pattern": "down-up"}, 10, "8 to 1 cards and back to 3"),
        ({"turn_twice": True}, 9, "1 to 8 cards"),
        ({"hands": [5, 3, 1]}, 2, "5, 3 cards"),
    ],
)
def test_only_the_hands_within_a_games_length_are_told(deal, rounds, hands):
    rules = from_mapping({"based_on": "kachuful", "deal": deal, "end": {"rounds": rounds}})
    assert brief(rules).startswith(f"{hands} · ")
    assert f": {hands}." in words(rules)


@pytest.mark.parametrize(("rounds", "is_told"), [(8, False), (9, True), (0, True)])
def test_a_turn_that_is_not_reached_is_not_played_twice(rounds, is_told):
    keys = {"based_on": "kachuful", "deal": {"turn_twice": True}, "end": {"rounds": rounds}}
    assert ("played twice" in words(from_mapping(keys))) == is_told


@pytest.mark.parametrize("rounds", [5, 0])
def test_a_game_that_was_cut_short_tells_its_own_length(rounds):
    game = game_of(REFERENCE[:2], {"end": {"rounds": rounds}, "unplayed": {"on": True}})
    told = game_words(make_last_round(game))
    assert re.findall(r"The game (?:lasts|goes on) [^.]*", told) == ["The game lasts 3 rounds"]
    assert "The last round is always played." not in told
    assert game_words(make_last_round(game, on=False)) == words(game.rules)
