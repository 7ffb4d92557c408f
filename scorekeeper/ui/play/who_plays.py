"""Who plays: sitting out, leaving and coming back, the dealer, takeovers and seat moves."""

from collections.abc import Callable, Iterator
from functools import partial

import flet as ft

from scorekeeper.game import attendance, entry, rearranging
from scorekeeper.game.model import Game
from scorekeeper.i18n import _
from scorekeeper.present.notes import two_seats_text
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.rules import MAX_SEATS, MIN_SEATS, USUAL_SEATS
from scorekeeper.session import Move
from scorekeeper.text.names import told_apart
from scorekeeper.ui.club.rename import Rename
from scorekeeper.ui.kit.badge import badge
from scorekeeper.ui.kit.controls import (
    button,
    choice,
    line,
    list_card,
    list_row,
    note,
    stack,
    tappable,
    wrap,
)
from scorekeeper.ui.kit.forms import switch
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.play.newcomer import Join, Newcomer, seat_of
from scorekeeper.ui.sheet.game_screen import GameScreen
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.actions import Handler
from scorekeeper.ui.shell.screen import Context

SeatMove = Callable[[Game, int], Game]
_KEY, _NAME_SHOWN = 66, 10
_INSET = ft.Margin(14, 6, 14, 10)


def _for_player(player: str, move: SeatMove) -> Move:
    return lambda game: move(game, seat_of(game, player))


def _come_back(game: Game, seat: int) -> Game:
    """Like a late arrival, she waits for the next deal once calls are in."""
    back = attendance.sit_out(game, seat, out=False)
    waits = game.hand.has_numbers and seat in game.hand.out
    return attendance.sit_out(back, seat) if waits else back


def _swap_with(neighbour: str, game: Game, seat: int) -> Game:
    return rearranging.swap_seats(game, seat, seat_of(game, neighbour))


def _state(sheet: Scoresheet, seat: int) -> str:
    game = sheet.game
    if seat in game.away:
        has_gone = seat in game.hand.out or sheet.tally.finished
        return _("has left") if has_gone else _("leaves after this round")
    if sheet.tally.finished:
        return ""
    if seat in game.hand.out:
        return _("sits out")
    return _("deals") if seat == game.dealer(len(game.rounds)) else ""


def _can_come_and_go(sheet: Scoresheet) -> bool:
    return not (sheet.tally.finished or sheet.game.rules.teams.on)


class WhoPlays(GameScreen):
    slug = "table"

    def __init__(self, context: Context, game_id: str, seat: int | None = None) -> None:
        """The list goes round the table from `seat`, which is unfolded."""
        super().__init__(context, game_id)
        players = self.sheet.game.players
        self._first = self._unfolded = None if seat is None else players[seat]

    def draw_game(self, sheet: Scoresheet) -> ft.Control:
        game = sheet.game
        first = game.players.index(self._first) if self._first in game.players else 0
        seats = [self._seat(sheet, (first + by) % game.seats) for by in range(game.seats)]
        body, foot = [list_card(seats)], []
        if _can_come_and_go(sheet) and (game.takes_turns or len(game.present) > USUAL_SEATS):
            turns = self.do(self.move, partial(attendance.take_turns, on=not game.takes_turns))
            body.append(switch(_("One sits out in turn"), game.takes_turns, turns))
        if _can_come_and_go(sheet) and game.seats < MAX_SEATS:
            foot.append(button(_("Someone joins"), self.go(Join, self), "filled"))
        body.append(note(_("The numbers go with their players. Undo takes any of this back.")))
        if game.rules.teams.on:
            told = _("Partners sit opposite, so new partners change the score of every round.")
            body.append(note(told))
        return frame(self, _("Who plays"), body, foot=foot)

    def _on(self, player: str, move: SeatMove) -> Handler:
        return self.do(self.move_and_leave, _for_player(player, move))

    def _seat(self, sheet: Scoresheet, seat: int) -> ft.Control:
        player_id, state = sheet.game.players[seat], _state(sheet, seat)
        player, is_unfolded = sheet.player(player_id), player_id == self._unfolded
        short = told_apart(sheet.seated_names, _NAME_SHOWN)[seat]
        name = line(short, 16, strong=True, semantics_label=player.name)
        words = [name, *([note(state)] if state else [])]
        arrow = ft.Icons.EXPAND_LESS if is_unfolded else ft.Icons.EXPAND_MORE
        parts = [
            badge(self.viewport, sheet.badge(player), 28),
            stack(*words, spacing=0, expand=True),
            ft.Icon(arrow, size=20, color=theme.MUTED),
        ]
        fold = self.do(setattr, self, "_unfolded", None if is_unfolded else player_id)
        who = tappable(ft.Row(parts, spacing=8, expand=True), fold, "row", 8, expand=True)
        keys = list(self._keys(sheet, seat)) if _can_come_and_go(sheet) else []
        top = ft.Row([who, *keys], spacing=4, margin=ft.Margin(2, 4, 6, 4))
        return stack(top, *(self._more(sheet, seat) if is_unfolded else ()), spacing=0)

    def _keys(self, sheet: Scoresheet, seat: int) -> Iterator[ft.Control]:
        game, name = sheet.game, sheet.seated_names[seat]
        player, size = game.players[seat], self.viewport.capped(13, 1.1)

        def key(label: str, told: str, on_click: Handler, width: float = _KEY) -> ft.Control:
            return button(label, on_click, "tinted", name=told, across=2, size=size, width=width)

        if seat in game.away:
            back = self._on(player, _come_back)
            yield key(_("Come back"), _("{name} comes back", name=name), back, 2 * _KEY + 4)
            return
        if seat in game.hand.out:
            deal_in = self._on(player, partial(attendance.sit_out, out=False))
            yield key(_("Deal in"), _("Deal {name} in", name=name), deal_in)
        elif len(game.hand.playing) > MIN_SEATS:
            sit_out = self.do(self._sit_out, player)
            yield key(_("Sit out"), _("{name} sits out", name=name), sit_out)
        if len(game.present) > MIN_SEATS:
            yield key(_("Leave"), _("{name} leaves", name=name), self.do(self._leave_game, player))

    async def _leave_game(self, player: str) -> None:
        await self.move_and_leave(_for_player(player, attendance.leave))
        sheet = self.sheet
        if seat_of(sheet.game, player) not in sheet.game.hand.out:  # The sheet shows no change yet.
            name, undo = sheet.player(player).name, partial(self.session.undo, self.game_id)
            self.notices.say(_("{name} leaves after this round.", name=name), undo, brief=True)

    async def _sit_out(self, player: str) -> None:
        sheet = self.sheet
        entered = sheet.game.hand.entry(seat_of(sheet.game, player))
        await self.move_and_leave(_for_player(player, attendance.sit_out))
        if (entered.call, entered.tricks) != (None, None):
            name, undo = sheet.player(player).name, partial(self.session.undo, self.game_id)
            told = _("{name} sits out, and has no numbers in this round now.", name=name)
            self.notices.say(told, undo, brief=True)

    def _more(self, sheet: Scoresheet, seat: int) -> Iterator[ft.Control]:
        """What is asked for less often."""
        game, icons, in_hand = sheet.game, ft.Icons, len(sheet.tally.rows)
        player_id = game.players[seat]
        player = sheet.player(player_id)
        yield from self._result(sheet, seat)
        if not sheet.tally.finished and seat in game.calling_order(in_hand)[:-1]:
            deal = self._on(player_id, entry.set_dealer)
            yield list_row(_("{name} deals", name=player.name), deal, icon=icons.STYLE_OUTLINED)
        if in_hand and not sheet.tally.finished:
            about = _(
                "They play from round {number}, and the seat keeps its points.", number=in_hand + 1
            )
            take_over = self.go(Newcomer, self, player_id, rearranging.take_over, about)
            yield list_row(_("Someone takes over"), take_over, icon=icons.SWAP_HORIZ)
        rename = self.go(Rename, player, self.leave)
        yield list_row(_("Fix the spelling"), rename, icon=icons.EDIT_OUTLINED)
        other = _("The whole game was played by someone else, not by {name}.", name=player.name)
        correct = self.go(Newcomer, self, player_id, rearranging.replace_player, other)
        yield list_row(_("It is another person"), correct, icon=icons.PERSON_SEARCH_OUTLINED)
        swaps = [
            choice(
                name,
                False,
                self._on(player_id, partial(_swap_with, neighbour)),
                _("Change seats with {name}", name=name),
            )
            for neighbour, name in zip(game.players, sheet.seated_names, strict=True)
            if neighbour != player_id
        ]
        yield stack(note(_("Change seats with")), wrap(*swaps), spacing=6, margin=_INSET)

    def _result(self, sheet: Scoresheet, seat: int) -> Iterator[ft.Control]:
        """Whether the seat has a place, and who takes it."""
        game = sheet.game
        seated = game.players[seat]
        if sheet.tally.finished and seat in game.given_up():
            yield ft.Container(note(two_seats_text(sheet, seat)), margin=_INSET)
            return
        if seat in attendance.came_or_went(game):
            is_out = seat in game.unplaced
            toggle = _for_player(seated, partial(attendance.leave_out, out=not is_out))
            about = _("No place, and no money won or lost")
            left_out = switch(
                _("Left out of the result"), is_out, self.do(self.move, toggle), about
            )
            yield ft.Container(left_out, margin=_INSET)

        def owner(player_id: str) -> ft.Control:
            player = sheet.player(player_id)
            give = self._on(seated, partial(rearranging.give_result, player=player_id))
            told = _("{name} takes the place and the money", name=player.name)
            return choice(player.name, player == sheet.players[seat], give, told)

        if len(claimants := rearranging.claimants(sheet.tally, seat)) > 1:
            question = note(_("Who takes this seat's place and money?"))
            yield stack(question, wrap(*map(owner, claimants)), spacing=6, margin=_INSET)
