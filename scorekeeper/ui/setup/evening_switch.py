"""The offer to add a game to the evening under way."""

from collections.abc import Callable

import flet as ft

from scorekeeper.i18n import _, ngettext
from scorekeeper.text.dates import time_text
from scorekeeper.ui.kit.forms import switch
from scorekeeper.ui.shell.screen import Screen


def evening_switch(
    screen: Screen, evening: str | None, joins: bool, choose: Callable[[bool], None]
) -> list[ft.Control]:
    """Nothing where there is no such evening."""
    if evening is None or not (games := screen.session.history.stored_evening(evening)):
        return []
    since = time_text(games[0].when)
    so_far = ngettext("{n} game since {time}", "{n} games since {time}", len(games), time=since)
    toggle = screen.at("evening", choose, not joins)
    return [switch(_("Joins the evening under way"), joins, toggle, so_far)]
