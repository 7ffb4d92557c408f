"""The house-rules editor, with its live summary."""

from collections.abc import Awaitable, Callable
from functools import partial
from itertools import groupby

import flet as ft
from msgspec.structs import replace

from scorekeeper.errors import Refused
from scorekeeper.i18n import _
from scorekeeper.present.summary import summary
from scorekeeper.rules import USUAL_SEATS, BadRule, Rules, options
from scorekeeper.rules.options import Option
from scorekeeper.rules.presets import as_changed, card_game
from scorekeeper.text.names import name_key
from scorekeeper.ui.kit.controls import (
    CENTER,
    announced,
    button,
    card,
    column,
    heading,
    list_card,
    list_row,
    sum_text,
    text,
)
from scorekeeper.ui.kit.forms import Typed, at_top
from scorekeeper.ui.kit.frame import frame, has_two_columns
from scorekeeper.ui.rules.form import RulesForm
from scorekeeper.ui.rules.summary import summary_card
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.actions import Handler
from scorekeeper.ui.shell.notices import Message
from scorekeeper.ui.shell.screen import Context, Screen


class Editor(Screen):
    """Edits a copy of `rules`, and hands the result to `finish` once it can be played."""

    slug = "edit"

    def __init__(
        self,
        context: Context,
        rules: Rules,
        action: str,
        finish: Callable[[Rules], Awaitable[None] | None],
        seats: int | None = None,
    ) -> None:
        super().__init__(context)
        self._form, self._action, self._finish = RulesForm(self, rules, seats), action, finish
        self._unfolded: set[str] = set()
        self._unchanged = rules

    def backed_out(self) -> None:
        if self._form.rules != self._unchanged:
            reopen = partial(self.nav.open, self)
            self.notices.message = Message(_("Your changes were not saved."), undo=reopen)

    def top(self) -> list[ft.Control]:
        return []

    def draw(self) -> ft.Control:
        form = self._form
        problems, seats = form.problems, form.seats or USUAL_SEATS
        shown = [option for option in options().values() if option.matters(form.rules)]
        keys = card_game(form.rules).common
        common = [form.control(options()[key]) for key in keys if options()[key] in shown]
        rest = (option for option in shown if option.key not in keys)
        folds = [
            self._fold(label, list(group), form.troubled)
            for label, group in groupby(rest, lambda option: option.section_label)
        ]
        body = [
            *self.top(),
            card(*common, spacing=10),
            heading(_("More options")),
            list_card(folds),
        ]

        foot = form.first_problem()
        is_tall = self.viewport.height > 500 * self.viewport.text_scale
        if is_tall and not problems and not has_two_columns(self):
            # The whole summary is out of sight on a phone, so its first examples stay in view.
            examples = next(
                (topic.examples for topic in summary(form.rules, seats) if topic.examples), ()
            )
            telling = examples[:2] if form.rules.points.max_extra == 0 else examples[1:]
            foot.append(sum_text("  ·  ".join(telling), 13, theme.MUTED, text_align=CENTER))
        foot.append(button(self._action, None if problems else self.do(self._done), "filled"))
        beside = [heading(_("In plain words")), summary_card(form.rules, seats)]
        return frame(self, _("House rules"), body, foot=foot, beside=beside)

    def _fold(self, label: str, group: list[Option], troubled: set[str]) -> ft.Control:
        is_open = label in self._unfolded or any(option.key in troubled for option in group)
        toggle = self.do(self._set_open, label, group, not is_open)
        arrow = ft.Icon(ft.Icons.EXPAND_LESS if is_open else ft.Icons.EXPAND_MORE)
        row = ft.Semantics(content=list_row(_(label), toggle, end=arrow), expanded=is_open)
        controls = [self._form.control(option) for option in group if is_open]
        inside = [ft.Container(c, padding=ft.Padding(14, 0, 14, 12), key=c.key) for c in controls]
        return column(ft.MergeSemantics(content=row), *inside, key=label)

    def _set_open(self, label: str, group: list[Option], is_open: bool) -> None:
        (self._unfolded.add if is_open else self._unfolded.discard)(label)
        self._form.troubled -= {option.key for option in group} - self._form.problems.keys()

    async def _done(self) -> None:
        if not self._form.problems and (waiting := self._finish(self._form.rules)):
            await waiting


class SetEditor(Editor):
    """Edits a saved set or, with no `replacing`, makes a new one."""

    def __init__(
        self,
        context: Context,
        rules: Rules,
        replacing: str | None,
        saved: Callable[[Rules], None],
        seats: int | None = None,
    ) -> None:
        super().__init__(context, rules, _("Save"), self._save, seats)
        self._name = Typed(self, replacing or self.session.rule_sets.free_name(rules))
        self._replacing, self._saved = replacing, saved

    def top(self) -> list[ft.Control]:
        return [at_top(self._name.draw(_("Name of these rules")))]

    async def _save(self, rules: Rules) -> None:
        await self._store(rules, self._replacing)

    async def _store(self, rules: Rules, replacing: str | None) -> None:
        rules = replace(rules, name=self._name.value)
        try:
            saved = await self.session.rule_sets.save(rules, replacing)
        except BadRule as error:
            self._name.problem = error.reason
            raise Refused(error.reason) from None
        self._use(saved)

    def _use(self, rules: Rules) -> None:
        self.leave()
        self._saved(rules)


class NextGameEditor(SetEditor):
    """Edits the rules at set-up. A saved set that they came from is replaced only when asked."""

    async def _save(self, rules: Rules) -> None:
        saved = self.session.rule_sets.named(self._replacing or "")
        if saved is None or name_key(self._name.value) != name_key(saved.name):
            await self._store(rules, None)
        elif rules == saved:
            self._use(rules)
        else:
            once = self.do(self._use, as_changed(rules, saved))
            self.open(_ReplaceSet, saved.name, once, self.do(self._store, rules, saved.name))


class _ReplaceSet(Screen):
    slug = "replace"

    def __init__(self, context: Context, name: str, once: Handler, for_good: Handler) -> None:
        super().__init__(context)
        self._name, self._once, self._for_good = name, once, for_good

    def draw(self) -> ft.Control:
        asked = _("These rules differ from your saved set “{name}”.", name=self._name)
        foot = [
            button(_("Change the saved set too"), self._for_good),
            button(_("Use them for this game only"), self._once, "filled"),
        ]
        return frame(self, _("House rules"), [card(announced(text(asked, 16)))], foot=foot)
