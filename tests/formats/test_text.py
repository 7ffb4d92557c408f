import re

import pytest
from msgspec.structs import replace

from scorekeeper.formats.chat import chat_text
from scorekeeper.i18n import Locale, using_locale
from tests.formats.samples import export, marked_game
from tests.tables import REFERENCE, game_of, sheet_of


def test_the_table_shows_the_whole_game():
    text = export(marked_game(), "text").decode()
    assert text.startswith("Call Break, house rules\n24 October 2026\nChandra wins\n")
    assert re.search(r"\n2 +2/2 +2\.0 +5/4 \(-7\.5\)± +3/4 +3\.1• +2/3 \(-2\.0\)†\n", text)
    assert re.search(r"\nTotal +10\.2 +4\.6 +18\.2 +8\.2\nPlace +2nd +4th +1st +3rd\n", text)
    assert "* blind   † foul   ± adjusted   • corrected" in text
    assert "Round 2, Bikash: adjusted by -2.5" in text
    assert "Bikash -6: 4th place, 3 stakes" in text
    assert "Call 4, take 6: 4.2" in text


def test_decimal_points_line_up():
    lines = export(marked_game(), "text").decode().splitlines()
    scored = [line for line in lines[4:] if re.match(r"\d |Total", line)]
    assert len(scored) == 6
    assert len({tuple(m.start() for m in re.finditer(r"\.", line)) for line in scored}) == 1


def test_a_chat_gets_the_result_first():
    lines = chat_text(sheet_of(marked_game())).splitlines()
    assert lines[:4] == [
        "Call Break, house rules · 24 October 2026",
        "Chandra wins",
        "",
        "1st Chandra: 18.2",
    ]
    assert "Asha: 3.0, 2.0, 4.1, 3.1, -2.0" in lines
    assert lines[-1] == "Bikash -6: 4th place, 3 stakes"


def test_a_long_game_stays_short_in_a_chat():
    assert len(chat_text(sheet_of(game_of(REFERENCE * 20))).splitlines()) == 7


def test_figures_take_the_readers_digits_and_names_do_not():
    game = game_of(REFERENCE, names=("A1", "B", "C", "D"))
    with using_locale(Locale("bn", native_digits=True)):
        assert "A1: ১০.২" in chat_text(sheet_of(game))


def test_a_rule_sets_name_cannot_steer_a_terminal():
    game = game_of(REFERENCE)
    assert b"\x1b" not in export(replace(game, rules=replace(game.rules, name="\x1b[2J")), "text")


@pytest.mark.parametrize(
    ("name", "columns"),
    [("明美", 4), ("Zoe\u0308", 3), ("Jo ❤️", 5), ("Jo 👩‍👩‍👧", 5)],
    ids=["wide", "accent", "emoji", "joined emoji"],
)
def test_a_name_takes_the_columns_that_a_terminal_gives_it(name, columns):
    def heading(first):
        text = export(game_of(REFERENCE, names=(first, "B", "C", "D")), "text").decode()
        return next(line for line in text.splitlines() if line.startswith("Round"))

    assert heading(name).replace(name, "x" * columns) == heading("x" * columns)
