"""A sheet with more seats than fit slides sideways, and follows the turn."""

from contextlib import suppress

import flet as ft

from scorekeeper.ui.kit.controls import STRETCH
from scorekeeper.ui.sheet.ruling import Ruling
from scorekeeper.ui.shell.actions import Actions

_LEAST_SEAT, _SEAT = 45, 52  # Seven fit a phone that is 360 wide.
_GLIDE = 140  # Milliseconds.
_MARGIN = ft.Margin.symmetric(horizontal=4)


class Slide:
    def __init__(self, actions: Actions) -> None:
        self._actions = actions
        self._row = ft.Ref[ft.Row]()
        self._seat = 0

    def widened(self, ruling: Ruling) -> Ruling:
        return ruling._replace(seat=_SEAT) if ruling.seat < _LEAST_SEAT else ruling

    def around(self, sheet: ft.Column, ruling: Ruling, width: float) -> ft.Control:
        if ruling.width <= width + 1:
            sheet.expand, sheet.margin, sheet.key = True, _MARGIN, "grid"
            return sheet
        sheet.width = ruling.width
        columns = [seat for side in ruling.sides for seat in side]
        middles = {
            seat: ruling.gutter + (at + 0.5) * ruling.seat for at, seat in enumerate(columns)
        }
        most = ruling.width - width
        return ft.Row(
            [sheet],
            scroll=ft.ScrollMode.AUTO,
            vertical_alignment=STRETCH,
            expand=True,
            margin=_MARGIN,
            key="sliding grid",
            ref=self._row,
            data={seat: min(max(0, middle - width / 2), most) for seat, middle in middles.items()},
            on_size_change=self._scroll,
        )

    def follow(self, seat: int) -> None:
        """Bring a seat's column to the middle."""
        self._seat = seat
        if self._row.current:
            self._actions.spawn(self._scroll)

    async def _scroll(self) -> None:
        with suppress(RuntimeError):  # It has left the screen.
            if (row := self._row.current) and row.parent:
                await row.scroll_to(row.data.get(self._seat, 0), duration=_GLIDE)
