"""Felt green, for the big moments."""

from collections.abc import Sequence
from math import ceil
from typing import Any

import flet as ft

from scorekeeper.club.colours import Badge
from scorekeeper.ui.kit.badge import badge
from scorekeeper.ui.kit.controls import CENTER, ELLIPSIS, announced, apart, stack, sum_text, text
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.viewport import Viewport

_GLOW = ft.RadialGradient(
    colors=[theme.FELT_KEY, theme.FELT], center=ft.Alignment(0, -0.5), radius=0.95
)
# From the middle of the badges: how far out and down each petal lands, and its turn.
_PETALS = (
    *((34, -20, 0.6), (52, 8, 2.2), (70, -16, 1.4), (88, 16, 0.3), (104, -8, 2.6)),
    *((122, 12, 1.1), (60, -27, 2.9), (116, -24, 0.8)),
)
_PETAL_COLOURS = (theme.MARIGOLD, "#F7A233", "#FFE3A0")
_MARGIN = 14
_FALL = ft.Animation(650, ft.AnimationCurve.EASE_OUT_CUBIC)


def felt(content: ft.Control, **more: Any) -> ft.Container:
    return ft.Container(content, gradient=_GLOW, clip_behavior=theme.UNCLIPPED, **more)


def _petals(width: float, beside: float, middle: float, landed: bool) -> list[ft.Control]:
    """They stay level with the badges, clear of the words."""
    reach = max(0.2, (width / 2 - beside - 50) / 122)
    return [
        ft.Container(
            width=5,
            height=10,
            border_radius=5,
            clip_behavior=theme.UNCLIPPED,
            bgcolor=_PETAL_COLOURS[(number + side) % len(_PETAL_COLOURS)],
            left=width / 2 + side * (beside + (out - 20) * reach) * landed,
            top=middle - 5 + down * (side if number % 2 else 1) * middle / 36 * landed,
            rotate=turn * side,
            animate_position=_FALL,
        )
        for number, (out, down, turn) in enumerate(_PETALS)
        for side in (-1, 1)
    ]


def _headline_size(viewport: Viewport, width: float, headline: str, growth: float) -> float:
    """As large as fits on one line or, if that is small, on two."""
    largest, room = viewport.capped(28, growth), 0.97 * width - 2 * _MARGIN
    size = viewport.shrunk(largest, headline, room)
    if size * viewport.text_scale >= 20:
        return size
    longest = max(headline.split(), key=len)
    return min(
        viewport.shrunk(largest * 0.72, headline, 1.75 * room, 15),
        viewport.shrunk(largest, longest, room),
    )


def words_height(
    viewport: Viewport, width: float, headline: str, under: str, growth: float = 1.3
) -> float:
    """About how much of a winners' banner its words take."""
    sizes = _headline_size(viewport, width, headline, growth), viewport.capped(13, growth)
    return sum(
        ceil(viewport.width_of(words, size) / (width - 2 * _MARGIN))
        * size
        * viewport.text_scale
        * 1.3
        for words, size in zip((headline, under), sizes, strict=True)
    )


def winners_banner(
    viewport: Viewport,
    width: float,
    winners: Sequence[Badge],
    headline: str,
    under: str,
    *,
    size: float = 60,
    growth: float = 1.3,
    landed: bool = True,
) -> ft.Control:
    """The winners' badges among petals, over a headline. It goes on felt.

    `size` is that of a badge. At 0 there are only the words.
    """
    size = min(size, (width - 120) / max(1, len(winners)) - 4)
    height = size + 12
    discs = ft.Row(
        [badge(viewport, one, size, theme.MARIGOLD) for one in winners],
        spacing=4,
        alignment=ft.MainAxisAlignment.CENTER,
        width=width,
        height=height,
    )
    petals = _petals(width, len(winners) * (size + 4) / 2, height / 2, landed)
    title = text(
        headline,
        _headline_size(viewport, width, headline, growth),
        theme.ON_FELT,
        strong=True,
        text_align=CENTER,
        max_lines=4,
        overflow=ELLIPSIS,
    )
    words: list[ft.Control] = [announced(title)]
    if under:
        told = sum_text(under, viewport.capped(13, growth), theme.ON_FELT_MUTED, text_align=CENTER)
        words.append(apart(told))
    return stack(
        *([ft.Stack([*petals, discs], width=width, height=height)] if winners and size else []),
        stack(*words, spacing=0, margin=ft.Margin.symmetric(horizontal=_MARGIN)),
        spacing=0,
    )
