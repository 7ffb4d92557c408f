"""Random games come back from every layout, and from every table that we write."""

import io
import random
from datetime import date

import openpyxl
import pytest
from msgspec.structs import replace

from scorekeeper.errors import Refused
from scorekeeper.formats.chat import chat_text
from scorekeeper.formats.exports import HISTORY_FORMATS
from scorekeeper.game.legality import check_game
from scorekeeper.game.model import Round
from scorekeeper.game.points_only import scores_alone
from scorekeeper.i18n import LANGUAGES, Locale, using_locale
from scorekeeper.rules import PRESETS, Rules
from scorekeeper.text.dates import day_of
from tests.formats import layouts
from tests.formats.samples import (
    AWKWARD_NAMES,
    URDU_NAMES,
    bagged_game,
    export,
    marked_game,
    outright_game,
    read_sheet,
)
from tests.tables import NAMES, REFERENCE, game_of, random_game, sheet_of

SEPARATORS = [",", ";", "\t", "|", "xlsx"]
each_language = pytest.mark.parametrize("language", LANGUAGES)


def unmarked(seed):
    game = random_game(seed)
    return replace(
        game, rounds=tuple(Round(r.calls, r.tricks, out=r.out, cards=r.cards) for r in game.rounds)
    )


def written(layout, game, language, separator, seed):
    with using_locale(Locale(language, native_digits=seed % 2)):
        return layouts.saved(layout(sheet_of(game)), separator)


@each_language
@pytest.mark.parametrize("layout", layouts.WHOLE)
def test_any_game_in_any_layout(layout, language):
    for separator in SEPARATORS * 2:
        seed = random.Random(f"{layout.__name__}{language}{separator}").randrange(10_000)
        game = unmarked(seed)
        read = read_sheet(written(layout, game, language, separator, seed), game.rules)
        assert (read.sheet.names, read.sheet.game.rounds) == (sheet_of(game).names, game.rounds), (
            seed
        )
        assert read.warnings == [], seed


@each_language
@pytest.mark.parametrize("layout", layouts.BY_POINTS)
def test_points_alone_keep_their_totals_and_nothing_is_guessed(layout, language):
    seeds = random.Random(f"{layout.__name__}{language}").sample(range(10_000), 25)
    for seed, separator in zip(seeds, SEPARATORS * 5, strict=True):
        if not scores_alone((game := unmarked(seed)).rules):
            continue
        read = read_sheet(written(layout, game, language, separator, seed), game.rules)
        check_game(read.sheet.game)
        assert (read.sheet.tally.totals, read.warnings) == (sheet_of(game).tally.totals, []), seed
        for ours, real in zip(read.sheet.game.rounds, game.rounds, strict=True):
            pairs = zip(ours.calls + ours.tricks, real.calls + real.tricks, strict=True)
            assert all(number in (None, truth) for number, truth in pairs), seed


def saved_as_csv(game):
    tab = openpyxl.load_workbook(io.BytesIO(export(game, "xlsx"))).worksheets[0]
    return layouts.saved(tab.values)


OURS = {
    "xlsx": lambda game: export(game, "xlsx"),
    "xlsx saved as csv": saved_as_csv,
    "text": lambda game: export(game, "text"),
    "history": lambda game: HISTORY_FORMATS["csv"].write([sheet_of(game)]),
    "history as xlsx": lambda game: HISTORY_FORMATS["xlsx"].write([sheet_of(game)]),
}


def with_open_numbers():
    (round,) = read_sheet(b"Asha,Bikash,Chandra,Dipa\n3.2,-4,-5,2.1", Rules()).sheet.game.rounds
    return game_of([replace(round, adjust=(0, 15, 0, 0))])


@each_language
@pytest.mark.parametrize("form", OURS)
def test_what_we_write_comes_back_with_its_marks_and_date(form, language):
    seeds = random.Random(form + language).sample(range(10_000), 6)
    games = [marked_game(), marked_game(AWKWARD_NAMES), with_open_numbers()]
    games += [bagged_game(), outright_game()]
    games += [make(URDU_NAMES) for make in (marked_game, bagged_game, outright_game)]
    for number, game in enumerate([*games, *map(random_game, seeds)]):
        game = replace(game, dated=marked_game().when)
        locale = Locale(language, number % 2, "Rs", bikram_sambat=language == "ne" and number % 3)
        with using_locale(locale):
            data = OURS[form](game)
        read = read_sheet(data, game.rules)
        assert (read.sheet.names, read.sheet.game.rounds) == (sheet_of(game).names, game.rounds), (
            number
        )
        assert (day_of(read.sheet.game.when), read.warnings) == (date(2026, 10, 24), []), number


@pytest.mark.parametrize("seed", [49, 57, 1251, *range(40)])
def test_the_rules_below_our_text_table_never_pass_for_a_table(seed):
    game = random_game(seed)
    read = read_sheet(export(game, "text"), game.rules)
    assert (read.sheet.game.rounds, read.warnings) == (game.rounds, [])


def test_open_numbers_come_back_from_our_csv():
    game = with_open_numbers()
    assert read_sheet(export(game, "csv"), game.rules).sheet.game.rounds == game.rounds


@each_language
@pytest.mark.parametrize("stakes", [False, True])
@pytest.mark.parametrize("names", [NAMES[:4], URDU_NAMES])
def test_a_chat_message_comes_back_by_its_points(names, stakes, language):
    sheet = sheet_of(game_of(REFERENCE, {"stakes": {"on": stakes}}, names))
    with using_locale(Locale(language, native_digits=True)):
        read = read_sheet(chat_text(sheet).encode(), Rules())
    totals = dict(zip(read.sheet.names, read.sheet.tally.totals, strict=True))
    assert totals == dict(zip(sheet.names, sheet.tally.totals, strict=True))
    assert read.warnings == []


@each_language
def test_a_chat_message_with_a_bag_penalty_is_refused_for_its_missing_calls(language):
    game = bagged_game(URDU_NAMES)
    with using_locale(Locale(language)):
        text = chat_text(sheet_of(game))
    with pytest.raises(Refused, match="the calls and tricks are needed"):
        read_sheet(text.encode(), game.rules)


@each_language
def test_a_chat_message_with_only_the_result_is_not_read_as_a_round(language):
    sheet = sheet_of(game_of(REFERENCE * 3, {"end": {"rounds": 15}}))
    with using_locale(Locale(language)):
        text = chat_text(sheet)
    with pytest.raises(Refused, match="No heading with rounds below it"):
        read_sheet(text.encode(), Rules())


def test_a_chat_message_of_partners_is_refused_for_its_missing_calls():
    with pytest.raises(Refused, match="the calls and tricks are needed"):
        read_sheet(b"Asha & Chandra: 61, -40\nBikash & Dipa: 52, 70", PRESETS["spades"])


def test_a_history_of_two_games_is_refused_where_the_second_starts():
    sheets = [sheet_of(game_of(REFERENCE)), sheet_of(game_of(REFERENCE, names="WXYZ"))]
    with pytest.raises(Refused, match="Line 22: A second game"):
        read_sheet(HISTORY_FORMATS["csv"].write(sheets), Rules())
