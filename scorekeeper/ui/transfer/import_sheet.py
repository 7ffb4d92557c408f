"""Importing a sheet: a look at the game, with its rules, length and date, before it is kept."""

from datetime import date, time
from functools import lru_cache, partial
from typing import TYPE_CHECKING, NamedTuple

import flet as ft
from msgspec.structs import replace

from scorekeeper.club.library import Backup
from scorekeeper.errors import Refused
from scorekeeper.game.model import Game, Player, now
from scorekeeper.game.tally import Sheet, sheet_of
from scorekeeper.i18n import _, ngettext
from scorekeeper.rules import MAX_SEATS, MIN_SEATS, PRESETS, Rules, options, title
from scorekeeper.text.dates import date_text, stamp_of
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

_COMPARED = 100  # Recent games that an imported one may be a copy of.
_NOON, _ROUNDS = time(12), "end.rounds"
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
        self._recent: list[Sheet] = []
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
        people = [person.id for person in self.session.roster.matching(table.names[0])]
        self._recent = await self.session.history.games_of(people, 0, _COMPARED)
        self._table, self._players = table, self.session.roster.seat(table.names)
        self._date.set(table.day or date.today())
        self._choose(table, self._form.rules)

    def _choose(self, table: "Table", rules: Rules) -> None:
        seats = min(max(len(table.names), MIN_SEATS), MAX_SEATS)
        self._form = RulesForm(self, _with_length(self._form.picked(rules), table), seats)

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
        sheet = sheet_of(replace(found.game, players=self._players))
        if sheet.rows and not sheet.finished:
            length.append(self._ending(len(sheet.rows)))
            sheet = sheet_of(replace(sheet.game, ended=self._has_ended), sheet)
        twin = self._twin(sheet)
        # An earlier day's money was settled then, and a game that is here already is owed once.
        is_owed = (day == date.today() and not twin) if self._is_owed is None else self._is_owed
        toggle = self.at("owed", setattr, self, "_is_owed", not is_owed)
        owed = (
            [switch(_("Its money is still owed"), is_owed, toggle)] if form.rules.stakes.on else []
        )
        is_tight = self.viewport.is_tight
        body = [
            *offer,
            *self._preview(found, sheet, twin),
            card(*length, key="length"),
            card(*self._when(table), *(owed if is_tight else ()), key="date"),
            *scoring,
            stakes_card(self, form, len(table.names)),
        ]
        game = replace(sheet.game, on_account=is_owed)
        keep = self.do(self._keep, game, day) if day and not form.problems else None
        return self._frame(body, keep, *(() if is_tight else owed))

    def _frame(
        self, body: list[ft.Control], keep: Handler | None = None, *above: ft.Control
    ) -> ft.Control:
        foot = [*above, button(_("Import"), keep, "filled", key="import")]
        return frame(self, _("Import a scoresheet"), body, foot=foot)

    def _twin(self, sheet: Sheet) -> Game | None:
        """A copy may have only the points, or the same numbers under other rules."""
        points, numbers = _points(sheet), _numbers(sheet)
        as_long = (one for one in self._recent if len(one.rows) == len(sheet.rows))
        twins = (one for one in as_long if _points(one) == points or _numbers(one) == numbers)
        return next((one.game for one in twins), None)

    def _when(self, table: "Table") -> list[ft.Control]:
        choose = partial(setattr, self, "_joins")
        return [
            self._date.draw(_("Date")),
            *([] if table.day else [note(_("The sheet gives no date."))]),
            *evening_switch(self, self._evening(self._players), self._joins, choose),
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

    def _preview(self, found: "Imported", sheet: Sheet, twin: Game | None) -> list[ft.Control]:
        warnings = found.unread
        if twin:
            again = _("You have this game already, from {date}.", date=date_text(twin.when))
            warnings = [again, *warnings]
        known = self.session.roster.people.named()
        return [
            *([differences_card(found.differences)] if found.differences else []),
            *([warnings_card(warnings)] if warnings else []),
            sheet_preview(self.viewport, sheet),
            players_card({name: name_key(name) in known for name in sheet.game.names}),
        ]

    def _evening(self, players: tuple[Player, ...]) -> str | None:
        is_today = self._date.day == date.today()
        return self.session.history.evening_for(players) if is_today else None

    async def _keep(self, game: Game, day: date) -> None:
        dated = None if day == date.today() else stamp_of(day, _NOON)
        # Another tab may have added one of these people meanwhile.
        known = self.session.roster.people.named()
        seated = zip(game.players, self.session.roster.seat(game.names), strict=True)
        players = tuple(one if name_key(one.name) in known else shown for shown, one in seated)
        game = replace(game, players=players, started=now(), updated=now(), dated=dated)
        if evening := self._joins and self._evening(players):
            game = replace(game, evening=evening)
        await self.session.restore(Backup(games=(game,)))
        if not self._name:
            self.context.drafts.pop(DRAFT, None)
        await self.show_game(game.id)


def _points(sheet: Sheet) -> dict[str, list[int]]:
    """By name, since a copy may list the players in another order."""
    names = enumerate(sheet.game.names)
    return {name_key(name): [row.points[seat] for row in sheet.rows] for seat, name in names}


def _numbers(sheet: Sheet) -> dict[str, list[tuple[int | None, ...]]]:
    rounds = [row.round for row in sheet.rows]
    return {
        name_key(name): [(one.calls[seat], one.tricks[seat], one.written(seat)) for one in rounds]
        for seat, name in enumerate(sheet.game.names)
    }


def _with_length(rules: Rules, table: "Table") -> Rules:
    """The sheet's own length, not that of the last game. A short one may still be in play."""
    if not rules.end.rounds:
        return rules
    usual = min(rules.end.rounds, PRESETS[rules.based_on].end.rounds or rules.end.rounds)
    length = table.length or max(len(table.rounds), usual)
    return replace(rules, end=replace(rules.end, rounds=length))
