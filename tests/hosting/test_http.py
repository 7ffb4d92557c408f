import gzip
import os
import socket
import sys
from http.client import HTTPConnection

import pytest
from websockets.exceptions import InvalidStatus

from tests.browser import lan
from tests.hosting.raw_tab import RawTab
from tests.server import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    flet_settings = {"FLET_SERVER_IP": "127.0.0.2", "FLET_UPLOAD_DIR": "."}
    with Server(tmp_path_factory.mktemp("data"), env=os.environ | flet_settings) as server:
        yield server


def ask(server, path="/", method="GET", **headers):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.request(method, path, headers={k.replace("_", "-"): v for k, v in headers.items()})
    response = connection.getresponse()
    response.body = response.read()
    connection.close()
    return response


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's wide loopback")
def test_it_listens_on_one_address_whatever_flet_is_told(server):
    assert server.url == f"http://127.0.0.1:{server.port}/"
    # This could not be bound if the server had taken it, or every address.
    socket.create_server(("127.0.0.2", server.port)).close()


@pytest.mark.parametrize("name", ["127.0.0.1", "localhost"])
def test_the_page_is_served_under_its_own_names(server, name):
    page = ask(server, Host=f"{name}:{server.port}")
    assert page.status == 200
    assert b"<title>Scorekeeper</title>" in page.body


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example"},
        {"Host": "localhost.example"},
        {"Host": "localhost:1; script-src *"},
        {"Host": ""},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(server, headers):
    assert ask(server, **headers).status == 403
    assert ask(server, "/main.dart.js", **headers).status == 403


@pytest.mark.parametrize("origin", [None, "null", "http://other.example", "http://127.0.0.1:1"])
def test_a_socket_from_another_page_is_refused(server, origin):
    with pytest.raises(InvalidStatus, match="403"):
        RawTab(server.url, origin=origin)


@pytest.mark.parametrize(
    "path",
    ["/docs", "/openapi.json", "/oauth_callback", "/upload", "/../client.py", "/fonts/%2e%2e/%00"],
)
def test_nothing_but_the_app_is_served(server, path):
    answer = ask(server, path)
    assert (answer.status, answer.body) == (404, b"")
    assert ask(server, path, "PUT").status == 405


def test_the_page_cannot_be_framed_shared_or_traced(server):
    headers = ask(server).headers
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
    assert headers["Referrer-Policy"] == "no-referrer"
    assert "Access-Control-Allow-Origin" not in headers


@pytest.mark.parametrize(
    ("path", "kind"),
    [("/main.dart.js", "javascript"), ("/canvaskit/canvaskit.wasm", "application/wasm")],
)
def test_files_are_compressed_for_wifi_and_need_not_be_fetched_twice(
    server, start_server, path, kind
):
    plain = ask(server, path, Accept_Encoding="gzip, deflate")
    table = start_server("--lan", command=lan.SCOREKEEPER_ON_LAN)
    packed = ask(table, path, Host=f"{lan.NAME}:{table.port}", Accept_Encoding="gzip, deflate")
    assert kind in packed.headers["Content-Type"]
    assert gzip.decompress(packed.body) == plain.body
    assert len(packed.body) < len(plain.body) / 2
    assert ask(server, path, If_None_Match=packed.headers["ETag"]).status == 304


def test_an_old_watchers_link_does_not_open_the_scorers_app(server):
    assert ask(server, "/?evening=1&key=2").status == 403
