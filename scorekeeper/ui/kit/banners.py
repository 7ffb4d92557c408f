"""Notices above a screen. They take room from it and never cover it."""

import inspect
from collections.abc import Callable

import flet as ft

from scorekeeper.i18n import _
from scorekeeper.ui.kit.controls import announced, button, stack, text
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.actions import Handler
from scorekeeper.ui.shell.notices import Notices
from scorekeeper.ui.shell.screen import Screen

_SHORT = 24  # Letters that leave room for two buttons on the same line.


def banner(message: str, *actions: tuple[str, Handler], problem: bool = False) -> ft.Control:
    color, fill = (theme.ON_ALERT, theme.ALERT) if problem else (theme.ON_TINT, theme.TINT)
    stacked = len(actions) > 1 and len(message) > _SHORT
    words = announced(text(message, 14, color))
    buttons = [button(label, on_click, "bare", across=12) for label, on_click in actions]
    said = ft.Container(
        words, padding=ft.Padding.only(top=10, bottom=0 if stacked else 10, right=8)
    )
    if stacked:
        keys = ft.Row([*buttons], alignment=ft.MainAxisAlignment.END, wrap=True, spacing=0)
        content: ft.Control = stack(said, keys, spacing=0)
    else:
        said.expand = True
        content = ft.Row([said, *buttons], spacing=0)
    return ft.Container(content, bgcolor=fill, padding=ft.Padding.only(left=16, right=4))


async def _take_back(notices: Notices, undo: Callable[[], object]) -> None:
    # The offer stays until the undo is saved.
    if inspect.isawaitable(saving := undo()):
        await saving
    notices.undoable = None


def scorer_banners(screen: Screen) -> list[ft.Control]:
    session, notices, do, found = screen.session, screen.notices, screen.do, []
    saver = session.saver
    if failure := saver.failure:
        actions = (_("Discard it"), do(saver.give_up)), (_("Retry"), do(saver.retry))
        found.append(banner(failure, *actions, problem=True))
    if session.damage:
        lost = [damage for damage in session.damage if not damage.recovered]
        told = (
            _(
                "A damaged file could not be read. It is kept as {file}, and the rest has opened.",
                file=lost[0].kept_as,
            )
            if lost
            else _("A damaged file was set aside and its spare copy used. Nothing is lost.")
        )
        found.append(banner(told, (_("OK"), do(session.damage.clear)), problem=bool(lost)))
    if (done := notices.undoable) and done.undo:
        forget = do(setattr, notices, "undoable", None)
        actions = (_("OK"), forget), (_("Undo"), do(_take_back, notices, done.undo))
        found.append(banner(done.text, *actions))
    if message := notices.message:
        action = (_("Undo"), do(message.undo)) if message.undo else (_("OK"), do(lambda: None))
        found.append(banner(message.text, action, problem=message.problem))
    if notices.busy:
        found.append(ft.ProgressBar(bgcolor=theme.TINT, semantics_label=_("Working")))
    return found
