"""Setting up a game: names, and nothing else that has a sensible default."""

import random
from functools import partial

import flet as ft

from scorekeeper.club.colours import Badge, badges
from scorekeeper.club.people import Player
from scorekeeper.game.attendance import suits_turns
from scorekeeper.game.model import Game
from scorekeeper.i18n import _, digits
from scorekeeper.present.summary import brief
from scorekeeper.present.words import side_name
from scorekeeper.rules import MAX_SEATS, MIN_SEATS, USUAL_SEATS, Rules
from scorekeeper.rules.presets import CardGame, card_game, title_within_game
from scorekeeper.text.names import name_key, name_problems, tidy
from scorekeeper.ui.kit.badge import badge
from scorekeeper.ui.kit.controls import (
    CENTER,
    button,
    card,
    choice,
    icon_button,
    list_card,
    list_row,
    note,
    stack,
    text,
    wrap,
)
from scorekeeper.ui.kit.forms import field, switch
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.rules.editor import NextGameEditor
from scorekeeper.ui.rules.form import RulesForm
from scorekeeper.ui.rules.game_choice import game_choice
from scorekeeper.ui.rules.stakes import stakes_card
from scorekeeper.ui.setup.sitting import Sitting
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
        self._wants_turns = bool(after and after.takes_turns)
        self._sitting = Sitting(self, after)

    async def load(self) -> None:
        await self._sitting.load()

    def draw(self) -> ft.Control:
        form, seats, viewport = self._form, len(self._names), self.viewport
        game, seated = card_game(form.rules), self._seated()
        shown = dict(zip(seated, badges(list(seated.values())), strict=True))
        can_move = len(seated) > 1
        rows = (
            _seat.keyed(
                f"seat {seat}",
                self,
                viewport,
                seat,
                name,
                shown.get(seat),
                seat == self._dealer,
                can_move,
                self._problems.get(seat),
                self._completions(seat),
            )
            for seat, name in enumerate(self._names)
        )
        self._sitting.seat(seated.values(), seats)
        sitting = [*self._sitting.group_choice(), *self._sitting.evening_choice()]
        pinned = 0 if viewport.is_tight else 1  # More in the foot would cover the names.
        names = self._captions(game, can_move), *rows, self._pairs(), self._known_players()
        below = [
            card(*sitting[pinned:], visible=len(sitting) > pinned, key="sitting"),
            self._turns(),
            self._rules(),
            stakes_card(self, form, seats),
        ]
        body = [
            game_choice(self, game, self._pick),
            self._same_table(),
            # Close together, so that a first table of four fits a small phone.
            stack(stack(*names), self._sizes(), stack(*below), spacing=0, key="table"),
        ]
        start = button(_("Start"), self.do(self._start), "filled", size=17, key="start")
        foot = [*form.first_problem(), *sitting[:pinned], start]
        return frame(self, _("New game"), body, foot=foot)

    def _seated(self) -> dict[int, Player]:
        named = {seat: name for seat, name in enumerate(self._names) if name_key(name)}
        return dict(zip(named, self.session.roster.seat(list(named.values())), strict=True))

    def _captions(self, game: CardGame, can_move: bool) -> ft.Control:
        """Over the seats' three columns."""
        order = (
            _("In playing order, clockwise")
            if game.clockwise
            else _("In playing order, anticlockwise")
        )
        size = self.viewport.capped(12, 1.1)
        over = (
            text(words, size, theme.MUTED, width=theme.TARGET, text_align=CENTER, no_wrap=True)
            for words in (_("Move") if can_move else "", _("Dealer"))
        )
        bottom = ft.CrossAxisAlignment.END
        return ft.Row([note(order, expand=True), *over], spacing=2, vertical_alignment=bottom)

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
            text(side_name(names[seat] for seat in side), 13, strong=True)
            for side in rules.seats_by_side(seats)
        )
        return ft.Row(list(pairs), wrap=True, spacing=20, run_spacing=2, key="pairs")

    def _same_table(self) -> ft.Control:
        group, names = self._sitting.followed, tuple[str, ...]()
        if group and group.evenings and not self._after:
            names = self.session.scoresheet(group.evenings[-1].results[-1].game).seated_names
        again = self.do(self._seat_all, names)
        row = list_row(_("The last table"), again, ", ".join(names), ft.Icons.REPLAY)
        return ft.Container(list_card([row]), visible=bool(names), key="last table")

    @property
    def _in_turn(self) -> bool:
        return self._wants_turns and suits_turns(self._form.rules, len(self._names))

    def _turns(self) -> ft.Control:
        toggle = self.do(setattr, self, "_wants_turns", not self._wants_turns)
        row = switch(_("One sits out in turn"), self._wants_turns, toggle)
        padded = ft.Container(row, padding=ft.Padding.symmetric(horizontal=14))
        is_offered = suits_turns(self._form.rules, len(self._names))
        return card(padded, padding=0, visible=is_offered, key="turns")

    def _rules(self) -> ft.Control:
        rules, seats = self._form.rules, len(self._names)
        name = title_within_game(self.session.rule_sets.as_played(rules))
        edit = self.go(NextGameEditor, rules, self._use, seats)
        arrow = ft.Icon(ft.Icons.CHEVRON_RIGHT)
        row = list_row(
            _("Rules: {name}", name=name), edit, brief(rules, seats - self._in_turn), end=arrow
        )
        return list_card([row])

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
        can_move: bool,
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
        radio = ft.Icons.RADIO_BUTTON_CHECKED if deals else ft.Icons.RADIO_BUTTON_UNCHECKED
        dealer = icon_button(radio, told, pick, "tinted" if deals else "plain")
        marked = ft.MergeSemantics(content=ft.Semantics(content=dealer, selected=deals))
        up = self.at(("up", seat), self._move_up, seat) if seat else None
        move = icon_button(ft.Icons.ARROW_UPWARD, _("Move {player} up", player=label), up, "plain")
        move.visible = can_move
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
        people, members = self.session.roster.people, self._sitting.names
        known = people.completions("", (), len(people.stored))
        names = [name for name in known if members is None or name in members]
        # Chosen names stay in place, so that the next tap lands where the eye expects.
        offered = [
            choice(name, name_key(name) in seated, self.at(name, self._toggle, name))
            for name in names[: max(_OFFERED, len(self._names))]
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

    def _use(self, rules: Rules) -> None:
        if rules != self._form.rules:
            self._form = RulesForm(self, rules, len(self._names))

    async def _start(self) -> None:
        names, session = [tidy(name) for name in self._names], self.session
        self._problems = name_problems(names)
        if self._problems:
            await self._focus(min(self._problems))
        elif not self._form.problems:
            sitting, chosen = self._sitting, self._form.rules
            rules = session.rule_sets.as_played(chosen)
            sitting.seat(self._seated().values(), len(names))
            game_id = await session.start(
                names,
                rules,
                self._dealer,
                after=self._after,
                join=sitting.joins,
                group=sitting.group_id,
                in_turn=self._in_turn,
                instead_of=None if rules.name else session.rule_sets.named(chosen.name),
            )
            await self.show_game(game_id)


_seat = Part(SetUp.seat_row)
