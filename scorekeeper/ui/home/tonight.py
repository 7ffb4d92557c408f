"""The table on felt, at the top of Home: who is up, and the way back in."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import flet as ft

from scorekeeper.club.colours import Badge, badges
from scorekeeper.club.standings import Standings
from scorekeeper.i18n import _, ngettext
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.present.standings import who_is_up
from scorekeeper.present.words import more_text
from scorekeeper.rules.presets import full_title
from scorekeeper.text.dates import date_text
from scorekeeper.text.names import told_apart
from scorekeeper.text.numbers import money_text, with_minus
from scorekeeper.ui.kit.badge import badge
from scorekeeper.ui.kit.controls import CENTER, ELLIPSIS, apart, line, named, stack, text
from scorekeeper.ui.kit.felt import felt
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.viewport import Viewport

_PADDING, _GROWTH, _ACROSS = 12, 1.4, 5
_two_lines = partial(text, color=theme.ON_FELT, max_lines=2, overflow=ELLIPSIS)


class SoFar(NamedTuple):
    """An evening's one date, and what was won and lost in it."""

    began: int
    table: Standings


class _Place(NamedTuple):
    name: str
    badge: Badge
    figure: str


def _who_leads(sheet: Scoresheet) -> str:
    if not sheet.tally.is_open:
        return sheet.result
    if not sheet.tally.rows:
        return _("All to play for")
    first, second, *_others = sheet.by_place
    if first.place == second.place:
        return _("Level at the top")
    if len(first.seats) > 1:
        return _("{names} are ahead", names=first.name)
    return _("{name} is ahead", name=first.name)


def _headline(viewport: Viewport, words: str) -> ft.Control:
    """As tall whatever it says, so that the buttons stay put when the evening has been read."""
    growth = min(viewport.text_scale, _GROWTH)
    room = 0.92 * (viewport.column - 2 * _PADDING)  # A second line would be cut.
    size = viewport.shrunk(viewport.capped(22, _GROWTH), words, room, 12 * growth)
    shown = _two_lines(words, size, strong=True)
    heading = apart(shown, header=True)
    return ft.Container(heading, height=32 * growth, alignment=ft.Alignment.CENTER_LEFT)


def _totals(sheet: Scoresheet) -> list[_Place]:
    sides, seats = sheet.by_seat, list(range(sheet.game.seats))
    if len(seats) <= _ACROSS:  # In two rows, a long name that changed rows would change the height.
        seats.sort(key=lambda seat: sides[seat].place)
    return [_Place(sheet.players[at].name, sheet.badges[at], sides[at].total.text) for at in seats]


def _money(sheet: Scoresheet, table: Standings) -> list[_Place]:
    """Of everyone who has played. Those who do not fit share a place, so that it adds up."""
    money = dict.fromkeys(sheet.players, 0) | {row.player: row.money for row in table.rows}
    marks = dict(zip(money, badges(money), strict=True))
    players = sorted(money, key=lambda player: -money[player])
    shown = players if len(players) <= 2 * _ACROSS else players[: 2 * _ACROSS - 1]
    places = [_Place(one.name, marks[one], money_text(money[one], signed=True)) for one in shown]
    if rest := players[len(shown) :]:
        together = money_text(sum(money[one] for one in rest), signed=True)
        places.append(_Place(more_text(len(rest)), Badge(theme.FELT_KEY, "…"), together))
    return places


def _rows(viewport: Viewport, places: list[_Place]) -> list[ft.Control]:
    across = len(places) if len(places) <= _ACROSS else -(-len(places) // 2)
    width, figures = (viewport.column - 2 * _PADDING) / across, [one.figure for one in places]
    short = told_apart([one.name for one in places], 2 * viewport.letters(11, width - 8))
    words = [word for name in short for word in name.split()]
    small = min(
        viewport.shrunk(viewport.capped(12.5, _GROWTH), word, width - 10, 10) for word in words
    )
    large = viewport.fit(viewport.capped(15, _GROWTH), max(figures, key=len), width - 8)

    def seat(number: int) -> ft.Control:
        name, mark, figure = places[number]
        shown = text(with_minus(figure), large, theme.ON_FELT, strong=True, no_wrap=True)
        height = 21 * min(viewport.text_scale, _GROWTH)
        parts = [
            badge(viewport, mark, 36, theme.ON_FELT_MUTED),
            ft.Container(shown, height=height, alignment=ft.Alignment.CENTER),
            _two_lines(short[number], small, text_align=CENTER),
        ]
        middle = ft.CrossAxisAlignment.CENTER
        column = ft.Column(parts, spacing=1, width=width - 8, horizontal_alignment=middle)
        return named(f"{name} {figure}", column, container=True)

    return [
        ft.Row(
            [seat(number) for number in range(len(places))[first : first + across]],
            spacing=8,
            alignment=ft.MainAxisAlignment.CENTER,
            vertical_alignment=ft.CrossAxisAlignment.START,
        )
        for first in range(0, len(places), across)
    ]


def tonight_card(
    viewport: Viewport,
    sheet: Scoresheet,
    evening: SoFar | None,
    buttons: Sequence[ft.Control],
    *,
    under_way: bool,
) -> ft.Control:
    """The evening's money once there is any, and until then the game's totals."""
    game, balance = sheet.game, evening.table if evening and evening.table.for_money else None
    when = _("Tonight") if under_way else date_text(evening.began if evening else game.when)
    state = sheet.progress if sheet.tally.is_open else _("Finished")
    covers = full_title(game.rules)
    if balance:
        covers = ngettext("Money after {n} game", "Money after {n} games", balance.games)
    small = viewport.capped(12, 1.3)
    words = stack(
        apart(line(f"{when} · {state}", small, theme.MARIGOLD)),
        _headline(viewport, who_is_up(balance) if balance else _who_leads(sheet)),
        apart(line(covers, small, theme.ON_FELT_MUTED)),
        spacing=0,
    )
    places = _money(sheet, balance) if balance else _totals(sheet)
    parts = stack(words, *_rows(viewport, places), ft.Row([*buttons]), spacing=8)
    return felt(parts, padding=_PADDING, border_radius=18, key="tonight")
