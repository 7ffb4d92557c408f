"""Home before the first game: what the app is for, in a language of your choice."""

import flet as ft

from scorekeeper.i18n import LANGUAGES, _, current_locale, join
from scorekeeper.rules.presets import CARD_GAMES
from scorekeeper.ui.kit.controls import CENTER, choice, stack, text
from scorekeeper.ui.kit.felt import felt
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.screen import Screen


def welcome(screen: Screen) -> list[ft.Control]:
    size, in_use = screen.viewport.capped, current_locale.get().language
    mark = ft.Image("icon.svg", width=84, height=84, exclude_from_semantics=True)
    games = join(game.name for game in CARD_GAMES)
    about = _("A score pad for {games}. Your games stay on this device.", games=games)
    words = stack(
        ft.Container(mark, alignment=ft.Alignment.CENTER),
        text(
            _("You deal. It adds up."), size(24, 1.4), theme.ON_FELT, strong=True, text_align=CENTER
        ),
        text(about, 15, theme.ON_FELT_MUTED, text_align=CENTER),
    )
    languages = [
        choice(name, code == in_use, screen.do(screen.session.change_settings, language=code))
        for code, name in LANGUAGES.items()
    ]
    # Above the words, whose length changes with the language.
    return [
        ft.Row(
            languages, wrap=True, spacing=4, run_spacing=4, alignment=ft.MainAxisAlignment.CENTER
        ),
        felt(words, padding=ft.Padding(20, 32, 20, 36), border_radius=18),
    ]
