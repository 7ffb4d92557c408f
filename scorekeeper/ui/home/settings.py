"""Language, look, and moving games in and out."""

from functools import partial

import flet as ft

from scorekeeper.i18n import LANGUAGES, _, current_locale
from scorekeeper.ui.kit import files
from scorekeeper.ui.kit.controls import card, choice, heading, list_card, list_row, text, wrap
from scorekeeper.ui.kit.forms import switch
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.rules.currency import Currency
from scorekeeper.ui.shell.screen import Context, Screen
from scorekeeper.ui.transfer.backups import AllGames, make_backup
from scorekeeper.ui.transfer.deleted import Deleted
from scorekeeper.ui.transfer.import_sheet import ImportSheet
from scorekeeper.ui.transfer.restoring import Restoring
from scorekeeper.ui.transfer.type_sheet import TypeSheet


class Settings(Screen):
    slug = "settings"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._backup = files.Picker(self.actions, partial(self.open, Restoring))
        self._sheet = files.Picker(self.actions, partial(self.open, ImportSheet))

    def draw(self) -> ft.Control:
        settings, icons = self.session.settings, ft.Icons

        def choices(setting: str, labels: dict[str, str]) -> ft.Control:
            return wrap(
                *(
                    choice(
                        label,
                        getattr(settings, setting) == value,
                        self.do(self.session.change_settings, **{setting: value}),
                    )
                    for value, label in labels.items()
                )
            )

        body = [
            heading(_("Your games")),
            list_card(
                [
                    list_row(
                        _("Make a backup"),
                        self.do(make_backup, self.context),
                        _("All games, players and rules in one file"),
                        icons.SAVE_ALT,
                    ),
                    self._backup.row(
                        _("Restore a backup or a game"), _("Adds to what is here"), icons.RESTORE
                    ),
                    self._sheet.row(
                        _("Import a scoresheet"),
                        _("An XLSX, CSV or text file"),
                        icons.TABLE_CHART_OUTLINED,
                    ),
                    list_row(
                        _("Type a scoresheet"),
                        self.go(TypeSheet),
                        _("From paper, or pasted from a chat"),
                        icons.EDIT_NOTE,
                    ),
                    list_row(
                        _("Export all games"),
                        self.go(AllGames),
                        _("One table, for a spreadsheet"),
                        icons.GRID_ON,
                    ),
                    list_row(
                        _("Recently deleted"),
                        self.go(Deleted),
                        icon=icons.RESTORE_FROM_TRASH_OUTLINED,
                    ),
                ]
            ),
        ]
        language = [choices("language", {"": _("Device language"), **LANGUAGES})]
        if current_locale.get().language != "en":
            toggle = self.do(self.session.change_settings, native_digits=not settings.native_digits)
            language.append(switch(_("Native digits"), settings.native_digits, toggle))
        if current_locale.get().language == "ne":
            toggle = self.do(self.session.change_settings, bikram_sambat=not settings.bikram_sambat)
            language.append(switch(_("Bikram Sambat dates"), settings.bikram_sambat, toggle))
        sign = text(current_locale.get().currency, 16, strong=True)
        body += [
            heading(_("Language")),
            card(*language),
            heading(_("Money")),
            list_card(
                [list_row(_("Currency"), self.go(Currency), icon=icons.PAYMENTS_OUTLINED, end=sign)]
            ),
        ]
        looks = {"system": _("Automatic"), "light": _("Light"), "dark": _("Dark")}
        return frame(
            self, _("Settings"), [*body, heading(_("Look")), card(choices("theme", looks))]
        )
