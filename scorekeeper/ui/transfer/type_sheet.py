"""A sheet that is typed from paper, or pasted from a spreadsheet or a chat."""

import flet as ft

from scorekeeper.formats.limits import MAX_TYPED
from scorekeeper.i18n import _, digits
from scorekeeper.ui.kit.controls import button, card, note, text
from scorekeeper.ui.kit.forms import field
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.shell.screen import Screen
from scorekeeper.ui.transfer.import_sheet import DRAFT, ImportSheet

_EXAMPLE = "3.1  2  -4  3.1\n2  5.1  3  2"


class TypeSheet(Screen):
    slug = "paste"

    @property
    def _typed(self) -> str:
        return self.context.drafts.get(DRAFT, "")

    def _type(self, typed: str) -> None:
        self.context.drafts[DRAFT] = typed

    def _read(self) -> None:
        self.open(ImportSheet, "", self._typed.encode("utf-8-sig", "replace"))

    def draw(self) -> ft.Control:
        box = field(
            self.actions,
            self._typed,
            self._type,
            label=_("The sheet"),
            multiline=True,
            min_lines=6,
            max_lines=10,
            max_length=MAX_TYPED,
            counter="",
        )
        example = f"{_('Asha  Bikash  Chandra  Dipa')}\n{digits(_EXAMPLE)}"
        body = [
            note(_("Type the names, then a line of points for each round. Or paste a table.")),
            box,
            card(note(_("For example")), text(example, 14), spacing=2),
        ]
        read = self.do(self._read) if self._typed.strip() else None
        return frame(
            self, _("Type a scoresheet"), body, foot=[button(_("Check it"), read, "filled")]
        )
