"""The walk's own account of every number entered, and of which phones have heard of it.

A number may go only where someone who had heard of it changed it, or answered a question about it.
"""

from collections import defaultdict
from contextlib import contextmanager, suppress
from itertools import count

from scorekeeper.errors import Refused


def numbers(*games):
    return {
        (game.id, index, field, seat): number
        for game in games
        for index, round in enumerate((*game.rounds, game.hand))
        for field in ("call", "tricks")
        for seat, number in enumerate(round.numbers(field))
        if number is not None
    }


def numbers_on(phone):
    return numbers(*phone.session.games())


class Witness:
    def __init__(self):
        self._entries = defaultdict(dict)  # By cell: each number that must stay, by its serial.
        self._heard = defaultdict(set)  # Serials, by phone.
        self._serials = count()

    @contextmanager
    def by_hand(self, phone):
        """The scorer means what happens here to the numbers that this phone has heard of."""
        before = numbers_on(phone)
        with suppress(Refused):
            yield
        self.chose(phone, numbers_on(phone), over=before)

    def chose(self, phone, chosen, *, over):
        heard = self._heard[phone]
        for cell in chosen.keys() | over.keys():
            if chosen.get(cell) != over.get(cell):
                entries = {s: n for s, n in self._entries[cell].items() if s not in heard}
                if cell in chosen:
                    entries[serial := next(self._serials)] = chosen[cell]
                    heard.add(serial)
                self._entries[cell] = entries

    def told(self, phone, sender, game_ids):
        """The phone has heard all that the sender knows of these games."""
        sent = {s for cell, found in self._entries.items() if cell[0] in game_ids for s in found}
        self._heard[phone] |= self._heard[sender] & sent

    def must_stay(self):
        return {cell: set(found.values()) for cell, found in self._entries.items() if found}
