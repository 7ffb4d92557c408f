"""A game's date, and the evening that it belongs to."""

from datetime import date
from functools import partial

import flet as ft

from scorekeeper.club.evening import Evening
from scorekeeper.game import rearranging
from scorekeeper.game.model import new_id, now
from scorekeeper.i18n import _
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.present.words import games_text
from scorekeeper.text.dates import date_text, day_of, day_text, on_day, time_text
from scorekeeper.ui.kit.controls import (
    CENTER,
    announced,
    button,
    list_card,
    list_row,
    note,
    progress,
    text,
)
from scorekeeper.ui.kit.date_form import MonthGrid
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.sheet.game_screen import GameScreen
from scorekeeper.ui.shell.screen import Context

_EVENINGS_OFFERED = 10


class GameDate(GameScreen):
    slug = "date"

    def __init__(self, context: Context, game_id: str) -> None:
        super().__init__(context, game_id)
        today = day_of(now())
        self._day = self.sheet.day or today
        self._month = MonthGrid(self, self._day, partial(setattr, self, "_day"), latest=today)

    def draw_game(self, sheet: Scoresheet) -> ft.Control:
        body = [
            self._month.draw(self._day),
            note(_("On another day, the game belongs to that day's evening.")),
        ]
        chosen = announced(text(day_text(self._day), 16, strong=True, text_align=CENTER))
        save = button(_("Save"), self.do(self._save, self._day), "filled")
        foot = [save] if self.viewport.is_tight else [chosen, save]
        return frame(self, _("Set the date"), body, foot=foot)

    async def _save(self, day: date) -> None:
        game = self.sheet.game
        stamp = on_day(game.when, day)
        evening = await self.session.history.evening_on(game, stamp)
        await self.move_and_leave(
            lambda game: rearranging.move_to_evening(rearranging.set_date(game, stamp), evening)
        )


class GameEvening(GameScreen):
    slug = "move"

    def __init__(self, context: Context, game_id: str) -> None:
        super().__init__(context, game_id)
        self._evenings: list[Evening] | None = None

    async def load(self) -> None:
        club, sheet = await self.session.groups.read(), self.session.sheet(self.game_id)
        if sheet and (group := club.group_of(sheet.game.evening)):
            nearest = sorted(group.evenings, key=lambda one: abs(one.began - sheet.game.when))
            self._evenings = sorted(nearest[:_EVENINGS_OFFERED], key=lambda one: -one.began)

    def draw_game(self, sheet: Scoresheet) -> ft.Control:
        title, game = _("Move to another evening"), sheet.game
        if self._evenings is None:
            return frame(self, title, [progress(_("Reading the games"))])
        rows = [self._row(one) for one in self._evenings if one.id != game.evening]
        if any(len(one.results) > 1 and one.id == game.evening for one in self._evenings):
            own = self.do(lambda: self._move_to(new_id(game.started - 1)))
            rows.append(list_row(_("An evening of its own"), own, icon=ft.Icons.ADD))
        about = (
            _("Its wins and money will add up with that evening's.")
            if rows
            else _("There is no other evening yet.")
        )
        return frame(self, title, [note(about), *([list_card(rows)] if rows else [])])

    def _row(self, evening: Evening) -> ft.Control:
        games = [result.game for result in evening.results]
        players = (player for game in games for player in game.everyone)
        names = ", ".join(dict.fromkeys(self.session.roster.people.player(p).name for p in players))
        about = f"{time_text(evening.began)} · {games_text(len(games))} · {names}"
        title = _("Evening of {date}", date=date_text(evening.began))
        return list_row(title, self.do(self._move_to, evening.id), about)

    async def _move_to(self, evening: str) -> None:
        await self.move_and_leave(partial(rearranging.move_to_evening, evening=evening))
        undo = partial(self.session.undo, self.game_id)
        self.notices.say(_("The game has moved."), undo, brief=True)
