"""Merging a checked backup into what is here."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain

from msgspec.structs import replace

from scorekeeper.game import undo
from scorekeeper.game.library import Backup, Person, Settings
from scorekeeper.game.model import Game
from scorekeeper.game.sheet import sheet_of
from scorekeeper.session.roster import Roster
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
    progress: Callable[[float], None],
) -> Restored:
    """Each batch is saved whole. Restoring the same file again finishes a job cut short."""
    done = Restored()
    run = saver.run
    games = sorted(backup.games, key=lambda game: game.id)
    seated = (Person(p.id, p.name, game.started) for game in games[::-1] for p in game.players)
    people = list(chain(backup.people, seated))
    done.players = await run(lambda: roster.adopt(people), quietly=True)
    done.rule_sets = await run(lambda: rule_sets.adopt(backup.rule_sets), quietly=True)
    for start in range(0, len(games), ARCHIVE_SIZE):
        progress(start / len(games))
        await asyncio.sleep(0)
        batch = games[start : start + ARCHIVE_SIZE]
        await run(partial(_merge_games, store, batch, done), quietly=True)
    done.settings = await run(partial(_merge_settings, store, backup.settings))
    return done


def _merge_games(store: Store, games: Sequence[Game], done: Restored) -> None:
    finished = []
    for game in games:
        ours = store.record(game.id)
        if ours is None:
            done.added += 1
            if sheet_of(game).finished:
                finished.append(game)
            else:
                store.save(undo.Record(game))
        elif game.is_newer_than(ours.game) and game.seats == ours.game.seats:
            done.updated += 1
            store.save(undo.push(ours, game))
        elif (game.revision, game.updated) == (ours.game.revision, ours.game.updated):
            done.same += 1
        else:
            done.kept += 1
    store.archive(finished)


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
