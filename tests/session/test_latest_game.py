"""Which game is an evening's latest."""

import asyncio
from functools import partial

import pytest

from tests.session.scorer import Scorer
from tests.tables import REFERENCE


@pytest.fixture
def scorer(tmp_path):
    scorer = Scorer(tmp_path)
    scorer.start()
    return scorer


def rematch(scorer):
    scorer.play(REFERENCE)
    scorer.id = asyncio.run(scorer.session.rematch(scorer.id))
    return scorer.id


def latest_of(session, evening):
    games = session.history.stored_evening(evening)
    return games[-1].id if games else None


def test_it_follows_rematches_and_no_other_game(scorer):
    evening = scorer.id
    latest = partial(latest_of, scorer.session, evening)
    assert latest() == evening
    assert rematch(scorer) == latest()
    third = rematch(scorer)
    scorer.start(["Ram", "Sita", "Gita", "Hari"])
    rematch(scorer)
    assert latest() == latest_of(scorer.restart(), evening) == third


def test_it_goes_back_from_a_deleted_game_and_returns_when_that_is_undone(scorer):
    first = scorer.id
    latest, second = partial(latest_of, scorer.session, first), rematch(scorer)
    assert latest() == second
    scorer.start(["Ram", "Sita"])
    key = asyncio.run(scorer.session.delete(second))
    assert latest() == first
    asyncio.run(scorer.session.delete(first))
    assert latest() is None
    asyncio.run(scorer.session.deleted.put_back(key))
    assert latest() == second
