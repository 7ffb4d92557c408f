"""Text, buttons and lists in the app's own style. All that is tapped has a name and 48 px."""

from collections.abc import Sequence
from functools import cache
from typing import Any, Literal

import flet as ft

from scorekeeper.text.numbers import with_minus
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.actions import Handler
from scorekeeper.ui.shell.theme import ACCENT, INK, MUTED, RADIUS, RULE, TARGET

Look = Literal[
    "filled",
    "tinted",
    "outlined",
    "plain",
    "key",
    "bare",
    "row",
    "marigold",
    "felt",
    "on felt",
    "white",
]

CENTER = ft.TextAlign.CENTER
STRETCH = ft.CrossAxisAlignment.STRETCH
ELLIPSIS = ft.TextOverflow.ELLIPSIS

_COLORS: dict[Look, tuple[str, str]] = {
    "filled": (theme.ON_ACCENT, ACCENT),
    "tinted": (theme.ON_TINT, theme.TINT),
    "outlined": (INK, ft.Colors.TRANSPARENT),
    "plain": (ACCENT, ft.Colors.TRANSPARENT),
    "key": (INK, theme.CARD),
    "bare": (INK, ft.Colors.TRANSPARENT),
    "row": (INK, ft.Colors.TRANSPARENT),
    "marigold": (theme.ON_MARIGOLD, theme.MARIGOLD),
    "felt": (theme.ON_FELT, theme.FELT_KEY),
    "on felt": (theme.ON_FELT, ft.Colors.TRANSPARENT),
    "white": (theme.FELT, theme.ON_FELT),
}


@cache
def text_style(strong: bool = False, height: float = 1.3) -> ft.TextStyle:
    # The weight is for scripts that fall back to another font.
    return ft.TextStyle(
        font_family=theme.STRONG if strong else theme.REGULAR,
        weight=ft.FontWeight.W_600 if strong else ft.FontWeight.W_400,
        height=height,
        letter_spacing=0,
    )


def text(
    value: str, size: float = 15, color: str | None = None, *, strong: bool = False, **more: Any
) -> ft.Text:
    return ft.Text(value, size=size, color=color, style=text_style(strong), **more)


def line(
    value: str, size: float = 15, color: str | None = None, *, strong: bool = False, **more: Any
) -> ft.Text:
    """One line that shortens where it does not fit: for names, never for scores."""
    return text(value, size, color, strong=strong, max_lines=1, overflow=ELLIPSIS, **more)


def add_spans(words: ft.Text, *spans: ft.TextSpan) -> None:
    # A text with spans is itself drawn as one, and has the fallback fonts only through this.
    words.theme_style = ft.TextThemeStyle.BODY_MEDIUM
    words.spans = list(spans)


def sum_text(value: str, size: float, color: str | None = None, **more: Any) -> ft.Text:
    """Words with signed figures among them. A screen reader knows the hyphen better."""
    return text(with_minus(value), size, color, semantics_label=value, **more)


def note(value: str, **more: Any) -> ft.Text:
    return text(value, 13, MUTED, **more)


def heading(value: str) -> ft.Control:
    title = apart(text(value, 15, strong=True), header=True)
    return ft.Container(title, padding=ft.Padding.only(top=12))


def apart(content: ft.Control, **more: Any) -> ft.Control:
    """Read by itself, and not run together with what is around it."""
    return ft.Semantics(content=content, container=True, **more)


def named(label: str, content: ft.Control, **more: Any) -> ft.Semantics:
    """Read as `label`, whatever it shows."""
    return ft.Semantics(content=content, label=label, exclude_semantics=True, **more)


def announced(content: ft.Control, **more: Any) -> ft.Semantics:
    """Read out whenever it changes."""
    return ft.Semantics(content=content, live_region=True, container=True, **more)


def column(*controls: ft.Control, spacing: float = 0, **more: Any) -> ft.Column:
    """Takes all the room that it is given."""
    return ft.Column(list(controls), spacing=spacing, horizontal_alignment=STRETCH, **more)


def stack(*controls: ft.Control, spacing: float = 8, **more: Any) -> ft.Column:
    """Only as tall as what is in it."""
    return column(*controls, spacing=spacing, tight=True, **more)


def wrap(*controls: ft.Control, **more: Any) -> ft.Row:
    return ft.Row(list(controls), wrap=True, spacing=8, run_spacing=8, **more)


# Flet compares two styles part by part, and skips the parts that are one object.
_ROUNDED, _SQUARE = ft.RoundedRectangleBorder(radius=RADIUS), ft.RoundedRectangleBorder(radius=0)
_side, _CLEAR = cache(ft.BorderSide), ft.Colors.TRANSPARENT


def outline(focused: str, width: float = 1, usual: str | None = None) -> Any:
    """Always with both states: Flet's client misses a state that a patch adds or removes."""
    state = ft.ControlState
    return {state.FOCUSED: _side(2, focused), state.DEFAULT: _side(width, usual or _CLEAR)}


@cache
def button_style(look: Look, across: float = 16, enabled: bool = True) -> ft.ButtonStyle:
    color, fill = _COLORS[look]
    ink = theme.ON_FELT if look in ("felt", "on felt", "white") else INK
    edge = theme.EDGE if look == "outlined" else RULE if look == "key" else None
    if not enabled:
        color = ft.Colors.with_opacity(0.3, ink)
        fill = theme.PILL if look == "filled" else ft.Colors.TRANSPARENT
    return ft.ButtonStyle(
        color=color,
        bgcolor=fill,
        side=outline(theme.MARIGOLD if look == "white" else ink, 1, edge),
        shape=_SQUARE if look == "row" else _ROUNDED,
        padding=ft.Padding.symmetric(horizontal=across) if across else 0,
        animation_duration=0,
    )


@cache
def key_style(size: float, spacing: float) -> ft.TextStyle:
    weight = ft.FontWeight.W_600
    return ft.TextStyle(
        size=size, font_family=theme.STRONG, weight=weight, height=1, letter_spacing=spacing
    )


def tappable(
    content: ft.Control, on_click: Handler | None, look: Look, across: float = 16, **more: Any
) -> ft.TextButton:
    """A button of any content, and at least as tall as a finger. No handler disables it."""
    tall = ft.Row(
        [ft.Container(height=TARGET, width=0), content],
        spacing=0,
        tight=True,
        alignment=ft.MainAxisAlignment.CENTER,
    )
    disabled = on_click is None and "action" not in more
    style = button_style(look, across, not disabled)
    return ft.TextButton(tall, on_click=on_click, disabled=disabled, style=style, **more)


def button(
    label: str,
    on_click: Handler | None,
    look: Look = "outlined",
    *,
    name: str | None = None,
    across: float = 16,
    size: float = 15,
    **more: Any,
) -> ft.TextButton:
    words = text(label, size, strong=True, text_align=CENTER, semantics_label=name)
    words.expand = words.expand_loose = True
    return tappable(words, on_click, look, across, **more)


def icon_button(
    icon: ft.IconData, name: str, on_click: Handler | None, look: Look = "bare", **more: Any
) -> ft.Control:
    shown = ft.Icon(icon, size=24, semantics_label=name)
    style = button_style(look, 0, on_click is not None)
    size: dict[str, Any] = {"width": TARGET, "height": TARGET, **more}
    return ft.TextButton(shown, on_click=on_click, disabled=on_click is None, style=style, **size)


def choice(label: str, chosen: bool, on_click: Handler, name: str | None = None) -> ft.Control:
    """One of several. The chosen one is filled and bold, and says so to a screen reader."""
    words = text(label, 14, strong=chosen, semantics_label=name, expand=True, expand_loose=True)
    picked = tappable(words, on_click, "filled" if chosen else "outlined", 14)
    return ft.MergeSemantics(content=ft.Semantics(content=picked, selected=chosen))


def list_row(
    title: str,
    on_click: Handler | None,
    detail: str = "",
    icon: ft.IconData | None = None,
    end: ft.Control | None = None,
    **more: Any,
) -> ft.Control:
    words = stack(text(title, 16), *([note(detail)] if detail else []), spacing=1, expand=True)
    parts = [ft.Icon(icon, size=22, color=ACCENT) if icon else None, words, end]
    return tappable_row([part for part in parts if part], on_click, **more)


def tappable_row(parts: list[ft.Control], on_click: Handler | None, **more: Any) -> ft.Control:
    row = ft.Row(parts, spacing=14)
    padded = ft.Container(row, padding=ft.Padding.symmetric(vertical=12), expand=True)
    return tappable(padded, on_click, "row", 14, **more)


def card(*controls: ft.Control, padding: float = 14, spacing: float = 8, **more: Any) -> ft.Control:
    return ft.Container(
        stack(*controls, spacing=spacing),
        padding=padding,
        bgcolor=theme.CARD,
        border=ft.Border.all(1, RULE),
        border_radius=RADIUS,
        **more,
    )


def list_card(rows: Sequence[ft.Control]) -> ft.Control:
    ruled = [part for row in rows for part in (ft.Divider(height=1, color=RULE), row)]
    return card(*ruled[1:], padding=0, spacing=0)


def figure_row(label: str, figure: str, detail: str = "") -> ft.Control:
    words = stack(text(label), *([note(detail)] if detail else []), spacing=0, expand=True)
    return ft.MergeSemantics(content=ft.Row([words, sum_text(figure, 16, strong=True)]))


def tag(words: str, size: float, *, lit: bool = False) -> ft.Control:
    """A word or two in a pill: marigold for the lead."""
    color, fill = (theme.ON_MARIGOLD, theme.MARIGOLD) if lit else (INK, theme.PILL)
    return ft.Container(
        text(words, size, color, no_wrap=True),
        bgcolor=fill,
        border_radius=RADIUS,
        clip_behavior=theme.UNCLIPPED,
        padding=ft.Padding.symmetric(horizontal=5),
    )


def empty_state(icon: ft.IconData, message: str) -> ft.Control:
    words = text(message, color=MUTED, text_align=CENTER)
    return ft.Container(stack(ft.Icon(icon, size=36, color=MUTED), words, spacing=12), padding=24)


def progress(label: str, share: float | None = None) -> ft.Control:
    bar = ft.ProgressBar(share, bgcolor=theme.TINT, border_radius=2, semantics_label=label)
    return stack(note(label), bar)
