"""Sending every game out: as a backup, or as one table."""

from collections.abc import Sequence
from datetime import date

import flet as ft

from scorekeeper.game.model import Game, now
from scorekeeper.i18n import _
from scorekeeper.present.scoresheet import Scoresheet, scoresheet_of
from scorekeeper.ui.kit import files
from scorekeeper.ui.kit.controls import button, note, text
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.shell.screen import Context, Screen


async def make_backup(context: Context) -> None:
    from scorekeeper.formats.backup import write_backup

    session = context.session
    with files.busy(context):
        data = await files.working(context, write_backup, await session.backup_gradually())
    name = f"scorekeeper-backup-{date.today()}.json"
    if await context.device.save_file(name, data):
        await session.change_settings(backup_asked=now())
        context.notices.say(_("Backup made: {file}", file=name))


class AllGames(Screen):
    slug = "export"

    def draw(self) -> ft.Control:
        body = [
            text(_("Every game in one table, with a row for each player in each round.")),
            button("Excel", self.do(self._export, "xlsx"), "filled"),
            button("CSV", self.do(self._export, "csv"), "filled"),
            files.money_switch(self),
            note(_("The app cannot read this table back. To keep your games safe, make a backup.")),
        ]
        return frame(self, _("Export all games"), body)

    async def _export(self, key: str) -> None:
        from scorekeeper.formats.exports import HISTORY_FORMATS

        format, context = HISTORY_FORMATS[key], self.context
        people, shares_money = self.session.roster.people, self.session.settings.shares_money

        def write(games: Sequence[Game]) -> bytes:
            sheets = (scoresheet_of(game, people) for game in reversed(games))
            return format.write(sheets if shares_money else map(Scoresheet.without_money, sheets))

        with files.busy(context):
            backup = await self.session.backup_gradually()
            data = await files.working(context, write, backup.games)
        name = f"scorekeeper-games-{date.today()}.{format.extension}"
        await context.device.send_file(name, data, format.mime)
