"""A game's result as the 4:5 picture for a chat."""

from typing import Any

import flet as ft

from scorekeeper.i18n import _
from scorekeeper.present.highlights import story
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.ui.kit.felt import felt, winners_banner, words_height
from scorekeeper.ui.share.share_card import MARGIN, WIDTH, card_viewport, share_card
from scorekeeper.ui.sheet.chart import chart
from scorekeeper.ui.sheet.places import places_card
from scorekeeper.ui.shell.part import Part
from scorekeeper.ui.shell.viewport import Viewport

_ROOM = 366  # For the winners' badges and the words under them, the places and the chart.
_ROW, _LEAST_ROW, _LEAST_CHART = 32, 28, 84


@Part
def game_card(screen: Viewport, sheet: Scoresheet, shot: ft.Ref[Any]) -> ft.Control:
    viewport, sides = card_viewport(screen), len(sheet.sides)
    winners = list(map(sheet.badge, sheet.winners))
    under = story(sheet)
    free = _ROOM - words_height(viewport, WIDTH, sheet.result, under, 1)
    disc = 52 if free - 52 > sides * _ROW + _LEAST_CHART else 34
    banner = winners_banner(viewport, WIDTH, winners, sheet.result, under, size=disc, growth=1)
    free -= disc
    charted = bool(sheet.tally.rows) and free - _LEAST_CHART >= sides * _LEAST_ROW
    row = min(_ROW + 4, (free - _LEAST_CHART * charted) / sides)
    width = WIDTH - 2 * MARGIN
    drawn = chart(sheet, width, min(free - row * sides, 170)) if charted else None
    body = [
        places_card(viewport, sheet, width, row, growth=1),
        ft.Container(drawn, expand=True, alignment=ft.Alignment.CENTER),
    ]
    top = felt(banner, padding=ft.Padding.only(top=8, bottom=12))
    about = " · ".join(filter(None, [sheet.date, sheet.title]))
    return share_card(screen, _("The result as a picture"), top, body, about, shot)
