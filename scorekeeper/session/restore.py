"""Merging a checked backup into what is here."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from scorekeeper.game import undo
from scorekeeper.game.library import Backup, Settings
from scorekeeper.game.model import Game
from scorekeeper.game.sheet import sheet_of
from scorekeeper.session.pacing import Progress, Slice
from scorekeeper.session.roster import Roster, seated
from scorekeeper.session.rule_sets import RuleSets
from scorekeeper.session.saving import Saver
from scorekeeper.storage.store import ARCHIVE_SIZE, Store


@dataclass
class Restored:
    added: int = 0
    updated: int = 0  # The file's copy was newer. Undo in that game brings ours back.
    same: int = 0
    kept: int = 0  # Ours is newer, or the two went different ways.
    players: int = 0
    rule_sets: int = 0
    settings: bool = False


async def restore(
    store: Store,
    saver: Saver,
    roster: Roster,
    rule_sets: RuleSets,
    backup: Backup,
    progress: Progress,
) -> Restored:
    """Each batch is saved whole. Restoring the same file again finishes a job cut short."""
    run = saver.run
    games = sorted(backup.games, key=lambda game: game.id)
    people = [*backup.people, *seated(reversed(games))]
    await asyncio.sleep(0)
    await run(roster.recover, quietly=True)
    players = await run(partial(roster.adopt, people), quietly=True)
    sets = await run(partial(rule_sets.adopt, backup.rule_sets), quietly=True)
    counts: Counter[str] = Counter()
    while (done := counts.total()) < len(games):
        progress(done / len(games))
        await asyncio.sleep(0)
        batch = games[done : done + ARCHIVE_SIZE]
        counts += await run(partial(_merge_games, store, batch), quietly=True)
    settings = await run(partial(_merge_settings, store, backup.settings))
    return Restored(**counts, players=players, rule_sets=sets, settings=settings)


def _merge_games(store: Store, games: Sequence[Game]) -> Counter[str]:
    """Merge the first of these games, as many as there is time for, and count the outcomes."""
    counts: Counter[str] = Counter()
    finished, time = [], Slice()
    for game in games:
        if ours := store.record(game.id):
            counts[_merge_copy(store, ours, game)] += 1
        else:
            counts["added"] += 1
            if sheet_of(game).finished:
                finished.append(game)
            else:
                store.save(undo.Record(game))
        if time.is_up():
            break
    store.archive(finished)
    return counts


def _merge_copy(store: Store, ours: undo.Record, theirs: Game) -> str:
    if theirs.seats != ours.game.seats:
        return "kept"
    # The other device has its own ids and names for the same people.
    theirs = replace(theirs, players=ours.game.players)
    if theirs.is_newer_than(ours.game):
        store.save(undo.push(ours, theirs))
        return "updated"
    return "same" if undo.entered(theirs) == undo.entered(ours.game) else "kept"


def _merge_settings(store: Store, theirs: Settings | None) -> bool:
    """Take each setting that was never changed here."""
    if theirs is None:
        return False
    ours, unset = store.settings, Settings()
    taken = {
        field: getattr(theirs, field)
        for field in Settings.__struct_fields__
        if getattr(ours, field) == getattr(unset, field)
    }
    store.save_settings(replace(ours, **taken))
    return store.settings != ours
