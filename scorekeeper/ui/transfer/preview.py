"""A look at games that have come in. Nothing is stored until they are accepted."""

from typing import Generic, TypeVar

import flet as ft

from scorekeeper.club.library import Backup
from scorekeeper.club.people import People
from scorekeeper.errors import Refused
from scorekeeper.i18n import _, current_locale, using_locale
from scorekeeper.present.scoresheet import scoresheet_of
from scorekeeper.present.words import more_text
from scorekeeper.rules import title
from scorekeeper.text.dates import time_text
from scorekeeper.ui.kit import files
from scorekeeper.ui.kit.controls import button, card, heading, note, text
from scorekeeper.ui.kit.forms import labelled, problem_text
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.rules.summary import summary_card
from scorekeeper.ui.share.hand_over import contents_text
from scorekeeper.ui.sheet.preview import sheet_preview
from scorekeeper.ui.shell.screen import Context, Screen
from scorekeeper.ui.transfer.draft import clear_draft
from scorekeeper.ui.transfer.matching import Matching
from scorekeeper.ui.transfer.restoring import Progress, Restoring, leading_first

T = TypeVar("T")

_GAMES_LISTED = 8


class Offer(Screen, Generic[T]):
    """Something that has come in. It is read once, and shown with Accept and Not now."""

    def __init__(self, context: Context, name: str, data: bytes) -> None:
        """`name` is the file's, and empty for a text."""
        super().__init__(context)
        self._name, self._data = name, data
        self._found: T | None = None
        self._refusal = ""
        self._progress = Progress(self.actions)

    async def read(self) -> T:
        """Raises Refused."""
        raise NotImplementedError

    def describe(self, found: T) -> list[ft.Control]:
        raise NotImplementedError

    async def accept(self, found: T) -> None:
        raise NotImplementedError

    async def load(self) -> None:
        if self._found is None and not self._refusal:
            try:
                with files.about(self._name):
                    self._found = await self.read()
            except Refused as error:
                self._refusal = str(error)

    def draw(self) -> ft.Control:
        if self._refusal:
            body = card(problem_text(self._refusal), note(_("Nothing was changed.")))
            ok = button(_("OK"), self.do(self.leave), "filled")
            return frame(self, _("Receive"), [body], foot=[ok])
        if self._found is None:
            return frame(self, _("Receive"), [self._progress.draw()])
        answers = [
            button(_("Not now"), self.do(self.leave), "key", expand=True),
            button(_("Accept"), self.do(self.accept, self._found), "filled", expand=True),
        ]
        return frame(self, _("Receive"), self.describe(self._found), foot=[ft.Row([*answers])])

    def accepted(self, then: Screen) -> None:
        clear_draft(self.context, self._data)
        self.nav.reset(self.nav.stack[0], then)


class Preview(Offer[Matching]):
    """Of a link, a code or a backup."""

    slug = "preview"

    async def read(self) -> Matching:
        from scorekeeper.formats.handover import read_sent_file
        from scorekeeper.session.rescue import as_backup

        backup = await read_sent_file(as_backup(self._data), self._progress.advance)
        return Matching(self, backup, await self.session.receiver.matches(backup))

    async def load(self) -> None:
        if self._found:
            await self._found.match_again()
        await super().load()

    def describe(self, found: Matching) -> list[ft.Control]:
        backup, ours = found.backup, current_locale.get()
        sign = (backup.settings and backup.settings.currency) or ours.currency
        with using_locale(ours._replace(currency=sign)):
            contents = self._contents(backup)
        return [
            text(contents_text(backup), 16, strong=True),
            note(_("Nothing is kept on this device until you accept.")),
            *found.draw(),
            *contents,
        ]

    def _contents(self, backup: Backup) -> list[ft.Control]:
        if not backup.games:
            sets = [one.rules for one in backup.rule_sets[:_GAMES_LISTED]]
            return [part for rules in sets for part in (heading(title(rules)), summary_card(rules))]
        people = People.of(backup.people)
        games = leading_first(backup)
        latest, *earlier = (scoresheet_of(game, people) for game in games[:_GAMES_LISTED])
        parts = [
            note(f"{latest.date} · {latest.title}"),
            sheet_preview(self.viewport, latest),
        ]
        rows: list[ft.Control] = []
        for sheet in earlier:
            about = f"{sheet.totals_line}\n{sheet.date}, {time_text(sheet.game.when)}"
            rows.append(ft.MergeSemantics(content=labelled(sheet.result, about)))
        if more := len(games[_GAMES_LISTED:]):
            rows.append(note(more_text(more)))
        return [*parts, *([card(*rows, spacing=12)] if rows else [])]

    async def accept(self, found: Matching) -> None:
        self.accepted(Restoring(self.context, found.backup, found.choices))
