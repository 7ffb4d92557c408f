"""Naming a season, and setting its days."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial

import flet as ft
from msgspec.structs import replace

from scorekeeper.club.library import Season
from scorekeeper.errors import Refused
from scorekeeper.game.model import new_id, now
from scorekeeper.i18n import _
from scorekeeper.text.dates import day_of
from scorekeeper.ui.kit.controls import button, card
from scorekeeper.ui.kit.date_form import DateForm
from scorekeeper.ui.kit.forms import Typed, at_top, problem_text
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.shell.screen import Context, Screen

_USUAL_DAYS = 15  # As long as Dashain.


class SeasonEditor(Screen):
    slug = "season"

    def __init__(
        self, context: Context, season: Season | None, saved: Callable[[str], None]
    ) -> None:
        super().__init__(context)
        today = day_of(now())
        self._is_new, self._saved = season is None, saved
        self._season = season or Season(new_id(), "", today, today + timedelta(_USUAL_DAYS - 1))
        self._name = Typed(self, self._season.name)
        self._first = DateForm(self, self._season.first)
        self._last = DateForm(self, self._season.last)
        self._problem: str | None = None

    def draw(self) -> ft.Control:
        body = [
            at_top(self._name.draw(_("Name of the season"))),
            card(self._first.draw(_("First day")), self._last.draw(_("Last day"))),
        ]
        if not self._is_new:
            body.append(button(_("Delete this season"), self.do(self._delete), "plain"))
        foot = [problem_text(self._problem)] if self._problem else []
        foot.append(button(_("Save"), self.do(self._save), "filled"))
        return frame(self, _("Season"), body, foot=foot)

    async def _save(self) -> None:
        first, last = self._first.day, self._last.day
        season = replace(self._season, name=self._name.value, first=first, last=last)
        try:
            await self.session.seasons.save(season)
        except Refused as error:
            self._problem = str(error)
            return
        self.leave()
        self._saved(self._season.id)

    async def _delete(self) -> None:
        key = await self.session.seasons.delete(self._season.id)
        self.leave()
        undo = partial(self.session.deleted.put_back, key)
        self.notices.say(_("Season moved to Recently deleted. Its games stay."), undo)
