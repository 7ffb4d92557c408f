"""What a table's heading says about each column.

A figure is placed by three things: its round, its player and its field. The heading gives some of
them, and the labels of its row give the rest. Which gives which is all that layouts differ in.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, islice, pairwise
from typing import NamedTuple

from scorekeeper.errors import excerpt
from scorekeeper.formats.reading.lines import Line, at_line
from scorekeeper.formats.reading.table import Guesses
from scorekeeper.formats.reading.titles import Title, label_of, stacked_titles, titles_of
from scorekeeper.formats.reading.values import is_blank, is_entry, is_figure, round_number, units
from scorekeeper.formats.reading.words import DEAL, FIELDS, SCORING, field_of, meaning_of
from scorekeeper.i18n import _
from scorekeeper.text.names import name_key

ALL_PLAYERS = "\0"  # What a sum is about. No tidied name holds that character.
WINDOW = 6  # Lines that are enough to judge a heading by.
_COUNTS = ("call", "tricks")
_MOST_WORDS, _MOST_NAMINGS = 30, 9


class Place(NamedTuple):
    """None for what is not said here."""

    player: str | None = None
    field: str | None = None


@dataclass
class Heading:
    lines: Sequence[Line]
    titles: list[Title]
    labels: dict[str, int] = field(default_factory=dict)  # Columns that say what a row is about.
    places: dict[int, Place] = field(default_factory=dict)  # Columns of figures.
    evidence: int = 0  # How many columns bear out that this is a heading.
    has_figures: bool = False  # Below it.
    is_typed: bool = False  # Spaces part its rows, so an empty cell leaves no gap.
    is_newest_first: bool = False
    guessed: list[str] = field(default_factory=list)
    advice: str = ""

    @property
    def number(self) -> int:
        return self.lines[0].number

    @property
    def has_calls(self) -> bool:
        return any(place.field == "call" for place in self.places.values())

    @property
    def is_certain(self) -> bool:
        """A row of words over a row of numbers may be something else. This is a game."""
        return self.has_calls or "round" in self.labels


def heading_at(lines: Sequence[Line]) -> Heading | None:
    """The best reading of the first of these lines, or of two rows, as a heading."""
    first, *below = lines
    titles = titles_of(first.cells)
    found = [_read([first], titles, below)]
    for at, lower in enumerate(below, 1):
        for stacked in stacked_titles(first.cells, lower.cells):
            found.insert(-1, _read(lines[: at + 1], stacked, below[at:]))
        if not lower.is_one_cell or is_figure(lower.text):
            break  # Only a title, alone on its line, may stand between the two rows.
    # Pasting drops an empty corner, and people leave it out.
    row = _first_row(below).cells
    is_short = len(row) == len(titles) + 1 and field_of(row[-1]) not in _COUNTS
    if is_short and meaning_of(first.cells[0]) != "round" and first.cells[0]:
        found.append(_read([first], [Title("", "", None), *titles], below))
    best = max(found, key=lambda heading: heading.evidence)
    return best if best.evidence >= 2 else None


def guessed_heading(found: Heading, below: Sequence[Line], guesses: Guesses) -> Heading:
    """The heading under these guesses. Raises Refused where its columns cannot be told apart."""
    rows = [line for line in below if len(line.cells) > 1 and any(map(is_figure, line.cells))]
    titles, guessed, advice = list(found.titles), list[str](), ""
    numbers = [round_number(row.cell(found.labels.get("round", 0))) for row in rows[:WINDOW]]
    is_numbered = "round" in found.labels
    counts_up = numbers[:2] == [1, 2] or (numbers == [1] and is_numbered)
    if not found.labels and counts_up and titles[0].text:  # Rounds, or a player's points?
        is_numbered = guesses.pick("numbered", is_open=True) != (numbers[2:3] == [3])
    if namings := _namings(found, rows, is_numbered):
        titles = titles_of(namings[guesses.pick("names", len(namings), is_open=True)])
        advice = _("Put commas between the names.")
    elif is_numbered and not found.labels:
        titles[0] = Title("#", "", None)
    has_fields = any(title.field in SCORING and title.subject for title in titles)
    for column, title in enumerate(titles) if "player" not in found.labels else ():
        word = title.subject or title.text
        is_title = title.is_sum and word != title.text if has_fields else title.meaning
        has_figures = any(is_figure(row.cell(column)) for row in rows[:WINDOW])
        is_label = not column and is_numbered and counts_up
        if is_title and has_figures and not is_label and is_name(word, guesses, guessed):
            titles[column] = Title(title.text, word, title.field if has_fields else None, True)
    heading = _read(found.lines, titles, below[:WINDOW])
    if "round" in heading.labels and not _are_in_order(heading, rows):
        order = guesses.pick("order", 3)  # A slip, the cards of each round, or the newest first.
        if order == 1:
            heading.places[heading.labels.pop("round")] = Place(ALL_PLAYERS, "cards")
            guessed.append(_("The rows were read as numbered by their cards."))
        heading.is_newest_first = order == 2 and (numbers[0] or 0) > 1
    heading.guessed, heading.advice, heading.is_typed = guessed, advice, found.is_typed
    _check_columns(heading, rows[:WINDOW])
    return heading


def is_name(word: str, guesses: Guesses, guessed: list[str]) -> bool:
    """Whether a word that is a title in some language is a player's name here. Notes it if so."""
    is_checked = meaning_of(word) in ("total", *DEAL)  # Its own figures bear the title out.
    is_taken = guesses.pick(f"name {name_key(word)}", is_open=not is_checked)
    told = _("“{text}” was read as a player's name.", text=excerpt(word))
    guessed += [told] if is_taken and told not in guessed else []
    return bool(is_taken)


def _are_in_order(heading: Heading, rows: Sequence[Line]) -> bool:
    numbers = filter(None, (round_number(row.cell(heading.labels["round"])) for row in rows))
    return all(later - number in (0, 1) for number, later in pairwise([0, *numbers]))


def _namings(found: Heading, rows: Sequence[Line], is_numbered: bool) -> list[list[str]]:
    """Where there are more words than columns, the ways to join them: the most even first."""
    words = [title.text for title in found.titles]
    if not found.is_typed or "player" in found.labels or any(" " in word for word in words):
        return []
    has_corner = bool(found.labels)
    own = [x.cells[1:] if is_numbered or not is_figure(x.cells[0]) else x.cells for x in rows]
    words, columns = words[has_corner:], max(map(len, own), default=0)
    if len(found.lines) > 1 or all(map(meaning_of, words[columns:])) or len(words) > _MOST_WORDS:
        return []
    every = islice(combinations(range(1, len(words)), columns - 1), 5000)
    spans = [list(pairwise([0, *cuts, len(words)])) for cuts in every]
    spans.sort(key=lambda each: sum((end - start) ** 2 for start, end in each))
    namings = [[" ".join(words[start:end]) for start, end in each] for each in spans]
    if is_numbered and not has_corner and len(words) == columns + 1:
        namings.append(words[1:])  # The first word titles the rounds.
    corner = ["#"] if is_numbered else [""] if has_corner else []
    return [corner + names for names in namings[:_MOST_NAMINGS]]


def _check_columns(heading: Heading, first: Sequence[Line]) -> None:
    titles, places = heading.titles, heading.places
    for column in _nameless(heading, first):
        problem = _("Column {number} has no player's name above it.", number=column + 1)
        raise at_line(heading.lines[-1].number, problem)
    own = {c: p for c, p in places.items() if p.player != ALL_PLAYERS and p.field != "standing"}
    keys = [place._replace(player=name_key(place.player or "")) for place in own.values()]
    # With her points, one of the two is enough, if it is so for everyone.
    counts = {key.field for key in keys} & {*_COUNTS}
    for at, (column, place) in enumerate(own.items()):
        has = {key.field or "points" for key in keys if key.player == keys[at].player}
        missing = [field for field in _COUNTS if field not in has]
        is_enough = "points" in has and (len(missing) == 2 or counts <= has)
        if keys[at] in keys[:at]:
            problem = _(
                "There are two columns for “{title}”. Each player needs their own name.",
                title=excerpt(titles[column].text),
            )
        elif place.player and missing and has <= {*FIELDS} and not is_enough:
            title = excerpt(f"{place.player} {missing[0]}", 200)
            problem = _("There is no column “{title}”.", title=title)
        else:
            continue
        raise at_line(heading.number, problem)
    names = [place.player or "" for place in own.values()]
    are_rounds = all(
        round_number(name) and not (is_figure(name) or name.isalpha()) for name in names
    )
    if are_rounds and (names or any(title.field == "call" for title in titles)):
        problem = _("The rows have no names. Start each with its player's name.")
        raise at_line(heading.number, problem)
    # Calls under a plain name would pass for points.
    untitled = [c for c in range(min(own, default=0), max(own, default=0)) if not titles[c].text]
    is_plain = all(place.player and not place.field for place in own.values())
    if is_plain and any(is_figure(line.cell(column)) for line in first for column in untitled):
        problem = _("Each name has several columns. Title them Call, Tricks or Points.")
        raise at_line(heading.number, problem)


def _nameless(heading: Heading, rows: Sequence[Line]) -> Iterator[int]:
    """Columns of calls or tricks under no name. One of each may be the sum of everyone's."""
    for column, title in enumerate(heading.titles):
        is_read = column in heading.places or column in heading.labels.values()
        filled = [row for row in rows if is_figure(row.cell(column))]
        if title.field not in _COUNTS or is_read or not filled:
            continue
        others = [c for c, t in enumerate(heading.titles) if t.field == title.field and c != column]
        sums = ((row, sum(units(row.cell(c), 1) or 0 for c in others)) for row in filled)
        if others and not any(units(row.cell(column), 1) == total for row, total in sums):
            yield column


def _first_row(below: Sequence[Line]) -> Line:
    rows = (line for line in below if not line.is_one_cell)
    return next((line for line in rows if any(map(is_figure, line.cells))), Line(0, []))


def _read(lines: Sequence[Line], titles: list[Title], below: Sequence[Line]) -> Heading:
    heading = Heading(lines, titles)
    first = _first_row(below)
    _find_labels(heading, first)
    columns = {c: title for c, title in enumerate(titles) if c not in heading.labels.values()}
    if "player" in heading.labels:
        is_game = "round" in heading.labels or any("call" in (t.field or "") for t in titles)
        if is_game or any(round_number(line.text) for line in below):
            fields = {c: t.field for c, t in columns.items() if t.field and not t.subject}
            heading.places = {column: Place(None, field) for column, field in fields.items()}
    else:
        is_titled = titles[0].meaning == "round"  # So a figure beside it is a name, such as 007.
        heading.places = _of_players(columns, below, is_titled)
    heading.has_figures = any(is_figure(row.cell(c)) for row in below for c in heading.places)
    rows = below if "round" in heading.labels else [first]
    borne_out = [
        column
        for column, place in heading.places.items()
        if place.field in SCORING or any(is_figure(row.cell(column)) for row in rows)
    ]
    named = [c for c, title in enumerate(titles) if title.text and not is_figure(title.text)]
    if len(borne_out) > 1 or (borne_out and "player" in heading.labels):
        heading.evidence = len(borne_out) + len(heading.labels)
    elif borne_out and sum(is_figure(first.cell(column)) for column in named) > 1:
        heading.evidence = 2  # The other player's name may be a title.
    return heading


def _find_labels(heading: Heading, first: Line) -> None:
    """By their titles, or by what the first row has under a corner that says little."""
    titles, labels = heading.titles, heading.labels
    has_fields = any(title.field in SCORING and not title.subject for title in titles)
    has_names = any(title.subject and not title.meaning for title in titles)
    for column, title in enumerate(titles):
        meaning, cell = title.meaning, first.cell(column)
        if title.text.lower() == "hand" and "round" not in labels and not title.is_name:
            meaning = "round"  # Elsewhere a hand is a trick.
        is_word = bool(cell) and not (is_entry(cell) or meaning_of(cell) or label_of(cell).round)
        if is_word and not title.text and has_fields and not has_names:
            meaning = "player"  # Nothing else says whose figures these are.
        is_corner = not title.text or meaning in ("round", "player", "game")
        if meaning == "player" and has_fields and (column or not is_figure(cell)):
            labels.setdefault("player", column)
        elif field_of(cell) in ("call", "tricks") and not title.field and not has_fields:
            labels.setdefault("field", column)
        elif meaning == "round" and titles[labels.get("round", column)].meaning == "game":
            labels["round"] = column
        elif meaning == "round" or (is_corner and not labels and _may_label(title, cell)):
            labels.setdefault("round", column)


def _may_label(corner: Title, cell: str) -> bool:
    is_word = bool(cell) and not corner.text and not is_figure(cell)
    return is_word or bool(label_of(cell).round)


def _of_players(
    columns: dict[int, Title], below: Sequence[Line], is_titled: bool
) -> dict[int, Place]:
    named = {t.subject for t in columns.values() if t.subject and t.field and not t.is_sum}
    has_calls = any(t.field in SCORING and t.subject in named for t in columns.values())
    places = {}
    for column, title in columns.items():
        cells = [line.cell(column) for line in below if any(map(is_figure, line.cells))]
        if title.field in DEAL and not title.subject:
            places[column] = Place(ALL_PLAYERS, title.field)
        elif title.field == "tricks" and not title.subject and not has_calls:
            places[column] = Place(ALL_PLAYERS, "cards")
        elif title.is_sum and title.field:
            places[column] = Place(ALL_PLAYERS, title.field if title.subject else None)
        elif title.subject in named:
            places[column] = Place(title.subject, title.field)
        elif title.subject and not has_calls and not title.meaning:
            is_filled = any(map(is_figure, cells)) or all(map(is_blank, cells))
            if is_filled and (is_titled or title.is_name or not is_figure(title.text)):
                places[column] = Place(title.subject)
    return places
