"""What is still owed in a group, each balance, and the payments so far."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import flet as ft

from scorekeeper.club.colours import Badge, badges
from scorekeeper.club.groups import Club, Group
from scorekeeper.club.library import Payment
from scorekeeper.club.people import Player
from scorekeeper.club.settling import Debt
from scorekeeper.i18n import N_, _
from scorekeeper.present.accounts import (
    debt_text,
    group_name,
    payment_text,
    refund_notes,
)
from scorekeeper.present.words import more_text
from scorekeeper.text.dates import date_text
from scorekeeper.text.numbers import money_text
from scorekeeper.ui.club.incomplete import incomplete
from scorekeeper.ui.club.left_out import left_out
from scorekeeper.ui.club.payment import AnyPayment, TickOff, pair
from scorekeeper.ui.club.share_debts import ShareDebts
from scorekeeper.ui.club.standings_table import money_figure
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
from scorekeeper.ui.kit.forms import labelled
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.kit.pager import Pager
from scorekeeper.ui.share.hand_over import HandOver
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.screen import Context, Screen

_ROOM_BESIDE = 310  # For the amount to stand beside the names.


class Wording(NamedTuple):
    whole: str
    without_money: str


OWES = Wording(N_("{payer} owes {payee} {money}"), N_("{payer} owes {payee}"))
PAYS = Wording(N_("{payer} pays {payee} {money}"), N_("{payer} pays {payee}"))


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
        parts = [pair(viewport, debt, 26, debts), words, *beside]
        parts.append(ft.Icon(ft.Icons.CHECK_BOX_OUTLINE_BLANK, size=20, color=theme.ACCENT))
        padded = ft.Container(ft.Row(parts, spacing=8), padding=ft.Padding.symmetric(vertical=8))
        told = debt_text(debt, wording.whole)
        shown = tappable(
            named(told, padded, expand=True), screen.go(TickOff, group, debt), "row", 12
        )
        return ft.MergeSemantics(content=shown)

    return [row(debt) for debt in debts]


def all_debts_row(screen: Screen, group: Group, more: int = 0) -> ft.Control:
    """`more` is how many debts the rows above it leave out."""
    words = text(_("All debts and payments"), 14, theme.ACCENT, strong=True, expand=True)
    line = ft.Row([words, *([note(more_text(more))] if more else [])], expand=True)
    return tappable(line, screen.go(Debts, group.id), "row", 12)


def hand_over_button(screen: Screen, group_id: str, evening: str | None = None) -> ft.Control:
    show, size = screen.go(HandOver, evening, group_id), screen.viewport.capped(15, 1.1)
    return button(_("Hand over"), show, "plain", across=8, size=size)


class Debts(Screen):
    slug = "owed"

    def __init__(self, context: Context, group_id: str) -> None:
        super().__init__(context)
        self._group_id, self._pager = group_id, Pager(self)
        self._club: Club | None = None

    async def load(self) -> None:
        self._club = await self.session.groups.read()

    def draw(self) -> ft.Control:
        title, square = _("Still owed"), text(_("Nobody owes anything."), 16)
        if self._club is None:
            return frame(self, title, [progress(_("Reading the games"))])
        if (group := self._club.group(self._group_id)) is None:
            return frame(self, title, [square])
        debts = group.account.debts
        body = [
            *([note(group_name(group))] if len(self._club.groups) > 1 else []),
            *incomplete(self, group),
            list_card(debt_rows(self, group, debts)) if debts else square,
            *map(note, refund_notes(group)),
            *left_out(self, group.account.left_out),
            *self._balances(group.account.balances),
            *self._payments(group),
            note(_("The app only does the sums. It moves no money.")),
        ]
        share = self.go(ShareDebts, group) if debts else None
        ways = [
            button(_("Note a payment"), self.go(AnyPayment, group), "key", across=4, expand=True),
            button(_("Share"), share, "filled", across=4, expand=True),
        ]
        actions = [hand_over_button(self, group.id)]
        return frame(self, title, body, actions=actions, foot=[ft.Row([*ways])])

    def _balances(self, balances: dict[Player, int]) -> list[ft.Control]:
        size = self.viewport.capped(15, 1.5)

        def row(player: Player, mark: Badge) -> ft.Control:
            name, figure = (
                text(player.name, size, expand=True),
                money_figure(balances[player], size),
            )
            parts = [badge(self.viewport, mark, 26), name, figure]
            return ft.MergeSemantics(content=ft.Row(parts, spacing=10))

        rows = list(map(row, balances, badges(balances)))
        return [heading(_("Balance")), card(*rows, padding=12)] if rows else []

    def _payments(self, group: Group) -> list[ft.Control]:
        def row(payment: Payment) -> ft.Control:
            told, about = payment_text(group.people, payment), [date_text(payment.at)]
            if (counted := group.account.counts_as[payment.id]) < payment.money:
                about.append(
                    _("Counts as {money}, as no more was owed.", money=money_text(counted))
                )
            label, untick = _("Untick"), self.do(self._untick, payment.id)
            parts = [
                ft.MergeSemantics(content=labelled(told, " · ".join(about)), expand=True),
                button(label, untick, "plain", name=f"{label}: {told}", across=12),
            ]
            return ft.Container(ft.Row(parts), padding=ft.Padding(12, 6, 0, 6))

        standing = (payment for payment in group.payments if not payment.unticked)
        newest = sorted(standing, key=lambda payment: -payment.at)
        return [heading(_("Ticked off")), *self._pager.draw(newest, row)] if newest else []

    async def _untick(self, key: str) -> None:
        payments = self.session.payments
        await payments.untick(key)
        undo = partial(payments.tick_again, key)
        self.notices.say(_("Unticked. It is owed again."), undo, brief=True)
