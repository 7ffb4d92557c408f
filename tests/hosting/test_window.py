"""Opening with no command. A script stands in for Flet's window, which needs a download."""

import re
import shutil
import socket
import subprocess
import sys
import tomllib
from contextlib import contextmanager
from pathlib import Path

import pytest

import scorekeeper

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the stand-in window is Linux's")

PACKAGE = Path(scorekeeper.__file__).parent
# Speaks Flet's socket protocol until the app has drawn the text in WANTED.
WINDOW = f"""#!{sys.executable}
import os, socket, sys, time, msgpack
window = socket.socket(socket.AF_UNIX)
window.settimeout(60)
while window.connect_ex(sys.argv[1]):  # The app may not be listening yet.
    time.sleep(0.02)
page = dict(route="/", platform="linux", width=400, height=800)
packet = b"\\0" + msgpack.packb([1, dict(session_id="", page_name="", page=page)])
window.sendall(len(packet).to_bytes(4, "little") + packet)
heard = b""
while os.environ["WANTED"].encode() not in heard:
    heard += window.recv(65536) or sys.exit("The app hung up")
print("drawn")
"""


@pytest.fixture
def env(tmp_path):
    """A desktop that has no window program yet, and whose download never answers."""
    with socket.create_server(("127.0.0.1", 0)) as silent:
        yield {
            "HOME": str(tmp_path),
            "DISPLAY": ":none",
            "BROWSER": f"{shutil.which('echo')} Browser at %s",
            "FLET_CLIENT_URL": f"http://127.0.0.1:{silent.getsockname()[1]}/",
            "WANTED": "New game",
        }


def script(path, text):
    path.write_text(text)
    path.chmod(0o755)
    return path


@contextmanager
def running(*arguments, env, **options):
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen([sys.executable, "-u", *arguments], env=env, **output, **options) as app:
        try:
            yield app
        finally:
            app.kill()


def read_until(app, text):
    printed = ""
    while text not in printed:
        line = app.stdout.readline()
        assert line, printed
        printed += line
    return printed


def test_a_window_shows_the_app_and_closing_it_ends_the_program(tmp_path, env):
    script(tmp_path / "flet", WINDOW)
    with running("-m", "scorekeeper", env=env | {"FLET_VIEW_PATH": str(tmp_path)}) as app:
        assert app.communicate(timeout=120)[0] == "drawn\n"
    assert app.returncode == 0
    assert (tmp_path / ".local/share/scorekeeper").is_dir()


@pytest.mark.parametrize("lack", ["display", "download", "libraries"])
def test_the_browser_opens_where_no_window_can(tmp_path, env, lack):
    if lack == "display":
        del env["DISPLAY"]
    elif lack == "libraries":
        env["FLET_VIEW_PATH"] = str(script(tmp_path / "flet", "#!/bin/sh\nexit 127").parent)
    with running(PACKAGE.parent / "main.py", env=env) as app:
        printed = read_until(app, "Browser at")
    assert re.search(r"Browser at http://127\.0\.0\.1:\d+/", printed)
    assert "Traceback" not in printed


@pytest.mark.parametrize("data_is_free", [True, False])
def test_the_native_entry_runs_from_a_renamed_folder(tmp_path, env, data_is_free, start_server):
    build = tomllib.loads((PACKAGE.parent / "pyproject.toml").read_text())["tool"]["flet"]["app"]
    app_folder = shutil.copytree(PACKAGE.parent / build["path"], tmp_path / "app")
    for excluded in build["exclude"]:
        shutil.rmtree(app_folder / excluded)
    assert (app_folder / "assets/icon.png").is_file()
    if not data_is_free:
        env["WANTED"] = f"already open at {start_server(data=tmp_path / 'kept').url}"
    env |= {
        "FLET_PLATFORM": "android",
        "FLET_APP_STORAGE_DATA": str(tmp_path / "kept"),
        "FLET_SERVER_UDS_PATH": "app.sock",
        "FLET_LOG_LEVEL": "info",
    }
    with running("-m", "main", env=env, cwd=app_folder) as app:
        read_until(app, "Starting up UDS server")
        window = [script(tmp_path / "window", WINDOW), "app.sock"]
        assert subprocess.check_output(window, env=env, cwd=app_folder, timeout=120) == b"drawn\n"
    assert (tmp_path / "kept/open.lock").exists()
