"""Whatever the names, and whichever cell is spoilt: the right game, or a word about that place."""

import random
from functools import cache

import pytest

from scorekeeper.errors import Refused
from scorekeeper.formats.reading.choosing import SheetFile
from scorekeeper.game.model import put
from scorekeeper.game.points_only import scores_alone
from scorekeeper.i18n import LANGUAGES, Locale, _, using_locale
from tests.formats import layouts
from tests.formats.test_reading_back import unmarked
from tests.tables import NAMES, REFERENCE, game_of, sheet_of

LAYOUTS = *layouts.WHOLE, *layouts.BY_POINTS
TITLES = "Round", "Name", "Call", "Tricks", "Points", "Total", "Place", "Money", "Date", "Cards"
EVERYDAY = "Kul", "Jamma", "Sum", "Hand", "Deal", "Won", "Dealer", "Winner", "Final", "Rank"
GOOD = sheet_of(game_of(REFERENCE))


def games_in(rows, rules):
    """The names and the points of each reading that stands."""
    verdict = SheetFile(layouts.saved(rows)).verdict(rules)
    assert verdict.standing, (verdict.problem, rows)
    return [points_of(one.sheet) for one in verdict.standing]


def points_of(sheet):
    return sheet.names, [row.points for row in sheet.tally.rows]


def titles_as_names():
    found = set(EVERYDAY)
    for language in LANGUAGES:
        with using_locale(Locale(language)):
            found.update(_(title) for title in TITLES)
    return sorted(found)


@pytest.mark.parametrize("layout", [*LAYOUTS, layouts.subtotals])
def test_any_game_with_a_name_that_is_a_title(layout):
    for name in titles_as_names():
        rng = random.Random(f"{layout.__name__}{name}")
        game = unmarked(seed := rng.randrange(10_000))
        if layout not in layouts.WHOLE and not scores_alone(game.rules):
            continue
        names = list(NAMES[: game.seats])
        names[rng.randrange(game.seats)] = name
        sheet = sheet_of(game_of(game.rounds, game.rules, names))
        with using_locale(Locale(rng.choice(list(LANGUAGES)))):
            if name in map(_, TITLES):
                continue  # The same word twice in one heading cannot be told apart.
            rows = layout(sheet)
        assert points_of(sheet) in games_in(rows, game.rules), (name, seed)


def told_about(rows):
    """None for the right game, and else all that is said."""
    try:
        imported = SheetFile(layouts.saved(rows)).verdict(GOOD.game.rules).unasked()
    except Refused as refusal:
        return str(refusal)
    return None if points_of(imported.sheet) == points_of(GOOD) else " ".join(imported.warnings)


@cache
def with_another_round(layout):
    """The good sheet with each round in turn replaced by each other, and that round's index."""
    rounds = GOOD.game.rounds
    return [
        (index, layout(sheet_of(game_of(put(rounds, index, other)))))
        for index, round in enumerate(rounds)
        for other in rounds
        if other != round
    ]


def places_of(layout, row, column):
    """The line, round and player of each figure that moves when this cell does."""
    plain = layout(GOOD)[row][column]
    moved = (index for index, rows in with_another_round(layout) if rows[row][column] != plain)
    return {f"ine {row + 1}", *(f"ound {index + 1}" for index in moved)}


@pytest.mark.parametrize("spoilt", ["", "x", "77", "9"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_one_spoilt_figure(layout, spoilt):
    good = layout(GOOD)
    for row, cells in enumerate(good):
        for column, cell in enumerate(cells):
            if not cell.lstrip("-")[:1].isdigit():
                continue
            rows = [list(each) for each in good]
            rows[row][column] = spoilt
            if (told := told_about(rows)) is not None:
                is_label = not column or not row
                places = places_of(layout, row, column) | {f"olumn {column + 1}"}
                places |= {f"ound {cell}"} if is_label else set()
                names = [n for n in GOOD.names if n in (good[0][column], cells[0])]
                places |= {f"Total, {name}" for name in names}
                assert any(place in told for place in places), (row, column, told)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_one_lost_name(layout):
    good = layout(GOOD)
    for row, cells in enumerate(good):
        for column in [at for at, cell in enumerate(cells) if cell.startswith(GOOD.names)]:
            rows = [list(each) for each in good]
            rows[row][column] = ""
            name = cells[column].split()[0]
            if (told := told_about(rows)) is not None:
                places = name, f"ine {row + 1}", f"olumn {column + 1}"
                assert any(place in told for place in places), (row, column, told)


@pytest.mark.parametrize(
    "layout", [layouts.titled, layouts.merged_names, layouts.one_cell, layouts.points_only]
)
def test_one_emptied_column(layout):
    good = layout(GOOD)
    each = (len(good[0]) - 1) // len(GOOD.names)
    for column in range(1, len(good[0])):
        rows = [
            [
                cell if at != column or not cells[0].isdigit() else ""
                for at, cell in enumerate(cells)
            ]
            for cells in good
        ]
        told = told_about(rows)
        assert told is None or GOOD.names[(column - 1) // each] in told, (column, told)
