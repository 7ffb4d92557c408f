"""How much space a screen has, and how large the reader has set their text."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple
from unicodedata import category

import flet as ft

from scorekeeper.ui.shell.theme import COLUMN

_PROBE_SIZE = 16
_FIGURE_WIDTH = 0.68  # Of a digit in the app's font, in ems.
_WIDTHS = {
    **dict.fromkeys("iljI .,:·'", 0.29),
    **dict.fromkeys("ftr", 0.39),
    **dict.fromkeys("mwMW", 0.92),
}
# By Unicode's category: capitals, digits, emoji, and the vowel signs and joiners of Indic scripts.
_KINDS = {"Lu": 0.7, "Nd": _FIGURE_WIDTH, "So": 1.25, "Lo": 0.66, "Mc": 0.3, "Mn": -0.08, "Cf": 0}
_NARROW = ".,:/- "
GUTTER = 16


@lru_cache(maxsize=256)
def _ems(words: str) -> float:
    return sum(_WIDTHS.get(c) or _KINDS.get(category(c), 0.6) for c in words)


class Viewport(NamedTuple):
    width: float = 360
    height: float = 640
    text_scale: float = 1

    @classmethod
    def of(cls, page: ft.Page, text_scale: float) -> "Viewport":
        notch, usual = page.media.padding, cls()
        width = (page.width or usual.width) - notch.left - notch.right
        height = (page.height or usual.height) - notch.top - notch.bottom
        return cls(width, height, text_scale)

    def zoomed(self, zoom: float) -> "Viewport":
        """With the app's own text size on top of the device's."""
        return self if zoom == 1 else self._replace(text_scale=self.text_scale * zoom)

    @property
    def landscape(self) -> bool:
        return self.width > self.height and self.width >= COLUMN

    @property
    def low(self) -> bool:
        """As a phone on its side is."""
        return self.height < 480

    @property
    def is_tight(self) -> bool:
        """Whether a screen's foot has room for its button alone."""
        return self.text_scale > 1.3 or self.low

    @property
    def column(self) -> float:
        """The width of a screen's one column of content."""
        return min(self.width - 2 * GUTTER, COLUMN)

    def fit(self, size: float, figures: str, width: float) -> float:
        """A font size at which the figures are no wider than `width`, however large text is set."""
        widths = (0.55 if c in _NARROW else 0 if category(c) == "Mn" else 1 for c in figures)
        ems = sum(widths) * _FIGURE_WIDTH
        return round(min(size, width / max(ems, _FIGURE_WIDTH) / self.text_scale), 1)

    def width_of(self, words: str, size: float) -> float:
        """About how wide one line of them is."""
        return _ems(words) * size * self.text_scale

    def shrunk(self, size: float, words: str, width: float, least: float = 11) -> float:
        """A font size at which the words fit on one line, or else `least`."""
        fits = width / max(1, self.width_of(words, 1))
        return round(min(size, max(fits, least / self.text_scale)), 1)

    def letters(self, size: float, width: float) -> int:
        """About how many letters of a name fit in `width`."""
        return int(width / (size * self.text_scale * _FIGURE_WIDTH))

    def capped(self, size: float, most: float) -> float:
        """A font size that grows with the reader's setting, but only to `most` times."""
        return round(size * min(1, most / self.text_scale), 1)


class TextScaleProbe:
    """Flet does not report the text size setting, so an unseen line of text is measured."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self.scale = 1.0
        self._changed = changed
        line = ft.Text(" ", style=ft.TextStyle(size=_PROBE_SIZE, height=1))
        silent = ft.Semantics(content=line, exclude_semantics=True)
        self.control = ft.Column([ft.Container(silent, on_size_change=self._measured)])

    def _measured(self, event: "ft.LayoutSizeChangeEvent[ft.LayoutControl]") -> None:
        self.scale = max(0.5, round(event.height / _PROBE_SIZE, 1))
        self._changed()
