"""The top of a sheet: each side's names with its total, and who leads and deals."""

from collections.abc import Callable, Sequence
from math import ceil

import flet as ft

from scorekeeper.i18n import _
from scorekeeper.present.scoresheet import Scoresheet, Standing
from scorekeeper.present.words import behind_text, side_note
from scorekeeper.text.names import told_apart
from scorekeeper.text.numbers import points_text, with_minus
from scorekeeper.ui.kit.badge import badge
from scorekeeper.ui.kit.controls import CENTER, line, named, stack, tag, text
from scorekeeper.ui.sheet.cells import tap_areas
from scorekeeper.ui.sheet.ruling import Ruling
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.actions import Handler
from scorekeeper.ui.shell.part import Part

_MIDDLE = ft.MainAxisAlignment.CENTER
UNDER_HEADS = ft.Border.only(bottom=ft.BorderSide(1.5, theme.INK))


def heads_height(ruling: Ruling) -> float:
    """At the most, with two lines of tags."""
    return 94 * min(ruling.viewport.text_scale, 1.3) + 18 * ruling.narrow


def side_notes(sheet: Scoresheet) -> list[str]:
    return [side_note(sheet.tally, side) for side in sheet.tally.sides]


def _short_names(ruling: Ruling) -> tuple[list[str], float, float]:
    """With their size, and the width that each has."""
    viewport = ruling.viewport
    size = viewport.capped(12 if ruling.narrow else 13.5, 1.3)
    room = ruling.seat - (2 if ruling.narrow else 22)
    return told_apart(ruling.names, viewport.letters(size * 0.85, room)), size, room


@Part
def _names(seats: range, ruling: Ruling) -> ft.Control:
    short, size, room = _short_names(ruling)

    def one(seat: int) -> ft.Control:
        disc = badge(ruling.viewport, ruling.badges[seat], 18)
        fitted = ruling.viewport.shrunk(size, short[seat], room, 10.5)
        name = line(short[seat], fitted, theme.INK, strong=True, text_align=CENTER)
        name.height = ceil(size * ruling.viewport.text_scale * 1.3)  # So the totals stay level.
        if ruling.narrow:
            return stack(ft.Row([disc], alignment=_MIDDLE), name, spacing=0, expand=True)
        name.expand = name.expand_loose = True
        return ft.Row([disc, name], spacing=3, alignment=_MIDDLE, expand=True)

    return ft.Row([one(seat) for seat in seats], spacing=0)


def _tags(side: Standing, note: str, dealer: int | None, behind: int, ruling: Ruling) -> ft.Control:
    viewport, pair = ruling.viewport, len(side.seats) > 1
    tight = ruling.narrow and not pair
    size = viewport.capped(10 if tight else 11, 1.1 if tight else 1.25)
    tags, notes = [], [note, *side.notes]
    if side.place and not side.in_play:
        tags.append(tag(side.place_text, size, lit=side.place == 1))
        notes.insert(0, with_minus(side.money))
    if side.leads:
        tags.append(tag(_("leads"), size, lit=True))
    if dealer in side.seats and dealer is not None:
        named_too = _("{name} deals", name=_short_names(ruling)[0][dealer])
        tags.append(tag(named_too if pair else _("deals"), size))
    if behind:
        gap = points_text(behind)
        notes.insert(0, f"↓{gap}" if tight else behind_text(behind))
    if words := " · ".join(filter(None, notes)):
        tags.append(text(words, size, theme.MUTED, text_align=CENTER))
    # The strut keeps the rounds from jumping as tags come and go.
    return ft.Row(tags or [text(" ", size)], spacing=3, run_spacing=1, wrap=True, alignment=_MIDDLE)


@Part
def _taps(
    seats: range, dealer: int | None, names: Sequence[str], on_name: Callable[[int], Handler]
) -> ft.Control:
    told = (_("{name}, dealer", name=names[s]) if s == dealer else names[s] for s in seats)
    return tap_areas(list(zip(told, map(on_name, seats), strict=True)))


@Part
def heads_line(
    sides: Sequence[Standing],
    notes: Sequence[str],
    ruling: Ruling,
    dealer: int | None = None,
    gaps: Sequence[int] | None = None,
    on_name: Callable[[int], Handler] | None = None,
) -> ft.Control:
    viewport, width = ruling.viewport, ruling.seat * len(sides[0].seats) - 6
    largest = viewport.capped(ruling.figure * 1.5, 1.3)
    size = min(viewport.fit(largest, side.total.shown, width) for side in sides)

    def head(side: Standing, note: str) -> ft.Control:
        color = theme.MISS if side.total.tenths < 0 else theme.INK
        figure = text(side.total.shown, size, color, strong=True, text_align=CENTER, no_wrap=True)
        shown = stack(_names(side.seats, ruling), figure, spacing=0)
        deals = dealer if dealer in side.seats else None
        behind = gaps[side.seats[0]] if gaps else 0
        told = side.told(
            behind_text(behind),
            note,
            *([_("dealer")] if on_name is None and deals is not None else []),
        )
        parts = stack(
            named(side.label, shown, container=True),
            # Flutter loses a node whose label comes and goes, so there is always one.
            named(told or " ", _tags(side, note, dealer, behind, ruling), container=True),
            spacing=0,
        )
        if on_name is None:
            return ft.Container(parts, expand=True)
        return ft.Stack([parts, _taps(side.seats, deals, ruling.names, on_name)], expand=True)

    noted = zip(sides, notes, strict=True)
    heads = [head(side, note) for side, note in noted if side.seats in ruling.sides]
    return ft.Container(
        ft.Row(
            [ft.Container(width=ruling.gutter), *heads],
            spacing=0,
            vertical_alignment=ft.CrossAxisAlignment.START,
        ),
        padding=ft.Padding.only(top=2, bottom=4),
        border=UNDER_HEADS,
    )
