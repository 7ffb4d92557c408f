"""Sending an evening, a result or a rule set to another phone: as a QR code, a link or a file."""

from collections.abc import Callable
from datetime import date
from typing import NamedTuple

import flet as ft

from scorekeeper.club.library import Backup
from scorekeeper.errors import Refused
from scorekeeper.formats.limits import MAX_LINK
from scorekeeper.i18n import _, ngettext
from scorekeeper.present.words import games_text
from scorekeeper.ui.kit import files
from scorekeeper.ui.kit.controls import CENTER, announced, button, card, note, progress, text
from scorekeeper.ui.kit.frame import BAR, frame
from scorekeeper.ui.kit.qr_code import capitals_after, qr_code, qr_png
from scorekeeper.ui.shell.screen import Context, Screen

ROUTE = "/receive/"


class _Packed(NamedTuple):
    whole: Backup  # What a file carries.
    text: str | None  # The link or, where the app has no address, the bare code.
    png: str | None
    is_part: bool  # The QR code or the link has only the newest of it.


def contents_text(backup: Backup) -> str:
    players = len({person.merged_into or person.id for person in backup.people})
    payments, sets = sum(not one.unticked for one in backup.payments), len(backup.rule_sets)
    counts = {
        games_text(len(backup.games)): len(backup.games),
        ngettext("{n} player", "{n} players", players): players,
        ngettext("{n} payment", "{n} payments", payments): payments,
        ngettext("{n} rule set", "{n} rule sets", sets): sets,
    }
    told = " · ".join(words for words, count in counts.items() if count)
    return told or (_("Only what was deleted") if backup.deletions else "")


class Send(Screen):
    slug = "send"

    def __init__(
        self, context: Context, title: str, words: str, make: Callable[[], Backup]
    ) -> None:
        """`words` go before the link in a chat."""
        super().__init__(context)
        self._title, self._words, self._make = title, words, make
        self._packed: _Packed | None = None

    async def load(self) -> None:
        backup = self._make()
        await self.pack(backup, lambda letters: backup)

    async def pack(self, whole: Backup, within: Callable[[int], Backup | None]) -> None:
        """`within` gives as much as there is to send in a code of so many letters."""
        from scorekeeper.formats.handover import write_code

        address = self.context.host.link_address
        start = f"{address}#{ROUTE}" if address else ""  # A browser keeps all after # to itself.

        def packed() -> _Packed:
            rooms = capitals_after(start), MAX_LINK - len(start)
            parts = [within(room) for room in rooms]
            small, large = (
                part and write_code(part, room) for part, room in zip(parts, rooms, strict=True)
            )
            png = qr_png(*filter(None, (start, small))) if small else None
            is_part = any(part and part.remainder for part in parts)
            return _Packed(whole, start + large if large else None, png, is_part)

        self._packed = await files.working(self.context, packed)

    def draw(self) -> ft.Control:
        if self._packed is None:
            return frame(self, self._title, [progress(_("Working"))])
        backup, link, png, is_part = self._packed
        is_link, viewport = self.context.host.link_address is not None, self.viewport
        if not link:
            how = _(
                "This is too much for a link. Send the file, and on the other phone tap Receive."
            )
        elif not is_link:
            how = _("Scan or send the code, or send the file. On the other phone, tap Receive.")
            how = how if png else _("Send the code or the file. On the other phone, tap Receive.")
        elif png:
            how = _("Scan this with the other phone's camera, or send the link.")
        else:
            how = _("This is too much for a QR code. Send the link or the file.")
        body = [
            *([qr_code(png, min(viewport.column, 420, viewport.height - BAR - 16))] if png else []),
            text(how, text_align=CENTER),
            note(contents_text(backup), text_align=CENTER),
        ]
        if is_part:
            told = _(
                "Only the file is sure to hold the older games. "
                "The other phone will say if it lacks any."
            )
            body.append(note(told, text_align=CENTER))
        if not backup.groups and any(one.rules.stakes.on for one in backup.games):
            told = _("It adds no debt on the other phone. To send the debts, use Hand over.")
            body.append(note(told, text_align=CENTER))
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
    """A group's account, led by one of its evenings, for another phone to score on."""

    slug = "hand-over"

    def __init__(self, context: Context, evening: str | None, group_id: str | None = None) -> None:
        """Either may be left out: the group is then the evening's, or the evening its latest."""
        super().__init__(context, _("Hand over"), _("Our evening, in Scorekeeper:"), Backup)
        self._group_id, self._evening = group_id, evening

    async def load(self) -> None:
        club = await self.session.groups.read()
        group = club.group(self._group_id) or club.group_of(self._evening or "")
        if group is None:
            self.leave()
            raise Refused(_("This group is no longer here."))
        latest = group.evenings[-1].id if group.evenings else None
        parcel = await self.session.sender.hand_over(group.id, self._evening or latest)
        await self.pack(parcel.whole(), parcel.within)
