"""The picture for a chat: felt above, paper below, and the app's name at the foot.

It is 4:5, unless a long table needs more. The screen, its text size and its theme change nothing.
"""

from collections.abc import Sequence
from typing import Any

import flet as ft

from scorekeeper.ui.kit.controls import STRETCH, column, named, text
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.viewport import Viewport

WIDTH, HEIGHT, MARGIN = 360, 450, 14


def card_viewport(screen: Viewport) -> Viewport:
    """For what goes on a card. Its text keeps one size by `growth=1` or `capped(size, 1)`."""
    return Viewport(WIDTH, HEIGHT, screen.text_scale)


def share_card(
    screen: Viewport,
    name: str,
    top: ft.Control,
    body: Sequence[ft.Control],
    about: str,
    shot: ft.Ref[Any],
    height: float = HEIGHT,
) -> ft.Control:
    """`body` shares the room under `top`, so one of its parts should expand."""
    size = screen.capped(10.5, 1)
    foot = ft.Row(
        [
            ft.Image("icons/icon-192.png", width=18, height=18),  # An SVG slows the capture.
            text("Scorekeeper", size, theme.INK, strong=True),
            text(about, size, theme.MUTED, text_align=ft.TextAlign.END, max_lines=2, expand=True),
        ],
        spacing=6,
    )
    paper = ft.Column(
        [*body, foot],
        spacing=6,
        horizontal_alignment=STRETCH,
        expand=True,
        margin=ft.Margin(MARGIN, 8, MARGIN, 10),
    )
    whole = ft.Container(column(top, paper), bgcolor=theme.PAPER)
    by_day = ft.Container(
        whole,
        theme=theme.theme(dark=False),
        theme_mode=ft.ThemeMode.LIGHT,
        width=WIDTH,
        height=height,
    )
    # Placed with no bounds, and then scaled to the column, it is captured at its own size.
    scale = min(screen.column / WIDTH, 1.25)
    shown = ft.Container(
        ft.Screenshot(content=by_day, ref=shot),
        left=0,
        top=0,
        scale=ft.Scale(scale, alignment=ft.Alignment.TOP_LEFT),
    )
    room = ft.Stack([shown], width=WIDTH * scale, height=height * scale)
    framed = ft.Container(room, border=ft.Border.all(1, theme.RULE))
    centred = ft.Container(framed, alignment=ft.Alignment.CENTER, margin=-1)
    return named(name, centred, image=True, container=True)
