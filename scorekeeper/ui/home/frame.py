"""What stays put on Home: the app's name above, and New game and the four lists below."""

from collections.abc import Sequence

import flet as ft

from scorekeeper.i18n import _
from scorekeeper.ui.club.history import History
from scorekeeper.ui.club.players import Players
from scorekeeper.ui.club.standings import StandingsScreen
from scorekeeper.ui.home.settings import Settings
from scorekeeper.ui.kit.controls import (
    CENTER,
    apart,
    button,
    column,
    icon_button,
    stack,
    tappable,
    text,
)
from scorekeeper.ui.kit.frame import BAR, scrolling, side_margin, two_columns
from scorekeeper.ui.rules.help import Help
from scorekeeper.ui.rules.sets import RuleSets
from scorekeeper.ui.setup.screen import SetUp
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.screen import Screen
from scorekeeper.ui.shell.viewport import GUTTER, Viewport
from scorekeeper.ui.transfer.receive import Receive

_ROOM_FOR_ICON, _HALF = 350, 460


def _top(screen: Screen, margin: float, title: ft.Control | None) -> ft.Control:
    # The name is a logo, and keeps its size.
    size, icons = screen.viewport.capped, ft.Icons
    name = text("Scorekeeper", size(18, 1), strong=True, no_wrap=True)
    mark = ft.Image("icon.svg", width=28, height=28, exclude_from_semantics=True)
    icon = [mark, ft.Container(width=8)] if screen.viewport.width >= _ROOM_FOR_ICON else []
    logo = [*icon, apart(name, header=True, expand=True)]
    parts = [
        *([ft.Container(title, expand=True)] if title else logo),
        button(_("Receive"), screen.go(Receive), "plain", across=6, size=size(15, 1.1)),
        icon_button(icons.HELP_OUTLINE, _("How to play"), screen.go(Help)),
        icon_button(icons.SETTINGS_OUTLINED, _("Settings"), screen.go(Settings)),
    ]
    padding = ft.Padding(margin, 0, margin - 12, 0)
    return ft.Container(ft.Row(parts, spacing=0), height=BAR, padding=padding)


def _foot(screen: Screen, margin: float) -> ft.Control:
    viewport, icons = screen.viewport, ft.Icons

    def place(label: str, icon: ft.IconData, to: type[Screen]) -> ft.Control:
        words = text(label, viewport.capped(12, 1.15), text_align=CENTER)
        both = stack(ft.Icon(icon, size=22, color=theme.ACCENT), words, spacing=1, expand=True)
        return tappable(both, screen.go(to), "bare", 0, expand=True)

    places = [
        place(_("Standings"), icons.LEADERBOARD_OUTLINED, StandingsScreen),
        place(_("Past games"), icons.HISTORY, History),
        place(_("Players"), icons.PEOPLE_OUTLINE, Players),
        place(_("House rules"), icons.TUNE, RuleSets),
    ]
    new = button(_("New game"), screen.go(SetUp), "filled", size=viewport.capped(17, 1.5))
    if viewport.landscape:
        new.expand = 2
        parts: ft.Control = ft.Row([*places, new], spacing=4)
    else:
        parts = stack(new, ft.Row(places, spacing=0), spacing=4)
    return ft.Container(parts, padding=ft.Padding(margin, 8, margin, 4), bgcolor=theme.TRAY)


def felt_viewport(screen: Screen) -> Viewport:
    """For what leads Home. On a wide screen that has the left half."""
    viewport = screen.viewport
    if not _is_wide(screen):
        return viewport
    return viewport._replace(width=min(viewport.width / 2, _HALF) + GUTTER / 2)


def _is_wide(screen: Screen) -> bool:
    return screen.viewport.landscape and screen.viewport.width >= 640


def home_frame(
    screen: Screen,
    first: Sequence[ft.Control],
    rest: Sequence[ft.Control] | None = None,
    title: ft.Control | None = None,
) -> ft.Control:
    """A `title` takes the place of the app's name."""
    if rest is not None and _is_wide(screen):
        margin = side_margin(screen, 2 * felt_viewport(screen).column + GUTTER)
        middle = two_columns(first, rest, margin, GUTTER / 2)
    else:
        margin = side_margin(screen)
        middle = scrolling([*first, *(rest or ())], margin)
    parts = [_top(screen, margin, title), middle, _foot(screen, margin)]
    return column(*parts)
