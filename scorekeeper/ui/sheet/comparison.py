"""Two copies of a game, side by side where they differ."""

import flet as ft
from msgspec.structs import replace

from scorekeeper.game.cells import differing_rounds
from scorekeeper.game.model import Game, Round, put
from scorekeeper.i18n import _
from scorekeeper.present.cells import Cell
from scorekeeper.present.notes import attendance_lines, takeover_lines
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.present.summary import brief
from scorekeeper.present.words import cards_text, more_text
from scorekeeper.rules import options, title
from scorekeeper.rules.wording import in_table_words
from scorekeeper.text.names import told_apart
from scorekeeper.ui.kit.controls import (
    CENTER,
    apart,
    card,
    heading,
    line,
    named,
    note,
    stack,
    text,
)
from scorekeeper.ui.kit.forms import labelled
from scorekeeper.ui.sheet.preview import sheet_preview
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.viewport import Viewport

_ROUNDS_SHOWN = 8
_LABEL = 62


def comparison(
    viewport: Viewport, sheets: tuple[Scoresheet, Scoresheet], labels: tuple[str, str]
) -> list[ft.Control]:
    ours, theirs = (sheet.game for sheet in sheets)
    results = [_result(label, sheet) for label, sheet in zip(labels, sheets, strict=True)]
    if sheets[0].cast != sheets[1].cast or ours.takeovers != theirs.takeovers:
        # Their columns are not the same people's, so each is shown whole.
        return _whole(viewport, labels[0], sheets[0]) + _whole(viewport, labels[1], sheets[1])
    rounds = differing_rounds(_with_draft(ours), _with_draft(theirs))
    differing = [(at, one, other) for at, one, other in rounds if _entered(one) != _entered(other)]
    table = _Table(viewport, sheets[0], labels)
    shown = [table.round(*difference) for difference in differing[:_ROUNDS_SHOWN]]
    if more := len(differing[_ROUNDS_SHOWN:]):
        shown.append(note(more_text(more)))
    parts = [
        heading(in_table_words(ours.rules, _("Rounds that differ, as call/tricks"))),
        card(table.names(), *shown, padding=8),
    ]
    return [card(*results), *(parts if shown else []), *_rules(ours, theirs, labels)]


def _entered(round: Round) -> object:
    """All that bears on a round's scores."""
    return round.entries(), round.out, round.cards


def _whole(viewport: Viewport, label: str, sheet: Scoresheet) -> list[ft.Control]:
    notes = [*takeover_lines(sheet), *attendance_lines(sheet)]
    return [heading(label), sheet_preview(viewport, sheet), *map(note, notes)]


def _with_draft(game: Game) -> Game:
    """With a half-made correction in the place of its round."""
    if (fix := game.correction) and not fix.inserts:
        return replace(game, rounds=put(game.rounds, fix.index, fix.draft))
    return game


def _result(label: str, sheet: Scoresheet) -> ft.Control:
    fix = sheet.game.correction
    fixing = f"\n{_('Correcting round {number}', number=fix.index + 1)}" if fix else ""
    told = labelled(
        f"{label}: {sheet.result}",
        "\n".join([sheet.totals_line + fixing, *attendance_lines(sheet)]),
    )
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
    def __init__(self, viewport: Viewport, sheet: Scoresheet, labels: tuple[str, str]) -> None:
        self._viewport, self._sheet, self._labels = viewport, sheet, labels
        self._seat = (viewport.column - 18 - _LABEL) / sheet.game.seats

    def _row(self, label: str, cells: list[ft.Control]) -> ft.Control:
        size = self._viewport.capped(12, 1.1)
        return ft.Row(
            [text(label, size, theme.MUTED, width=_LABEL, max_lines=2), *cells], spacing=0
        )

    def names(self) -> ft.Control:
        size = self._viewport.capped(13, 1.1)
        short = told_apart(self._sheet.names, self._viewport.letters(size, self._seat))
        heads: list[ft.Control] = [
            line(name, size, strong=True, text_align=CENTER, expand=True, margin=2)
            for name in short
        ]
        return named("", self._row("", heads))

    def round(self, index: int, ours: Round, theirs: Round) -> ft.Control:
        differs = [
            ours.entry(seat) != theirs.entry(seat) or (seat in ours.out) != (seat in theirs.out)
            for seat in range(self._sheet.game.seats)
        ]
        in_both = ours.has_numbers and theirs.has_numbers
        number = _("Round {number}", number=index + 1)
        rows: list[ft.Control] = []
        for label, round in zip(self._labels, (ours, theirs), strict=True):
            drafted = list(zip(self._sheet.draft(index, round), differs, strict=True))
            told = "; ".join(f"{cell.player.name} {cell.told}" for cell, lit in drafted if lit)
            cells = [self._cell(cell, lit and in_both) for cell, lit in drafted]
            rows.append(
                named(f"{number}, {label}: {told}", self._row(label, cells), container=True)
            )
        if ours.cards != theirs.cards:
            for label, round in zip(self._labels, (ours, theirs), strict=True):
                cards = cards_text(self._sheet.game.dealt(index, round).tricks)
                rows.append(apart(note(f"{label}: {cards}")))
        title = named("", text(number, 13, strong=True))
        return stack(ft.Divider(height=1, color=theme.RULE), title, *rows, spacing=3)

    def _cell(self, cell: Cell, lit: bool) -> ft.Control:
        shown = [cell.numbers, *(in_table_words(cell.rules, m.short) for m in cell.marks)]
        size = self._viewport.fit(15, "10/10", self._seat - 4)
        color = theme.ON_TINT if lit else theme.MUTED
        words = text("\n".join(shown), size, color, strong=lit, text_align=CENTER)
        fill = theme.TINT if lit else None
        return ft.Container(
            words,
            bgcolor=fill,
            border_radius=6,
            padding=ft.Padding(0, 4, 0, 4),
            margin=1,
            expand=True,
        )
