"""Everything that a user can do. To add something, write one function and mark it with `@move`.

A move is given the walk, which has the phone in hand, the game on its screen and the dice.
The app may refuse a move, as it would a user.
"""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.errors import Refused
from scorekeeper.formats.backup import read_backup, write_backup
from scorekeeper.formats.exports import FORMATS
from scorekeeper.formats.handover import read_code, write_code
from scorekeeper.formats.limits import MAX_CODE, MAX_LINK
from scorekeeper.game import attendance, entry, rearranging
from scorekeeper.game.legality import needs_redeal
from scorekeeper.game.model import new_id, now
from scorekeeper.game.turn import turn_of
from scorekeeper.rules import PRESETS, conflicts, from_mapping
from scorekeeper.session import NumberEntry
from scorekeeper.session.groups import NEW_GROUP
from scorekeeper.session.importing import evening_offered, with_length
from scorekeeper.text.dates import day_of, on_day
from tests import tables
from tests.formats.samples import read_sheet
from tests.walk import payments
from tests.walk.exchange import receive
from tests.walk.phones import DAY

# Few enough that a name which a rename has freed is soon used again.
NAMES = (*tables.NAMES[:8], "Ram", "सीता")


class Move(NamedTuple):
    make: Callable
    weight: float
    on: Callable | None  # Tells the scoresheets that it suits. None if it needs no game.
    by_hand: bool  # The user means whatever it does to this phone's numbers.


MOVES = []


def move(weight, *, on=lambda sheet: True, by_hand=True):
    def add(make):
        MOVES.append(Move(make, weight, on, by_hand))
        return make

    return add


def _some_rules(rng, seats):
    """A short game of any preset that suits the table, as a rule for stakes."""
    preset = rng.choice([rules for rules in PRESETS.values() if not conflicts(rules, seats)])
    stakes = replace(preset.stakes, on=rng.random() < 0.8, stake=rng.choice([5, 250, 1000]))
    rules = replace(preset, stakes=stakes, end=replace(preset.end, rounds=rng.randint(1, 4)))
    return replace(preset, stakes=stakes) if conflicts(rules, seats) else rules


def _a_seat(walk):
    return walk.rng.randrange(walk.game.seats)


def _a_round(walk):
    """The index of a scored round, or of the one in hand."""
    return walk.rng.randint(0, len(walk.game.rounds))


def _a_person(walk):
    return walk.rng.choice(walk.session.roster.known()).id


# Scoring


@move(1.5, on=None)
async def start(walk):
    rng = walk.rng
    seats = rng.choice([2, 2, 3, 4, 4, 4, 5])
    names, rules = rng.sample(NAMES, seats), _some_rules(rng, seats)
    walk.game_id = await walk.session.start(
        names, rules, rng.randrange(seats), join=rng.random() < 0.8
    )


@move(0.5, on=lambda sheet: sheet.tally.finished)
async def rematch(walk):
    walk.game_id = await walk.session.rematch(walk.game_id)


@move(10, on=lambda sheet: sheet.tally.is_open)
async def score(walk):
    for _tap in range(walk.rng.randint(1, 16)):
        game = walk.game
        if not walk.sheet.tally.is_open:
            return
        if needs_redeal(game.rules, game.hand):
            await walk.move(entry.redeal)
        await walk.move(entry.enter, number=tables.random_number(walk.rng, walk.game))


@move(2, on=lambda sheet: sheet.game.rounds or not sheet.tally.finished)
async def mark(walk):
    rng, game = walk.rng, walk.game
    index = min(_a_round(walk), len(game.rounds) - walk.sheet.tally.finished)
    which = rng.choice(["foul", "adjust", *["blind"] * game.rules.has_blind])
    cell = {"index": index, "seat": _a_seat(walk)}
    if which == "adjust":
        await walk.move(entry.adjust, **cell, tenths=rng.choice([0, -25, -10, 5, 20]))
    else:
        await walk.move(entry.mark, **cell, which=which, on=rng.random() < 0.8)


@move(4, on=lambda sheet: sheet.game.rounds)
async def correct(walk):
    """Change a call or share the tricks out anew, and perhaps stop half way."""
    rng, game = walk.rng, walk.game
    index, pad = rng.randrange(len(game.rounds)), NumberEntry(walk.session, game.id)
    tricks = [number or 0 for number in rng.sample(game.rounds[index].tricks, game.seats)]
    field, keys = rng.choice([("call", [rng.randint(1, 5)]), ("tricks", tricks)])
    await pad.point(index, _a_seat(walk), field)
    for key in keys[: rng.choice([1, None, None, None])]:
        await pad.enter(key)


@move(3, on=lambda sheet: sheet.game.correction)
async def cancel_correction(walk):
    await walk.move(entry.cancel_correction)


@move(3)
async def undo_or_redo(walk):
    for step in walk.rng.choices([walk.session.undo, walk.session.redo], [3, 1], k=3):
        await step(walk.game_id)


@move(0.5, on=lambda sheet: not sheet.tally.finished)
async def change_the_deal(walk):
    dealer = partial(entry.set_dealer, seat=_a_seat(walk))
    await walk.move(walk.rng.choice([entry.redeal, dealer]))


@move(3)
async def decide_the_end(walk):
    tally = walk.sheet.tally
    offered = [entry.play_on if tally.finished else entry.finish] * 2
    offered.append(entry.count_again if tally.game.uncounted else entry.abandon)
    if tally.over_after:
        offered += [entry.keep_all_rounds, partial(entry.end_after, rounds=tally.over_after)] * 2
    await walk.move(walk.rng.choice(offered))


@move(1.5)
async def change_rules(walk):
    other, rules = _some_rules(walk.rng, walk.game.seats), walk.game.rules
    shorter = replace(rules, stakes=other.stakes, end=replace(rules.end, rounds=other.end.rounds))
    chosen = walk.rng.choice([other, shorter])
    if not conflicts(chosen, walk.game.seats):
        await walk.move(entry.change_rules, rules=chosen)


@move(0.5, on=None)
async def edit_house_rules(walk):
    sets = walk.session.rule_sets
    rules = from_mapping({"name": "Ours", "stakes": {"stake": walk.rng.randint(1, 4)}})
    await (sets.delete(rules) if walk.rng.random() < 0.3 else sets.save(rules, "Ours"))


# Seats and rounds


@move(1)
async def swap_seats(walk):
    one, other = walk.rng.sample(range(walk.game.seats), 2)
    await walk.move(rearranging.swap_seats, one=one, other=other)


async def _bring_in(walk, how):
    seat, name = _a_seat(walk), walk.rng.choice(NAMES)
    await walk.session.seat(walk.game_id, name, lambda game, player: how(game, seat, player))


@move(1.5)
async def replace_player(walk):
    await _bring_in(walk, rearranging.replace_player)


@move(5, on=lambda sheet: sheet.game.rounds and not sheet.tally.finished)
async def take_over(walk):
    await _bring_in(walk, rearranging.take_over)


@move(3, on=lambda sheet: sheet.game.takeovers)
async def give_result(walk):
    seat = walk.rng.choice(walk.game.takeovers).seat
    player = walk.rng.choice(rearranging.claimants(walk.sheet.tally, seat))
    await walk.move(rearranging.give_result, seat=seat, player=player)


@move(1)
async def put_round_in(walk):
    await walk.move(rearranging.begin_forgotten_round, index=_a_round(walk))
    for _tap in range(2 * walk.game.seats - walk.rng.choice([0, 0, 0, 1])):
        await walk.move(entry.enter, number=tables.random_number(walk.rng, walk.game))


@move(1.5, on=lambda sheet: sheet.game.rounds)
async def remove_round(walk):
    await walk.move(rearranging.remove_round, index=walk.rng.randrange(len(walk.game.rounds)))


# Coming and going


def _in_play(sheet):
    return not sheet.tally.finished


@move(1.5, on=_in_play)
async def join(walk):
    start = walk.rng.choice(["zero", "lowest", "average"])
    how = partial(attendance.join, start=start, seat=walk.rng.choice([None, _a_seat(walk)]))
    await walk.session.seat(walk.game_id, walk.rng.choice(NAMES), how)


@move(2, on=_in_play)
async def sit_out_or_leave(walk):
    seat = _a_seat(walk)
    sit_out = partial(attendance.sit_out, seat=seat, out=seat not in walk.game.hand.out)
    turns = partial(attendance.take_turns, on=not walk.game.takes_turns)
    await walk.move(walk.rng.choice([sit_out, turns, partial(attendance.leave, seat=seat)]))


@move(2, on=lambda sheet: attendance.came_or_went(sheet.game))
async def leave_out(walk):
    seat = walk.rng.choice(attendance.came_or_went(walk.game))
    await walk.move(attendance.leave_out, seat=seat, out=seat not in walk.game.unplaced)


@move(1.5, on=_in_play)
async def set_cards_or_trumps(walk):
    rng, index = walk.rng, _a_round(walk)
    cards = partial(attendance.set_cards, index=index, cards=rng.choice([None, 5, 8, 13]))
    trumps = partial(attendance.set_trumps, index=index, trumps=rng.choice([None, "hearts"]))
    await walk.move(rng.choice([cards, trumps]))


@move(4, on=lambda sheet: sheet.tally.is_open and turn_of(sheet.game).rest)
async def end_count(walk):
    await walk.move(entry.end_count, how=turn_of(walk.game).rest)


@move(0.7, on=_in_play)
async def make_last_round(walk):
    await walk.move(entry.make_last_round, on=not walk.game.last_round)


# Players


@move(2)
async def rename(walk):
    roster = walk.session.roster
    free = [name for name in NAMES if not roster.matching(name)]
    await roster.rename(_a_person(walk), walk.rng.choice([*free, "Tara", "Uma"]))


@move(2)
async def merge(walk):
    """Most pairs have played each other and are refused, so it tries a few."""
    for _attempt in range(4):
        with suppress(Refused):
            await walk.session.roster.merge(_a_person(walk), _a_person(walk))
            return


@move(1)
async def take_apart(walk):
    roster = walk.session.roster
    merged = [one for head in roster.known() for one in roster.people.merged_into(head.id)]
    if merged:
        await roster.take_apart(walk.rng.choice(merged).id)


@move(1.5)
async def hide_or_remove_player(walk):
    listing = walk.rng.choice(["hidden", "shown", "removed", "removed"])
    await walk.session.roster.list_as(_a_person(walk), listing)


# Evenings


@move(0.5, on=None)
async def wait_some_days(walk):
    walk.time += walk.rng.randint(1, 3) * DAY


@move(1)
async def set_date(walk):
    stamp = on_day(walk.game.when, day_of(now()) - timedelta(walk.rng.randint(0, 3)))
    evening = await walk.session.history.evening_on(walk.game, stamp)
    await walk.move(
        lambda game: rearranging.move_to_evening(rearranging.set_date(game, stamp), evening)
    )


@move(1)
async def move_to_evening(walk):
    near = (await walk.session.groups.read()).group_of(walk.game.evening).evenings
    evenings = [new_id(walk.game.started - 1), *(one.id for one in near)]
    await walk.move(rearranging.move_to_evening, evening=walk.rng.choice(evenings))


@move(1, on=lambda sheet: sheet.game.rules.stakes.on and not sheet.game.on_account)
async def put_on_account(walk):
    await walk.move(rearranging.put_on_account)


@move(3)
async def settle_up(walk):
    await payments.settle_up(walk.session, walk.group, walk.rng)


@move(1)
async def delete(walk):
    await walk.session.delete(walk.game_id)


@move(1.5, on=None, by_hand=False)
async def put_back(walk):
    session = walk.session
    if items := session.deleted.all():
        item = walk.rng.choice(items)
        # Only a choice between two copies says anything about their numbers.
        if item.record and session.sheet(item.record.game.id):
            with walk.witness.by_hand(walk.phone):
                await session.deleted.put_back(item.id)
        else:
            await session.deleted.put_back(item.id)
        walk.game_id = item.record.game.id if item.record else walk.game_id


# Groups


async def _a_group(walk):
    return walk.rng.choice((await walk.session.groups.read()).groups).id


@move(0.7)
async def name_group(walk):
    await walk.session.groups.rename(walk.group.id, walk.rng.choice(["Family", "Office", ""]))


@move(1)
async def merge_groups(walk):
    await walk.session.groups.merge(walk.group.id, await _a_group(walk))


@move(1)
async def part_groups(walk):
    await walk.session.groups.take_apart(walk.rng.choice(walk.group.records).id)


@move(1)
async def move_evening(walk):
    group = walk.rng.choice([NEW_GROUP, await _a_group(walk)])
    await walk.session.groups.move_evening(walk.game.evening, group)


# Files and other phones


@move(1)
async def import_sheet(walk):
    """A file of this game, or a sheet that has only points."""
    rng, session, rules = walk.rng, walk.session, walk.game.rules
    data = FORMATS[rng.choice(["csv", "json", "text"])].write(walk.sheet)
    if rng.random() < 0.3 or not walk.game.rounds:
        rules = replace(PRESETS["call-break"], stakes=rules.stakes)
        data = f"{','.join(rng.sample(NAMES, 4))}\n3,2.1,4,3\n2,-5,3.1,2.1\n".encode()
    table = read_sheet(data, rules).table
    found = read_sheet(data, with_length(rules, len(table.rounds), table.length)).sheet.game
    game = replace(found, ended=rng.random() < 0.5, on_account=rng.random() < 0.5)
    day, players = day_of(now()) - timedelta(rng.randint(0, 1)), session.roster.seat(table.names)
    joins = day == day_of(now()) and rng.random() < 0.5
    offered = evening_offered(session.importer.evenings_under_way(), players, is_dated=True)
    evening = offered.evening if joins and offered and offered.is_likely else None
    await session.restore(session.importer.backup_of(game, players, day, evening))
    walk.game_id = game.id


@move(3, by_hand=False)
async def hand_over(walk):
    """The other phone is then the one in hand."""
    sender = walk.phone
    if walk.rng.random() < 0.7:
        ready = await walk.session.sender.hand_over(walk.group.id, walk.game.evening)
        backup = ready.within(walk.rng.choice([1500, 2000, MAX_LINK])) or ready.whole()
    else:
        backup = walk.session.sender.game(walk.game_id)
    walk.phone = walk.another_phone()
    await receive(walk, sender, read_code(write_code(backup, MAX_CODE)))


@move(3, on=None, by_hand=False)
async def restore_backup(walk):
    sender = walk.another_phone()
    await receive(walk, sender, read_backup(write_backup(sender.session.backup())))


@move(1, on=None, by_hand=False)
async def restart(walk):
    walk.phone.restart()
