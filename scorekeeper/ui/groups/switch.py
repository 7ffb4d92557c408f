"""Choosing the group that Home and the lists follow."""

import flet as ft

from scorekeeper.club.groups import Club, Group
from scorekeeper.i18n import _
from scorekeeper.present.accounts import group_name
from scorekeeper.ui.groups.page import GroupPage, group_row
from scorekeeper.ui.kit.controls import ELLIPSIS, icon_button, note, progress, tappable, text
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.kit.pager import Pager
from scorekeeper.ui.shell.screen import Context, Screen


def group_button(screen: Screen, club: Club | None) -> ft.Control | None:
    """The current group's name. Someone with one group never meets the idea."""
    if club is None or club.current is None or len(club.groups) == 1:
        return None
    name = group_name(club.current)
    words = text(
        name,
        screen.viewport.capped(18 if len(name) <= 10 else 13, 1.1),
        strong=True,
        max_lines=2,
        overflow=ELLIPSIS,
        semantics_label=_("Group: {name}", name=name),
        expand=True,
        expand_loose=True,
    )
    both = ft.Row([words, ft.Icon(ft.Icons.ARROW_DROP_DOWN)], spacing=0, expand=True)
    return tappable(both, screen.go(GroupList), "bare", 4)


class GroupList(Screen):
    slug = "groups"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._club: Club | None = None
        self._pager = Pager(self)

    async def load(self) -> None:
        self._club = await self.session.groups.read()

    def draw(self) -> ft.Control:
        if self._club is None:
            return frame(self, _("Groups"), [progress(_("Reading the games"))])
        current = self._club.current
        rows = self._pager.draw(self._club.groups, lambda group: self._row(group, group is current))
        about = _("Each group has its own debts, past games and standings.")
        return frame(self, _("Groups"), [*rows, note(about)])

    def _row(self, group: Group, is_current: bool) -> ft.Control:
        icon = ft.Icons.RADIO_BUTTON_CHECKED if is_current else ft.Icons.RADIO_BUTTON_UNCHECKED
        row = group_row(group, self.do(self._switch, group.id), icon)
        marked = ft.Semantics(content=row, selected=is_current)
        told = _("Name or merge {name}", name=group_name(group))
        edit = icon_button(ft.Icons.EDIT_OUTLINED, told, self.go(GroupPage, group), "plain")
        return ft.Row([ft.MergeSemantics(content=marked, expand=True), edit], spacing=0)

    async def _switch(self, group_id: str) -> None:
        await self.session.change_settings(group=group_id)
        self.leave()
