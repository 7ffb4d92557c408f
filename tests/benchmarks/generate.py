"""Seeded games for the benchmarks: a club that has met for years."""

import random
from itertools import islice

from msgspec.structs import replace

from scorekeeper.club.library import Payment
from scorekeeper.game.legality import as_scored, calls_problem
from scorekeeper.game.model import Game, Plan, Round
from scorekeeper.game.tally import tally_of
from scorekeeper.game.undo import Record
from scorekeeper.rules import PRESETS, USUAL_SEATS, Rules, from_mapping
from scorekeeper.rules.presets import CARD_GAMES
from scorekeeper.storage import DiskFolder, Store
from tests.tables import people_of, player_called

ROUNDS = 5
_MINUTE = 60_000
_DAY = 24 * 60 * _MINUTE
_LAST_EVENING = 1_767_290_400_000  # 1 January 2026, so that a game started today is the newest.
_YEARS = 6
_CLUB = [
    player_called(f"{name} {initial}".strip())
    for name in ("Asha", "Bikash", "Chandra", "Dipa", "Eshan", "Farah", "लक्ष्मी", "रमेश", "সুমন")
    for initial in ("", "K", "S", "T")
]
_HOUSE_RULES = [
    from_mapping({"name": "For stakes", "stakes": {"on": True, "stake": 5}}),
    from_mapping({"name": "Blind", "blind": {"on": True, "min_call": 4}, "stakes": {"on": True}}),
    from_mapping({"name": "Forty-one", "points": {"per_call": 10, "per_extra": 1}}),
]
_RULES = [
    Rules(),
    *(PRESETS[key] for game in CARD_GAMES[:2] for key in game.presets),
    *_HOUSE_RULES,
]


def store_of(path, games, seed):
    """Fill an empty data folder with that many games, about 2% of them left unfinished.

    The last one is finished, and is the one that was last open. Gives the games, oldest first.
    """
    rng = random.Random(seed)
    played = list(islice(_evenings(rng, games), games))
    left = {game.id for game in played[:-1] if rng.random() < 0.02}
    played = [_left_unfinished(rng, game) if game.id in left else game for game in played]

    store = Store(DiskFolder(path))
    store.archive(game for game in played if game.id not in left)
    for game in played:
        if game.id in left:
            store.save(Record(game))
    if played:
        store.save_people(
            replace(person, last_played=game.started)
            for game in played
            for person in people_of(game)
        )
        store.change_settings(open_game=played[-1].id)
    return played


def club_nights(path, evenings, seed, people=16, games=12):
    """Fill an empty data folder with a club's evenings for stakes, at tables drawn afresh.

    After each, a few payments are made that are none of those suggested.
    """
    rng = random.Random(seed)
    club, played, payments = _club(rng)[:people], [], []
    for week in range(evenings):
        at = _LAST_EVENING - (evenings - week) * 7 * _DAY
        tables = (tuple(rng.sample(club, USUAL_SEATS)) for _game_number in range(games))
        tonight = [
            _game(rng, table, _HOUSE_RULES[0], ROUNDS, at + number * 10 * _MINUTE)
            for number, table in enumerate(tables)
        ]
        evening, last = tonight[0].id, tonight[-1]
        played += [replace(game, evening=evening, ended=True) for game in tonight]
        for paid in range(last.updated, last.updated + 8):
            payer, payee = rng.sample(club, 2)
            money, forgiven = 500 * rng.randint(1, 9), rng.random() < 0.1
            payments.append(
                Payment(_id(rng, paid), payer, payee, money, paid, evening, last.id, forgiven)
            )
    store = Store(DiskFolder(path))
    store.archive(played)
    store.save_people(people_of(*played))
    store.save_payments(payments)


def game_of_length(rounds, seed):
    """A game with no set end, that many rounds on its sheet, and an empty round in hand."""
    rng = random.Random(seed)
    rules = from_mapping({"end": {"rounds": 0}})
    return _game(rng, tuple(_club(rng)[:USUAL_SEATS]), rules, rounds, _LAST_EVENING + _DAY)


def _id(rng, at):
    return f"{at:012x}{rng.getrandbits(32):08x}"


def _club(rng):
    return rng.sample(_CLUB, len(_CLUB))


def _evenings(rng, games):
    club = _club(rng)
    keenness = [1 / rank for rank in range(1, len(club) + 1)]
    step = min(2 * _DAY, _YEARS * 365 * _DAY // max(1, games))
    at = _LAST_EVENING - games * step
    while True:
        seats = rng.choice([USUAL_SEATS] * 16 + [2, 3, 5, 6])
        table = {}
        while len(table) < seats:
            table[rng.choices(club, keenness)[0]] = None
        rules, evening, count = rng.choice(_RULES), None, rng.randint(1, 6)
        for number in range(count):
            started = at + number * min(step, 25 * _MINUTE)
            game = _game(rng, tuple(table), rules, ROUNDS, started)
            evening = evening or game.id
            yield replace(game, evening=evening, ended=not tally_of(game).finished)
        at += count * step


def _game(rng, players, rules, rounds, started):
    game_id, seats = _id(rng, started), len(players)
    return Game(
        game_id,
        players,
        rules,
        hand=Round.empty(seats),
        evening=game_id,
        started=started,
        updated=started + rounds * 4 * _MINUTE,
        revision=rounds * seats * 2,
        first_dealer=rng.randrange(seats),
        on_account=True,
        edits={
            f"{rng.getrandbits(32):08x}": "".join(
                f" {n + 1}:c0c1c2c3t0t1t2t3" for n in range(rounds)
            )
        },
        rounds=tuple(likely_round(rng, rules, index, seats) for index in range(rounds)),
    )


def likely_round(rng, rules, index, seats):
    hand = Plan(rules, seats).hand(index, Round.empty(seats))
    low, high = min(rules.calls.min, hand.tricks), min(rules.calls.max, hand.tricks)
    while True:
        takers = rng.choices(range(seats), k=hand.tricks)
        tricks = tuple(takers.count(seat) for seat in range(seats))
        calls = tuple(min(high, max(low, took + rng.choice((-1, -1, 0, 0, 1)))) for took in tricks)
        round = Round(calls, tricks)
        if not calls_problem(rules, hand, round):
            break
    seat, luck = rng.randrange(seats), rng.random()
    if luck < 0.01:
        round = replace(round, foul=(seat,))
    elif luck < 0.04:
        round = replace(round, corrected=(seat,))
    elif luck < 0.3 and rules.blind.on and calls[seat] >= rules.blind.min_call:
        round = replace(round, blind=(seat,))
    return as_scored(rules, hand, round)


def _left_unfinished(rng, game):
    """Stopped with the calls of a round in."""
    while True:
        stop = rng.randrange(ROUNDS)
        hand = replace(game.hand, calls=game.rounds[stop].calls)
        left = replace(game, rounds=game.rounds[:stop], hand=hand, ended=False)
        if not tally_of(left).finished:
            return left
