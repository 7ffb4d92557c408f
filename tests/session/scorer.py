"""A session on a real folder, driven without an event loop in sight."""

import asyncio
from functools import partial

from scorekeeper.club.statistics import careers
from scorekeeper.formats.backup import read_backup, write_backup
from scorekeeper.game import entry
from scorekeeper.rules import Rules
from scorekeeper.session import NumberEntry, Session
from scorekeeper.storage import DiskFolder
from tests.tables import NAMES


class Scorer:
    def __init__(self, path, folder=DiskFolder):
        self.path, self._folder = path, folder
        self.restart()

    def restart(self):
        self.session = Session(self._folder(self.path))
        return self.session

    def start(self, names=NAMES[:4], rules=None):
        """The last seat deals first, so round 1 is entered in seat order."""
        self.id = asyncio.run(self.session.start(names, rules or Rules(), len(names) - 1))
        return self.id

    def move(self, move, **arguments):
        asyncio.run(self.session.move(self.id, partial(move, **arguments)))

    def tap(self, *numbers):
        for number in numbers:
            self.move(entry.enter, number=number)

    def correct(self, index, *numbers, seat=0, field=None):
        """Tap a cell, then keys."""
        pad = NumberEntry(self.session, self.id)
        asyncio.run(pad.point(index, seat, field))
        for number in numbers:
            if pad.turn and pad.turn.is_mended:  # The pad waits for a cell to be tapped.
                asyncio.run(pad.point(index, pad.turn.spot.seat, pad.turn.spot.field))
            asyncio.run(pad.enter(number))

    def play(self, rounds):
        for calls, tricks in rounds:
            order = self.game.calling_order(len(self.game.rounds))
            self.tap(*(numbers[seat] for numbers in (calls, tricks) for seat in order))

    @property
    def sheet(self):
        return self.session.sheet(self.id)

    @property
    def game(self):
        return self.sheet.game

    def names_in(self, game):
        return self.session.scoresheet(game).names

    def career(self, player_id, results):
        """Of a player who has played one card game."""
        (career,) = careers(self.session.roster.people, player_id, results).values()
        return career

    def receive(self, other):
        """Restore the other phone's backup, through a real file's bytes."""
        return self.restore(write_backup(other.session.backup()))

    @property
    def group(self):
        """The one that Home follows."""
        return asyncio.run(self.session.groups.read()).current

    def hand_over(self, evening=None):
        """Of that evening's group, or else of this game's."""
        evening = evening or self.game.evening
        group = self.session.groups.now().group_of(evening)
        return asyncio.run(self.session.sender.hand_over(group.id, evening))

    def restore(self, data):
        return asyncio.run(self.session.restore(read_backup(data)))

    def person(self, name):
        return next(person for person in self.session.roster.known() if person.name == name)

    @property
    def people(self):
        return sorted(person.name for person in self.session.roster.known())
