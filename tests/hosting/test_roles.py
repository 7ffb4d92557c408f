"""What each link can do, tried on the socket itself."""

import re
import stat
import sys

import pytest
from flet.messaging.protocol import MessageAction
from websockets.exceptions import ConnectionClosed, InvalidStatus

from scorekeeper.hosting.server.keys import SCORER, Keys, Role
from scorekeeper.hosting.server.stream import START_OVER
from tests.hosting.raw_tab import LAN, RawTab, evening_link, game_link, store_games, stored

WATCHED = ("Asha", "Bikash", "Chandra", "Dipa")
OTHER = ("Esha", "Farid", "Gita", "Hari")


@pytest.fixture
def games(tmp_path):
    return store_games(tmp_path / "data", WATCHED, OTHER)


@pytest.fixture
def server(games, start_server):
    return start_server(*LAN)


def query(link):
    return dict(pair.split("=") for pair in link.partition("?")[2].split("&"))


def closing_code(tab):
    with pytest.raises(ConnectionClosed) as closed:
        tab.hear("something that is never sent")
    return closed.value.rcvd and closed.value.rcvd.code


def test_keys_outlive_the_server_and_belong_to_one_folder(tmp_path):
    link = Keys(tmp_path, "").scorer_link()
    assert len(query(link)["key"]) == 24
    assert Keys(tmp_path, "").role(query(link)) == SCORER
    if sys.platform != "win32":
        assert stat.S_IMODE((tmp_path / "table.key").stat().st_mode) == 0o600
    (tmp_path / "table.key").write_bytes(b"")
    assert Keys(tmp_path, "").role(query(link)) is None


def test_a_key_fits_one_role(tmp_path):
    keys = Keys(tmp_path, "")
    key = query(keys.evening_link("one"))["key"]
    assert keys.role({"evening": "one", "key": key}) == Role("evening", "one")
    for asked in ({}, {"evening": ""}, {"evening": "two"}, {"watch": "one"}):
        assert keys.role({**asked, "key": key}) is None
    assert keys.role({"key": "लक्ष्मी"}) is None


def test_no_socket_opens_without_the_right_key_and_no_key_is_logged(server, games):
    address = server.url.partition("?")[0]
    key = query(evening_link(server, games[0]))["key"]
    for tail in ("", "?key=guess", f"?key={key}", f"?evening={games[1]}&key={key}"):
        with pytest.raises(InvalidStatus, match="403"):
            RawTab(address + tail)
    assert key not in server.printed + server.logged
    assert query(server.url)["key"] not in server.logged


def test_a_watcher_cannot_take_over_the_scorers_tab(server, games):
    with RawTab(server.url, "page=mine") as scorer:
        scorer.open("Esha")
    link = evening_link(server, games[0])
    with RawTab(link, "page=mine&received=0") as watcher:
        assert closing_code(watcher) == START_OVER
        assert watcher.heard == b""
    with RawTab(link, "page=mine") as watcher:
        watcher.open("Asha", session_id=scorer.session_id)
        assert watcher.session_id != scorer.session_id
        assert b"Esha" not in watcher.heard
    with RawTab(server.url, "page=mine&received=0") as scorer:
        scorer.hear("Esha")


def test_a_watcher_who_taps_every_control_changes_nothing_and_sees_no_other_game(server, games):
    with RawTab(server.url) as scorer, RawTab(evening_link(server, games[0])) as watcher:
        scorer.open("Esha")
        watcher.open("Asha")
        before = stored(server.data)
        assert scorer.buttons and watcher.buttons
        for button in scorer.buttons | watcher.buttons:
            watcher.event(button, "click")
        for route in ("/", "/history", f"/game/{games[1]}"):
            watcher.send(MessageAction.UPDATE_CONTROL_PROPS, id=1, props={"route": route})
            watcher.event(1, "route_change", {"route": route})
        modifiers = dict.fromkeys(("shift", "ctrl", "alt", "meta"), False)
        for key in ("3", "Backspace", "Escape"):
            watcher.event(1, "keyboard_event", {"key": key, **modifiers})
        watcher.wait_heartbeats(3)
        assert stored(server.data) == before
        assert not re.search("|".join(OTHER).encode(), watcher.heard)
        assert query(server.url)["key"].encode() not in watcher.heard

        scorer.event(1, "keyboard_event", {"key": "3", **modifiers})
        scorer.hear("Farid to call")
        assert stored(server.data) != before


@pytest.mark.parametrize("frame", [b"", b"\0\0\xc1", "{", b"\1" + bytes(100_000)], ids=len)
def test_a_garbled_or_oversized_message_closes_only_that_tab(server, games, frame):
    with RawTab(server.url) as scorer, RawTab(evening_link(server, games[0])) as watcher:
        watcher.socket.send(frame)
        assert closing_code(watcher) == START_OVER
        scorer.open("Esha")


def test_a_link_of_version_1_opens_nothing_and_cannot_be_made_into_an_evenings(server, games):
    link = game_link(server, games[0])
    for asked in (link, link.replace("watch=", "evening=")):
        with pytest.raises(InvalidStatus, match="403"):
            RawTab(asked)
