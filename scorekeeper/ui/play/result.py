"""The end of a game: the winner's moment, and what the table can do next."""

from collections.abc import Callable

import flet as ft

from scorekeeper.club.bench import Change
from scorekeeper.club.people import Player
from scorekeeper.game import entry
from scorekeeper.i18n import _
from scorekeeper.present.highlights import story
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.text.names import shortened, told_apart
from scorekeeper.ui.club.evening import Evening
from scorekeeper.ui.kit.controls import (
    CENTER,
    STRETCH,
    announced,
    apart,
    button,
    column,
    icon_button,
    line,
    stack,
    text,
)
from scorekeeper.ui.kit.felt import felt, winners_banner, words_height
from scorekeeper.ui.kit.frame import BAR, foot_bar, scrolling, side_margin
from scorekeeper.ui.play.bench import NextTable, change_text
from scorekeeper.ui.play.menu import GameMenu
from scorekeeper.ui.share.screen import Share
from scorekeeper.ui.sheet.chart import chart
from scorekeeper.ui.sheet.game_screen import GameScreen
from scorekeeper.ui.sheet.places import places_card
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.actions import Handler
from scorekeeper.ui.shell.part import Part

_BANNER, _FOOT, _LEFT_OUT = 124, 124, 48  # The banner, less its words.
_NAME_SHOWN, _WHO = 9, 82
_TALLEST = 320  # The chart at its tallest, with the margins.


async def _rematch(screen: GameScreen, change: Change | None = None) -> None:
    await screen.show_game(await screen.session.rematch(screen.game_id, change))


def _next_steps(
    screen: GameScreen, sheet: Scoresheet, other_view: tuple[str, Handler]
) -> list[ft.Control]:
    game, capped = sheet.game, screen.viewport.capped
    evening = _("Settle up") if sheet.tally.has_money else _("Evening")
    minor = [
        (_("Share"), screen.go(Share, game.id)),
        (evening, screen.go(Evening, game.evening)),
        other_view,
        (_("Play on"), screen.do(screen.move, entry.play_on)),
    ]
    keys: list[ft.Control] = [
        button(label, on_click, "key", across=2, size=capped(13.5, 1.1), expand=True)
        for label, on_click in minor
    ]
    return [_next_game(screen, sheet), ft.Row(keys, spacing=6)]


def _next_game(screen: GameScreen, sheet: Scoresheet) -> ft.Control:
    """Where somebody is waiting, the change of players stands beside Rematch."""
    capped, (_queue, change) = screen.viewport.capped, screen.session.waiting.after(sheet.tally)
    again, others = screen.do(_rematch, screen), screen.go(NextTable, screen.game_id)
    keys = [button(_("Rematch"), again, "filled", size=capped(17, 1.4), expand=True)]
    if change.coming:
        names = told_apart([player.name for part in change for player in part], _NAME_SHOWN)
        shown = iter(shortened(name, _NAME_SHOWN) for name in names)
        short = Change(*(tuple(Player(one.id, next(shown)) for one in part) for part in change))
        swap = screen.do(_rematch, screen, change)
        keys = [
            button(
                change_text(short).replace(", ", ",\n"),
                swap,
                "filled",
                name=change_text(change),
                across=6,
                size=capped(14 if len(change.coming) == 1 else 12, 1.1),
                expand=2,
            ),
            button(_("Rematch"), again, "tinted", across=2, size=capped(14, 1.1), expand=1),
        ]
    who = button(_("Change who plays"), others, "key", across=4, size=capped(12.5, 1.1), width=_WHO)
    return ft.Row([*keys, who], spacing=6)


def _left_out(screen: GameScreen, sheet: Scoresheet) -> list[ft.Control]:
    game, capped, parts = sheet.game, screen.viewport.capped, list[ft.Control]()
    if game.mid_round and not game.uncounted:
        words = _(
            "Round {number} was not finished, and does not count.", number=len(sheet.tally.rows) + 1
        )
        told = text(words, capped(13, 1.3), theme.MUTED, text_align=CENTER)
        parts.append(apart(told))
    if game.ended:
        label, move = (
            (_("Count this game"), entry.count_again)
            if game.uncounted
            else (_("Keep this game without counting"), entry.abandon)
        )
        parts.append(button(label, screen.do(screen.move, move), "plain", size=capped(14, 1.2)))
    return parts


def under_sheet(
    screen: GameScreen, sheet: Scoresheet, undo: Handler | None, to_result: Handler
) -> ft.Control:
    """What takes the pad's place under the sheet of a finished game."""
    won = announced(line(sheet.result, screen.viewport.capped(18, 1.3), strong=True), expand=True)
    head = ft.Row([won, icon_button(ft.Icons.UNDO, _("Undo"), undo)], margin=ft.Margin.only(left=8))
    return stack(head, *_next_steps(screen, sheet, (_("Result"), to_result)), spacing=6)


_places, _chart = Part(places_card), Part(chart)


def _scores(screen: GameScreen, sheet: Scoresheet, width: float, height: float) -> ft.Control:
    """What the totals leave out comes before the chart, which may need a scroll."""
    sides, left_out = len(sheet.sides), _left_out(screen, sheet)
    height -= _LEFT_OUT * len(left_out)
    row = max(32, min(48, (height - 150) / sides))
    parts = [_places(screen.viewport, sheet, width, row), *left_out]
    if len(sheet.tally.rows) > 1:
        chart_height = max(100, 14 * sides + 20, min(240, height - row * sides - 30))
        parts.append(_chart(sheet, width, chart_height))
    return stack(*parts, spacing=8, margin=ft.Margin.only(top=6))


def result_view(
    screen: GameScreen,
    sheet: Scoresheet,
    undo: Handler | None,
    to_sheet: Handler,
    on_shown: Callable[[], object],
    landed: bool,
    notices: list[ft.Control],
) -> ft.Control:
    """The petals fly out when `landed` turns true. `on_shown` stays, since Flutter would build
    the banner afresh without it, with nothing to move."""
    viewport, game = screen.viewport, sheet.game
    beside = viewport.landscape
    width = min(viewport.width * 0.46, 440) if beside else viewport.width
    headline, under = sheet.result, story(sheet)
    winners = list(map(sheet.badge, sheet.winners))
    banner = winners_banner(viewport, width, winners, headline, under, landed=landed)
    bar: list[ft.Control] = [
        icon_button(ft.Icons.ARROW_BACK, _("Back"), screen.do(screen.nav.back), "on felt"),
        ft.Container(expand=True),
        icon_button(ft.Icons.UNDO, _("Undo"), undo, "on felt"),
        icon_button(ft.Icons.MORE_VERT, _("Menu"), screen.go(GameMenu, game.id), "on felt"),
    ]
    under_bar = ft.Container(banner, padding=ft.Padding(0, BAR - 14 * sheet.tally.counts, 0, 14))
    layers: list[ft.Control] = [under_bar, ft.Row(bar, spacing=0, left=0, right=0, top=0)]
    top = felt(ft.Stack(layers), on_size_change=on_shown, key="banner")
    steps = _next_steps(screen, sheet, (_("Sheet"), to_sheet))
    if beside:
        inner = min(viewport.width - width - 32, theme.COLUMN)
        scores = _scores(screen, sheet, inner, viewport.height - 10)
        spare = max(0, viewport.height - _TALLEST - 48 * len(sheet.sides))
        body = [*notices, ft.Container(scores, margin=ft.Margin.only(top=spare / 2))]
        top.expand, under_bar.alignment = True, ft.Alignment.CENTER
        left = column(top, foot_bar(steps, 8), width=width)
        right = scrolling(body, (viewport.width - width - inner) / 2)
        return ft.Row([left, right], spacing=0, vertical_alignment=STRETCH)
    free = viewport.height - _BANNER - words_height(viewport, width, headline, under) - _FOOT
    body = [*notices, _scores(screen, sheet, viewport.column, free)]
    parts = [top, scrolling(body, side_margin(screen)), foot_bar(steps, side_margin(screen) - 6)]
    return column(*parts)
