"""Setting up a game: names, and nothing else that has a sensible default."""

import random
from collections.abc import Iterable
from functools import partial

import flet as ft

from scorekeeper.club.colours import Badge, badges
from scorekeeper.club.people import Player
from scorekeeper.game.model import Game
from scorekeeper.i18n import _, digits
from scorekeeper.present.summary import brief
from scorekeeper.present.words import side_name
from scorekeeper.rules import MAX_SEATS, MIN_SEATS, USUAL_SEATS, Rules
from scorekeeper.rules.presets import CardGame, card_game
from scorekeeper.text.names import name_key, name_problems, tidy
from scorekeeper.ui.kit.badge import badge
from scorekeeper.ui.kit.controls import (
    button,
    card,
    choice,
    heading,
    icon_button,
    list_card,
    list_row,
    note,
    stack,
    text,
    wrap,
)
from scorekeeper.ui.kit.forms import field
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.rules.choices import choices_card
from scorekeeper.ui.rules.editor import NextGameEditor
from scorekeeper.ui.rules.form import RulesForm
from scorekeeper.ui.rules.game_choice import game_choice
from scorekeeper.ui.rules.rules_choice import set_choice
from scorekeeper.ui.rules.stakes import stakes_card
from scorekeeper.ui.setup.evening_switch import evening_switch
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.part import Part
from scorekeeper.ui.shell.screen import Context, Screen
from scorekeeper.ui.shell.viewport import Viewport

_OFFERED, _COMPLETIONS = 8, 3
_LARGE_TEXT = 1.3  # Beyond it, a seat has no room for its badge.


class SetUp(Screen):
    slug = "new"

    def __init__(self, context: Context, after: Game | None = None) -> None:
        """`after` is the evening's last game, whose table this one starts from."""
        super().__init__(context)
        self._after = after
        self._names = (
            list(self.session.scoresheet(after).seated_names) if after else [""] * USUAL_SEATS
        )
        self._dealer = random.randrange(len(self._names))
        last = after.rules if after else self.session.settings.last_rules
        self._form = RulesForm(self, self.session.rule_sets.current(last), len(self._names))
        self._left: dict[CardGame, Rules] = {}  # Each game as it was when another was picked.
        self._problems: dict[int, str] = {}
        self._fields = [ft.Ref[ft.TextField]() for _seat in range(MAX_SEATS)]
        self._typing: int | None = None
        self._joins = True
        recent = [] if after else self.session.history.recent(1)
        self._last_table = recent[0].seated_names if recent else ()

    def draw(self) -> ft.Control:
        form, seats, viewport = self._form, len(self._names), self.viewport
        game, seated = card_game(form.rules), self._seated()
        shown = dict(zip(seated, badges(list(seated.values())), strict=True))
        edit = self.go(NextGameEditor, form.rules, form.rules.name or None, self._use, seats)
        rows = (
            _seat.keyed(
                f"seat {seat}",
                self,
                viewport,
                seat,
                name,
                shown.get(seat),
                seat == self._dealer,
                self._problems.get(seat),
                self._completions(seat),
            )
            for seat, name in enumerate(self._names)
        )
        order = (
            _("Names in the order of play, clockwise.")
            if game.clockwise
            else _("Names in the order of play, anticlockwise.")
        )
        evening = self._evening(seated.values())
        is_tight = viewport.is_tight
        body = [
            game_choice(self, game, self._pick),
            self._same_table(),
            note(order),
            *rows,
            self._pairs(),
            self._known_players(),
            self._sizes(),
            card(*(evening if is_tight else ()), visible=is_tight and bool(evening), key="evening"),
            self._rules(form.rules),
            choices_card(self, form),
            stakes_card(self, form, seats),
            button(_("Set house rules"), edit, key="edit"),
        ]
        start = button(_("Start"), self.do(self._start), "filled", size=17, key="start")
        foot = [*form.first_problem(), *(() if is_tight else evening), start]
        return frame(self, _("New game"), body, foot=foot)

    def _seated(self) -> dict[int, Player]:
        named = {seat: name for seat, name in enumerate(self._names) if name_key(name)}
        return dict(zip(named, self.session.roster.seat(list(named.values())), strict=True))

    def _sizes(self) -> ft.Control:
        seats, teams = len(self._names), self._form.rules.teams.on
        by = 2 if teams and seats % 2 == 0 else 1
        more, fewer = (
            (_("Add a pair"), _("One pair fewer"))
            if by > 1
            else (_("Add a player"), _("One fewer"))
        )
        fewest = USUAL_SEATS if teams else MIN_SEATS
        keys: list[ft.Control] = [
            button(label, self.do(self._resize, step) if can else None, "plain", across=8)
            for label, step, can in ((more, by, seats < MAX_SEATS), (fewer, -by, seats > fewest))
        ]
        return ft.Row(keys, alignment=ft.MainAxisAlignment.SPACE_BETWEEN, wrap=True, key="sizes")

    def _pairs(self) -> ft.Control:
        rules, seats = self._form.rules, len(self._names)
        if not rules.teams.on or "teams.on" in self._form.problems:
            return ft.Container(visible=False, key="pairs")
        names = [
            tidy(name) or _("Player {number}", number=seat + 1)
            for seat, name in enumerate(self._names)
        ]
        pairs = (
            text(side_name(names[seat] for seat in side), strong=True)
            for side in rules.seats_by_side(seats)
        )
        told = stack(note(_("Partners sit opposite")), *pairs, spacing=2)
        return card(ft.MergeSemantics(content=told), padding=12, key="pairs")

    def _same_table(self) -> ft.Control:
        again = self.do(self._seat_all, self._last_table)
        row = list_row(_("The last table"), again, ", ".join(self._last_table), ft.Icons.REPLAY)
        return ft.Container(list_card([row]), visible=bool(self._last_table), key="last table")

    def _evening(self, players: Iterable[Player]) -> list[ft.Control]:
        evening = self.session.history.evening_for(players, self._after)
        return evening_switch(self, evening, self._joins, partial(setattr, self, "_joins"))

    def _rules(self, rules: Rules) -> ft.Control:
        about = note(brief(rules, len(self._names)))
        parts = [heading(_("Rules")), set_choice(self, rules, self._choose), about]
        return ft.Column(parts, spacing=10, key="rules")

    def _completions(self, seat: int) -> list[str]:
        if seat != self._typing or not name_key(self._names[seat]):
            return []
        return self.session.roster.people.completions(self._names[seat], self._names, _COMPLETIONS)

    def seat_row(
        self,
        viewport: Viewport,
        seat: int,
        name: str,
        shown: Badge | None,
        deals: bool,
        problem: str | None,
        offered: list[str],
    ) -> ft.Control:
        label = _("Player {number}", number=seat + 1)
        box = field(
            self.actions,
            name,
            partial(self._type, seat),
            label=label,
            error=problem,
            capitalization=ft.TextCapitalization.WORDS,
            on_submit=self.at(("name", seat), self._focus, seat + 1),
            ref=self._fields[seat],
            expand=True,
        )
        pick = self.at(("dealer", seat), setattr, self, "_dealer", seat)
        told = _("{player} deals first", player=label)
        width, size = 64 * min(viewport.text_scale, 1.3), viewport.capped(13, 1.3)
        dealer = (
            button(_("Dealer"), pick, "tinted", name=told, across=2, size=size, width=width)
            if deals
            else icon_button(ft.Icons.RADIO_BUTTON_UNCHECKED, told, pick, "plain", width=width)
        )
        marked = ft.MergeSemantics(content=ft.Semantics(content=dealer, selected=deals))
        up = self.at(("up", seat), self._move_up, seat) if seat else None
        move = icon_button(ft.Icons.ARROW_UPWARD, _("Move {player} up", player=label), up, "plain")
        names = (
            choice(full, False, self.do(self._complete, seat, full), f"{label}: {full}")
            for full in offered
        )
        disc = ft.Container(
            badge(viewport, shown or Badge(theme.EDGE, digits(seat + 1))),
            padding=ft.Padding.only(top=10, right=6),
            visible=viewport.text_scale <= _LARGE_TEXT,
        )
        top = ft.CrossAxisAlignment.START
        row = ft.Row([disc, box, move, marked], spacing=2, vertical_alignment=top)
        return stack(row, wrap(*names, visible=bool(offered)), spacing=6)

    def _known_players(self) -> ft.Control:
        seated = {name_key(name) for name in self._names}
        most = max(_OFFERED, len(self._names))
        # Chosen names stay in place, so that the next tap lands where the eye expects.
        offered = [
            choice(name, name_key(name) in seated, self.at(name, self._toggle, name))
            for name in self.session.roster.people.completions("", (), most)
        ]
        return wrap(*offered, key="known", visible=bool(offered))

    def _type(self, seat: int, name: str) -> None:
        self._names[seat], self._typing = name, seat
        self._problems.pop(seat, None)

    async def _complete(self, seat: int, name: str) -> None:
        self._type(seat, name)
        self._typing = None
        empty = [later for later, typed in enumerate(self._names) if not typed]
        await self._focus(empty[0] if empty else MAX_SEATS)

    def _toggle(self, name: str) -> None:
        keys = [name_key(typed) for typed in self._names]
        if name_key(name) in keys:
            seat, name = keys.index(name_key(name)), ""
        elif "" in keys:
            seat = keys.index("")
        else:
            self.notices.say(_("Every seat is taken. Clear one, or add a player."))
            return
        self._names[seat] = name
        self._problems.pop(seat, None)

    def _move_up(self, seat: int) -> None:
        names, pair = self._names, (seat - 1, seat)
        names[seat - 1], names[seat] = names[seat], names[seat - 1]
        self._dealer = sum(pair) - self._dealer if self._dealer in pair else self._dealer
        self._problems, self._typing = {}, None

    async def _focus(self, seat: int) -> None:
        if seat < len(self._names) and (box := self._fields[seat].current):
            await box.focus()

    def _seat_all(self, names: tuple[str, ...]) -> None:
        if len(names) != len(self._names):
            self._dealer = random.randrange(len(names))
        self._names, self._problems, self._typing = list(names), {}, None
        self._form.seats = len(names)

    def _resize(self, by: int) -> None:
        if not MIN_SEATS <= len(self._names) + by <= MAX_SEATS:
            return
        self._names += [""] * by
        for _leaver in range(-by):
            empty = [seat for seat, name in enumerate(self._names) if not tidy(name)]
            gone = empty[-1] if empty else len(self._names) - 1
            del self._names[gone]
            self._dealer = (self._dealer - (gone < self._dealer)) % len(self._names)
        self._problems, self._form.seats, self._typing = {}, len(self._names), None

    def _pick(self, game: CardGame) -> None:
        self._left[card_game(self._form.rules)] = self._form.rules
        self._use(self._left.get(game) or self.session.rule_sets.last_played(game))

    def _choose(self, rules: Rules) -> None:
        self._use(self._form.picked(rules))

    def _use(self, rules: Rules) -> None:
        if rules != self._form.rules:
            self._form = RulesForm(self, rules, len(self._names))

    async def _start(self) -> None:
        names, session = [tidy(name) for name in self._names], self.session
        self._problems = name_problems(names)
        if self._problems:
            await self._focus(min(self._problems))
        elif not self._form.problems:
            rules, after = self._form.rules, self._after
            await self.show_game(
                await session.start(names, rules, self._dealer, after=after, join=self._joins)
            )


_seat = Part(SetUp.seat_row)
