import os
import signal
import socket
import subprocess
import sys

import pytest

from tests.hosting.raw_tab import LAN, RawTab, store_games, stored
from tests.server import SCOREKEEPER

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and modes")


def run(*arguments):
    command = [*SCOREKEEPER, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)


def refusal(*arguments):
    result = run(*arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert "Traceback" not in result.stderr
    return result.stderr


def test_help_names_each_command():
    assert all(name in run("--help").stdout for name in ("serve", "score", "build-web"))


@pytest.mark.parametrize("arguments", [["--help"], ["score", "-"]])
def test_help_and_score_load_no_flet(arguments):
    sheet = "Round,A call,A tricks,B call,B tricks,C call,C tricks,D call,D tricks\n"
    command = [sys.executable, "-X", "importtime", "-m", "scorekeeper", *arguments]
    result = subprocess.run(
        command, input=sheet + "1,3,3,2,3,4,4,3,3\n", capture_output=True, text=True, check=True
    )
    assert "scorekeeper.cli" in result.stderr
    assert " flet" not in result.stderr


def test_a_second_process_is_told_where_the_app_is_open(server):
    told = refusal("serve", "--no-browser", "--port", 0, "--data", server.data)
    assert told == f"Scorekeeper is already open at {server.url}\n"
    server.restart()


def test_a_busy_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert f"Port {port} is in use" in refusal("serve", "--port", port, "--data", tmp_path)


@pytest.mark.parametrize("name", ["file", "file/below"])
def test_a_bad_folder_is_named(tmp_path, name):
    (tmp_path / "file").touch()
    assert f"cannot be kept in {tmp_path / name}" in refusal("--data", tmp_path / name, "serve")


@pytest.mark.parametrize(
    ("flag", "value"),
    [("--port", "70000"), ("--port", "x"), ("--lan", "0.0.0.0"), ("--lan", "example")],
)
def test_a_bad_flag_is_named(tmp_path, flag, value):
    assert f"argument {flag}" in refusal("serve", "--data", tmp_path, flag, value)


def test_a_live_table_prints_its_link_as_a_qr_code(start_server):
    server = start_server(*LAN, env=os.environ | {"PYTHONIOENCODING": "utf-8"})
    assert "?key=" in server.url
    assert sum("█" in line for line in server.printed.splitlines()) > 15


@posix
def test_ctrl_c_stops_it_quietly_with_a_tab_open(start_server):
    # A test run in the background inherits an order to ignore Ctrl+C.
    server = start_server(preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    with RawTab(server.url) as tab:
        tab.open("New game")
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 0
    assert server.logged == ""


@posix
def test_a_read_only_folder_opens_for_reading(tmp_path, start_server):
    data = tmp_path / "data"
    store_games(data, ("Asha", "Bikash", "Chandra", "Dipa"))
    before = stored(data)
    data.chmod(0o500)
    # Root writes anywhere, unless it gives up that power.
    humbly = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    server = start_server(*LAN, command=[*humbly, *SCOREKEEPER])
    with RawTab(server.url) as tab:
        tab.open("Asha to call")
    assert {path.name: path.read_bytes() for path in data.iterdir()} == before
