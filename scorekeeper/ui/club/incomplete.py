"""Beside a group's money: that another phone has more of the account, and how to mend it."""

import flet as ft

from scorekeeper.club.groups import Group
from scorekeeper.i18n import _, digits
from scorekeeper.ui.kit.controls import button, card, note, tappable, text
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.shell.screen import Context, Screen
from scorekeeper.ui.transfer.receive import Receive


def incomplete(screen: Screen, group: Group | None) -> list[ft.Control]:
    if group is None or group.is_complete:
        return []
    parts: list[ft.Control] = [
        ft.Icon(ft.Icons.SYNC_PROBLEM, size=20),
        text(_("This account may be incomplete"), 14, strong=True, expand=True),
        ft.Icon(ft.Icons.CHEVRON_RIGHT, size=20),
    ]
    line = ft.Row(parts, spacing=8, expand=True)
    return [tappable(line, screen.go(_Mend, group.id), "tinted", 12)]


class _Mend(Screen):
    slug = "incomplete"

    def __init__(self, context: Context, group_id: str) -> None:
        super().__init__(context)
        self._group_id = group_id

    async def load(self) -> None:
        group = (await self.session.groups.read()).group(self._group_id)
        if group is None or group.is_complete:
            self.leave()

    def draw(self) -> ft.Control:
        steps = [
            _("On the other phone, open any evening with these players."),
            _("Tap Hand over, then Send a file."),
            _("On this phone, tap Receive and choose that file."),
        ]
        lines = (
            ft.Row([text(digits(number), strong=True), text(step, expand=True)], spacing=12)
            for number, step in enumerate(steps, 1)
        )
        trust = self.do(self.session.groups.trust, self._group_id)
        body = [
            text(_("Another phone has games or payments that this one may lack."), 16),
            card(*lines, spacing=12),
            note(_("If that phone is lost, or the table agrees with the figures here:")),
            button(_("Accept the account as it is"), trust, "plain"),
        ]
        foot = [button(_("Receive"), self.go(Receive), "filled")]
        return frame(self, _("Get the whole account"), body, foot=foot)
