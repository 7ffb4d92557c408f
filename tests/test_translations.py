"""The catalogues against the source. After changing a message, run `python -m tests.catalogues`."""

import gettext
import io
import re
from string import Formatter

import pytest
from babel import Locale
from babel.messages import Catalog

from scorekeeper.i18n import LOCALES
from tests import catalogues
from tests.catalogues import TRANSLATED, forms, path_of, source_messages

RUN_THE_TOOL = "Run `python -m tests.catalogues`, and translate what it lists."
SCRIPTS = {"ne": "[\u0900-\u097f]", "hi": "[\u0900-\u097f]", "bn": "[\u0980-\u09ff]"}
# Digits that are typed into a file or a command, or are part of a name.
LITERALS = re.compile(r"UTF-\d+|Windows-1252|192\.168\.1\.20|= 0\.1")


@pytest.fixture(scope="module", params=TRANSLATED)
def language(request):
    return request.param


@pytest.fixture(scope="module")
def catalogue(language):
    return catalogues.read(language)


@pytest.fixture(scope="module")
def pairs(catalogue):
    """Each translated form, after the English."""
    return [(forms(m.id)[0], text) for m in catalogue if m.id for text in forms(m.string) if text]


def fields(text):
    return {field[1:] for field in Formatter().parse(text) if field[1] is not None}


def words(text):
    return re.findall(r"[^\W\d]{3,}", re.sub(r"{\w+}", "", text))


def test_each_language_has_a_catalogue_and_each_catalogue_a_language():
    assert {path.parts[-3] for path in LOCALES.glob("*/*/*.[pm]o")} == set(TRANSLATED)


def test_the_catalogue_holds_the_messages_of_the_source_and_no_others(catalogue):
    held = {message.id for message in catalogue if message.id} | set(catalogue.obsolete)
    assert held == set(source_messages()), RUN_THE_TOOL


def test_no_translation_is_missing_or_fuzzy(catalogue):
    assert catalogues.unfinished(catalogue) == []


def test_the_compiled_file_is_that_of_the_catalogue(language, catalogue):
    held = {message.id: () for message in catalogue if message.id}
    compiled = catalogues.mo_bytes(catalogues.updated(catalogues.read(language), language, held))
    assert path_of(language, ".mo").read_bytes() == compiled, RUN_THE_TOOL


def test_placeholders_are_those_of_the_english(pairs):
    assert [text for english, text in pairs if fields(text) != fields(english)] == []


def test_words_are_in_the_script_of_the_language(language, pairs):
    script = re.compile(SCRIPTS[language])
    assert [text for english, text in pairs if words(english) and not script.search(text)] == []


def test_digits_are_left_to_the_setting(pairs):
    assert [text for _english, text in pairs if re.search(r"\d", LITERALS.sub("", text))] == []


def test_the_plural_rule_is_that_of_cldr(language, catalogue):
    written = gettext.c2py(catalogue.plural_expr)
    compiled = gettext.GNUTranslations(io.BytesIO(path_of(language, ".mo").read_bytes())).plural
    expected = [["one", "other"].index(Locale(language).plural_form(n)) for n in range(200)]
    assert catalogue.num_plurals == 2
    assert list(map(written, range(200))) == list(map(compiled, range(200))) == expected


def test_the_tool_finds_every_way_of_marking_a_message(tmp_path):
    (tmp_path / "screen.py").write_text(
        'LABEL = N_("Deal")\n'
        '_(LABEL), _("Two " "pieces"), print("Not for people")\n'
        "f\"{_('In braces')}\"\n"
        'ngettext("{n} trick", "{n} tricks", 2)\n'
    )
    found = source_messages(tmp_path)
    assert list(found) == ["Deal", "Two pieces", "In braces", ("{n} trick", "{n} tricks")]


def test_the_tool_keeps_translations_flags_reworded_ones_and_drops_the_rest():
    old = Catalog("hi")
    for english, hindi in {"Call": "कॉल", "Add a player": "खिलाड़ी जोड़ें", "Gone": "गया"}.items():
        old.add(english, hindi)
    new = catalogues.updated(old, "hi", dict.fromkeys(["Call", "Add one player", "Stakes"], ()))

    assert catalogues.unfinished(new) == ["Add one player", "Stakes"]
    assert new["Add one player"].string == "खिलाड़ी जोड़ें"
    assert b"Gone" not in catalogues.po_bytes(new)
    spoken = gettext.GNUTranslations(io.BytesIO(catalogues.mo_bytes(new))).gettext
    assert [spoken("Call"), spoken("Add one player")] == ["कॉल", "Add one player"]
