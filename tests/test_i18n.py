"""What a reader gets in each language: plurals, digits, the summary, messages and sheets."""

import asyncio
import io
import re

import openpyxl
import pypdf
import pytest

from scorekeeper.errors import Refused
from scorekeeper.formats.chat import chat_text
from scorekeeper.formats.exports import FORMATS
from scorekeeper.i18n import Locale, _, best_language, digits, ngettext, using_locale
from scorekeeper.present.summary import brief, summary
from scorekeeper.rules import from_mapping
from tests.catalogues import TRANSLATED
from tests.formats.samples import read_sheet
from tests.tables import REFERENCE, game_of, random_game, sheet_of

# With these, any Latin letter on a sheet is a word that was not translated.
NAMES = ("आशा", "বিকাশ", "चन्द्र", "দীপা")
ENGLISH_OR_ITS_DIGITS = re.compile("[A-Za-z0-9]+")
each_language = pytest.mark.parametrize("language", TRANSLATED)


@pytest.fixture(scope="module")
def sheet():
    return sheet_of(game_of(REFERENCE, {"stakes": {"on": True}}, NAMES))


def test_the_first_language_of_the_device_that_we_speak_is_chosen():
    assert best_language(["mai", "ne", "en"]) == "ne"
    assert best_language(["fr"]) == best_language([]) == "en"


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", ["0 games added.", "1 game added.", "2 games added."]),
        ("ne", ["० खेल थपिए।", "१ खेल थपियो।", "२ खेल थपिए।"]),
        ("hi", ["० गेम जोड़ा गया।", "१ गेम जोड़ा गया।", "२ गेम जोड़े गए।"]),
        ("bn", ["০টি গেম যোগ হয়েছে।", "১টি গেম যোগ হয়েছে।", "২টি গেম যোগ হয়েছে।"]),
    ],
)
def test_plurals(language, expected):
    with using_locale(Locale(language, native_digits=True)):
        assert [ngettext("{n} game added.", "{n} games added.", n) for n in range(3)] == expected


def test_native_digits_are_a_choice_and_leave_names_alone():
    with using_locale(Locale("bn")):
        assert digits("-10.2") == "-10.2"
    with using_locale(Locale("bn", native_digits=True)):
        assert digits("-10.2") == "-১০.২"
        assert _("{name} total {points}", name="Ram 2", points=7) == "Ram 2 মোট ৭"


def test_two_phones_are_spoken_to_at_once():
    async def ask(language):
        with using_locale(Locale(language)):
            await asyncio.sleep(0)
            return _("Tricks")

    async def all_of_them():
        return await asyncio.gather(*map(ask, ["ne", "hi", "bn", "en"]))

    assert asyncio.run(all_of_them()) == ["हात", "हाथ", "পিঠ", "Tricks"]


@pytest.mark.parametrize(
    ("locale", "example"),
    [
        (Locale("ne"), "कल 4, हात 6: 4.2"),
        (Locale("hi", native_digits=True), "कॉल ४, हाथ ६: ४.२"),
        (Locale("bn", native_digits=True), "কল ৪, পিঠ ৬: ৪.২"),
    ],
)
def test_the_worked_example_of_the_summary(locale, example):
    with using_locale(locale):
        assert example in [line for topic in summary(from_mapping({})) for line in topic.examples]


@each_language
def test_no_summary_has_english_left_in_it(language):
    for game in (random_game(seed, rounds=0) for seed in range(40)):
        with using_locale(Locale(language, native_digits=True)):
            topics = summary(game.rules, game.seats)
            told = [brief(game.rules), *(f"{topic.heading} {topic.text()}" for topic in topics)]
        assert ENGLISH_OR_ITS_DIGITS.findall(" ".join(told)) == []


@pytest.mark.parametrize(
    ("language", "message"),
    [
        ("ne", "राउन्ड १: जम्मा हात १४ भयो, १३ हुनुपर्छ।"),
        ("hi", "राउंड १: कुल हाथ १४ हैं, १३ होने चाहिए।"),
        ("bn", "রাউন্ড ১: মোট পিঠ ১৪, ১৩ হওয়ার কথা।"),
    ],
)
def test_a_refusal(language, message):
    wrong = b"Round,A call,A tricks,B call,B tricks\n1,5,7,5,7\n"
    with using_locale(Locale(language, native_digits=True)), pytest.raises(Refused) as refusal:
        read_sheet(wrong, from_mapping({}))
    assert str(refusal.value).startswith(message)
    assert ENGLISH_OR_ITS_DIGITS.findall(str(refusal.value)) == []


@each_language
def test_the_text_sheets_have_no_english_left_in_them(language, sheet):
    with using_locale(Locale(language, native_digits=True)):
        for text in (chat_text(sheet), FORMATS["text"].write(sheet).decode()):
            assert ENGLISH_OR_ITS_DIGITS.findall(text) == []
            assert digits("13.2") in text


@each_language
def test_a_workbook_is_translated_and_its_numbers_stay_numbers(language, sheet):
    with using_locale(Locale(language, native_digits=True)):
        book = openpyxl.load_workbook(io.BytesIO(FORMATS["xlsx"].write(sheet)))
    values = [value for page in book for row in page.values for value in row]
    texts = [*book.sheetnames, *(value for value in values if isinstance(value, str))]
    assert ENGLISH_OR_ITS_DIGITS.findall(" ".join(texts)) == []
    assert 13.2 in values


@each_language
def test_a_pdf_is_translated(language, sheet):
    with using_locale(Locale(language, native_digits=True)):
        pages = pypdf.PdfReader(io.BytesIO(FORMATS["pdf"].write(sheet))).pages
        text = " ".join(page.extract_text() for page in pages)
        assert digits("13.2") in text
    assert re.findall("[A-Za-z]{3,}", text) == []


@each_language
@pytest.mark.parametrize("key", ["csv", "json"])
def test_files_for_programs_stay_english(language, key, sheet):
    english = FORMATS[key].write(sheet)
    with using_locale(Locale(language, native_digits=True)):
        assert FORMATS[key].write(sheet) == english
