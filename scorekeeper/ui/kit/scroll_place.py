"""How far a list was scrolled, so that Back returns to the same line."""

from contextlib import suppress

import flet as ft

from scorekeeper.ui.shell.screen import Screen


class ScrollPlace:
    def __init__(self, screen: Screen) -> None:
        self._nav, self._column = screen.nav, ft.Ref[ft.Column]()
        self._offset, self._visit = 0.0, -1

    def forget(self) -> None:
        self._offset = 0

    def column(self, content: ft.Container, key: str) -> ft.Column:
        content.on_size_change = self._laid_out
        return ft.Column(
            [content],
            scroll=ft.ScrollMode.AUTO,
            horizontal_alignment=ft.CrossAxisAlignment.STRETCH,
            expand=True,
            key=key,
            ref=self._column,
            on_scroll=self._scrolled,
            scroll_interval=100,
        )

    def _scrolled(self, event: ft.OnScrollEvent) -> None:
        if self._visit == self._nav.moves:
            self._offset = event.pixels

    async def _laid_out(self) -> None:
        """Each visit draws the list anew, and it can be scrolled only once it has a size."""
        if self._visit != self._nav.moves:
            self._visit = self._nav.moves
            if self._offset and self._column.current:
                with suppress(RuntimeError):  # The screen was left again.
                    await self._column.current.scroll_to(offset=self._offset)
