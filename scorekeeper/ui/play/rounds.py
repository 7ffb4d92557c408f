"""Taking out a round that was entered twice, and putting in one that was forgotten."""

from functools import partial

import flet as ft

from scorekeeper.game import rearranging
from scorekeeper.i18n import _
from scorekeeper.present.cells import Line
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.ui.kit.controls import button, card, stack
from scorekeeper.ui.kit.forms import labelled
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.sheet.game_screen import GameScreen
from scorekeeper.ui.shell.screen import Context

_PAGE = 10


class Rounds(GameScreen):
    slug = "rounds"

    def __init__(self, context: Context, game_id: str, open_round: int | None = None) -> None:
        super().__init__(context, game_id)
        self._end = len(self.sheet.tally.rows) if open_round is None else open_round + _PAGE // 2

    def draw_game(self, sheet: Scoresheet) -> ft.Control:
        end = min(max(self._end, _PAGE), len(sheet.tally.rows))
        first = max(0, end - _PAGE)
        lines = [
            part
            for row in sheet.lines(first, end)
            for part in (self._gap(row.number - 1), self._round(row))
        ]
        body: list[ft.Control] = [stack(*lines, self._gap(end), spacing=0)]
        if first:
            body.insert(0, button(_("Earlier rounds"), self.do(setattr, self, "_end", first)))
        if end < len(sheet.tally.rows):
            body.append(button(_("Later rounds"), self.do(setattr, self, "_end", end + _PAGE)))
        return frame(self, _("Add or remove a round"), body, page=end)

    def _gap(self, index: int) -> ft.Control:
        begin = partial(rearranging.begin_forgotten_round, index=index)
        name = _("Put in a forgotten round {number}", number=index + 1)
        label = f"+ {_('Put a round in here')}"
        return button(label, self.do(self.move_and_leave, begin), "plain", name=name, size=13)

    def _round(self, row: Line) -> ft.Control:
        numbers = "   ".join(f"{cell.numbers} {cell.short_marks}".rstrip() for cell in row.cells)
        remove = partial(rearranging.remove_round, index=row.number - 1)
        name = _("Remove round {number}", number=row.number)
        parts = [
            labelled(_("Round {number}", number=row.number), numbers, expand=True),
            button(_("Remove"), self.do(self.move_and_leave, remove), name=name, across=12),
        ]
        return card(ft.Row(parts), padding=8)
