"""The page's own settings: fonts, themes and language."""

import flet as ft

from scorekeeper.ui.shell import theme


def style_page(page: ft.Page) -> None:
    page.title = "Scorekeeper"
    # Phones, Windows and macOS have fonts for every script. The Linux client may find none.
    on_linux = not page.web and page.platform == ft.PagePlatform.LINUX
    fallbacks = theme.FALLBACKS if on_linux else {}
    if not page.web:  # Our web client loads its fonts by itself.
        page.fonts = theme.FONTS | fallbacks
    page.theme = theme.theme(dark=False, fallbacks=list(fallbacks))
    page.dark_theme = theme.theme(dark=True, fallbacks=list(fallbacks))
    page.theme_animation_style = ft.AnimationStyle.no_animation()  # It would slow the start.
    page.padding = 0
    page.horizontal_alignment = ft.CrossAxisAlignment.STRETCH


class PageState:
    """The page's theme, language and depth. To send a change is to build the whole page again."""

    def __init__(self, page: ft.Page) -> None:
        self._page = page
        self._sent = "system", "en", True

    def set(self, look: str, language: str, at_home: bool) -> bool:
        """Whether there is a change to send."""
        if changes := (look, language, at_home) != self._sent:
            self._sent, page = (look, language, at_home), self._page
            page.theme_mode, page.views[0].can_pop = ft.ThemeMode(look), at_home
            # Screen readers choose their voice by this.
            locale = ft.Locale(language)
            page.locale_configuration = ft.LocaleConfiguration([locale], locale)
        return changes
