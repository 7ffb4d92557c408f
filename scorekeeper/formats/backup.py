"""The backup file: JSON with a kind, a format version and a checksum around its contents."""

import asyncio
import time
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar
from zlib import crc32

import msgspec
from msgspec import Raw, Struct

from scorekeeper.club.library import (
    Backup,
    Deletion,
    GroupRecord,
    Payment,
    Person,
    Placing,
    Remainder,
    RuleSet,
    Season,
    Settings,
)
from scorekeeper.club.people import People
from scorekeeper.club.seasons import check_season
from scorekeeper.errors import Refused, excerpt
from scorekeeper.formats.incoming import check_file, size_text, wrong_file
from scorekeeper.formats.limits import MAX_BACKUP_BYTES, MAX_GAMES, MAX_PEOPLE, MAX_RULE_SETS, MB
from scorekeeper.game.compact import compact
from scorekeeper.game.legality import check_game
from scorekeeper.game.model import Game
from scorekeeper.i18n import LANGUAGES, _
from scorekeeper.rules import check
from scorekeeper.sync.upgrade import FORMAT, RecordReader, is_from_later_release
from scorekeeper.text.currency import check_currency
from scorekeeper.text.names import name_problems, tidy

T = TypeVar("T")

KIND = "scorekeeper-backup"
_LARGEST_PART = 2 * MB  # One game, or all the rule sets. Checked before it is unpacked.
_SLICE = 0.015  # Seconds of checking between two turns of the event loop.
_UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)


class _Label(Struct):
    """What every version's file starts with."""

    kind: str = ""
    format: int = 0


class _File(_Label, kw_only=True):
    crc32: int
    contents: Raw


class _Contents(Struct, forbid_unknown_fields=True):
    games: Raw = Raw(b"[]")
    people: Raw = Raw(b"[]")
    rule_sets: Raw = Raw(b"[]")
    settings: Raw = Raw(b"null")
    deletions: tuple[Deletion, ...] = ()
    payments: Raw = Raw(b"[]")
    seasons: tuple[Season, ...] = ()
    groups: tuple[GroupRecord, ...] = ()
    placings: tuple[Placing, ...] = ()
    other_groups: tuple[GroupRecord, ...] = ()
    remainder: Remainder | None = None


class _WithId(Struct, gc=False):
    """Enough of a game or a player to count it."""

    id: str


def file_around(contents: bytes, format: int) -> bytes:
    return msgspec.json.encode(_File(KIND, format, crc32=crc32(contents), contents=Raw(contents)))


def write_backup(backup: Backup) -> bytes:
    """Raises Refused rather than write a file too large to be restored."""
    _check_counts(len(backup.games), len(backup.people), len(backup.rule_sets))
    data = file_around(msgspec.json.encode(backup), FORMAT)
    if len(data) > MAX_BACKUP_BYTES:
        raise Refused(
            _(
                "The backup would be larger than the limit of {size}. "
                "Send the longest games one at a time, then delete them here.",
                size=size_text(MAX_BACKUP_BYTES),
            )
        )
    return data


def read_backup(data: bytes) -> Backup:
    """The whole file, checked. Raises Refused."""
    reading = _Reading(data)
    for _done in reading.steps():
        pass
    return reading.backup


async def read_backup_gradually(data: bytes, progress: Callable[[float], None]) -> Backup:
    """As `read_backup`, leaving the event loop free. `progress` is told 0 to 1."""
    reading, pause_at = _Reading(data), 0.0
    for done in reading.steps():
        if time.monotonic() >= pause_at:
            progress(done)
            await asyncio.sleep(0)
            pause_at = time.monotonic() + _SLICE
    progress(1.0)
    return reading.backup


class _Reading:
    """A check in short steps. `backup` is there once they have all been taken."""

    backup: Backup

    def __init__(self, data: bytes) -> None:
        self._data = data

    def steps(self) -> Iterator[float]:
        yield 0
        file = _opened(self._data)
        yield 0
        # Spaces and line ends do not count, so an editor or a mail program may change them.
        if file.crc32 != crc32(msgspec.json.format(file.contents, indent=-1)):
            raise Refused(_("The backup is damaged or was edited: its checksum does not match."))
        yield 0
        with _at(_("Contents")):
            contents = msgspec.json.decode(file.contents, type=_Contents)
            yield 0
            count = len(msgspec.json.decode(contents.games, type=list[_WithId]))
            msgspec.json.decode(contents.payments, type=list[_WithId])
            people_count = len(msgspec.json.decode(contents.people, type=list[_WithId]))
        with _at(_("House rules")):
            set_parts = _unpacked(contents.rule_sets, list[Raw])
        _check_counts(count, people_count, len(set_parts))
        with _at(_("Settings")):
            settings = _settings(contents.settings)

        seen: set[tuple[type, str]] = set()
        reader, rule_sets, people = RecordReader(file.format), [], []
        for number, part in enumerate(set_parts, 1):
            with _at(_("Rule set {number}", number=number)):
                rule_sets.append(_unpacked(part, RuleSet, reader))
                check(rule_sets[-1].rules)
                _check_once(seen, RuleSet, rule_sets[-1].id)
            yield 0
        for number, part in enumerate(msgspec.json.decode(contents.people, type=list[Raw]), 1):
            with _at(_("Player {number}", number=number)):
                people.append(_unpacked(part, Person, reader))
                _check_name(people[-1].name)
                _check_once(seen, Person, people[-1].id)
            yield 0
        with _at(_("Payments")):
            parts = msgspec.json.decode(contents.payments, type=list[Raw])
            payments = tuple(_unpacked(part, Payment, reader) for part in parts)
            for payment in payments:
                _check_once(seen, Payment, payment.id)
        with _at(_("Groups")):
            for group in (*contents.groups, *contents.other_groups):
                _check_once(seen, GroupRecord, group.id)
                if group.name:
                    _check_name(group.name)
        with _at(_("Seasons")):
            for season in contents.seasons:
                _check_once(seen, Season, season.id)
                check_season(season)
        games, unread, listed = [], [], People.of(people)
        shared: dict[Any, Any] = {}
        for number, part in enumerate(msgspec.json.decode(contents.games, type=list[Raw]), 1):
            try:
                game = _unpacked(part, Game, reader)
                with listed.naming():
                    check_game(game)
                _check_once(seen, Game, game.id)
                games.append(compact(game, shared))
            except (Refused, *_UNREADABLE) as error:
                if is_from_later_release(error):
                    raise _newer() from None
                unread.append(f"{_('Game {number}', number=number)}: {excerpt(str(error), 200)}")
            yield number / count
        if unread and not games:
            raise Refused(_("The backup cannot be restored. {problem}", problem=unread[0]))
        unlisted = reader.names.keys() - listed.stored.keys()
        people += [Person(key, reader.names[key]) for key in sorted(unlisted)]
        self.backup = Backup(
            tuple(games),
            tuple(people),
            tuple(rule_sets),
            settings,
            contents.deletions,
            payments,
            contents.seasons,
            contents.groups,
            contents.placings,
            contents.other_groups,
            contents.remainder,
            tuple(unread),
        )


def _opened(data: bytes) -> _File:
    data = data.removeprefix(BOM_UTF8)
    check_file(data, "backup", MAX_BACKUP_BYTES)
    try:
        label = msgspec.json.decode(data, type=_Label)
    except _UNREADABLE as error:
        if KIND.encode() in data:
            raise Refused(
                _("The backup is cut off or damaged ({detail}).", detail=excerpt(str(error), 100))
            ) from None
        label = _Label()
    if label.kind != KIND:
        raise wrong_file(_("This is not a backup."), "backup")
    if label.format > FORMAT:
        raise _newer()
    with _at(_("Contents")):
        if label.format < 1:
            raise Refused(_("The format version is missing or wrong."))
        return msgspec.json.decode(data, type=_File)


def _newer() -> Refused:
    return Refused(
        _("This backup is from a newer version of Scorekeeper. Update the app to restore it.")
    )


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except (Refused, *_UNREADABLE) as error:
        if is_from_later_release(error):
            raise _newer() from None
        problem = f"{place}: {excerpt(str(error), 200)}"
        raise Refused(_("The backup cannot be restored. {problem}", problem=problem)) from None


def _unpacked(part: Raw, kind: type[T], reader: RecordReader | None = None) -> T:
    if len(part) > _LARGEST_PART:
        raise Refused(_("It is larger than the limit of {size}.", size=size_text(_LARGEST_PART)))
    return (reader or RecordReader(FORMAT)).read(kind, part)


def _check_once(seen: set[tuple[type, str]], kind: type, key: str) -> None:
    if (kind, key) in seen:
        raise Refused(_("It is in the file twice."))
    seen.add((kind, key))


def _check_counts(games: int, people: int, rule_sets: int) -> None:
    if games > MAX_GAMES or people > MAX_PEOPLE or rule_sets > MAX_RULE_SETS:
        raise Refused(
            _(
                "A backup holds at most {games} games, {people} players and {rule_sets} rule sets.",
                games=MAX_GAMES,
                people=MAX_PEOPLE,
                rule_sets=MAX_RULE_SETS,
            )
        )


def _check_name(name: str) -> None:
    for problem in name_problems([name]).values():
        raise Refused(problem)
    if name != tidy(name):
        raise Refused(_("A name holds characters that cannot be shown."))


def _settings(part: Raw) -> Settings | None:
    if part == Raw(b"null"):
        return None
    settings = _unpacked(part, Settings)
    if settings.language not in ("", *LANGUAGES):
        raise Refused(_("There is no language “{code}”.", code=excerpt(settings.language)))
    check(settings.last_rules)
    check_currency(settings.currency)
    return settings
