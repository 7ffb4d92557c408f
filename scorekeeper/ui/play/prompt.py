"""What the pad is asking for, and the lines about the round that go with it."""

from collections.abc import Sequence
from typing import Any

import flet as ft

from scorekeeper.club.colours import Badge
from scorekeeper.game.legality import hook_reason, sum_problem
from scorekeeper.game.model import Game, Hand
from scorekeeper.game.outlook import Outlook
from scorekeeper.game.scoring import total
from scorekeeper.game.turn import Turn
from scorekeeper.i18n import N_, _
from scorekeeper.present.outlook_words import what_it_takes
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.present.words import called_text, hand_text
from scorekeeper.text.names import shortened, told_apart
from scorekeeper.ui.kit.badge import badge
from scorekeeper.ui.kit.controls import CENTER, announced, apart, line, stack, sum_text, text
from scorekeeper.ui.kit.suit import suit_mark
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.part import Part
from scorekeeper.ui.shell.viewport import Viewport

PROMPT, STRIP = 66, 26
_NAME_SHOWN, _NAME_AT_MOST = 10, 14
_AROUND_BADGE = ft.Margin(4, (PROMPT - 32) / 2, 2, (PROMPT - 32) / 2)
_MIDDLE = ft.MainAxisAlignment.CENTER


def question(
    viewport: Viewport, sheet: Scoresheet, turn: Turn, width: float, **more: Any
) -> ft.Control:
    """A long name gives way to the words that say what is asked, but is read out in full."""
    spot, names = turn.spot, [player.name for player in sheet.players_in(turn.index)]
    asks = N_("{name} to call") if spot.field == "call" else N_("Tricks for {name}")
    changes = spot.field == "call" and turn.round.calls[spot.seat] is not None
    name, short = names[spot.seat], told_apart(names, _NAME_SHOWN)[spot.seat]
    shown = _(N_("New call for {name}") if changes else asks, name=shortened(short, _NAME_AT_MOST))
    size = viewport.shrunk(viewport.capped(17, 1.15), shown, width)
    return announced(line(shown, size, strong=True, semantics_label=_(asks, name=name), **more))


def about_turn(sheet: Scoresheet, turn: Turn) -> tuple[str, bool]:
    """A line or two about the round on the pad, and whether it is a problem."""
    game, round, tricks = sheet.game, turn.round, turn.hand.tricks
    if problem := sum_problem(game.rules, turn.index, round):
        return problem, True
    if turn.past and not game.correction:
        why = sheet.line(turn.index).why(sheet.tally.side_of(turn.spot.seat).seats)
        return f"{_('Round {number}', number=turn.index + 1)}: {why}", False
    called = called_text(round, tricks)
    if turn.spot.field == "call":
        return called if turn.hooked is None else f"{called}\n{hook_reason(tricks)}", False
    counted = _("{total} of {tricks} tricks counted", total=total(round.tricks), tricks=tricks)
    too_many = total(round.tricks) > tricks
    return f"{called}\n{counted}" if "call" in turn.fields else counted, too_many


@Part
def _badge(viewport: Viewport, of: Badge) -> ft.Control:
    """Its margin gives the prompt its height."""
    return badge(viewport, of, 32, theme.ON_FELT, _AROUND_BADGE)


def prompt(viewport: Viewport, sheet: Scoresheet, turn: Turn, width: float) -> list[ft.Control]:
    detail, problem = about_turn(sheet, turn)
    capped, on_felt = viewport.capped, turn.spot.field == "tricks"
    if on_felt:
        ink, color = theme.ON_FELT, theme.MARIGOLD if problem else theme.ON_FELT_MUTED
    else:
        ink, color = theme.INK, theme.MISS if problem else theme.MUTED
    about = sum_text(detail, capped(12, 1.15), color, strong=problem, max_lines=4)
    asked = sheet.players_in(turn.index)[turn.spot.seat]
    words = stack(
        question(viewport, sheet, turn, width - 43, color=ink),
        apart(about, live_region=problem),
        spacing=0,
        expand=True,
    )
    return [_badge(viewport, sheet.badge(asked)), words]


def hand_strip(viewport: Viewport, game: Game, index: int) -> list[ft.Control]:
    """The round's cards and trumps, in a game where they change."""
    if not game.rules.deal.varies:
        return []
    hand = game.dealt(index)
    return [_hand.keyed("hand", viewport, hand, hand_text(game, hand))]


@Part
def _hand(viewport: Viewport, hand: Hand, words: str) -> ft.Control:
    parts = [suit_mark(hand.trumps, 17)] if hand.trumps else []
    parts.append(announced(text(words, viewport.capped(15, 1.2), strong=True, no_wrap=True)))
    return ft.Container(
        ft.Row(parts, spacing=6, alignment=_MIDDLE),
        bgcolor=theme.TINT,
        height=STRIP,
        border_radius=8,
        clip_behavior=theme.UNCLIPPED,
        margin=ft.Margin(8, 0, 8, 3),
    )


def win_strip(
    viewport: Viewport, sheet: Scoresheet, outlook: Outlook | None, seat: int
) -> list[ft.Control]:
    """What the side whose turn it is needs, near the end."""
    names = told_apart(sheet.names, _NAME_SHOWN)
    words = outlook and what_it_takes(sheet.tally, outlook, seat, names)
    return [_win.keyed("win", viewport, sheet.by_seat[seat].badges, words)] if words else []


@Part
def _win(viewport: Viewport, discs: Sequence[Badge], words: str) -> ft.Control:
    told = text(words, viewport.capped(13, 1.2), strong=True, text_align=CENTER, max_lines=2)
    parts = [badge(viewport, disc, 18) for disc in discs]
    parts.append(apart(told, expand=True, expand_loose=True))
    row = ft.Row(parts, spacing=5, alignment=_MIDDLE)
    return ft.Container(row, padding=ft.Padding.symmetric(horizontal=10, vertical=4))
