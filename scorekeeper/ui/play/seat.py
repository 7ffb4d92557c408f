"""What a tap on a name offers: another spelling, person or seat, or someone to take over."""

from collections.abc import Callable
from functools import partial

import flet as ft

from scorekeeper.game import rearranging
from scorekeeper.game.model import Game
from scorekeeper.i18n import _
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.ui.club.rename import Rename
from scorekeeper.ui.kit.badge import badged
from scorekeeper.ui.kit.controls import (
    button,
    choice,
    heading,
    list_card,
    list_row,
    named,
    note,
    tappable,
    wrap,
)
from scorekeeper.ui.kit.forms import Typed
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.sheet.game_screen import GameScreen
from scorekeeper.ui.shell.screen import Context

_OFFERED = 10


class Seat(GameScreen):
    slug = "seat"

    def __init__(self, context: Context, game_id: str, seat: int) -> None:
        super().__init__(context, game_id)
        self._seat = seat

    def draw_game(self, sheet: Scoresheet) -> ft.Control:
        game, seat, icons = sheet.game, self._seat, ft.Icons
        player = sheet.player(game.players[seat])
        other = _("The whole game was played by someone else, not by {name}.", name=player.name)
        rename = self.go(Rename, player, self.leave)
        correct = self.go(_Newcomer, self, rearranging.replace_player, other)
        rows = [
            list_row(_("Fix the spelling"), rename, icon=icons.EDIT_OUTLINED),
            list_row(_("It is another person"), correct, icon=icons.PERSON_SEARCH_OUTLINED),
        ]
        if sheet.tally.rows and not sheet.tally.finished:
            about = _(
                "They play from round {number}, and the seat keeps its points.",
                number=len(sheet.tally.rows) + 1,
            )
            take_over = self.go(_Newcomer, self, rearranging.take_over, about)
            rows.append(list_row(_("Someone takes over"), take_over, about, icons.SWAP_HORIZ))

        def swap(to: int) -> ft.Control:
            neighbour = sheet.player(game.players[to])
            name, move = neighbour.name, partial(rearranging.swap_seats, one=seat, other=to)
            who = badged(self.viewport, sheet.badge(neighbour), name, 14)
            label = _("Change seats with {name}", name=name)
            told = named(label, who, expand=True, expand_loose=True)
            key = tappable(told, self.do(self.move_and_leave, move), "key", 10)
            return ft.MergeSemantics(content=key)

        body = [
            *self._owners(sheet),
            list_card(rows),
            heading(_("Change seats with")),
            wrap(*(swap(to) for to in range(game.seats) if to != seat)),
            note(_("The numbers go with their players. Undo takes any of this back.")),
            note(
                _("Partners sit opposite, so new partners change the score of every round."),
                visible=game.rules.teams.on,
            ),
        ]
        return frame(self, player.name, body)

    def _owners(self, sheet: Scoresheet) -> list[ft.Control]:
        def option(player_id: str) -> ft.Control:
            player = sheet.player(player_id)
            give = partial(rearranging.give_result, seat=self._seat, player=player_id)
            told = _("{name} takes the place and the money", name=player.name)
            is_owner = player == sheet.players[self._seat]
            return choice(player.name, is_owner, self.do(self.move_and_leave, give), told)

        choices = list(map(option, rearranging.claimants(sheet.tally, self._seat)))
        question = heading(_("Who takes this seat's place and money?"))
        return [question, wrap(*choices)] if len(choices) > 1 else []

    async def seat(self, name: str, move: Callable[[Game, int, str], Game]) -> None:
        await self.session.seat(self.game_id, name, lambda game, new: move(game, self._seat, new))
        self.leave()


class _Newcomer(GameScreen):
    slug = "who"

    def __init__(
        self, context: Context, origin: Seat, move: Callable[[Game, int, str], Game], about: str
    ) -> None:
        super().__init__(context, origin.game_id)
        self._origin, self._move, self._about = origin, move, about
        self._name = Typed(self)

    def draw_game(self, sheet: Scoresheet) -> ft.Control:
        typed, people = self._name, self.session.roster.people
        save = typed.do(lambda: self._choose(typed.value))
        box = typed.draw(_("Name"), capitalization=ft.TextCapitalization.WORDS, on_submit=save)
        names = people.completions(typed.value, sheet.seated_names, _OFFERED)
        offered = wrap(*(choice(name, False, typed.do(self._choose, name)) for name in names))
        body = [note(self._about), box, offered]
        return frame(self, _("Who is it?"), body, foot=[button(_("Save"), save, "filled")])

    async def _choose(self, name: str) -> None:
        await self._origin.seat(name, self._move)
