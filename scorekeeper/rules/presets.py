"""The ready-made rule sets: the only place that names a game."""

from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.i18n import N_, _
from scorekeeper.rules.model import Bags, Bonus, Calls, Deal, End, Nil, Points, Rules, Stakes, Teams
from scorekeeper.rules.ways import Ways, with_held

_UNDOUBLED = Stakes(below_zero_times=1, winner_times=1)  # Doubling is a Call Break custom.
_DECLARED = [
    (N_("Call Break"), Rules()),
    (
        N_("Classic Call Break"),
        Rules(
            based_on="call-break-classic",
            calls=Calls(min=2, max=12),
            points=Points(per_extra=0, max_extra=1),
            bonus=Bonus(on=True, max_extra=1),
            end=End(rounds=0),
        ),
    ),
    (
        N_("Call Break to eight"),
        Rules(
            based_on="call-break-eight",
            calls=Calls(min=2, max=8, min_total=10),
            bonus=Bonus(on=True),
        ),
    ),
    (
        N_("Call Bridge"),
        Rules(
            based_on="call-bridge",
            calls=Calls(min=2, max=12),
            points=Points(per_extra=0),
            bonus=Bonus(on=True, max_extra=1),
            end=End(rounds=0, target=500, ties="play-on"),
            deal=Deal(passes="backward"),
        ),
    ),
    (
        N_("Kachuful"),
        Rules(
            based_on="kachuful",
            calls=Calls(min=0, max=26, hook=True),
            points=Points(made=100, per_extra=0, max_extra=0, miss_loses="nothing"),
            end=End(rounds=0),
            deal=Deal(cards=8, pattern="up-down", trumps=("spades", "diamonds", "clubs", "hearts")),
            stakes=_UNDOUBLED,
        ),
    ),
    (
        N_("Oh Hell"),
        Rules(
            based_on="oh-hell",
            calls=Calls(min=0, max=26, hook=True),
            points=Points(
                made=100, per_extra=0, max_extra=0, miss_loses="nothing", per_trick_missed=10
            ),
            end=End(rounds=0),
            deal=Deal(cards=10, pattern="down-up", trumps=()),
            stakes=_UNDOUBLED,
        ),
    ),
    (
        N_("Wizard"),
        Rules(
            based_on="wizard",
            calls=Calls(min=0, max=26),
            points=Points(
                made=200, per_call=100, per_extra=0, max_extra=0, miss_loses="difference"
            ),
            end=End(rounds=0),
            deal=Deal(deck=60, pattern="up", trumps=()),
            stakes=_UNDOUBLED,
        ),
    ),
    (
        N_("Partnership Spades"),
        Rules(
            based_on="spades",
            points=Points(per_call=100, per_extra=10),
            nil=Nil(on=True, points=1000, blind=True),
            teams=Teams(on=True, calls="pooled"),
            bags=Bags(on=True),
            end=End(rounds=0, target=5000, ties="play-on"),
            stakes=_UNDOUBLED,
        ),
    ),
]
PRESETS = {rules.based_on: rules for _name, rules in _DECLARED}
PRESET_NAMES = {rules.based_on: name for name, rules in _DECLARED}


class CardGame(NamedTuple):
    """Presets that a table would call the same game. Their records can be added up."""

    presets: tuple[str, ...]  # The first is the usual one, and gives the game its name.
    choices: tuple[str | Ways, ...]  # Keys, or ways, that may differ without being house rules.
    common: tuple[str | Ways, ...]  # What the editor shows unfolded.
    foreign: tuple[str, ...]  # Other games' keys and sections, which the editor keeps out of sight.
    clockwise: bool = True
    bids: bool = False  # Its players say "bid" for a call.

    @property
    def usual(self) -> Rules:
        return PRESETS[self.presets[0]]

    @property
    def name(self) -> str:
        return _(PRESET_NAMES[self.presets[0]])

    @property
    def short_name(self) -> str:
        """For a row of all the games, which has no room for a long word."""
        words = self.name.split()
        return words[-1] if self.usual.teams.on else self.name

    def owns(self, key: str) -> bool:
        return key not in self.foreign and key.split(".", maxsplit=1)[0] not in self.foreign


_LENGTH = ("end.rounds", "end.target")
_STAKE = ("stakes.on", "stakes.stake")
_HANDS = ("deal.cards", "deal.pattern")
_HOOK = ("calls.hook", "calls.hook_from")
_OF_CALL_BREAK = ("bonus", "unplayed", "calls.free_first_round", "calls.max_total")
_OF_EXACT_CALLS = (
    *(*_HOOK, "points.made", "points.zero_call", "points.per_trick_missed"),
    *("deal.pattern", "deal.smallest", "deal.turn_twice", "deal.hands", "deal.trumps"),
)
_NOT_OF_EXACT_CALLS = (*_OF_CALL_BREAK, "calls.min_total", "blind", "nil", "teams", "bags")
_PATTERN = Ways(
    N_("From round to round, hands go"),
    {
        N_("Up, then down"): {"deal.pattern": "up-down"},
        N_("Down, then up"): {"deal.pattern": "down-up"},
        N_("Up"): {"deal.pattern": "up"},
        N_("Down"): {"deal.pattern": "down"},
    },
)
HIGH_CALL = Ways(
    N_("Making a call of {call} or more"),
    {
        N_("As usual"): {"bonus.on": False, "bonus.wins_game": False},
        N_("Bonus"): {"bonus.on": True, "bonus.wins_game": False},
        N_("Wins outright"): {"bonus.on": True, "bonus.wins_game": True},
    },
    is_whole=True,
)
SCORING = Ways(
    N_("A made call scores"),
    {
        N_("10 + call"): {"points.made": 100, "points.per_call": 10, "points.zero_call": "usual"},
        # Ten times nothing would leave a call of 0 with nothing to play for.
        N_("10 × call"): {"points.made": 0, "points.per_call": 100, "points.zero_call": 100},
    },
)
_CALL_BREAK = CardGame(
    ("call-break", "call-break-classic", "call-break-eight"),
    choices=_LENGTH,
    common=("calls.min", HIGH_CALL, "calls.min_total", *_LENGTH, *_STAKE),
    foreign=(*_OF_EXACT_CALLS, "nil", "bags"),
    clockwise=False,
)
CARD_GAMES = (
    _CALL_BREAK,
    _CALL_BREAK._replace(presets=("call-bridge",)),
    CardGame(
        ("kachuful",),
        choices=("deal.cards", _PATTERN, SCORING),
        common=(*_HANDS, SCORING, "deal.trumps", *_HOOK, *_STAKE),
        foreign=_NOT_OF_EXACT_CALLS,
    ),
    CardGame(
        ("oh-hell",),
        choices=("deal.cards", _PATTERN, SCORING),
        common=(*_HANDS, SCORING, *_HOOK, "points.per_trick_missed", *_STAKE),
        foreign=_NOT_OF_EXACT_CALLS,
    ),
    CardGame(
        ("wizard",),
        choices=("deal.cards", "calls.hook"),
        common=(*_HANDS, *_HOOK, *_STAKE),
        foreign=_NOT_OF_EXACT_CALLS,
        bids=True,
    ),
    CardGame(
        ("spades",),
        choices=("end.target", "nil.helps_partner"),
        common=(
            *("end.target", "end.floor", "nil.on", "nil.points", "nil.blind", "nil.helps_partner"),
            *("bags.on", "bags.limit", "bags.penalty", *_STAKE),
        ),
        foreign=(*_OF_CALL_BREAK, *_OF_EXACT_CALLS),
        bids=True,
    ),
)
_BY_PRESET = {preset: game for game in CARD_GAMES for preset in game.presets}


def card_game(rules: Rules) -> CardGame:
    return _BY_PRESET[rules.based_on]


@lru_cache(maxsize=256)
def same_game(one: Rules, other: Rules) -> bool:
    """Another length, stake or answer to set-up's choices is still the same game."""
    for choice in (*_LENGTH, *card_game(one).choices):
        if isinstance(choice, str):
            one = with_held(one, {choice: attrgetter(choice)(other)})
        elif choice.chosen(one) and (way := choice.chosen(other)):
            one = choice.choose(one, way)
    return replace(one, stakes=other.stakes) == other


def with_stakes_of(rules: Rules, table: Rules) -> Rules:
    """A preset with the table's stakes. Doubling belongs to a card game, and stays with it."""
    stakes = table.stakes
    if card_game(rules) != card_game(table):
        stakes = replace(rules.stakes, on=stakes.on, stake=stakes.stake, by_place=stakes.by_place)
    return replace(rules, stakes=stakes)


def without_stakes(rules: Rules) -> Rules:
    return replace(rules, stakes=PRESETS[rules.based_on].stakes)


def as_changed(rules: Rules, old: Rules) -> Rules:
    """Rules that differ from a saved set no longer carry its name."""
    return rules if same_game(rules, old) else replace(rules, name="")


def title(rules: Rules) -> str:
    """What the table calls these rules."""
    if rules.name:
        return rules.name
    preset, name = PRESETS[rules.based_on], _(PRESET_NAMES[rules.based_on])
    return name if same_game(rules, preset) else _("{game}, house rules", game=name)


def title_within_game(rules: Rules) -> str:
    """For where the card game is named already."""
    is_usual = not rules.name and same_game(rules, card_game(rules).usual)
    return _("Standard") if is_usual else title(rules)


def full_title(rules: Rules) -> str:
    """With the game's name, which the name of a saved set may not give."""
    game, own = _(PRESET_NAMES[rules.based_on]), title(rules)
    return own if game.casefold() in own.casefold() else f"{game}, {own}"
