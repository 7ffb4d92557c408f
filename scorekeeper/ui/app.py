"""The scorer's app."""

import flet as ft

from scorekeeper.session import Session
from scorekeeper.ui.home.screen import Home
from scorekeeper.ui.kit.banners import scorer_banners
from scorekeeper.ui.play.screen import Play
from scorekeeper.ui.share.hand_over import ROUTE
from scorekeeper.ui.shell.display import Display
from scorekeeper.ui.shell.host import Host
from scorekeeper.ui.shell.screen import Context, Screen
from scorekeeper.ui.transfer.receive import Preview


def _linked(context: Context, route: str) -> Screen | None:
    if not route.startswith(ROUTE):
        return None
    preview = Preview(context, route)
    preview.slug = route.removeprefix("/")  # So that a reload finds the link again.
    return preview


async def open_app(page: ft.Page, session: Session, host: Host) -> None:
    """Opens on a link's preview, the game in play, or the result shown before a reload."""
    display = Display(
        page,
        session,
        host,
        settings=lambda: session.settings,
        game_screen=Play,
        banners=scorer_banners,
        linked=_linked,
    )
    sheet, context = session.game_in_play(), display.context
    if sheet is None and page.route.split("/")[1:2] == [Play.slug]:
        sheet = session.sheet(session.settings.open_game)
    top = _linked(context, page.route) or (Play(context, sheet.game.id) if sheet else None)
    await display.open(Home(context), *([top] if top else []))
