"""Recently deleted: deleted games, rule sets and seasons, and copies that were replaced."""

import flet as ft

from scorekeeper.club.library import Discarded
from scorekeeper.i18n import _, join, ngettext
from scorekeeper.present.standings import season_days
from scorekeeper.present.summary import brief
from scorekeeper.rules import title
from scorekeeper.session.deleted import days_left
from scorekeeper.session.discarding import KEPT_DAYS
from scorekeeper.text.dates import time_text
from scorekeeper.ui.kit.controls import (
    announced,
    button,
    card,
    empty_state,
    list_row,
    note,
    text,
)
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.kit.pager import Pager
from scorekeeper.ui.rules.summary import summary_card
from scorekeeper.ui.sheet.comparison import comparison
from scorekeeper.ui.sheet.preview import sheet_preview
from scorekeeper.ui.shell.screen import Context, Screen


def _state(item: Discarded) -> str:
    left = ngettext("{n} day left", "{n} days left", max(1, days_left(item)))
    return f"{_('Replaced by another copy') if item.replaced else _('Deleted')} · {left}"


class Deleted(Screen):
    slug = "deleted"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._pager = Pager(self)

    def draw(self) -> ft.Control:
        items, heading = self.session.deleted.all(), _("Recently deleted")
        about = _(
            "Games, house rules and seasons that are deleted or replaced stay here for {days}"
            " days.",
            days=KEPT_DAYS,
        )
        if not items:
            return frame(self, heading, [empty_state(ft.Icons.RESTORE_FROM_TRASH_OUTLINED, about)])
        body = [note(about), *self._pager.draw(items, self._row)]
        return frame(self, heading, [*body, button(_("Empty this list"), self.go(_Empty), "plain")])

    def _row(self, item: Discarded) -> ft.Control:
        name, about, icon = "", "", ft.Icons.HISTORY if item.replaced else ft.Icons.DELETE_OUTLINE
        if item.record:
            sheet = self.session.scoresheet(item.record.game)
            rounds = ngettext("{n} round", "{n} rounds", len(sheet.game.rounds))
            name = join(sheet.names)
            about = f"{sheet.date}, {time_text(sheet.game.when)} · {rounds}"
        elif item.rule_set:
            name, about = title(item.rule_set.rules), brief(item.rule_set.rules)
        elif item.season:
            name, about = item.season.name, season_days(item.season)
        return list_row(name, self.go(_Item, item), f"{_state(item)}\n{about}", icon)


class _Item(Screen):
    slug = "item"

    def __init__(self, context: Context, item: Discarded) -> None:
        super().__init__(context)
        self._item = item

    def draw(self) -> ft.Control:
        item, session, label = self._item, self.session, _("Put back")
        body: list[ft.Control] = [note(_state(item))]
        if item.record:
            sheet = session.scoresheet(item.record.game)
            body.insert(0, text(sheet.description, 16, strong=True))
            if ours := session.sheet(sheet.game.id):
                body += comparison(self.viewport, (ours, sheet), (_("In use"), _("This copy")))
                label = _("Use this copy") if item.replaced else label
            else:
                body.append(sheet_preview(self.viewport, sheet))
        elif item.rule_set:
            rules = item.rule_set.rules
            body = [text(title(rules), 16, strong=True), *body, summary_card(rules)]
            label = _("Use this copy") if item.replaced else label
        elif item.season:
            body = [text(item.season.name, 16, strong=True), text(season_days(item.season)), *body]
        foot = [button(label, self.do(self._put_back), "filled")]
        return frame(self, _("Recently deleted"), body, foot=foot)

    async def _put_back(self) -> None:
        await self.session.deleted.put_back(self._item.id)
        self.notices.undoable = None
        self.leave()
        if record := self._item.record:
            await self.show_game(record.game.id, above=True)
        elif self._item.season:
            self.notices.say(_("The season is back in Standings."))
        else:
            self.notices.say(_("The rules are back in House rules."))


class _Empty(Screen):
    """The one thing that cannot be undone, so it is asked about."""

    slug = "empty"

    def draw(self) -> ft.Control:
        asked = ngettext(
            "Delete {n} item for good? This cannot be undone.",
            "Delete {n} items for good? This cannot be undone.",
            len(self.session.deleted.all()),
        )
        foot = [
            button(_("Delete for good"), self.do(self._empty)),
            button(_("Cancel"), self.do(self.leave), "filled"),
        ]
        return frame(self, _("Recently deleted"), [card(announced(text(asked, 16)))], foot=foot)

    async def _empty(self) -> None:
        await self.session.deleted.empty()
        self.notices.undoable = None
        self.leave()
