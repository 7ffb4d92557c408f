"""A look at games that have come in. Nothing is stored until they are accepted."""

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
from scorekeeper.ui.shell.actions import Handler
from scorekeeper.ui.shell.screen import Context, Screen
from scorekeeper.ui.transfer.import_sheet import DRAFT
from scorekeeper.ui.transfer.matching import Matching
from scorekeeper.ui.transfer.restoring import Progress, Restoring, leading_first

_GAMES_LISTED = 8


class Offer(Screen):
    """Something that has come in, shown with Accept and Not now."""

    def __init__(self, context: Context, name: str, data: bytes) -> None:
        """`name` is the file's, and empty for a text."""
        super().__init__(context)
        self.name, self.data = name, data

    def refusal(self, cause: str) -> ft.Control:
        body = card(problem_text(cause), note(_("Nothing was changed.")))
        ok = button(_("OK"), self.do(self.leave), "filled")
        return frame(self, _("Receive"), [body], foot=[ok])

    def offer(self, body: list[ft.Control], accept: Handler) -> ft.Control:
        answers = [
            button(_("Not now"), self.do(self.leave), "key", expand=True),
            button(_("Accept"), accept, "filled", expand=True),
        ]
        return frame(self, _("Receive"), body, foot=[ft.Row([*answers])])

    def accepted(self, then: Screen) -> None:
        if self.context.drafts.get(DRAFT, "").encode("utf-8-sig", "replace") == self.data:
            del self.context.drafts[DRAFT]
        self.nav.reset(self.nav.stack[0], then)


class Preview(Offer):
    """Of a link, a code or a backup."""

    slug = "preview"

    def __init__(self, context: Context, name: str, data: bytes) -> None:
        super().__init__(context, name, data)
        self._read: Backup | str | None = None
        self._matching: Matching | None = None
        self._progress = Progress(self.actions)

    async def load(self) -> None:
        from scorekeeper.formats.handover import read_sent_file
        from scorekeeper.session.rescue import as_backup

        if self._read is None:
            try:
                with files.about(self.name):
                    self._read = await read_sent_file(as_backup(self.data), self._progress.advance)
            except Refused as error:
                self._read = str(error)
        if isinstance(self._read, Backup):
            self._matching = self._matching or Matching(self, self._read)
            await self._matching.load()

    def draw(self) -> ft.Control:
        read = self._read
        if read is None or (self._matching and not self._matching.choices):
            return frame(self, _("Receive"), [self._progress.draw()])
        if isinstance(read, str):
            return self.refusal(read)
        about = [
            text(contents_text(read), 16, strong=True),
            note(_("Nothing is kept on this device until you accept.")),
            *(self._matching.draw() if self._matching else []),
        ]
        ours = current_locale.get()
        sign = (read.settings and read.settings.currency) or ours.currency
        with using_locale(ours._replace(currency=sign)):
            contents = self._contents(read)
        return self.offer([*about, *contents], self.do(self._accept, read))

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

    def _accept(self, backup: Backup) -> None:
        choices = self._matching.choices if self._matching else None
        self.accepted(Restoring(self.context, backup, choices))
