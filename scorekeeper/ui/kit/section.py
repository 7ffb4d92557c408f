"""A list under a heading, which says what the list covers."""

from collections.abc import Sequence

import flet as ft

from scorekeeper.ui.kit.controls import list_card, note, stack, text


def section(title: str, covers: str, rows: Sequence[ft.Control]) -> ft.Control:
    parts: list[ft.Control] = [
        ft.Semantics(content=text(title, strong=True), header=True, container=True)
    ]
    if covers:
        parts.append(ft.Semantics(content=note(covers), container=True))
    top = ft.Row(
        parts,
        wrap=True,
        run_spacing=0,
        alignment=ft.MainAxisAlignment.SPACE_BETWEEN,
        vertical_alignment=ft.CrossAxisAlignment.CENTER,
        margin=ft.Margin.symmetric(horizontal=4),
    )
    return stack(top, list_card(rows), spacing=6)
