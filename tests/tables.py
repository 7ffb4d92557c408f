"""Games for tests to play with."""

import random
import time

from msgspec.structs import replace

from scorekeeper.club.library import Backup, Person
from scorekeeper.club.people import People
from scorekeeper.errors import Refused
from scorekeeper.game import attendance, entry
from scorekeeper.game.legality import needs_redeal
from scorekeeper.game.model import Round, new_game, new_id, now
from scorekeeper.game.scoring import total
from scorekeeper.game.tally import tally_of
from scorekeeper.game.turn import cursor_after, point_at, turn_of
from scorekeeper.present.scoresheet import scoresheet_of
from scorekeeper.rules import PRESETS, conflicts, from_mapping, options
from scorekeeper.rules.hands import hand_sizes, sizes_for
from scorekeeper.rules.kinds import Choice, Choices, Flag, Numbers, WordOrNumber
from scorekeeper.rules.model import SUITS

NAMES = ("Asha", "Bikash", "Chandra", "Dipa", "Eshan", "Farah", "Gita", "Hari", "Indu", "Jamal")
# Calls and tricks by seat. It ends 10.2, 7.1, 13.2, 12.3.
REFERENCE = [
    ((3, 2, 4, 3), (3, 3, 4, 3)),
    ((2, 5, 3, 2), (2, 4, 4, 3)),
    ((4, 3, 2, 3), (5, 3, 1, 4)),
    ((3, 3, 3, 2), (4, 3, 3, 3)),
    ((2, 4, 5, 2), (1, 4, 6, 2)),
]


_CALLED = {}  # By id, the name of each player that a test has made up.


def player_called(name):
    """The id of a new player, whose name the helpers below will know."""
    _CALLED[player := new_id()] = name
    return player


def people_of(*games):
    ids = dict.fromkeys(player for game in games for player in game.everyone)
    return tuple(Person(player, _CALLED[player]) for player in ids if player in _CALLED)


def backup_of(*games, **parts):
    return Backup(games, people_of(*games), **parts)


def who_played(*games):
    return People.of(people_of(*games))


def sheet_of(game):
    """The scoresheet of a game that `game_of` made."""
    return scoresheet_of(game, who_played(game))


def game_of(rounds=(), rules=None, names=NAMES[:4], first_dealer=0):
    """A game with these rounds put straight on the sheet. Rules may be a file's keys."""
    if rules is None or isinstance(rules, dict):
        rules = from_mapping(rules or {})
    players = tuple(map(player_called, names))
    game = new_game(players, rules, first_dealer)
    while now() == game.started:  # Ids of one millisecond sort at random.
        time.sleep(0.0001)
    whole = (r if isinstance(r, Round) else Round(tuple(r[0]), tuple(r[1])) for r in rounds)
    return replace(game, rounds=tuple(whole))


def tap(game, *numbers, at=None):
    """`at` is the cell that is tapped first: a round's index, a seat, and perhaps a field."""
    cursor = point_at(game, *at) if at else None
    for number in numbers:
        turn, game = turn_of(game, cursor), entry.enter(game, number, cursor)
        cursor = cursor_after(turn, game)
    return game


def play(game, calls, tricks):
    """Enter a round given by seat, in calling order as a scorer would."""
    order = game.calling_order(len(game.rounds))
    numbers = [column[seat] for column in (calls, tricks) if column for seat in order]
    return tap(game, *(number for number in numbers if number is not None))


def random_value(rng, kind):
    if isinstance(kind, Flag):
        return rng.random() < 0.5
    if isinstance(kind, Choice):
        return rng.choice(list(kind.labels))
    if isinstance(kind, Choices):
        return rng.choices(list(kind.each.labels), k=rng.randint(0, 5))
    if isinstance(kind, WordOrNumber):
        return rng.choice([*kind.labels, 0, 1, 2])
    if isinstance(kind, Numbers) and not kind.least:
        return [rng.randint(1, 8) for _ in range(rng.randint(0, 4))]
    if isinstance(kind, Numbers):
        return [rng.randint(0, 6) for _ in range(kind.most)]
    low = round(max(kind.low, -3) * kind.scale)
    high = round(kind.high * kind.scale)
    reach = high if rng.random() < 0.1 else 12 * kind.scale
    return kind.write(rng.randint(low, min(high, low + reach)))


def random_rules(rng, seats=4):
    """Any playable rules in which the calls can reach their least total with room to spare."""
    while True:
        rules = rng.choice(list(PRESETS.values()))
        for option in options().values():
            if rng.random() < 0.35:
                rules = option.set(rules, random_value(rng, option.spec.kind))
        if not conflicts(rules, seats) and all(
            roomy(rules, seats, tricks) for tricks in hand_sizes(rules.deal, seats)
        ):
            return rules


def roomy(rules, seats, tricks):
    """Whether modest calls stand often enough that a test does not redeal for ever."""
    calls = sorted(rules.legal_calls(tricks))[:4]
    usual = seats * sum(calls) / len(calls)
    return rules.calls.min_total <= usual + 1 and not 0 < rules.calls.max_total < usual + 3


def random_number(rng, game):
    """A likely next key: a modest call, or tricks that will add up."""
    turn = turn_of(game)
    if turn.spot.field == "call":
        legal = sorted(turn.legal)
        return rng.choice(legal[:4] if rng.random() < 0.8 else legal)
    if turn.completes is not None:
        return turn.completes
    left = turn.hand.tricks - total(turn.round.tricks)
    return max(0, min(left, (turn.round.calls[turn.spot.seat] or 3) + rng.randint(-1, 2)))


def play_random(rng, game, rounds):
    """Play that many more rounds through the pad, with marks now and then."""
    wanted = len(game.rounds) + rounds
    while len(game.rounds) < wanted:
        if needs_redeal(game.rules, game.hand):
            game = entry.redeal(game)
        turn, luck = turn_of(game), rng.random()
        seat = turn.spot.seat
        if luck < 0.01:
            game = entry.mark(game, turn.index, seat, "foul", True)
        elif luck < 0.02:
            game = entry.adjust(game, turn.index, seat, rng.randint(-30, 30))
        elif luck < 0.06 and turn.spot.field == "call" and game.rules.has_blind:
            possible = bool(game.rules.legal_calls(turn.hand.tricks, blind=True))
            possible &= not game.rules.calls.hook or seat != turn.dealer
            game = entry.mark(game, turn.index, seat, "blind", possible)
        game = entry.enter(game, random_number(rng, game))
    return game


def random_change(rng, game):
    """Somebody comes, sits out or goes, or the hand changes. The same game if that is refused."""
    seat, index = rng.randrange(game.seats), len(game.rounds)
    start, chair = rng.choice(["zero", "lowest", "average"]), rng.randint(0, game.seats)
    taken = {_CALLED.get(player) for player in game.everyone}
    name = next((name for name in NAMES if name not in taken), "Kiran")
    moves = [
        lambda: attendance.join(game, player_called(name), start, chair),
        lambda: attendance.sit_out(game, seat, seat not in game.hand.out),
        lambda: attendance.leave(game, seat),
        lambda: attendance.take_turns(game, not game.takes_turns),
        lambda: attendance.leave_out(game, rng.choice(attendance.came_or_went(game) or [seat])),
        lambda: attendance.set_cards(game, index, rng.randint(1, 8)),
        lambda: attendance.set_trumps(game, index, rng.choice(list(SUITS))),
    ]
    try:
        changed = rng.choice(moves)()
    except Refused:
        return game
    playing, staying = len(changed.hand.playing), max(2, len(changed.present) - changed.takes_turns)
    hands = [(staying, n) for n in sizes_for(game.rules.deal, changed.plan.starters, staying)]
    hands.append((playing, changed.dealt(len(changed.rounds)).tricks))
    return changed if all(roomy(game.rules, *hand) for hand in hands) else game


def play_changing(rng, game, rounds):
    """Play that many more rounds, at a table that changes between them."""
    for _round in range(rounds):
        for _change in range(rng.randint(0, 3)):
            game = random_change(rng, game)
        game = play_random(rng, game, 1)
    return game


def random_game(seed, rounds=None):
    """With an odd seed, people come and go and the table sets some hands."""
    rng = random.Random(seed)
    seats = rng.randint(2, 10)
    game = game_of((), random_rules(rng, seats), NAMES[:seats], rng.randrange(seats))
    playing = play_changing if seed % 2 else play_random
    return playing(rng, game, rng.randint(1, 8) if rounds is None else rounds)


def totals(game):
    return [tenths / 10 for tenths in tally_of(game).totals]


def places(tally):
    return tuple(side.place for side in tally.by_seat)


def amounts(tally):
    """Each seat's money in hundredths, or None where no money moves."""
    return [side.money for side in tally.by_seat] if tally.has_money else None


def winners(sheet):
    return tuple(player.name for player in sheet.winners)
