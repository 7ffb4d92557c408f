"""A set of rules as it is being edited, and a control for each declared option."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial

import flet as ft

from scorekeeper.i18n import N_, _, digits, ngettext
from scorekeeper.present.summary import never_applies
from scorekeeper.present.words import place_text
from scorekeeper.rules import MAX_SEATS, PRESETS, USUAL_SEATS, BadRule, Rules, conflicts, options
from scorekeeper.rules.hands import largest_hand, planned_rounds
from scorekeeper.rules.kinds import Choice, Choices, Flag, Number, Numbers, WordOrNumber
from scorekeeper.rules.model import Switch
from scorekeeper.rules.options import Option
from scorekeeper.rules.presets import with_stakes_of
from scorekeeper.rules.ways import Ways
from scorekeeper.rules.wording import in_table_words
from scorekeeper.text.numbers import TENTHS, money_text, read_number
from scorekeeper.ui.kit.controls import choice, named, note, stack, tappable, text, wrap
from scorekeeper.ui.kit.forms import field, labelled, problem_text, stepper, switch
from scorekeeper.ui.kit.suit import suit_mark
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.screen import Screen

_HAND, _HANDS, _ROUNDS = "deal.cards", "deal.hands", "end.rounds"


class RulesForm:
    """`rules` holds the last good value of each option; `problems` says what is wrong."""

    def __init__(self, screen: Screen, rules: Rules, seats: int | None = None) -> None:
        self._screen, self.rules, self.seats = screen, rules, seats
        self._typed: dict[str, str] = {}
        self._typed_place: dict[int, str] = {}  # Only the one that is being typed.
        self._refused: dict[str, str] = {}
        # Keys that have had a problem. They stay in view while they are mended.
        self.troubled = {*self.problems}

    @property
    def problems(self) -> dict[str, str]:
        typed = {k: why for k, why in self._refused.items() if options()[k].matters(self.rules)}
        return conflicts(self.rules, self.seats) | typed

    def words(self, message: str) -> str:
        """An option's text, translated, with this game's own word for a call."""
        return in_table_words(self.rules, _(message))

    def first_problem(self) -> list[ft.Control]:
        """For the foot of a screen, as the option itself may be out of sight."""
        for key, why in self.problems.items():
            spec = options()[key].spec
            told = f"{_((spec.switch or spec).label)}: {why}"
            return [problem_text(in_table_words(self.rules, told))]
        return []

    def picked(self, rules: Rules) -> Rules:
        """A preset says nothing about money, so the stake stays as the table has it."""
        return rules if rules.name else with_stakes_of(rules, self.rules)

    def set(self, option: Option, value: object) -> None:
        self._typed.pop(option.key, None)
        self._refused.pop(option.key, None)
        try:
            self.rules = option.set(self.rules, value)
        except BadRule as error:
            self._refused[option.key] = error.reason
        self.troubled |= self.problems.keys()

    def _type(self, option: Option, typed: str) -> None:
        self.set(option, read_number(typed))
        self._typed[option.key] = typed

    def _step(self, option: Option, kind: Number, direction: int) -> None:
        held = self._in_effect(option, self.rules) or kind.read(option.get(self.rules))
        with suppress(BadRule):  # At a bound, the key does nothing.
            value = kind.write(held + direction * self._stride(kind, abs(held + direction)))
            is_off = option.spec.switch and not value  # Only its switch does that.
            if not is_off and self._in_effect(option, option.set(self.rules, value)) != held:
                self.set(option, value)
        # Back at the usual hand, leave no cap that would follow the table to other sizes.
        usual = option.get(PRESETS[self.rules.based_on])
        if option.key == _HAND and self.seats:
            same = self._in_effect(option, option.set(self.rules, usual))
            if same == self._in_effect(option, self.rules):
                self.set(option, usual)

    def _stride(self, kind: Number, towards: int) -> int:
        """Tenths for the small values, whole points for the rest, and more for a target."""
        if kind.high > 10_000 and towards > 10 * kind.scale:
            is_far = kind.scale == TENTHS and towards > 100 * TENTHS
            return (50 if is_far else 5) * kind.scale
        is_small = kind.scale == TENTHS and towards <= TENTHS and kind.high <= 100
        return 1 if is_small and (kind.low >= 0 or self.rules.has_tenths) else kind.scale

    def _in_effect(self, option: Option, rules: Rules) -> int | None:
        """What a number that depends on the table comes to here. Its keys step from that."""
        return largest_hand(rules.deal, self.seats) if option.key == _HAND and self.seats else None

    def _hint(self, option: Option) -> str:
        rules, seats = self.rules, self.seats
        if option.key == _HAND and seats:
            rounds, most = planned_rounds(rules, seats), largest_hand(rules.deal, seats)
            if _HAND in self._typed and rules.deal.cards > most:
                return _("The largest hand at this table is {cards}.", cards=most)
            return ngettext("{n} round", "{n} rounds", rounds) if rules.deal.changes else ""
        return self.words(option.spec.hint) if option.spec.hint else ""

    def _stepper(self, option: Option, kind: Number, label: str, hint: str) -> ft.Control:
        dealt = self._in_effect(option, self.rules)
        typed = self._typed.get(option.key, digits(dealt or option.get(self.rules)))
        on_type, on_step = partial(self._type, option), partial(self._step, option, kind)
        return stepper(self._screen, label, typed, on_type, on_step, hint)

    def _switched(self, option: Option, kind: Number, toggle: Switch) -> list[ft.Control]:
        """A switch, and while it is on, its number."""
        is_on, hint = bool(option.get(self.rules)), ""
        start = option.get(PRESETS[self.rules.based_on]) or toggle.start
        if option.key == _ROUNDS and self.rules.deal.changes and not is_on:
            start = planned_rounds(self.rules, self.seats or USUAL_SEATS)
            hint = _("Otherwise once through the hands")
        flip = self._screen.do(self.set, option, 0 if is_on else start)
        parts = [switch(self.words(toggle.label), is_on, flip, hint)]
        if is_on or option.key in self._typed:  # A field stays while it is typed in.
            parts.append(self._stepper(option, kind, self.words(option.spec.label), ""))
        return parts

    def asks(self, asked: Iterable[str | Ways]) -> list[ft.Control]:
        """A control for each of these keys and ways that matters under the rules as they are."""
        return [
            self._one_of(one) if isinstance(one, Ways) else self.control(options()[one])
            for one in asked
            if isinstance(one, Ways) or options()[one].matters(self.rules)
        ]

    def _one_of(self, ways: Ways) -> ft.Control:
        label, chosen = _(ways.label, call=self.rules.bonus.from_call), ways.chosen(self.rules)

        def pick(way: str) -> None:
            self.rules = ways.choose(self.rules, way)
            for key in ways.keys:  # What was typed for them no longer holds.
                self.set(options()[key], options()[key].get(self.rules))

        picks = (
            choice(_(way), way == chosen, self._screen.do(pick, way), f"{label}: {_(way)}")
            for way in ways.ways
        )
        parts = (
            labelled(label, ""),
            wrap(*picks),
            *self._warnings(ways.keys if ways.is_whole else ()),
        )
        return stack(*parts, spacing=6, key=ways.label)

    def _warnings(self, keys: Iterable[str]) -> list[ft.Control]:
        told = never_applies(self.rules, self.seats or USUAL_SEATS) | self.problems
        return [problem_text(in_table_words(self.rules, told[key])) for key in keys if key in told]

    def control(self, option: Option) -> ft.Control:
        screen, kind, value = self._screen, option.spec.kind, option.get(self.rules)
        label, hint, toggle = self.words(option.spec.label), self._hint(option), option.spec.switch
        parts: list[ft.Control]
        if isinstance(kind, Flag):
            parts = [switch(label, value, screen.do(self.set, option, not value), hint)]
        elif isinstance(kind, Number) and toggle and not self._in_effect(option, self.rules):
            parts = self._switched(option, kind, toggle)
        elif isinstance(kind, Number):
            parts = [self._stepper(option, kind, label, hint)]
        elif option.key == _HANDS:
            parts = [labelled(label, hint), self._written_out(option, label)]
        elif isinstance(kind, Numbers):
            parts = [labelled(label, ""), *self._places(option, kind)]
        elif isinstance(kind, Choices):
            parts = [labelled(label, hint), *self._suits(option, kind, label)]
        else:
            parts = [labelled(label, hint), *self._choices(option, kind, label)]
        return stack(*parts, *self._warnings([option.key]), spacing=6, key=option.key)

    def _written_out(self, option: Option, label: str) -> ft.Control:
        """A list of numbers, typed with spaces or commas between them."""

        def type_in(typed: str) -> None:
            self.set(option, [read_number(word) for word in typed.replace(",", " ").split()])
            self._typed[option.key] = typed

        typed = self._typed.get(option.key, " ".join(map(digits, option.get(self.rules))))
        example = _("For example {numbers}", numbers=" ".join(map(digits, (7, 5, 3, 1))))
        box = field(self._screen.actions, typed, type_in, hint_text=example)
        return ft.MergeSemantics(content=ft.Semantics(content=box, label=label))

    def _places(self, option: Option, kind: Numbers) -> list[ft.Control]:
        """A number for each place that pays: at this table, or at the largest."""
        stakes = self.rules.stakes
        each = stakes.payments(MAX_SEATS)

        def pay(place: int, number: object) -> None:
            self.set(option, [number if at == place else old for at, old in enumerate(each)])

        def type_in(place: int, typed: str) -> None:
            pay(place, read_number(typed))
            self._typed_place = {place: typed}

        def step(place: int, by: int) -> None:
            pay(place, min(max(each[place] + by, kind.each.low), kind.each.high))
            self._typed_place = {}

        def row(place: int) -> ft.Control:
            typed = self._typed_place.get(place, digits(each[place]))
            label = _("{place} place", place=place_text(place + 2))
            money = money_text(each[place] * stakes.stake)
            pays = N_("each partner pays {money}") if self.rules.teams.on else N_("pays {money}")
            on_type, on_step = partial(type_in, place), partial(step, place)
            return stepper(self._screen, label, typed, on_type, on_step, _(pays, money=money))

        return [row(place) for place in range(self.rules.side_count(self.seats or MAX_SEATS) - 1)]

    def _choices(self, option: Option, kind: Choice | WordOrNumber, label: str) -> list[ft.Control]:
        value = option.get(self.rules)

        def pick(words: str, chosen: bool, picked: object) -> ft.Control:
            on_click = self._screen.do(self.set, option, picked)
            return choice(words, chosen, on_click, f"{label}: {words}")

        picks = [
            pick(self.words(words), word == value, word) for word, words in kind.labels.items()
        ]
        if isinstance(kind, Choice):
            return [wrap(*picks)]
        counted = not isinstance(value, str)
        limit = [self._stepper(option, kind.number, _(kind.number_label), "")] if counted else []
        return [wrap(*picks, pick(_(kind.number_choice), counted, value if counted else 1)), *limit]

    def _suits(self, option: Option, kind: Choices, label: str) -> list[ft.Control]:
        """A tap puts a suit at the end of the list, or takes it out."""
        chosen, names = option.get(self.rules), kind.each.labels

        def pick(suit: str) -> ft.Control:
            others, is_in = [other for other in chosen if other != suit], suit in chosen
            after = others if is_in else [*others, suit]
            toggle = self._screen.at((option.key, suit), self.set, option, after)
            turn = digits(chosen.index(suit) + 1) if is_in and len(chosen) > 1 else ""
            mark = suit_mark(suit, 22, theme.ON_ACCENT if is_in else theme.INK)
            face = ft.Row([text(turn, 13, strong=True), mark], spacing=2 * bool(turn), tight=True)
            told = named(f"{label}: {_(names[suit])}", face)
            key = tappable(told, toggle, "filled" if is_in else "outlined", 0)
            return ft.MergeSemantics(content=ft.Semantics(content=key, selected=is_in), expand=True)

        # In words too: a file may repeat a suit, which the numbers on the keys cannot show.
        order = ", ".join(_(names[suit]) for suit in chosen) or _("Not fixed")
        return [ft.Row(list(map(pick, names)), spacing=6), note(order)]
