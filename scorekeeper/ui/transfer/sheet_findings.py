"""What reading a sheet found: figures that differ, parts left out, and who its players are."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import flet as ft

from scorekeeper.i18n import _, join, ngettext
from scorekeeper.present.words import more_text
from scorekeeper.ui.kit.controls import announced, apart, card, named, note, text
from scorekeeper.ui.shell import theme

if TYPE_CHECKING:
    from scorekeeper.formats.reading.checking import Difference

_SHOWN = 10
_FIGURE = 72  # The width of a column of figures.


def _more(items: Sequence[object]) -> list[ft.Control]:
    more = len(items) - _SHOWN
    return [note(more_text(more))] if more > 0 else []


def differences_card(differences: "Sequence[Difference]") -> ft.Control:
    def row(place: ft.Control, *figures: ft.Text) -> ft.Control:
        for figure in figures:
            figure.width, figure.text_align = _FIGURE, ft.TextAlign.END
        return ft.Row([ft.Container(place, expand=True), *figures], spacing=4)

    def told(one: "Difference") -> ft.Control:
        figures = text(one.theirs, color=theme.MUTED), text(one.ours, strong=True)
        return named(str(one), row(text(one.place, 14), *figures), container=True)

    count = ngettext("{n} figure differs", "{n} figures differ", len(differences))
    head = row(announced(text(count, strong=True)), note(_("The sheet")), note(_("The rules")))
    return card(head, *map(told, differences[:_SHOWN]), *_more(differences), spacing=4)


def warnings_card(warnings: Sequence[str]) -> ft.Control:
    return card(*(announced(text(warning, 14)) for warning in warnings[:_SHOWN]), *_more(warnings))


def players_card(is_known: Mapping[str, bool]) -> ft.Control:
    lines = []
    if known := [name for name in is_known if is_known[name]]:
        lines.append(text(_("Known players: {names}", names=join(known)), 14))
    if new := [name for name in is_known if not is_known[name]]:
        lines.append(text(_("New players: {names}", names=join(new)), 14))
    return card(*map(apart, lines), spacing=4)
