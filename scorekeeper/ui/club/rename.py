"""Giving a player a new name."""

from collections.abc import Callable
from functools import partial

import flet as ft

from scorekeeper.club.library import Person
from scorekeeper.club.people import Player
from scorekeeper.i18n import _
from scorekeeper.ui.kit.controls import button, note
from scorekeeper.ui.kit.forms import Typed
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.shell.screen import Context, Screen


class Rename(Screen):
    slug = "rename"

    def __init__(
        self, context: Context, person: Person | Player, done: Callable[[], None] | None = None
    ) -> None:
        super().__init__(context)
        self._person, self._done = person, done or self.leave
        self._name = Typed(self, person.name)

    def draw(self) -> ft.Control:
        save = self._name.do(self._save)
        name = self._name.draw(_("Name"), on_submit=save, autofocus=True)
        body = [note(_("The new name shows in every game, past ones too.")), name]
        return frame(self, _("Rename"), body, foot=[button(_("Save"), save, "filled")])

    async def _save(self) -> None:
        roster, old = self.session.roster, self._person
        await roster.rename(old.id, self._name.value)
        self._done()
        if (new := roster.person(old.id)) and new.name != old.name:
            told = _("{old} is now {name}.", old=old.name, name=new.name)
            self.notices.say(told, partial(roster.rename, old.id, old.name), brief=True)
