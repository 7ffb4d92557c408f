"""Noting a payment: one that the app suggests, or any amount between two members."""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from scorekeeper.club.colours import badges
from scorekeeper.club.groups import Group
from scorekeeper.club.library import Payment
from scorekeeper.club.people import Player
from scorekeeper.club.settling import Debt
from scorekeeper.i18n import _
from scorekeeper.present.accounts import debt_text, paid_text
from scorekeeper.session.payments import read_amount
from scorekeeper.ui.kit.badge import badge
from scorekeeper.ui.kit.controls import button, choice, heading, note, text, wrap
from scorekeeper.ui.kit.forms import Typed, at_top
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.screen import Context, Screen
from scorekeeper.ui.shell.viewport import Viewport


def pair(viewport: Viewport, debt: Debt, size: float, among: Sequence[Debt] = ()) -> ft.Control:
    """The two badges, told apart from those of the debts that it stands `among`."""
    marks = badges([player for one in (debt, *among) for player in (one.payer, one.payee)])
    payer, payee = (badge(viewport, mark, size) for mark in marks[:2])
    arrow = ft.Icon(ft.Icons.ARROW_FORWARD, size=size / 2, color=theme.MUTED)
    return ft.Row([payer, arrow, payee], spacing=2, tight=True)


class _Paying(Screen):
    """Leaves once the payment is noted, here or in another tab, so that it is noted once."""

    def __init__(self, context: Context, group: Group) -> None:
        super().__init__(context)
        self._group, self._amount = group, Typed(self)
        self._payer: Player | None = None
        self._payee: Player | None = None

    async def load(self) -> None:
        group = (await self.session.groups.read()).group(self._group.id)
        if group is None:
            self.leave()
            return
        noted, self._group = self._newly_noted(group), group
        if noted and self._payer and self._payee:
            paid = Debt(self._payer, self._payee, sum(part.money for part in noted))
            undo = partial(self.session.payments.untick, *(part.id for part in noted))
            self.leave()
            self.notices.say(paid_text(paid, forgiven=noted[0].forgiven), undo, brief=True)

    def _newly_noted(self, group: Group) -> list[Payment]:
        known, player = {one.id for one in self._group.payments}, group.people.player
        new = (one for one in group.payments if one.id not in known and not one.unticked)
        ours = self._payer, self._payee
        return [one for one in new if (player(one.payer), player(one.payee)) == ours]

    def _buttons(self, label: str, untyped: int = 0) -> list[ft.Control]:
        """`untyped` is the amount while the field is empty."""
        is_ready = self._payer and self._payee and (untyped or self._amount.value.strip())
        forgive, pay = (
            self._amount.do(self._note, untyped, forgiven) if is_ready else None
            for forgiven in (True, False)
        )
        return [button(_("Forgive"), forgive), button(label, pay, "filled")]

    async def _note(self, money: int, forgiven: bool) -> None:
        if typed := self._amount.value.strip():
            money = read_amount(typed)
        if self._payer and self._payee:
            paid = Debt(self._payer, self._payee, money)
            await self.session.payments.note(self._group.id, paid, forgiven=forgiven)


class TickOff(_Paying):
    slug = "debt"

    def __init__(self, context: Context, group: Group, debt: Debt) -> None:
        super().__init__(context, group)
        self._payer, self._payee = debt.payer, debt.payee

    def draw(self) -> ft.Control:
        ours = self._payer, self._payee
        debt = next((one for one in self._group.account.debts if one[:2] == ours), None)
        if debt is None:
            return frame(self, _("Tick off"), [text(_("This is no longer owed."), 16)])
        body = [
            pair(self.viewport, debt, 48, self._group.account.debts),
            text(debt_text(debt), 20, strong=True),
            self._amount.draw(_("Another amount"), keyboard_type=ft.KeyboardType.NUMBER),
        ]
        label = _("Paid this amount") if self._amount.value.strip() else _("Paid in full")
        return frame(self, _("Tick off"), body, foot=self._buttons(label, debt.money))


class AnyPayment(_Paying):
    slug = "payment"

    def draw(self) -> ft.Control:
        body = [
            at_top(self._amount.draw(_("Amount"), keyboard_type=ft.KeyboardType.NUMBER)),
            *self._members(_("Paid by"), self._payer, self._set_payer),
            *self._members(_("Paid to"), self._payee, self._set_payee),
            note(_("The app only does the sums. It moves no money.")),
        ]
        return frame(self, _("Note a payment"), body, foot=self._buttons(_("Paid this amount")))

    def _members(
        self, title: str, chosen: Player | None, choose: Callable[[Player], None]
    ) -> list[ft.Control]:
        names = (
            choice(one.name, one == chosen, self.do(choose, one), f"{title}: {one.name}")
            for one in sorted(self._group.members, key=lambda one: one.name)
        )
        return [heading(title), wrap(*names)]

    def _set_payer(self, player: Player) -> None:
        self._payer, self._payee = player, None if self._payee == player else self._payee

    def _set_payee(self, player: Player) -> None:
        self._payer, self._payee = None if self._payer == player else self._payer, player
