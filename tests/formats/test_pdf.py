import io
import random
import re
import subprocess
import sys

import pytest
from pypdf import PdfReader

from scorekeeper.formats.exports import FORMATS
from scorekeeper.formats.pdf.paper import Paper, Type
from scorekeeper.formats.pdf.sheets import blank_pdf
from scorekeeper.i18n import Locale, using_locale
from scorekeeper.rules import PRESETS, from_mapping
from tests.formats.samples import export, marked_game
from tests.tables import NAMES, REFERENCE, game_of, play_random, random_game, sheet_of

BODY = Type(10)


def pages(data):
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(data)).pages]


def embedded(data):
    fonts = PdfReader(io.BytesIO(data)).pages[0]["/Resources"]["/Font"].values()
    return " ".join(font.get_object()["/BaseFont"] for font in fonts)


def test_a_game_is_one_page_of_real_text():
    (text,) = pages(export(marked_game(), "pdf"))
    for part in (
        *("24 October 2026", "Chandra wins", "Total 10.2 4.6 18.2 8.2", "Place 2nd 4th 1st 3rd"),
        *("† foul", "Round 2, Bikash: adjusted by -2.5", "-6: 4th place, 3 stakes"),
        "Call 4, take 6: 4.2",
        "Chandra Asha Dipa Bikash",  # The chart's lines, from the top.
    ):
        assert part in text


def test_every_page_of_a_long_game_has_the_heading():
    scored = [t for t in pages(export(game_of(REFERENCE * 20), "pdf")) if "3.0" in t]
    assert len(scored) > 2
    assert all("Asha Bikash Chandra Dipa Round Call" in text for text in scored)


@pytest.mark.parametrize("rounds", range(28, 36))
def test_the_totals_never_stand_alone(rounds):
    texts = pages(export(game_of(REFERENCE[:1] * rounds), "pdf"))
    assert next(text for text in texts if "Total" in text).count(f"{rounds} 3 3 3.0") == 1


def test_each_script_brings_its_font_and_no_other():
    data = export(game_of(REFERENCE, names=("लक्ष्मी", "ஸ்ரீ", "علی", "Dipa")), "pdf")
    assert all(script in embedded(data) for script in ("Devanagari", "Tamil", "Arabic"))
    assert "Bengali" not in embedded(data)


@pytest.mark.parametrize("joined", ["क्ष", "ক্ষ", "ક્ષ", "ക്ക", "لا"])
def test_letters_are_shaped_into_conjuncts(joined):
    paper = Paper("")
    apart = paper.width(joined[0], BODY) + paper.width(joined[-1], BODY)
    assert paper.width(joined, BODY) < 0.95 * apart


def test_a_joiner_stays_in_the_font_of_its_letters():
    paper = Paper("नाम")
    assert paper.width("ന്\u200d", BODY) == pytest.approx(paper.width("ൻ", BODY))


def test_native_digits_are_printed():
    with using_locale(Locale("bn", native_digits=True)):
        assert "১৩.২" in pages(export(game_of(REFERENCE), "pdf"))[0]


def test_an_emoji_is_drawn_and_its_font_comes_only_with_one():
    assert "Emoji" in embedded(export(game_of(REFERENCE, names=("Jo 🌸", *NAMES[1:4])), "pdf"))
    assert "Emoji" not in embedded(export(marked_game(), "pdf"))
    paper = Paper("")
    for joined in ("👍🏽", "👩\u200d👩\u200d👧", "🇳🇵"):
        assert paper.width(joined, BODY) == pytest.approx(paper.width("👍", BODY))


@pytest.mark.parametrize("seats", [6, 10])
def test_a_name_is_set_smaller_and_not_broken_in_two(seats):
    names = ("Chandrashekhar", "Venkatanarasimharaju", *NAMES[2:seats])
    text, *_more = pages(export(game_of((), PRESETS["kachuful"], names), "pdf"))
    assert " ".join(names) in text


def test_odd_names_print_quietly(caplog, recwarn):
    (text,) = pages(export(game_of(REFERENCE, names=("{nb}", "**x**", "Ram 😀", "李")), "pdf"))
    assert "{nb} **x** Ram 😀 ?" in text
    assert not [record for record in caplog.records if record.levelname != "INFO"]
    # The fonts of papers that other tests only measure with are collected at any time.
    assert not [warning for warning in recwarn if warning.category is not ResourceWarning]


@pytest.mark.parametrize("name", ["W" * 60, "श्री" * 15, "Anna Purna " * 5])
def test_a_long_name_wraps_whole_inside_its_column(name):
    paper = Paper("")
    lines = paper.wrap(name, BODY, 24)
    assert "".join(lines).replace(" ", "") == name.replace(" ", "")
    assert all(paper.width(line, BODY) <= 24.1 and line[0] in "WशAP" for line in lines)


@pytest.mark.parametrize("seats", range(2, 7))
@pytest.mark.parametrize("preset", PRESETS)
def test_a_blank_sheet_has_its_table_on_one_page_and_the_rules(preset, seats):
    rules = PRESETS[preset]
    text, *more = pages(blank_pdf(rules, ["Asha", *[""] * (seats - 1)]))
    call = "Bid" if preset in ("wizard", "spades") else "Call"
    assert text.count(f"{call} Tricks Points") == seats
    assert all(part in text for part in ("Asha", "Date", "Total"))
    calls = "bids" if preset in ("spades", "wizard") else "calls"
    assert f"Each player {calls}" in [text, *more][-1]
    assert rules.deal.changes or ("1 2 3 4 5" in text and not more)


@pytest.mark.parametrize(
    ("preset", "word", "other"),
    [("spades", "Bid", "call"), ("wizard", "Bid", "call"), ("kachuful", "Call", "bid")],
)
def test_a_sheet_has_its_games_word_for_a_call(preset, word, other):
    rules = PRESETS[preset]
    game = play_random(random.Random(1), game_of(rules=rules), 3)
    for data in (blank_pdf(rules, NAMES[:4]), FORMATS["pdf"].write(sheet_of(game))):
        text = " ".join(pages(data))
        assert len(re.findall(rf"{word}\s+Tricks", text)) == 4
        assert other not in text.lower()


def test_a_blank_sheet_has_a_row_for_every_round():
    texts = pages(blank_pdf(from_mapping({"end": {"rounds": 40}}), NAMES[:6]))
    assert "39 40 Total" in texts[1]


def test_ten_seats_with_every_rule_are_written():
    game = next(game for game in map(random_game, range(50)) if game.seats == len(NAMES))
    assert " ".join(sheet_of(game).names) in pages(export(game, "pdf"))[0]


def test_pillow_is_not_needed():
    code = (
        "import sys; sys.modules['PIL'] = None;"
        "from scorekeeper.formats.pdf.sheets import blank_pdf; from scorekeeper.rules import Rules;"
        "sys.stdout.buffer.write(blank_pdf(Rules(), ['Asha', '\\u0930']))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True)
    assert "Asha" in pages(done.stdout)[0]
