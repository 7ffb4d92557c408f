"""Phones that exchange nothing but hand-overs never disagree about money in silence.

The model knows nothing of digests or budgets. A phone is due to know every fact that its senders
were due to know, and its balances are then a plain sum over those facts.
"""

import asyncio
from collections import Counter
from contextlib import suppress
from functools import partial
from itertools import count, permutations
from random import Random
from typing import NamedTuple

import pytest

from scorekeeper.club.settling import Debt
from scorekeeper.errors import Refused
from scorekeeper.formats.handover import read_code, write_code
from scorekeeper.formats.limits import MAX_CODE
from scorekeeper.game import entry
from scorekeeper.game.edits import unseen
from scorekeeper.rules import from_mapping
from scorekeeper.session.groups import NEW_GROUP
from scorekeeper.session.receiving import Agreement
from tests.tables import NAMES
from tests.walk.phones import DAY, SECOND, YEAR, Phone, living_in

RULES = from_mapping({"end": {"rounds": 1}, "stakes": {"on": True}})
NUMBERS = (5, 4, 3, 1) * 2
BY_PLACE = 6000, -1000, -2000, -3000
BUDGETS = 800, 1000, 1300, 2000


class Played(NamedTuple):
    id: str
    evening: str
    seats: tuple[str, ...]  # The first wins, unless a correction takes her to the bottom.


class Corrected(NamedTuple):
    id: str
    serial: int
    is_last: bool


class Deleted(NamedTuple):
    id: str
    seen: frozenset  # The corrections that the phone had. Any other brings the game back.


class Paid(NamedTuple):
    after: str
    forgiven: bool
    at: int
    id: str
    evening: str
    payer: str
    payee: str
    money: int


class Unticked(NamedTuple):
    id: str


def of_kind(kind, facts):
    return sorted(fact for fact in facts if type(fact) is kind)


def standing_games(facts):
    """Each game that is not deleted, with its players from first to last."""
    for game in of_kind(Played, facts):
        fixes = [fix for fix in of_kind(Corrected, facts) if fix.id == game.id]
        if not any(one.id == game.id and one.seen >= set(fixes) for one in of_kind(Deleted, facts)):
            turned = fixes and fixes[-1].is_last
            yield game._replace(seats=(*game.seats[1:], game.seats[0])) if turned else game


def balances_by(facts, evenings):
    games = [game for game in standing_games(facts) if game.evening in evenings]
    payments = [
        paid
        for paid in of_kind(Paid, facts)
        if paid.evening in evenings and Unticked(paid.id) not in facts
    ]
    balance = Counter()
    # A game sorts by its id, and a payment just behind the game that it came after.
    for one in sorted([*games, *payments], key=lambda one: (one[0], type(one) is Paid, one)):
        if type(one) is Played:
            balance.update(dict(zip(one.seats, BY_PLACE, strict=True)))
        else:
            owed = max(0, min(-balance[one.payer], balance[one.payee]))
            money = min(one.money, owed) if one.forgiven else one.money
            balance.update({one.payer: money, one.payee: -money})
    return {name: money for name, money in balance.items() if money}


def balances(group):
    return {player.name: money for player, money in group.account.balances.items()}


def groups(phone):
    return phone.session.groups.now().groups


class World:
    def __init__(self, seed, clock_errors):
        self.rng, self.ids, self.time = Random(seed), Random(seed), 57 * YEAR
        self.phone, self.serials = None, count()
        self.phones = [Phone(error) for error in clock_errors]
        self.due = {phone: set() for phone in self.phones}
        self.scorer_of = {}  # One phone corrects each game, so that no copies are in dispute.
        self.fixes = {}  # By game: each correction, with the game's edits just after it.
        self.seen = Counter()

    def time_ns(self):
        self.time += SECOND // 1000
        return self.time + (self.phone.clock_error if self.phone else 0)

    @property
    def session(self):
        return self.phone.session

    def note(self, fact):
        self.due[self.phone].add(fact)

    def a_group(self):
        return self.rng.choice(groups(self.phone))

    def later_games(self):
        """All but the first of each evening, which stays."""
        evenings = (evening for group in groups(self.phone) for evening in group.evenings)
        return [one.game for e in evenings for one in e.results if one.game.id != e.id]

    async def play(self, names=None):
        names = names or self.rng.sample(NAMES[:5], 4)
        group = self.a_group().id if groups(self.phone) else None
        key = await self.session.start(names, RULES, 3, group=group)
        for number in NUMBERS:
            await self.session.move(key, partial(entry.enter, number=number))
        self.scorer_of[key] = self.phone
        self.note(Played(key, self.session.sheet(key).game.evening, tuple(names)))

    async def next_week(self):
        self.time += 7 * DAY
        await self.play()

    async def pay(self):
        rng, group = self.rng, self.a_group()
        paid = Debt(*rng.sample(group.members, 2), 500 * rng.randint(1, 9))
        if group.account.debts and rng.random() < 0.7:
            paid = rng.choice(group.account.debts)
        with suppress(Refused):  # More than can be forgiven.
            forgiven = rng.random() < 0.3
            keys = await self.session.payments.note(group.id, paid, forgiven=forgiven)
            for one in map(self.session.groups.now().payments.get, keys):
                names = paid.payer.name, paid.payee.name
                self.note(Paid(one.after, forgiven, one.at, one.id, one.evening, *names, one.money))

    async def untick(self):
        if payments := self.a_group().payments:
            await self.session.payments.untick(key := self.rng.choice(payments).id)
            self.note(Unticked(key))

    async def correct(self):
        if games := [one for one in self.session.games() if self.scorer_of[one.id] is self.phone]:
            game = self.rng.choice(games)
            tenths = 0 if game.rounds[0].adjust else -45
            await self.session.move(game.id, partial(entry.adjust, index=0, seat=0, tenths=tenths))
            fix = Corrected(game.id, next(self.serials), bool(tenths))
            self.note(fix)
            self.fixes.setdefault(game.id, []).append((fix, self.session.sheet(game.id).game.edits))

    async def delete(self):
        if games := self.later_games():
            game = self.rng.choice(games)
            # The phone may not have all that it is due, so its own copy says what it has seen.
            seen = (
                fix for fix, edits in self.fixes.get(game.id, ()) if not unseen(edits, game.edits)
            )
            await self.session.delete(game.id)
            self.note(Deleted(game.id, frozenset(seen)))

    async def move_evening(self):
        evening = self.rng.choice(self.a_group().evenings).id
        target = self.rng.choice([NEW_GROUP, self.a_group().id, self.a_group().id])
        await self.session.groups.move_evening(evening, target)

    async def merge_or_part(self):
        group = self.a_group()
        if len(group.records) > 1 and self.rng.random() < 0.5:
            await self.session.groups.take_apart(self.rng.choice(group.records).id)
        else:
            await self.session.groups.merge(group.id, self.a_group().id)

    async def restart(self):
        self.phone.restart()

    async def hand_over(self):
        taker = self.rng.choice([one for one in self.phones if one is not self.phone])
        await self.send(self.phone, taker, self.rng.choice(BUDGETS))

    async def send(self, giver, taker, letters=None):
        """Each of the giver's groups, its latest evening first. Gives what the taker is told."""
        told = []
        for group in groups(giver):
            self.phone = giver
            evening = group.evenings[-1].id if group.evenings else None
            ready = await self.session.sender.hand_over(group.id, evening)
            sent = (ready.within(letters) if letters else None) or ready.whole()
            self.seen["partial" if sent.remainder else "whole"] += 1
            self.phone = taker
            backup = read_code(write_code(sent, MAX_CODE))
            done = await self.session.restore(backup)
            assert not done.disputed
            await self.session.restorer.settle_deletions(done.deleted_there, delete=True)
            for doubt in done.ticked_twice:
                await self.session.payments.settle_doubt(doubt, same_money=False)
            told.append(await self.session.receiver.agreement(backup))
        self.due[taker] |= self.due[giver]
        return told

    def check(self, phone):
        club, facts = phone.session.groups.now(), self.due[phone]
        if not all(group.is_complete for group in club.groups):
            self.seen["incomplete"] += 1
            return
        self.seen["complete"] += 1
        assert {game.id for game in phone.session.games()} == {g.id for g in standing_games(facts)}
        for group in club.groups:
            evenings = {key for key in club.placings if club.group_of(key) is group}
            assert balances(group) == balances_by(facts, evenings)
        standing = {one.id for one in of_kind(Paid, facts) if Unticked(one.id) not in facts}
        assert {key for key, one in club.payments.items() if not one.unticked} == standing

    async def begin(self):
        self.phone = first = self.phones[0]
        await self.play(NAMES[:4])
        if len(self.phones) > 2:  # Three who each add the fifth player can leave two of her.
            await self.play(NAMES[1:5])
        for other in self.phones[1:]:
            await self.send(first, other)


async def anything(world, rearranging):
    weights = {
        world.play: 5,
        world.next_week: 2,
        world.pay: 4,
        world.untick: 1,
        world.correct: 2,
        world.delete: 1.5,
        world.restart: 0.5,
        world.hand_over: 4,
        world.move_evening: rearranging,
        world.merge_or_part: rearranging,
    }
    await world.begin()
    for _step in range(90):
        world.phone = world.rng.choice(world.phones)
        world.time += 60 * SECOND
        await world.rng.choices(list(weights), list(weights.values()))[0]()
        world.check(world.phone)

    for _time in range(2):
        for giver, taker in permutations(world.phones, 2):
            await world.send(giver, taker)
    for giver, taker in permutations(world.phones, 2):
        assert set(await world.send(giver, taker, 1000)) == {Agreement()}
        assert all(group.is_complete for group in groups(taker))
        world.check(taker)
        ours, theirs = ({g.id: g.account.debts for g in groups(one)} for one in (giver, taker))
        assert ours == theirs


@pytest.mark.parametrize("seed", range(24))
def test_each_account_is_right_or_says_that_it_is_incomplete_and_all_end_equal(seed):
    world = World(seed, [(0, 0), (0, 0, 0), (0, 3 * DAY, -YEAR)][seed % 3])
    with living_in(world):
        asyncio.run(anything(world, rearranging=1.5 * (seed % 2)))
    assert world.seen["partial"] and world.seen["complete"]


async def every_week(world):
    """Whoever has the pad hands it on, and the new scorer notes payments and mends slips."""
    await world.begin()
    holder, taker = world.phones
    for _week in range(20):
        world.phone = holder
        await world.next_week()
        for giver, phone in (holder, taker), (taker, holder):
            assert await world.send(giver, phone, 2000) == [Agreement()]
            world.check(phone)
            happenings = [world.play, world.pay, world.correct, world.untick, world.delete]
            for happen in world.rng.choices(happenings, [5, 4, 1, 1, 1], k=4):
                await happen()


@pytest.mark.parametrize("seed", range(6))
def test_a_table_that_hands_over_every_week_sees_no_alarm(seed):
    world = World(seed, [(0, 0), (0, 300 * SECOND), (0, -3600 * SECOND)][seed % 3])
    with living_in(world):
        asyncio.run(every_week(world))
    assert world.seen["partial"] > 20
