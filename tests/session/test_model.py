"""The session against a plain model of a score pad, which shares no code with it."""

import tempfile
from asyncio import run
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial
from operator import setitem
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from scorekeeper.errors import Refused
from scorekeeper.game import entry
from scorekeeper.rules import from_mapping
from scorekeeper.session import NotSaved, NumberEntry
from tests.session.scorer import Scorer
from tests.storage.folders import FailingFolder, files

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
class Saved:
    house: tuple
    lines: list = field(default_factory=list)
    hand: Line = field(default_factory=Line)
    ended: bool = False
    played_past: int = 0
    draft: tuple | None = None  # The index and the numbers of a past line that do not add up.

    @property
    def over(self):
        return self.ended or len(self.lines) >= max(self.house[1], self.played_past + 1)

    def total(self, seat):
        tenths = 0
        for line in self.lines:
            call, extra = line.call[seat], line.tricks[seat] - line.call[seat]
            made = extra >= 0 and seat not in line.fouls
            tenths += 10 * call + extra * self.house[2] if made else -10 * call
            tenths += line.adjust[seat]
        return tenths

    def line(self, index):
        if self.draft and self.draft[0] == index:
            return deepcopy(self.draft[1])
        return deepcopy([*self.lines, self.hand][index])

    def write(self, index, change):
        line, alone = self.line(index), deepcopy([*self.lines, self.hand][index])
        change(line)
        change(alone)
        if index == len(self.lines):
            self.hand = line
            if line.whole:
                self.lines, self.hand = [*self.lines, line], Line()
        elif not line.whole:
            if self.draft and self.draft[0] != index:
                raise Refused
            self.draft = index, line
            self.lines[index] = alone if alone.whole else self.lines[index]
        else:
            self.lines[index] = line
            self.draft = None if self.draft and self.draft[0] == index else self.draft
            if not self.draft:
                self.count_penalties()

    def enter(self, index, seat, which, number):
        if which == "call" and number < self.house[0]:
            raise Refused
        self.write(index, lambda line: setitem(getattr(line, which), seat, number))

    def mark(self, index, seat, which, on):
        self.write(index, lambda line: (line.fouls.add if on else line.fouls.discard)(seat))

    def adjust(self, index, seat, tenths):
        self.write(index, lambda line: setitem(line.adjust, seat, tenths))

    def redeal(self):
        self.hand = Line(adjust=self.hand.adjust)

    def cancel_correction(self):
        self.draft = None

    def finish(self):
        if not self.lines or self.draft:
            raise Refused
        self.ended = True
        self.count_penalties()

    def count_penalties(self):
        for seat in SEATS if self.over else ():
            self.lines[-1].adjust[seat] += self.hand.adjust[seat]
            self.hand.adjust[seat] = 0

    def play_on(self):
        self.ended, self.played_past = False, len(self.lines)

    def change_rules(self, house):
        calls = [call for line in [*self.lines, self.hand] for call in line.call]
        if self.draft or any(call and call < house[0] for call in calls):
            raise Refused
        self.house = house
        self.count_penalties()


class Table(RuleBasedStateMachine):
    @initialize(house=HOUSE)
    def sit_down(self, house):
        self.folder = tempfile.TemporaryDirectory()
        self.disk = FailingFolder(Path(self.folder.name))
        self.scorer = Scorer(self.disk.path, lambda path: self.disk)
        self.scorer.start(rules=rules_of(house))
        self.saved, self.back, self.forth = Saved(house), [], []
        self.keys = NumberEntry(self.scorer.session, self.scorer.id)

    def teardown(self):
        if hasattr(self, "folder"):
            self.folder.cleanup()

    def both(self, move, real=None, **arguments):
        saved = deepcopy(self.saved)
        real = real or partial(self.scorer.move, getattr(entry, move), **arguments)
        try:
            getattr(saved, move)(**arguments)
        except Refused:
            with pytest.raises(Refused):
                real()
            return
        real()
        if saved != self.saved:
            self.back, self.forth = [*self.back, self.saved], []
        self.saved = saved

    @precondition(lambda self: self.keys.turn)
    @rule(number=st.integers(0, 7))
    def tap(self, number):
        """A key changes the one cell that the pad was asking for."""
        turn = self.keys.turn
        was = getattr(self.saved.line(turn.index), turn.spot.field)[turn.spot.seat]
        if turn.is_mended and number != was:  # It may be meant for the next round.
            with pytest.raises(Refused):
                run(self.keys.enter(number))
            return
        where = {"index": turn.index, "seat": turn.spot.seat, "which": turn.spot.field}
        self.both("enter", lambda: run(self.keys.enter(number)), number=number, **where)

    @precondition(lambda self: not self.saved.over and not self.saved.draft)
    @rule(calls=st.permutations([2, 3, 3, 5]), tricks=st.permutations([1, 3, 4, 5]))
    def tap_out_the_round(self, calls, tricks):
        lines = len(self.saved.lines)
        for which, numbers in (("call", calls), ("tricks", tricks)):
            for seat in SEATS:
                if len(self.saved.lines) == lines:
                    self.point_at(lines, seat, which)
                    self.tap(numbers[seat])

    @rule(index=st.integers(0, 9), seat=SEAT, which=FIELD)
    def point_at(self, index, seat, which):
        index, before = index % (len(self.saved.lines) + 1), files(self.disk.path)
        if self.saved.draft and self.saved.draft[0] != index:
            with pytest.raises(Refused):
                run(self.keys.point(index, seat, which))
        else:
            run(self.keys.point(index, seat, which))
            if turn := self.keys.turn:
                which = "call" if None in self.saved.line(index).call else which
                assert (turn.index, turn.spot.seat, turn.spot.field) == (index, seat, which)
        assert files(self.disk.path) == before

    @precondition(lambda self: self.saved.lines and not self.saved.draft)
    @rule(index=st.integers(0, 9), tricks=st.permutations([2, 2, 3, 6]))
    def correct_the_tricks(self, index, tricks):
        index %= len(self.saved.lines)
        run(self.keys.close())
        self.point_at(index, 0, "tricks")
        for seat, number in enumerate(tricks):
            if self.keys.turn.is_mended:
                self.point_at(index, seat, "tricks")
            self.tap(number)
        assert (self.saved.lines[index].tricks, self.keys.cursor) == (tricks, None)

    @rule(index=st.integers(0, 9), seat=SEAT, on=st.booleans())
    def foul(self, index, seat, on):
        self.both("mark", index=index % (len(self.saved.lines) + 1), seat=seat, which="foul", on=on)

    @rule(index=st.integers(0, 9), seat=SEAT, tenths=st.integers(-25, 25))
    def adjust(self, index, seat, tenths):
        self.both("adjust", index=index % (len(self.saved.lines) + 1), seat=seat, tenths=tenths)

    @rule(house=HOUSE)
    def change_rules(self, house):
        real = partial(self.scorer.move, entry.change_rules, rules=rules_of(house))
        self.both("change_rules", real, house=house)

    @rule(move=st.sampled_from(["redeal", "finish", "play_on", "cancel_correction"]))
    def decide(self, move):
        self.both(move)

    @rule(times=st.integers(1, 6), way=st.sampled_from(["undo", "redo"]))
    def step(self, times, way):
        source, target = (self.back, self.forth) if way == "undo" else (self.forth, self.back)
        for _time in range(times):
            run(getattr(self.scorer.session, way)(self.scorer.id))
            if source:
                target.append(self.saved)
                self.saved = source.pop()

    @rule()
    def restart(self):
        self.keys = NumberEntry(self.scorer.restart(), self.scorer.id)

    @rule()
    def discard_a_change_that_was_not_saved(self):
        self.disk.failures = 1000
        with pytest.raises(NotSaved):
            self.scorer.move(entry.adjust, index=0, seat=0, tenths=999)
        self.disk.failures = 0
        self.scorer.session.saver.give_up()

    @rule()
    def start_another_game(self):
        run(self.scorer.session.start(["Ram", "Sita"], rules_of(self.saved.house), 0))
        if self.saved.over and not self.saved.draft:
            self.back, self.forth = [], []

    @invariant()
    def they_agree(self):
        saved, sheet, turn = self.saved, self.scorer.sheet, self.keys.turn
        game, fix = sheet.game, sheet.game.correction
        assert [Line.of(round) for round in game.rounds] == saved.lines
        assert (Line.of(game.hand), fix and (fix.index, Line.of(fix.draft))) == (
            saved.hand,
            saved.draft,
        )
        assert sheet.tally.totals == tuple(saved.total(seat) for seat in SEATS)
        assert (sheet.tally.finished, game.rules) == (saved.over, rules_of(saved.house))
        assert self.scorer.session.steps(game.id) == (bool(self.back), bool(self.forth))
        if saved.draft:
            assert turn.index == saved.draft[0]
        elif turn and self.keys.cursor is None:
            which = "call" if None in saved.hand.call else "tricks"
            order = [(len(saved.lines) + turn) % len(SEATS) for turn in SEATS]
            empty = [seat for seat in order if getattr(saved.hand, which)[seat] is None]
            assert (turn.spot.seat, turn.spot.field) == ((empty or order[::-1])[0], which)


TestTable = Table.TestCase
TestTable.settings = settings(
    settings.get_profile("seeded"), max_examples=40, stateful_step_count=40
)
