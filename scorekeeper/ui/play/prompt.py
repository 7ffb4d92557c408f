"""What the pad is asking for, and the lines about the round that go with it."""

from collections.abc import Callable, Sequence
from typing import Any

import flet as ft

from scorekeeper.club.colours import Badge
from scorekeeper.game.legality import NAME, hook_reason, sum_problem
from scorekeeper.game.model import Game, Hand
from scorekeeper.game.outlook import Outlook
from scorekeeper.game.scoring import total
from scorekeeper.game.turn import Turn, round_on_pad
from scorekeeper.i18n import _, in_line
from scorekeeper.present.outlook_words import what_it_takes
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.present.words import (
    called_text,
    contract_text,
    hand_text,
    mended_text,
)
from scorekeeper.rules.wording import in_table_words
from scorekeeper.text.names import shortened, told_apart
from scorekeeper.ui.kit.badge import badge
from scorekeeper.ui.kit.controls import (
    CENTER,
    add_spans,
    announced,
    apart,
    button_style,
    line,
    stack,
    sum_text,
    text,
)
from scorekeeper.ui.kit.suit import suit_mark
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.actions import Handler
from scorekeeper.ui.shell.part import Part
from scorekeeper.ui.shell.viewport import Viewport

STRIP = 26
_PROMPT, _TALL_PROMPT = 66, 88
_LARGE_NAME = 28  # Before the text size, which takes it to 42.
_NAME_SHOWN, _NAME_AT_MOST = 10, 14
_AROUND_BADGE = ft.Margin(4, (_PROMPT - 32) / 2, 2, (_PROMPT - 32) / 2)  # It sets the height.
_MIDDLE = ft.MainAxisAlignment.CENTER


def _has_large_name(viewport: Viewport) -> bool:
    """With large text, the name is for the whole table to read."""
    return viewport.text_scale > 1.2


def prompt_height(viewport: Viewport) -> float:
    return _TALL_PROMPT if _has_large_name(viewport) else _PROMPT


def question(
    viewport: Viewport, sheet: Scoresheet, turn: Turn, width: float, **more: Any
) -> ft.Control:
    """A long name gives way to the words that say what is asked, but is read out in full."""
    spot, names = turn.spot, [player.name for player in sheet.players_in(turn.index)]
    is_call = spot.field == "call"
    asks = _("{name} to call", name=NAME) if is_call else _("Tricks for {name}", name=NAME)
    changes = is_call and turn.round.calls[spot.seat] is not None
    message = _("New call for {name}", name=NAME) if changes else asks
    asks, message = (in_table_words(sheet.game.rules, told) for told in (asks, message))
    name, short = names[spot.seat], told_apart(names, _NAME_SHOWN)[spot.seat]
    short, spoken = in_line(shortened(short, _NAME_AT_MOST)), asks.replace(NAME, in_line(name))
    if _has_large_name(viewport):
        before, after = message.split(NAME)
        size = viewport.capped(15, 1)
        room = width - viewport.width_of(before + after, size) - 4
        large = viewport.shrunk(viewport.capped(_LARGE_NAME, 1.5), short, room, 15)
        shown = line(before, size, strong=True, semantics_label=spoken, **more)
        add_spans(
            shown, ft.TextSpan(short, ft.TextStyle(size=large, height=1.15)), ft.TextSpan(after)
        )
        return announced(shown)
    words = message.replace(NAME, short)
    size = viewport.shrunk(viewport.capped(17, 1.15), words, width)
    return announced(line(words, size, strong=True, semantics_label=spoken, **more))


def about_turn(sheet: Scoresheet, turn: Turn) -> tuple[str, bool]:
    """A line or two about the round on the pad, and whether it is a problem."""
    game, round, tricks = sheet.game, turn.round, turn.hand.tricks
    if problem := sum_problem(game.rules, turn.hand, round):
        return problem, True
    rules, seats = game.rules, sheet.tally.side_of(turn.spot.seat).seats
    if turn.is_mended:
        return mended_text(turn.index), True
    if turn.past and not game.correction:
        why = sheet.line(turn.index).why(seats)
        return f"{_('Round {number}', number=turn.index + 1)}: {why}", False
    called = called_text(rules, round, tricks)
    if turn.spot.field == "call":
        if turn.hooked is None:
            return called, False
        return f"{called}\n{hook_reason(rules, tricks)}", False
    called = contract_text(rules, round, seats) or called
    counted = _("{total} of {tricks} tricks counted", total=total(round.tricks), tricks=tricks)
    too_many = total(round.tricks) > tricks
    return f"{called}\n{counted}" if "call" in turn.fields else counted, too_many


def prompt(
    viewport: Viewport, sheet: Scoresheet, turn: Turn, width: float, ignored: int | None = None
) -> list[ft.Control]:
    """`ignored` is a key that was taken for half of a double tap."""
    detail, problem = about_turn(sheet, turn)
    if ignored is not None and not problem:
        told = _("A quick tap on {number} did not count.", number=ignored)
        detail, problem = f"{told}\n{detail.splitlines()[-1]}", True
    capped, on_felt = viewport.capped, turn.spot.field == "tricks"
    if on_felt:
        ink, color = theme.ON_FELT, theme.MARIGOLD if problem else theme.ON_FELT_MUTED
    else:
        ink, color = theme.INK, theme.MISS if problem else theme.MUTED
    about = sum_text(detail, capped(12, 1.15), color, strong=problem, max_lines=4)
    lead: ft.Control
    if _has_large_name(viewport):  # It takes the badge's room.
        lead, taken = ft.Container(width=0, height=_TALL_PROMPT), 5
    else:
        asked = sheet.players_in(turn.index)[turn.spot.seat]
        ring = theme.ON_FELT if on_felt else None
        lead, taken = badge(viewport, sheet.badge(asked), 32, ring, _AROUND_BADGE), 43
    words = stack(
        question(viewport, sheet, turn, width - taken, color=ink),
        apart(about, live_region=problem),
        spacing=0,
        expand=True,
    )
    return [lead, words]


def hand_strip(
    viewport: Viewport, game: Game, index: int, on_hand: Callable[[int], Handler] | None = None
) -> list[ft.Control]:
    """The round's cards and trumps, where they are not the same in every round."""
    hand = game.dealt(index, round_on_pad(game, index))
    words = hand_text(game, hand)
    return [_hand.keyed("hand", viewport, hand, words, on_hand)] if words else []


@Part
def _hand(
    viewport: Viewport, hand: Hand, words: str, on_hand: Callable[[int], Handler] | None
) -> ft.Control:
    parts = [suit_mark(hand.trumps, 17)] if hand.trumps else []
    parts.append(text(words, viewport.capped(15, 1.2), theme.INK, strong=True, no_wrap=True))
    row = ft.Row(parts, spacing=6, alignment=_MIDDLE)
    shown: ft.Control = row
    if on_hand:
        row.controls.append(ft.Icon(ft.Icons.EDIT_OUTLINED, size=15, color=theme.ACCENT))
        shown = ft.TextButton(row, on_click=on_hand(hand.index), style=button_style("bare", 0))
    return ft.Container(
        ft.MergeSemantics(content=announced(shown)),
        bgcolor=theme.TINT,
        height=STRIP + 3 * bool(on_hand),
        border_radius=8,
        clip_behavior=theme.UNCLIPPED,
        margin=ft.Margin(8, 0, 8, 0 if on_hand else 3),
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
