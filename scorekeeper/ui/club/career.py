"""A player's statistics."""

import flet as ft

from scorekeeper.club.colours import badges
from scorekeeper.club.people import Player
from scorekeeper.club.statistics import Career
from scorekeeper.game.model import Game
from scorekeeper.i18n import _, digits, ngettext
from scorekeeper.present.career_words import Style, calling_style, form_text, rivalry_text
from scorekeeper.present.words import games_text, place_text
from scorekeeper.rules.presets import CardGame, full_title
from scorekeeper.rules.wording import in_table_words
from scorekeeper.text.dates import date_text
from scorekeeper.text.numbers import average_text, money_text, points_text
from scorekeeper.ui.kit.badge import badge
from scorekeeper.ui.kit.controls import (
    CENTER,
    apart,
    card,
    figure_row,
    heading,
    list_card,
    list_row,
    named,
    note,
    stack,
    sum_text,
    text,
)
from scorekeeper.ui.kit.felt import felt
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.screen import Screen
from scorekeeper.ui.shell.theme import ON_FELT, ON_FELT_MUTED
from scorekeeper.ui.shell.viewport import Viewport

_MOST = 10


def career_cards(
    screen: Screen, player: Player, game: CardGame, career: Career
) -> list[ft.Control]:
    met = sorted(career.rivals, key=lambda other: -career.rivals[other].games)[: 2 * _MOST]
    shown = dict(zip(met, badges([player, *met])[1:], strict=True))
    banner = _banner(screen, player, game, career)
    if not career.games:  # Someone else finished every game that this player began.
        return [banner, card(*_calls(game, career))]
    figures = _calls(game, career)
    if career.longest_streak > 1:
        figures.append(figure_row(_("Most wins in a row"), digits(career.longest_streak)))
    if career.for_money:
        figures.append(figure_row(_("Money won and lost"), money_text(career.money, signed=True)))

    def against(other: Player, label: str) -> ft.Control:
        words = stack(
            text(label, 16, strong=True),
            note(rivalry_text(career.rivals[other], player.name, other.name)),
            spacing=0,
            expand=True,
        )
        disc = badge(screen.viewport, shown.get(other) or badges([other])[0], 34)
        return ft.MergeSemantics(content=ft.Row([disc, words], spacing=12))

    rival = career.rival
    rivals = [against(rival, _("Closest rival: {name}", name=rival.name))] if rival else []
    rivals += [against(other, other.name) for other in met if other != rival]
    return [
        banner,
        card(_form(career), *figures, spacing=10),
        heading(_("Head to head")),
        card(*rivals, spacing=12),
        heading(_("Places")),
        card(*_places(screen, career)),
        heading(_("Best game")),
        list_card(_best_games(screen, career)),
    ]


def _banner(screen: Screen, player: Player, game: CardGame, career: Career) -> ft.Control:
    viewport, style = screen.viewport, calling_style(career)
    if style:
        style = Style(*(in_table_words(game.usual, told) for told in style))
    words = stack(
        text(game.name, viewport.capped(13, 1.4), theme.MARIGOLD, strong=True),
        text(style.name if style else player.name, viewport.capped(20, 1.3), ON_FELT, strong=True),
        *([text(style.why, viewport.capped(13, 1.6), ON_FELT_MUTED)] if style else []),
        spacing=0,
    )
    disc = badge(viewport, badges([player])[0], 52, ON_FELT)
    parts: list[ft.Control] = [
        ft.Row([disc, ft.MergeSemantics(content=words, expand=True)], spacing=14)
    ]
    if career.games:
        tiles = [
            _tile(viewport, _("Games"), digits(career.games)),
            _tile(viewport, _("Wins"), digits(career.wins)),
            _tile(viewport, _("Average place"), average_text(career.places_added, career.games)),
        ]
        parts.append(ft.Row(tiles, vertical_alignment=ft.CrossAxisAlignment.START))
    return felt(stack(*parts, spacing=14), padding=14, border_radius=theme.RADIUS)


def _tile(viewport: Viewport, label: str, figure: str) -> ft.Control:
    size = viewport.fit(26, figure, viewport.column / 3.8)
    words = stack(
        text(figure, size, ON_FELT, strong=True, text_align=CENTER),
        text(label, viewport.capped(13, 1.4), ON_FELT_MUTED, text_align=CENTER),
        spacing=0,
    )
    return named(f"{label}: {figure}", words, container=True, expand=True)


def _form(career: Career) -> ft.Control:
    def mark(place: int) -> ft.Control:
        color, fill = (theme.ON_MARIGOLD, theme.MARIGOLD) if place == 1 else (theme.INK, theme.TRAY)
        figure = text(digits(place), 13, color, strong=True, text_align=CENTER)
        return ft.Container(figure, bgcolor=fill, border_radius=13, padding=ft.Padding(8, 4, 8, 4))

    label = _("Recent places, the latest last")
    places = ft.Row([*map(mark, career.form)], spacing=4, wrap=True, run_spacing=4)
    told = f"{label}: {', '.join(map(place_text, career.form))}"
    return stack(
        apart(text(form_text(career), 16, strong=True)),
        named(told, stack(places, note(label), spacing=4), container=True),
        spacing=6,
    )


def _calls(game: CardGame, career: Career) -> list[ft.Control]:
    made = _("{made} of {calls}", made=career.made, calls=career.calls)
    return [figure_row(in_table_words(game.usual, _("Calls made")), made)] if career.calls else []


def _places(screen: Screen, career: Career) -> list[ft.Control]:
    label_width = 56 * screen.viewport.text_scale
    longest = (screen.viewport.column - 2 * label_width - 46) / max(career.places.values())
    bars: list[ft.Control] = []
    for place in range(1, max(career.places) + 1):
        games = career.places.get(place, 0)
        color = theme.ACCENT if place == 1 else theme.EDGE
        bar = ft.Container(width=max(2, games * longest), height=14, bgcolor=color, border_radius=3)
        label = text(place_text(place), 14, width=label_width)
        row = ft.Row([label, bar, text(digits(games), 14, strong=True)], spacing=8)
        told = f"{place_text(place)}: {games_text(games)}"
        bars.append(named(told, row, container=True))
    return bars


def _best_games(screen: Screen, career: Career) -> list[ft.Control]:
    """One for each way of scoring, as their points do not compare."""
    latest = sorted(career.best.values(), key=lambda best: best[1].id, reverse=True)[:_MOST]
    return [_best_game(screen, total, game) for total, game in latest]


def _best_game(screen: Screen, total: int, game: Game) -> ft.Control:
    players = ngettext("{n} player", "{n} players", game.seats)
    rounds = ngettext("{n} round", "{n} rounds", len(game.rounds))
    about = f"{players} · {rounds} · {date_text(game.when)}"
    show = screen.do(screen.show_game, game.id, above=True)
    return list_row(
        full_title(game.rules), show, about, end=sum_text(points_text(total), 16, strong=True)
    )
