"""What is still owed, and ticking it off."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import flet as ft

from scorekeeper.club.colours import badges
from scorekeeper.club.groups import Group
from scorekeeper.club.library import Payment
from scorekeeper.club.settling import Debt
from scorekeeper.errors import Refused
from scorekeeper.i18n import N_, _
from scorekeeper.present.accounts import debt_text, paid_text, payment_text
from scorekeeper.rules.kinds import money
from scorekeeper.text.dates import date_text
from scorekeeper.text.numbers import HUNDREDTHS, money_text, read_number
from scorekeeper.ui.club.left_out import left_out
from scorekeeper.ui.kit.badge import badge
from scorekeeper.ui.kit.controls import (
    button,
    card,
    heading,
    list_card,
    named,
    note,
    progress,
    stack,
    tappable,
    text,
)
from scorekeeper.ui.kit.forms import field, labelled
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.screen import Context, Screen

_PAGE = 20
_ROOM_BESIDE = 310  # For the amount to stand beside the names.


class Wording(NamedTuple):
    whole: str
    without_money: str


OWES = Wording(N_("{payer} owes {payee} {money}"), N_("{payer} owes {payee}"))
PAYS = Wording(N_("{payer} pays {payee} {money}"), N_("{payer} pays {payee}"))


def _pair(screen: Screen, debt: Debt, size: float, among: Sequence[Debt] = ()) -> ft.Control:
    marks = badges([player for one in (debt, *among) for player in (one.payer, one.payee)])
    payer, payee = (badge(screen.viewport, mark, size) for mark in marks[:2])
    arrow = ft.Icon(ft.Icons.ARROW_FORWARD, size=size / 2, color=theme.MUTED)
    return ft.Row([payer, arrow, payee], spacing=2, tight=True)


def debt_rows(
    screen: Screen, group: Group, debts: Sequence[Debt], wording: Wording = OWES
) -> list[ft.Control]:
    viewport = screen.viewport
    is_narrow = viewport.column < _ROOM_BESIDE * min(viewport.text_scale, 1.5)

    def row(debt: Debt) -> ft.Control:
        who = text(debt_text(debt, wording.without_money), viewport.capped(14, 1.5))
        amount = text(money_text(debt.money), viewport.capped(15, 1.3), strong=True, no_wrap=True)
        beside, under = ([], [amount]) if is_narrow else ([amount], [])
        words = stack(who, *under, spacing=1, expand=True)
        parts = [_pair(screen, debt, 26, debts), words, *beside]
        parts.append(ft.Icon(ft.Icons.CHECK_BOX_OUTLINE_BLANK, size=20, color=theme.ACCENT))
        padded = ft.Container(ft.Row(parts, spacing=8), padding=ft.Padding.symmetric(vertical=8))
        told = debt_text(debt, wording.whole)
        shown = tappable(
            named(told, padded, expand=True), screen.go(_Debt, group.id, debt), "row", 12
        )
        return ft.MergeSemantics(content=shown)

    return [row(debt) for debt in debts]


def payment_rows(screen: Screen, group: Group, payments: Sequence[Payment]) -> list[ft.Control]:
    accounts = screen.session.payments

    async def untick(payment: Payment) -> None:
        await accounts.untick(payment.id)
        screen.notices.say(
            _("Unticked. It is owed again."), partial(accounts.tick_again, payment.id), brief=True
        )

    def row(payment: Payment) -> ft.Control:
        told, about = payment_text(group.people, payment), date_text(payment.at)
        if (counted := group.account.counts_as.get(payment.id, payment.money)) < payment.money:
            about += " · " + _("Counts as {money}, as no more was owed.", money=money_text(counted))
        undo = button(
            _("Untick"), screen.do(untick, payment), name=f"{_('Untick')}: {told}", across=12
        )
        words = ft.MergeSemantics(content=labelled(told, about), expand=True)
        return ft.Row([words, undo])

    return [heading(_("Ticked off")), card(*map(row, payments))] if payments else []


class Debts(Screen):
    slug = "owed"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._group: Group | None = None
        self._shown = _PAGE

    async def load(self) -> None:
        self._group = await self.session.groups.current()

    def draw(self) -> ft.Control:
        if self._group is None:
            return frame(self, _("Still owed"), [progress(_("Reading the games"))])
        debts, payments = (
            self._group.account.debts,
            [p for p in self._group.payments if not p.unticked],
        )
        rows = debt_rows(self, self._group, debts[: self._shown])
        body = [
            list_card(rows) if rows else text(_("Nobody owes anything."), 16),
            *left_out(self, self._group.account.left_out),
            *payment_rows(self, self._group, payments[: self._shown]),
        ]
        if max(len(debts), len(payments)) > self._shown:
            body.append(
                button(_("Show more"), self.do(setattr, self, "_shown", self._shown + _PAGE))
            )
        return frame(
            self,
            _("Still owed"),
            [*body, note(_("The app only does the sums. It moves no money."))],
        )


class _Debt(Screen):
    slug = "debt"

    def __init__(self, context: Context, group_id: str, debt: Debt) -> None:
        super().__init__(context)
        self._group_id = group_id
        self._debt, self._typed = debt, ""
        self._problem: str | None = None

    def draw(self) -> ft.Control:
        part = field(
            self.actions,
            self._typed,
            self._type,
            label=_("Only a part? Enter the amount"),
            error=self._problem,
            keyboard_type=ft.KeyboardType.NUMBER,
        )
        body = [_pair(self, self._debt, 48), text(debt_text(self._debt), 20, strong=True), part]
        paid = _("Paid this part") if self._typed.strip() else _("Paid in full")
        foot = [
            button(_("Forgive"), self.do(self._tick, forgiven=True)),
            button(paid, self.do(self._tick, forgiven=False), "filled"),
        ]
        return frame(self, _("Tick off"), body, foot=foot)

    def _type(self, typed: str) -> None:
        self._typed, self._problem = typed, None

    async def _tick(self, *, forgiven: bool) -> None:
        (payer, payee, amount), accounts = self._debt, self.session.payments
        try:
            if self._typed.strip():
                most = amount // HUNDREDTHS if amount % HUNDREDTHS == 0 else amount / HUNDREDTHS
                amount = money(0.01, most).read(read_number(self._typed))
            keys = await accounts.note(
                self._group_id, Debt(payer, payee, amount), forgiven=forgiven
            )
        except Refused as error:
            self._problem = str(error)
            return
        self.leave()
        self.notices.say(
            paid_text(Debt(payer, payee, amount), forgiven=forgiven),
            partial(accounts.untick, *keys),
            brief=True,
        )
