"""A long list, shown a page at a time."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import flet as ft

from scorekeeper.i18n import _
from scorekeeper.ui.kit.controls import button, list_card
from scorekeeper.ui.shell.screen import Screen

T = TypeVar("T")
PAGE = 20


class Pager:
    def __init__(self, screen: Screen) -> None:
        self._screen, self._shown = screen, PAGE

    def draw(self, items: Sequence[T], row: Callable[[T], ft.Control]) -> list[ft.Control]:
        rows = list_card([row(item) for item in items[: self._shown]])
        more = button(_("Show more"), self._screen.do(setattr, self, "_shown", self._shown + PAGE))
        return [rows, more] if len(items) > self._shown else [rows]
