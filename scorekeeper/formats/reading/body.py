"""The lines below a heading: each figure goes to its round, its player and its field."""

from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches
from itertools import pairwise
from string import digits

from scorekeeper.errors import Refused, excerpt
from scorekeeper.formats.formulas import from_text
from scorekeeper.formats.limits import MAX_ROWS_ABOVE
from scorekeeper.formats.reading.heading import ALL_PLAYERS, WINDOW, Heading, heading_at, is_name
from scorekeeper.formats.reading.lines import Line, at_line, second_game
from scorekeeper.formats.reading.table import Cells, Guesses, Table
from scorekeeper.formats.reading.titles import label_of
from scorekeeper.formats.reading.values import (
    DASHES,
    cards_in,
    fields_in,
    is_blank,
    is_figure,
    is_zero,
    round_number,
)
from scorekeeper.formats.reading.words import DEAL, SCORING, field_of, is_total, meaning_of
from scorekeeper.game.legality import check_length, in_round
from scorekeeper.i18n import _
from scorekeeper.rules import MAX_SEATS
from scorekeeper.text.names import name_key

_TOTALS = -1  # In place of a round's number.
_COUNTS = {"call", "tricks"}


class Body:
    """`table` holds the figures. `rows` are the lines that had them, and `outside` the rest."""

    def __init__(
        self, heading: Heading, lines: Sequence[Line], guesses: Guesses, title: str
    ) -> None:
        self.table = Table(line=heading.number, guessed=[*heading.guessed], advice=heading.advice)
        self.rows: list[Line] = []
        self.outside: list[Line] = []
        self._heading, self._labels, self._guesses = heading, heading.labels, guesses
        self._seats: dict[str, int] = {}
        self._turns = Counter[object]()
        self._player = self._label = ""  # Of the row above.
        self._section: int | None = None  # The round that the rows to come have been given.
        self._is_numbered = False  # Some round has had its number.
        self._is_closed = False  # By a row of totals, or by another block.
        self._starts_page = False  # The heading has come again.
        # Calls and tricks may be two tables, each under its own title.
        titles = (field_of(line.text) for line in lines if line.is_one_cell)
        is_split = field_of(title) in _COUNTS and {field_of(title), *titles} >= _COUNTS
        self._block = field_of(title) if is_split else None
        # A title such as "won/bid" or "Calls" says that cells hold something other than usual.
        key = field_of(title) or field_of(title.rpartition(" ")[2]) or ""
        self._entry = key if key.startswith("tricks ") or field_of(title) == "call" else "entry"
        games = {c for c, title in enumerate(heading.titles) if title.meaning == "game"}
        self._game_column = min(games - {*self._labels.values()}, default=None)
        for place in heading.places.values():
            self._seat(place.player)
        self._read_all(lines)
        self._drop_unplayed()
        self._check_spelling()

    def _read_all(self, lines: Sequence[Line]) -> None:
        repeats = [[cell.casefold() for cell in x.cells] for x in self._heading.lines]
        is_over = False
        for at, line in enumerate(lines):
            cells, number = [cell.casefold() for cell in line.cells], round_number(line.cells[0])
            # Our own text ends with the rules in words, where a line may read "total 1.".
            is_over |= self._is_closed and meaning_of(line.text) == "setting"
            if cells in repeats or (number and cells[1:] == repeats[0][1:]):
                if is_over:
                    raise second_game(line.number)
                self._starts_page, self._section = not number, number or self._section
            elif self._block and field_of(line.text) in SCORING:
                self._block, self._section, self._is_closed = field_of(line.text), None, False
            elif is_over:
                self.outside.append(line)
            elif not self._starts_section(line, lines[at + 1 : at + 3]) and not self._read(line):
                self._leave(lines[at : at + WINDOW])

    def _seat(self, name: str | None) -> int | None:
        if not name or name == ALL_PLAYERS:
            return None
        if (key := name_key(name)) not in self._seats:
            self._seats[key] = len(self.table.names)
            self.table.names.append(name)
        return self._seats[key]

    def _cells(self, number: int) -> Cells:
        check_length(number)
        self.table.rounds += [{} for _missing in range(len(self.table.rounds), number)]
        return self.table.rounds[number - 1]

    def _figures(self, line: Line) -> list[str | None]:
        """The player above each figure."""
        places = self._heading.places.items()
        return [place.player for column, place in places if is_figure(line.cell(column))]

    def _starts_section(self, line: Line, below: Sequence[Line]) -> bool:
        """A round's number, or "Total", alone on its line above its figures."""
        if not line.is_one_cell:
            return False
        number, rounds = label_of(line.text).round, len(self.table.rounds)
        is_followed = any(self._figures(x) or field_of(x.cells[0]) for x in below)
        if is_total(line.text) or meaning_of(line.text) == "final":
            is_round = is_followed and self._is_last_round(line.text)
            self._section = rounds + 1 if is_round else _TOTALS
            self._is_closed = bool(self.rows) and not is_round
            return True
        if not number or not is_followed or (self._figures(line) and rounds and not self._section):
            return False
        is_worded = not is_figure(line.text) and not cards_in(line.text)
        if number <= rounds and is_worded and self._section != number:
            raise second_game(line.number)
        self._section, self._is_closed = self._numbered(line, line.text), False
        return True

    def _labelled(self, line: Line) -> tuple[Line, str]:
        """A label may have pushed the figures along, and a missing one have let them fall back."""
        (first, *rest), extra = line.cells, len(line.cells) - len(self._heading.titles)
        is_label = not is_figure(first) or (round_number(first) and not first.isdigit())
        if not self._labels and extra > 0 and is_label:
            return Line(line.number, rest), first
        if self._heading.is_typed and self._labels == {"round": 0} and extra == -1:
            is_next = round_number(first) == len(self.table.rounds) + 1
            if self.rows and is_figure(first) and not is_next:
                return Line(line.number, ["", *line.cells]), ""
        return line, line.cell(self._labels.get("round"))

    def _read(self, line: Line) -> bool:
        """Takes the line in, if it is a row of the table."""
        (line, label), labels = self._labelled(line), self._labels
        field = field_of(line.cell(labels.get("field"))) or label_of(label).field or self._block
        if field_of(label) in _COUNTS and self._section:
            field, label = field_of(label), ""
        player = from_text(line.cell(labels.get("player")))
        if meaning_of(player) == "total" and not is_name(player, self._guesses, self.table.guessed):
            player = ALL_PLAYERS
        elif not player and labels.get("player", 0) < labels.get("round", 0):
            player = self._player  # Rows that are sorted by player may name her only once.
        number = self._round_of(line, label, name_key(player), field)
        if number and "player" in labels and not player:
            is_empty_seat = any(meaning_of(line.cell(c)) == "out" for c in self._heading.places)
            if number == _TOTALS or is_empty_seat:
                return False
            raise at_line(line.number, _("A name is needed."))
        if number:
            self._take(line, number, player, field)
            self._player, self._label, self._is_closed = player, label, number == _TOTALS
        return bool(number)

    def _round_of(self, line: Line, label: str, player: str, field: str | None) -> int | None:
        """None for a line that is no part of the table."""
        first, figures = label or next(filter(None, line.cells)), self._figures(line)
        is_long = "player" in self._labels
        shares_round = is_long or bool(field) or "field" in self._labels
        if label_of(label).round is not None:
            is_result = self._is_closed and (player or name_key(line.cell(1))) in self._seats
            if self.outside and (is_result or len(line.cells) == 1):
                return None  # The number is a place.
            self._section = self._numbered(line, label)
            return self._section
        if shares_round and not label and (is_long or not is_total(first)):
            if not (figures or field) or (self._is_closed and self._section != _TOTALS):
                return None
            self._turns[player, field] += 1  # With no number, her next row is the next round.
            return self._section or self._turns[player, field]
        if is_total(first) or field_of(first) == "points":
            if not (figures and self._is_last_round(first)):
                return _TOTALS if figures or len(line.cells) == 1 else None
        elif not figures or meaning_of(first) == "standing" or name_key(first) in self._seats:
            return None  # A row of places or money, or a line in a list of results.
        elif is_figure(player) or (not is_figure(first) and self._is_remark(line)):
            return None
        elif not label:
            return self._unlabelled(line, figures)
        elif self._is_closed:
            return None
        # An unknown word is a round, totals or, after numbered rounds, the start of another block.
        elif option := self._guesses.pick(f"row {label.strip(digits)}", 2 + self._is_numbered):
            self._is_closed = True
            return _TOTALS if option == 1 else None
        if not (shares_round and label == self._label):
            self._section = len(self.table.rounds) + 1
            told = _(
                "“{text}” was read as round {number}.", text=excerpt(first), number=self._section
            )
            if meaning_of(first) != "final":
                self.table.guessed.append(told)
        return self._section

    def _is_last_round(self, label: str) -> bool:
        """Whether "Final" is a round here. Unless it says so, totals are likelier."""
        is_final = meaning_of(label) == "final"
        return is_final and self._guesses.pick(f"round {label}") == is_total(label)

    def _is_remark(self, line: Line) -> bool:
        """It has words where a round has figures, or only one figure."""
        filled = sum(not is_blank(line.cell(column)) for column in self._heading.places)
        return len(self._figures(line)) <= max(1, filled // 2)

    def _numbered(self, line: Line, text: str) -> int:
        """The number of the round that this label starts, if that may come here."""
        label, following = label_of(text), len(self.table.rounds) + 1
        number, self._is_numbered = label.round or 0, True
        if (cards := cards_in(text)) and not label.cards:  # "5 cards" names a round by its hand.
            number = following - (text == self._label)
        is_again = number < following and (label.field or self._block or "field" in self._labels)
        is_unordered = self._heading.is_newest_first or ("player" in self._labels and self.rows)
        if number and (number == following or is_again or is_unordered):
            if cards:
                self._cells(number)[None, "cards"] = cards
            return number
        if number == 1 and (following > 2 or self._is_closed or self._starts_page):
            raise second_game(line.number)
        problem = _(
            "Round {number} should come next, not “{text}”.", number=following, text=excerpt(text)
        )
        raise at_line(line.number, problem)

    def _unlabelled(self, line: Line, figures: list[str | None]) -> int:
        following = len(self.table.rounds) + 1
        if self._section == following:
            return following
        is_numbered = self.rows and self.rows[0].cell(self._labels.get("round"))
        is_sparse = self.rows and len(self._figures(self.rows[-1])) >= 2 * len(self._seats)
        stands_out = is_numbered or is_sparse or self._section == _TOTALS
        is_sum = stands_out and len(set(figures)) == len(figures)
        if is_sum and not self._guesses.pick(f"round {following}"):
            self._section = None
            return _TOTALS
        if self._is_closed and self._starts_page:
            raise second_game(line.number)
        if self.rows and not is_numbered and (self._is_closed or self._starts_page):
            self._starts_page = False
            doubt = _("The rounds go on after totals or a heading, and were read as the same game.")
            self.table.guessed.append(str(at_line(line.number, doubt)))
        return following

    def _take(self, line: Line, number: int, player: str, row_field: str | None) -> None:
        heading, table = self._heading, self.table
        if any(map(is_figure, line.cells[len(heading.titles) :])) and number != _TOTALS:
            raise in_round(number - 1, self._why_too_long(line))
        game = line.cell(self._game_column)
        if self.rows and game not in ("", self.rows[0].cell(self._game_column)):
            raise second_game(line.number)
        cells = {} if number == _TOTALS else self._cells(number)
        for column, place in heading.places.items():
            field = place.field or row_field or self._entry
            seat, text = self._seat(place.player or player), line.cell(column)
            is_label = number == _TOTALS and is_total(text)
            if is_label and len(self._figures(line)) == len(heading.places) - 1:
                doubt = _(
                    "“{text}” stands in a player's column, so this line was not read as a round.",
                    text=excerpt(text),
                )
                table.guessed.append(str(at_line(line.number, doubt)))
            is_idle = is_label or (number == _TOTALS and field in DEAL)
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
        if cells and number == _TOTALS:
            table.totals.append((len(table.rounds), _spread(cells)))
        self.rows.append(line)

    def _why_too_long(self, line: Line) -> str:
        for dash, figure in pairwise(line.cells) if self._heading.is_typed else ():
            if dash in DASHES and figure[:1].isdigit():
                return _(
                    "The dash before “{text}” may be a minus. "
                    "Leave it out, or put it right against its figure.",
                    text=excerpt(figure),
                )
        return _(
            "“{text}” is past the last column of the heading. "
            "Does column {number} lack a title, or has a decimal comma no quotes?",
            number=len(line.cells),
            text=excerpt(line.cells[-1]),
        )

    def _leave(self, lines: Sequence[Line]) -> None:
        line = lines[0]
        is_about_us = any(
            meaning_of(x.cells[0]) == "standing" or name_key(x.cells[0]) in self._seats
            for x in lines[:2]
            if any(map(is_figure, x.cells))
        )
        if len(line.cells) > 1 and len(self.outside) < MAX_ROWS_ABOVE and self.rows:
            other = None if is_about_us else heading_at(lines)
            is_as_wide = other and other.evidence >= max(len(self._seats), len(other.titles))
            if other and other.has_figures and (other.is_certain or is_as_wide):
                raise second_game(line.number)
            if any(map(field_of, line.cells[1:])):  # It heads another block.
                self._is_closed, self._section = True, None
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
            for other in _alike(name, others) if met else ():
                problem = _(
                    "Are {name} and {other} one player? Spell each name the same in every round.",
                    name=excerpt(name),
                    other=excerpt(other),
                )
                raise in_round(next(at for at, s in enumerate(present) if seat in s), problem)


def _alike(name: str, others: Sequence[str]) -> list[str]:
    """Those that differ from it by a few letters, or only by added words, as in "sorry Asha"."""
    words = {*name.split()}
    worded = [other for other in others if words < {*other.split()} or words > {*other.split()}]
    return get_close_matches(name[:99], others, 1, 0.7) + worded


def _spread(cells: Cells) -> Cells:
    """With cells that hold several fields taken apart. A field's own cell comes first."""
    shared: Cells = {}
    own: Cells = {}
    for (seat, field), text in cells.items():
        for part, value in fields_in(text, field, is_sum=seat is None):
            (own if part == field else shared)[seat, part] = value
    return shared | own
