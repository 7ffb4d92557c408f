"""Language, look, and moving games in and out."""

from collections.abc import Iterator

import flet as ft

from scorekeeper.i18n import LANGUAGES, _, current_locale
from scorekeeper.ui.kit.choice_row import Key, choice_row
from scorekeeper.ui.kit.controls import card, choice, heading, list_card, list_row, text, wrap
from scorekeeper.ui.kit.forms import switch
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.rules.currency import Currency
from scorekeeper.ui.shell.screen import Screen
from scorekeeper.ui.shell.viewport import Viewport
from scorekeeper.ui.transfer.backups import AllGames, make_backup
from scorekeeper.ui.transfer.deleted import Deleted
from scorekeeper.ui.transfer.receive import Receive


class Settings(Screen):
    slug = "settings"

    def draw(self) -> ft.Control:
        settings, locale, icons = self.session.settings, current_locale.get(), ft.Icons
        change = self.session.change_settings

        def choices(setting: str, labels: dict[str, str]) -> ft.Control:
            def option(value: str) -> ft.Control:
                is_chosen = getattr(settings, setting) == value
                return choice(labels[value], is_chosen, self.do(change, **{setting: value}))

            return wrap(*map(option, labels))

        language = [choices("language", {"": _("Device language"), **LANGUAGES})]
        if locale.language != "en":
            toggle = self.do(change, native_digits=not settings.native_digits)
            language.append(switch(_("Native digits"), settings.native_digits, toggle))
        if locale.language == "ne":
            toggle = self.do(change, bikram_sambat=not settings.bikram_sambat)
            language.append(switch(_("Bikram Sambat dates"), settings.bikram_sambat, toggle))
        sign = text(locale.currency, 16, strong=True)
        money = list_row(_("Currency"), self.go(Currency), icon=icons.PAYMENTS_OUTLINED, end=sign)
        looks = {"system": _("Automatic"), "light": _("Light"), "dark": _("Dark")}
        sizes = {"normal": _("Normal"), "large": _("Large"), "largest": _("Largest")}
        size_keys = [
            Key(label, settings.text_size == size, self.do(change, text_size=size))
            for size, label in sizes.items()
        ]
        body = [
            # First, and always in one row, so that it stays put as the text changes.
            heading(_("Text size")),
            choice_row(Viewport(), size_keys, "text size"),
            heading(_("Your games")),
            list_card(list(self._games())),
            heading(_("Language")),
            card(*language),
            heading(_("Money")),
            list_card([money]),
            heading(_("Look")),
            card(choices("theme", looks)),
        ]
        return frame(self, _("Settings"), body)

    def _games(self) -> Iterator[ft.Control]:
        icons, go = ft.Icons, self.go
        about = _("All games, players and rules in one file")
        yield list_row(
            _("Make a backup"), self.do(make_backup, self.context), about, icons.SAVE_ALT
        )
        about = _("Restore a backup, or import a scoresheet")
        yield list_row(_("Receive"), go(Receive), about, icons.RESTORE)
        about = _("One table, for a spreadsheet")
        yield list_row(_("Export all games"), go(AllGames), about, icons.GRID_ON)
        yield list_row(_("Recently deleted"), go(Deleted), icon=icons.RESTORE_FROM_TRASH_OUTLINED)
