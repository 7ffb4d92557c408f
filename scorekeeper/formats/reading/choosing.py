"""The few readings that a file allows, and which of them the rules leave standing."""

from dataclasses import replace
from math import inf
from typing import NamedTuple

from scorekeeper.errors import Refused, excerpt
from scorekeeper.formats.reading.body import Body
from scorekeeper.formats.reading.finding import find_table
from scorekeeper.formats.reading.heading import guessed_heading
from scorekeeper.formats.reading.judging import ILLEGAL, Imported, Reading, judge
from scorekeeper.formats.reading.margins import read_margins
from scorekeeper.formats.reading.sums import SUMS, with_sums_found
from scorekeeper.formats.reading.table import Choices, Guesses, Table
from scorekeeper.i18n import _, ngettext
from scorekeeper.rules import Rules, title

_MOST_TRIED = 40
_PLAINEST: Choices = frozenset()


class Verdict(NamedTuple):
    table: Table | None  # Of the nearest reading.
    standing: list[Imported]  # The likeliest first. More than one leave a question.
    problem: str = ""  # Where none stands.

    @property
    def _names_differ(self) -> bool:
        return len({one.sheet.names for one in self.standing}) > 1

    @property
    def question(self) -> str:
        if self._names_differ:
            return _("Which are the players' names?")
        if len({len(one.sheet.game.rounds) for one in self.standing}) > 1:
            return _("Is every line a round, or do some add up the rounds before them?")
        return _("Are the figures each round's own points, or running totals?")

    def answer(self, one: Imported) -> str:
        if self._names_differ:
            return " · ".join(one.sheet.names)
        rounds = len(one.sheet.game.rounds)
        totals = " · ".join(f"{side.name} {side.total.text}" for side in one.sheet.sides)
        return ngettext("{n} round: {totals}", "{n} rounds: {totals}", rounds, totals=totals)

    def unasked(self) -> Imported:
        """The likeliest reading, with the doubt as a warning. Raises Refused if there is none."""
        if len(self.standing) == 1:
            return self.standing[0]
        if not self.standing or not self.table:
            raise Refused(self.problem)
        one, other = (excerpt(self.answer(each), 100) for each in self.standing[:2])
        doubt = _("It could be “{one}” or “{other}”.", one=one, other=other)
        if self.table.advice:
            raise Refused(f"{self.question} {doubt} {self.table.advice}")
        told = f"{self.question} {doubt} {_('The first was taken.')}"
        return replace(self.standing[0], notes=[told, *self.standing[0].notes])


class SheetFile:
    """A file that has been opened. Raises Refused for one that holds no table at all."""

    def __init__(self, data: bytes) -> None:
        self._found = find_table(data)
        self._placed: dict[Choices, tuple[Table | str, Guesses]] = {}
        self._open: set[str] = set()  # The open doubts that have been met.

    @property
    def tables(self) -> list[Table]:
        """Those that have been tried so far."""
        return [table for table, _guesses in self._placed.values() if isinstance(table, Table)]

    def _place(self, guesses: Guesses) -> Table | str:
        found = self._found
        try:
            heading = guessed_heading(found.heading, found.below, guesses)
            body = Body(heading, found.below, guesses, found.above[-1].text if found.above else "")
            read_margins(found._replace(heading=heading), body)
        except Refused as error:
            return str(error)
        return body.table

    def _read(self, choices: Choices) -> tuple[Table | str, dict[str, int]]:
        """The table, or why there is none, and the doubts that were met on the way."""
        placing = frozenset(choice for choice in choices if not choice[0].startswith(SUMS))
        if placing not in self._placed:
            guesses = Guesses(placing)
            self._placed[placing] = self._place(guesses), guesses
        (table, placed), guesses = self._placed[placing], Guesses(choices)
        table = with_sums_found(table, guesses) if isinstance(table, Table) else table
        self._open |= placed.open | guesses.open
        return table, placed.doubts | guesses.doubts

    def _search(self, rules: Rules) -> dict[Choices, Reading]:
        """Changes one guess at a time, going on from the readings with the fewest faults."""
        tried: dict[Choices, Reading] = {}
        waiting, fewest = {_PLAINEST: inf}, inf
        while waiting and len(tried) < _MOST_TRIED:
            choices = min(waiting, key=lambda each: (len(each) > 1, waiting[each], len(each)))
            before, (table, doubts) = waiting.pop(choices), self._read(choices)
            tried[choices] = reading = judge(table, rules, fewest + ILLEGAL)
            fewest = min(fewest, reading.faults)
            if reading.faults > before:
                continue
            for key, options in doubts.items():
                is_worth_trying = fewest or (key in self._open and not reading.faults)
                if is_worth_trying and key not in dict(choices):
                    others = (choices | {(key, option)} for option in range(1, options))
                    waiting |= {other: reading.faults for other in others if other not in tried}
        return tried

    def verdict(self, rules: Rules) -> Verdict:
        tried = self._search(rules)
        ranked = sorted(tried, key=lambda choices: (tried[choices].faults, len(choices)))
        best, plain = tried[ranked[0]], tried[_PLAINEST]
        # A guess must be borne out by most of the rounds to take the blame from the plain reading.
        is_plain_fault = bool(plain.table and plain.problem)
        is_weak = best.table and best.illegal * 2 + (not is_plain_fault) > len(best.table.rounds)
        if is_weak or (best.problem and best.problem == plain.problem):
            best = plain._replace(table=plain.table or best.table)
        if not best.table or best.faults == inf:
            return Verdict(best.table, [], best.problem)
        if not best.imported:
            used = _("It was read by the rules of {rules}.", rules=excerpt(title(rules)))
            hints = [best.table.advice, *best.table.guessed, *best.table.unread]
            names = best.table.names  # Where most rounds fail, one of them may be missing.
            is_general = not any(name in best.problem for name in names)
            if is_general and best.illegal > max(1, len(best.table.rounds) // 2):
                hints.append(
                    _("The players were read as {names}.", names=excerpt(", ".join(names), 100))
                )
            told = [best.problem, used, *[hint for hint in hints if hint][:1]]
            return Verdict(best.table, [], " ".join(told))
        games: dict[object, Imported] = {}
        for choices in ranked:
            reading, is_plainer = tried[choices], choices < ranked[0]
            is_open = all(key in self._open for key, _option in choices ^ ranked[0])
            if reading.imported and is_open and reading.faults <= best.faults + is_plainer:
                sheet = reading.imported.sheet
                game = sheet.names, sheet.tally.totals, len(sheet.game.rounds)
                games.setdefault(game, reading.imported)
        return Verdict(best.table, list(games.values()))
