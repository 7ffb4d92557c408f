"""A table's rules. Each option is declared here once, with its kind, bounds and label.

Checking, the rules file and the editor all follow from these declarations. The defaults are
those of `call-break`. Stored games leave defaults out, so a default must never change.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from msgspec import Struct

from scorekeeper.i18n import N_
from scorekeeper.rules.kinds import (
    Choice,
    Choices,
    Flag,
    Kind,
    Number,
    Numbers,
    WordOrNumber,
    money,
    points,
)
from scorekeeper.text.numbers import TENTHS

MIN_SEATS, USUAL_SEATS, MAX_SEATS = 2, 4, 10
MAX_TRICKS = 26
SUITS = {
    "spades": N_("Spades"),
    "hearts": N_("Hearts"),
    "diamonds": N_("Diamonds"),
    "clubs": N_("Clubs"),
    "none": N_("No trumps"),
}
MAX_ROUNDS = 2000
_MOST_HANDS = 100  # In a pattern that is written out.


class Switch(NamedTuple):
    """For a number that a file sets to 0 to turn its rule off."""

    label: str
    start: int  # The number on switching it on, where the preset has none.


@dataclass(frozen=True)
class Spec:
    """An option's label, kind and bounds.

    An option in a section with an `on` switch matters only while that is on; `matters` adds a
    further condition.
    """

    label: str
    kind: Kind
    hint: str = ""
    matters: "Callable[[Rules], bool]" = lambda rules: True
    switch: Switch | None = None


class Section(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


_TIMES = Number(1, 10)
_CALL = Number(1, MAX_TRICKS)
_TOTAL = Number(0, MAX_TRICKS * MAX_SEATS)
_EXTRAS = WordOrNumber(
    {"any": N_("Any number"), "under-double": N_("Under double")},
    Number(0, MAX_TRICKS),
    N_("A limit"),
    N_("At most"),
)
_AWARD = points(0, 1000)
_GOAL = points(0, 100_000)


class Calls(Section, frozen=True):
    min: Annotated[int, Spec(N_("Lowest call"), Number(0, MAX_TRICKS))] = 1
    max: Annotated[int, Spec(N_("Highest call"), _CALL)] = 13
    min_total: Annotated[
        int,
        Spec(N_("If they add up to less than"), _TOTAL, switch=Switch(N_("Redeal low calls"), 8)),
    ] = 0
    max_total: Annotated[
        int,
        Spec(N_("If they add up to more than"), _TOTAL, switch=Switch(N_("Redeal high calls"), 16)),
    ] = 0
    hook: Annotated[
        bool,
        Spec(N_("The hook"), Flag(), N_("The calls may not add up to the round's tricks")),
    ] = False
    hook_from: Annotated[
        int,
        Spec(N_("Smallest hand with the hook"), _CALL, matters=lambda rules: rules.calls.hook),
    ] = 1
    free_first_round: Annotated[
        bool, Spec(N_("No calls in the first round"), Flag(), N_("Every trick scores"))
    ] = False


class Points(Section, frozen=True):
    made: Annotated[int, Spec(N_("Flat points for a made call"), _AWARD)] = 0
    zero_call: Annotated[
        int | str,
        Spec(
            N_("A made call of 0 scores"),
            WordOrNumber({"usual": N_("As usual")}, _AWARD, N_("Its own points"), N_("Points")),
            matters=lambda rules: rules.calls.min == 0 and not rules.nil.on,
        ),
    ] = "usual"
    per_call: Annotated[int, Spec(N_("Points for each trick called"), points(0, 100))] = 10
    per_extra: Annotated[
        int,
        Spec(
            N_("Points for each extra trick"),
            points(0, 100),
            matters=lambda rules: rules.points.max_extra != 0,
        ),
    ] = 1
    max_extra: Annotated[
        int | str, Spec(N_("Extra tricks allowed"), _EXTRAS, N_("More than this is a miss"))
    ] = "any"
    miss_loses: Annotated[
        str,
        Spec(
            N_("A missed call loses"),
            Choice(
                {
                    "call": N_("The whole call"),
                    "shortfall": N_("The tricks short"),
                    "difference": N_("The tricks over or short"),
                    "nothing": N_("Nothing"),
                }
            ),
        ),
    ] = "call"
    missed: Annotated[int, Spec(N_("Flat points lost on a miss"), _AWARD)] = 0
    missed_times: Annotated[
        int,
        Spec(
            N_("Multiply that loss by"),
            _TIMES,
            matters=lambda rules: rules.points.miss_costs,
        ),
    ] = 1
    per_trick_missed: Annotated[
        int, Spec(N_("Points for each trick taken in a miss"), points(-100, 100))
    ] = 0

    @property
    def miss_costs(self) -> bool:
        return self.miss_loses != "nothing" or self.missed > 0


class Bonus(Section, frozen=True):
    on: Annotated[bool, Spec(N_("Bonus for a high call"), Flag())] = False
    from_call: Annotated[int, Spec(N_("Lowest bonus call"), _CALL)] = 8
    points: Annotated[int, Spec(N_("Points for a bonus call"), _AWARD)] = 130
    max_extra: Annotated[int | str, Spec(N_("Extra tricks allowed on a bonus call"), _EXTRAS)] = (
        "any"
    )
    wins_game: Annotated[bool, Spec(N_("Making a bonus call wins the game"), Flag())] = False


class Blind(Section, frozen=True):
    on: Annotated[
        bool, Spec(N_("Allow blind calls"), Flag(), N_("Made before looking at the cards"))
    ] = False
    min_call: Annotated[int, Spec(N_("Lowest blind call"), _CALL)] = 5
    made_times: Annotated[int, Spec(N_("Multiply a made blind call by"), _TIMES)] = 2
    missed_times: Annotated[int, Spec(N_("Multiply a missed blind call by"), _TIMES)] = 1


class Nil(Section, frozen=True):
    on: Annotated[bool, Spec(N_("Allow nil"), Flag(), N_("A call to take no trick at all"))] = False
    points: Annotated[int, Spec(N_("Points won or lost on nil"), _AWARD)] = 100
    blind: Annotated[
        bool, Spec(N_("Allow blind nil"), Flag(), N_("Twice the points, won or lost"))
    ] = False
    helps_partner: Annotated[
        bool,
        Spec(
            N_("A failed nil's tricks help the partner"), Flag(), matters=lambda rules: rules.pooled
        ),
    ] = False


class Teams(Section, frozen=True):
    on: Annotated[bool, Spec(N_("Play in pairs"), Flag(), N_("Partners sit opposite"))] = False
    calls: Annotated[
        str,
        Spec(
            N_("Partners' calls are"),
            Choice({"apart": N_("Scored apart"), "pooled": N_("Added together")}),
        ),
    ] = "apart"


class Bags(Section, frozen=True):
    on: Annotated[bool, Spec(N_("Count bags"), Flag(), N_("Extra tricks add up across rounds"))] = (
        False
    )
    limit: Annotated[int, Spec(N_("Bags that bring a penalty"), Number(1, 100))] = 10
    penalty: Annotated[int, Spec(N_("Points lost for bags"), _AWARD)] = 1000


class Unplayed(Section, frozen=True):
    on: Annotated[bool, Spec(N_("Score low calls without playing"), Flag())] = False
    up_to_total: Annotated[int, Spec(N_("When calls add up to at most"), _TOTAL)] = 9
    bonus: Annotated[int, Spec(N_("Points added to each call"), points(0, 100))] = 1
    in_last_round: Annotated[
        bool,
        Spec(N_("In the last round too"), Flag(), matters=lambda rules: rules.has_last_round),
    ] = False


class End(Section, frozen=True):
    rounds: Annotated[
        int,
        Spec(N_("Rounds"), Number(0, MAX_ROUNDS), switch=Switch(N_("A set number of rounds"), 5)),
    ] = 5
    target: Annotated[
        int, Spec(N_("Target points"), _GOAL, switch=Switch(N_("Play to a target"), 50))
    ] = 0
    floor: Annotated[
        int,
        Spec(N_("Points below zero"), _GOAL, switch=Switch(N_("End when a total falls low"), 20)),
    ] = 0
    ties: Annotated[
        str,
        Spec(
            N_("A tie for first place"),
            Choice({"share": N_("Is shared"), "play-on": N_("Is played off")}),
            matters=lambda rules: rules.can_end,
        ),
    ] = "share"


class Deal(Section, frozen=True):
    passes: Annotated[
        str,
        Spec(
            N_("The deal passes"),
            Choice({"forward": N_("To the next player"), "backward": N_("To the player before")}),
        ),
    ] = "forward"
    deck: Annotated[int, Spec(N_("Cards in the deck"), Number(2, 104))] = 52
    cards: Annotated[
        int,
        Spec(
            N_("Largest hand"),
            Number(0, MAX_TRICKS),
            matters=lambda rules: not rules.deal.hands,
            switch=Switch(N_("Limit the hand"), 8),
        ),
    ] = 0
    pattern: Annotated[
        str,
        Spec(
            N_("From round to round, hands go"),
            Choice(
                {
                    "same": N_("The same"),
                    "down": N_("Down"),
                    "up": N_("Up"),
                    "down-up": N_("Down, then up"),
                    "up-down": N_("Up, then down"),
                }
            ),
            matters=lambda rules: not rules.deal.hands,
        ),
    ] = "same"
    smallest: Annotated[
        int, Spec(N_("Smallest hand"), _CALL, matters=lambda rules: rules.deal.steps)
    ] = 1
    turn_twice: Annotated[
        bool,
        Spec(
            N_("Play the hand at the turn twice"),
            Flag(),
            matters=lambda rules: rules.deal.turns,
        ),
    ] = False
    hands: Annotated[
        tuple[int, ...],
        Spec(
            N_("Cards in each round"),
            Numbers(_CALL, _MOST_HANDS, least=0),
            N_("Written out, in place of a pattern"),
        ),
    ] = ()
    trumps: Annotated[
        tuple[str, ...],
        Spec(
            N_("Trumps"),
            Choices(Choice(SUITS), MAX_TRICKS),
            N_("Tap them in the order that they come"),
        ),
    ] = ("spades",)

    @property
    def changes(self) -> bool:
        """Whether the hands follow a pattern, and not the number who play each round."""
        return self.pattern != "same" or bool(self.hands)

    @property
    def steps(self) -> bool:
        """Whether they go up or down by a card a round."""
        return self.pattern != "same" and not self.hands

    @property
    def turns(self) -> bool:
        return self.steps and self.pattern in ("down-up", "up-down")

    @property
    def trumps_change(self) -> bool:
        return len(set(self.trumps)) > 1

    @property
    def varies(self) -> bool:
        """Whether a round has to say what its hand is."""
        return self.changes or self.trumps_change


class Stakes(Section, frozen=True):
    on: Annotated[bool, Spec(N_("Play for stakes"), Flag())] = False
    stake: Annotated[int, Spec(N_("One stake"), money(0.01, 1_000_000))] = 1000
    by_place: Annotated[
        tuple[int, ...],
        Spec(
            N_("Stakes that each place pays"),
            Numbers(Number(0, 1000), MAX_SEATS - 1),
        ),
    ] = (1, 2, 3, 4, 5)
    below_zero_times: Annotated[int, Spec(N_("Below zero, multiply the payment by"), _TIMES)] = 2
    winner_from: Annotated[
        int, Spec(N_("A big win starts at"), _GOAL, matters=lambda r: r.stakes.winner_times > 1)
    ] = 200
    winner_times: Annotated[int, Spec(N_("On a big win, multiply payments by"), _TIMES)] = 2

    @property
    def doubles(self) -> bool:
        return self.below_zero_times > 1 or self.winner_times > 1

    def payments(self, seats: int) -> tuple[int, ...]:
        """The stakes that each place pays, from second down. Past the list, its last goes on."""
        return (*self.by_place, *self.by_place[-1:] * seats)[: seats - 1]


class Rules(Section, frozen=True):
    name: str = ""  # Empty for a preset, and for changes that nobody has named.
    based_on: str = "call-break"
    calls: Annotated[Calls, N_("Calls")] = Calls()
    points: Annotated[Points, N_("Points")] = Points()
    bonus: Annotated[Bonus, N_("Bonus calls")] = Bonus()
    blind: Annotated[Blind, N_("Blind calls")] = Blind()
    nil: Annotated[Nil, N_("Nil")] = Nil()
    teams: Annotated[Teams, N_("Partners")] = Teams()
    bags: Annotated[Bags, N_("Bags")] = Bags()
    unplayed: Annotated[Unplayed, N_("Unplayed rounds")] = Unplayed()
    end: Annotated[End, N_("The end")] = End()
    deal: Annotated[Deal, N_("The deal")] = Deal()
    stakes: Annotated[Stakes, N_("Stakes")] = Stakes()

    @property
    def has_last_round(self) -> bool:
        return self.end.rounds > 0 or self.deal.changes

    @property
    def can_end(self) -> bool:
        """Whether a game ends by itself, without the table's say."""
        by_bonus = self.bonus.on and self.bonus.wins_game
        return bool(self.has_last_round or self.end.target or self.end.floor or by_bonus)

    @property
    def pooled(self) -> bool:
        return self.teams.on and self.teams.calls == "pooled"

    @property
    def has_blind(self) -> bool:
        return self.blind.on or (self.nil.on and self.nil.blind)

    @property
    def has_tenths(self) -> bool:
        """Whether scores are written with a decimal place."""
        points = self.points
        each = points.per_extra if points.max_extra != 0 or self.bags.on else 0
        parts = each, points.per_call, points.made, points.missed, points.per_trick_missed
        return any(tenths % TENTHS for tenths in parts)

    def side_count(self, seats: int) -> int:
        """Seat n is on side n % side_count."""
        return seats // 2 if self.teams.on else seats

    def seats_by_side(self, seats: int) -> list[range]:
        count = self.side_count(seats)
        return [range(first, seats, count) for first in range(count)]

    def call_range(self, tricks: int) -> range:
        """The calls other than nil, in a hand of that many tricks."""
        return range(min(self.calls.min, tricks), min(self.calls.max, tricks) + 1)

    def legal_calls(self, tricks: int, *, blind: bool = False) -> frozenset[int]:
        calls, nil = frozenset(self.call_range(tricks)), self.nil.on
        if blind:
            calls = frozenset(c for c in calls if self.blind.on and c >= self.blind.min_call)
            nil = nil and self.nil.blind
        return calls | {0} if nil else calls

    def is_hooked(self, called: int, tricks: int) -> bool:
        """Whether the hook forbids calls that add up to that, in a hand of that many tricks."""
        return self.calls.hook and called == tricks >= self.calls.hook_from

    def is_bonus(self, call: int) -> bool:
        return self.bonus.on and call >= self.bonus.from_call
