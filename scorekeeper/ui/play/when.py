"""A game's date, and the evening that it belongs to."""

from datetime import date, timedelta
from functools import partial

import flet as ft

from scorekeeper.game import rearranging
from scorekeeper.game.model import Game, new_id, now
from scorekeeper.i18n import _
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.present.words import games_text
from scorekeeper.text.dates import date_text, day_of, on_day, time_text
from scorekeeper.ui.kit.controls import (
    button,
    card,
    choice,
    list_card,
    list_row,
    note,
    progress,
    wrap,
)
from scorekeeper.ui.kit.date_form import DateForm
from scorekeeper.ui.kit.forms import problem_text
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.sheet.game_screen import GameScreen
from scorekeeper.ui.shell.screen import Context

_EVENINGS_OFFERED = 10


class GameDate(GameScreen):
    slug = "date"

    def __init__(self, context: Context, game_id: str) -> None:
        super().__init__(context, game_id)
        self._date = DateForm(self, day_of(self.sheet.game.when))

    def draw_game(self, sheet: Scoresheet) -> ft.Control:
        today, chosen = day_of(now()), self._date.day
        days = (_("Today"), today), (_("Yesterday"), today - timedelta(1))
        picks = [choice(name, day == chosen, self.do(self._date.set, day)) for name, day in days]
        body = [
            wrap(*picks),
            card(self._date.draw(_("Date"))),
            *([problem_text(_("That day is still to come."))] if chosen and chosen > today else []),
            note(_("Past games, streaks and seasons follow the date.")),
            note(_("On another day, the game belongs to that day's evening.")),
        ]
        save = button(_("Save"), self.do(self._save, chosen) if chosen else None, "filled")
        return frame(self, _("Set the date"), body, foot=[save])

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
        self._evenings: list[list[Game]] | None = None

    async def load(self) -> None:
        if sheet := self.session.sheet(self.game_id):
            self._evenings = await self.session.history.evenings_near(sheet.game, _EVENINGS_OFFERED)

    def draw_game(self, sheet: Scoresheet) -> ft.Control:
        title, game = _("Move to another evening"), sheet.game
        if self._evenings is None:
            return frame(self, title, [progress(_("Reading the games"))])
        rows = [self._row(games) for games in self._evenings if games[0].evening != game.evening]
        if any(len(games) > 1 and games[0].evening == game.evening for games in self._evenings):
            own = self.do(lambda: self._move_to(new_id(game.started - 1)))
            rows.append(list_row(_("An evening of its own"), own, icon=ft.Icons.ADD))
        about = (
            _("Its wins and money will add up with that evening's.")
            if rows
            else _("There is no other evening yet.")
        )
        return frame(self, title, [note(about), *([list_card(rows)] if rows else [])])

    def _row(self, games: list[Game]) -> ft.Control:
        first = games[-1]
        players = (player for game in reversed(games) for player in game.everyone)
        names = ", ".join(dict.fromkeys(self.session.roster.people.player(p).name for p in players))
        about = f"{time_text(first.when)} · {games_text(len(games))} · {names}"
        title = _("Evening of {date}", date=date_text(first.when))
        return list_row(title, self.do(self._move_to, first.evening), about)

    async def _move_to(self, evening: str) -> None:
        await self.move_and_leave(partial(rearranging.move_to_evening, evening=evening))
        undo = partial(self.session.undo, self.game_id)
        self.notices.say(_("The game has moved."), undo, brief=True)
