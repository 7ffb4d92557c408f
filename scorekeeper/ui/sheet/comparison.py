"""Two copies of a game, side by side where they differ."""

from collections.abc import Sequence

import flet as ft
from msgspec.structs import replace

from scorekeeper.game.cells import differing_rounds
from scorekeeper.game.model import Game, Round, put
from scorekeeper.game.tally import Sheet, sheet_of
from scorekeeper.i18n import _, digits, ngettext
from scorekeeper.present.summary import brief
from scorekeeper.present.words import (
    entered_text,
    marks_text,
    result_text,
    takeover_lines,
    totals_text,
)
from scorekeeper.rules import options, title
from scorekeeper.text.names import told_apart
from scorekeeper.text.numbers import points_text
from scorekeeper.ui.kit.controls import (
    CENTER,
    card,
    heading,
    line,
    named,
    note,
    stack,
    sum_text,
    text,
)
from scorekeeper.ui.kit.forms import labelled
from scorekeeper.ui.sheet.preview import sheet_preview
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.viewport import Viewport

_ROUNDS_SHOWN = 8
_LABEL = 62


def comparison(
    viewport: Viewport, ours: Game, theirs: Game, labels: tuple[str, str]
) -> list[ft.Control]:
    sheets = sheet_of(ours), sheet_of(theirs)
    results = [_result(label, sheet) for label, sheet in zip(labels, sheets, strict=True)]
    if ours.names != theirs.names or ours.takeovers != theirs.takeovers:
        # Their columns are not the same people's, so each is shown whole.
        return [
            part
            for label, sheet in zip(labels, sheets, strict=True)
            for part in (
                heading(label),
                sheet_preview(viewport, sheet),
                *map(note, takeover_lines(sheet.game)),
            )
        ]
    differing = [
        d
        for d in differing_rounds(_with_draft(ours), _with_draft(theirs))
        if d[1].entries() != d[2].entries()
    ]
    table = _Table(viewport, ours.names, labels)
    shown = [table.round(*difference) for difference in differing[:_ROUNDS_SHOWN]]
    if more := len(differing[_ROUNDS_SHOWN:]):
        shown.append(note(ngettext("and {n} more", "and {n} more", more)))
    rounds = [
        heading(_("Rounds that differ, as call/tricks")),
        card(table.names(), *shown, padding=8),
    ]
    return [card(*results), *(rounds if shown else []), *_rules(ours, theirs, labels)]


def _with_draft(game: Game) -> Game:
    """With a half-made correction in the place of its round."""
    fix = game.correction
    return (
        replace(game, rounds=put(game.rounds, fix.index, fix.draft))
        if fix and not fix.inserts
        else game
    )


def _result(label: str, sheet: Sheet) -> ft.Control:
    fix = sheet.game.correction
    fixing = f"\n{_('Correcting round {number}', number=fix.index + 1)}" if fix else ""
    told = labelled(f"{label}: {result_text(sheet)}", totals_text(sheet) + fixing)
    return ft.MergeSemantics(content=told)


def _rules(ours: Game, theirs: Game, labels: tuple[str, str]) -> list[ft.Control]:
    if ours.rules == theirs.rules:
        return []
    differing = [o for o in options().values() if o.get(ours.rules) != o.get(theirs.rules)]
    told = [
        ft.MergeSemantics(content=labelled(f"{label}: {title(game.rules)}", brief(game.rules)))
        for label, game in zip(labels, (ours, theirs), strict=True)
    ]
    keys = note(", ".join(_(option.spec.label) for option in differing))
    return [heading(_("Rules that differ")), card(keys, *told)]


class _Table:
    def __init__(self, viewport: Viewport, names: Sequence[str], labels: tuple[str, str]) -> None:
        self._viewport, self._names, self._labels = viewport, names, labels
        self._seat = (viewport.column - 18 - _LABEL) / len(names)

    def _row(self, label: str, cells: list[ft.Control]) -> ft.Control:
        size = self._viewport.capped(12, 1.1)
        return ft.Row(
            [text(label, size, theme.MUTED, width=_LABEL, max_lines=2), *cells], spacing=0
        )

    def names(self) -> ft.Control:
        size = self._viewport.capped(13, 1.1)
        short = told_apart(self._names, self._viewport.letters(size, self._seat))
        heads: list[ft.Control] = [
            line(name, size, strong=True, text_align=CENTER, expand=True, margin=2)
            for name in short
        ]
        return named("", self._row("", heads))

    def round(self, index: int, ours: Round, theirs: Round) -> ft.Control:
        differs = [ours.entry(seat) != theirs.entry(seat) for seat in range(len(self._names))]
        in_both = ours.has_numbers and theirs.has_numbers
        number = _("Round {number}", number=index + 1)
        rows = []
        for label, round in zip(self._labels, (ours, theirs), strict=True):
            told = "; ".join(
                ", ".join(
                    [
                        f"{name} {entered_text(*round.entry(seat)[:2])}",
                        *marks_text(*round.entry(seat)[2:]),
                    ]
                )
                for seat, name in enumerate(self._names)
                if differs[seat]
            )
            cells = [self._cell(round, seat, lit and in_both) for seat, lit in enumerate(differs)]
            rows.append(
                named(f"{number}, {label}: {told}", self._row(label, cells), container=True)
            )
        title = named("", text(number, 13, strong=True))
        return stack(ft.Divider(height=1, color=theme.RULE), title, *rows, spacing=3)

    def _cell(self, round: Round, seat: int, lit: bool) -> ft.Control:
        call, tricks, blind, foul, adjust = round.entry(seat)
        figure = digits("/".join("–" if n is None else str(n) for n in (call, tricks)))
        marks = marks_text(blind, foul, 0) + ([points_text(adjust, signed=True)] if adjust else [])
        size = self._viewport.fit(15, "10/10", self._seat - 4)
        color = theme.ON_TINT if lit else theme.MUTED
        words = sum_text("\n".join([figure, *marks]), size, color, strong=lit, text_align=CENTER)
        fill = theme.TINT if lit else None
        return ft.Container(
            words,
            bgcolor=fill,
            border_radius=6,
            padding=ft.Padding(0, 4, 0, 4),
            margin=1,
            expand=True,
        )
