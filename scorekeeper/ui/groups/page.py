"""One group: its name, merging another into it, and parting them again."""

from functools import partial

import flet as ft

from scorekeeper.club.groups import Club, Group
from scorekeeper.club.library import GroupRecord
from scorekeeper.i18n import _, ngettext
from scorekeeper.present.accounts import group_name
from scorekeeper.text.dates import date_text
from scorekeeper.ui.kit.controls import button, card, heading, list_row, note, text
from scorekeeper.ui.kit.forms import Typed, at_top
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.kit.pager import Pager
from scorekeeper.ui.shell.actions import Handler
from scorekeeper.ui.shell.screen import Context, Screen


def group_row(group: Group, on_click: Handler, icon: ft.IconData) -> ft.Control:
    about = [ngettext("{n} player", "{n} players", len(group.members))]
    about += [date_text(group.evenings[-1].began)] if group.evenings else []
    return list_row(group_name(group), on_click, " · ".join(about), icon)


def _part(club: Club, group: Group, record: GroupRecord) -> Group:
    """A group that was merged into this one, with the evenings that it brought."""
    evenings = [one for one in group.evenings if club.placings[one.id].group == record.id]
    return Group(club.people, [record], evenings)


class GroupPage(Screen):
    slug = "group"

    def __init__(self, context: Context, group: Group) -> None:
        super().__init__(context)
        self._id, self._name = group.id, Typed(self, group.name)
        self._club: Club | None = None
        self._pager = Pager(self)

    async def load(self) -> None:
        self._club = await self.session.groups.read()
        if self._club.group(self._id) is None:
            self.leave()

    def draw(self) -> ft.Control:
        if self._club is None or (group := self._club.group(self._id)) is None:
            return frame(self, _("Group"), [])
        save = self._name.do(self._save)
        body = [
            at_top(self._name.draw(_("Name of the group"), on_submit=save)),
            note(", ".join(player.name for player in group.members)),
            *self._merged(self._club, group),
            *self._others(self._club, group),
        ]
        return frame(self, _("Group"), body, foot=[button(_("Save"), save, "filled")])

    def _merged(self, club: Club, group: Group) -> list[ft.Control]:
        def row(part: Group) -> ft.Control:
            label, name = _("Take apart"), group_name(part)
            take = button(label, self.do(self._take_apart, part), name=f"{label}: {name}")
            return ft.Row([text(name, expand=True), take])

        parts = (_part(club, group, record) for record in group.records[1:])
        rows = [row(part) for part in parts if part.evenings or part.name]
        return [heading(_("Merged into this group")), card(*rows)] if rows else []

    def _others(self, club: Club, group: Group) -> list[ft.Control]:
        def row(other: Group) -> ft.Control:
            return group_row(other, self.do(self._merge, other), ft.Icons.MERGE)

        if not (others := [one for one in club.groups if one is not group]):
            return []
        return [
            heading(_("Merge with another group")),
            note(_("Their debts and standings will add up. You can take them apart again.")),
            *self._pager.draw(others, row),
        ]

    async def _save(self) -> None:
        await self.session.groups.rename(self._id, self._name.value)
        self.leave()

    async def _merge(self, other: Group) -> None:
        groups = self.session.groups
        await groups.merge(other.id, self._id)
        self._name.value = self._name.value or other.name  # Or Save would take that name away.
        self.notices.say(_("The groups are merged."), partial(groups.take_apart, other.id))

    async def _take_apart(self, part: Group) -> None:
        groups = self.session.groups
        await groups.take_apart(part.id)
        if self._name.value == part.name:
            self._name.value = ""
        told = _("{name} is a group of its own again.", name=group_name(part))
        self.notices.say(told, partial(groups.merge, part.id, self._id))
