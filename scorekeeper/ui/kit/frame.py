"""The frame that most screens share: a title bar, a scrolling column and a pinned foot."""

from collections.abc import Sequence

import flet as ft

from scorekeeper.i18n import _
from scorekeeper.ui.kit.controls import STRETCH, apart, column, icon_button, line, stack
from scorekeeper.ui.kit.scroll_place import ScrollPlace
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.screen import Screen
from scorekeeper.ui.shell.viewport import GUTTER

BAR = 52


def back_button(screen: Screen) -> ft.Control:
    return icon_button(ft.Icons.ARROW_BACK, _("Back"), screen.do(screen.nav.back))


def side_margin(screen: Screen, width: float | None = None) -> float:
    return (screen.viewport.width - (width or screen.viewport.column)) / 2


def scrolling(
    controls: Sequence[ft.Control],
    margin: float,
    key: str = "body",
    place: ScrollPlace | None = None,
) -> ft.Control:
    content = ft.Container(stack(*controls, spacing=12), padding=ft.Padding(margin, 4, margin, 24))
    if place:
        return place.column(content, key)
    return column(content, scroll=ft.ScrollMode.AUTO, expand=True, key=key)


def two_columns(
    left: Sequence[ft.Control], right: Sequence[ft.Control], margin: float, around: float
) -> ft.Control:
    """Each scrolls by itself, with `around` on both its sides."""
    columns = [scrolling(left, around), scrolling(right, around, "beside")]
    edges = ft.Margin.symmetric(horizontal=margin - around)
    return ft.Row(columns, spacing=0, vertical_alignment=STRETCH, expand=True, margin=edges)


def title_bar(
    screen: Screen, title: str, actions: Sequence[ft.Control], margin: float
) -> ft.Control:
    words = line(title, screen.viewport.capped(19, 1.4), strong=True)
    heading = apart(words, header=True, expand=True)
    lead = back_button(screen) if len(screen.nav.stack) > 1 else ft.Container(width=GUTTER - 8)
    return ft.Container(
        ft.Row([lead, heading, *actions], spacing=4),
        height=BAR,
        padding=ft.Padding.symmetric(horizontal=margin - GUTTER + 4),
    )


def foot_bar(controls: Sequence[ft.Control], margin: float) -> ft.Control:
    return ft.Container(
        stack(*controls),
        padding=ft.Padding.symmetric(horizontal=margin, vertical=10),
        bgcolor=theme.TRAY,
        key="foot",
    )


def frame(
    screen: Screen,
    title: str,
    body: Sequence[ft.Control],
    *,
    actions: Sequence[ft.Control] = (),
    foot: Sequence[ft.Control] = (),
    beside: Sequence[ft.Control] = (),
    page: int = 0,
    place: ScrollPlace | None = None,
) -> ft.Control:
    """`beside` is a second column where there is room, and follows the body where not.

    A new `page` number scrolls back to the top. With a `place`, Back does not.
    """
    margin = side_margin(screen)
    if beside and has_two_columns(screen):
        margin = max(GUTTER, side_margin(screen, 2 * theme.COLUMN))
        middle = two_columns(body, beside, margin, GUTTER)
    else:
        middle = scrolling([*body, *beside], margin, f"page {page}", place)
    bars = [title_bar(screen, title, actions, margin), middle]
    if screen.viewport.low and len(foot) > 1 and all(isinstance(c, ft.TextButton) for c in foot):
        foot = [ft.Row([ft.Container(stack(one), expand=True) for one in foot])]
    bars += [foot_bar(foot, side_margin(screen))] if foot else []
    return column(*bars)


def has_two_columns(screen: Screen) -> bool:
    return screen.viewport.width >= 760 * screen.viewport.text_scale
