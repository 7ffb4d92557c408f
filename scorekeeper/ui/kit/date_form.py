"""A date that is picked from a month, in the reader's calendar."""

from collections.abc import Callable
from datetime import date
from functools import partial

import flet as ft

from scorekeeper.i18n import N_, _, digits
from scorekeeper.text.dates import EARLIEST, LATEST, day_parts, day_text, month_of, month_text
from scorekeeper.ui.kit.controls import (
    CENTER,
    Look,
    announced,
    icon_button,
    named,
    stack,
    tappable,
    text,
)
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.screen import Context, Screen

_WEEK = (N_("Sun"), N_("Mon"), N_("Tue"), N_("Wed"), N_("Thu"), N_("Fri"), N_("Sat"))
_WIDER = ft.Margin.symmetric(horizontal=-4)  # So that seven days of 48 px fit a phone of 360.


class MonthGrid:
    """Flet's own picker knows no Bikram Sambat."""

    def __init__(
        self, screen: Screen, day: date, pick: Callable[[date], None], latest: date = LATEST
    ) -> None:
        self._screen, self._pick, self._latest = screen, pick, latest
        self._in_month = min(max(day, EARLIEST), latest)

    def draw(self, chosen: date) -> ft.Control:
        days, size = month_of(self._in_month), self._screen.viewport.capped(12, 1.2)
        week = [text(_(name), size, theme.MUTED, text_align=CENTER, expand=True) for name in _WEEK]
        blanks = [None] * (days[0].isoweekday() % 7), [None] * (6 - days[-1].isoweekday() % 7)
        cells = [self._day(day, chosen) for day in (*blanks[0], *days, *blanks[1])]
        weeks = [ft.Row(cells[at : at + 7], spacing=0) for at in range(0, len(cells), 7)]
        weekdays = named("", ft.Row([*week], spacing=0))
        return stack(self._heading(), weekdays, *weeks, spacing=2, margin=_WIDER)

    def _heading(self) -> ft.Control:
        viewport, icons, month = self._screen.viewport, ft.Icons, month_text(self._in_month)
        size = viewport.shrunk(17, month, viewport.column - 4 * theme.TARGET)
        parts = [
            self._arrow(icons.KEYBOARD_DOUBLE_ARROW_LEFT, _("A year earlier"), -12),
            self._arrow(icons.CHEVRON_LEFT, _("A month earlier"), -1),
            announced(text(month, size, strong=True, text_align=CENTER), expand=True),
            self._arrow(icons.CHEVRON_RIGHT, _("A month later"), 1),
            self._arrow(icons.KEYBOARD_DOUBLE_ARROW_RIGHT, _("A year later"), 12),
        ]
        return ft.Row(parts, spacing=0)

    def _arrow(self, icon: ft.IconData, name: str, months: int) -> ft.Control:
        turn = self._screen.actions.key(name, partial(self._turn, months))
        return icon_button(icon, name, turn if self._turned(months) else None)

    def _turned(self, months: int) -> date | None:
        """A day in the month that far away, if it has one to pick."""
        return next((day for day in month_of(self._in_month, months) if day <= self._latest), None)

    def _turn(self, months: int) -> None:
        self._in_month = self._turned(months) or self._in_month

    def _day(self, day: date | None, chosen: date) -> ft.Control:
        if day is None:
            return ft.Container(expand=True)
        look: Look = "filled" if day == chosen else "outlined" if day == date.today() else "bare"
        size = self._screen.viewport.capped(16, 1.5)
        number = text(digits(day_parts(day)[2]), size, semantics_label=day_text(day))
        pick = self._screen.do(self._pick, day) if day <= self._latest else None
        marked = ft.Semantics(content=tappable(number, pick, look, 0), selected=day == chosen)
        return ft.MergeSemantics(content=marked, expand=True)


class DateForm:
    """One line of a form, which opens the month."""

    def __init__(self, screen: Screen, day: date) -> None:
        self._screen, self.day = screen, day

    def set(self, day: date) -> None:
        self.day = day

    def draw(self, label: str) -> ft.Control:
        day = text(day_text(self.day), 16, strong=True)
        words = stack(text(label, 13, theme.MUTED), day, spacing=0, expand=True)
        row = ft.Row([words, ft.Icon(ft.Icons.EVENT_OUTLINED, color=theme.ACCENT)], expand=True)
        return tappable(row, self._screen.go(_PickDay, label, self), "row", 0)


class _PickDay(Screen):
    slug = "day"

    def __init__(self, context: Context, title: str, form: DateForm) -> None:
        super().__init__(context)
        self._title, self._form = title, form
        self._month = MonthGrid(self, form.day, self._pick)

    def draw(self) -> ft.Control:
        return frame(self, self._title, [self._month.draw(self._form.day)])

    def _pick(self, day: date) -> None:
        self._form.set(day)
        self.leave()
