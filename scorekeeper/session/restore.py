"""Merging a checked backup into what is here, and the questions that this can leave."""

import asyncio
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import partial
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.club.library import Backup, Deletion, Discarded, Person, RuleSet, Settings, edited
from scorekeeper.club.people import People
from scorekeeper.game import undo
from scorekeeper.game.cells import SEATS, entered
from scorekeeper.game.edits import KEPT, all_seen, unseen
from scorekeeper.game.model import Game
from scorekeeper.game.tally import tally_of
from scorekeeper.game.undo import Record
from scorekeeper.session import discarding
from scorekeeper.session.discarding import discarded
from scorekeeper.session.groups import Groups
from scorekeeper.session.pacing import Progress, unwatched
from scorekeeper.session.payments import Payments
from scorekeeper.session.receiving import Agreement, Choices, Receiver
from scorekeeper.session.roster import Roster
from scorekeeper.session.rule_sets import RuleSets
from scorekeeper.session.saving import Saver, saved
from scorekeeper.session.seasons import adopt_seasons
from scorekeeper.storage import Store
from scorekeeper.storage.archives import batches, size_of
from scorekeeper.sync import copies
from scorekeeper.sync.exchange import TickedTwice, name_in_doubt


class Restored(Struct, frozen=True):
    """What a restore did. Until a question is answered, all stays as it was here."""

    added: int = 0
    updated: int = 0  # Games that took changes from the file.
    same: int = 0
    kept: int = 0  # The file's copy was an earlier state of ours.
    deleted: int = 0  # Games that were deleted here, and stay so.
    set_aside: int = 0  # Copies of games, ours or the file's, that are now in Recently deleted.
    players: int = 0
    players_updated: int = 0
    players_matched: int = 0  # Taken to be players of the same name here.
    rule_sets: int = 0
    rule_sets_updated: int = 0
    payments: int = 0
    unticked: int = 0  # Payments that stood here, and that the other phone had taken back.
    seasons: int = 0
    settings: bool = False
    unread: tuple[str, ...] = ()  # Why each game that was left out could not be read.
    disputed: tuple[Game, ...] = ()  # The file's copies, where they disagree with ours.
    # The file's records of each person whose name differs, where neither is known to be later.
    other_names: tuple[tuple[Person, ...], ...] = ()
    deleted_there: tuple[Deletion, ...] = ()  # Of games and rule sets that are still here.
    ticked_twice: tuple[TickedTwice, ...] = ()
    agreement: Agreement = Agreement()  # As it stands before any question is answered.
    other_currency: str = ""  # The sign that the added games were played for, if it is not ours.


_id = attrgetter("id")


def _under_the_same_ids(people: People, ours: Game, theirs: Game) -> tuple[Game, Game]:
    """One person may have another id in each copy. Whoever has seated her since decides which,
    so that the copies still agree if the merge is taken apart."""
    if SEATS in unseen(theirs.edits, ours.edits):
        return ours.with_players(partial(people.id_in, theirs)), theirs
    return ours, theirs.with_players(partial(people.id_in, ours))


def _keep(store: Store, records: Sequence[Record]) -> None:
    """Finished games go straight to the archives, unless they have files of their own."""
    finished = []
    for record in records:
        if store.is_live(record.game.id) or tally_of(record.game).is_open:
            store.save(record)
        else:
            finished.append(record.game)
    store.archive(finished, sparingly=True)


class _Batch:
    """Decides what becomes of some of the file's games, and then writes each file once."""

    def __init__(self, store: Store, people: People, games: Sequence[Game]) -> None:
        self.counts: Counter[str] = Counter()
        self.disputed: list[Game] = []
        self._discarded: list[Discarded] = []
        self._records: list[Record] = []
        thrown_away = store.discards.since(discarding.cut_off())
        held = {
            item.record.game.id: item.record.game
            for item in thrown_away
            if item.record and not item.replaced
        }
        for game in games:
            if ours := store.record(game.id):
                self._meet(ours, *_under_the_same_ids(people, ours.game, game))
            elif discarding.is_deleted(store, game):
                self.counts["deleted"] += 1
                both = copies.combine(held[game.id], game) if game.id in held else None
                if both is None or entered(both) != entered(held[game.id]):
                    self._discarded.append(discarded(Record(game)))
            else:
                self.counts["added"] += 1
                self._records.append(Record(game))
        self.counts["set_aside"] = self.counts["deleted"] + sum(i.replaced for i in self._discarded)
        known = {item.id for item in thrown_away}
        store.discards.add(item for item in self._discarded if item.id not in known)
        _keep(store, self._records)

    def _meet(self, ours: Record, our_game: Game, theirs: Game) -> None:
        # A shared result is sent off the account, which says nothing about our copy of the game.
        theirs = replace(theirs, on_account=theirs.on_account or our_game.on_account)
        game = copies.combine(our_game, theirs)
        if game is None or len(theirs.rounds) > len(game.rounds):
            self._discarded.append(discarded(Record(theirs), replaced=True))
        if game is None:
            self.disputed.append(theirs)
        elif (entered(game), game.players) != (entered(ours.game), ours.game.players):
            self.counts["updated"] += 1
            if copies.loses_entries(our_game, game):
                self._discarded.append(discarded(Record(ours.game), replaced=True))
            self._records.append(undo.in_place_of(ours, game))
        else:
            self.counts["same" if entered(theirs) == entered(game) else "kept"] += 1
            if (game.edits, game.updated) != (ours.game.edits, ours.game.updated):
                self._records.append(replace(ours, game=game))


class Restorer:
    def __init__(
        self,
        store: Store,
        saver: Saver,
        roster: Roster,
        rule_sets: RuleSets,
        groups: Groups,
        payments: Payments,
        receiver: Receiver,
    ) -> None:
        self._store, self._saver, self._roster = store, saver, roster
        self._rule_sets, self._groups = rule_sets, groups
        self._payments, self._receiver = payments, receiver

    async def restore(
        self, backup: Backup, progress: Progress = unwatched, choices: Choices | None = None
    ) -> Restored:
        """Each batch is saved whole. Restoring the same file again finishes a job cut short."""
        store, run = self._store, partial(self._saver.run, quietly=True)
        games = sorted(backup.games, key=_id)
        self._saver.change_author()
        choices = choices or Choices()
        await run(self._roster.recover)
        before = None  # A sheet or a lone game need not wait for the whole history.
        if backup.groups or backup.placings:
            await self._groups.read()
            before = await run(self._groups.settled)
        done = await run(partial(self._take_people, backup.people, games[::-1], choices.apart))
        if before:
            await run(partial(self._receiver.take_groups, backup, choices, before))
        added, updated = await run(partial(self._rule_sets.adopt, backup.rule_sets))
        counts: Counter[str] = Counter()
        disputed: list[Game] = []
        for some in batches(games, size_of):
            progress(bisect_left(games, some[0].id, key=_id) / len(games))
            await asyncio.sleep(0)
            batch = await run(partial(_Batch, store, self._roster.people, some))
            counts += batch.counts
            disputed += batch.disputed
        payments, unticked, ticked_twice = await run(partial(self._payments.adopt, backup))
        seasons = await run(partial(adopt_seasons, self._store, backup.seasons))
        deleted_there = await run(partial(self._take_deletions, backup.deletions))
        if choices.evenings:
            await run(partial(self._receiver.join_evenings, backup, *choices.evenings))
        # A file that brings nothing new has had its say: a setting may have been put back since.
        is_new = counts["added"] or done.players or added or not (games or backup.people)
        theirs = backup.settings if is_new else None
        settings = await self._saver.run(partial(self._take_settings, theirs))
        return replace(
            done,
            **counts,
            rule_sets=added,
            rule_sets_updated=updated,
            payments=payments,
            unticked=unticked,
            seasons=seasons,
            settings=settings,
            unread=backup.unread,
            agreement=await self._receiver.agreement(backup),
            disputed=tuple(disputed),
            deleted_there=deleted_there,
            ticked_twice=tuple(ticked_twice),
            other_currency=self._other_currency(backup) if counts["added"] else "",
        )

    def _take_people(
        self, listed: Sequence[Person], games: Sequence[Game], apart: Collection[str]
    ) -> Restored:
        ours, before = self._store.people, self._roster.people
        doubts: dict[object, list[Person]] = defaultdict(list)
        for theirs in listed:
            if theirs.id in ours and name_in_doubt(ours[theirs.id], theirs):
                doubts[before.records_of(theirs.id)[0].id, theirs.name].append(theirs)
        self._roster.adopt(listed, games, apart)
        after = self._roster.people
        known = {person.id for key in ours if (person := after.person(key))}
        pairs = ((before.person(key), after.person(key)) for key in ours)
        newcomers = (
            after.person(person.id)
            for person in listed
            if person.id not in ours and not person.merged_into
        )
        matched = known & {person.id for person in newcomers if person}
        renamed = {new.id for old, new in pairs if old and new and old.name != new.name}
        return Restored(
            players=len(after.names) - len(known),
            players_updated=len(renamed),
            players_matched=len(matched),
            other_names=tuple(map(tuple, doubts.values())),
        )

    def _other_currency(self, backup: Backup) -> str:
        sign = backup.settings.currency if backup.settings else ""
        for_stakes = any(game.rules.stakes.on for game in backup.games)
        return sign if for_stakes and sign != self._store.settings.currency else ""

    def _copy_of(self, deletion: Deletion) -> Game | RuleSet | None:
        record = self._store.record(deletion.id)
        return record.game if record else self._store.rule_sets.get(deletion.id)

    def _take_deletions(self, deletions: Sequence[Deletion]) -> tuple[Deletion, ...]:
        """Nothing here is deleted unasked, and nothing that has changes the other phone lacked."""
        pairs = [(deletion, self._copy_of(deletion)) for deletion in deletions]
        discarding.note_deletions(self._store, (one for one, ours in pairs if ours is None))
        return tuple(one for one, ours in pairs if ours and all_seen(ours.edits, one.seen))

    def _take_settings(self, theirs: Settings | None) -> bool:
        """Take each setting that was never changed here."""
        if theirs is None:
            return False
        ours, unset = self._store.settings, Settings()
        taken = {
            field: getattr(theirs, field)
            for field in Settings.__struct_fields__
            if getattr(ours, field) == getattr(unset, field)
        }
        self._store.change_settings(**taken)
        return self._store.settings != ours

    @saved
    def settle_dispute(self, theirs: Game, *, take_theirs: bool) -> None:
        """The other copy is in Recently deleted afterwards."""
        store, author = self._store, self._saver.author
        if ours := store.record(theirs.id):
            if take_theirs:
                discarding.replace_copy(store, ours, theirs, author)
                store.discards.remove([discarded(Record(theirs)).id])
            else:
                store.save(replace(ours, game=copies.choose(ours.game, theirs, author)))

    def still_here(self, deletions: Sequence[Deletion]) -> tuple[list[Record], list[RuleSet]]:
        records = [record for one in deletions if (record := self._store.record(one.id))]
        return records, [found for one in deletions if (found := self._store.rule_sets.get(one.id))]

    @saved
    def settle_deletions(self, deletions: Sequence[Deletion], *, delete: bool) -> None:
        """What is kept counts as changed, so the other phone gets it back in its turn."""
        store, (records, sets) = self._store, self.still_here(deletions)
        if delete:
            discarding.delete(store, records, sets)
            discarding.note_deletions(store, deletions)
            return
        author = self._saver.author
        _keep(store, [replace(one, game=copies.kept(one.game, author)) for one in records])
        store.save_rule_sets(
            edited(one, author, KEPT) if one in sets else one for one in store.rule_sets.values()
        )
