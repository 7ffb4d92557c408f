"""The one way in: a link, a backup, a scoresheet or house rules, as a file or as text."""

import flet as ft

from scorekeeper.formats.limits import MAX_TYPED
from scorekeeper.i18n import _, digits
from scorekeeper.ui.kit import files
from scorekeeper.ui.kit.controls import button, card, list_card, note, text
from scorekeeper.ui.kit.forms import field
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.shell.screen import Context, Screen
from scorekeeper.ui.transfer.draft import DRAFT, draft_as_file
from scorekeeper.ui.transfer.import_sheet import ImportSheet
from scorekeeper.ui.transfer.preview import Preview
from scorekeeper.ui.transfer.rules_preview import RulesPreview

_EXAMPLE = "3.1  2  -4  3.1\n2  5.1  3  2"


def preview_of(context: Context, name: str, data: bytes) -> Screen:
    """`name` is the file's, and empty for a text."""
    from scorekeeper.formats.recognising import reader_for

    match reader_for(name, data):
        case "backup":
            return Preview(context, name, data)
        case "rules":
            return RulesPreview(context, name, data)
        case "sheet":
            return ImportSheet(context, name, data)


class Receive(Screen):
    slug = "take"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._picker = files.Picker(self.actions, context.host, self._take)

    def _type(self, typed: str) -> None:
        self.context.drafts[DRAFT] = typed

    def _take(self, name: str, data: bytes) -> None:
        self.open(preview_of, name, data)

    def _take_typed(self) -> None:
        self._take("", draft_as_file(self.context))

    def draw(self) -> ft.Control:
        typed = self.context.drafts.get(DRAFT, "")
        kinds = _("A backup, a game, a scoresheet or house rules")
        box = field(
            self.actions,
            typed,
            self._type,
            label=_("Or paste a link, or type a sheet"),
            multiline=True,
            min_lines=5,
            max_lines=10,
            max_length=MAX_TYPED,
            counter="",
        )
        example = f"{_('Asha  Bikash  Chandra  Dipa')}\n{digits(_EXAMPLE)}"
        how = note(_("From paper, type the names, then a line of points for each round:"))
        body = [
            list_card([self._picker.row(_("Choose a file"), kinds, ft.Icons.FILE_OPEN_OUTLINED)]),
            box,
            card(how, text(example, 14), spacing=4),
        ]
        read = self.do(self._take_typed) if typed.strip() else None
        return frame(self, _("Receive"), body, foot=[button(_("Open"), read, "filled")])
