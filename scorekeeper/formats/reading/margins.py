"""What stands around a table: its date, its adjustments, its results, and what is left unread.

A second row of titles that contradicts the first is noticed here too.
"""

import re
from collections.abc import Sequence

from scorekeeper.errors import Refused, excerpt
from scorekeeper.formats.reading.body import Body
from scorekeeper.formats.reading.days import day_in, days_in, is_day
from scorekeeper.formats.reading.finding import Found
from scorekeeper.formats.reading.heading import ALL_PLAYERS, Heading, Place
from scorekeeper.formats.reading.lines import Line, at_line
from scorekeeper.formats.reading.table import Table
from scorekeeper.formats.reading.titles import out_of_order
from scorekeeper.formats.reading.values import SIGNS, cards_in, fields_in, is_figure
from scorekeeper.formats.reading.words import (
    SCORING,
    field_of,
    filled_in,
    is_worked_out,
    meaning_of,
    suit_of,
)
from scorekeeper.i18n import N_, _, ngettext
from scorekeeper.text.names import name_key

_KEYS = N_("Each entry is call/tricks, then points."), N_("A missed call is in brackets.")
_OUR_LINES = (*_KEYS, N_("Points by round"), N_("A question mark is a number that is not known."))
_TOLD_BY_ROUNDS = (
    N_("Partners share their points: {sides}."),
    N_("{name} played no round."),
    N_("{name} left after round {number}."),
)
_NOTES = (
    N_("Round {number}, {name}: {marks}"),
    N_("Round {number}: {problem}"),
    N_("{name} joined in round {number}, on {points}."),
    N_("{name} is left out of the result."),
)
_PENALTY = re.compile(r"(?i)(?<!bag )\bpenalty\b")  # Unlike places and money, it changes totals.
_RESULT = re.compile(r"\S+ (.+): (\S+)")  # "1st Asha: 5.1", in a chat.
_PAYMENT = re.compile(r"(.+?) [-+]?[^\s\d]{0,6} ?[\d.,]+: .+")


def read_margins(found: Found, body: Body) -> None:
    """Adds to the body's table."""
    table = body.table
    _columns(found, body)
    if text := _out_of_line(found):
        problem = _(
            "The heading's two rows do not agree at “{text}”. Check each column's titles.",
            text=excerpt(text),
        )
        table.guessed.insert(0, str(at_line(found.heading.number, problem)))
    _places(found, body)
    for cell in filter(is_day, found.heading.lines[0].cells):
        _date(table, cell)
    above = [line for line in _unread(table, found.above) if _may_matter(table, line)]
    # In a table that was turned, a line is one of the file's columns.
    columns = [line for line in body.outside if found.is_turned and line.cells[0]]
    table.unread += [_unread_column(column.cells[0]) for column in _unread(table, columns)]
    outside = [line for line in body.outside if line not in columns] + [*found.beside]
    if lines := above + _unread(table, [*found.heading.lines[1:-1], *outside]):
        table.unread.append(
            ngettext(
                "{n} line is not a round and was not read: line {line}, “{text}”.",
                "{n} lines are not rounds and were not read, starting with line {line}, “{text}”.",
                len(lines),
                line=lines[0].number,
                text=excerpt(lines[0].text),
            )
        )
    if not table.day:
        _date(table, found.sent)
    table.unread += found.unread


def _columns(found: Found, body: Body) -> None:
    titles, table = found.heading.titles, body.table
    read = {*found.heading.places, *found.heading.labels.values()}
    read -= {
        c
        for c, title in enumerate(titles)
        if _PENALTY.search(title.text) and not title.is_name and title.field == "standing"
    }
    is_long = "player" in found.heading.labels
    for column in sorted({*range(max(len(line.cells) for line in body.rows))} - read):
        title = titles[column].text if column < len(titles) else ""
        first = next(filter(None, (row.cell(column) for row in body.rows)), "")
        meaning = meaning_of(title)
        is_about_game = meaning in ("setting", "game") and (is_long or not is_figure(first))
        if not first or is_about_game or (meaning == "date" and _date(table, first)):
            continue
        if title:
            table.unread.append(_unread_column(title))
        else:
            told = _("Column {number} has no heading and was not read.", number=column + 1)
            table.unread.append(told)


def _unread_column(title: str) -> str:
    return _("The column “{title}” was not read.", title=excerpt(title))


def _out_of_line(found: Found) -> str | None:
    """A title at which a heading's two rows contradict each other."""
    heading = found.heading
    if found.across:
        return out_of_order(found.across)
    own = {c: p for c, p in heading.places.items() if p.player not in (None, ALL_PLAYERS)}
    if len(heading.lines) > 1 and own:
        return _spare_name(heading) or out_of_order(heading.titles)
    beside = (_contradiction(line, own) for line in [*found.above[-1:], *found.below[:1]])
    return next(filter(None, beside), None)


def _spare_name(heading: Heading) -> str | None:
    """A name with no titles under it, which stands where the others do."""
    upper, lower = heading.lines[0], heading.lines[-1]
    names = {name_key(place.player or "") for place in heading.places.values()}
    for column, text in enumerate(upper.cells):
        is_name = text and not (meaning_of(text) or is_day(text) or is_figure(text))
        if column and is_name and not lower.cell(column) and name_key(text) not in names:
            return text
    return None


def _contradiction(line: Line, own: dict[int, Place]) -> str | None:
    """In a line next to a whole heading, a name or a field that is not its column's."""
    cells = [
        (text, own[column]) for column, text in enumerate(line.cells) if text and column in own
    ]
    fields = [
        (text, place.field) for text, place in cells if place.field and field_of(text) in SCORING
    ]
    if len(fields) > 1:
        return next((text for text, field in fields if field_of(text) != field), None)
    players = {name_key(place.player or "") for place in own.values()}
    names = [(text, name_key(place.player or "")) for text, place in cells if not is_figure(text)]
    # Names that are not spread over the players' columns are a mere list of who played.
    is_spread = len({player for _text, player in names}) >= len({text for text, _player in names})
    if is_spread and sum(name_key(text) in players for text, _player in names) > 1:
        return next((text for text, player in names if name_key(text) != player), None)
    return None


def _places(found: Found, body: Body) -> None:
    """In our own CSV, whoever played and has no place was left out of the result."""
    table, titles = body.table, enumerate(found.heading.titles)
    places = {t.subject: body.rows[-1].cell(c) for c, t in titles if t.text.endswith(" place")}
    for seat, name in enumerate(table.names):
        has_played = any((seat, "out") not in cells for cells in table.rounds)
        if has_played and places.get(name) == "" and any(places.values()):
            table.unplaced.append(seat)


def _date(table: Table, text: str) -> bool:
    """Whether the text gave the date, or a warning about it."""
    try:
        day = day_in(text)
    except Refused as doubt:
        table.unread.append(str(doubt))
        return True
    if day and table.day and day != table.day:
        table.unread.append(
            _("The date “{text}” was not read: the sheet has another.", text=excerpt(text))
        )
    table.day = table.day or day
    return day is not None


def _has_more_figures(dated: str) -> bool:
    day, _days = days_in(dated) or ("", None)
    return any(map(is_figure, re.split(r"[\s,;]+", dated[:400].replace(day, " "))))


def _may_matter(table: Table, line: Line) -> bool:
    """Titles are expected above a table, and need no warning unless they may hold more."""
    label, _colon, rest = line.text.partition(":" if ":" in line.text else " ")
    words = [word.strip(":,") for word in name_key(line.text[:400]).split()]
    is_named = any({*name_key(name).split()} <= {*words} for name in table.names)
    is_about = is_named or field_of(line.cells[0]) in ("points", "total")
    figures = sum(map(is_figure, line.cells if days_in(line.text) else words))
    if figures > 1 or (is_about and any(map(is_figure, words))):
        return True
    return meaning_of(label) == "date" if rest else line.text.endswith(":")  # A list left empty.


def _unread(table: Table, lines: Sequence[Line]) -> list[Line]:
    seats = {name_key(name): seat for seat, name in enumerate(table.names)}
    left, scores_in, is_ours, is_money = [], None, False, False
    for line in lines:
        text = line.text
        named = [seats[key] for cell in line.cells if (key := name_key(cell)) in seats]
        columns = [c for c, cell in enumerate(line.cells) if field_of(cell) in ("points", "total")]
        result, payment = (pattern.fullmatch(text[:400]) for pattern in (_RESULT, _PAYMENT))
        if len(named) == 1 and is_figure(line.cell(scores_in)):
            table.totals.append((len(table.rounds), {(named[0], "total"): line.cell(scores_in)}))
        elif columns and len(line.cells) > 1 and not any(map(is_figure, line.cells)):
            scores_in = columns[-1]  # It heads a list of results.
        elif _note(table, seats, text):
            continue
        elif result and name_key(result[1]) in seats and is_figure(result[2]):
            seat = seats[name_key(result[1])]
            table.totals.append((len(table.rounds), {(seat, "total"): result[2]}))
        elif _is_key(text) or any(filled_in(ours, text) for ours in _TOLD_BY_ROUNDS):
            is_ours = True
        elif is_ours and meaning_of(text) == "setting":
            break  # The rules, in words.
        elif meaning_of(next(filter(None, line.cells))) == "standing" and not _PENALTY.search(text):
            is_money = True
        elif not (is_money and payment) and (not _date(table, text) or _has_more_figures(text)):
            left.append(line)
    return left


def _is_key(text: str) -> bool:
    sentences = re.split(r"(?<=[.।]) ", text)
    signs = re.split(rf"(?:^| )[{''.join(SIGNS)}] ", text)
    return all(any(filled_in(ours, s) is not None for ours in _OUR_LINES) for s in sentences) or (
        not signs[0] and all(field_of(word) or is_worked_out(word) for word in signs[1:])
    )


def _note(table: Table, seats: dict[str, int], text: str) -> bool:
    """Takes in a note of ours, such as "Round 2, Asha: adjusted by -2.5" or "Round 3: 5 cards"."""
    note = next(filter(None, (filled_in(ours, text) for ours in _NOTES)), {})
    seat, number = seats.get(name_key(note.get("name", ""))), int(note.get("number", 0))
    cells = table.rounds[number - 1] if 0 < number <= len(table.rounds) else {}
    if "marks" in note:
        # It names whoever sat there then, who may have left the table since.
        signed = (s for s, field in cells if field == "adjusted" and (s, "adjust") not in cells)
        seat = next(signed, None) if seat is None else seat
        marks = dict(fields_in(note["marks"], "marks", is_sum=False))
        if not cells or seat is None or "remark" in marks:
            return not marks
        cells |= {(seat, field): value for field, value in marks.items()}
    elif "problem" in note:
        said = note["problem"]
        dealt = {"cards": cards_in(said), "trumps": suit_of(said.split(", ")[-1])}
        cells |= {(None, field): value for field, value in dealt.items() if value}
        return bool(cells) and any(dealt.values())
    elif seat is None:
        return False
    elif number:
        # Whoever joined may have moved since, and so head a column that was played from the start.
        for earlier in table.rounds[: number - 1]:
            if (seat, "tricks") not in earlier and (seat, "call") not in earlier:
                earlier[seat, "out"] = "yes"
    else:
        table.unplaced.append(seat)
    return True
