"""The play screen: the sheet, the prompt and the pad."""

from collections.abc import Awaitable, Callable, Hashable
from functools import partial
from typing import Literal

import flet as ft

from scorekeeper.game import entry
from scorekeeper.game.legality import needs_redeal
from scorekeeper.game.model import Field, Game
from scorekeeper.game.outlook import outlook_of
from scorekeeper.game.turn import Turn
from scorekeeper.i18n import _
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.rules.wording import in_table_words
from scorekeeper.session import NumberEntry
from scorekeeper.ui.kit.banners import banner
from scorekeeper.ui.kit.controls import (
    CENTER,
    STRETCH,
    Look,
    button,
    button_style,
    column,
    icon_button,
    stack,
    text,
)
from scorekeeper.ui.kit.frame import BAR, back_button
from scorekeeper.ui.play import keyboard
from scorekeeper.ui.play.hand import HandScreen
from scorekeeper.ui.play.marks import Marks
from scorekeeper.ui.play.menu import GameMenu
from scorekeeper.ui.play.pad import marked_keys, pad
from scorekeeper.ui.play.pad_room import WIDEST, PadRoom, pad_room
from scorekeeper.ui.play.prompt import STRIP, hand_strip, prompt, win_strip
from scorekeeper.ui.play.result import result_view, under_sheet
from scorekeeper.ui.play.scoreboard import Scoreboard
from scorekeeper.ui.play.who_plays import WhoPlays
from scorekeeper.ui.rules.in_game import GameRules
from scorekeeper.ui.sheet.game_screen import GameScreen, game_titles, rules_button
from scorekeeper.ui.sheet.grid import Grid
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.actions import Handler
from scorekeeper.ui.shell.part import Part
from scorekeeper.ui.shell.screen import Context
from scorekeeper.ui.shell.viewport import Viewport

_TALLEST, _HELPER, _REST = 560, 58, 68
# Upright, the tray's lower corners lie past the screen's edge. With two square corners, it would
# need a shader of its own, which the first frame waits for.
_CORNER = 18
_TRAY_PADDING, _TRAY_MARGIN = ft.Padding(8, 0, 8, 8 + _CORNER), ft.Margin.only(bottom=-_CORNER)


class Play(GameScreen):
    slug = "play"

    def __init__(self, context: Context, game_id: str) -> None:
        super().__init__(context, game_id)
        self._entry = NumberEntry(self.session, game_id)
        self._grid = Grid(self, self._on_cell, self._on_name, self._on_hand)
        self._on_undo = self._on_key("undo", self._entry.undo)
        self._on_rules = self.go(GameRules, game_id)
        self._on_switch = self.at("field", self._switch_field)
        self._on_rest = {
            "none": self.do(self._end_count, "none"),
            "made": self.do(self._end_count, "made"),
        }
        self.on_key = self._keyboard
        self._old_rematch = self.session.rematch_of(game_id)
        self._ignored: dict[Hashable, int] = {}  # By phase: a key that the guard turned away.
        self._has_redone = False  # Redo then stays, or one tap too many would open the rules.
        self._round_shown: int | None = None
        self._shown_at: int | None = None
        self._shows_sheet = False  # In place of the result, once the game is over.
        self._petals_due = self.is_being_played

    @property
    def keeps_awake(self) -> bool:
        return self.is_being_played

    @property
    def layout(self) -> Hashable:
        return self._entry.turn is None, self._shows_sheet

    @property
    def _legal(self) -> frozenset[int]:
        turn = self._entry.turn
        return turn.legal if turn and not self.session.saver.failure else frozenset()

    def follow(self) -> None:
        # Every tab that is looking at a result goes along to its rematch.
        rematch = self.session.rematch_of(self.game_id)
        if rematch and rematch != self._old_rematch:
            self.nav.replace(Play(self.context, rematch))
        # A past round must not be changed unseen: after a restart, another screen or another tab.
        turn, shown_again = self._entry.turn, self._shown_at != self.nav.moves
        self._shown_at = self.nav.moves
        if self.is_being_played:
            self._shows_sheet, self._petals_due = False, True
        elif turn:
            self._shows_sheet = True
        self._ignored = {at: key for at, key in self._ignored.items() if at == self._phase()}
        self._follow_turn()
        if turn and turn.past and (shown_again or turn.index != self._round_shown):
            self._round_shown = turn.index
            self._grid.end_page_at(turn.index + 1, len(self.sheet.tally.rows))

    def _follow_turn(self) -> None:
        if turn := self._entry.turn:
            self._grid.slide.follow(turn.spot.seat)

    def _petals_shown(self) -> None:
        self._petals_due = False
        self.actions.redraw()

    def draw_game(self, sheet: Scoresheet) -> ft.Control:
        viewport, game, turn = self.viewport, sheet.game, self._entry.turn
        can_undo, can_redo = self.session.steps(game.id)
        undo = self._on_undo if can_undo or (turn and turn.past) else None
        notices = [] if turn and turn.past else self._over_earlier(sheet)
        to_other = self.do(setattr, self, "_shows_sheet", not self._shows_sheet)
        if not turn and not self._shows_sheet:
            landed = not self._petals_due
            return result_view(self, sheet, undo, to_other, self._petals_shown, landed, notices)

        room = pad_room(viewport, game)
        tray = ft.Container(
            self._pad(sheet, turn, undo, room)
            if turn
            else under_sheet(self, sheet, undo, to_other),
            bgcolor=theme.FELT if turn and turn.spot.field == "tricks" else theme.TRAY,
            padding=_TRAY_PADDING,
            margin=_TRAY_MARGIN,
            border_radius=_CORNER,
            clip_behavior=theme.UNCLIPPED,
            key="tray",
        )
        has_redo = can_redo or self._has_redone
        bar = _bar(self, viewport, room.width, *game_titles(sheet, turn), has_redo, can_redo)
        outlook = outlook_of(sheet.tally)
        above = hand_strip(viewport, game, turn.index, self._on_hand) if turn else []
        below = (
            win_strip(viewport, sheet, outlook, turn.spot.seat) if turn and not turn.past else []
        )
        strips = STRIP * (len(above) + bool(outlook))

        if viewport.landscape:
            width, height = min(viewport.width, WIDEST), min(viewport.height, _TALLEST)
            tray.padding, tray.margin = ft.Padding(8, 0, 8, 8), ft.Margin(0, 0, 4, 4)
            grid = self._grid.draw(sheet, turn, outlook, width - room.width, height - strips)
            beside = column(
                bar, tray, alignment=ft.MainAxisAlignment.SPACE_BETWEEN, width=room.width
            )
            left = column(*notices, *above, grid, *below, expand=True)
            whole: ft.Control = ft.Row([left, beside], spacing=4, vertical_alignment=STRETCH)
        else:
            width, height = room.width, viewport.height
            grid = self._grid.draw(sheet, turn, outlook, width, height - BAR - room.height - strips)
            whole = column(bar, *notices, *above, grid, *below, tray)
        if (width, height) == (viewport.width, viewport.height):
            return whole
        margin = ft.Padding.symmetric(
            horizontal=(viewport.width - width) / 2, vertical=(viewport.height - height) / 2
        )
        return ft.Container(whole, padding=margin)

    def bar(
        self,
        viewport: Viewport,
        width: float,
        stage: str,
        game: str,
        has_redo: bool,
        can_redo: bool,
    ) -> ft.Control:
        """Redo takes its room from the title, so that no other button moves."""
        room = width - (4 + has_redo) * theme.TARGET
        redo = self._on_key("redo", self._redo) if can_redo else None
        parts = [
            _back(self),
            _title(viewport, room, stage, game, self._on_rules),
            *([icon_button(ft.Icons.REDO, _("Redo"), redo, key="redo")] if has_redo else []),
            _tools(self),
        ]
        return ft.Row(parts, spacing=0, height=BAR)

    def tools(self) -> ft.Control:
        marks, menu = (self.do(self._open_with_round, screen) for screen in (Marks, GameMenu))
        board = self.go(Scoreboard, self.game_id)
        parts = [
            icon_button(ft.Icons.OUTLINED_FLAG, _("Foul, adjustment or redeal"), marks),
            icon_button(ft.Icons.SCOREBOARD_OUTLINED, _("Table display"), board),
            icon_button(ft.Icons.MORE_VERT, _("Menu"), menu),
        ]
        return ft.Row(parts, spacing=0)

    def _open_with_round(self, screen: type[Marks | GameMenu]) -> None:
        turn = self._entry.turn
        self.open(screen, self.game_id, turn.index if turn and turn.past else None)

    def _over_earlier(self, sheet: Scoresheet) -> list[ft.Control]:
        if not sheet.tally.over_after:
            return []
        end = partial(entry.end_after, rounds=sheet.tally.over_after)
        return [
            banner(
                _("The game was already over after round {number}.", number=sheet.tally.over_after),
                (_("Keep all rounds"), self.do(self.move, entry.keep_all_rounds)),
                (_("End it there"), self.do(self.move, end)),
            )
        ]

    def _pad(
        self, sheet: Scoresheet, turn: Turn, undo: Handler | None, room: PadRoom
    ) -> ft.Control:
        game, viewport, on_felt = sheet.game, self.viewport, turn.spot.field == "tricks"
        helpers = self._helpers(game, turn)
        free = room.width - 16 - len(helpers) * (_HELPER + 5) - (_REST - _HELPER) * bool(turn.rest)
        asking = [*prompt(viewport, sheet, turn, free, self._ignored.get(self._phase())), *helpers]
        marked = marked_keys(game, turn)
        drawn = pad(viewport, room, on_felt, self._legal, marked, self._on_number, undo)
        return stack(ft.Row(asking, spacing=5), drawn, spacing=0, key="pad")

    def _helpers(self, game: Game, turn: Turn) -> list[ft.Control]:
        """The one or two things beside the prompt that the moment may call for."""
        helpers, (seat, field) = [], (turn.spot.seat, turn.spot.field)
        helper, rules = partial(_helper, self.viewport, field == "tricks"), game.rules
        if len(turn.fields) > 1:
            label, name = (
                (_("Back to tricks"), _("Change the tricks"))
                if field == "call"
                else (_("Change call"), _("Change the call"))
            )
            label, name = in_table_words(rules, label), in_table_words(rules, name)
            helpers.append(helper(label, self._on_switch, name=name))
        elif rules.has_blind and field == "call" and (turn.inserts or not turn.past):
            on = seat in turn.round.blind
            toggle = self.at("blind", self._entry.mark_blind, not on)
            helpers.append(helper(_("Not blind") if on else _("Blind"), toggle))
        if turn.past:
            close, adds_up = self.do(self._and_show, self._entry.close), not game.correction
            return [*helpers, helper(_("Done") if adds_up else _("Cancel"), close, adds_up)]
        if needs_redeal(rules, turn.round):
            return [helper(_("Redeal"), self.do(self.move, entry.redeal), filled=True)]
        if rest := turn.rest:
            helpers.append(_rest_button(self.viewport, rest, self._on_rest[rest]))
        return helpers

    def _phase(self) -> Hashable:
        turn = self._entry.turn
        return (turn.index, turn.spot.field) if turn else "over"

    def _on_key(self, place: Hashable, action: Callable[[], Awaitable[None]]) -> Handler:
        return self.actions.key(place, partial(self._and_show, action), self._phase)

    def _on_number(self, number: int) -> Handler:
        tap = partial(self._and_show, partial(self._tap, number))
        return self.actions.key(number, tap, self._phase, partial(self._note_ignored, number))

    def _note_ignored(self, number: int) -> None:
        """It is said until the calls or the count are over, as a quick scorer is looking away."""
        self._ignored = {self._phase(): number}
        self._buzz()

    def _buzz(self) -> None:
        if self.context.device.has_haptics:
            self.actions.spawn(self.context.device.buzz)

    def _on_name(self, seat: int) -> Handler:
        return self.go(WhoPlays, self.game_id, seat)

    def _on_hand(self, index: int) -> Handler:
        return self.go(HandScreen, self.game_id, index)

    def _on_cell(self, index: int, seat: int) -> Handler:
        return self.at((index, seat), self._point, index, seat)

    async def _tap(self, number: int) -> None:
        if number in self._legal:  # A greyed key has its touch area too.
            await self._enter(number)
        elif (turn := self._entry.turn) and turn.is_mended:
            self._buzz()

    async def _enter(self, number: int) -> None:
        await self._entry.enter(number)
        self._has_redone = False
        self._click()

    async def _redo(self) -> None:
        self._has_redone = True
        await self._entry.redo()

    async def _end_count(self, how: Literal["none", "made"]) -> None:
        await self._and_show(partial(self._entry.end_count, how))
        self._click()

    def _click(self) -> None:
        if self.context.device.has_haptics:
            self.actions.spawn(self.context.device.click)

    async def _switch_field(self) -> None:
        if turn := self._entry.turn:
            other: Field = "tricks" if turn.spot.field == "call" else "call"
            await self._entry.point(turn.index, turn.spot.seat, other)

    async def _point(self, index: int, seat: int) -> None:
        game = self.sheet.game
        if index == len(game.rounds) and seat in game.hand.out:
            self.open(WhoPlays, self.game_id, seat)
        elif self._entry.turn is None:  # The pad comes back, and may push that round out of view.
            self._round_shown = None
            await self._and_show(partial(self._entry.point, index, seat))
        else:
            await self._entry.point(index, seat)
            self._round_shown = index

    async def _and_show(self, action: Callable[[], Awaitable[None]]) -> None:
        """Then bring the round on the pad into view, unless the scorer is still correcting it."""
        await action()
        self._follow_turn()
        turn, rounds = self._entry.turn, len(self.sheet.tally.rows)
        index = turn.index if turn else rounds
        if index == rounds or index != self._round_shown:
            self._round_shown = index
            self._grid.show_round(index, rounds)

    async def _keyboard(self, event: ft.KeyboardEvent) -> None:
        command, action = event.ctrl or event.meta, None
        if (number := keyboard.number_of(event)) is not None:
            action = partial(self._enter, number)
        elif command and (event.key == "Y" or (event.key == "Z" and event.shift)):
            action = partial(self._entry.redo)
        elif event.key == "Backspace" or (command and event.key == "Z"):
            action = partial(self._entry.undo)
        elif event.key in keyboard.ARROWS and not event.alt:
            action = partial(keyboard.move_cursor, self._entry, event.key)
        elif event.key == "Escape":
            action = partial(self._entry.close)
        if action:
            await self.actions.perform(self._and_show, action)


_bar, _tools, _back = Part(Play.bar), Part(Play.tools), Part(back_button)
_title = Part(rules_button)


@Part
def _helper(
    viewport: Viewport,
    on_felt: bool,
    label: str,
    on_click: Handler,
    filled: bool = False,
    name: str | None = None,
) -> ft.Control:
    look: Look = "marigold" if filled else "felt" if on_felt else "key"
    return button(
        label, on_click, look, name=name, across=2, size=viewport.capped(12, 1.1), width=_HELPER
    )


@Part
def _rest_button(viewport: Viewport, how: Literal["none", "made"], on_click: Handler) -> ft.Control:
    label = _("Rest took none") if how == "none" else _("Rest made it")
    # Of two controls, and not a `button`'s four, as it comes and goes in the middle of a count.
    words = text(label, viewport.capped(12, 1.05), strong=True, text_align=CENTER)
    style = button_style("white", 4.5)
    return ft.TextButton(words, on_click=on_click, style=style, width=_REST, height=theme.TARGET)
