"""Sending an evening, a result or a rule set to another phone: as a QR code, a link or a file."""

from collections.abc import Awaitable, Callable
from datetime import date
from typing import NamedTuple

import flet as ft

from scorekeeper.club.library import Backup
from scorekeeper.i18n import _, ngettext
from scorekeeper.present.words import games_text
from scorekeeper.ui.kit import files
from scorekeeper.ui.kit.controls import CENTER, announced, button, card, note, progress, text
from scorekeeper.ui.kit.forms import switch
from scorekeeper.ui.kit.frame import BAR, frame
from scorekeeper.ui.kit.qr_code import qr_code, qr_png
from scorekeeper.ui.shell.screen import Context, Screen

ROUTE = "/receive/"


class _Packed(NamedTuple):
    backup: Backup
    text: str | None  # The link or, where the app has no address, the bare code.
    png: str | None


def contents_text(backup: Backup) -> str:
    counts = {
        games_text(len(backup.games)): backup.games,
        ngettext(
            "{n} player", "{n} players", n := len({p.merged_into or p.id for p in backup.people})
        ): n,
        ngettext(
            "{n} payment", "{n} payments", n := sum(not p.unticked for p in backup.payments)
        ): n,
        ngettext("{n} rule set", "{n} rule sets", len(backup.rule_sets)): backup.rule_sets,
    }
    return " · ".join(words for words, some in counts.items() if some)


class Send(Screen):
    slug = "send"

    def __init__(
        self,
        context: Context,
        title: str,
        words: str,
        make: Callable[[], Backup | Awaitable[Backup]],
    ) -> None:
        """`words` go before the link in a chat."""
        super().__init__(context)
        self._title, self._words, self._make = title, words, make
        self._packed: _Packed | None = None

    async def load(self) -> None:
        from scorekeeper.formats.handover import write_code

        made = self._make()
        backup = made if isinstance(made, Backup) else await made
        code, app = write_code(backup), self.context.host.offline_app
        if code and app:
            start = f"{app.address}#{ROUTE}"  # A browser sends nothing after the # to the host.
            self._packed = _Packed(
                backup, start + code, await files.working(self.context, qr_png, start, code)
            )
        else:
            self._packed = _Packed(backup, code, None)

    def choices(self, backup: Backup) -> list[ft.Control]:
        return []

    def draw(self) -> ft.Control:
        if self._packed is None:
            return frame(self, self._title, [progress(_("Working"))])
        backup, link, png = self._packed
        is_link, viewport = self.context.host.offline_app is not None, self.viewport
        if png:
            how = _("Scan this with the other phone's camera, or send the link.")
        elif link and is_link:
            how = _("This is too much for a QR code. Send the link or the file.")
        elif link:
            how = _("Send the code or the file. On the other phone, tap Receive.")
        else:
            how = _(
                "This is too much for a link. Send the file, and on the other phone tap Receive."
            )
        body = [
            *([qr_code(png, min(viewport.column, 420, viewport.height - BAR - 16))] if png else []),
            text(how, text_align=CENTER),
            note(contents_text(backup), text_align=CENTER),
            *self.choices(backup),
        ]
        played_by = [one.rules for one in backup.games] + [one.rules for one in backup.rule_sets]
        if not self.session.settings.shares_money and any(one.stakes.on for one in played_by):
            told = _("The stakes and the money go with it, as the other phone needs them.")
            body.insert(0, card(announced(text(told, strong=True))))
        ways = [
            button(
                _("Send a file"),
                self.do(self._send_file, backup),
                "key" if link else "filled",
                across=4,
                expand=True,
            )
        ]
        if link:
            label = _("Send the link") if is_link else _("Send the code")
            ways.append(
                button(label, self.do(self._send_text, link), "filled", across=4, expand=True)
            )
        return frame(self, self._title, body, foot=[ft.Row([*ways])])

    async def _send_text(self, link: str) -> None:
        await files.send_text(
            self.context, f"{self._words}\n\n{link}", f"scorekeeper-{date.today()}.txt"
        )

    async def _send_file(self, backup: Backup) -> None:
        from scorekeeper.formats.backup import write_backup

        name = f"scorekeeper-{date.today()}.json"
        await self.context.device.send_file(name, write_backup(backup), "application/json")


class HandOver(Send):
    """The whole evening, for another phone to score on."""

    slug = "hand-over"

    def __init__(self, context: Context, evening: str) -> None:
        super().__init__(context, _("Hand over"), _("Our evening, in Scorekeeper:"), self._evening)
        self._evening_id, self._with_carried = evening, True

    async def _evening(self) -> Backup:
        return await self.session.sender.evening(self._evening_id, with_carried=self._with_carried)

    def choices(self, backup: Backup) -> list[ft.Control]:
        if self._with_carried and len({game.evening for game in backup.games}) < 2:
            return []
        label = _("Include other evenings whose debts are carried over")
        hint = _("Without them, the other phone may show other debts.")
        return [switch(label, self._with_carried, self.do(self._toggle), hint)]

    def _toggle(self) -> None:
        self._with_carried = not self._with_carried
        self.context.reload()
