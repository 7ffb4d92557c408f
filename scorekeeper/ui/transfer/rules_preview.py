"""House rules from a file, to read before they are kept."""

import flet as ft

from scorekeeper.errors import Refused
from scorekeeper.i18n import _
from scorekeeper.rules import Rules, title
from scorekeeper.ui.kit import files
from scorekeeper.ui.kit.controls import heading
from scorekeeper.ui.rules.sets import RuleSets
from scorekeeper.ui.rules.summary import summary_card
from scorekeeper.ui.transfer.preview import Offer


class RulesPreview(Offer):
    slug = "rules"

    def draw(self) -> ft.Control:
        from scorekeeper.formats.rules_file import read_rules

        try:
            with files.about(self.name):
                rules = read_rules(self.data)
        except Refused as error:
            return self.refusal(str(error))
        return self.offer([heading(title(rules)), summary_card(rules)], self.do(self._keep, rules))

    async def _keep(self, rules: Rules) -> None:
        added = await self.session.rule_sets.add(rules)
        self.accepted(RuleSets(self.context))
        self.notices.say(_("Rules imported.") if added else _("You have these rules already."))
