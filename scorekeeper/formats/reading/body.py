"""The lines below a heading: each figure goes to its round, its player and its field."""

from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches

from scorekeeper.errors import Refused, excerpt
from scorekeeper.formats.formulas import from_text
from scorekeeper.formats.limits import MAX_ROWS_ABOVE
from scorekeeper.formats.reading.heading import (
    ALL_PLAYERS,
    ALL_ROUNDS,
    WINDOW,
    Heading,
    Place,
    heading_at,
    is_name,
)
from scorekeeper.formats.reading.lines import Line, at_line, second_game
from scorekeeper.formats.reading.table import Cells, Guesses, Table
from scorekeeper.formats.reading.values import fields_in, is_blank, is_figure, is_zero, round_number
from scorekeeper.formats.reading.words import DEAL, field_of, is_total, meaning_of
from scorekeeper.game.legality import check_length, in_round
from scorekeeper.i18n import _
from scorekeeper.rules import MAX_SEATS
from scorekeeper.text.names import name_key


class Body:
    """`table` holds the figures. `rows` are the lines that had them, and `outside` the rest."""

    def __init__(self, heading: Heading, lines: Sequence[Line], guesses: Guesses) -> None:
        self.table = Table(line=heading.number, guessed=[*heading.guessed], advice=heading.advice)
        self.rows: list[Line] = []
        self.outside: list[Line] = []
        self._heading, self._labels, self._guesses = heading, heading.labels, guesses
        self._shares_round = bool({"player", "field"} & {*heading.labels})
        self._seats: dict[str, int] = {}
        self._turns = Counter[object]()
        self._last = Place()  # A label that is left empty goes on from the row above.
        self._section: int | None = None  # The round that the rows to come have been given.
        self._is_closed = False  # By a row of totals, or by another block.
        self._starts_page = False  # The heading has come again.
        for titled in heading.places.values():
            self._seat(titled.player)
        games = {c for c, title in enumerate(heading.titles) if title.meaning == "game"}
        self._game_column = min(games - {*self._labels.values()}, default=None)
        repeats = [[cell.casefold() for cell in line.cells] for line in heading.lines]
        for at, line in enumerate(lines):
            cells, number = [cell.casefold() for cell in line.cells], round_number(line.cells[0])
            if cells in repeats or (number and cells[1:] == repeats[0][1:]):
                if heading.has_rounds and self.rows:
                    raise second_game(line.number)
                self._starts_page, self._section = not number, number or self._section
            elif self._is_closed and meaning_of(line.text) == "setting":
                again = (x for x in lines[at:] if [c.casefold() for c in x.cells] in repeats)
                for other in again:
                    raise second_game(other.number)
                self.outside += lines[at:]  # The rules in words, where a line may read "total 1.".
                break
            elif not self._starts_section(line, lines[at + 1 : at + 3]):
                self._read(lines[at : at + WINDOW])
        self._drop_unplayed()
        self._check_spelling()

    def _seat(self, name: str | None) -> int | None:
        if name is None or name == ALL_PLAYERS:
            return None
        if (key := name_key(name)) not in self._seats:
            self._seats[key] = len(self.table.names)
            self.table.names.append(name)
        return self._seats[key]

    def _figures(self, line: Line) -> list[Place]:
        places = self._heading.places.items()
        return [place for column, place in places if is_figure(line.cell(column))]

    def _starts_section(self, line: Line, below: Sequence[Line]) -> bool:
        """A round's number, or "Total", alone on its line above its figures."""
        if line.text not in line.cells or self._heading.has_rounds:
            return False
        number, rounds = round_number(line.text), len(self.table.rounds)
        is_followed = any(self._figures(x) or field_of(x.cells[0]) for x in below)
        if is_total(line.text):
            self._section, self._is_closed = ALL_ROUNDS, bool(self.rows)
            return True
        if not number or not is_followed or (self._figures(line) and rounds and not self._section):
            return False
        if number <= rounds and not is_figure(line.text) and self._section != number:
            raise second_game(line.number)
        self._section, self._is_closed = self._checked(line, number, line.text), False
        return True

    def _read(self, lines: Sequence[Line]) -> None:
        line, labels = lines[0], self._labels
        label = line.cell(labels.get("round"))
        if not labels and len(line.cells) > len(self._heading.titles):
            first, *rest = line.cells
            if not is_figure(first) or (
                first == "=" or (round_number(first) and not first.isdigit())
            ):
                line, label = Line(line.number, rest), first  # It has pushed the figures along.
        player, field = self._player_and_field(line)
        if self._heading.has_rounds:
            is_row = bool(player) and not self._is_closed and field != "standing"
            number, is_row = (
                None,
                is_row and bool(self._figures(line) or field or self._is_gaps(line)),
            )
            self._is_closed |= bool(self.rows and not is_row and (line.cells[1:] or field))
        else:
            is_row = bool(number := self._round_of(line, label, (name_key(player), field)))
        if is_row and "player" in labels and not player:
            if number != ALL_ROUNDS:
                raise at_line(line.number, _("A name is needed."))
            is_row = False
        if is_row:
            self._take(line, Place(number, player or None, field))
        else:
            self._leave(lines)

    def _is_gaps(self, line: Line) -> bool:
        """A player's row with nothing in it, rather than a title."""
        return len(line.cells) > 1 and all(is_blank(line.cell(c)) for c in self._heading.places)

    def _player_and_field(self, line: Line) -> tuple[str, str | None]:
        field = field_of(line.cell(self._labels.get("field")))
        label = line.cell(self._labels.get("player"))
        name, _space, word = label.rpartition(" ")
        if name and self._heading.has_rounds and field_of(word) in ("call", "tricks", "points"):
            label, field = (label, field) if is_total(label) else (name, field_of(word))
        meaning = meaning_of(label)
        is_aside = meaning in ("standing", *DEAL) and self._heading.has_rounds
        if (is_aside or meaning == "total") and not is_name(
            label, self._guesses, self.table.guessed
        ):
            return ALL_PLAYERS, meaning if is_aside else field
        return from_text(label) or (field and self._last.player) or "", field

    def _round_of(self, line: Line, label: str, about: object) -> int | None:
        """None for a line that is no part of the table."""
        first, figures = label or next(filter(None, line.cells)), self._figures(line)
        player = name_key(line.cell(self._labels.get("player", 1)))
        if (number := round_number(label)) is not None:
            is_result = player in self._seats and self._is_closed  # With its place before it.
            if self.outside and (is_result or len(line.cells) == 1):
                return None
            self._section = self._checked(line, number, label)
            return self._section
        is_named = self._shares_round and not label
        is_sum = field_of(first) == "points" and not is_named
        if (is_total(first) and not (is_named and "player" in self._labels)) or is_sum:
            may_be_round = meaning_of(first) == "final" and figures
            if not (may_be_round and self._guesses.pick(f"round {first}")):
                return ALL_ROUNDS if figures or len(line.cells) == 1 else None
        elif is_named:
            is_row = figures or field_of(line.cell(self._labels.get("field")))
            if not is_row or (self._is_closed and self._section != ALL_ROUNDS):
                return None
            self._turns[about] += 1  # With no number, a player's next row is the next round.
            return self._section or self._turns[about]
        elif not figures or (not is_figure(first) and self._is_remark(line)):
            return None
        elif meaning_of(first) == "standing" or name_key(first) in self._seats:
            return None  # A row of places or money, or a line in a list of results.
        elif not label:
            return self._unlabelled(line, figures)
        elif self._is_closed:
            return None
        elif self._guesses.pick(f"total {label.strip('0123456789 ')}"):
            return ALL_ROUNDS
        goes_on = self.rows and label == self.rows[-1].cell(self._labels.get("round"))
        if not (goes_on and self._shares_round):
            self._section = len(self.table.rounds) + 1
        if meaning_of(first) != "final":
            told = _(
                "“{text}” was read as round {number}.", text=excerpt(first), number=self._section
            )
            self.table.guessed += [] if told in self.table.guessed[-1:] else [told]
        return self._section

    def _is_remark(self, line: Line) -> bool:
        """It has words where a round has figures, or only one figure."""
        filled = sum(not is_blank(line.cell(column)) for column in self._heading.places)
        return len(self._figures(line)) <= max(1, filled // 2)

    def _checked(self, line: Line, number: int, label: str) -> int:
        following = len(self.table.rounds) + 1
        is_ahead = number > following and "player" in self._labels and self._last.player
        is_again = 0 < number < following and (self._shares_round or self._heading.is_newest_first)
        if number == following or is_ahead or is_again or self._heading.is_newest_first:
            return number
        if number == 1 and (following > 2 or self._is_closed or self._starts_page):
            raise second_game(line.number)
        problem = _(
            "Round {number} should come next, but this row starts with “{text}”.",
            number=following,
            text=excerpt(label),
        )
        raise at_line(line.number, problem)

    def _unlabelled(self, line: Line, figures: list[Place]) -> int:
        following = len(self.table.rounds) + 1
        is_numbered = self.rows and self.rows[0].cell(self._labels.get("round"))
        is_one_each = len({place.player for place in figures}) == len(figures)
        if self._section == following:
            return following
        is_sum = is_one_each and (is_numbered or self._section == ALL_ROUNDS)
        if is_sum and not self._guesses.pick(f"round {line.number}"):
            self._section = None
            return ALL_ROUNDS
        if self._is_closed and self._starts_page:
            raise second_game(line.number)
        if self.rows and not is_numbered and (self._is_closed or self._starts_page):
            self._starts_page = False
            doubt = _("The rounds go on after totals or a heading, and were read as the same game.")
            self.table.guessed.append(str(at_line(line.number, doubt)))
        return following

    def _take(self, line: Line, row: Place) -> None:
        heading, table = self._heading, self.table
        if len(line.cells) > len(heading.titles) and row.round != ALL_ROUNDS:
            problem = _(
                "“{text}” is past the last column of the heading. "
                "Does column {number} lack a title, or has a decimal comma no quotes?",
                number=len(line.cells),
                text=excerpt(line.cells[-1]),
            )
            raise in_round(row.round - 1, problem) if row.round else at_line(line.number, problem)
        game = line.cell(self._game_column)
        if self.rows and game not in ("", self.rows[0].cell(self._game_column)):
            raise second_game(line.number)
        totals: Cells = {}
        for column, place in heading.places.items():
            number = place.round or row.round or ALL_ROUNDS
            check_length(number)
            table.rounds += [{} for _missing in range(len(table.rounds), number)]
            cells = totals if number == ALL_ROUNDS else table.rounds[number - 1]
            field = (
                (row.field if row.player == ALL_PLAYERS else None)
                or place.field
                or row.field
                or "entry"
            )
            seat, text = self._seat(place.player or row.player), line.cell(column)
            is_idle = number == ALL_ROUNDS and (field in DEAL or is_total(text))  # Or its label.
            if is_blank(text) or field == "standing" or is_idle:
                continue
            seat = None if field in DEAL else seat
            if (seat, field) in cells and seat is not None:
                if number == 1 and (self._starts_page or (not seat and len(table.names) > 1)):
                    raise second_game(line.number)
                name = excerpt(table.names[seat])
                raise at_line(line.number, _("{name} is in this round twice.", name=name))
            if field == "cards" and cells.get((seat, field), text) != text:
                raise at_line(line.number, _("This round has two different numbers of cards."))
            cells[seat, field] = text
        if totals:
            table.totals.append((len(table.rounds), _spread(totals)))
        self.rows.append(line)
        self._last, self._is_closed = row, row.round == ALL_ROUNDS

    def _leave(self, lines: Sequence[Line]) -> None:
        line, first = lines[0], lines[0].cells[0]
        is_aside = meaning_of(first) == "standing" or name_key(first) in self._seats
        is_result = is_aside and any(map(is_figure, line.cells))
        if len(line.cells) > 1 and not is_result and len(self.outside) < MAX_ROWS_ABOVE:
            other = heading_at(lines)
            is_table = other and (
                other.is_certain or len(self._seats) <= other.evidence >= len(other.titles)
            )
            if other and is_table and other.has_figures and self.rows:
                raise second_game(line.number)
            if any(map(field_of, line.cells[1:])):  # It heads another block.
                self._is_closed, self._section = bool(self.rows), None
        self.outside.append(line)

    def _drop_unplayed(self) -> None:
        """A template's spare rows are empty, but for what its formulas put there."""
        table, numbered = self.table, len(self.table.rounds)
        while table.rounds and not any(
            seat is not None and field != "total" and not (field == "points" and is_zero(text))
            for (seat, field), text in table.rounds[-1].items()
        ):
            is_all_points = all(p.field in ("points", *DEAL) for p in self._heading.places.values())
            if is_all_points and any(seat is not None for seat, _field in table.rounds[-1]):
                break
            table.rounds.pop()
        if not (played := len(table.rounds)):
            raise Refused(_("There are no rounds below the heading."))
        table.length = numbered if played < numbered else None
        table.rounds = [_spread(cells) for cells in table.rounds]
        # Totals that stand above the rounds are the last ones.
        table.totals = [(min(after, played) or played, cells) for after, cells in table.totals]

    def _check_spelling(self) -> None:
        """Two names that are nearly alike, and never in one round, are no two players."""
        names, present = self.table.names, [{s for s, _f in each} for each in self.table.rounds]
        for seat, name in enumerate(names[: 2 * MAX_SEATS] if "player" in self._labels else []):
            met = set[int | None]().union(*(seats for seats in present if seat in seats))
            others = [other for at, other in enumerate(names[:seat]) if at not in met]
            for other in get_close_matches(name[:99], others, 1, 0.7) if met else ():
                problem = _(
                    "Are {name} and {other} one player? Spell each name the same in every round.",
                    name=excerpt(name),
                    other=excerpt(other),
                )
                raise in_round(next(at for at, s in enumerate(present) if seat in s), problem)


def _spread(cells: Cells) -> Cells:
    """With cells that hold several fields taken apart. A field's own cell comes first."""
    shared: Cells = {}
    own: Cells = {}
    for (seat, field), text in cells.items():
        for part, value in fields_in(text, field, is_sum=seat is None):
            (own if part == field else shared)[seat, part] = value
    return shared | own
