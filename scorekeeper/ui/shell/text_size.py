"""The text size in Settings.

Flet cannot set Flutter's text scale, so each drawing's text is enlarged here, as the device would
enlarge it. Screens need not tell the two apart: `Viewport.text_scale` covers both.
"""

from dataclasses import replace
from typing import Any

import flet as ft

from scorekeeper.i18n import current_locale

_ZOOMS = {"normal": 1, "large": 1.25, "largest": 1.5}
_MOST = 2  # With the device's own, the largest that the screens are laid out for.
_TEXT, _FIELD, _UNDER_FIELD = 14, 16, 12  # Flutter's sizes, where none is given.


def zoom_for(text_size: str, device_scale: float) -> float:
    return max(1, min(_ZOOMS[text_size], _MOST / device_scale))


def enlarged(drawing: ft.Control) -> ft.Control:
    """For controls that were just made. A `Part` among them is enlarged when it is drawn."""
    if (zoom := current_locale.get().text_zoom) != 1:
        _enlarge(drawing, zoom)
    return drawing


def field_sizes() -> dict[str, Any]:
    """For a text field, which is made too late for `enlarged` to find it."""
    if (zoom := current_locale.get().text_zoom) == 1:
        return {}
    typed, under = ft.TextStyle(size=_FIELD * zoom), ft.TextStyle(size=_UNDER_FIELD * zoom)
    return {"text_size": typed.size, "label_style": typed, "error_style": under}


def _enlarge(control: object, zoom: float) -> None:
    if isinstance(control, ft.Text):
        control.size = (control.size or (control.style and control.style.size) or _TEXT) * zoom
        for span in control.spans or ():
            span.style = span.style and _larger(span.style, zoom)
        return
    for child in getattr(control, "controls", None) or [getattr(control, "content", None)]:
        if isinstance(child, ft.Control):
            _enlarge(child, zoom)


def _larger(style: ft.TextStyle, zoom: float) -> ft.TextStyle:
    """A copy, since styles are shared."""
    return replace(style, size=style.size * zoom) if style.size else style
