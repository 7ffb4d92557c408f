"""The scorer's app."""

import flet as ft

from scorekeeper.i18n import _
from scorekeeper.session import Session
from scorekeeper.ui.home.screen import Home
from scorekeeper.ui.home.settings import Settings
from scorekeeper.ui.kit.banners import scorer_banners
from scorekeeper.ui.kit.controls import announced, button, text
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.play.screen import Play
from scorekeeper.ui.share.hand_over import ROUTE
from scorekeeper.ui.shell.display import Display
from scorekeeper.ui.shell.host import Host
from scorekeeper.ui.shell.notices import explain
from scorekeeper.ui.shell.screen import Context, Screen
from scorekeeper.ui.transfer.backups import make_backup
from scorekeeper.ui.transfer.preview import Preview
from scorekeeper.ui.transfer.receive import preview_of


def _linked(context: Context, route: str) -> Screen | None:
    if not route.startswith(ROUTE):
        return None
    preview = Preview(context, "", route.encode(errors="replace"))
    preview.slug = route.removeprefix("/")  # So that a reload finds the link again.
    return preview


def _way_out(screen: Screen, error: Exception) -> ft.Control:
    """A setting may be the cause, and the games must not be locked in meanwhile."""
    body = [
        announced(text(explain(error))),
        button(_("Settings"), screen.go(Settings), "filled"),
        button(_("Make a backup"), screen.do(make_backup, screen.context), "key"),
    ]
    return frame(screen, "Scorekeeper", body)


async def open_app(page: ft.Page, session: Session, host: Host) -> None:
    """Opens on what was sent to it, the game in play, or the result shown before a reload."""
    display = Display(
        page,
        session,
        host,
        settings=lambda: session.settings,
        game_screen=Play,
        banners=scorer_banners,
        linked=_linked,
        failed=_way_out,
    )
    sheet, context = session.game_in_play(), display.context
    if sheet is None and page.route.split("/")[1:2] == [Play.slug]:
        sheet = session.sheet(session.settings.open_game)
    sent = preview_of(context, *host.shared) if host.shared else _linked(context, page.route)
    top = sent or (Play(context, sheet.game.id) if sheet else None)
    await display.open(Home(context), *([top] if top else []))
