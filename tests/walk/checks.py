"""What must hold after every step, and at the end of a walk."""

from itertools import permutations

from msgspec import json

from scorekeeper.formats.backup import read_backup, write_backup
from scorekeeper.formats.handover import read_code, write_code
from scorekeeper.formats.limits import MAX_CODE
from scorekeeper.game.cells import entered
from tests.walk import readers
from tests.walk.exchange import receive
from tests.walk.payments import debts
from tests.walk.phones import Phone
from tests.walk.witness import numbers_on

_PDF_SHARE = 0.01  # A PDF takes as long as dozens of steps.


def same(found, expected, what):
    """Says where two dictionaries differ."""
    keys = [key for key in {**found, **expected} if found.get(key) != expected.get(key)]
    lines = (f"{key}:\n  {found.get(key)}\n  expected\n  {expected.get(key)}" for key in keys[:3])
    assert not keys, "\n".join([what, *lines])


def _games(session, games=None, *, numbered=True):
    """Each game's entries, players and money. `numbered` tells namesakes apart."""
    found, people = {}, session.roster.people
    for game in session.games() if games is None else games:
        sheet = session.scoresheet(game)
        names = [one.name if numbered else people.names[one.id] for one in sheet.cast]
        owners = [sheet.cast.index(one) for one in sheet.players]
        found[game.id, "entries"] = json.encode(entered(game))
        found[game.id, "names"] = names, owners
        found[game.id, "money"] = [side.money for side in sheet.tally.sides]
    return found


async def _state(session):
    people = sorted((person.name, person.listing) for person in session.roster.known())
    # A restore makes one of two sets that are the same in all but their ids.
    sets = {json.encode(one.rules) for one in session.backup().rule_sets}
    groups = {
        ("group", group.id): (group.name, [one.id for one in group.evenings], debts(group))
        for group in (await session.groups.read()).groups
    }
    return _games(session) | groups | {"people": people, "rule sets": sets}


async def _on_an_empty_phone(backup):
    session = Phone().session
    restored = await session.restore(backup)
    assert not restored.unread, restored.unread
    return session


async def survives_a_restart(phone):
    def kept(session):
        steps = {game.id: session.steps(game.id) for game in session.games()}
        backup = session.backup()
        parts = {field: getattr(backup, field) for field in backup.__struct_fields__}
        return parts | {"undo and redo": steps, "deleted": session.deleted.all()}

    restarted = Phone(files=phone.folder.files).session
    same(kept(restarted), kept(phone.session), "After a restart")
    assert not restarted.damage


async def backup_restores(session):
    other = await _on_an_empty_phone(read_backup(write_backup(session.backup())))
    same(await _state(other), await _state(session), "From a backup")


async def code_restores(session, evening):
    group = (await session.groups.read()).group_of(evening)
    sent = (await session.sender.hand_over(group.id, evening)).whole()
    other = await _on_an_empty_phone(read_code(write_code(sent, MAX_CODE)))
    ours, theirs = (
        _games(one, one.history.stored_evening(evening), numbered=False) for one in (session, other)
    )
    same(theirs, ours, "From a hand-over code")
    received = (await other.groups.read()).group_of(evening)
    assert _balances(received) == _balances(group), "A hand-over changes a balance"
    assert received.is_complete == group.is_complete


def _balances(group):
    return {player.id: money for player, money in group.account.balances.items()}


def result_is_fair(sheet):
    game, seats = sheet.game, sheet.by_seat
    assert len(set(sheet.names)) == game.seats, f"Two seats have one name: {sheet.names}"
    assert sum(standing.side.money for standing in seats) == 0, "Money does not add up to zero"
    for seat, (player, standing) in enumerate(zip(sheet.players, seats, strict=True)):
        rounds = (index for index, round in enumerate(game.rounds) if seat not in round.out)
        played = {sheet.players_in(index)[seat] for index in rounds}
        # Until the game is over, whoever has just sat down stands where the seat does.
        if player not in played and (sheet.tally.finished or not game.rounds):
            assert not standing.place, (
                f"{player.name} has the place of a seat that she never played"
            )
            assert not standing.money, (
                f"{player.name} has the money of a seat that she never played"
            )


def formats_agree(sheet):
    formats = [readers.from_json, readers.from_csv, readers.from_text, readers.from_chat]
    formats += [readers.from_xlsx, *[readers.from_history_csv] * sheet.tally.counts]
    found = {read.__name__: read(sheet) for read in formats}
    same(found, dict.fromkeys(found, readers.from_sheet(sheet)), "The formats disagree")


def pdf_agrees(sheet):
    text, sides = readers.pdf_text(sheet), sheet.tally.by_seat
    # Shaped letters do not come back out of a PDF in the order that they were typed.
    assert all(name in text for name in sheet.names if name.isascii()), text
    assert readers.pdf_figures(text, "Total") == [side.total / 10 for side in sides], text
    money = [side.money / 100 for side in sides if side.amount]
    assert readers.pdf_figures(text, "Money") == money, text


async def after_a_step(walk):
    """On the phone in hand. What is exactly as it was when it was last checked is passed over."""
    phone, session, sheet = walk.phone, walk.session, walk.sheet
    if walk.is_new("files", phone, *phone.folder.files.values()):
        for game in session.games():
            result_is_fair(session.scoresheet(game))
        await backup_restores(session)
        if sheet:
            await code_restores(session, sheet.game.evening)
    await survives_a_restart(phone)
    if sheet and walk.is_new("sheet", json.encode(entered(sheet.game)), sheet.cast):
        formats_agree(sheet)
        if walk.rng.random() < _PDF_SHARE and sheet.game.rounds:
            pdf_agrees(sheet)


async def _exchange_all(walk):
    for phone, sender in permutations(walk.phones, 2):
        walk.phone = phone
        await receive(walk, sender, read_backup(write_backup(sender.session.backup())))
    return [await _state(phone.session) for phone in walk.phones]


async def at_the_end(walk):
    """All phones come to agree and then stay so, and no number was lost unasked."""
    await _exchange_all(walk)
    first, *others = await _exchange_all(walk)
    disputes = walk.disputes
    for state in (*others, *await _exchange_all(walk)):
        same(state, first, "The phones disagree")
    assert walk.disputes == disputes, "A question was asked again"

    for phone in walk.phones:
        groups = (await phone.session.groups.read()).groups
        assert all(group.is_complete for group in groups), "An account stays incomplete"

    final, owed = numbers_on(walk.phone), walk.witness.must_stay()
    same({cell: {final.get(cell)} for cell in owed}, owed, "A number was lost")
    for game in walk.session.games():
        result_is_fair(walk.session.scoresheet(game))
