"""Sending what is still owed to a chat, as text or a picture."""

import flet as ft

from scorekeeper.club.groups import Group
from scorekeeper.club.settling import Debt
from scorekeeper.game.model import now
from scorekeeper.i18n import N_, _
from scorekeeper.present.accounts import caveats, debt_text
from scorekeeper.text.dates import date_text
from scorekeeper.text.numbers import money_text
from scorekeeper.ui.club.payment import pair
from scorekeeper.ui.kit import files
from scorekeeper.ui.kit.controls import CENTER, button, column, stack, text
from scorekeeper.ui.kit.felt import felt
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.share.share_card import HEIGHT, WIDTH, card_viewport, share_card
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.screen import Context, Screen

_LINE, _AROUND_LINES = 46, 190  # Heights on the card, which grows to hold every debt.


class ShareDebts(Screen):
    slug = "share"

    def __init__(self, context: Context, group: Group) -> None:
        super().__init__(context)
        self._group, self._shot = group, ft.Ref[ft.Screenshot]()

    async def load(self) -> None:
        group = (await self.session.groups.read()).group(self._group.id)
        if group and group.account.debts:
            self._group = group
        else:
            self.leave()

    @property
    def _about(self) -> str:
        return " · ".join(filter(None, [self._group.name, date_text(now())]))

    def draw(self) -> ft.Control:
        ways = [
            button(_("Text"), self.do(self._send_text), "tinted", expand=True),
            button(_("Picture"), self.do(self._send_picture), "filled", expand=True),
        ]
        return frame(self, _("Share"), [self._card()], foot=[ft.Row([*ways])])

    def _card(self) -> ft.Control:
        size, debts = self.viewport.capped, self._group.account.debts
        title = stack(
            text(_("Still owed"), size(24, 1), theme.ON_FELT, strong=True, text_align=CENTER),
            text(self._about, size(13, 1), theme.ON_FELT_MUTED, text_align=CENTER, max_lines=2),
            spacing=0,
        )
        lines = ft.Container(
            column(*map(self._line, debts), alignment=ft.MainAxisAlignment.SPACE_EVENLY),
            bgcolor=theme.CARD,
            border=ft.Border.all(1, theme.RULE),
            border_radius=theme.RADIUS,
            expand=True,
        )
        notes = (
            text(one, size(11, 1), theme.INK, text_align=CENTER) for one in caveats(self._group)
        )
        height = max(HEIGHT, _AROUND_LINES + _LINE * len(debts))
        name = "\n".join([_("Still owed"), *map(debt_text, debts)])
        top = felt(title, padding=14)
        return share_card(self.viewport, name, top, [lines, *notes], "", self._shot, height=height)

    def _line(self, debt: Debt) -> ft.Control:
        viewport = card_viewport(self.viewport)
        who = debt_text(debt, N_("{payer} owes {payee}"))
        size = 14 if len(who) <= 40 else 11 if len(who) <= 64 else 9
        parts = [
            pair(viewport, debt, 26, self._group.account.debts),
            text(who, viewport.capped(size, 1), theme.INK, expand=True),
            text(money_text(debt.money), viewport.capped(16, 1), theme.INK, strong=True),
        ]
        return ft.Container(ft.Row(parts, spacing=8), padding=ft.Padding.symmetric(horizontal=12))

    async def _send_text(self) -> None:
        debts = map(debt_text, self._group.account.debts)
        lines = [f"{_('Still owed')} · {self._about}", *debts, *caveats(self._group)]
        await files.send_text(self.context, "\n".join(lines), "still-owed.txt")

    async def _send_picture(self) -> None:
        picture = await files.capture(self._shot, WIDTH)
        await self.context.device.send_file("still-owed.png", picture, "image/png")
