"""Naming someone who comes to the table: for a seat that is there, or for a new one."""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from scorekeeper.errors import Refused
from scorekeeper.game import attendance
from scorekeeper.game.attendance import Start
from scorekeeper.game.model import Game
from scorekeeper.i18n import N_, _
from scorekeeper.present.cells import Figure
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.ui.kit.controls import button, choice, heading, note, wrap
from scorekeeper.ui.kit.forms import Typed, at_top, switch
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.sheet.game_screen import GameScreen
from scorekeeper.ui.shell.screen import Context

_OFFERED, _OFFERED_TO_JOIN = 10, 4
_STARTS: dict[Start, str] = {
    "zero": N_("Join on {points}"),
    "lowest": N_("Join on the lowest, {points}"),
    "average": N_("Join on the average, {points}"),
}


def seat_of(game: Game, player: str) -> int:
    """Asked as a move is made, since another tab may have moved the seats meanwhile."""
    if player not in game.players:
        raise Refused(_("That player is no longer at the table."))
    return game.players.index(player)


def _first_round_text(game: Game) -> str:
    in_hand = len(game.rounds)
    if game.hand.has_numbers and game.dealt(in_hand).is_last:
        return _("The last round has begun, so they play from the next game.")
    return _("They play from round {number}.", number=in_hand + 1 + game.hand.has_numbers)


class _Naming(GameScreen):
    """Once the person is seated, it closes along with the screen that it came from."""

    def __init__(self, context: Context, origin: GameScreen) -> None:
        super().__init__(context, origin.game_id)
        self._origin, self._name = origin, Typed(self)

    async def _seat(self, name: str, move: Callable[[Game, str], Game]) -> None:
        await self.session.seat(self.game_id, name, move)
        self._origin.leave()

    def _known(self, but: Sequence[str], most: int) -> list[str]:
        return self.session.roster.people.completions(self._name.value, but, most)


class Newcomer(_Naming):
    slug = "who"

    def __init__(
        self,
        context: Context,
        origin: GameScreen,
        old: str,
        move: Callable[[Game, int, str], Game],
        about: str,
    ) -> None:
        """`move` gives the seat of the player `old` to whoever is named."""
        super().__init__(context, origin)
        self._old, self._move, self._about = old, move, about

    def draw_game(self, sheet: Scoresheet) -> ft.Control:
        typed = self._name
        save = typed.do(lambda: self._choose(typed.value))
        box = typed.draw(_("Name"), capitalization=ft.TextCapitalization.WORDS, on_submit=save)
        names = self._known(sheet.seated_names, _OFFERED)
        offered = wrap(*(choice(name, False, typed.do(self._choose, name)) for name in names))
        body = [note(self._about), box, offered]
        return frame(self, _("Who is it?"), body, foot=[button(_("Save"), save, "filled")])

    async def _choose(self, name: str) -> None:
        await self._seat(name, lambda game, new: self._move(game, seat_of(game, self._old), new))


class Join(_Naming):
    slug = "join"

    def __init__(self, context: Context, origin: GameScreen) -> None:
        super().__init__(context, origin)
        self._after: str | None = None  # A player. None: the last seat.
        self._in_turn = False

    def draw_game(self, sheet: Scoresheet) -> ft.Control:
        game, typed = sheet.game, self._name
        box = typed.draw(_("Name"), capitalization=ft.TextCapitalization.WORDS)
        known = [
            choice(name, name == typed.value, self.do(self._fill_in, name))
            for name in self._known(sheet.seated_names, _OFFERED_TO_JOIN)
        ]
        body = [
            at_top(box),
            wrap(*known, visible=bool(known)),
            heading(_("Sits after")),
            wrap(*(self._neighbour(sheet, seat) for seat in game.present)),
        ]
        if attendance.suits_turns(game.rules, len(game.present) + 1) and not game.takes_turns:
            toggle = self.do(setattr, self, "_in_turn", not self._in_turn)
            body.append(switch(_("One sits out in turn"), self._in_turn, toggle))
        body.append(note(_first_round_text(game)))
        return frame(self, _("Someone joins"), body, foot=self._starts(sheet))

    def _fill_in(self, name: str) -> None:
        self._name.value, self._name.problem = name, None

    def _neighbour(self, sheet: Scoresheet, seat: int) -> ft.Control:
        game, name = sheet.game, sheet.seated_names[seat]
        player = game.players[seat]
        chosen = player == self._after if self._after else seat == game.present[-1]
        pick = self.do(setattr, self, "_after", player)
        return choice(name, chosen, pick, _("Sits after {name}", name=name))

    def _starts(self, sheet: Scoresheet) -> list[ft.Control]:
        """A button for each score that she could start on. It seats her too."""
        scores: dict[int, Start] = {}
        for start in _STARTS:
            scores.setdefault(attendance.starting_score(sheet.tally, start), start)
        keys: list[ft.Control] = [
            button(
                _(_STARTS[start], points=Figure(score, sheet.has_tenths and score != 0).shown),
                self._name.do(self._join, start),
                "filled",
                across=6,
                size=self.viewport.capped(13.5, 1.2),
                height=64,
                expand=True,
            )
            for score, start in scores.items()
        ]
        return [ft.Row(keys, spacing=6)]

    async def _join(self, start: Start) -> None:
        await self._seat(self._name.value, partial(self._joined, start))

    def _joined(self, start: Start, game: Game, player: str) -> Game:
        seat = seat_of(game, self._after) + 1 if self._after else None
        game = attendance.join(game, player, start, seat)
        return attendance.take_turns(game) if self._in_turn else game
