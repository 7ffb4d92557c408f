from datetime import date, timedelta

import pytest

from scorekeeper.game.stakes import worst_case
from scorekeeper.i18n import Locale, using_locale
from scorekeeper.rules import from_mapping
from scorekeeper.text.currency import default_currency
from scorekeeper.text.dates import EARLIEST, LATEST, day_from, day_parts, day_text
from scorekeeper.text.numbers import money_text

BIKRAM = Locale("ne", native_digits=True, bikram_sambat=True)


def test_bikram_sambat():
    with using_locale(BIKRAM):
        assert day_text(date(2026, 4, 14)) == "१ वैशाख २०८३"  # New Year's Day.
        assert [day_from(*day_parts(day)) for day in (EARLIEST, LATEST)] == [EARLIEST, LATEST]
        assert day_from(2083, 1, 33) is day_from(2200, 1, 1) is None
        assert day_text(date(2100, 1, 1)).endswith("२१००")


@pytest.mark.parametrize(
    ("region", "language", "hours", "sign"),
    [
        ("NP", "ne", 5.75, "Rs"),
        ("IN", "en", -8, "₹"),
        ("US", "en", 5.75, "Rs"),
        ("GB", "en", 6, "৳"),
        ("US", "ne", -5, "$"),
        ("", "bn", 1, "৳"),
        ("IN", "en", 5.75, "Rs"),
        ("AU", "en", 5.75, "Rs"),
        ("US", "en", 5, "Rs"),
        ("JP", "en", 9, "¥"),
        ("US", "en", 9, "¥"),
        ("KR", "en", 9, "KRW"),
        ("NP", "ne", 9, "Rs"),
        ("BD", "bn", 5.5, "₹"),
        ("IN", "bn", 6, "৳"),
        ("LK", "en", 5.5, "Rs"),
        ("BT", "en", 6, "Nu."),
        ("GB", "en", 0, "£"),
        ("BR", "en", -3, "R$"),
        ("PE", "en", -5, "$"),
        ("PE", "ne", -5, "Rs"),
    ],
)
def test_the_default_currency(region, language, hours, sign):
    assert default_currency(region, language, timedelta(hours=hours)) == sign


def test_an_amount_carries_its_sign():
    with using_locale(Locale(currency="Rs")):
        assert money_text(6000, signed=True) == "+Rs\xa060"
    with using_locale(Locale("bn", True, "৳")):
        assert money_text(-250) == "-৳২.৫০"


def test_a_game_for_50_can_cost_600():
    stakes = from_mapping({"stakes": {"stake": 50}}).stakes
    assert worst_case(stakes, 4) == 600_00
    assert from_mapping({"stakes": {"by_place": [1, 2]}}).stakes.payments(5) == (1, 2, 2, 2)
