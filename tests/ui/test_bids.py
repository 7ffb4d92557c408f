"""Games of bids have the word in every language, and leave what the user typed as it is."""

import re

import pytest

from scorekeeper.errors import Refused
from scorekeeper.game import attendance
from scorekeeper.game.legality import check_table
from scorekeeper.game.outlook import outlook_of
from scorekeeper.i18n import Locale, _, using_locale
from scorekeeper.present.outlook_words import what_it_takes
from scorekeeper.rules import from_mapping
from tests.tables import NAMES, game_of, sheet_of, tap
from tests.ui.apps import asynchronous, open_with
from tests.ui.test_who_played import seen

LIKE_CALLS = ("Callum", "call me", "कला", "কলি")
SPADES = from_mapping({"based_on": "spades", "name": "Callers"})
CALL = re.compile("call|कल|कॉल|কল", re.IGNORECASE)
TYPED = re.compile("|".join([*LIKE_CALLS, "Callers"]))
CHANGED = re.compile("Bidum|bid me|बिडा|বিডি|Bidders|Biders")


@pytest.mark.parametrize("language", ["en", "ne", "hi", "bn"])
@asynchronous
async def test_a_game_with_a_nil_never_says_call(tmp_path, language):
    game = game_of([((0, 4, 5, 3), (0, 5, 5, 3))], SPADES, LIKE_CALLS)
    app = await open_with(tmp_path, tap(game, 0, 4, 5, 3, 0))
    await app.session.change_settings(language=language)
    await app.settle()
    shown = [*app.read(), *seen(app)]
    with using_locale(Locale(language)):
        steps = _("Table display"), _("Back")
        shown.append(sheet_of(game).line(0).why([0, 2]))
    for step in steps:
        await app.tap(step)
        shown += [*app.read(), *seen(app)]
    assert any("कला" in line for line in shown)
    assert [
        line for line in shown if CALL.search(TYPED.sub("", line)) or CHANGED.search(line)
    ] == []


def test_what_it_takes_has_the_word_for_a_bid_beside_a_name_that_starts_like_a_call():
    rules = from_mapping({"based_on": "wizard", "deal": {"hands": [3]}})
    tally = sheet_of(tap(game_of((), rules, NAMES[:3]), 2, 0, 0)).tally
    names = ("कला", "कल्पना", "कलश")
    with using_locale(Locale("ne")):
        told = [what_it_takes(tally, outlook_of(tally), seat, names) for seat in range(3)]
    assert any("कल्पना को बिड बिग्रे" in line for line in told), told


def test_a_table_that_the_bids_cannot_suit_is_refused_in_its_own_words():
    keys = {"based_on": "spades", "teams": {"on": False}, "calls": {"max_total": 4}}
    rules = from_mapping(keys | {"nil": {"on": False}})
    with pytest.raises(Refused, match="Bids must add up to 5 or more"):
        check_table(rules, NAMES[:5])
    with pytest.raises(Refused, match="Bids must add up to 5 or more"):
        attendance.join(game_of((), rules), "0" * 20)
