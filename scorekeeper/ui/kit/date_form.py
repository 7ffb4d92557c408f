"""A date that is typed or stepped, in the reader's calendar."""

from datetime import date, timedelta
from functools import partial

import flet as ft

from scorekeeper.i18n import _, digits
from scorekeeper.text.dates import EARLIEST, LATEST, day_from, day_parts, day_text
from scorekeeper.text.numbers import read_number
from scorekeeper.ui.kit.controls import announced, icon_button, stack, text
from scorekeeper.ui.kit.forms import number_field, problem_text
from scorekeeper.ui.shell.screen import Screen


class DateForm:
    def __init__(self, screen: Screen, day: date) -> None:
        self._screen = screen
        self.set(day)

    def set(self, day: date) -> None:
        self._typed = [digits(part) for part in day_parts(min(max(day, EARLIEST), LATEST))]

    @property
    def day(self) -> date | None:
        """None while what is typed is no date."""
        parts = [read_number(typed) for typed in self._typed]
        whole = [int(n) for n in parts if n is not None and 0 < n < 10_000 and n == int(n)]
        return day_from(*whole) if len(whole) == len(parts) else None

    def _step(self, days: int) -> None:
        if day := self.day:
            self.set(day + timedelta(days))

    def draw(self, label: str) -> ft.Control:
        screen, day = self._screen, self.day
        is_large = screen.viewport.text_scale > 1.3  # Side by side, the labels would break.

        def box(part: int, name: str, share: int) -> ft.Control:
            on_type = partial(self._typed_in, part)
            typed = number_field(screen.actions, self._typed[part], on_type, 4, label=name)
            return typed if is_large else ft.Container(typed, expand=share)

        def step(icon: ft.IconData, name: str, days: int) -> ft.Control:
            return icon_button(icon, f"{label}: {name}", screen.do(self._step, days))

        shown = (
            announced(text(f"{label}: {day_text(day)}", 16, strong=True))
            if day
            else problem_text(_("There is no such day."))
        )
        steps = [
            step(ft.Icons.CHEVRON_LEFT, _("a day earlier"), -1),
            step(ft.Icons.CHEVRON_RIGHT, _("a day later"), 1),
        ]
        boxes = [box(2, _("Day"), 2), box(1, _("Month"), 2), box(0, _("Year"), 3)]
        top = ft.Row([ft.Container(shown, expand=True), *steps], spacing=0)
        return stack(top, *boxes, spacing=16) if is_large else stack(top, ft.Row(boxes))

    def _typed_in(self, part: int, typed: str) -> None:
        self._typed[part] = typed
