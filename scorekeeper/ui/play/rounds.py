"""Taking out a round that was entered twice, and putting in one that was forgotten."""

from functools import partial

import flet as ft

from scorekeeper.game import rearranging
from scorekeeper.game.tally import Row, Sheet
from scorekeeper.i18n import _, digits
from scorekeeper.session import Move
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
        self._end = len(self.sheet.rows) if open_round is None else open_round + _PAGE // 2

    def draw_game(self, sheet: Sheet) -> ft.Control:
        end = min(max(self._end, _PAGE), len(sheet.rows))
        first = max(0, end - _PAGE)
        lines = [
            part
            for row in sheet.rows[first:end]
            for part in (self._gap(row.number - 1), self._round(row))
        ]
        body: list[ft.Control] = [stack(*lines, self._gap(end), spacing=0)]
        if first:
            body.insert(0, button(_("Earlier rounds"), self.do(setattr, self, "_end", first)))
        if end < len(sheet.rows):
            body.append(button(_("Later rounds"), self.do(setattr, self, "_end", end + _PAGE)))
        return frame(self, _("Add or remove a round"), body, page=end)

    def _gap(self, index: int) -> ft.Control:
        begin = partial(rearranging.begin_forgotten_round, index=index)
        name = _("Put in a forgotten round {number}", number=index + 1)
        return button(
            f"+ {_('Put a round in here')}",
            self.do(self._apply, begin),
            "plain",
            name=name,
            size=13,
        )

    def _round(self, row: Row) -> ft.Control:
        pairs = zip(row.round.calls, row.round.tricks, strict=True)
        numbers = "   ".join(
            "/".join("–" if n is None else digits(n) for n in pair) for pair in pairs
        )
        remove = self.do(self._apply, partial(rearranging.remove_round, index=row.number - 1))
        name = _("Remove round {number}", number=row.number)
        parts = [
            labelled(_("Round {number}", number=row.number), numbers, expand=True),
            button(_("Remove"), remove, name=name, across=12),
        ]
        return card(ft.Row(parts), padding=8)

    async def _apply(self, move: Move) -> None:
        await self.move(move)
        self.leave()
