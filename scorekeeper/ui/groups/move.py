"""Moving an evening to another group, or to a new one."""

from functools import partial

import flet as ft

from scorekeeper.club.groups import Club, Group
from scorekeeper.i18n import _
from scorekeeper.session.groups import NEW_GROUP
from scorekeeper.ui.groups.page import group_row
from scorekeeper.ui.kit.controls import button, note
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.kit.pager import Pager
from scorekeeper.ui.shell.screen import Context, Screen


class MoveEvening(Screen):
    slug = "move"

    def __init__(self, context: Context, club: Club, evening: str) -> None:
        super().__init__(context)
        self._club, self._evening, self._from = club, evening, club.placings[evening].group
        self._pager = Pager(self)

    async def load(self) -> None:
        """Leaves once the evening has moved, here or in another tab."""
        groups = self.session.groups
        self._club = await groups.read()
        if self._evening not in self._club.evenings:
            self.leave()
        elif self._club.placings[self._evening].group != self._from:
            self.leave()
            undo = partial(groups.move_evening, self._evening, self._from)
            self.notices.say(_("The evening has moved."), undo, brief=True)

    def draw(self) -> ft.Control:
        own = self._club.group_of(self._evening)
        others = [group for group in self._club.groups if group is not own]
        body = [
            note(_("Each group has its own debts, past games and standings.")),
            *(self._pager.draw(others, self._row) if others else []),
        ]
        if own and len(own.evenings) > 1:
            move = self.do(self.session.groups.move_evening, self._evening, NEW_GROUP)
            body.append(button(_("New group"), move))
        body.append(note(_("The evening's money and payments go with it.")))
        return frame(self, _("Move to another group"), body)

    def _row(self, group: Group) -> ft.Control:
        move = self.do(self.session.groups.move_evening, self._evening, group.id)
        return group_row(group, move, ft.Icons.GROUPS_OUTLINED)
