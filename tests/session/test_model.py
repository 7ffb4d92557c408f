"""The session against a plain model of a score pad, which shares no code with it."""

import tempfile
from asyncio import run
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from scorekeeper.errors import Refused
from scorekeeper.game import entry
from scorekeeper.game.turn import turn_of
from scorekeeper.rules import from_mapping
from scorekeeper.session import NotSaved
from tests.session.scorer import Scorer
from tests.storage.folders import FailingFolder

SEATS, TRICKS = range(4), 13
# The lowest call, the rounds in a game, and the tenths for an extra trick.
HOUSE = st.sampled_from([(1, 2, 1), (2, 3, 0), (1, 4, 5)])
SEAT, FIELD = st.sampled_from(SEATS), st.sampled_from(["call", "tricks"])


def rules_of(house):
    low, rounds, extra = house
    return from_mapping(
        {"calls": {"min": low}, "end": {"rounds": rounds}, "points": {"per_extra": extra / 10}}
    )


@dataclass
class Line:
    call: list = field(default_factory=lambda: [None for _seat in SEATS])
    tricks: list = field(default_factory=lambda: [None for _seat in SEATS])
    fouls: set = field(default_factory=set)
    adjust: list = field(default_factory=lambda: [0 for _seat in SEATS])

    @classmethod
    def of(cls, round):
        adjust = [round.adjustment(seat) for seat in SEATS]
        return cls(list(round.calls), list(round.tricks), set(round.foul), adjust)

    @property
    def whole(self):
        return None not in self.call + self.tricks and sum(self.tricks) == TRICKS


@dataclass
class Pad:
    house: tuple
    lines: list = field(default_factory=list)
    hand: Line = field(default_factory=Line)
    ended: bool = False
    played_past: int = 0
    focus: tuple | None = None
    fixing: int | None = None  # A past line, with its state before, its draft and the seats redone.
    before: Line | None = None
    draft: Line | None = None
    redone: set = field(default_factory=set)

    @property
    def line(self):
        return self.hand if self.fixing is None else self.draft

    @property
    def over(self):
        return self.ended or len(self.lines) >= max(self.house[1], self.played_past + 1)

    @property
    def spot(self):
        which = "call" if None in self.hand.call else "tricks"
        order = [(len(self.lines) + turn) % len(SEATS) for turn in SEATS]
        empty = [seat for seat in order if getattr(self.hand, which)[seat] is None]
        return self.focus or ((empty or order[::-1])[0], which)

    def total(self, seat):
        tenths = 0
        for line in self.lines:
            call, extra = line.call[seat], line.tricks[seat] - line.call[seat]
            made = extra >= 0 and seat not in line.fouls
            tenths += (10 * call + extra * self.house[2] if made else -10 * call) + line.adjust[
                seat
            ]
        return tenths

    def worth_a_step(self):
        pending = self.fixing is not None and self.draft != self.lines[self.fixing]
        return (
            self.house,
            self.lines,
            self.hand,
            self.ended,
            self.played_past,
            pending and self.draft,
        )

    def settle(self):
        if self.fixing is not None:
            self.lines[self.fixing] = deepcopy(self.draft if self.draft.whole else self.before)
        elif self.hand.whole:
            self.lines, self.hand, self.focus = [*self.lines, self.hand], Line(), None

    def close(self):
        if self.fixing is not None:
            self.fixing = self.focus = None

    def enter(self, number):
        seat, which = self.spot
        if which == "call" and number < self.house[0]:
            raise Refused
        getattr(self.line, which)[seat] = number
        if self.fixing is None:
            self.focus = (
                (seat, which) if which == "tricks" and None not in self.hand.tricks else None
            )
        elif which == "tricks":
            self.redone.add(seat)
            onward = [s % len(SEATS) for s in range(seat + 1, seat + len(SEATS))]
            self.focus = next((s for s in onward if s not in self.redone), seat), "tricks"
        else:
            self.focus = self.fixing % len(SEATS), "tricks"
        self.settle()
        if self.line.whole and (which == "call" or self.redone == set(SEATS)):
            self.close()

    def point_at(self, index, seat, which):
        if index == len(self.lines):
            self.close()
        elif index != self.fixing:
            self.fixing, self.redone = index, set()
            self.before, self.draft = deepcopy(self.lines[index]), deepcopy(self.lines[index])
        self.focus = seat, "call" if None in self.line.call else which

    def mark(self, seat, which, on):
        (self.line.fouls.add if on else self.line.fouls.discard)(seat)
        self.settle()

    def adjust(self, seat, tenths):
        self.line.adjust[seat] = tenths
        self.settle()

    def redeal(self):
        self.hand, self.fixing, self.focus = Line(), None, None

    def finish(self):
        if not self.lines:
            raise Refused
        self.close()
        self.ended = True

    def play_on(self):
        self.ended, self.played_past = False, len(self.lines)

    def change_rules(self, house):
        if any(call and call < house[0] for line in [*self.lines, self.hand] for call in line.call):
            raise Refused
        self.house, self.fixing, self.focus = house, None, None


class Table(RuleBasedStateMachine):
    @initialize(house=HOUSE)
    def sit_down(self, house):
        self.folder = tempfile.TemporaryDirectory()
        self.disk = FailingFolder(Path(self.folder.name))
        self.scorer = Scorer(self.disk.path, lambda path: self.disk)
        self.scorer.start(rules=rules_of(house))
        self.pad, self.back, self.forth = Pad(house), [], []

    def teardown(self):
        if hasattr(self, "folder"):
            self.folder.cleanup()

    def both(self, move, **arguments):
        pad = deepcopy(self.pad)
        real = {"rules": rules_of(arguments["house"])} if "house" in arguments else dict(arguments)
        if move == "point_at":
            real["field"] = real.pop("which")
        try:
            getattr(pad, move)(**arguments)
        except Refused:
            with pytest.raises(Refused):
                self.scorer.move(getattr(entry, move), **real)
            return
        self.scorer.move(getattr(entry, move), **real)
        if pad.worth_a_step() != self.pad.worth_a_step():
            self.back, self.forth = [*self.back, self.pad], []
        self.pad = pad

    @rule(number=st.integers(0, 7))
    def tap(self, number):
        self.both("enter", number=number)

    @rule(calls=st.permutations([2, 3, 3, 5]), tricks=st.permutations([1, 3, 4, 5]))
    def tap_out_the_round(self, calls, tricks):
        self.both("point_at", index=len(self.pad.lines), seat=0, which="call")
        for which, numbers in (("call", calls), ("tricks", tricks)):
            lines = len(self.pad.lines)
            for seat in SEATS:
                if len(self.pad.lines) == lines:
                    self.both("point_at", index=lines, seat=seat, which=which)
                    self.tap(numbers[seat])

    @rule(index=st.integers(0, 9), seat=SEAT, which=FIELD)
    def point_at(self, index, seat, which):
        self.both("point_at", index=index % (len(self.pad.lines) + 1), seat=seat, which=which)

    @precondition(lambda self: self.pad.lines)
    @rule(index=st.integers(0, 9), tricks=st.permutations([2, 2, 3, 6]))
    def correct_the_tricks(self, index, tricks):
        self.point_at(index % len(self.pad.lines), 0, "tricks")
        for number in tricks:
            self.tap(number)

    @rule(seat=SEAT, on=st.booleans())
    def foul(self, seat, on):
        self.both("mark", seat=seat, which="foul", on=on)

    @rule(seat=SEAT, tenths=st.integers(-25, 25))
    def adjust(self, seat, tenths):
        self.both("adjust", seat=seat, tenths=tenths)

    @rule(house=HOUSE)
    def change_rules(self, house):
        self.both("change_rules", house=house)

    @rule(move=st.sampled_from(["redeal", "finish", "play_on"]))
    def decide(self, move):
        self.both(move)

    @rule(times=st.integers(1, 6), way=st.sampled_from(["undo", "redo"]))
    def step(self, times, way):
        source, target = (self.back, self.forth) if way == "undo" else (self.forth, self.back)
        for _time in range(times):
            run(getattr(self.scorer.session, way)(self.scorer.id))
            if source:
                target.append(self.pad)
                self.pad = source.pop()

    @rule()
    def restart(self):
        self.scorer.restart()

    @rule()
    def discard_a_change_that_was_not_saved(self):
        self.disk.failures = 1000
        with pytest.raises(NotSaved):
            self.scorer.move(entry.adjust, seat=0, tenths=99)
        self.disk.failures = 0
        self.scorer.session.saver.give_up()

    @rule()
    def start_another_game(self):
        run(self.scorer.session.start(["Ram", "Sita"], rules_of(self.pad.house), 0))
        if self.pad.over:
            self.back, self.forth = [], []

    @invariant()
    def they_agree(self):
        pad, sheet = self.pad, self.scorer.sheet
        game, turn = sheet.game, turn_of(sheet.game)
        assert [Line.of(round) for round in game.rounds] == pad.lines
        assert (Line.of(game.hand), Line.of(turn.round)) == (pad.hand, pad.line)
        assert (turn.spot.seat, turn.spot.field) == pad.spot
        assert sheet.totals == tuple(pad.total(seat) for seat in SEATS)
        assert (sheet.finished, game.rules) == (pad.over, rules_of(pad.house))
        assert self.scorer.session.steps(game.id) == (bool(self.back), bool(self.forth))


TestTable = Table.TestCase
TestTable.settings = settings(
    settings.get_profile("seeded"), max_examples=40, stateful_step_count=40
)
