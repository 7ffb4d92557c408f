"""The one reader and the one writer of typed numbers."""

from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.i18n import Locale, using_locale
from scorekeeper.text.numbers import HUNDREDTHS, average_text, money_text, read_number, to_units

READINGS = {
    "1000": ["1000", "1,000", "1 000", "1'000", "१,०००", " +1000 "],
    "100000": ["1,00,000", "100,000", "১,০০,০০০"],
    "1000000": ["1.000.000", "1,000,000", "10,00,000"],
    "1000.5": ["1,000.5", "1.000,5", "1000,5"],
    "1": ["1.000", "1."],
    "0.125": ["0,125", ".125"],
    "2.5": ["2.5", "2,5", "2,50", "۲٫۵"],
    "-5": ["-5", "−5", "–5", "- 5"],
}


@pytest.mark.parametrize(
    ("typed", "number"), [(typed, number) for number, ways in READINGS.items() for typed in ways]
)
def test_a_typed_number_has_one_reading(typed, number):
    assert read_number(typed) == Decimal(number)


@pytest.mark.parametrize(
    "typed", ["", "-", "nan", "inf", "1,2,3", "1,00,00", "1.2.3", "1 2", "1_000", "²", "9" * 41]
)
def test_what_is_no_number_is_not_guessed_at(typed):
    assert read_number(typed) is None


@pytest.mark.parametrize(
    ("currency", "hundredths", "text"),
    [
        ("₹", 12_500_000, "₹1,25,000"),
        ("₹", 99_900, "₹999"),
        ("Rs", -1_234_567_850, "-Rs\u00a01,23,45,678.50"),
        ("$", 12_500_000, "$125,000"),
        ("", 100_005, "1,000.05"),
    ],
)
def test_money_is_grouped_as_its_currency_is(currency, hundredths, text):
    with using_locale(Locale(currency=currency)):
        assert money_text(hundredths) == text


def test_signed_money_has_no_sign_on_nothing():
    assert [money_text(money, signed=True) for money in (600, 0, -600)] == ["+6", "0", "-6"]


@given(st.integers(-(10**12), 10**12), st.sampled_from(["", "₹", "$"]), st.booleans())
def test_money_reads_back_as_it_is_written(hundredths, currency, native_digits):
    with using_locale(Locale("ne", native_digits, currency)):
        typed = money_text(hundredths).replace(currency, "")
    assert to_units(read_number(typed), HUNDREDTHS) == hundredths


@pytest.mark.parametrize(
    ("total", "count", "text"), [(9, 4, "2.3"), (23, 20, "1.2"), (4, 3, "1.3"), (6, 3, "2.0")]
)
def test_an_average_rounds_a_half_up(total, count, text):
    assert average_text(total, count) == text
