"""Importing a sheet: a look at the game, with its rules, length and date, before it is kept."""

from datetime import date
from functools import cache, lru_cache, partial
from typing import TYPE_CHECKING, NamedTuple

import flet as ft
from msgspec.structs import replace

from scorekeeper.club.people import Player
from scorekeeper.errors import Refused
from scorekeeper.game.model import Game
from scorekeeper.game.tally import tally_of
from scorekeeper.i18n import _, join, ngettext
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.rules import MAX_SEATS, MIN_SEATS, Rules, options, title
from scorekeeper.rules.presets import card_game
from scorekeeper.session.importing import Evenings, Offered, evening_offered, twin_of, with_length
from scorekeeper.text.dates import date_text, day_text
from scorekeeper.text.names import name_key
from scorekeeper.ui.kit import files
from scorekeeper.ui.kit.controls import (
    announced,
    button,
    card,
    choice,
    heading,
    note,
    progress,
    text,
)
from scorekeeper.ui.kit.date_form import DateForm
from scorekeeper.ui.kit.forms import problem_text, switch
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.rules.form import RulesForm
from scorekeeper.ui.rules.rules_choice import rules_choice
from scorekeeper.ui.rules.stakes import stakes_card
from scorekeeper.ui.setup.evening_switch import evening_switch
from scorekeeper.ui.sheet.preview import sheet_preview
from scorekeeper.ui.shell.actions import Handler
from scorekeeper.ui.shell.screen import Context, Screen
from scorekeeper.ui.transfer.draft import clear_draft
from scorekeeper.ui.transfer.sheet_findings import differences_card, players_card, warnings_card

if TYPE_CHECKING:  # The reader is loaded with the first sheet, to keep the start quick.
    from scorekeeper.formats.reading.choosing import SheetFile, Verdict
    from scorekeeper.formats.reading.judging import Imported
    from scorekeeper.formats.reading.table import Table

_ROUNDS = "end.rounds"


class _Reading(NamedTuple):
    verdict: "Verdict"
    better: Rules | None


class ImportSheet(Screen):
    slug = "import"

    def __init__(self, context: Context, name: str, data: bytes) -> None:
        """`name` is the file's, and empty for text that was typed."""
        super().__init__(context)
        self._name, self._data = name, data
        self._file: SheetFile | None = None
        self._refusal = ""
        self._form = RulesForm(
            self, self.session.rule_sets.current(self.session.settings.last_rules)
        )
        self._date = DateForm(self, date.today())
        self._has_ended = self._is_owed = False
        self._joins: bool | None = None  # None until the user says.
        self._answer = ""  # To the question between readings.
        self._recent: list[Scoresheet] = []
        self._past: dict[date, Evenings] | None = None
        self._seat = cache(self.session.roster.seat)  # A newcomer keeps her id.
        self._read_by = lru_cache(maxsize=1)(self._read)  # Typing a date scores nothing again.

    async def load(self) -> None:
        if is_first := not self._file and not self._refusal:
            await self._open()
        verdict = self._read_by(self._form.rules).verdict if self._file else None
        if not verdict or not verdict.table:
            return
        self._recent = await self.session.importer.candidates(verdict.table.names)
        if is_first and self._date.day == date.today():
            self.context.reload()  # Today's preview need not wait for years of evenings.
        elif self._past is None:
            self._past = await self.session.importer.past_evenings()

    async def _open(self) -> None:
        from scorekeeper.formats.reading.choosing import SheetFile

        try:
            self._file = await files.working(self.context, SheetFile, self._data)
        except Refused as error:
            self._refusal = str(error)
            return
        verdict = await files.working(self.context, self._file.verdict, self._form.rules)
        if verdict.table is None:
            self._file, self._refusal = None, verdict.problem
            return
        self._date.set(verdict.table.day or date.today())
        self._fit(verdict.table, self._form.rules)

    def _choose(self, rules: Rules) -> None:
        assert self._file
        if table := self._file.verdict(rules).table:
            self._fit(table, rules)

    def _fit(self, table: "Table", rules: Rules) -> None:
        """The rules with the sheet's own seats and length."""
        from scorekeeper.formats.reading.judging import for_names

        seats = min(max(len(table.names), MIN_SEATS), MAX_SEATS)
        rules = for_names(self._form.picked(rules), seats)
        self._form = RulesForm(self, with_length(rules, len(table.rounds), table.length), seats)

    def _read(self, rules: Rules) -> _Reading:
        from scorekeeper.formats.reading.fitting import better_rules

        assert self._file
        verdict = self._file.verdict(rules)
        return _Reading(
            verdict, better_rules(self._file, verdict, rules, self.session.rule_sets.all())
        )

    def _taken(self, verdict: "Verdict") -> "Imported | None":
        """The one reading that stands, or the one that the user has picked."""
        picked = [one for one in verdict.standing if verdict.answer(one) == self._answer]
        return next(iter(verdict.standing if len(verdict.standing) == 1 else picked), None)

    def _question(self, verdict: "Verdict") -> list[ft.Control]:
        answers = {verdict.answer(one): one for one in verdict.standing}
        options = [
            choice(answer, answer == self._answer, self.do(self._pick, answer, one))
            for answer, one in answers.items()
        ]
        asked = announced(text(verdict.question, strong=True))
        return [card(asked, *options, key="question")] if len(options) > 1 else []

    def _pick(self, answer: str, found: "Imported") -> None:
        self._answer = answer
        self._fit(found.table, self._form.rules)

    def draw(self) -> ft.Control:
        form, day = self._form, self._date.day
        if self._file is None:
            return self._frame(
                [self._refused(self._refusal) if self._refusal else progress(_("Working"))]
            )
        verdict, better = self._read_by(form.rules)
        first = [*self._question(verdict), *([self._offer(better)] if better else [])]
        length = [form.control(options()[_ROUNDS])]
        choices = form.asks(one for one in card_game(form.rules).choices if one != _ROUNDS)
        scoring = [
            heading(_("Score it by")),
            rules_choice(self, form.rules, self._choose),
            card(*choices, spacing=10, key="choices", visible=bool(choices)),
        ]
        if not (found := self._taken(verdict)):
            if verdict.standing:
                return self._frame(first)  # One thing is asked at a time.
            refusal = self._refused(verdict.problem)
            return self._frame([refusal, *first, card(*length, key="length"), *scoring])
        players = self._seat(found.sheet.names)
        sheet = Scoresheet(found.sheet.tally, players)
        if not sheet.tally.finished:
            length.append(self._ending(len(sheet.tally.rows)))
            ended = tally_of(replace(sheet.game, ended=self._has_ended), sheet.tally)
            sheet = Scoresheet(ended, players)
        toggle = self.at("owed", setattr, self, "_is_owed", not self._is_owed)
        owed = (
            [switch(_("Its money is still owed"), self._is_owed, toggle)]
            if form.rules.stakes.on
            else []
        )
        is_dated = bool(found.table.day) or day != date.today()
        evenings = self._evenings_on(day)
        offered = evening_offered(evenings, players, is_dated=is_dated)
        joins = bool(offered and offered.is_likely) if self._joins is None else self._joins
        when = [
            self._date.draw(_("Date")),
            *([] if found.table.day else [note(_("The sheet gives no date."))]),
            *(self._evening(offered, day, joins) if offered and day else []),
        ]
        is_tight = self.viewport.is_tight
        body = [
            *first,
            *self._preview(found, sheet, twin_of(sheet, self._recent)),
            card(*length, key="length"),
            card(*when, *(owed if is_tight else ()), key="date"),
            *scoring,
            stakes_card(self, form, len(players)),
        ]
        game = replace(sheet.game, on_account=self._is_owed and form.rules.stakes.on)
        evening = offered.evening if offered and joins else None
        keep = (
            self.do(self._keep, game, players, day, evening) if day and not form.problems else None
        )
        return self._frame(body, keep, *(() if is_tight else owed))

    def _frame(
        self, body: list[ft.Control], keep: Handler | None = None, *above: ft.Control
    ) -> ft.Control:
        foot = [*above, button(_("Import"), keep, "filled", key="import")]
        return frame(self, _("Import a scoresheet"), body, foot=foot)

    def _evenings_on(self, day: date | None) -> Evenings:
        if day == date.today():
            return self.session.importer.evenings_under_way()
        return self._past.get(day, {}) if self._past and day else {}

    def _evening(self, offered: Offered, day: date, joins: bool) -> list[ft.Control]:
        choose = partial(setattr, self, "_joins")
        if day == date.today():
            return evening_switch(self, offered.evening, joins, choose)
        label = _("Joins the evening of {date}", date=day_text(day))
        names = join(sorted(player.name for player in offered.players))
        return [switch(label, joins, self.at("evening", choose, not joins), names)]

    def _refused(self, problem: str) -> ft.Control:
        return card(*([note(self._name[:80])] if self._name else []), problem_text(problem))

    def _offer(self, better: Rules) -> ft.Control:
        from scorekeeper.formats.reading.fitting import rules_text

        label = _("Score it by {rules}", rules=title(better))
        if title(better) == title(self._form.rules):
            label = _("Score it that way")
        fitting = rules_text(better, self._form.seats or MIN_SEATS)
        told = note(_("The sheet fits {rules} better.", rules=fitting))
        return card(told, button(label, self.do(self._choose, better)))

    def _ending(self, rounds: int) -> ft.Control:
        label = ngettext("It ended after {n} round", "It ended after {n} rounds", rounds)
        toggle = self.at("ended", setattr, self, "_has_ended", not self._has_ended)
        return switch(label, self._has_ended, toggle, _("Only a finished game counts."))

    def _preview(self, found: "Imported", sheet: Scoresheet, twin: Game | None) -> list[ft.Control]:
        warnings = found.notes
        if twin:
            again = _("You have this game already, from {date}.", date=date_text(twin.when))
            warnings = [again, *warnings]
        known = self.session.roster.people.named()
        return [
            *([differences_card(found.differences)] if found.differences else []),
            *([warnings_card(warnings)] if warnings else []),
            sheet_preview(self.viewport, sheet),
            players_card({name: name_key(name) in known for name in sheet.names}),
        ]

    async def _keep(
        self, game: Game, players: tuple[Player, ...], day: date, evening: str | None
    ) -> None:
        backup = self.session.importer.backup_of(game, players, day, evening)
        await self.session.restore(backup)
        clear_draft(self.context, self._data)
        await self.show_game(game.id)
