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
from scorekeeper.rules.presets import PRESETS, as_changed, card_game
from scorekeeper.rules.ways import Ways
from scorekeeper.text.names import name_key
from scorekeeper.ui.kit.controls import (
    CENTER,
    button,
    card,
    column,
    heading,
    list_card,
    list_row,
    note,
    sum_text,
)
from scorekeeper.ui.kit.forms import Typed, at_top
from scorekeeper.ui.kit.frame import frame, has_two_columns
from scorekeeper.ui.rules.form import RulesForm
from scorekeeper.ui.rules.rules_choice import set_choice
from scorekeeper.ui.rules.summary import summary_card
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.actions import Handler
from scorekeeper.ui.shell.notices import Message
from scorekeeper.ui.shell.screen import Context, Screen

_Finish = Callable[[Rules], Awaitable[None] | None]


def _borrows(rules: Rules) -> bool:
    """Whether these rules set an option that belongs to another card game."""
    game, preset = card_game(rules), PRESETS[rules.based_on]
    foreign = (option for option in options().values() if not game.owns(option.key))
    return any(option.get(rules) != option.get(preset) for option in foreign)


class Editor(Screen):
    """Edits a copy of `rules`, and hands the result to `finish` once it can be played."""

    slug = "edit"

    def __init__(
        self,
        context: Context,
        rules: Rules,
        action: str,
        finish: _Finish,
        seats: int | None = None,
    ) -> None:
        super().__init__(context)
        self._form, self._action, self._finish = RulesForm(self, rules, seats), action, finish
        self._unfolded: set[str] = set()
        self._unchanged = rules
        self._shows_all = _borrows(rules)

    @property
    def has_changes(self) -> bool:
        return self._form.rules != self._unchanged

    def backed_out(self) -> None:
        if self.has_changes:
            reopen = partial(self.nav.open, self)
            self.notices.message = Message(_("Your changes were not saved."), undo=reopen)

    def top(self) -> list[ft.Control]:
        return []

    def bottom(self) -> list[ft.Control]:
        return []

    def buttons(self) -> list[ft.Control]:
        return [button(self._action, self._when_playable(self._finish), "filled")]

    def draw(self) -> ft.Control:
        form, game = self._form, card_game(self._form.rules)
        problems, seats = form.problems, form.seats or USUAL_SEATS
        body = [
            *self.top(),
            card(*form.asks(game.common), spacing=10, key="common"),
            heading(_("More options")),
            list_card(self._folds()),
            *self.bottom(),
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
        beside = [heading(_("In plain words")), summary_card(form.rules, seats)]
        title = _("{game} rules", game=game.name)
        return frame(self, title, body, foot=[*foot, *self.buttons()], beside=beside)

    def _folds(self) -> list[ft.Control]:
        form, game = self._form, card_game(self._form.rules)
        whole = (one.keys for one in game.common if isinstance(one, Ways) and one.is_whole)
        above = set(game.common).union(*whole)
        rest = (
            option
            for key, option in options().items()
            if key not in above and option.matters(form.rules)
            if self._shows_all or game.owns(key)
        )
        folds = [
            self._fold(label, list(group), form.troubled)
            for label, group in groupby(rest, lambda option: option.section_label)
        ]
        show_all = self.do(setattr, self, "_shows_all", True)
        others = list_row(_("Show other games' options"), show_all, end=ft.Icon(ft.Icons.ADD))
        return folds if self._shows_all else [*folds, others]

    def _fold(self, label: str, group: list[Option], troubled: set[str]) -> ft.Control:
        is_open = label in self._unfolded or any(option.key in troubled for option in group)
        toggle = self.do(self._set_open, label, group, not is_open)
        arrow = ft.Icon(ft.Icons.EXPAND_LESS if is_open else ft.Icons.EXPAND_MORE)
        title = list_row(self._form.words(label), toggle, end=arrow)
        row = ft.Semantics(content=title, expanded=is_open)
        controls = [self._form.control(option) for option in group if is_open]
        inside = [ft.Container(c, padding=ft.Padding(14, 0, 14, 12), key=c.key) for c in controls]
        return column(ft.MergeSemantics(content=row), *inside, key=label)

    def _set_open(self, label: str, group: list[Option], is_open: bool) -> None:
        (self._unfolded.add if is_open else self._unfolded.discard)(label)
        self._form.troubled -= {option.key for option in group} - self._form.problems.keys()

    def _when_playable(self, finish: _Finish) -> Handler | None:
        async def done() -> None:
            if not self._form.problems and (waiting := finish(self._form.rules)):
                await waiting

        return None if self._form.problems else self.do(done)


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
        self._first_name = self._name.value
        self._replacing, self._saved = replacing, saved

    @property
    def has_changes(self) -> bool:
        return super().has_changes or self._name.value != self._first_name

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
    """The rules at set-up. They are saved only if named, and replace a saved set only if asked."""

    def __init__(
        self, context: Context, rules: Rules, chosen: Callable[[Rules], None], seats: int
    ) -> None:
        super().__init__(context, rules, None, chosen, seats)
        self._action = _("Done")
        self._start_from(rules)
        self._first_name = self._name.value

    def _start_from(self, rules: Rules) -> None:
        self._form, self._picked = RulesForm(self, rules, self._form.seats), rules
        self._name = Typed(self, rules.name if self.session.rule_sets.named(rules.name) else "")
        self._shows_all = _borrows(rules)

    @property
    def _set(self) -> Rules | None:
        """The saved set that the rules came from, while they still go by its name."""
        is_its_name = name_key(self._name.value) == name_key(self._picked.name)
        return self.session.rule_sets.named(self._name.value) if is_its_name else None

    def top(self) -> list[ft.Control]:
        shown = self.session.rule_sets.as_played(self._form.rules)

        def choose(rules: Rules) -> None:
            if rules != shown:
                self._start_from(self._form.picked(rules))

        return [set_choice(self, shown, choose)]

    def bottom(self) -> list[ft.Control]:
        why = note(_("Give them a name to keep them among your house rules."))
        return [card(self._name.draw(_("Name of these rules")), why, key="name")]

    def buttons(self) -> list[ft.Control]:
        saved = self._set
        if saved is None or saved == self._form.rules:
            return super().buttons()
        for_good = self._when_playable(partial(self._store, replacing=saved.name))
        return [
            button(_("Change the saved set too"), for_good),
            button(_("Use them for this game only"), self._when_playable(self._use), "filled"),
        ]

    async def _save(self, rules: Rules) -> None:
        if self._set:
            self._use(rules)
        elif name_key(self._name.value):
            await self._store(rules, None)
        else:
            self._use(as_changed(rules, self._picked))
