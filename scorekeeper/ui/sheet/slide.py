"""A sheet with more seats than fit slides sideways beside its margin, and follows the turn."""

from contextlib import suppress

import flet as ft

from scorekeeper.ui.kit.controls import STRETCH, column
from scorekeeper.ui.sheet.heads import UNDER_HEADS, heads_height
from scorekeeper.ui.sheet.ruling import LEAST_SEAT, Ruling
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.actions import Actions

_GLIDE = 140  # Milliseconds.
_BAR = 8  # Under the last line, for the scrollbar.
_EDGE = ft.Border.only(right=ft.BorderSide(1, theme.EDGE))


def widened(ruling: Ruling) -> Ruling:
    """The seats that slide. Half a column shows at the edge, so that one sees there are more."""
    room = ruling.width - ruling.gutter
    return ruling._replace(seat=room / (room // (LEAST_SEAT + 5) - 0.5))


class Slide:
    def __init__(self, actions: Actions) -> None:
        self._actions = actions
        self._row = ft.Ref[ft.Row]()
        self._seat = 0
        self._heads_height: float | None = None  # Tags come and go, so the client measures it.

    def around(
        self, heads: ft.Control, rounds: ft.Control, margin: ft.Control, ruling: Ruling, room: float
    ) -> ft.Control:
        """`room` is the width beside the margin."""
        seats = [seat for side in ruling.sides for seat in side]
        width = ruling.seat * len(seats)
        offsets = {
            seat: min(max(0, (at + 0.5) * ruling.seat - room / 2), width - room)
            for at, seat in enumerate(seats)
        }
        measured = ft.Container(heads, on_size_change=self._note_height)
        sliding = ft.Row(
            [column(measured, rounds, ft.Container(height=_BAR), width=width)],
            scroll=ft.Scrollbar(thumb_visibility=True, track_visibility=True, thickness=4),
            vertical_alignment=STRETCH,
            expand=True,
            ref=self._row,
            data=offsets,
            on_size_change=self._scroll,
        )
        corner = ft.Container(
            ft.Icon(ft.Icons.SWIPE_OUTLINED, size=18, color=theme.ACCENT),
            alignment=ft.Alignment.CENTER,
            height=self._heads_height or heads_height(ruling),
            border=UNDER_HEADS,
        )
        fixed = ft.Container(column(corner, margin, ft.Container(height=_BAR)), border=_EDGE)
        fixed.width = ruling.gutter + 1
        return ft.Row([fixed, sliding], spacing=0, vertical_alignment=STRETCH, expand=True)

    def _note_height(self, event: "ft.LayoutSizeChangeEvent[ft.LayoutControl]") -> None:
        if event.height != self._heads_height:
            self._heads_height = event.height
            self._actions.redraw()

    def follow(self, seat: int) -> None:
        """Bring a seat's column to the middle."""
        self._seat = seat
        if self._row.current:
            self._actions.spawn(self._scroll)

    async def _scroll(self) -> None:
        with suppress(RuntimeError):  # It has left the screen.
            if (row := self._row.current) and row.parent:
                await row.scroll_to(row.data.get(self._seat, 0), duration=_GLIDE)
