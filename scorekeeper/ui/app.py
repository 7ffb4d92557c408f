"""The scorer's app."""

import flet as ft

from scorekeeper.session import Session
from scorekeeper.ui.host import Host
from scorekeeper.ui.play.screen import Play
from scorekeeper.ui.screen import Screen
from scorekeeper.ui.screens.home import Home
from scorekeeper.ui.tab import Tab
from scorekeeper.ui.widgets.banners import scorer_notices


class _ScorerTab(Tab):
    def notices(self) -> list[ft.Control]:
        return scorer_notices(self)

    def show_game(self, game_id: str, *, above: bool = False) -> None:
        self.nav.reset(*(self.nav.stack if above else self.nav.stack[:1]), Play(self, game_id))


async def open_app(page: ft.Page, session: Session, host: Host) -> None:
    """Opens on the game in play, or on the result that was showing before a reload."""
    tab = _ScorerTab(page, session, host)
    sheet = session.game_in_play()
    if sheet is None and page.route.startswith(f"/{Play.slug}"):
        sheet = session.sheet(session.settings.open_game)
    screens: list[Screen] = [Home(tab), *([Play(tab, sheet.game.id)] if sheet else [])]
    await tab.open(*screens)
