"""The presets and the table's saved rule sets."""

from collections.abc import Callable, Iterator
from functools import partial

import flet as ft

from scorekeeper.i18n import _
from scorekeeper.present.summary import brief
from scorekeeper.rules import PRESETS, USUAL_SEATS, Rules, title
from scorekeeper.rules.presets import CARD_GAMES, card_game, full_title, title_within_game
from scorekeeper.ui.kit import files
from scorekeeper.ui.kit.controls import button, heading, list_card, list_row, note
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.rules.editor import SetEditor
from scorekeeper.ui.rules.summary import summary_card
from scorekeeper.ui.share.hand_over import Send
from scorekeeper.ui.shell.screen import Context, Screen


def _about(rules: Rules) -> str:
    """A saved set's name does not say which game it is for."""
    return f"{card_game(rules).name} · {brief(rules)}" if rules.name else brief(rules)


class RuleSets(Screen):
    slug = "house-rules"

    def draw(self) -> ft.Control:
        def rows(sets: list[Rules], name: Callable[[Rules], str] = title) -> ft.Control:
            return list_card([list_row(name(r), self.go(_RuleSet, r), _about(r)) for r in sets])

        presets: list[ft.Control] = []
        for game in CARD_GAMES:
            if len(game.presets) > 1:
                named = heading(_("{game} presets", game=game.name))
                presets += [
                    named,
                    rows([PRESETS[preset] for preset in game.presets], title_within_game),
                ]
        others = [game.usual for game in CARD_GAMES if len(game.presets) == 1]
        saved = sorted(self.session.rule_sets.all(), key=lambda r: CARD_GAMES.index(card_game(r)))
        empty = _("Your table's own rules will be listed here. Start from one of the presets.")
        body = [
            heading(_("Your rules")),
            rows(saved) if saved else note(empty),
            *presets,
            heading(_("Other games")),
            rows(others),
        ]
        return frame(self, _("House rules"), body)


class _RuleSet(Screen):
    slug = "set"

    def __init__(self, context: Context, rules: Rules) -> None:
        super().__init__(context)
        self._rules = rules

    def draw(self) -> ft.Control:
        rules = self._rules
        label = _("Edit") if rules.name else _("Make your own from these")
        main = button(label, self.go(SetEditor, rules, rules.name or None, self._saved), "filled")
        body = [summary_card(rules), list_card(list(self._rows(rules)))]
        return frame(self, full_title(rules), body, foot=[main])

    def _rows(self, rules: Rules) -> Iterator[ft.Control]:
        icons = ft.Icons
        if rules.name:
            copy = self.go(SetEditor, rules, None, self._saved)
            yield list_row(_("Make a copy"), copy, icon=icons.CONTENT_COPY)
            backup = partial(self.session.rule_sets.backup_of, rules)
            link = self.go(Send, title(rules), title(rules), backup)
            yield list_row(_("Send to another phone"), link, icon=icons.LINK)
        yield list_row(_("Export as a file"), self.do(self._export), icon=icons.IOS_SHARE)
        if files.can_write(self.context, "pdf"):
            blank = self.do(files.send_blank_sheet, self.context, rules, [""] * USUAL_SEATS)
            yield list_row(_("Blank sheet to print"), blank, icon=icons.PRINT_OUTLINED)
        if rules.name:
            yield list_row(
                _("Delete these rules"), self.do(self._delete), icon=icons.DELETE_OUTLINE
            )

    def _saved(self, rules: Rules) -> None:
        self.leave()

    async def _export(self) -> None:
        from scorekeeper.formats.exports import titled_file_name
        from scorekeeper.formats.rules_file import write_rules

        name = titled_file_name(title(self._rules), "toml")
        await self.context.device.save_file(name, write_rules(self._rules))

    async def _delete(self) -> None:
        key = await self.session.rule_sets.delete(self._rules)
        self.leave()
        undo = partial(self.session.deleted.put_back, key) if key else None
        self.notices.say(
            _("Rules moved to Recently deleted. Past games keep their own copy."), undo
        )
