"""Giving a player a new name."""

from collections.abc import Callable
from functools import partial

import flet as ft

from scorekeeper.club.library import Person
from scorekeeper.club.people import Player
from scorekeeper.errors import Refused
from scorekeeper.i18n import _
from scorekeeper.ui.kit.controls import button, note
from scorekeeper.ui.kit.forms import field
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.shell.screen import Context, Screen


class Rename(Screen):
    slug = "rename"

    def __init__(
        self, context: Context, person: Person | Player, done: Callable[[], None] | None = None
    ) -> None:
        super().__init__(context)
        self._person, self._name, self._done = person, person.name, done or self.leave
        self._problem: str | None = None

    def draw(self) -> ft.Control:
        save = self.do(self._save)
        name = field(
            self.actions,
            self._name,
            partial(setattr, self, "_name"),
            label=_("Name"),
            error=self._problem,
            on_submit=save,
            autofocus=True,
        )
        body = [note(_("The new name shows in every game, past ones too.")), name]
        return frame(self, _("Rename"), body, foot=[button(_("Save"), save, "filled")])

    async def _save(self) -> None:
        roster, old = self.session.roster, self._person
        try:
            await roster.rename(old.id, self._name)
        except Refused as error:
            self._problem = str(error)
            return
        self._done()
        if (new := roster.person(old.id)) and new.name != old.name:
            told = _("{old} is now {name}.", old=old.name, name=new.name)
            self.notices.say(told, partial(roster.rename, old.id, old.name), brief=True)
