"""`scorekeeper export` and `scorekeeper restore`: the stored games, out and in."""

import asyncio
import sys
from collections.abc import Iterator
from pathlib import Path

from scorekeeper.cli import files
from scorekeeper.errors import Refused
from scorekeeper.formats.backup import KIND, read_backup, write_backup
from scorekeeper.formats.exports import EXPORTS, HISTORY_FORMATS
from scorekeeper.formats.history import history_csv
from scorekeeper.formats.json_writer import history_json, write_accounts
from scorekeeper.formats.limits import KB, MAX_BACKUP_BYTES
from scorekeeper.hosting.data_folder import claim
from scorekeeper.i18n import _
from scorekeeper.present.accounts import group_name
from scorekeeper.rules import title
from scorekeeper.session import NotSaved, Restored, Session
from scorekeeper.session.rescue import as_backup
from scorekeeper.session.restore_words import outcome_lines
from scorekeeper.text.numbers import money_text


def export(folder: Path, key: str | None, output: str) -> None:
    files.print_in_utf_8()
    key = key or _format_of(output)
    if key in HISTORY_FORMATS:
        files.check_output(HISTORY_FORMATS[key], output)
    if key != "backup":
        _check_not_a_backup(output)
    if not folder.exists():
        raise Refused(_("There are no games in {folder}: it does not exist.", folder=folder))
    with claim(folder) as session:
        with files.about(str(folder)):
            data = _written(session, key)
        with files.about(output):
            files.write(data, output, inputs=tuple(map(str, folder.iterdir())))
        _warn_of_damage(session)


def _written(session: Session, key: str) -> bytes | Iterator[bytes]:
    if key == "backup":
        return write_backup(session.backup())
    if key == "accounts":
        return write_accounts(session.groups.now())
    sheets = map(session.scoresheet, reversed(list(session.games())))
    if key == "json":
        return history_json(sheets, session.groups.now())
    return history_csv(sheets) if key == "csv" else HISTORY_FORMATS[key].write(sheets)


def _format_of(output: str) -> str:
    path = Path(output)
    extension = path.suffix.lower().removeprefix(".") or "json"
    if extension not in ("json", *HISTORY_FORMATS) or "backup" in path.name.lower():
        asked = _("Say which with --format: {formats}.", formats=", ".join(EXPORTS))
        raise Refused(f"{files.shown(output)}: {asked}")
    return extension


def _check_not_a_backup(output: str) -> None:
    if output != files.STREAM and Path(output).is_file():
        with files.about(output):
            if KIND.encode() in files.read(output, KB):
                raise Refused(_("This is a backup. Choose another name, or give --format backup."))


def restore(folder: Path, file: str) -> None:
    files.print_in_utf_8()
    with files.about(file):
        backup = read_backup(as_backup(files.read(file, MAX_BACKUP_BYTES)))
    with claim(folder) as session:
        try:
            done = asyncio.run(session.restore(backup))
        except NotSaved:
            again = _("Restore the same file again to finish it.")
            raise Refused(f"{files.shown(file)}: {session.saver.failure} {again}") from None
        print(
            *outcome_lines(done), *_unsettled(session, done), *_incomplete(session, done), sep="\n"
        )
        _warn_of_damage(session)


def _unsettled(session: Session, done: Restored) -> Iterator[str]:
    """The app would ask about these. Here, all stays as it was."""
    for theirs in done.disputed:
        if ours := session.sheet(theirs.id):
            yield _(
                "The two copies of this game disagree: {game} ({id}). "
                "Ours is kept, and the file's is in Recently deleted.",
                game=ours.description,
                id=theirs.id,
            )
    for theirs_named, *_same_person in done.other_names:
        name = session.roster.people.stored[theirs_named.id].name
        yield _(
            "The file calls {name} “{other}”. Ours is kept.", name=name, other=theirs_named.name
        )
    records, sets = session.restorer.still_here(done.deleted_there)
    games = (session.scoresheet(record.game).description for record in records)
    for what in (*games, *(title(one.rules) for one in sets)):
        yield _("Deleted on the other device, and kept here: {what}", what=what)
    for paid in (one for doubt in done.ticked_twice for one in doubt.theirs):
        yield _(
            "Not taken, as it may be ticked off here already: {payer} to {payee}, {money}. "
            "Restore in the app to choose.",
            payer=session.roster.people.player(paid.payer).name,
            payee=session.roster.people.player(paid.payee).name,
            money=money_text(paid.money),
        )


def _incomplete(session: Session, done: Restored) -> Iterator[str]:
    for group in filter(None, map(session.groups.now().group, done.agreement.incomplete)):
        yield _("The account of {group} may be incomplete.", group=group_name(group))


def _warn_of_damage(session: Session) -> None:
    for damage in session.damage:
        if not damage.recovered:
            told = _(
                "A damaged file could not be read. It is kept as {file}, and the rest has opened.",
                file=damage.kept_as,
            )
            print(told, file=sys.stderr)
