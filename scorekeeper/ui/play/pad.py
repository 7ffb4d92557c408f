"""The number pad: paper for calls, and felt for tricks."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import flet as ft

from scorekeeper.game.model import Game
from scorekeeper.game.turn import Turn
from scorekeeper.i18n import _, digits
from scorekeeper.rules.wording import in_table_words
from scorekeeper.ui.kit.controls import (
    CENTER,
    STRETCH,
    Look,
    add_spans,
    button_style,
    icon_button,
    key_style,
    stack,
)
from scorekeeper.ui.play.pad_room import GAP, PadRoom
from scorekeeper.ui.shell.actions import Handler
from scorekeeper.ui.shell.part import Part
from scorekeeper.ui.shell.viewport import Viewport


@ft.control
class _Described(ft.Semantics):
    hint: str | None = None  # Flet 1.0.5 sends `hint_text`, which its client does not read.


class _Key(NamedTuple):
    number: int
    look: Look | None  # None takes the pad's.
    caption: str
    legal: bool


def marked_keys(game: Game, turn: Turn) -> dict[int, tuple[Look, str]]:
    """The keys that stand out, each with its look and its caption."""
    marked: dict[int, tuple[Look, str]] = {}
    call, rules = turn.round.calls[turn.spot.seat], game.rules
    if turn.hooked is not None:
        marked[turn.hooked] = "key", _("hook")
    if turn.spot.field == "call" and rules.nil.on and turn.hooked != 0:
        marked[0] = "key", in_table_words(rules, _("nil"))
    # With no tricks left, a bright "made it" would vie with "Rest took none".
    if turn.spot.field == "tricks" and call is not None and not (call and turn.rest == "none"):
        is_shared = rules.pooled and call
        marked[call] = "white", in_table_words(rules, _("own call") if is_shared else _("made it"))
    if turn.completes is not None:
        marked[turn.completes] = "marigold", marked.get(turn.completes, ("", _("adds up")))[1]
    return marked


@Part
def pad(
    viewport: Viewport,
    room: PadRoom,
    on_felt: bool,
    legal: frozenset[int],
    marked: dict[int, tuple[Look, str]],
    on_key: Callable[[int], Handler],
    on_undo: Handler | None,
) -> ft.Control:
    usual: Look = "felt" if on_felt else "key"

    def spec(number: int) -> _Key:
        plain = None if number in legal else usual
        return _Key(number, *marked.get(number, (plain, "")), number in legal)

    specs = [None if number is None else spec(number) for number in room.numbers]
    rows = []
    for at in range(0, len(specs) + 1, room.across):
        undo = (usual, on_undo) if at + room.across > len(specs) else None
        rows.append(_row(viewport, specs[at : at + room.across], undo, room.key_height, on_key))
    keys, shared = stack(*rows, spacing=GAP), _key_theme(usual)
    themed = ft.Container(keys, theme=shared, dark_theme=shared)
    return ft.Stack([themed, _touch_areas(room, on_key)])


@cache
def _key_theme(look: Look) -> ft.Theme:
    """Plain keys have no style of their own, so that none is drawn again when the pad turns."""
    return ft.Theme(text_button_theme=ft.TextButtonTheme(style=button_style(look, 0)))


@Part
def _touch_areas(room: PadRoom, on_key: Callable[[int], Handler]) -> ft.Control:
    """They take a finger's taps, since a button's ripple redraws the screen for half a second,
    and the answer would wait behind it. The buttons below serve keyboards and screen readers."""
    areas: list[ft.Control] = [
        ft.Row(expand=True)  # Unlike a container, it lets a tap through to Undo.
        if number is None
        else ft.Container(
            expand=True, bgcolor=ft.Colors.TRANSPARENT, on_click=on_key(number), data=digits(number)
        )
        for number in (*room.numbers, None)
    ]
    rows: list[ft.Control] = [
        ft.Row(
            areas[at : at + room.across],
            spacing=GAP,
            vertical_alignment=STRETCH,
            height=room.key_height,
        )
        for at in range(0, len(areas), room.across)
    ]
    # What has no opacity is neither painted nor read out, but can be tapped.
    return ft.Column(rows, spacing=GAP, tight=True, opacity=0)


@Part
def _row(
    viewport: Viewport,
    keys: list[_Key | None],
    undo: tuple[Look, Handler | None] | None,
    height: float,
    on_key: Callable[[int], Handler],
) -> ft.Control:
    drawn = [
        _key(viewport, key, height, on_key) if key else ft.Container(expand=True) for key in keys
    ]
    return ft.Row([*drawn, _undo_key(*undo, height)] if undo else drawn, spacing=GAP)


@Part
def _key(
    viewport: Viewport, key: _Key, height: float, on_key: Callable[[int], Handler]
) -> ft.Control:
    number, look, caption, legal = key
    label = digits(number)
    # The font's figures are all one width, which makes two keys of 11.
    spacing = -2.2 if len(label) > 1 and "1" in label else 0
    size = viewport.capped(22, 1.2 if caption else 1.5)
    words = ft.Text(label, style=key_style(size, spacing), text_align=CENTER, no_wrap=True)
    if caption:
        small = ft.TextStyle(size=viewport.capped(10, 1.1), height=1.2, letter_spacing=0)
        add_spans(words, ft.TextSpan(f"\n{caption}", small))
        words.semantics_label = label
    button = ft.TextButton(
        _Described(content=words, hint=caption or None),
        on_click=on_key(number) if legal else None,
        disabled=not legal,
        style=button_style(look, 0, legal) if look else None,
        height=height,
    )
    # Every key has the same parts: one that changed them with its hint would lose the focus.
    return ft.MergeSemantics(content=button, expand=True)


@Part
def _undo_key(look: Look, on_undo: Handler | None, height: float) -> ft.Control:
    return icon_button(
        ft.Icons.UNDO, _("Undo"), on_undo, look, width=None, height=height, expand=True
    )
