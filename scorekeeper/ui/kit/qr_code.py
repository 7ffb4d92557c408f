"""A QR code on the screen."""

from functools import lru_cache

import flet as ft

from scorekeeper.i18n import _
from scorekeeper.ui.kit.controls import named
from scorekeeper.ui.shell.part import Part

LARGEST_VERSION = 27  # 125 squares a side: two and a half pixels each on a small phone.
_BITS = 1468 * 8 - 40  # What that version holds, less the headers of two pieces.


def capitals_after(start: str) -> int:
    """How many capitals and digits fit a code that starts with this text."""
    return int((_BITS - 8 * len(start.encode())) / 5.5)


@lru_cache(maxsize=4)
def qr_png(*pieces: str) -> str | None:
    """In base64, which every browser draws. None where the code would be too dense to read.

    Each piece is packed in its own way, so capitals and digits should be a piece of their own.
    """
    import segno  # Slow to import, and seldom needed.

    try:
        # Trying all eight masks would take seconds in the phone app.
        code = segno.make_qr(list(pieces), error="l", mask=2)  # type: ignore[arg-type]
    except segno.DataOverflowError:
        return None
    if int(code.version) > LARGEST_VERSION:
        return None
    return code.png_data_uri(scale=8, light="white").partition(",")[2]


@Part
def qr_code(png: str, size: float) -> ft.Control:
    image = ft.Image(png, width=size, height=size, border_radius=8)
    return ft.Container(
        named(_("QR code"), image, image=True, container=True), alignment=ft.Alignment.CENTER
    )
