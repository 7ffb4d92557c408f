"""Importing a sheet: a look at the game, with its rules, length and date, before it is kept."""

from datetime import date
from functools import lru_cache, partial
from typing import TYPE_CHECKING, NamedTuple

import flet as ft
from msgspec.structs import replace

from scorekeeper.club.people import Player
from scorekeeper.errors import Refused
from scorekeeper.game.model import Game
from scorekeeper.game.tally import tally_of
from scorekeeper.i18n import _, ngettext
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.rules import MAX_SEATS, MIN_SEATS, Rules, options, title
from scorekeeper.session.importing import is_owed, twin_of, with_length
from scorekeeper.text.dates import date_text
from scorekeeper.text.names import name_key
from scorekeeper.ui.kit import files
from scorekeeper.ui.kit.controls import button, card, heading, note, progress
from scorekeeper.ui.kit.date_form import DateForm
from scorekeeper.ui.kit.forms import problem_text, switch
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.rules.choices import choices_card
from scorekeeper.ui.rules.form import RulesForm
from scorekeeper.ui.rules.rules_choice import rules_choice
from scorekeeper.ui.rules.stakes import stakes_card
from scorekeeper.ui.setup.evening_switch import evening_switch
from scorekeeper.ui.sheet.preview import sheet_preview
from scorekeeper.ui.shell.actions import Handler
from scorekeeper.ui.shell.screen import Context, Screen
from scorekeeper.ui.transfer.sheet_findings import differences_card, players_card, warnings_card

if TYPE_CHECKING:  # The reader is loaded with the first sheet, to keep the start quick.
    from scorekeeper.formats.reading import Imported
    from scorekeeper.formats.reading.table import Table

_ROUNDS = "end.rounds"
DRAFT = "scoresheet"


class _Reading(NamedTuple):
    found: "Imported | str"  # Or why these rules refuse the sheet.
    better: Rules | None


class ImportSheet(Screen):
    slug = "import"

    def __init__(self, context: Context, name: str, data: bytes) -> None:
        """`name` is the file's, and empty for text that was typed."""
        super().__init__(context)
        self._name, self._data = name, data
        self._table: Table | None = None
        self._refusal = ""
        self._form = RulesForm(
            self, self.session.rule_sets.current(self.session.settings.last_rules)
        )
        self._date = DateForm(self, date.today())
        self._has_ended, self._joins = False, True
        self._is_owed: bool | None = None  # None until the user says.
        self._players: tuple[Player, ...] = ()
        self._recent: list[Scoresheet] = []
        self._read_by = lru_cache(maxsize=1)(self._read)  # Typing a date scores nothing again.

    async def load(self) -> None:
        from scorekeeper.formats.reading import read_table

        if self._table or self._refusal:
            return
        try:
            table = await files.working(self.context, read_table, self._data)
        except Refused as error:
            self._refusal = str(error)
            return
        self._recent = await self.session.importer.candidates(table.names)
        self._table, self._players = table, self.session.roster.seat(table.names)
        self._date.set(table.day or date.today())
        self._choose(table, self._form.rules)

    def _choose(self, table: "Table", rules: Rules) -> None:
        seats = min(max(len(table.names), MIN_SEATS), MAX_SEATS)
        rules = with_length(self._form.picked(rules), len(table.rounds), table.length)
        self._form = RulesForm(self, rules, seats)

    def _read(self, rules: Rules) -> _Reading:
        from scorekeeper.formats.reading import game_from
        from scorekeeper.formats.reading.fitting import better_rules

        assert self._table
        better = better_rules(self._table, rules)
        try:
            return _Reading(game_from(self._table, rules), better)
        except Refused as error:
            return _Reading(str(error), better)

    def draw(self) -> ft.Control:
        table, form, day = self._table, self._form, self._date.day
        if table is None:
            return self._frame(
                [self._refused(self._refusal) if self._refusal else progress(_("Working"))]
            )
        found, better = self._read_by(form.rules)
        offer = [self._offer(table, better)] if better else []
        length = [form.control(options()[_ROUNDS])]
        scoring = [
            heading(_("Score it by")),
            rules_choice(self, form.rules, partial(self._choose, table)),
            choices_card(self, form, but=_ROUNDS),
        ]
        if isinstance(found, str):
            return self._frame(
                [self._refused(found), *offer, card(*length, key="length"), *scoring]
            )
        sheet = Scoresheet(found.sheet.tally, self._players)
        if sheet.tally.rows and not sheet.tally.finished:
            length.append(self._ending(len(sheet.tally.rows)))
            ended = tally_of(replace(sheet.game, ended=self._has_ended), sheet.tally)
            sheet = Scoresheet(ended, self._players)
        twin = twin_of(sheet, self._recent)
        owes = is_owed(day, twin) if self._is_owed is None else self._is_owed
        toggle = self.at("owed", setattr, self, "_is_owed", not owes)
        owed = [switch(_("Its money is still owed"), owes, toggle)] if form.rules.stakes.on else []
        is_tight = self.viewport.is_tight
        body = [
            *offer,
            *self._preview(found, sheet, twin),
            card(*length, key="length"),
            card(*self._when(table), *(owed if is_tight else ()), key="date"),
            *scoring,
            stakes_card(self, form, len(table.names)),
        ]
        game = replace(sheet.game, on_account=owes)
        keep = self.do(self._keep, game, day) if day and not form.problems else None
        return self._frame(body, keep, *(() if is_tight else owed))

    def _frame(
        self, body: list[ft.Control], keep: Handler | None = None, *above: ft.Control
    ) -> ft.Control:
        foot = [*above, button(_("Import"), keep, "filled", key="import")]
        return frame(self, _("Import a scoresheet"), body, foot=foot)

    def _when(self, table: "Table") -> list[ft.Control]:
        choose = partial(setattr, self, "_joins")
        evening = self.session.importer.evening_for(self._players, self._date.day)
        return [
            self._date.draw(_("Date")),
            *([] if table.day else [note(_("The sheet gives no date."))]),
            *evening_switch(self, evening, self._joins, choose),
        ]

    def _refused(self, problem: str) -> ft.Control:
        return card(*([note(self._name[:80])] if self._name else []), problem_text(problem))

    def _offer(self, table: "Table", better: Rules) -> ft.Control:
        from scorekeeper.formats.reading.fitting import rules_text

        label = _("Score it by {rules}", rules=title(better))
        if title(better) == title(self._form.rules):
            label = _("Score it that way")
        return card(
            note(_("The sheet fits {rules} better.", rules=rules_text(better, len(table.names)))),
            button(label, self.do(self._choose, table, better)),
        )

    def _ending(self, rounds: int) -> ft.Control:
        label = ngettext("It ended after {n} round", "It ended after {n} rounds", rounds)
        toggle = self.at("ended", setattr, self, "_has_ended", not self._has_ended)
        return switch(label, self._has_ended, toggle, _("Only a finished game counts."))

    def _preview(self, found: "Imported", sheet: Scoresheet, twin: Game | None) -> list[ft.Control]:
        warnings = found.unread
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

    async def _keep(self, game: Game, day: date) -> None:
        backup = self.session.importer.backup_of(game, self._players, day, joins=self._joins)
        await self.session.restore(backup)
        if not self._name:
            self.context.drafts.pop(DRAFT, None)
        await self.show_game(game.id)
