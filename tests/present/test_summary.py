import pytest

from scorekeeper.present.summary import summary
from scorekeeper.rules import PRESETS, options
from scorekeeper.rules.kinds import Choice, Choices, Flag, Numbers, WordOrNumber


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
