"""The table on felt, at the top of Home: who is up, and the way back in."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from scorekeeper.club.standings import Standings
from scorekeeper.i18n import _, ngettext
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.present.standings import who_is_up
from scorekeeper.rules import title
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


def _seats(viewport: Viewport, sheet: Scoresheet, balance: Standings | None) -> list[ft.Control]:
    game = sheet.game
    players, sides = sheet.players, sheet.by_seat
    order = sorted(range(game.seats), key=lambda seat: sides[seat].place)
    figures = [side.total.text for side in sides]
    across = game.seats if game.seats <= _ACROSS else -(-game.seats // 2)
    if balance:
        money = {row.player.id: row.money for row in balance.rows}
        figures = [money_text(money.get(player.id, 0), signed=True) for player in players]
        order.sort(key=lambda seat: -money.get(players[seat].id, 0))
    if across < game.seats:  # A long name that changed rows would change the height.
        order.sort()
    width, marks = (viewport.column - 2 * _PADDING) / across, sheet.badges
    short = told_apart([player.name for player in players], 2 * viewport.letters(11, width - 8))
    words = [word for name in short for word in name.split()]
    small = min(
        viewport.shrunk(viewport.capped(12.5, _GROWTH), word, width - 10, 10) for word in words
    )
    large = viewport.fit(viewport.capped(15, _GROWTH), max(figures, key=len), width - 8)

    def seat(number: int) -> ft.Control:
        name, figure = players[number].name, figures[number]
        shown = text(with_minus(figure), large, theme.ON_FELT, strong=True, no_wrap=True)
        height = 21 * min(viewport.text_scale, _GROWTH)
        parts = [
            badge(viewport, marks[number], 36, theme.ON_FELT_MUTED),
            ft.Container(shown, height=height, alignment=ft.Alignment.CENTER),
            _two_lines(short[number], small, text_align=CENTER),
        ]
        middle = ft.CrossAxisAlignment.CENTER
        column = ft.Column(parts, spacing=1, width=width - 8, horizontal_alignment=middle)
        return named(f"{name} {figure}", column, container=True)

    return [
        ft.Row(
            [seat(number) for number in order[first : first + across]],
            spacing=8,
            alignment=ft.MainAxisAlignment.CENTER,
            vertical_alignment=ft.CrossAxisAlignment.START,
        )
        for first in range(0, game.seats, across)
    ]


def tonight_card(
    viewport: Viewport,
    sheet: Scoresheet,
    evening: Standings | None,
    buttons: Sequence[ft.Control],
    *,
    under_way: bool,
) -> ft.Control:
    """The evening's money once there is any, and until then the game's totals."""
    game, balance = sheet.game, evening if evening and evening.for_money else None
    when = _("Tonight") if under_way else date_text(game.when)
    state = sheet.progress if sheet.tally.is_open else _("Finished")
    covers = title(game.rules)
    if balance:
        covers = ngettext("Money after {n} game", "Money after {n} games", balance.games)
    small = viewport.capped(12, 1.3)
    words = stack(
        apart(line(f"{when} · {state}", small, theme.MARIGOLD)),
        _headline(viewport, who_is_up(balance) if balance else _who_leads(sheet)),
        apart(line(covers, small, theme.ON_FELT_MUTED)),
        spacing=0,
    )
    parts = stack(words, *_seats(viewport, sheet, balance), ft.Row([*buttons]), spacing=8)
    return felt(parts, padding=_PADDING, border_radius=18, key="tonight")
