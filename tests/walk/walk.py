"""Two or three phones with wrong clocks, on which users do anything at random."""

import asyncio
from contextlib import nullcontext
from functools import partial
from itertools import islice
from random import Random

from tests.walk import checks
from tests.walk.moves import MOVES
from tests.walk.phones import CLOCK_ERRORS, SECOND, YEAR, Phone, living_in
from tests.walk.witness import Witness

LENGTH = 80  # Many short walks find more than one long one, whose checks grow slow.
_LATEST = 4  # The games of a phone that its user goes back to.


class Walk:
    def __init__(self, seed):
        self.seed, self.time = seed, 57 * YEAR
        self.rng, self.ids = Random(seed), Random(seed)
        self.witness, self.disputes = Witness(), 0
        self.phone = self.game_id = None
        self.log = []  # A line for each step.
        self._checked = set()

    def time_ns(self):
        return self.time + (self.phone.clock_error if self.phone else 0)

    @property
    def session(self):
        return self.phone.session

    @property
    def sheet(self):
        return self.session.sheet(self.game_id)

    @property
    def game(self):
        return self.sheet.game

    @property
    def group(self):
        return self.session.groups.now().group_of(self.game.evening)

    async def move(self, move, **arguments):
        await self.session.move(self.game_id, partial(move, **arguments))

    def another_phone(self):
        return self.rng.choice([phone for phone in self.phones if phone is not self.phone])

    def is_new(self, *state):
        is_new = state not in self._checked
        self._checked.add(state)
        return is_new

    def run(self, steps=range(LENGTH)):
        """Each step has dice of its own, so that steps can be left out to shorten a failure."""
        with living_in(self):
            self.phones = [Phone(error) for error in CLOCK_ERRORS[: 2 + self.seed % 2]]
            asyncio.run(self._take(steps))

    async def _take(self, steps):
        for step in steps:
            self.rng, self.ids = Random(f"{self.seed} {step}"), Random(f"ids {self.seed} {step}")
            self.time += 60 * SECOND
            await self._step(step)
            await checks.after_a_step(self)
        self.log.append("All phones exchange backups")
        await checks.at_the_end(self)

    async def _step(self, step):
        self.phone = self.rng.choice(self.phones)
        sheets = [self.session.scoresheet(game) for game in islice(self.session.games(), _LATEST)]
        moves = [move for move in MOVES if not move.on or any(map(move.on, sheets))]
        (move,) = self.rng.choices(moves, [move.weight for move in moves])
        suited = list(filter(move.on, sheets))
        self.game_id = self.rng.choice(suited).game.id if suited else None
        where = f"phone {self.phones.index(self.phone)}, game {self.game_id}"
        self.log.append(f"{step}: {move.make.__name__} on {where}")
        with self.witness.by_hand(self.phone) if move.by_hand else nullcontext():
            await move.make(self)
