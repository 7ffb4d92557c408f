"""Who waits for a seat between an evening's games, and who gives way."""

from collections import Counter, deque
from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.club.library import Bench
from scorekeeper.club.people import People, Player
from scorekeeper.game.model import Game
from scorekeeper.game.tally import Tally


class Change(NamedTuple):
    """From one game's table to the next."""

    leaving: tuple[Player, ...] = ()
    coming: tuple[Player, ...] = ()


def table_after(people: People, game: Game) -> list[Player]:
    """Those who are still at the table, in the order of their seats."""
    return [people.player(key) for seat, key in enumerate(game.players) if seat not in game.away]


def waiting(people: People, game: Game, evening: Sequence[Tally], bench: Bench) -> list[Player]:
    """The longest wait first: those who have yet to play, and then by when each last did.

    Nobody waits who left a game, has gone home, or sits at another table.
    """
    queue = dict.fromkeys(map(people.player, bench.added))
    for tally in evening:
        other = tally.game
        is_elsewhere = other.id != game.id and not tally.finished and bool(other.rounds)
        absent = other.players if is_elsewhere else [other.players[seat] for seat in other.away]
        for key in reversed(other.everyone):  # One who gave up her seat has waited longer.
            queue.pop(player := people.player(key), None)
            if key not in absent or (key in bench.added and not is_elsewhere):
                queue[player] = None
    unavailable = {*table_after(people, game), *map(people.player, bench.gone)}
    return [player for player in queue if player not in unavailable]


def usual_change(
    people: People, tally: Tally, evening: Sequence[Tally], queue: Sequence[Player]
) -> Change:
    """Last place gives way, unless somebody has left. In a tie, whoever has played more does."""
    game = tally.game
    if game.away:
        return Change((), tuple(queue[: len(game.away)]))
    games = Counter(people.player(key) for one in evening for key in one.game.players)

    def due_out(seat: int) -> tuple[int, int, int]:
        side = tally.side_of(seat)
        played = sum(games[people.player(game.players[partner])] for partner in side.seats)
        return side.place, played, games[people.player(game.players[seat])]

    last = tally.side_of(max(range(game.seats), key=due_out))
    seats = sorted(last.seats, key=due_out, reverse=True)[: len(queue)]
    return Change(
        tuple(people.player(game.players[seat]) for seat in seats), tuple(queue[: len(seats)])
    )


def next_table(people: People, game: Game, change: Change) -> tuple[list[Player], int]:
    """The next game's players, each newcomer in a seat that fell free, and who deals first."""
    coming, table, dealer = deque(change.coming), list[Player](), 0
    next_dealer = game.dealer(len(game.rounds))
    for seat, player in enumerate(map(people.player, game.players)):
        if seat == next_dealer:
            dealer = len(table)
        if seat not in game.away and player not in change.leaving:
            table.append(player)
        elif coming:
            table.append(coming.popleft())
    return [*table, *coming], dealer
