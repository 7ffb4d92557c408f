"""A list under a heading, which says what the list covers."""

from collections.abc import Sequence

import flet as ft

from scorekeeper.ui.kit.controls import apart, list_card, note, stack, text


def section(title: str, covers: str, rows: Sequence[ft.Control]) -> ft.Control:
    parts = [
        apart(text(title, strong=True), header=True),
        *([apart(note(covers))] if covers else []),
    ]
    top = ft.Row(
        parts,
        wrap=True,
        run_spacing=0,
        alignment=ft.MainAxisAlignment.SPACE_BETWEEN,
        vertical_alignment=ft.CrossAxisAlignment.CENTER,
        margin=ft.Margin.symmetric(horizontal=4),
    )
    return stack(top, list_card(rows), spacing=6)
