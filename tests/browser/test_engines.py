"""The offline app in the engines of Safari and Firefox. The other tests use Chromium."""

import os

import pytest

from tests.browser import engines
from tests.browser.offline import StaticHost
from tests.tables import REFERENCE

PLAYERS = ("Mohammad Hussain", "Bikash", "Chandra", "Dipa")
_HAS_ALL = """
caches.keys().then(async ([cacheName]) => {
    const parts = ["snapshot/memory", "libraries.bin"].map((n) => caches.match(n, { cacheName }));
    window.hasAll = (await Promise.all(parts)).every(Boolean);
});
return window.hasAll;
"""


@pytest.fixture(params=["webkit", "firefox"])
def engine(request, tmp_path):
    if packages := engines.missing(request.param):
        stop = pytest.fail if os.environ.get("SCOREKEEPER_ALL_ENGINES") else pytest.skip
        stop(f"{request.param} was not tested. It needs Debian's {', '.join(packages)}.")
    with getattr(engines, request.param)(tmp_path) as engine:
        yield engine


def test_names_are_typed_and_the_reference_game_is_played_and_found_with_no_network(site, engine):
    with StaticHost(site) as host:
        engine.go(host.url)
        engine.start_game(PLAYERS)
        for name in PLAYERS:  # Each was typed with no pause, and has arrived whole.
            engine.see(f"{name} total 0")
        for calls, tricks in REFERENCE[:2]:
            engine.play_round(calls, tricks)
        engine.see("Bikash total -2.9")
        engine.wait_for(lambda: engine.script(_HAS_ALL), "snapshot")

    engine.go("about:blank")
    engine.go(host.url)
    engine.see("Bikash total -2.9")
    assert engine.script("return performance.getEntriesByType('navigation')[0].type") != "reload", (
        "It could not start from its snapshot"
    )
    for calls, tricks in REFERENCE[2:]:
        engine.play_round(calls, tricks)
    engine.see("Chandra wins")
    for name, total in zip(PLAYERS, (10.2, 7.1, 13.2, 12.3), strict=True):
        engine.see(f"{name} total {total}")
