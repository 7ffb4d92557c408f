"""Who came, went or took a seat over, in words to stand between the rounds of a sheet."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from scorekeeper.game.attendance import came_late
from scorekeeper.i18n import _
from scorekeeper.present.notes import seat_changes
from scorekeeper.present.scoresheet import Scoresheet

Change = tuple[int, str]  # The index of the round from which it holds, and its words.


def by_round(changes: Iterable[Change]) -> dict[int, str]:
    told = defaultdict(list)
    for index, words in changes:
        told[index].append(words)
    return {index: " · ".join(words) for index, words in told.items()}


def takeovers(sheet: Scoresheet) -> Iterator[Change]:
    for change in seat_changes(sheet):
        old, new = change.old.name, change.new.name
        yield change.after, _("{name} takes over from {old}", name=new, old=old)


def arrivals(sheet: Scoresheet) -> Iterator[Change]:
    game = sheet.game
    for seat in game.rounds[0].out if game.rounds else ():
        first = game.first_played(seat)
        if first is None:
            first = len(game.rounds)
            had_first_turn = first == 1 and game.takes_turns
            if seat in game.hand.out or (had_first_turn and not game.rounds[0].adjustment(seat)):
                continue
        if came_late(game, seat):
            name, start = sheet.players_in(first)[seat].name, sheet.line(first - 1).totals[seat]
            yield first, _("{name} joins on {points}", name=name, points=start.shown)


def departures(sheet: Scoresheet) -> Iterator[Change]:
    game = sheet.game
    for seat in game.away:
        back = reversed(range(len(game.rounds)))
        last = next((index for index in back if seat not in game.rounds[index].out), None)
        if last is not None and seat in game.round(last + 1).out:
            yield last + 1, _("{name} leaves", name=sheet.players_in(last)[seat].name)
