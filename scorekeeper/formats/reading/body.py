"""The lines below a heading: each figure goes to its round, its player and its field."""

from collections import Counter
from collections.abc import Iterator, Sequence

from scorekeeper.errors import Refused, excerpt
from scorekeeper.formats.formulas import from_text
from scorekeeper.formats.limits import MAX_ROWS_ABOVE
from scorekeeper.formats.reading.columns import check_columns
from scorekeeper.formats.reading.heading import (
    ALL_PLAYERS,
    ALL_ROUNDS,
    WINDOW,
    Heading,
    Place,
    heading_at,
)
from scorekeeper.formats.reading.lines import Line, at_line, second_game
from scorekeeper.formats.reading.table import Cells, Table
from scorekeeper.formats.reading.values import is_blank, is_figure, is_zero, round_number
from scorekeeper.formats.reading.words import field_of, is_total, meaning_of
from scorekeeper.game.legality import check_length, in_round
from scorekeeper.i18n import _
from scorekeeper.text.names import name_key

_ENTERED = ("call", "tricks", "entry")


class Body:
    """`table` holds the figures. `rows` are the lines that had them, and `outside` the rest."""

    def __init__(self, heading: Heading, lines: Sequence[Line]) -> None:
        self.table = Table(line=heading.number)
        self.rows: list[Line] = []
        self.outside: list[Line] = []
        self._heading, self._labels = heading, heading.labels
        self._seats: dict[str, int] = {}
        self._turns = Counter[str]()
        self._last = Place()  # A label that is left empty goes on from the row above.
        self._is_closed = False  # By a row of totals, or by another block.
        self._starts_page = False  # The heading has come again.
        for titled in heading.places.values():
            self._seat(titled.player)
        check_columns(heading, lines)
        games = {c for c, title in enumerate(heading.titles) if meaning_of(title.text) == "game"}
        self._game_column = min(games - {*self._labels.values()}, default=None)
        repeats = [[cell.casefold() for cell in line.cells] for line in heading.lines]
        in_words = False  # The rules have begun, where a line may read "total 1.".
        for at, line in enumerate(lines):
            if [cell.casefold() for cell in line.cells] in repeats:
                if heading.has_rounds and self.rows:
                    raise second_game(line.number)
                self._starts_page, in_words = True, False
                continue
            in_words = in_words or (self._is_closed and meaning_of(line.text) == "setting")
            if not in_words and (place := self._place_of(line)):
                self._take(line, place)
            else:
                self._leave(lines[at : at + WINDOW])
        self._drop_unplayed()
        if "player" in self._labels and not heading.has_rounds:
            self._check_everyone_is_there()

    def _seat(self, name: str | None) -> int | None:
        if name is None or name == ALL_PLAYERS:
            return None
        if (key := name_key(name)) not in self._seats:
            self._seats[key] = len(self.table.names)
            self.table.names.append(name)
        return self._seats[key]

    def _place_of(self, line: Line) -> Place | None:
        """What a row's labels say, or None for a line that is no part of the table."""
        field = field_of(line.cell(self._labels.get("field")))
        if "player" not in self._labels:
            number = self._round_of(line, shares_round="field" in self._labels)
            return Place(number, None, field) if number else None
        label = line.cell(self._labels["player"])
        if self._heading.has_rounds:
            if self._is_closed or meaning_of(label) == "standing" or not self._figures(line):
                self._is_closed = bool(self.rows)
                return None
            number = None
        elif "round" not in self._labels:
            if self._is_closed or not self._figures(line):
                return None
            self._turns[name_key(label)] += 1  # A player's next row is the next round.
            number = self._turns[name_key(label)]
        elif not (number := self._round_of(line, shares_round=True)) or is_figure(label):
            return None
        name, _space, word = label.rpartition(" ")
        if name and self._heading.has_rounds and field_of(word) in ("call", "tricks", "points"):
            label, field = name, field_of(word)
        player = ALL_PLAYERS if meaning_of(label) == "total" else from_text(label)
        if not player and not (field and self._last.player):
            if number and number != ALL_ROUNDS:
                raise at_line(line.number, _("A name is needed."))
            return None
        return Place(number, player or self._last.player, field)

    def _is_aside(self, label: str) -> bool:
        """A row of places or money, or a player's line in a list of results."""
        return meaning_of(label) == "standing" or name_key(label) in self._seats

    def _figures(self, line: Line) -> list[Place]:
        places = self._heading.places.items()
        return [place for column, place in places if is_figure(line.cell(column))]

    def _round_of(self, line: Line, *, shares_round: bool) -> int | None:
        label, following = line.cell(self._labels.get("round")), len(self.table.rounds) + 1
        # Below the table, a sentence may leave a number alone on a line.
        number = None if self.outside and len(line.cells) == 1 else round_number(label)
        if number is None:
            first = label or next(filter(None, line.cells))
            is_sum = field_of(first) == "points" and "field" not in self._labels
            if is_total(first) or (is_sum and self._figures(line)):
                return ALL_ROUNDS
            figures = self._figures(line)
            is_block = self._is_aside(first)
            is_row = figures or field_of(line.cell(self._labels.get("field")))
            if not label and shares_round and is_row and not self._is_closed:
                return self._last.round
            if is_block or not figures or (len(figures) == 1 and not is_figure(first)):
                return None
            if label and self._is_closed:
                return None
            if not label:
                return self._unnumbered(line, figures)
        elif self._is_closed and self.outside and name_key(line.cell(1)) in self._seats:
            return None  # A place in a list of results.
        if number == following or (shares_round and number and number < following):
            return number
        if number == 1 and (following > 2 or self._is_closed or self._starts_page):
            raise second_game(line.number)
        raise _not_next(line, following, label)

    def _unnumbered(self, line: Line, figures: list[Place]) -> int:
        is_numbered = self.rows and self.rows[0].cell(self._labels.get("round"))
        is_labelled = self._is_closed and meaning_of(self.rows[-1].text) == "total"
        if (is_numbered or is_labelled) and len({p.player for p in figures}) == len(figures):
            return ALL_ROUNDS  # One figure each, under numbered rounds or a bare "Total".
        if self.outside and self._titles_another_game(self.outside[-1]):
            raise second_game(self.outside[-1].number)
        if self._is_closed and self._starts_page:
            raise second_game(line.number)
        if self._is_closed:
            raise at_line(line.number, _("A round comes after the totals."))
        if self._starts_page and self.rows and not is_numbered:
            self._starts_page = False
            doubt = _("The heading comes again, and what follows was read as the same game.")
            self.table.unread.append(str(at_line(line.number, doubt)))
        return len(self.table.rounds) + 1

    def _titles_another_game(self, line: Line) -> bool:
        """Some call each round a game, so "Game 2" after one round is only the next round."""
        word, _space, rest = line.text.partition(" ")
        number = round_number(rest) if meaning_of(word) == "game" else None
        is_new = bool(self.rows) and line.number > self.rows[-1].number
        return is_new and 1 < (number or 0) <= len(self.table.rounds)

    def _take(self, line: Line, row: Place) -> None:
        heading, table = self._heading, self.table
        if len(line.cells) > len(heading.titles) and row.round != ALL_ROUNDS:
            if row.round and not self._labels and line.cells[0].isalpha():
                raise _not_next(line, row.round, line.cells[0])
            problem = _(
                "“{text}” is past the last column of the heading. "
                "Is there a cell too many, or a decimal comma without quotes?",
                text=excerpt(line.cells[-1]),
            )
            raise in_round(row.round - 1, problem) if row.round else at_line(line.number, problem)
        self._check_same_game(line)
        if not self._labels and is_total(line.cells[0]) and len(line.cells) > len(heading.titles):
            line = Line(line.number, line.cells[1:])  # Its label has pushed the figures along.
        totals: Cells = {}
        for column, place in heading.places.items():
            number = place.round or row.round or ALL_ROUNDS
            check_length(number)
            table.rounds += [{} for _missing in range(len(table.rounds), number)]
            cells = totals if number == ALL_ROUNDS else table.rounds[number - 1]
            key = self._seat(place.player or row.player), place.field or row.field or "entry"
            if is_blank(text := line.cell(column)) or key[1] == "standing":
                continue
            if number == ALL_ROUNDS and is_total(
                text
            ):  # The row's label, with no column of its own.
                continue
            if key in cells and key[0] is not None:
                raise self._twice(line, number, key[0])
            cells[key] = text
        if totals:
            table.totals.append((len(table.rounds), totals))
        self.rows.append(line)
        self._last, self._is_closed = row, row.round == ALL_ROUNDS

    def _check_same_game(self, line: Line) -> None:
        column = self._game_column
        if self.rows and line.cell(column) not in ("", self.rows[0].cell(column)):
            raise second_game(line.number)

    def _twice(self, line: Line, number: int, seat: int) -> Refused:
        if number == 1 and (self._starts_page or (seat == 0 and len(self.table.names) > 1)):
            return second_game(line.number)
        name = self.table.names[seat]
        return at_line(line.number, _("{name} is in this round twice.", name=excerpt(name)))

    def _leave(self, lines: Sequence[Line]) -> None:
        line = lines[0]
        is_result = self._is_aside(line.cells[0]) and any(map(is_figure, line.cells))
        if len(line.cells) > 1 and not is_result and len(self.outside) < MAX_ROWS_ABOVE:
            other = heading_at(lines)
            is_table = other and (other.is_certain or other.evidence >= len(self._seats))
            if other and is_table and other.has_figures and self.rows:
                raise second_game(line.number)
            if any(map(field_of, line.cells[1:])):
                self._is_closed = bool(self.rows)  # It heads another block.
        self.outside.append(line)

    def _drop_unplayed(self) -> None:
        """A template's spare rows are empty, but for what its formulas put there."""
        table, numbered = self.table, len(self.table.rounds)
        while table.rounds and not any(
            seat is not None and (field in _ENTERED or (field == "points" and not is_zero(text)))
            for (seat, field), text in table.rounds[-1].items()
        ):
            if self._has_only_points() and table.rounds[-1]:
                break
            table.rounds.pop()
        if len(table.rounds) < numbered:
            table.length = numbered
        played = len(table.rounds)  # Totals that stand above the rounds are the last ones.
        table.totals = [(min(after, played) or played, cells) for after, cells in table.totals]
        if not table.rounds and not table.totals:
            raise Refused(_("There are no rounds below the heading."))

    def _check_everyone_is_there(self) -> None:
        for index, cells in enumerate(self.table.rounds):
            present = {seat for seat, _field in cells}
            for seat, name in enumerate(self.table.names):
                if seat not in present:
                    problem = _(
                        "{name} is missing. Is each name spelt the same in every round?",
                        name=excerpt(name),
                    )
                    raise in_round(index, problem)

    def _has_only_points(self) -> bool:
        return all(place.field == "points" for place in self._heading.places.values())

    def unread_columns(self) -> Iterator[int]:
        heading = self._heading
        read = {*heading.places, *heading.labels.values()}
        for column in range(max((len(line.cells) for line in self.rows), default=0)):
            if column not in read and any(line.cell(column) for line in self.rows):
                yield column


def _not_next(line: Line, number: int, label: str) -> Refused:
    problem = _(
        "Round {number} should come next, but this row starts with “{text}”.",
        number=number,
        text=excerpt(label),
    )
    return at_line(line.number, problem)
