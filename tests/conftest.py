import gc
import os
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

from scorekeeper.hosting.phone import build_site
from tests.server import Server
from tests.zones import far_from_midnight, set_zone

set_zone(far_from_midnight())

# The same examples on every run, and no verdict that depends on the machine's speed.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

MOST_WORKERS = 6  # Each may run a browser, in 1 GB.
SLOW_FOLDERS = {"browser", "hosting"}
SLOW_FILES = {
    *("test_kills.py", "test_main.py", "test_packaging.py", "test_pdf.py", "test_tours.py"),
    *("test_fuzzing.py", "test_reading_back.py", "test_model.py", "test_screens.py"),
    *("test_properties.py", "test_walk.py", "test_damage.py", "test_agreement.py"),
}


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: left out of the fast tier, `-m 'not slow'`")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """No more than there are cores: WebKit, short of one, takes minutes over a first start."""
    return min(os.cpu_count() or 1, MOST_WORKERS)


def pytest_collection_modifyitems(items):
    """The fast tier starts no browser and no server, and leaves out the long random runs."""
    for item in items:
        if item.path.parent.name in SLOW_FOLDERS or item.path.name in SLOW_FILES:
            item.add_marker(pytest.mark.slow)
    # The slow files go first, so that no worker is left with a long one at the end.
    slow_files = {item.path for item in items if item.get_closest_marker("slow")}
    items.sort(key=lambda item: item.path not in slow_files)


def pytest_collection_finish():
    gc.freeze()  # Or each full collection would go through every module again.


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The offline app, built once. Copy it to change it."""
    site = tmp_path_factory.mktemp("phone") / "new" / "site"
    build_site(site)
    return site


@pytest.fixture
def start_server(tmp_path):
    """Starts servers as `Server` does. The test fails if one logs a traceback."""
    servers = []
    with ExitStack() as running:

        def start_server(*flags, data=tmp_path / "data", **options):
            servers.append(running.enter_context(Server(data, *flags, **options)))
            return servers[-1]

        yield start_server
        for server in servers:
            assert "Traceback" not in server.logged, server.logged


@pytest.fixture
def server(start_server):
    return start_server()
