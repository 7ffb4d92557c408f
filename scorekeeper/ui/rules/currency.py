"""Choosing the sign on amounts."""

import flet as ft

from scorekeeper.i18n import _, current_locale
from scorekeeper.text.currency import COMMON, check_currency
from scorekeeper.text.names import tidy
from scorekeeper.ui.kit.controls import button, choice, note, wrap
from scorekeeper.ui.kit.forms import Typed
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.shell.screen import Context, Screen


class Currency(Screen):
    slug = "currency"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._sign = Typed(self)

    def draw(self) -> ft.Control:
        chosen = current_locale.get().currency
        signs = dict.fromkeys([*COMMON, chosen])
        save = self._sign.do(lambda: self._choose(tidy(self._sign.value) or chosen))
        body = [
            wrap(*(choice(sign, sign == chosen, self.do(self._choose, sign)) for sign in signs)),
            self._sign.draw(_("Another sign"), on_submit=save),
            note(_("The sign shows on every amount, past ones too. Nothing is converted.")),
        ]
        return frame(self, _("Currency"), body, foot=[button(_("Save"), save, "filled")])

    async def _choose(self, sign: str) -> None:
        check_currency(sign)
        await self.session.change_settings(currency=sign)
        self.leave()
