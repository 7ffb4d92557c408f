"""A set of rules as it is being edited, and a control for each declared option."""

from contextlib import suppress
from functools import partial

import flet as ft

from scorekeeper.i18n import N_, _, digits, ngettext
from scorekeeper.present.summary import never_applies
from scorekeeper.present.words import place_text
from scorekeeper.rules import MAX_SEATS, PRESETS, USUAL_SEATS, BadRule, Rules, conflicts, options
from scorekeeper.rules.hands import largest_hand, planned_rounds
from scorekeeper.rules.kinds import Choice, Choices, Flag, Number, Numbers, WordOrNumber
from scorekeeper.rules.options import Option
from scorekeeper.rules.presets import with_stakes_of
from scorekeeper.text.numbers import TENTHS, money_text, read_number
from scorekeeper.ui.kit.controls import choice, note, stack, wrap
from scorekeeper.ui.kit.forms import labelled, problem_text, stepper, switch
from scorekeeper.ui.shell.screen import Screen

_HAND, _ROUNDS = "deal.cards", "end.rounds"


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

    def first_problem(self) -> list[ft.Control]:
        """For the foot of a screen, as the option itself may be out of sight."""
        told = [f"{_(options()[key].spec.label)}: {why}" for key, why in self.problems.items()]
        return [problem_text(told[0])] if told else []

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
            if self._in_effect(option, option.set(self.rules, value)) != held or not held:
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
        if option.key == _HAND and self.seats:
            return largest_hand(rules.deal, self.seats)
        if option.key == _ROUNDS and rules.deal.changes:
            return planned_rounds(rules, self.seats or USUAL_SEATS)
        return None

    def _hint(self, option: Option) -> str:
        rules, seats = self.rules, self.seats
        if option.key == _ROUNDS and rules.deal.changes:
            return _("0 means once through the hands")
        if option.key == _HAND and seats:
            rounds, most = planned_rounds(rules, seats), largest_hand(rules.deal, seats)
            if _HAND in self._typed and rules.deal.cards > most:
                return _("The largest hand at this table is {cards}.", cards=most)
            return ngettext("{n} round", "{n} rounds", rounds) if rules.deal.changes else ""
        return _(option.spec.hint) if option.spec.hint else ""

    def _stepper(self, option: Option, kind: Number, label: str, hint: str) -> ft.Control:
        dealt = option.key == _HAND and self._in_effect(option, self.rules)
        typed = self._typed.get(option.key, digits(dealt or option.get(self.rules)))
        on_type, on_step = partial(self._type, option), partial(self._step, option, kind)
        return stepper(self._screen, label, typed, on_type, on_step, hint)

    def control(self, option: Option) -> ft.Control:
        screen, kind, value = self._screen, option.spec.kind, option.get(self.rules)
        label, hint = _(option.spec.label), self._hint(option)
        parts: list[ft.Control]
        if isinstance(kind, Flag):
            parts = [switch(label, value, screen.do(self.set, option, not value), hint)]
        elif isinstance(kind, Number):
            parts = [self._stepper(option, kind, label, hint)]
        elif isinstance(kind, Numbers):
            parts = [labelled(label, ""), *self._places(option, kind)]
        elif isinstance(kind, Choices):
            parts = [labelled(label, hint), *self._in_order(option, kind, label)]
        else:
            parts = [labelled(label, hint), *self._choices(option, kind, label)]
        if problem := self.problems.get(option.key):
            parts.append(problem_text(problem))
        elif idle := never_applies(self.rules, self.seats or USUAL_SEATS).get(option.key):
            parts.append(problem_text(idle))
        return stack(*parts, spacing=6, key=option.key)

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

        picks = [pick(_(words), word == value, word) for word, words in kind.labels.items()]
        if isinstance(kind, Choice):
            return [wrap(*picks)]
        counted = not isinstance(value, str)
        limit = [self._stepper(option, kind.number, _(kind.number_label), "")] if counted else []
        return [wrap(*picks, pick(_(kind.number_choice), counted, value if counted else 1)), *limit]

    def _in_order(self, option: Option, kind: Choices, label: str) -> list[ft.Control]:
        """A tap puts a word at the end of the list, or takes it out."""
        chosen = option.get(self.rules)

        def pick(word: str, words: str) -> ft.Control:
            others = [other for other in chosen if other != word]
            after = others if word in chosen else [*others, word]
            toggle = self._screen.at((option.key, word), self.set, option, after)
            in_turn = word in chosen and len(chosen) > 1
            shown = f"{digits(chosen.index(word) + 1)}. {words}" if in_turn else words
            return choice(shown, word in chosen, toggle, f"{label}: {words}")

        labels = {word: _(words) for word, words in kind.each.labels.items()}
        order = ", ".join(labels[word] for word in chosen) or _("Not fixed")
        # A file may repeat a word, which the numbers on the keys cannot show.
        is_plain = bool(chosen) and len(set(chosen)) == len(chosen)
        return [wrap(*map(pick, labels, labels.values())), note(order, visible=not is_plain)]
