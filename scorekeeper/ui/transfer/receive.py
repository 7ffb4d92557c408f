"""Taking in what another phone has sent. Nothing is stored until it is accepted."""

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
from scorekeeper.ui.kit.controls import button, card, heading, list_card, note, progress, text
from scorekeeper.ui.kit.forms import field, labelled, problem_text
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.rules.summary import summary_card
from scorekeeper.ui.share.hand_over import contents_text
from scorekeeper.ui.sheet.preview import sheet_preview
from scorekeeper.ui.shell.screen import Context, Screen
from scorekeeper.ui.transfer.matching import Matching
from scorekeeper.ui.transfer.restoring import Restoring, leading_first

_GAMES_LISTED = 8


class Receive(Screen):
    slug = "take"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._pasted = ""
        self._picker = files.Picker(self.actions, lambda name, data: self.open(Preview, data, name))

    def draw(self) -> ft.Control:
        look = self.do(lambda: self.open(Preview, self._pasted))
        body = [
            text(_("Paste the link or code that was sent to you, or choose the file.")),
            field(
                self.actions,
                self._pasted,
                self._paste,
                label=_("Link or code"),
                multiline=True,
                max_lines=4,
            ),
            list_card([self._picker.row(_("Choose a file"), "", ft.Icons.FILE_OPEN_OUTLINED)]),
        ]
        return frame(self, _("Receive"), body, foot=[button(_("Open"), look, "filled")])

    def _paste(self, text: str) -> None:
        self._pasted = text


class Preview(Screen):
    slug = "preview"

    def __init__(self, context: Context, sent: str | bytes, file_name: str = "") -> None:
        """`sent` is a link or a code, or a file's bytes."""
        super().__init__(context)
        self._sent, self._file_name = sent, file_name
        self._read: Backup | str | None = None
        self._matching: Matching | None = None

    async def load(self) -> None:
        from scorekeeper.formats.handover import read_code, read_sent_file
        from scorekeeper.session.rescue import as_backup

        if self._read is None:
            try:
                if isinstance(self._sent, str):
                    self._read = read_code(self._sent)
                else:
                    with files.about(self._file_name):
                        self._read = await read_sent_file(as_backup(self._sent))
            except Refused as error:
                self._read = str(error)
        if isinstance(self._read, Backup):
            self._matching = self._matching or Matching(self, self._read)
            await self._matching.load()

    def draw(self) -> ft.Control:
        read, heading_text = self._read, _("Receive")
        if read is None or (self._matching and not self._matching.choices):
            return frame(self, heading_text, [progress(_("Working"))])
        if isinstance(read, str):
            body = card(problem_text(read), note(_("Nothing was changed.")))
            return frame(
                self, heading_text, [body], foot=[button(_("OK"), self.do(self.leave), "filled")]
            )
        foot = [
            button(_("Not now"), self.do(self.leave), "key", expand=True),
            button(_("Accept"), self.do(self._accept, read), "filled", expand=True),
        ]
        about = [
            text(contents_text(read), 16, strong=True),
            note(_("Nothing is kept on this device until you accept.")),
            *(self._matching.draw() if self._matching else []),
        ]
        ours = current_locale.get()
        sign = (read.settings and read.settings.currency) or ours.currency
        with using_locale(ours._replace(currency=sign)):
            contents = self._contents(read)
        return frame(self, heading_text, [*about, *contents], foot=[ft.Row([*foot])])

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
        self.nav.reset(self.nav.stack[0], Restoring(self.context, "", backup, choices))
