"""House rules from a file, to read before they are kept."""

import flet as ft

from scorekeeper.i18n import _
from scorekeeper.rules import Rules, title
from scorekeeper.ui.kit.controls import heading
from scorekeeper.ui.rules.sets import RuleSets
from scorekeeper.ui.rules.summary import summary_card
from scorekeeper.ui.transfer.preview import Offer


class RulesPreview(Offer[Rules]):
    slug = "rules"

    async def read(self) -> Rules:
        from scorekeeper.formats.rules_file import read_rules

        return read_rules(self._data)

    def describe(self, found: Rules) -> list[ft.Control]:
        return [heading(title(found)), summary_card(found)]

    async def accept(self, found: Rules) -> None:
        added = await self.session.rule_sets.add(found)
        self.accepted(RuleSets(self.context))
        self.notices.say(_("Rules imported.") if added else _("You have these rules already."))
