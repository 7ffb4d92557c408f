"""Off the main path: a blind call, a foul, an adjustment or a redeal, in one round."""

from decimal import Decimal
from functools import partial
from typing import Literal

import flet as ft

from scorekeeper.game import entry
from scorekeeper.game.model import MAX_ADJUST, Round
from scorekeeper.game.turn import round_on_pad
from scorekeeper.i18n import N_, _
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.rules.kinds import points
from scorekeeper.rules.wording import in_table_words
from scorekeeper.text.numbers import TENTHS, points_text, read_number, with_minus
from scorekeeper.ui.kit.badge import badged
from scorekeeper.ui.kit.controls import button, card, choice, list_card, list_row, note, wrap
from scorekeeper.ui.kit.forms import Typed
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.sheet.game_screen import GameScreen
from scorekeeper.ui.shell.screen import Context


class Marks(GameScreen):
    slug = "marks"

    def __init__(self, context: Context, game_id: str, open_round: int | None = None) -> None:
        """Starts on the past round that is open or, between rounds, on the one just played."""
        super().__init__(context, game_id)
        sheet = self.sheet
        in_hand = len(sheet.tally.rows)
        between = in_hand > 0 and (sheet.tally.finished or not sheet.game.hand.has_numbers)
        self._open_round = open_round
        self._index = in_hand - between if open_round is None else open_round

    def draw_game(self, sheet: Scoresheet) -> ft.Control:
        game, in_hand = sheet.game, len(sheet.tally.rows)
        offered = {self._open_round, in_hand - 1, None if sheet.tally.finished else in_hand}
        rounds = sorted(index for index in offered if index is not None and 0 <= index <= in_hand)
        rounds = rounds or [in_hand]  # A game that was given up before any round was scored.
        index = self._index if self._index in rounds else rounds[-1]
        round = round_on_pad(game, index)
        choices = [self._round(other, in_hand, other == index) for other in rounds]
        seats = [self._seat(sheet, index, seat, round) for seat in range(game.seats)]
        about = _("A foul counts as a missed call. An adjustment is added to the round's points.")
        body = [
            wrap(*choices, visible=len(choices) > 1),
            card(*seats),
            note(in_table_words(game.rules, about)),
        ]
        if index == in_hand:
            detail = _("Clears this round. The dealer and any adjustments stay.")
            redeal = self.do(self.move_and_leave, entry.redeal)
            # At the top, where a slow second tap on the flag cannot land on it.
            body.insert(0, list_card([list_row(_("Redeal"), redeal, detail, ft.Icons.REPLAY)]))
        done = button(_("Done"), self.do(self.leave), "filled")
        return frame(self, _("Round {number}", number=index + 1), body, foot=[done])

    def _round(self, index: int, in_hand: int, chosen: bool) -> ft.Control:
        labels = {
            in_hand: N_("Round {number}, in hand"),
            in_hand - 1: N_("Round {number}, just played"),
        }
        label = _(labels.get(index, N_("Round {number}")), number=index + 1)
        return choice(label, chosen, self.do(setattr, self, "_index", index))

    def _seat(self, sheet: Scoresheet, index: int, seat: int, round: Round) -> ft.Control:
        player, has_blind = sheet.players_in(index)[seat], sheet.game.rules.has_blind
        name = player.name
        who = badged(self.viewport, sheet.badge(player), name, 15)

        def mark(which: Literal["blind", "foul"], label: str) -> ft.Control:
            on = seat in getattr(round, which)
            toggle = partial(entry.mark, index=index, seat=seat, which=which, on=not on)
            return choice(label, on, self.do(self.move, toggle), f"{name}: {label}")

        amount = round.adjustment(seat)
        label = points_text(amount, signed=True) if amount else _("Adjust")
        adjust = self.go(Adjustment, self.game_id, index, seat, amount)
        marks = [mark("blind", _("Blind"))] if has_blind else []
        marks = [] if seat in round.out else [*marks, mark("foul", _("Foul"))]
        marks.append(choice(with_minus(label), bool(amount), adjust, f"{name}: {label}"))
        if has_blind or self.viewport.text_scale > 1.3:
            return ft.Column([who, wrap(*marks)], spacing=4)
        who.expand = True
        return ft.Row([who, *marks], spacing=6)


class Adjustment(GameScreen):
    slug = "adjust"

    def __init__(self, context: Context, game_id: str, index: int, seat: int, amount: int) -> None:
        super().__init__(context, game_id)
        self._index, self._seat, self._adds = index, seat, amount > 0
        self._points = Typed(self, points_text(abs(amount)) if amount else "")

    def draw_game(self, sheet: Scoresheet) -> ft.Control:
        # The sign has buttons of its own, as many phone keyboards have no minus.
        signs = wrap(
            choice(_("Take away"), not self._adds, self.do(setattr, self, "_adds", False)),
            choice(_("Add"), self._adds, self.do(setattr, self, "_adds", True)),
        )
        save = self._points.do(self._save)
        amount = self._points.draw(
            _("Points"), keyboard_type=ft.KeyboardType.NUMBER, on_submit=save
        )
        title = _("Adjust {name}", name=sheet.players_in(self._index)[self._seat].name)
        body = [signs, amount, note(_("Leave it empty for no adjustment."))]
        return frame(self, title, body, foot=[button(_("Save"), save, "filled")])

    async def _save(self) -> None:
        typed = self._points.value
        number = read_number(typed) if typed.strip() else Decimal(0)
        tenths = points(0, MAX_ADJUST / TENTHS).read(number and number.copy_abs())
        adds = self._adds and not (number and number < 0)
        signed = tenths if adds else -tenths
        adjust = partial(entry.adjust, index=self._index, seat=self._seat, tenths=signed)
        await self.move_and_leave(adjust)
